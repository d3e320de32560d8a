"""Dragonwood's part of `runs.upgrade`: the players that earlier releases meant by their names."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple


class _Release(NamedTuple):
    champion: str  # today's name for it
    search_defaults: Mapping[str, Mapping[str, object]]  # those that differ from today's


_FIRST = _Release(
    "champion-1",
    {
        "mcts": {"model": "tuned", "horizon": 1000, "exploration": 0.5},
        "master": {
            "base": "champion-1",
            "model": "tuned",
            "horizon": 1000,
            "budget": 8000,
            "width": 8,
            "caution": 0.8,
            "from_draws": 40,
            "turns": 85_000,
        },
    },
)
_SECOND = _Release(
    "champion-2",
    {
        **{name: {"auto_model": "champion-2"} for name in ("shooter", "rollout", "mcts")},
        "master": {"base": "champion-2", "auto_model": "champion-2"},
    },
)


def upgrade_run(record: dict[str, Any]) -> None:
    """Respells the opponents in a run.json of version 1, so that they mean what they did."""
    inputs = record["inputs"]
    # Release 1.1 marked its own runs with this key.
    release = _FIRST if inputs.pop("players", None) is None else _SECOND
    inputs["opponents"] = [_as_released(spec, release) for spec in inputs["opponents"]]


def _as_released(spec: str, release: _Release) -> str:
    spec = re.sub(r"(?i)(^|=)\s*champion\s*(?=,|:?$)", rf"\1{release.champion}", spec)
    name, _, given = spec.partition(":")
    keys = re.findall(r"(\w+)\s*=", given.lower())
    defaults = release.search_defaults.get(name.strip().lower(), {})
    added = [f"{key}={value}" for key, value in defaults.items() if key not in keys]
    return f"{name}:{','.join(filter(None, [*added, given]))}" if added else spec
