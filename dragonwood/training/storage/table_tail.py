"""The last rows of a table of numbers, at a cost that does not grow with its length."""

import csv
import os
from pathlib import Path

from dragonwood.files import check_allowed, read_text

Row = dict[str, float | None]
FIRST_LOOK = 8192  # bytes
LONGEST_LOOK = 2**20


def last_rows(path: Path, count: int, back_to: str | None = None) -> list[Row]:
    """At least `count` rows if there are so many, going back to one with a value in `back_to`."""
    if not path.exists():
        return []
    check_allowed(path)
    with path.open("rb") as file:
        header = file.readline(FIRST_LOOK)
        if b"\0" in header or not header.endswith(b"\n"):  # saved by a spreadsheet
            first, _, body = read_text(path).partition("\n")
            return _rows(first, body.split("\n")[:-1])
        first, end = header.decode("utf-8-sig", "replace"), file.seek(0, os.SEEK_END)
        wanted = back_to if back_to and back_to in first else None
        look = FIRST_LOOK
        while True:
            start = file.seek(max(len(header), end - look))
            is_all = start == len(header)
            # The first line may be cut, and a last one without its newline is being written.
            lines = file.read(end - start).decode(errors="replace").split("\n")[not is_all : -1]
            rows = _rows(first, lines)
            found = not wanted or any(row.get(wanted) is not None for row in rows)
            if is_all or look >= LONGEST_LOOK or (found and len(rows) >= count):
                return rows
            look *= 4


def _rows(header: str, lines: list[str]) -> list[Row]:
    separator = max(",;\t", key=header.count)
    columns, *cells = csv.reader(
        [header, *(line for line in lines if "\0" not in line)], delimiter=separator
    )
    return [
        {
            name: float(text.replace(",", ".")) if text else None
            for name, text in zip(columns, row, strict=False)
        }
        for row in cells
        if row
    ]
