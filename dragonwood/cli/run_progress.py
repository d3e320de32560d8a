"""Watching a run from a terminal: its progress, its pictures and the signals that stop it."""

import contextlib
import logging
import shutil
import signal
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from dragonwood.cli.output import SECONDS_BETWEEN_LOG_LINES, note

if TYPE_CHECKING:
    from dragonwood.training.loop import Progress

SECONDS_BETWEEN_REFRESHES = 60
SECONDS_BETWEEN_REDRAWS = 0.1
REFRESH_SHARE = 0.03  # the most of a run's time that its pictures may take
CLEAR_LINE = "\r\x1b[K"


def duration(seconds: float) -> str:
    minutes, seconds = divmod(round(seconds), 60)
    if minutes >= 60:
        return f"{minutes // 60}h {minutes % 60:02}m"
    return f"{minutes}m {seconds:02}s" if minutes else f"{seconds}s"


def progress_line(progress: "Progress", short: bool = False) -> str:
    row, champion = progress.row, progress.champion_fitness
    parts = [
        f"{'gen' if short else 'generation'} {row['generation']}/{progress.generations}",
        f"{'' if short else 'fitness '}best {row['best']:.2f} mean {row['mean']:.2f}",
        *([] if short or champion is None else [f"champion {champion:.2f}"]),
        f"{row['species']} species",
        f"{row['games_per_second']:,} games/s",
        f"{duration(progress.seconds_left)} left",
    ]
    return ("  " if short else " | ").join(parts)


def refresh(folder: Path) -> list[Path]:
    """Redraws a run's or a sweep's pictures and page. A failure here must not end a run."""
    try:
        from dragonwood.reports.runs.files import refresh_run_files

        return refresh_run_files(folder)
    except Exception as error:
        note(f"Could not refresh the pictures in {folder}: {error}")
        return []


class Watcher:
    """An `on_generation` callback: one live line on a terminal, and log lines elsewhere."""

    def __init__(self, in_sweep: bool) -> None:
        self.in_sweep = in_sweep
        self.on_terminal = sys.stderr.isatty()
        self.stopped_by: int | None = None
        self.next_line = 0.0
        self.next_refresh = time.monotonic() + SECONDS_BETWEEN_REFRESHES / 3

    def __call__(self, progress: "Progress") -> None:
        if self.stopped_by:  # the handler's own exception can get lost inside a finaliser
            raise KeyboardInterrupt
        is_last = progress.row["generation"] == progress.generations
        if is_last or time.monotonic() >= self.next_line:
            self._show(progress)
        if not is_last and time.monotonic() >= self.next_refresh:
            began = time.monotonic()
            refresh(progress.path)
            if self.in_sweep:
                refresh(progress.path.parent)
            now = time.monotonic()
            self.next_refresh = now + max(SECONDS_BETWEEN_REFRESHES, (now - began) / REFRESH_SHARE)

    def _show(self, progress: "Progress") -> None:
        wait = SECONDS_BETWEEN_REDRAWS if self.on_terminal else SECONDS_BETWEEN_LOG_LINES
        self.next_line = time.monotonic() + wait
        line = progress_line(progress)
        if not self.on_terminal:
            note(line)
            return
        width = shutil.get_terminal_size().columns - 1
        self.draw((line if len(line) <= width else progress_line(progress, short=True))[:width])

    def draw(self, line: str) -> None:
        if self.on_terminal:
            with contextlib.suppress(OSError):
                print(f"{CLEAR_LINE}{line}", end="", file=sys.stderr, flush=True)

    def filter(self, _record: object) -> bool:
        """As a logging filter, clears the live line before a notice is printed."""
        self.draw("")
        return True

    def stop(self, number: int, _frame: object) -> None:
        if not self.stopped_by:
            self.stopped_by = number
            raise KeyboardInterrupt
        # A second Ctrl-C is obeyed at once. A closing terminal repeats itself, and must not be.
        if number == signal.SIGINT:
            raise KeyboardInterrupt


@contextlib.contextmanager
def watching(in_sweep: bool = False) -> Iterator[Watcher]:
    """Stops cleanly on Ctrl-C, SIGTERM, a closed terminal or a full disk, and says what to do."""
    watcher = Watcher(in_sweep)
    with contextlib.ExitStack() as undo:
        for number in _stop_signals():
            undo.callback(signal.signal, number, signal.signal(number, watcher.stop))
        for handler in logging.getLogger("dragonwood").handlers:
            handler.addFilter(watcher)
            undo.callback(handler.removeFilter, watcher)
        try:
            try:
                yield watcher
            finally:
                watcher.draw("")
        except KeyboardInterrupt as stop:
            note(" ".join(["Stopped.", *getattr(stop, "__notes__", [])]))
            raise typer.Exit(128 + (watcher.stopped_by or signal.SIGINT)) from None
        except OSError as error:
            if not hasattr(error, "__notes__"):
                raise
            place = f"{error.filename}: " if error.filename else ""
            note(f"Error: {place}{error.strerror or error}. The run is safe; mend that first.")
            note(" ".join(error.__notes__))
            raise typer.Exit(1) from None


def _stop_signals() -> list[int]:
    if threading.current_thread() is not threading.main_thread():
        return []
    hang_up = getattr(signal, "SIGHUP", None)
    under_nohup = hang_up is None or signal.getsignal(hang_up) == signal.SIG_IGN
    return [signal.SIGINT, signal.SIGTERM, *([] if hang_up is None or under_nohup else [hang_up])]
