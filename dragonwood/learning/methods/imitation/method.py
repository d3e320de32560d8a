"""The method `imitation`: a network that makes the moves of one seat in saved games."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from dragonwood.arena.experience import Array
from dragonwood.errors import InputError
from dragonwood.learning.champions import genes_of, network_of
from dragonwood.learning.experiments.experiment import Experiment
from dragonwood.learning.experiments.imitated_seat import SECTION
from dragonwood.learning.fitness import Context
from dragonwood.learning.methods.exploration import one_blas_thread
from dragonwood.learning.methods.imitation.fitting import Choices, fit
from dragonwood.learning.methods.imitation.held_out import decisions_in, split
from dragonwood.learning.methods.imitation.settings import ImitationSettings
from dragonwood.learning.methods.mlp import Perceptron
from dragonwood.learning.methods.protocol import Generation
from dragonwood.networks.genes import MOST_NODES, OUTPUT
from dragonwood.networks.network import Network
from dragonwood.runs.array_codec import array_from_text, array_to_text
from dragonwood.runs.run_folder import FITTED_METRIC, HELD_OUT_METRIC, OUR_SECTION
from dragonwood.settings import Schema, schema_of

STEPS = 100  # of L-BFGS-B, in one fit
# A hidden node is worth nothing until it has grown, so the full penalty would remove it at once.
GROWING_STEPS = 40
GROWING_PENALTY = 0.1  # as a share of the full one
SMALLEST_SPREAD = 0.05  # or a rare input would get a large weight for almost no penalty


@dataclass(frozen=True)
class _Material:
    """The decisions to fit. A starting network's score is one more input, the last."""

    choices: Choices  # with standardised inputs
    centres: Array
    scales: Array
    folds: Array  # by decision
    is_offered: Array  # by decision

    def agreement(self, missed: list[Array]) -> float:
        """The share of all the decisions that are offered and not among the `missed`."""
        agrees = self.is_offered.copy()
        agrees[np.concatenate(missed)] = False
        return float(agrees.mean())


