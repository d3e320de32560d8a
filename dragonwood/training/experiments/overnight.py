"""`overnight` was once plain NEAT. What was written for that, and the league cannot do, runs it."""

import contextlib
import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from dragonwood.errors import InputError
from dragonwood.training.experiments.checking import key_of
from dragonwood.training.experiments.ini import Entry
from dragonwood.training.experiments.settings import OUR_SETTINGS
from dragonwood.training.methods.registry import METHODS

LEAGUE, PLAIN = "overnight", "overnight-neat"
Loaded = TypeVar("Loaded")
_log = logging.getLogger(__name__)


def as_meant(
    source: str | Path,
    overrides: Sequence[Entry],
    population: int | None,
    load: Callable[[str | Path], Loaded],
) -> Loaded:
    """`load(source)`, or the same of plain NEAT's experiment where only that can be meant."""
    if not isinstance(source, str) or source.lower() != LEAGUE:
        return load(source)
    keys = set(map(key_of, overrides))
    if "method" in keys or keys & _own_keys("guided_neat"):
        return load(source)
    if population is not None or keys & _own_keys("neat"):
        return _plain(load, "It has no population, and none of plain NEAT's settings.")
    try:
        return load(source)
    except InputError as refusal:
        with contextlib.suppress(InputError):
            return _plain(load, str(refusal))
        raise


def _own_keys(method: str) -> set[str]:
    return {key for keys in METHODS[method].SETTINGS.values() for key in keys} - {*OUR_SETTINGS}


def _plain(load: Callable[[str | Path], Loaded], because: str) -> Loaded:
    loaded = load(PLAIN)
    _log.warning("Running %s, since %s is a league of guided NEAT. %s", PLAIN, LEAGUE, because)
    return loaded
