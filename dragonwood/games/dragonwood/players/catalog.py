"""From what a user types to a player."""

import functools
import logging
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from dragonwood.arena.player import Player, network_player
from dragonwood.errors import InputError, check_choice, check_range, check_whole, suggest
from dragonwood.games.dragonwood.features.encoders import OptionEncoder, encoder_of
from dragonwood.games.dragonwood.players.bots.rules_of_thumb_files import load_thumb
from dragonwood.games.dragonwood.players.bots.utility import load_utility
from dragonwood.games.dragonwood.players.from_plugins import plugin_player, without_unread_plugin
from dragonwood.games.dragonwood.players.levels import LEVELS
from dragonwood.games.dragonwood.players.variants import rule_bot
from dragonwood.games.dragonwood.rules.rule_set import BUILT_IN, Rules
from dragonwood.networks.files import load_network, read_player_file
from dragonwood.networks.network import Network
from dragonwood.plugins.loading import load_plugin
from dragonwood.plugins.specs import split_plugin_spec

PlayerSpec = str | os.PathLike[str] | Network | Player | Callable[..., Any]
TRAINED = Path(__file__).with_name("trained")
RULE_BOTS = {"plain": (0.0, 0.0), "tuned": (0.38, -0.13), "retuned": (0.125, 0.0)}
# Networks, each in a file for each built-in rule set: NAME-RULES.json.
SHIPPED = ("champion", "specialist", "champion-1", "champion-2")
MOST_TURNS = 10**9
INFERRED = "auto"  # as a model: each rival is the champion or the tuned bot, whichever it resembles
WHOLE_GAME = 1000  # as a horizon, or as draws to come
# Every name, with its settings and their defaults. A default's type is the setting's type.
NAMES: dict[str, dict[str, Any]] = {
    **{name: {} for name in ("random", *RULE_BOTS, *SHIPPED, "greedy")},
    "ev": {"a": 0.0, "b": 0.0},
    "utility": {"weights": "", "level": "hard", "overlook": 0.0},
    "shooter": {"budget": 1024, "samples": 8, "horizon": 4, "model": "tuned"},
    "rollout": {
        "budget": 512,
        "base": "utility",
        "model": "tuned",
        "width": 4,
        "horizon": WHOLE_GAME,
        "caution": 1.5,
        "from_draws": WHOLE_GAME,
        "turns": MOST_TURNS,
    },
    "mcts": {
        "budget": 512,
        "base": "utility",
        "model": INFERRED,
        "width": 4,
        "horizon": 2,
        "exploration": 0.1,
    },
    "master": {
        "budget": 8000,
        "base": "champion",
        "model": INFERRED,
        "width": 6,
        "horizon": 2,
        "caution": 0.8,
        "from_draws": WHOLE_GAME,
        "turns": 20_000,
    },
}
# The learned value knows only the built-in rules. With others, imagined games go to their end.
_UNLEARNED: dict[str, dict[str, Any]] = {
    "mcts": {"horizon": WHOLE_GAME},
    "master": {"horizon": WHOLE_GAME, "from_draws": 40},
}
_RANGES = {
    "budget": (1, 10**6),
    "samples": (1, 10**4),
    "horizon": (1, WHOLE_GAME),
    "from_draws": (0, WHOLE_GAME),
    "turns": (1, MOST_TURNS),
    "width": (1, 1000),
    "caution": (0, 100),
    "exploration": (0, 100),
    "overlook": (0, 1),
}


def load_player(spec: PlayerSpec, rules: Rules) -> Player:
    """A name, one with settings (`ev:a=0.25,b=0`), a run folder, a file, network or function."""
    player = _find(spec, rules)
    if player.network:
        if not isinstance(player.network.encoder, OptionEncoder):
            raise InputError(
                f"{player.name} plays {player.network.encoder.name}, not Dragonwood, and a network "
                "does not carry its game. Name the game with --rules, or give the network's run."
            )
        encoder_of(player.network).check(rules)
    if player.network and player.network.encoder.plugin and not isinstance(spec, Player):
        network = without_unread_plugin(player.network)
        if network.encoder.plugin:  # now, so that any question comes before the work begins
            load_plugin(network.encoder.plugin)
        player = replace(player, network=network)
    return player


def load_network_of(spec: PlayerSpec, rules: Rules) -> Network:
    """The network that a player plays by. A file or folder comes before a name that it shares."""
    is_path = isinstance(spec, str) and spec and os.path.exists(spec)  # noqa: PTH110
    player = _find(Path(str(spec)) if is_path else spec, rules)
    if player.network is None:
        raise InputError(
            f"The player '{player.name}' is not a network. Give a run, a network file, "
            "the shipped `champion` or `utility`."
        )
    return player.network


