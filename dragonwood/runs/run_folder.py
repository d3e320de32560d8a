"""Reading a run folder, finished or in progress. Nothing here loads Numba or neat-python."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from dragonwood.arena.environment import GameRules, game_kind
from dragonwood.errors import InputError, check_choice
from dragonwood.formatting import counted, estimate_text, with_interval
from dragonwood.frames import Tabular, frame
from dragonwood.networks.network import Network
from dragonwood.runs.documents import StoredProgress, StoredResult, StoredRun, read_document
from dragonwood.runs.history import History, load_history
from dragonwood.runs.objectives import SCORE, Objective, objective_of
from dragonwood.runs.table_reader import CsvTable

if TYPE_CHECKING:
    import pandas as pd

RUN_FILE = "run.json"
RESULT_FILE = "result.json"
CHAMPION_FILE = "champion.json"
GENERATIONS_FILE = "generations.csv"
SPECIES_FILE = "species.csv"
INPUTS_FOLDER = "inputs"
GAME_FOLDER = f"{INPUTS_FOLDER}/game"  # the copy of a game that is a Python file
FRONT_FOLDER = "front"
EVENTS_FILE = "events.csv"
METRICS_FILE = "metrics.csv"
PROGRESS_FILE = "progress.json"
OUR_SECTION = "dragonwood"
GENERATIONS_SETTING = f"{OUR_SECTION}.generations"
# What an imitation logs. The second is by cross-validation, and chooses its champion.
FITTED_METRIC = "agreement on fitted games"
HELD_OUT_METRIC = "agreement on held-out games"
TABLES = {
    GENERATIONS_FILE: (
        "generation",
        "games",
        "best",
        "mean",
        "stdev",
        "species",
        "nodes",
        "links",
        "mean_nodes",
        "mean_links",
        "champion_fitness",
        "seconds",
        "play_seconds",
        "games_per_second",
        "champion_win_rate",
    ),
    SPECIES_FILE: ("generation", "species", "size"),
    EVENTS_FILE: ("generation", "message"),
    METRICS_FILE: ("generation", "metric", "value"),
}


@dataclass(frozen=True)
class Run(Tabular):
    """A run folder as it stood when it was read. Generations count from 1."""

    path: Path
    seed: int
    experiment_name: str
    settings: dict[str, dict[str, str]] = field(repr=False)  # by section, then key
    rules: GameRules = field(repr=False)
    versions: dict[str, str] = field(repr=False)
    changes: list[dict[str, Any]] = field(repr=False)  # generation, setting, old, new
    events: list[dict[str, Any]] = field(repr=False)  # generation, message
    _generations: CsvTable = field(repr=False)
    _species: CsvTable = field(repr=False)
    baseline: dict[str, Any] = field(repr=False)  # the rule bot's `match` object
    result: dict[str, Any] | None = field(repr=False)  # the champion's, on test games
    start_result: dict[str, Any] | None = field(repr=False)  # the starting network's, likewise
    stop_reason: str | None  # generations, total_games, hours or target_fitness
    # The best network at each size: file, links, hidden, and win_rate and points with intervals.
    front: list[dict[str, Any]] = field(repr=False, default_factory=list)
    league: dict[str, Any] | None = field(repr=False, default=None)  # panel and cross_table
    # The champion's test against each opponent. `result` is over all of them together.
    panel: list[dict[str, Any]] = field(repr=False, default_factory=list)
    imitated: dict[str, Any] | None = field(repr=False, default=None)  # player and games
    imitation: dict[str, Any] | None = field(repr=False, default=None)  # agreement on test games

    @cached_property
    def generations(self) -> list[dict[str, Any]]:
        """The rows of generations.csv."""
        return self._generations.rows

    @cached_property
    def species(self) -> list[dict[int, int]]:
        """For each generation, the size of each species."""
        numbers = self._generations.columns["generation"].tolist()
        sizes: dict[int, dict[int, int]] = {number: {} for number in numbers}
        columns = (column.tolist() for column in self._species.columns.values())
        for number, key, size in zip(*columns, strict=True):
            if number in sizes:
                sizes[number][key] = size
        return list(sizes.values())

    @property
    def name(self) -> str:
        """Its folder's name."""
        return self.path.resolve().name

    @property
    def method(self) -> str:
        """The learning method, such as `neat`."""
        return self.settings[OUR_SECTION]["method"]

    @property
    def seats(self) -> int:
        """How many players sit at its table."""
        return int(self.settings[OUR_SECTION]["players"])

    @property
    def opponents(self) -> str:
        """Whom it trains against, as the user named them."""
        return self.settings[OUR_SECTION]["opponents"]

    @property
    def objective(self) -> Objective:
        """What its champion is judged by: its win rate, or its score."""
        return objective_of(self.rules)

    @property
    def finished(self) -> bool:
        """Whether it has ended and its champion has been tested."""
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
        done = len(self._generations.columns["generation"])
        columns = (column.tolist() for column in self._metrics.columns.values())
        for generation, name, value in zip(*columns, strict=True):
            if generation <= done:
                metrics.setdefault(name, {})[generation] = value
        return metrics

    @cached_property
    def _metrics(self) -> CsvTable:
        return _table(self.path / METRICS_FILE)

    @cached_property
    def progress(self) -> dict[str, Any] | None:
        """A league's champion against its earlier selves, as last measured, if it has been."""
        path = self.path / PROGRESS_FILE
        if not path.exists():
            return None
        data = read_document(path, "progress", StoredProgress)
        return (
            {key: data[key] for key in StoredProgress.__annotations__} if data["selves"] else None
        )

    @cached_property
    def history(self) -> History:
        """Every champion that it had, and their ancestry. False for a run that kept none."""
        return load_history(self.path)

    def to_frame(self, table: str = "generations") -> "pd.DataFrame":
        """The `generations`, `species`, `metrics`, `events` or `front`."""
        check_choice("table", table, ("generations", "species", "metrics", "events", "front"))
        if table in ("events", "front"):
            rows = frame(self.events if table == "events" else self.front)
            return rows if len(rows) else rows.reindex(columns=TABLES.get(f"{table}.csv", ()))
        import pandas as pd

        if table == "generations":
            return pd.DataFrame(self._generations.columns)
        whole = pd.DataFrame((self._species if table == "species" else self._metrics).columns)
        # A generation's species and metrics are written before its own row.
        return whole[whole["generation"].isin(self._generations.columns["generation"])]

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
            "progress": self.progress,
            "panel": self.panel,
            "imitation": self.imitation,
        }

    def _caption(self) -> str:
        about = f"Run {self.name}: {counted(len(self.generations), 'generation')} of {self.method}"
        if self.result is None:
            return f"{about}, not finished."
        if self.imitation:
            own = self.imitation["champion"]
            agreement = estimate_text(own["agreement"], own["agreement_ci95"])
            return f"{about}. Its champion makes the saved move in {agreement} of unseen decisions."
        if self.objective is SCORE:
            score = with_interval(self.result["points"], self.result["points_ci95"])
            rivals = f" against {self.result['against']}" if self.seats > 1 else ""
            games = counted(self.result["games"], "fresh game")
            return f"{about}. Its champion scores {score} over {games}{rivals}."
        wins = estimate_text(self.result["win_rate"], self.result["win_rate_ci95"])
        return (
            f"{about}. Its champion wins {wins} of {self.result['games']:,} fresh games against "
            f"{self.result['against']}; par is {1 / self.seats:.0%}."
        )


