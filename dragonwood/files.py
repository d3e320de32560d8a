"""Reading files as people save them, and writing files that are never left half done."""

import contextlib
import csv
import io
import itertools
import json
import os
import re
import secrets
import sys
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextvars import ContextVar
from pathlib import Path
from typing import IO, Any

from dragonwood.errors import InputError
from dragonwood.pinned_folders import check_in_place
from dragonwood.stored_fields import check_stored

LARGEST_FILE = 512 * 2**20
SECONDS_FOR_READERS = 10
_PACKAGE = Path(__file__).parent
# Text that already begins with the escape is escaped too, so that reading can undo it exactly.
_FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")
_allowed: ContextVar[tuple[str, ...]] = ContextVar("allowed", default=())


@contextlib.contextmanager
def only_within(*folders: str | os.PathLike[str]) -> Iterator[None]:
    """Meanwhile, on this thread, a rule file, card table, network or plugin must lie in `folders`.

    It is for other people's files, which may name any path.

    Example:
        with dw.only_within("uploads"):
            rules = dw.load_rules("uploads/theirs.toml")
    """
    places = (os.path.realpath(one).rstrip(os.sep) + os.sep for one in (*folders, _PACKAGE))
    token = _allowed.set(tuple(places))
    try:
        yield
    finally:
        _allowed.reset(token)


def check_allowed(path: Path) -> None:
    """Refuses a path that `only_within` rules out."""
    if folders := _allowed.get():
        real = os.path.realpath(path)  # as text, since a list of runs asks thousands of times
        if not (real + os.sep).startswith(folders):
            raise InputError(f"{path} leads out of the folder, so it is not read.")
        if not path.is_file() and path.exists():  # reading a pipe would wait for ever
            raise InputError(f"{path} is not a plain file.")


def read_text(path: Path, largest: int = LARGEST_FILE) -> str:
    """The text of a UTF-8, UTF-16 or Windows-1252 file, with plain newlines and no BOM."""
    check_allowed(path)
    try:
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size > largest:
                raise InputError(f"{path} is over the limit of {largest:,} bytes.")
            data = file.read(largest)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    from charset_normalizer import from_bytes  # here, so that --help starts without it

    # The library ranks readings as prose, and so takes a UTF-8 "Œuf™" in a table for Windows-1252.
    # One character as its sample, and no limit on oddness, leave it the first that decodes.
    encodings = [json.detect_encoding(data).removesuffix("-sig"), "cp1252"]
    reading = from_bytes(data, steps=1, chunk_size=1, threshold=100, cp_isolation=encodings).best()
    if reading is None or "\0" in str(reading):
        raise InputError(f"{path} is not a text file. Save it as UTF-8 text.")
    return str(reading).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def first_unused(folder: Path, name: str, ending: str = "") -> Path:
    """The first of `name-1`, `name-2` and so on that is not in `folder` yet."""
    numbered = (folder / f"{name}-{number}{ending}" for number in itertools.count(1))
    return next(path for path in numbered if not path.exists())


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes `path`'s place only once it is whole and on disk.

    A link is followed, and a pipe or a device is written to; neither is ever replaced.
    """
    check_in_place(path)
    if path.exists() and not path.is_file():
        with _naming(path), path.open("wb") as stream:
            yield stream
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".{target.name}.{secrets.token_hex(8)}.partial")
    try:
        with _naming(path):
            with partial.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            _replace(partial, target)
    finally:
        partial.unlink(missing_ok=True)


def _replace(partial: Path, target: Path) -> None:
    """Windows refuses while a reader, such as `serve` or a virus scanner, has either file open."""
    if sys.platform == "win32":
        deadline = time.monotonic() + SECONDS_FOR_READERS
        while time.monotonic() < deadline:
            with contextlib.suppress(PermissionError):
                partial.replace(target)
                return
            time.sleep(0.02)
    partial.replace(target)


@contextlib.contextmanager
def appending(path: Path) -> Iterator[IO[bytes]]:
    """A file that is open for adding to its end."""
    check_in_place(path)
    with _naming(path):
        path.parent.mkdir(exist_ok=True)
        with path.open("ab") as file:
            yield file


@contextlib.contextmanager
def _naming(path: Path) -> Iterator[None]:
    """A failed write names no file by itself."""
    try:
        yield
    except OSError as error:
        if error.errno is None:  # not the system's, so it has a message of its own
            raise
        raise OSError(error.errno, error.strerror, str(path)) from error


def write_text(path: Path, text: str) -> None:
    """Replaces a file with `text` in UTF-8, wholly or not at all."""
    with replacing(path) as file:
        file.write(text.encode())


def read_json(path: Path) -> dict[str, Any]:
    """The one JSON object that a file holds. Anything else is an InputError."""
    text = read_text(path)
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: not valid JSON ({error.msg}).") from None
    except ValueError:
        raise InputError(f"{path} holds a number with thousands of digits. Shorten it.") from None
    except RecursionError:
        raise InputError(f"{path} is nested too deeply to be one of our files.") from None
    if not isinstance(data, dict):
        raise InputError(f"{path} must hold one JSON object.")
    return data


def stamped(kind: str, version: int, data: Mapping[str, Any]) -> dict[str, Any]:
    """`data` under the header that every stored JSON file carries."""
    return {"format": f"dragonwood-{kind}", "format_version": version, **data}


def check_stamp(path: Path, data: Mapping[str, Any], kind: str, newest: int) -> int:
    """The format version of `data`, which must be a `kind` file that this release can read."""
    if data.get("format") != f"dragonwood-{kind}" or "format_version" not in data:
        raise InputError(f"{path} is not a Dragonwood {kind} file.")
    version: int = data["format_version"]
    check_stored(version, int, f"{path}: format_version")
    if version > newest:
        raise InputError(f"{path} has format version {version}; upgrade dragonwood to open it.")
    return version


def write_json(path: Path, data: Mapping[str, Any], indent: int | None = 1) -> None:
    """Replaces a file with `data` as JSON, wholly or not at all."""
    write_text(path, json.dumps(data, indent=indent, allow_nan=False) + "\n")


def escape_cell(value: object) -> object:
    """Keeps a spreadsheet from running text as a formula."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def unescape_cell(text: str) -> str:
    """Undoes `escape_cell`."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def write_csv(path: Path, columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> None:
    """Replaces a file with a table, in which no text can run as a formula."""
    with replacing(path) as file:
        text = io.TextIOWrapper(file, encoding="utf-8", newline="")
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(map(escape_cell, columns))
        writer.writerows([escape_cell(row.get(column)) for column in columns] for row in rows)
        text.detach()


def exists(path: str | Path) -> bool:
    """Whether anything is there. It never raises, even for too long a name."""
    return os.path.exists(path)  # noqa: PTH110


def located(text: str, folder: Path) -> str:
    """The path that `text` names from `folder`, or else `text` itself."""
    path = folder / os.path.expanduser(text.replace("\\", "/"))  # noqa: PTH111 - it never raises
    return str(path) if exists(path) else text
