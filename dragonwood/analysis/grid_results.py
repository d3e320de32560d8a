"""What a grid found, and reading it back from its folder."""

import os
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any

from dragonwood.errors import InputError
from dragonwood.files import check_stamp, read_json, stamped, write_json
from dragonwood.frames import Tabular

GRID_FILE = "grid.json"
FORMAT_VERSION = 1
Cell = dict[str, Any]  # a, b, every metric with its interval, and how it compares with the best


@dataclass(frozen=True)
class GridResult(Tabular):
    """`cells` and `best` are of the last grid. `earlier` has those of the grids that led to it."""

    rules: str
    players: int
    against: str
    games: int  # for each cell
    seed: int
    metric: str
    cells: list[Cell] = field(repr=False)
    best: Cell
    best_on_fresh_games: dict[str, Any] = field(repr=False)
    earlier: list[dict[str, Any]] = field(default_factory=list, repr=False)
    files: list[Path] = field(default_factory=list, compare=False, repr=False)

    @property
    def path(self) -> Path | None:
        return self.files[0].parent if self.files else None

    @property
    def rounds(self) -> list[tuple[list[Cell], Cell]]:
        """The cells and the best cell of every grid, in order."""
        return [*((one["cells"], one["best"]) for one in self.earlier), (self.cells, self.best)]

    @property
    def edges(self) -> dict[str, str]:
        return edges_of(self.cells, self.best)

    def to_data(self) -> dict[str, Any]:
        return {**asdict(self), "edges": self.edges, "files": list(map(str, self.files))}

    def rows(self) -> list[Cell]:
        """Every cell of every grid. The first grid is round 0."""
        numbered = enumerate(self.rounds)
        return [{**cell, "round": number} for number, (cells, _) in numbered for cell in cells]

    _rows = rows

    def _caption(self) -> str:
        return f"The best cell by {self.metric} is a={self.best['a']:g}, b={self.best['b']:g}."


def axis_values(cells: list[Cell], axis: str) -> list[float]:
    return sorted({cell[axis] for cell in cells})


def edges_of(cells: list[Cell], best: Cell) -> dict[str, str]:
    """For each of a and b along which `best` is at an end: "lowest" or "highest"."""
    edges = {}
    for axis in "ab":
        values = axis_values(cells, axis)
        if len(values) > 1 and best[axis] in (values[0], values[-1]):
            edges[axis] = "lowest" if best[axis] == values[0] else "highest"
    return edges


def save_grid(result: GridResult, folder: Path) -> Path:
    data = {key: value for key, value in asdict(result).items() if key != "files"}
    write_json(folder / GRID_FILE, stamped("grid", FORMAT_VERSION, data))
    return folder / GRID_FILE


def is_grid(path: str | os.PathLike[str]) -> bool:
    from dragonwood.training.storage.run_folder import is_run
    from dragonwood.training.storage.sweep_folder import is_sweep

    folder = Path(path)
    has_grid = any((folder / name).is_file() for name in (GRID_FILE, "grid.csv"))
    return has_grid and not is_run(folder) and not is_sweep(folder)


def load_grid(path: str | os.PathLike[str]) -> GridResult:
    """Reads the grid in a folder that `grid` wrote."""
    file = Path(path) / GRID_FILE
    if not file.is_file():
        old = ", as older versions wrote none" * file.with_suffix(".csv").is_file()
        raise InputError(f"{path} has no {GRID_FILE}{old}. Make one with `grid --out`.")
    data = read_json(file)
    check_stamp(file, data, "grid", FORMAT_VERSION)
    try:
        values = {one.name: data[one.name] for one in fields(GridResult) if one.name != "files"}
        result = GridResult(**values, files=sorted(file.parent.glob("grid.*")))
        for cells, best in result.rounds:
            edges_of(cells, best)
    except (KeyError, TypeError) as error:
        raise InputError(f"{file} is damaged ({error!r}). Run the grid again.") from None
    return result
