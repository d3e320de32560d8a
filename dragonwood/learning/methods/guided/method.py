"""Guided NEAT: evolution finds a network's structure, and gradients find its weights.

Plain NEAT learns one noisy number from hundreds of games. This method learns from every decision.
There is a species for each budget of links, and the best of the largest species is the leader.
One generation, which is `GuidedNeat.learn`, goes as follows.

1. Play. The leader draws its moves by softmax over its scores (../exploration.py). Its decisions
   are laid out once for all genomes (decision_batch.py).
2. Assign credit. A critic values each position (critic_inputs.py). A decision's advantage is its
   lambda-return, less a control variate for luck, less that value (../critic.py).
3. Learn weights. The largest species follows the policy gradient, and the smaller ones are
   distilled from the leader (losses.py). Each genome makes a pass of Adam (individual.py).
4. Select, every `breed_every` generations. Each species keeps the member with the lowest loss on
   decisions that it had not yet learned from. This costs no games (population.py).
5. Breed. Children come by mutation, crossover or migration (population.py, offspring.py). They grow
   where the gradients of missing links promise most (link_gradients.py), and are cut back to their
   budget, the small ones by Optimal Brain Surgeon (pruning.py).

The population begins as one genome: a plain sum of its inputs, or for a game whose inputs are raw,
the founder of ../raw_inputs.py. settings.py declares the settings, and scaffold.py lets genomes
read fixed nodes: the encoder's, or those of found_scaffold.py.
"""

import functools
import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, ClassVar

import numpy as np

from dragonwood.arena.experience import Experience, Explorer, Opponents, all_decisions
from dragonwood.arena.seeds import stream_seed
from dragonwood.jit.decorators import Array
from dragonwood.learning.experiments.experiment import Experiment
from dragonwood.learning.fitness import Context
from dragonwood.learning.methods import exploration
from dragonwood.learning.methods.critic import Batching, Critic, scaling_of, standardised
from dragonwood.learning.methods.guided.critic_inputs import CriticInputs
from dragonwood.learning.methods.guided.decision_batch import (
    DecisionBatch,
    empty_batch,
    lay_out,
    options_in,
)
from dragonwood.learning.methods.guided.found_scaffold import found_scaffold
from dragonwood.learning.methods.guided.individual import Pace
from dragonwood.learning.methods.guided.input_groups import InputGroups, find_groups
from dragonwood.learning.methods.guided.losses import DISTILLATION, Loss
from dragonwood.learning.methods.guided.population import Population
from dragonwood.learning.methods.guided.scaffold import Scaffold
from dragonwood.learning.methods.guided.settings import SECTION, GuidedSettings
from dragonwood.learning.methods.guided.uninformed_critic import UninformedInputs
from dragonwood.learning.methods.protocol import Generation
from dragonwood.learning.methods.whitening import Whitening
from dragonwood.networks.backward import COLUMNS
from dragonwood.networks.encoder import FixedNodes
from dragonwood.networks.genes import OUTPUT, Node
from dragonwood.networks.network import Network
from dragonwood.runs.array_codec import array_from_text, array_to_text
from dragonwood.settings import Schema, schema_of

LAST_BREEDING = 0.9  # of the annealing; the rest only tunes the weights
AIDS_FADE = (0.1, 0.4)  # the part of the annealing in which the aids to exploring fade
PROBED_TILES = 100  # on which link gradients are measured
LEADER_TILES_A_STEP = 16
# Distilled genomes have a target free of noise, so they need fewer tiles, and fewer a step.
DISTILLED_TILES_A_STEP = 4
MOST_DISTILLED_TILES = 28 * DISTILLED_TILES_A_STEP  # a few more steps than the leader takes
CRITIC_BATCH_SIZE = 1024
WHITEN_EVERY = 64  # generations; and at each power of two before, while play changes quickly
TRIAL_GENERATIONS = 3  # finding a scaffold takes the games of so many


def annealing(generation: int, length: int, restarts: bool) -> tuple[float, int]:
    """How far the annealing has gone, and its number, from 1.

    With restarts, the n-th annealing is n times as long as the first.
    """
    cycle = 1
    while restarts and generation > cycle * length:
        generation -= cycle * length
        cycle += 1
    return min(1.0, generation / (cycle * length)), cycle


def exploration_weight(annealed: float) -> float:
    """The weight, from 1 down to 0, of the aids to exploring: `early_bonus` and `early_entropy`."""
    return float(np.interp(annealed, AIDS_FADE, (1, 0)))


