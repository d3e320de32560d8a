"""Games at the table, saved after every move. They are kept apart from the runs."""

import contextlib
import json
import os
import re
import secrets
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from starlette.exceptions import HTTPException

import dragonwood as dw

MOST_SAVED = 200
MOST_OPEN = 16
MOST_LISTED = 8
_KEY = re.compile("[0-9a-f]{16}")


def default_folder() -> Path:
    state = os.environ.get("XDG_STATE_HOME") or Path.home() / ".local/state"
    return Path(state, "dragonwood", "games")


@dataclass
class Table:
    key: str
    session: dw.Session
    rival: str  # in words
    saved_at: int = 0


class SavedGames:
    def __init__(self, folder: Path, jobs: int | None) -> None:
        self.folder, self._jobs = folder, jobs
        self._open: dict[str, Table] = {}
        self._locks: dict[str, threading.Lock] = {}

    def add(self, session: dw.Session, rival: str, network: dw.Network | None) -> Table:
        """A rival's network is kept with the game, since its run may go on or go away."""
        table = Table(secrets.token_hex(8), session, rival)
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        if network:
            network.save(self._network_file(table.key))
        self.save(table)
        for path in self._files()[MOST_SAVED:]:
            path.unlink(missing_ok=True)
            self._network_file(path.stem).unlink(missing_ok=True)
            self._locks.pop(path.stem, None)
        return table

    def save(self, table: Table) -> None:
        session, view = table.session, table.session.view()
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
        partial = path.with_suffix(".partial")
        partial.write_text(json.dumps({"summary": summary, "session": session.to_data()}))
        partial.replace(path)
        self._keep(table)

    @contextlib.contextmanager
    def using(self, key: str) -> Iterator[Table]:
        """One request at a time has a game."""
        self._check_exists(key)
        with self._locks.setdefault(key, threading.Lock()):
            table = self._open.get(key)
            if table is None or table.saved_at != self._file(key).stat().st_mtime_ns:
                self._keep(table := self._load(key))
            yield table

    def copy_of(self, key: str) -> Table:
        """For a long search, which must not keep the game itself waiting."""
        self._check_exists(key)
        return self._load(key)

    def recent(self) -> list[dict[str, Any]]:
        games = []
        for path in self._files()[:MOST_LISTED]:
            with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
                summary = json.loads(path.read_bytes())["summary"]
                games.append({**summary, "game": path.stem, "updated": path.stat().st_mtime})
        return games

    def _check_exists(self, key: str) -> None:
        if not _KEY.fullmatch(key) or not self._file(key).exists():
            raise HTTPException(404, "There is no such game. Start a new one.")

    def _keep(self, table: Table) -> None:
        table.saved_at = self._file(table.key).stat().st_mtime_ns
        self._open[table.key] = table
        for key in list(self._open)[:-MOST_OPEN]:
            self._open.pop(key, None)

    def _load(self, key: str) -> Table:
        try:
            data = json.loads(self._file(key).read_bytes())
            summary, file = data["summary"], self._network_file(key)
            against = [dw.load_network(file)] * (summary["players"] - 1) if file.exists() else []
            session = dw.Session.from_data(data["session"], against=against, jobs=self._jobs)
            return Table(key, session, summary["rival"])
        except (json.JSONDecodeError, UnicodeError, KeyError, TypeError):
            raise dw.InputError(f"{self._file(key)} is damaged. Start a new game.") from None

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
