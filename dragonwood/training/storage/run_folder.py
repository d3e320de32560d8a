"""Reading a run folder, finished or in progress. Nothing here loads Numba or neat-python."""

import csv
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dragonwood.errors import InputError, check_choice
from dragonwood.files import check_stamp, read_json, read_text, unescape_cell
from dragonwood.formatting import counted, estimate_text
from dragonwood.frames import Tabular, frame
from dragonwood.game.rules import Rules
from dragonwood.networks.network import Network

if TYPE_CHECKING:
    import pandas as pd

FORMAT_VERSION = 1
RUN_FILE = "run.json"
RESULT_FILE = "result.json"
CHAMPION_FILE = "champion.json"
GENERATIONS_FILE = "generations.csv"
SPECIES_FILE = "species.csv"
FRONT_FOLDER = "front"
EVENTS_FILE = "events.csv"
METRICS_FILE = "metrics.csv"
OUR_SECTION = "dragonwood"
TABLES = {
    GENERATIONS_FILE: (
        *("generation", "games", "best", "mean", "stdev", "species", "nodes", "links"),
        *("mean_nodes", "mean_links", "champion_fitness"),
        *("seconds", "play_seconds", "games_per_second", "champion_win_rate"),
    ),
    SPECIES_FILE: ("generation", "species", "size"),
    EVENTS_FILE: ("generation", "message"),
    METRICS_FILE: ("generation", "metric", "value"),
}
_WHOLE_COLUMNS = {"generation", "games", "species", "nodes", "links", "size"}
_TEXT_COLUMNS = {"message", "metric"}
_SPARSE_COLUMNS = {"champion_fitness", "champion_win_rate"}  # empty, or absent from older runs


@dataclass(frozen=True)
class Run(Tabular):
    """A run folder as it stood when it was read. Generations count from 1."""

    path: Path
    seed: int
    experiment_name: str
    settings: dict[str, dict[str, str]] = field(repr=False)  # by section, then key
    rules: Rules = field(repr=False)
    versions: dict[str, str] = field(repr=False)
    changes: list[dict[str, Any]] = field(repr=False)  # generation, setting, old, new
    events: list[dict[str, Any]] = field(repr=False)  # generation, message
    generations: list[dict[str, Any]] = field(repr=False)  # the rows of generations.csv
    species: list[dict[int, int]] = field(repr=False)  # for each generation, size by species
    baseline: dict[str, Any] = field(repr=False)  # the rule bot's `match` object
    result: dict[str, Any] | None = field(repr=False)  # the champion's, on test games
    start_result: dict[str, Any] | None = field(repr=False)  # the starting network's, likewise
    stop_reason: str | None  # generations, total_games, hours or target_fitness
    # The best network at each size: file, links, hidden, win_rate and win_rate_ci95.
    front: list[dict[str, Any]] = field(repr=False, default_factory=list)
    league: dict[str, Any] | None = field(repr=False, default=None)  # panel and cross_table

    @property
    def name(self) -> str:
        return self.path.resolve().name

    @property
    def method(self) -> str:
        return self.settings[OUR_SECTION]["method"]

    @property
    def seats(self) -> int:
        return int(self.settings[OUR_SECTION]["players"])

    @property
    def opponents(self) -> str:
        return self.settings[OUR_SECTION]["opponents"]

    @property
    def finished(self) -> bool:
        return self.result is not None

    @cached_property
    def champion(self) -> Network | None:
        """The best network so far; None before the first validation."""
        from dragonwood.networks.files import load_network

        path = self.path / CHAMPION_FILE
        return load_network(path) if path.exists() else None

    @cached_property
    def metrics(self) -> dict[str, dict[int, float]]:
        """What the method logged: by name, then by generation."""
        metrics: dict[str, dict[int, float]] = {}
        for row in read_table(self.path / METRICS_FILE):
            if row["generation"] <= len(self.generations):
                metrics.setdefault(row["metric"], {})[row["generation"]] = row["value"]
        return metrics

    def to_frame(self, table: str = "generations") -> "pd.DataFrame":
        """The `generations`, `species`, `metrics`, `events` or `front`."""
        tables: dict[str, Callable[[], list[dict[str, Any]]]] = {
            "generations": lambda: self.generations,
            "species": lambda: [
                {"generation": row["generation"], "species": key, "size": size}
                for row, sizes in zip(self.generations, self.species, strict=True)
                for key, size in sizes.items()
            ],
            "metrics": lambda: [
                {"generation": generation, "metric": name, "value": value}
                for name, values in self.metrics.items()
                for generation, value in values.items()
            ],
            "events": lambda: self.events,
            "front": lambda: self.front,
        }
        check_choice("table", table, tables)
        rows = frame(tables[table]())
        return rows if len(rows) else rows.reindex(columns=TABLES.get(f"{table}.csv", ()))

    def to_data(self) -> dict[str, Any]:
        """What `evolve --json` prints."""
        return {
            "run": str(self.path),
            "generations": len(self.generations),
            "training_games": self.generations[-1]["games"] if self.generations else 0,
            "stop_reason": self.stop_reason,
            "seed": self.seed,
            "champion": self.result,
            "start": self.start_result,
            "baseline": self.baseline,
            "front": self.front,
            "league": self.league,
        }

    def _caption(self) -> str:
        about = f"Run {self.name}: {counted(len(self.generations), 'generation')} of {self.method}"
        if self.result is None:
            return f"{about}, not finished."
        wins = estimate_text(self.result["win_rate"], self.result["win_rate_ci95"])
        return (
            f"{about}. Its champion wins {wins} of {self.result['games']:,} fresh games against "
            f"{self.result['against']}; par is {1 / self.seats:.0%}."
        )


