"""What a network reads. A game describes each option to it as a row of named numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from dragonwood.game_registry import DEFAULT_KIND, registration
from dragonwood.networks.genes import Link, Node


class FixedNodes(NamedTuple):
    """Nodes over an encoder's inputs that are never trained, and whose outputs a learner reads."""

    nodes: Sequence[Node] = ()  # keyed from 1, each after its sources
    links: Sequence[Link] = ()
    outputs: Sequence[int] = ()  # the keys of those that are read
    replaced: Sequence[int] = ()  # the keys of the inputs that they stand in for


@dataclass(frozen=True)
class Encoder:
    """The names of a network's inputs. A game's subclass may add what only some games have."""

    name: str
    features: tuple[str, ...]
    plugin: Path | None = None  # the Python file that computes some of them
    threshold: float = 0.0  # the score of the fixed option

    @property
    def has_fixed_option(self) -> bool:
        """Whether some decisions have an option that scores `threshold`, whatever the network."""
        return False

    @property
    def critic_inputs(self) -> tuple[str, ...]:
        """More features that the game can compute, for a critic that is not kept after training."""
        return ()

    @property
    def noisy_inputs(self) -> tuple[str, ...]:
        """Features that would only distract a critic, given its `critic_inputs`."""
        return ()

    @property
    def fixed_nodes(self) -> FixedNodes:
        """Structure that the game knows its inputs to share, so that it need not be learned."""
        return FixedNodes()

    @property
    def seats_input(self) -> tuple[str, Mapping[int, float]]:
        """The feature that tells the size of the table, if any, and its value at each size."""
        return "", {}

    @property
    def spreads(self) -> tuple[float, ...]:
        """Each input's standard deviation. It is empty if they are all on one scale."""
        return ()

    @property
    def how_to_play(self) -> str:
        """For an exported network: how its scores and its `settings` decide a move."""
        return "The option with the highest score is played."

    def meaning(self, feature: str) -> str:
        """A few words on a feature, or none."""
        return ""

    def settings(self) -> dict[str, Any]:
        """What a file must hold to make this encoder again, besides its name and features."""
        return {}


class EncoderSource(Protocol):
    """What a game's `registration` module offers for making its encoders."""

    def named_encoder(self, name: str, features: Sequence[str], plugin: Path | None) -> Encoder:
        """The one that a user asks for in Python."""

    def encoder_from_data(self, data: Mapping[str, Any], folder: Path) -> Encoder:
        """The one that a network file in `folder` describes. It runs none of the user's code."""

    def encoder_with_inputs(self, count: int) -> Encoder:
        """The one that is meant by a file that gives only its number of inputs."""


def encoder_source(kind: str = DEFAULT_KIND) -> EncoderSource:
    """The maker of encoders for a kind of game."""
    source: EncoderSource = registration(kind)
    return source
