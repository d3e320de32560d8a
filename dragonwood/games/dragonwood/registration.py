"""How the learning core finds Dragonwood: the `GameKind` of `arena/environment.py`.

Reading a stored run or network comes through here, so nothing here may load the engine.
"""

import functools
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, TypedDict

from dragonwood.arena.environment import GameSettings
from dragonwood.errors import InputError
from dragonwood.files import located
from dragonwood.games.dragonwood import upgrade
from dragonwood.games.dragonwood.features.catalog import NAMES
from dragonwood.games.dragonwood.features.encoders import ENCODERS, OptionEncoder, make_encoder
from dragonwood.games.dragonwood.rules import rule_files
from dragonwood.games.dragonwood.rules.rule_set import BUILT_IN, FEWEST_SEATS, MOST_SEATS, Rules
from dragonwood.plugins.loading import declared_features
from dragonwood.plugins.paths import found_path
from dragonwood.runs.run_folder import INPUTS_FOLDER
from dragonwood.settings import (
    SAME_INPUTS,
    SAME_MEASURE,
    Setting,
    flag,
    free_text,
    number,
    whole,
    words,
)
from dragonwood.stored_fields import check_stored

USUAL_RULES = "simple"
EXPERIMENTS = "."
_KEPT_RULE_FILE = f"{INPUTS_FOLDER}/rules.toml"


@dataclass(frozen=True)
class DragonwoodSettings(GameSettings):
    """Dragonwood's part of an experiment. docs/experiments.md explains each key."""

    players: Annotated[int, whole(4, FEWEST_SEATS, MOST_SEATS).fixed(SAME_MEASURE)]
    opponents: Annotated[str, free_text("tuned").fixed(SAME_MEASURE)]
    encoder: Annotated[str, Setting("compact", str.lower).fixed(SAME_INPUTS)]
    features: Annotated[list[str], Setting("", words).fixed(SAME_INPUTS)]
    threshold: Annotated[float, number(0.33).fixed(SAME_INPUTS)]
    winnable_only: Annotated[bool, flag(True).fixed(SAME_INPUTS)]
    reward_unwinnable: Annotated[float, number(0.0).fixed(SAME_MEASURE)]
    reward_full_reload: Annotated[float, number(0.0).fixed(SAME_MEASURE)]
    reward_points_per_card: Annotated[float, number(0.0).fixed(SAME_MEASURE)]


SETTINGS = DragonwoodSettings


class _StoredEncoder(TypedDict):
    threshold: float
    winnable_only: bool


def named_encoder(name: str, features: Sequence[str], plugin: Path | None) -> OptionEncoder:
    """The encoder of that name, or else the compact one."""
    return make_encoder(name or "compact", features, plugin)


def encoder_from_data(data: Mapping[str, Any], folder: Path) -> OptionEncoder:
    """The encoder that a network's file in `folder` describes."""
    check_stored(data, _StoredEncoder)
    plugin = found_path(data["plugin"], folder) if data.get("plugin") else None
    own = _plugin_features(data["features"], plugin) if plugin else ()
    encoder = make_encoder(data["encoder"], data["features"], plugin, own)
    return replace(encoder, threshold=data["threshold"], winnable_only=data["winnable_only"])


def _plugin_features(features: Sequence[str], plugin: Path) -> list[str]:
    if all(word.startswith("-") for word in features):  # which stands for all that it defines
        return declared_features(plugin) if plugin.is_file() else []
    return [word for word in features if word not in (*ENCODERS, *NAMES) and word.isidentifier()]


def encoder_with_inputs(count: int) -> OptionEncoder:
    """The built-in encoder that has `count` inputs."""
    for name in ("compact", "full"):
        if len(ENCODERS[name]) == count:
            return make_encoder(name)
    raise InputError(f"The network has {count} inputs; it needs 11 (compact) or 86 (full).")


def player_names() -> Sequence[str]:
    """The names of the built-in players."""
    from dragonwood.games.dragonwood.players.catalog import NAMES

    return list(NAMES)


def load_rules(source: Any, folder: Path = Path()) -> Rules:
    """A built-in rule set, or the one in a file whose path starts at `folder`."""
    if isinstance(source, str) and source.strip().lower() not in BUILT_IN:
        source = located(source, folder)
    return rule_files.load_rules(source)


def rules_from_data(data: Mapping[str, Any], folder: Path) -> Rules:
    """The rule set that a run has stored."""
    return _rules_in(json.dumps(data))


@functools.lru_cache
def _rules_in(text: str) -> Rules:
    """Most runs share their rules, and checking those takes longer than reading the rest."""
    return Rules.from_data(json.loads(text))


def rules_for_saved_games(rules: Rules) -> dict[str, Any]:
    """The rule set as a file of saved games holds it."""
    return rules.to_data()


def rules_of_saved_games(data: Mapping[str, Any], path: Path) -> Rules:
    """The rule set in a file of saved games."""
    return rules_from_data(data, path.parent)


def keep_rules(rules: Rules, folder: Path) -> None:
    """Saves a rule set in a run's folder, unless it is built in."""
    if rules not in BUILT_IN.values() and not (folder / _KEPT_RULE_FILE).exists():
        rule_files.save_rules(rules, folder / _KEPT_RULE_FILE)


def kept_rules(rules: Rules) -> str:
    """What a run calls its rules: their built-in name, or the file from `keep_rules`."""
    return rules.name if rules in BUILT_IN.values() else _KEPT_RULE_FILE


def reload_rules(setting: str, stored: Rules, folder: Path) -> Rules:
    """A built-in set is as it was when the run began, and so is all that its file leaves out."""
    if setting.lower() in BUILT_IN and setting.lower() == stored.name:
        return stored
    if setting == _KEPT_RULE_FILE:
        return rule_files.load_copy_of(stored, folder / setting)
    return load_rules(setting, folder)


def upgrade_run(record: dict[str, Any]) -> None:
    """The game's part of `runs.upgrade`."""
    upgrade.upgrade_run(record)