class Imitation:
    """Fits a network to saved decisions, a little more freely in each generation.

    A generation lowers the penalty on the weights, and tries two shapes: with hidden nodes and
    without. Each is judged by cross-validation: for every fold of the games, a fit to the other
    folds predicts its moves. The better shape is then fitted to all folds, and is the champion if
    no earlier generation did as well. The games that it plays only measure its strength.
    """

    SETTINGS: ClassVar[Schema] = {SECTION: schema_of(ImitationSettings)}
    POPULATION: ClassVar[str | None] = None

    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment
        self.settings = experiment.read(SECTION, ImitationSettings)
        if experiment.options.league:
            raise experiment.refusal(
                "imitation learns from saved games, not in a league. To learn to beat its "
                "champion, run `evolve league --against RUN` afterwards.",
                f"{OUR_SECTION}.league",
            )
        if experiment.start and len(experiment.start.nodes) + self.settings.hidden >= MOST_NODES:
            raise experiment.refusal(
                f"with the starting network, it would have over {MOST_NODES:,} nodes.",
                f"{SECTION}.hidden",
            )
        inputs = len(experiment.encoder.features) + (1 if experiment.start else 0)
        # The fits without hidden nodes: one without each fold, and last the one to all of them.
        self.linear = np.zeros((self.settings.folds + 1, inputs + 1), np.float32)
        self.champion: Network | None = None
        self.best_agreement = -1.0

    @cached_property
    def _material(self) -> _Material:
        experiment = self.experiment
        decisions, deals = decisions_in(split(experiment)[0], experiment)
        lessons = decisions.lessons(experiment.encoder)
        folds = deals % self.settings.folds
        with_options = [any(len(menu.inputs) > 1 for menu in one.menus) for one in lessons]
        if len(set(folds[with_options])) < 2:
            raise InputError("Too few of the saved decisions offer a network a choice. Save more.")
        choices = Choices.of(lessons, experiment.encoder.threshold)
        inputs = choices.inputs
        smallest = experiment.survey.spreads / 2 if experiment.survey else SMALLEST_SPREAD
        spreads = np.maximum(inputs.std(axis=0), smallest)
        if experiment.start:
            prior = experiment.start.score(inputs)
            if not np.isfinite(prior).all():
                raise InputError("The starting network's score for a saved move is not a number.")
            inputs = np.column_stack([inputs, prior])
            spreads = np.append(spreads, choices.spread_within_menus(prior) or 1.0)
        centres = inputs.mean(axis=0)
        standardised = replace(choices, inputs=((inputs - centres) / spreads).astype(np.float32))
        is_offered = np.array([lesson.is_offered for lesson in lessons])
        return _Material(standardised, centres, 1 / spreads, folds, is_offered)

    def step(self, generation: int, context: Context) -> Generation:
        """Fits at this generation's penalty, and measures the fit in a few games."""
        settings = self.settings
        penalty = settings.penalty * settings.penalty_decay ** (generation - 1)
        with one_blas_thread():
            material = self._material
            agreements = self._cross_validate(penalty, context.random)
            hidden = max(agreements, key=agreements.__getitem__)
            model = self._fit_linear(-1, material.choices, penalty)
            if hidden:
                model = self._with_hidden_nodes(model, material.choices, penalty, context.random)
            metrics = {
                FITTED_METRIC: material.agreement([material.choices.missed(model)]),
                HELD_OUT_METRIC: agreements[hidden],
                "penalty": penalty,
            }
            network = self._network(model)
        if agreements[hidden] > self.best_agreement:
            self.champion, self.best_agreement = network, agreements[hidden]
        fitnesses = context.evaluate([network])
        games = context.deals.played
        return Generation([network], fitnesses, games, metrics=metrics, champion=self.champion)

    def _cross_validate(self, penalty: float, random: np.random.Generator) -> dict[int, float]:
        """By the number of hidden nodes: the agreement on decisions that the fit has not seen."""
        material = self._material
        missed: dict[int, list[Array]] = {0: [], self.settings.hidden: []}
        for fold in np.unique(material.folds[material.choices.decisions]):
            seen = material.choices.only(material.folds != fold)
            unseen = material.choices.only(material.folds == fold)
            model = self._fit_linear(fold, seen, penalty)
            missed[0].append(unseen.missed(model))
            if self.settings.hidden:
                model = self._with_hidden_nodes(model, seen, penalty, random)
                missed[self.settings.hidden].append(unseen.missed(model))
        return {hidden: material.agreement(parts) for hidden, parts in missed.items()}

    def _fit_linear(self, fold: int, choices: Choices, penalty: float) -> Perceptron:
        """It carries on from the last generation's fit to the same decisions."""
        model = Perceptron(choices.inputs.shape[1], [], np.random.default_rng(0))
        model.parameters[:] = self.linear[fold]
        fit(model, choices, penalty, STEPS)
        self.linear[fold] = model.parameters
        return model

    def _with_hidden_nodes(
        self, linear: Perceptron, choices: Choices, penalty: float, random: np.random.Generator
    ) -> Perceptron:
        model = Perceptron(choices.inputs.shape[1], [self.settings.hidden], random)
        model.direct[:] = linear.direct
        fit(model, choices, GROWING_PENALTY * penalty, GROWING_STEPS)
        fit(model, choices, penalty, STEPS)
        return model

    def _network(self, model: Perceptron) -> Network:
        """Any starting network lies inside it unchanged, unless the fit has no use for it."""
        nodes, links = model.genes(self._material.centres, self._material.scales)
        if start := self.experiment.start:
            shift = len(nodes)  # puts its keys above the model's
            prior = -len(self._material.centres)
            links = [
                link._replace(source=OUTPUT + shift) if link.source == prior else link
                for link in links
            ]
            nodes += [node._replace(key=node.key + shift) for node in start.nodes]
            for link in start.links:
                source = link.source if link.source < 0 else link.source + shift
                links.append(link._replace(source=source, target=link.target + shift))
        return self.experiment.network_of_genes(nodes, links).pruned()

    def state(self) -> dict[str, Any]:
        """The linear fits, and the champion with its agreement, for a checkpoint."""
        return {
            "linear": array_to_text(self.linear),
            "champion": self.champion and genes_of(self.champion),
            "agreement": self.best_agreement,
        }

    def restore(self, state: Mapping[str, Any]) -> None:
        """Takes back what `state` gave."""
        self.linear[:] = array_from_text(state["linear"])
        self.champion = network_of(state["champion"], self.experiment)
        self.best_agreement = state["agreement"]
