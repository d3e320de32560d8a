"""File formats, and names made fit to print. Light enough to check arguments before any work."""

from collections.abc import Sequence
from pathlib import Path

from dragonwood.errors import InputError

PICTURES = ("png", "svg", "pdf")


def picture_format(path: Path, kinds: Sequence[str] = PICTURES) -> str:
    """The format that an output file's suffix asks for."""
    kind = path.suffix.lower().removeprefix(".")
    if kind not in kinds or path.is_dir():
        endings = ", ".join(f".{kind}" for kind in kinds)
        raise InputError(f"Cannot write {path}: name a file that ends in {endings}.")
    return kind


def printable(text: str, longest: int | None = None) -> str:
    """`text` without control characters, which XML forbids, and cut in the middle if too long."""
    text = "".join(letter if letter.isprintable() else " " for letter in text)
    if longest is None or len(text) <= longest:
        return text
    return f"{text[: longest // 2]}…{text[-((longest - 1) // 2) :]}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def span(interval: Sequence[float], form: str) -> str:
    return f"{interval[0]:{form}} to {interval[1]:{form}}"


def duration(seconds: float) -> str:
    for unit, size in (("h", 3600), ("min", 60), ("s", 1), ("ms", 1e-3), ("µs", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:,.{0 if seconds >= 10 * size else 1}f} {unit}"
    return f"{seconds * 1e9:.0f} ns" if seconds else "0 s"