def is_run(path: str | Path) -> bool:
    return (Path(path) / RUN_FILE).is_file()


def load_run(path: str | Path) -> Run:
    """Reads the run in a folder. It may still be running."""
    path = Path(path)
    record = read_record(path)
    outcome = read_outcome(path)
    generations = read_table(path / GENERATIONS_FILE)
    species: dict[int, dict[int, int]] = {row["generation"]: {} for row in generations}
    for row in read_table(path / SPECIES_FILE):
        species.get(row["generation"], {})[row["species"]] = row["size"]
    try:
        return Run(
            path=path,
            seed=record["seed"],
            experiment_name=record["experiment"],
            settings=record["settings"],
            rules=Rules.from_data(record["rules"]),
            versions=record["versions"],
            changes=record["changes"],
            events=read_table(path / EVENTS_FILE),
            generations=generations,
            species=list(species.values()),
            baseline=record["baseline"],
            result=outcome.get("champion"),
            start_result=outcome.get("start"),
            stop_reason=outcome.get("stop_reason"),
            front=outcome.get("front", []),
            league=outcome.get("league"),
        )
    except (KeyError, TypeError) as error:
        raise InputError(f"{path / RUN_FILE} is damaged ({error!r}). Restore a copy.") from None


def read_record(folder: Path) -> dict[str, Any]:
    """The contents of a run's run.json."""
    if not is_run(folder):
        problem = f"it has no {RUN_FILE}" if folder.is_dir() else "there is no such folder"
        problem = "it is a file" if folder.is_file() else problem
        raise InputError(f"{folder} is not a run: {problem}. Give a folder that `evolve` made.")
    record = read_json(folder / RUN_FILE)
    check_stamp(folder / RUN_FILE, record, "run", FORMAT_VERSION)
    return record


def read_outcome(folder: Path) -> dict[str, Any]:
    """The contents of a run's result.json, if it has finished."""
    path = folder / RESULT_FILE
    if not path.exists():
        return {}
    outcome = read_json(path)
    check_stamp(path, outcome, "result", FORMAT_VERSION)
    return outcome


def read_table(path: Path, forgiving: bool = False) -> list[dict[str, Any]]:
    """The rows of one of a run's tables. If `forgiving`, those before any damage."""
    if not path.exists():
        return []
    # A last line without its newline is still being written.
    lines = _table_text(path).split("\n")[:-1]
    separator = max(",;\t", key="".join(lines[:1]).count)  # a spreadsheet may have saved it
    rows: list[dict[str, Any]] = []
    try:
        cells = filter(None, csv.reader(lines, delimiter=separator))
        header = next(cells, TABLES[path.name])
        absent = dict.fromkeys(_SPARSE_COLUMNS.intersection(TABLES[path.name]).difference(header))
        readers = [
            (column, header.index(column), _reader(column))
            for column in TABLES[path.name]
            if column not in absent
        ]
        for texts in cells:
            rows.append({column: read(texts[index]) for column, index, read in readers} | absent)
    except (IndexError, ValueError, csv.Error):
        if forgiving:
            return rows
        raise InputError(
            f"{path}, line {len(rows) + 2}: not a row that `evolve` wrote. Restore a copy, or "
            "let `resume` play the lost generations again."
        ) from None
    return rows


def _table_text(path: Path) -> str:
    try:
        return read_text(path)
    except InputError:  # a power cut can leave zeros after rows that are whole
        return path.read_text("utf-8-sig", errors="replace")


def _reader(column: str) -> Callable[[str], str | float | None]:
    if column in _TEXT_COLUMNS:
        return unescape_cell
    if column in _WHOLE_COLUMNS:
        return int
    if column in _SPARSE_COLUMNS:
        return lambda text: _decimal(text) if text else None
    return _decimal


def _decimal(text: str) -> float:
    return float(text.replace(",", "."))
