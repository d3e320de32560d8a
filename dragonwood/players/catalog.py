"""From what a user types to a player."""

from pathlib import Path

from dragonwood.errors import InputError, suggest
from dragonwood.game.rules import Rules
from dragonwood.players.network_files import load_network
from dragonwood.players.player import Player, PythonPlayer, network_player, rule_bot

RULE_BOTS = {"plain": (0.0, 0.0), "tuned": (0.38, -0.13), "retuned": (0.125, 0.0)}


def load_player(spec: str | Path | Player | PythonPlayer, rules: Rules) -> Player:
    if isinstance(spec, Player):
        return spec
    if callable(spec):
        return Player(getattr(spec, "__name__", type(spec).__name__), "python", function=spec)
    if spec in RULE_BOTS:
        return rule_bot(*RULE_BOTS[str(spec)], str(spec))
    if spec == "random":
        return Player("random", "random")
    if str(spec).startswith("ev:"):
        return rule_bot(
            **{k: float(v) for k, v in (s.split("=") for s in str(spec)[3:].split(","))}
        )
    if Path(spec).exists():
        return network_player(load_network(Path(spec)), str(spec))
    raise InputError(f"Unknown player '{spec}'. {suggest(str(spec), RULE_BOTS)}")
