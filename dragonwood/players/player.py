"""A player as data: a kind, settings, and perhaps a network or other players to lean on."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self

from dragonwood.errors import check_range
from dragonwood.game.game import Game
from dragonwood.game.moves import Move
from dragonwood.networks.network import Network

PythonPlayer = Callable[[Game], Move]
LARGEST_BOT_SETTING = 100


@dataclass(frozen=True)
class Player:
    name: str
    kind: str  # one of records.PLAYER_KINDS, or "python"
    settings: tuple[tuple[str, Any], ...] = ()
    network: Network | None = None
    helpers: tuple[tuple[str, "Player"], ...] = ()  # by role: guide, model, bot_model
    function: PythonPlayer | None = None
    ignored: str | None = None  # the name of a card that it never attacks

    @property
    def searches(self) -> bool:
        """It plays many imagined games for each move, and so is slow."""
        return bool(self.helpers)

    @property
    def is_slow(self) -> bool:
        """It searches, or is written in Python."""
        return self.searches or self.function is not None

    @property
    def looks_ahead(self) -> bool:
        return self.searches or self.kind == "greedy"

    def ignoring(self, card_name: str) -> Self:
        """The same player, blind to one card. It serves to measure what that card is worth."""
        helpers = tuple(
            (role, helper.ignoring(card_name) if role == "guide" else helper)
            for role, helper in self.helpers
        )
        return replace(
            self, name=f"{self.name} without {card_name}", ignored=card_name, helpers=helpers
        )

    @functools.cached_property
    def behaviour(self) -> tuple[Any, ...]:
        """Equal for players that must play alike, whatever their names and dead genes."""
        network = self.network and self.network.pruned()
        return self.kind, self.settings, network, self.helpers, self.function, self.ignored


def rule_bot(a: float, b: float, name: str = "") -> Player:
    check_range("The rule bot's a", a, -LARGEST_BOT_SETTING, LARGEST_BOT_SETTING)
    check_range("The rule bot's b", b, -LARGEST_BOT_SETTING, LARGEST_BOT_SETTING)
    return Player(name or f"ev:a={a:g},b={b:g}", "ev", (("a", float(a)), ("b", float(b))))


def network_player(
    network: Network, name: str = "network", overlook: float = 0.0, reads_everything: bool = False
) -> Player:
    """With `reads_everything` it computes every feature, read or not, for a learner to record."""
    settings = ("overlook", overlook), ("reads_everything", reads_everything)
    return Player(name, "network", settings, network)
