"""The lock that a process holds on a run or a sweep. The system drops it however that one ends."""

import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from dragonwood.errors import InputError

LOCK_FILE = ".lock"
PATIENCE_SECONDS = 0.5  # far longer than `is_locked` looks


@contextlib.contextmanager
def locking(folder: Path) -> Iterator[None]:
    lock = FileLock(folder / LOCK_FILE)
    try:
        lock.acquire(PATIENCE_SECONDS)
    except Timeout:
        raise InputError(
            f"{folder} is in use by another process. Wait for it to end, or stop it first."
        ) from None
    try:
        yield
    finally:
        lock.release()


def is_locked(folder: Path) -> bool:
    """Whether a process owns `folder`. Writes nothing, so it works on other people's runs too."""
    try:
        with (folder / LOCK_FILE).open("rb") as file:
            if sys.platform == "win32":
                file.read(1)  # Windows refuses to read a locked byte
            else:
                import fcntl

                # filelock has no shared lock, and two that look must not see each other.
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except FileNotFoundError:
        return False
    except (BlockingIOError, PermissionError):
        return True
    return False
