"""Rows of results as CSV files."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from dragonwood.files import write_csv


def write_table(path: Path, rows: Sequence[Mapping[str, Any]]) -> Path:
    """An interval under the key NAME_ci95 becomes the columns NAME_low and NAME_high."""
    flat = [_flatten(row) for row in rows]
    write_csv(path, list(flat[0]), flat)
    return path


def _flatten(row: Mapping[str, Any]) -> dict[str, Any]:
    flat = {}
    for key, value in row.items():
        if key.endswith("_ci95"):
            name = key.removesuffix("_ci95")
            flat[f"{name}_low"], flat[f"{name}_high"] = value or (None, None)
        else:
            flat[key] = value
    return flat
