"""Games that were played before, and the decisions of one seat in them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from dragonwood.arena.experience import NO_FIXED_OPTION, Array
from dragonwood.arena.player import Player
from dragonwood.errors import InputError
from dragonwood.networks.encoder import Encoder

PERSON = "you"  # the name in the seat of whoever played at the terminal or in the browser


@dataclass(frozen=True)
class SavedGame:
    """A deal and the moves that followed. With its rules, that gives every position again."""

    seed: int
    number: int  # of the deal, among those of the seed
    players: Sequence[str]  # by seat
    seat: int  # from 0: that of the person, or of the player whom a match measured
    moves: Sequence[dict[str, Any]] = field(repr=False)  # of all seats, as the game spells them
    place: str = field(default="", compare=False)  # where it was read, for messages

    def damaged(self, move: int, problem: object) -> InputError:
        """The error for a move, counted from 1, that cannot be played."""
        return InputError(
            f"{self.place} is damaged at move {move}: {problem} Restore a copy, or leave it out."
        )


class Menu(NamedTuple):
    """Options among which a network picks one. A decision may take several menus, or none."""

    inputs: Array  # a row for each option, in the order in which ties are settled
    chosen: int
    fixed: int = NO_FIXED_OPTION  # the option whose score is the encoder's threshold


class Lesson(NamedTuple):
    """One decision, as a network would meet it."""

    menus: Sequence[Menu]
    is_offered: bool = True  # whether a network with this encoder could make the move at all


class Likeness(NamedTuple):
    """For each decision, how a player's move compares with the saved one."""

    same: Array
    similar: Array | None = None  # by a looser test, if the game has one


class SavedDecisions(Protocol):
    """Every position in some saved games at which their `seat` had more than one legal move."""

    games: Array  # for each decision, the index of its game
    similar_means: str  # the looser test of `Likeness` in a few words, or ""

    def lessons(self, encoder: Encoder) -> list[Lesson]:
        """Each decision as rows of inputs."""

    def likeness(self, player: Player) -> Likeness:
        """Asks `player` for its move in each position."""