class GuidedNeat:
    """The method `guided_neat`. Given `settings` take the place of the experiment's section."""

    SETTINGS: ClassVar[Schema] = {SECTION: schema_of(GuidedSettings)}
    POPULATION: ClassVar[str | None] = None

    def __init__(self, experiment: Experiment, settings: GuidedSettings | None = None) -> None:
        exploration.check_explorable(experiment, SECTION)
        self.experiment = experiment
        self.settings = settings or experiment.read(SECTION, GuidedSettings)
        if self.settings.scaffold == "found" and experiment.survey:
            raise experiment.refusal(
                "scaffold = found is only for the built-in game.", f"{SECTION}.scaffold"
            )
        self._set_up(None)

    def _set_up(self, groups: InputGroups | None) -> None:
        """Makes the scaffold, over any `groups` that have been found, and all that reads it."""
        experiment, is_informed = self.experiment, self.settings.informed_critic
        self.groups = groups
        if self.settings.scaffold == "given":
            self.scaffold = Scaffold(experiment.encoder)
        else:
            fixed = found_scaffold(groups) if groups else FixedNodes()
            self.scaffold = Scaffold(experiment.encoder, fixed)
        self.critic_inputs = (
            CriticInputs(experiment) if is_informed else UninformedInputs(experiment, self.scaffold)
        )
        self.critic = Critic(
            self.critic_inputs.width,
            np.random.default_rng(stream_seed(experiment.seed, "first network")),
            trace_decay=self.settings.trace_decay,
            subtract_luck=is_informed,
            batching=Batching(CRITIC_BATCH_SIZE, self.settings.least_steps),
        )
        # The centre and the scale of each of the genomes' inputs, set by the first games.
        self.scaling = np.zeros((2, self.scaffold.rows), np.float32)
        self.whitening: Whitening | None = None
        self.population = Population(experiment, self.settings, self.scaffold, self.scaling)
        self._tiles = np.zeros((0, self.scaffold.rows, COLUMNS), np.float32)

    def step(self, generation: int, context: Context) -> Generation:
        """Runs one generation at its place in the annealing, and reports each species' best."""
        settings = self.settings
        if settings.scaffold == "found" and not self.groups:
            self._set_up(find_groups(context, TRIAL_GENERATIONS * self.experiment.options.games))
        length = settings.anneal_generations or self.experiment.planned_length(generation)
        annealed, cycle = annealing(generation, length, settings.restarts)
        if cycle > annealing(generation - 1, length, settings.restarts)[1]:
            self.population.grow(settings.restart_growth)
        peak = 1 / math.sqrt(cycle)
        fitness = self.learn(context, self.experiment.options.games, annealed, peak)
        return self._report(fitness, context.deals.played, self._rate(annealed, peak))

    def learn(self, context: Context, games: int, annealed: float, peak: float = 1.0) -> float:
        """The five steps of a generation. Returns the leader's mean reward while exploring."""
        settings, population, random = self.settings, self.population, context.random

        # 1. Play.
        tables = exploration.draw_tables(context)
        player = population.leader.network() if population.species else self._start(context)
        explorer = Explorer(player, 1.0, settings.within, self.critic_inputs.recorded)
        blocks = exploration.play(explorer, tables, context, games)
        outcomes = np.concatenate([block.outcomes for block in blocks])
        rewards = np.array(context.finite(self.experiment.reward.of(outcomes).tolist()))
        fitness = float(rewards.mean())

        with exploration.one_blas_thread():
            batch, positions, values = self._prepare(blocks, tables, player, context)
            if not len(values):
                return fitness

            # 2. Assign credit.
            bonus = settings.early_bonus * exploration_weight(annealed)
            shaped = rewards + bonus * context.deals.arena.environment.earns_early_bonus(outcomes)
            shaped /= self.experiment.reward.scale
            returns = self.critic.returns(all_decisions(blocks), values, shaped)
            batch.advantages[:] = standardised(returns - values)

            # 3. Learn weights. The critic and the genomes do so side by side.
            rate = self._rate(annealed, peak)
            order = random.permutation(np.flatnonzero(batch.spans[:, 1]))
            losses = self._losses(annealed)
            if settings.whitening:
                self._update_whitening(batch, order[:PROBED_TILES], context.generation)
            fit_critic = functools.partial(self.critic.learn, positions, returns, rate, random)
            tasks = [fit_critic, *self._genome_passes(batch, order, losses, rate)]
            threads = context.deals.arena.threads
            threads.map(operator.call, [(task,) for task in tasks])

            # 4. Select, and 5. breed.
            if context.generation % settings.breed_every == 0 and not settings.frozen:
                population.select(context.generation)
                if annealed < LAST_BREEDING:
                    probed = order[:PROBED_TILES]
                    population.breed(context.generation, batch, probed, losses, random, threads)
        return fitness

    def _rate(self, annealed: float, peak: float) -> float:
        return peak * exploration.annealed_rate(self.settings.learning_rate, annealed)

    def _start(self, context: Context) -> Network:
        """Who plays the first games: the starting network, or one that scores all options alike."""
        if self.experiment.start:
            return exploration.as_policy(self.experiment.start, 1.0, context)
        return self.experiment.network_of_genes([Node(OUTPUT)], [])

    def _prepare(
        self,
        blocks: Sequence[Experience],
        tables: Sequence[Opponents],
        player: Network,
        context: Context,
    ) -> tuple[DecisionBatch, Array, Array]:
        """The batch, each decision's position, and its value to the critic.

        The first games also set the scaling of all inputs, and found the population.
        """
        encoder = self.experiment.encoder
        batch, tiles, firsts = empty_batch(blocks, self._tiles, encoder.threshold)
        self._tiles = batch.tiles
        opponent_features = self.critic_inputs.opponent_features(tables)
        positions = np.zeros((firsts[-1], self.critic_inputs.width), np.float32)
        parts = np.split(positions, firsts[1:-1])
        is_first = not self.population.species

        def prepare(index: int) -> Array | None:
            block, part = blocks[index], parts[index]
            lay_out(block, batch, tiles[index], firsts[index], len(encoder.features), part)
            self.scaffold.fill(batch.tiles[tiles[index] : tiles[index + 1]])
            own_tiles = range(tiles[index], tiles[index + 1])
            self.critic_inputs.complete(part, block.decisions, batch, own_tiles)
            table_of_decision = block.tables[block.decisions["episode"]]
            part[:, len(self.critic_inputs.features) :] = opponent_features[table_of_decision]
            return None if is_first else self._values(part)

        values = context.deals.arena.threads.map(prepare, list(np.ndindex(len(blocks))))
        if not is_first:
            return batch, positions, np.concatenate(values)  # type: ignore[arg-type]
        self._fit_scaling(batch, positions)
        self.population.begin(player if self.experiment.start else None, context.random)
        return batch, positions, self._values(positions)

    def _fit_scaling(self, batch: DecisionBatch, positions: Array) -> None:
        self.scaling[1] = 1
        if len(positions):
            inputs = options_in(batch, np.flatnonzero(batch.spans[:, 1]))[0]
            self.scaling[:] = scaling_of(inputs, self.experiment.survey)
            self.critic_inputs.fit_scaling(positions)

    def _update_whitening(self, batch: DecisionBatch, tiles: Array, generation: int) -> None:
        if not self.whitening or generation.bit_count() == 1 or generation % WHITEN_EVERY == 0:
            inputs, chances = options_in(batch, tiles)
            centres, scales = self.scaling
            self.whitening = Whitening.of_options((inputs - centres) * scales, chances)
        for member in self.population.species[self.population.budgets[-1]].members.values():
            member.whiten(self.whitening)

    def _values(self, positions: Array) -> Array:
        """Leaves `positions` standardised, as the critic will learn from them."""
        self.critic_inputs.standardise(positions)
        return self.critic.values(positions)

    def _losses(self, annealed: float) -> dict[int, Loss]:
        """By species: policy gradient for the largest, and distillation for the rest."""
        settings, budgets = self.settings, self.population.budgets
        entropy = settings.entropy + settings.early_entropy * exploration_weight(annealed)
        losses = dict.fromkeys(budgets, DISTILLATION._replace(charge_ties=settings.charge_ties))
        losses[budgets[-1]] = Loss(settings.step_size, entropy * settings.step_size)
        return losses

    def _genome_passes(
        self, batch: DecisionBatch, order: Array, losses: Mapping[int, Loss], rate: float
    ) -> Iterator[Callable[[], None]]:
        """For each genome, the task in which it learns from the batch."""
        for budget, member in self.population.members():
            if budget == self.population.budgets[-1]:
                tiles, tiles_a_step = order, LEADER_TILES_A_STEP
            else:
                tiles, tiles_a_step = order[:MOST_DISTILLED_TILES], DISTILLED_TILES_A_STEP
            pace = Pace(rate, tiles_a_step, self.settings.least_steps)
            yield functools.partial(member.learn, batch, tiles, losses[budget], pace)

    def _report(self, fitness: float, games: int, rate: float) -> Generation:
        population = self.population
        births, population.births = population.births, []
        front = {budget: population.best(budget).network() for budget in population.species}
        leader, *distilled = front
        # A loss is zero until the genome has learned.
        losses = {budget: population.best(budget).loss for budget in distilled}
        metrics = {f"imitation loss at {n} links": loss for n, loss in losses.items() if loss}
        return Generation(
            [front[leader]],
            [fitness],
            games,
            {budget: len(species.members) for budget, species in population.species.items()},
            [front[budget] for budget in distilled[:1]],
            keys=[population.leader.key],
            favourite_keys=[population.best(budget).key for budget in distilled[:1]],
            dormant_keys=[member.key for _, member in population.members()],
            births=births,
            metrics={"learning rate": rate, **metrics},
            front=front,
        )

    def state(self) -> dict[str, Any]:
        """The population, the critic (which is stored as "judge") and the scaling of the inputs."""
        return {
            "population": self.population.state(),
            "judge": {
                "critic": self.critic.network.state(),
                "scaling": array_to_text(self.critic_inputs.scaling),
            },
            "scaling": array_to_text(self.scaling),
            **({"input_groups": self.groups._asdict()} if self.groups else {}),
            **({"moments": array_to_text(self.whitening.moments)} if self.whitening else {}),
        }

    def restore(self, state: Mapping[str, Any]) -> None:
        """Takes back what `state` gave."""
        if "input_groups" in state:
            self._set_up(InputGroups(**state["input_groups"]))
        self.scaling[:] = array_from_text(state["scaling"])
        if "moments" in state:
            self.whitening = Whitening(array_from_text(state["moments"]))
        self.critic.network.restore(state["judge"]["critic"])
        self.critic_inputs.scaling[:] = array_from_text(state["judge"]["scaling"])
        self.population.restore(state["population"])