def _find(spec: PlayerSpec, rules: Rules) -> Player:
    if isinstance(spec, Player):
        return spec
    if isinstance(spec, Network):
        return network_player(spec)
    if callable(spec):
        return Player(getattr(spec, "__name__", type(spec).__name__), "python", function=spec)
    if not isinstance(spec, str | os.PathLike):
        raise InputError(f"A player is a name, a path, a network or a function, not {spec!r}.")
    text = os.fspath(spec)
    name, _, given = text.partition(":")
    name = name.strip().lower()
    if isinstance(spec, str) and name in NAMES:
        return replace(_named(name, read_settings(name, given, rules), rules), name=spec.strip())
    if (parts := split_plugin_spec(text)) and os.path.isfile(parts[0]):  # noqa: PTH113
        return plugin_player(Path(parts[0]), parts[1])
    if text and os.path.exists(text):  # noqa: PTH110 - this one never raises
        return _from_file(Path(text))
    if (
        not isinstance(spec, str)
        or any(mark in text for mark in "/\\")
        or parts
        or text.endswith(".json")
    ):
        raise InputError(f"There is no player file or run folder at {text}.")
    raise InputError(f"Unknown player '{spec}'. {suggest(name, NAMES)}")


def _from_file(path: Path) -> Player:
    kind = read_player_file(path).get("format") if path.is_file() else None
    if kind == "dragonwood-thumb":
        return load_thumb(path)
    load = load_utility if kind == "dragonwood-utility" else load_network
    return network_player(load(path), str(path))


def read_settings(name: str, text: str, rules: Rules) -> dict[str, Any]:
    """All the settings of the player `name`: those in `text`, and the defaults of the rest."""
    defaults, given, last = _defaults(name), dict[str, str](), ""
    if not _trained_on(rules):
        defaults = defaults | _UNLEARNED.get(name, {})
    for part in filter(str.strip, re.findall(r'(?:="[^"]*"|[^,])+', text)):
        key, equals, value = (piece.strip() for piece in part.partition("="))
        key = key.lower()
        if key not in defaults and ":" in given.get(last, ""):
            given[last] += f",{part}"  # a setting of the player that the last one named
            continue
        if not defaults:
            raise InputError(f"The player '{name}' has no settings.")
        if not equals or key in given:
            raise InputError(f"Write each setting of '{name}' once, as key=value, not '{part}'.")
        check_choice(f"{name} setting", key, defaults)
        given[last := key] = re.sub(r'^"(.*)"$', r"\1", value)  # a path with a comma is quoted
    return defaults | {key: _value(name, key, value) for key, value in given.items()}


def _defaults(name: str) -> dict[str, Any]:
    """Every searcher also takes the network that `model=auto` weighs against the tuned bot."""
    return NAMES[name] | {"auto_model": "champion"} if "model" in NAMES[name] else NAMES[name]


def _value(name: str, key: str, text: str) -> Any:
    kind = type(_defaults(name)[key])
    try:
        value = kind(text)
    except ValueError:
        wanted = "whole number" if kind is int else "number"
        raise InputError(f"The {name} setting {key} must be a {wanted}, not '{text}'.") from None
    if key in _RANGES:
        (check_whole if kind is int else check_range)(
            f"The {name} setting {key}", value, *_RANGES[key]
        )
    return value


def _named(name: str, settings: dict[str, Any], rules: Rules) -> Player:
    if name in RULE_BOTS:
        return rule_bot(*RULE_BOTS[name])
    if name == "ev":
        return rule_bot(**settings)
    if name in ("random", "greedy"):
        return Player(name, name, tries_moves=name == "greedy")
    if name in SHIPPED:
        return _shipped(name, rules)
    if name == "utility":
        level = settings["level"].lower()
        check_choice("level", level, LEVELS)
        path = Path(settings["weights"] or TRAINED / "utility.json")
        overlook = settings["overlook"] or LEVELS[level].overlook
        return network_player(load_utility(path), name, overlook=overlook)
    model = settings.pop("model")
    auto_model = settings.pop("auto_model")
    models = (auto_model, "tuned") if model.lower() == INFERRED else (model, model)
    helpers = {"model": _quick(models[0], rules), "bot_model": _quick(models[1], rules)}
    if name == "shooter":
        settings["width"] = settings.pop("samples")
    else:
        helpers["guide"] = _quick(settings.pop("base"), rules)
    return _searcher("rollout" if name == "master" else name, settings, helpers)


def _searcher(kind: str, settings: Mapping[str, Any], helpers: Mapping[str, Player]) -> Player:
    return Player(kind, kind, tuple(settings.items()), helpers=tuple(helpers.items()))


def _quick(spec: str, rules: Rules) -> Player:
    player = load_player(spec, rules)
    if player.looks_ahead:
        raise InputError(
            f"'{spec}' looks ahead itself. A base or model must be a bot or a network."
        )
    return player


@functools.cache
def _trained_on(rules: Rules) -> bool:
    base = BUILT_IN[rules.base]
    ties_and_spell = base.changed(dragon_breaks_ties=False, spell_always_spent=False)
    return rules.changed(name=base.name) in (base, ties_and_spell)


@functools.cache
def _shipped(name: str, rules: Rules) -> Player:
    if not _trained_on(rules):
        logging.getLogger(__name__).warning(
            "No %s was trained on %s; using the one for %s.",
            name,
            "these rules" if rules.name == rules.base else f"'{rules.name}'",
            rules.base,
        )
    return network_player(load_network(shipped_file(name, rules)), name)


def shipped_file(name: str, rules: Rules) -> Path:
    """The file of one of the `SHIPPED` networks."""
    # `study` is for comparing with the study, and has only the one network.
    stem = "champion-1" if rules.base == "study" else name
    return TRAINED / f"{stem}-{rules.base}.json"
