"""Games at the table, saved after every move. They are kept apart from the runs."""

import contextlib
import re
import secrets
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict

from starlette.exceptions import HTTPException

import dragonwood as dw
from dragonwood.files import stamped, write_json
from dragonwood.runs.documents import read_document
from dragonwood.runs.game_records import StoredSession
from dragonwood.runs.upgrade import FORMAT_VERSION

MOST_SAVED = 200  # of finished games, and as many again of unfinished ones
MOST_OPEN = 16
_KEY = re.compile("[0-9a-f]{16}")


class _Summary(TypedDict):
    rules: str
    rival: str
    players: int
    turn: int
    points: int
    win: float | None
    practice: bool


class _SavedGame(TypedDict):
    summary: _Summary
    session: StoredSession


@dataclass
class SavedGame:
    """A game that is open, under the key that names its file."""

    key: str
    session: dw.Session
    rival: str  # in words
    saved_at: int = 0


class SavedGames:
    """The games in one folder. The latest few are also kept open in memory."""

    def __init__(self, folder: Path, jobs: int | None) -> None:
        self.folder = folder
        self._jobs = jobs
        self._open: dict[str, SavedGame] = {}
        self._locks: dict[str, threading.Lock] = {}

    def add(self, session: dw.Session, rival: str, network: dw.Network | None) -> SavedGame:
        """A rival's network is kept with the game, since its run may go on or go away."""
        table = SavedGame(secrets.token_hex(8), session, rival)
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        if network:
            network.save(self._network_file(table.key))
        self.save(table)
        self._forget_oldest()
        return table

    def save(self, table: SavedGame) -> None:
        """Writes a game to its file, wholly or not at all."""
        session = table.session
        view = table.session.view()
        summary = {
            "rules": session.rules.name,
            "rival": table.rival,
            "players": len(view.seats),
            "turn": view.turn,
            "points": view.seats[view.seat].points,
            "win": view.seats[view.seat].win,
            "practice": session.practice,
        }
        path = self._file(table.key)
        self._open.pop(table.key, None)  # if it cannot be saved, the move was not made
        data = {"summary": summary, "session": session.to_data()}
        write_json(path, stamped("saved-game", FORMAT_VERSION, data), indent=None)
        self._keep(table)

    @contextlib.contextmanager
    def using(self, key: str) -> Iterator[SavedGame]:
        """One request at a time has a game."""
        self._check_exists(key)
        with self._locks.setdefault(key, threading.Lock()):
            table = self._open.get(key)
            if table is None or table.saved_at != self._file(key).stat().st_mtime_ns:
                self._keep(table := self._load(key))
            yield table

    def copy_of(self, key: str) -> SavedGame:
        """For a long search, which must not keep the game itself waiting."""
        self._check_exists(key)
        return self._load(key)

    def recent(self) -> list[dict[str, Any]]:
        """A summary of every game that can be read, the most recently played first."""
        games = []
        for path in self._files():
            with contextlib.suppress(OSError, dw.InputError):
                summary = read_document(path, "saved-game", _SavedGame)["summary"]
                games.append({**summary, "game": path.stem, "updated": path.stat().st_mtime})
        return games

    def _forget_oldest(self) -> None:
        """Finished games never push out one that is still to be played."""
        keys = [path.stem for path in self._files()]
        if len(keys) <= MOST_SAVED:
            return
        finished = [game["game"] for game in self.recent() if game["win"] is not None]
        others = [key for key in keys if key not in finished]
        for key in finished[MOST_SAVED:] + others[MOST_SAVED:]:
            self._file(key).unlink(missing_ok=True)
            self._network_file(key).unlink(missing_ok=True)
            self._locks.pop(key, None)

    def _check_exists(self, key: str) -> None:
        if not _KEY.fullmatch(key) or not self._file(key).exists():
            raise HTTPException(404, "There is no such game. Start a new one.")

    def _keep(self, table: SavedGame) -> None:
        table.saved_at = self._file(table.key).stat().st_mtime_ns
        self._open[table.key] = table
        for key in list(self._open)[:-MOST_OPEN]:
            self._open.pop(key, None)

    def _load(self, key: str) -> SavedGame:
        data = read_document(self._file(key), "saved-game", _SavedGame)
        summary, file = data["summary"], self._network_file(key)
        against = [dw.load_network(file)] * (summary["players"] - 1) if file.exists() else []
        session = dw.Session.from_data(data["session"], against=against, jobs=self._jobs)
        return SavedGame(key, session, summary["rival"])

    def _files(self) -> list[Path]:
        """The most recently played first."""
        times = {}
        for path in self.folder.glob("*.json"):
            with contextlib.suppress(FileNotFoundError):
                if _KEY.fullmatch(path.stem):
                    times[path] = path.stat().st_mtime_ns
        return sorted(times, key=times.__getitem__, reverse=True)

    def _file(self, key: str) -> Path:
        return self.folder / f"{key}.json"

    def _network_file(self, key: str) -> Path:
        return self.folder / f"{key}.network.json"
