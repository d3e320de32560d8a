"""Files of saved games: those that `play` and `match` write, and those of the browser's table."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

from dragonwood.arena.environment import GameRules, game_kind
from dragonwood.arena.saved_games import PERSON, SavedGame
from dragonwood.arena.seeds import LARGEST_SEED, LAST_GAME_NUMBER
from dragonwood.errors import InputError, check_whole
from dragonwood.files import check_stamp, first_unused, read_json, stamped, write_json
from dragonwood.game_registry import DEFAULT_KIND
from dragonwood.runs.upgrade import FORMAT_VERSION, upgrade
from dragonwood.stored_fields import check_stored

KIND = "game-records"
RECORDS_VERSION = 1
SESSION_VERSION = 1
MOST_SAVED_GAMES = 2000  # a fit holds every option of every decision in memory
HOW_TO_SAVE = "`play --save FOLDER`, `match --save-games FILE` and the browser's table save games."


class _Game(TypedDict):
    seed: int
    number: int
    players: list[str]
    seat: int  # from 1, as `play --seat` counts
    moves: list[dict[str, Any]]


class _Records(TypedDict):
    game: str
    rules: dict[str, Any]
    games: list[_Game]


class StoredSession(TypedDict):
    """What `Session.to_data` gives. The browser's table keeps one in each of its files."""

    rules: dict[str, Any]
    against: list[str]
    seat: int
    seed: int
    practice: bool
    moves: list[dict[str, Any]]


class Records(NamedTuple):
    """The games of one file."""

    rules: GameRules
    games: Sequence[SavedGame]


def browser_folder() -> Path:
    """Where the browser's table saves its games."""
    state = os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state"
    return Path(state, "dragonwood", "games")


def write_records(path: Path, rules: GameRules, games: Iterable[SavedGame]) -> None:
    """Saves games with their rules, so that the file needs no other."""
    stored = [
        _Game(
            seed=game.seed,
            number=game.number,
            players=list(game.players),
            seat=game.seat + 1,
            moves=list(game.moves),
        )
        for game in games
    ]
    whole_rules = game_kind(rules.game_kind).rules_for_saved_games(rules)
    data = _Records(game=rules.game_kind, rules=whole_rules, games=stored)
    write_json(path, stamped(KIND, RECORDS_VERSION, data), indent=None)


def add_record(folder: Path, rules: GameRules, game: SavedGame) -> Path:
    """Saves one game in a new file of `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    path = first_unused(folder, "game", ".json")
    path.touch(exist_ok=False)  # so that another terminal cannot take the same name
    write_records(path, rules, [game])
    return path


def read_records(paths: Iterable[Path]) -> Iterator[Records]:
    """The games in these files and folders. A folder's networks and the like are passed over."""
    for path in paths:
        if not path.is_dir():
            yield _records_in(path, _document(path))
            continue
        for file in sorted(path.glob("[!.]*.json")):
            data = _document(file)
            if _kind_of(data) in (KIND, "saved-game", "session", ""):
                yield _records_in(file, data)


def _document(path: Path) -> dict[str, Any]:
    if path.suffix.lower() == ".csv":
        raise InputError(
            f"{path} is a table, which has neither the deals nor the rules. {HOW_TO_SAVE}"
        )
    data = read_json(path)
    return upgrade("saved-game", data) if "session" in data else data


def _kind_of(data: Mapping[str, Any]) -> str:
    return str(data.get("format", "")).removeprefix("dragonwood-")


def _records_in(path: Path, data: Mapping[str, Any]) -> Records:
    kind = _kind_of(data)
    versions = {KIND: RECORDS_VERSION, "saved-game": FORMAT_VERSION, "session": SESSION_VERSION}
    if kind not in versions:
        raise InputError(f"{path} holds no saved games. {HOW_TO_SAVE}")
    check_stamp(path, data, kind, versions[kind])
    try:
        if kind != KIND:
            data = _session_as_records(data.get("session", data))
        check_stored(data, _Records)
        rules = game_kind(data["game"]).rules_of_saved_games(data["rules"], path)
        places = [f"{path}, game {index}," for index in range(1, len(data["games"]) + 1)]
        if len(places) == 1:
            places = [str(path)]
        pairs = zip(data["games"], places, strict=True)
        return Records(rules, [_game(stored, rules, place) for stored, place in pairs])
    except (InputError, KeyError, TypeError) as error:
        raise InputError(f"{path} is damaged: {error} Restore a copy, or leave it out.") from None


def _session_as_records(session: Any) -> _Records:
    check_stored(session, StoredSession, "session")
    from_the_person = [PERSON, *session["against"]]
    seats, seat = len(from_the_person), session["seat"]
    players = [from_the_person[(index - seat + 1) % seats] for index in range(seats)]
    game = _Game(seed=session["seed"], number=0, players=players, seat=seat, moves=session["moves"])
    return _Records(game=DEFAULT_KIND, rules=session["rules"], games=[game])


def _game(stored: _Game, rules: GameRules, place: str) -> SavedGame:
    seats = len(stored["players"])
    check_whole("the number of players", seats, rules.seat_counts[0], rules.seat_counts[-1])
    check_whole("the seat", stored["seat"], 1, seats)
    check_whole("the seed", stored["seed"], 0, LARGEST_SEED)
    check_whole("the game's number", stored["number"], 0, LAST_GAME_NUMBER)
    return SavedGame(
        seed=stored["seed"],
        number=stored["number"],
        players=stored["players"],
        seat=stored["seat"] - 1,
        moves=stored["moves"],
        place=place,
    )
