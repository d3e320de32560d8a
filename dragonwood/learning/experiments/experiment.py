"""An experiment with every setting decided and every file it names loaded."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

from dragonwood.arena.environment import GameRules, InputSurvey
from dragonwood.arena.player import Player
from dragonwood.arena.rewards import Reward
from dragonwood.arena.seeds import stream_seed
from dragonwood.errors import InputError
from dragonwood.learning.experiments.imitated_seat import ImitatedSeat
from dragonwood.learning.experiments.run_settings import RunSettings, settings_for_game
from dragonwood.learning.methods.neat.settings import NeatSettings
from dragonwood.learning.methods.raw_inputs import (
    MOST_CROSSING_LINKS,
    behind_standardising_nodes,
    crossing_genes,
    needs_crossing,
)
from dragonwood.networks.encoder import Encoder
from dragonwood.networks.genes import OUTPUT, Link, Node
from dragonwood.networks.network import Network
from dragonwood.runs.run_folder import OUR_SECTION
from dragonwood.settings import Schema, Section, read_section


@dataclass(frozen=True)
class Experiment:
    """All that a run needs. A plugin's method is given one."""

    name: str
    settings: dict[str, dict[str, str]]  # ours and the method's, by section, then key
    schema: Schema
    rules: GameRules
    encoder: Encoder
    reward: Reward
    opponents: tuple[Player, ...]
    opponent_specs: tuple[str, ...]
    plugin: Path | None = None
    start: Network | None = None  # pruned, and over `encoder`
    places: Mapping[tuple[str, str], str] = field(default_factory=dict)  # of the settings given
    extensions: tuple[Mapping[str, Any], ...] = ()  # the run's changes to `generations`
    imitated: ImitatedSeat | None = None  # the saved games that the method `imitation` fits

    def read(self, section: str, kind: type[Section]) -> Section:
        """A section's values, as the dataclass that declares them."""
        return read_section(kind, self.settings[section])

    def section(self, name: str) -> SimpleNamespace:
        """A section's values by key, for a plugin's method, which declares them in a dict."""
        texts = self.settings[name]
        return SimpleNamespace(
            **{key: setting.read(texts[key]) for key, setting in self.schema[name].items()}
        )

    @cached_property
    def options(self) -> RunSettings:
        """The values of our own section."""
        return self.read(OUR_SECTION, settings_for_game(self.rules.game_kind))

    @property
    def seed(self) -> int:
        """The seed from which all of the run's chance comes."""
        return self.options.seed

    @property
    def panel(self) -> tuple[Player, ...]:
        """Whom validation and the test measure a network against."""
        return tuple(dict.fromkeys(self.opponents))

    @cached_property
    def survey(self) -> InputSurvey | None:
        """What is known of the inputs, if they were not made for learning."""
        return self.rules.environment.input_survey

    def planned_length(self, generation: int) -> int:
        """How many generations the run was meant to have when it came to play this one."""
        later = (change for change in self.extensions if change["generation"] >= generation)
        return int(next((change["old"] for change in later), self.options.generations))

    @cached_property
    def target_fitness(self) -> float | None:
        """The fitness that ends the run: our setting, or else neat-python's threshold."""
        target: float | None = self.options.target_fitness
        if target is None and "NEAT" in self.settings:
            neat = self.read("NEAT", NeatSettings)
            return None if neat.no_fitness_termination else neat.fitness_threshold
        return target

    def network(self, nodes: Iterable[Sequence[Any]], links: Iterable[Sequence[Any]]) -> Network:
        """A network over this experiment's encoder, from tuples as for `Network.wired`."""
        return Network.wired(self.encoder, links, nodes)

    def network_of_genes(self, nodes: Iterable[Node], links: Iterable[Link]) -> Network:
        """As `network`, unchecked: for the genes of our own methods, which are known to fit."""
        return Network(self.encoder, tuple(nodes), tuple(links))

    def dense(self, hidden: int | Iterable[int] = (), activation: str = "relu") -> Network:
        """Such a network, with fully connected layers and weights drawn from the run's seed.

        For a game in Python it standardises its inputs first. If it would be blind to most of them
        without hidden nodes, it gets nodes that cross them (methods/raw_inputs.py).
        """
        seed = stream_seed(self.seed, "first network")
        drawn = Network.dense(self.encoder, hidden, activation=activation, seed=seed)
        if self.survey:
            genes = drawn.nodes, drawn.links
            if len(drawn.nodes) == 1 and needs_crossing(self.survey):
                random = np.random.default_rng(seed)
                genes = crossing_genes(self.survey, MOST_CROSSING_LINKS, random)
            drawn = self.network_of_genes(*behind_standardising_nodes(*genes, self.survey))
        output = Node(OUTPUT, activation=self.options.output_activation or "identity")
        nodes = [output if node.key == OUTPUT else node for node in drawn.nodes]
        return self.network_of_genes(nodes, drawn.links)

    def refusal(self, problem: str, *settings: str) -> InputError:
        """An error placed at the first of `settings` ("section.key") that the user gave."""
        keys = [(name.partition(".")[0], name.partition(".")[2]) for name in settings]
        place = next((self.places[key] for key in keys if key in self.places), self.name)
        return InputError(f"{place}: {problem}")