def is_run(path: str | Path) -> bool:
    """Whether `path` is a run's folder."""
    return (Path(path) / RUN_FILE).is_file()


def load_run(path: str | Path) -> Run:
    """Reads the run in a folder. It may still be running."""
    path = Path(path)
    record = read_record(path)
    outcome = read_outcome(path)
    return Run(
        path=path,
        seed=record["seed"],
        experiment_name=record["experiment"],
        settings=record["settings"],
        rules=rules_of(path, record),
        versions=record["versions"],
        changes=record["changes"],
        events=read_table(path / EVENTS_FILE),
        _generations=_table(path / GENERATIONS_FILE),
        _species=_table(path / SPECIES_FILE),
        baseline=record["baseline"],
        result=outcome["champion"] if outcome else None,
        start_result=outcome["start"] if outcome else None,
        stop_reason=outcome["stop_reason"] if outcome else None,
        front=outcome["front"] if outcome else [],
        league=outcome.get("league"),
        panel=outcome["panel"] if outcome else [],
        imitated=record["inputs"].get("imitated"),
        imitation=outcome.get("imitation"),
    )


def rules_of(folder: Path, record: Mapping[str, Any]) -> GameRules:
    """The game and the rules that a run stored."""
    try:
        return game_kind(record["game"]).rules_from_data(record["rules"], folder)
    except (KeyError, TypeError) as error:
        raise InputError(f"{folder / RUN_FILE} is damaged: {error} Restore a copy.") from None


def read_record(folder: Path) -> dict[str, Any]:
    """The contents of a run's run.json."""
    if not is_run(folder):
        problem = f"it has no {RUN_FILE}" if folder.is_dir() else "there is no such folder"
        problem = "it is a file" if folder.is_file() else problem
        raise InputError(f"{folder} is not a run: {problem}. Give a folder that `evolve` made.")
    return read_document(folder / RUN_FILE, "run", StoredRun)


def read_outcome(folder: Path) -> dict[str, Any]:
    """The contents of a run's result.json, if it has finished."""
    path = folder / RESULT_FILE
    return read_document(path, "result", StoredResult) if path.exists() else {}


def read_table(path: Path, forgiving: bool = False) -> list[dict[str, Any]]:
    """The rows of one of a run's tables. If `forgiving`, those before any damage."""
    return _table(path, forgiving).rows


def _table(path: Path, forgiving: bool = False) -> CsvTable:
    return CsvTable.read(path, TABLES[path.name], forgiving)
