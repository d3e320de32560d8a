"""What run.json, result.json and sweep.json hold, and the one way in which such a file is read."""

from pathlib import Path
from typing import Any, NotRequired, TypedDict

from dragonwood.errors import InputError
from dragonwood.files import check_stamp, read_json
from dragonwood.runs.upgrade import FORMAT_VERSION, upgrade
from dragonwood.stored_fields import FieldError, check_stored


class _Wins(TypedDict):
    win_rate: float
    win_rate_ci95: tuple[float, float]
    points: NotRequired[float]
    points_ci95: NotRequired[tuple[float, float]]


class _Match(_Wins):
    against: str
    games: int
    fitness: float
    fitness_ci95: tuple[float, float]


class _Change(TypedDict):
    generation: int
    setting: str
    old: str
    new: str


class _Imitated(TypedDict):
    player: str
    games: int


class _Inputs(TypedDict):
    opponents: list[str]
    opponent_names: list[str]
    features: list[str]
    plugin: str | None
    start: str | None
    imitated: NotRequired[_Imitated]


class StoredRun(TypedDict):
    """run.json."""

    experiment: str
    seed: int
    versions: dict[str, str]
    settings: dict[str, dict[str, str]]
    changes: list[_Change]
    hours_counted_from: float
    baseline: _Match
    inputs: _Inputs
    plugin_key: str | None
    game: str
    rules: dict[str, Any]  # which the game checks


class _FrontEntry(_Wins):
    file: str
    links: int
    hidden: int


class _CrossTable(TypedDict):
    generations: list[int]
    games: int
    win_rates: list[list[float | None]]
    win_rates_ci95: list[list[tuple[float, float] | None]]
    points: NotRequired[list[list[float | None]]]
    points_ci95: NotRequired[list[list[tuple[float, float] | None]]]


class _League(TypedDict):
    panel: list[_Match]
    cross_table: _CrossTable


class _Agreement(TypedDict):
    player: str
    agreement: float
    agreement_ci95: tuple[float, float]
    similar: float | None


class _Imitation(TypedDict):
    fitted_games: int
    test_games: int
    decisions: int
    not_offered: int
    similar_means: str
    champion: _Agreement
    reference: _Agreement
    lead: float
    lead_ci95: tuple[float, float]


class StoredResult(TypedDict):
    """result.json."""

    stop_reason: str
    champion: _Match
    panel: list[_Match]
    start: _Match | None
    front: list[_FrontEntry]
    league: NotRequired[_League]
    imitation: NotRequired[_Imitation]


class _Moment(TypedDict):
    generation: int
    training_games: int
    seconds: float


class _EarlierSelf(_Moment):
    result: float
    result_ci95: tuple[float, float]


class StoredProgress(_Moment):
    """progress.json."""

    games: int
    selves: list[_EarlierSelf]


class _Group(TypedDict):
    label: str
    settings: dict[str, str]
    runs: list[str]


class StoredSweep(TypedDict):
    """sweep.json."""

    experiment: str
    groups: list[_Group]


def read_document(path: Path, kind: str, layout: type) -> dict[str, Any]:
    """A stored file in today's format, whichever release wrote it, checked against `layout`."""
    data = read_json(path)
    try:
        data = upgrade(kind, data)
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{path} is damaged ({error!r}). Restore a copy.") from None
    check_stamp(path, data, kind, FORMAT_VERSION)
    try:
        check_stored(data, layout)
    except FieldError as error:
        raise InputError(f"{path} is damaged: {error} Restore a copy.") from None
    return data
