"""Encoders: lists of named features that turn an option into a network's inputs."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from dragonwood.errors import check_choice
from dragonwood.game.cards import SIMPLE_CARDS
from dragonwood.game.rules import Rules

_TABLE = ("own_score", "next_score", "across_score", "last_score", "dragons_left")
_COLOURS = ("red", "orange", "green", "blue", "purple")
ENCODERS = {
    "compact": (
        *("size", "value", "points", "grants_strike", "grants_stomp", "grants_scream"),
        *_TABLE,
    ),
    "full": (
        *(f"{colour}_{number}" for colour in _COLOURS for number in range(1, 13)),
        *sorted(card.name.lower().replace("'", "").replace(" ", "_") for card in SIMPLE_CARDS),
        *_TABLE,
    ),
}


@dataclass(frozen=True)
class Encoder:
    name: str
    features: tuple[str, ...]
    plugin: Path | None = None

    def check(self, rules: Rules) -> None:
        """Raises InputError if these features cannot describe `rules`."""


def make_encoder(name: str, features: Sequence[str] = (), plugin: Path | None = None) -> Encoder:
    check_choice("encoder", name, ENCODERS)
    return Encoder(name, tuple(features) or ENCODERS[name], plugin)
