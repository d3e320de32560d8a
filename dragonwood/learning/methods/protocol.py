"""What a learning method gives the one loop that serves them all."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple, Protocol

from dragonwood.learning.experiments.experiment import Experiment
from dragonwood.learning.fitness import Context
from dragonwood.networks.network import Network
from dragonwood.settings import Schema


class Birth(NamedTuple):
    """A new genome. Its key is never used again, and its parents were alive a step before."""

    key: int
    parents: tuple[int, ...] = ()  # first the one whose structure it took
    mutation: str = ""  # in a few words


@dataclass(frozen=True)
class Generation:
    """What one step produced. A learner with no population gives one network."""

    networks: Sequence[Network]
    fitnesses: Sequence[float]
    games: int  # training games played in this step
    species: Mapping[int, int] = field(default_factory=dict)  # size by species; empty means one
    favourites: Sequence[Network] = ()  # candidates for champion besides the fittest
    # A method with genomes gives these too, and the run then keeps its champions' ancestry.
    keys: Sequence[int] = ()  # of each of `networks`; a genome keeps its key while it lives
    favourite_keys: Sequence[int] = ()  # of each of `favourites`
    dormant_keys: Sequence[int] = ()  # of any other genomes that may yet return or breed
    births: Sequence[Birth] = ()  # in this step, parents before children
    metrics: Mapping[str, float] = field(default_factory=dict)  # stored in the run, and plotted
    front: Mapping[int, Network] = field(default_factory=dict)  # its best under each size limit
    champion: Network | None = None  # if the method chooses it, and games only measure it


class Method(Protocol):
    """A learning method. The loop asks it for one generation at a time, and stores its state."""

    SETTINGS: ClassVar[Schema]  # its own sections of an experiment
    POPULATION: ClassVar[str | None]  # the "section.key" that --population sets

    def __init__(self, experiment: Experiment) -> None:
        """Plays nothing, and raises `experiment.refusal(...)` if the settings cannot work."""

    def step(self, generation: int, context: Context) -> Generation:
        """Plays one generation, counted from 1. All chance must come from `context`."""

    def state(self) -> dict[str, Any]:
        """JSON data that later steps leave unchanged. It is taken after every step."""

    def restore(self, state: Mapping[str, Any]) -> None:
        """Makes a new instance carry on exactly as the one that gave `state` would."""
