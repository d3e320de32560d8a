"""The JSON files of earlier releases. Releases 1.0 and 1.1 both called theirs version 1."""

from collections.abc import Callable
from typing import Any

from dragonwood.files import stamped
from dragonwood.game_registry import DEFAULT_KIND, registration

FORMAT_VERSION = 2  # of run.json, result.json, sweep.json, grid.json, checkpoints and saved games
# By section and key: a setting's name in earlier releases, and its name now.
RENAMED_SETTINGS = {
    ("guided_neat", "enhancement_bonus"): ("guided_neat", "early_bonus"),
    ("guided_neat", "stride"): ("guided_neat", "step_size"),
}
# By section: the settings that earlier releases lacked, with the values that give their behaviour.
_ADDED_SETTINGS = {
    "dragonwood": {
        "league": "false",
        "bot_table_share": "0.4",
        "small_table_share": "0.0",
        "exploit_every": "500",
        "exploiter_games": "40000",
        "tensorboard": "false",
        "reward_lead": "0.0",
        "elder_margin": "none",
        "front_every": "1",
        "title_share": "0.0",
    },
    "DefaultGenome": {
        "target_species": "none",
        "crossover_disabling": "sticky",
        "split_numbering": "separate",
    },
    "guided_neat": {
        "least_steps": "1",
        "within": "8.0",
        "charge_ties": "false",
        "restart_growth": "1.0",
    },
    "qlearning": {"subtract_luck": "false", "least_steps": "1"},
    "policy_gradient": {"subtract_luck": "false", "least_steps": "1"},
}
Document = dict[str, Any]


def upgrade(kind: str, data: Document) -> Document:
    """The contents of a stored file of that kind, as this release would have written them.

    It may change `data`. Anything that is not an older file of that kind is returned as it is.
    """
    if kind == "saved-game" and "format" not in data:
        return stamped(kind, FORMAT_VERSION, data)
    if data.get("format") != f"dragonwood-{kind}" or data.get("format_version") != 1:
        return data
    if kind in _STEPS:
        _STEPS[kind](data)
    return data | {"format_version": FORMAT_VERSION}


def _upgrade_grid(grid: Document) -> None:
    grid |= {"bot": "ev", "axes": {"a": "added for each die", "b": "added to every margin"}}


def _upgrade_run(record: Document) -> None:
    record.setdefault("game", DEFAULT_KIND)
    record.setdefault("plugin_key", None)
    settings = record["settings"]
    for section, added in _ADDED_SETTINGS.items():
        if section in settings:
            for key, text in added.items():
                settings[section].setdefault(key, text)
    for (section, key), (new_section, new_key) in RENAMED_SETTINGS.items():
        if key in settings.get(section, ()):
            settings[new_section][new_key] = settings[section].pop(key)
    for change in record["changes"]:
        change["setting"] = _name_now(change["setting"])
    registration(DEFAULT_KIND).upgrade_run(record)


def _upgrade_result(outcome: Document) -> None:
    outcome.setdefault("start", None)
    outcome.setdefault("front", [])
    if "panel" not in outcome:
        league = outcome.get("league")
        outcome["panel"] = league["panel"] if league else [outcome["champion"]]


def _upgrade_sweep(plan: Document) -> None:
    for group in plan["groups"]:
        group["settings"] = {_name_now(name): text for name, text in group["settings"].items()}


def _upgrade_checkpoint(checkpoint: Document) -> None:
    state = checkpoint["state"]
    state.setdefault("history", {})
    state.setdefault("league", {})
    state["selves"] = {}
    for key in ("win_rates", "front", "front_nominees"):
        state["hall"].setdefault(key, [])


def _name_now(setting: str) -> str:
    """Today's name for a setting that is spelt "section.key"."""
    section, _, key = setting.partition(".")
    renamed = RENAMED_SETTINGS.get((section, key))
    return ".".join(renamed) if renamed else setting


_STEPS: dict[str, Callable[[Document], None]] = {
    "grid": _upgrade_grid,
    "run": _upgrade_run,
    "result": _upgrade_result,
    "sweep": _upgrade_sweep,
    "checkpoint": _upgrade_checkpoint,
}
