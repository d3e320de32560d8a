"""Decks of Dragonwood cards as CSV tables, read however a spreadsheet has saved them."""

import csv
import io
import logging
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from dragonwood.errors import InputError
from dragonwood.files import read_text, unescape_cell, write_csv
from dragonwood.formatting import listed
from dragonwood.game.card_columns import (
    BLANKS,
    COLUMNS,
    HEADINGS,
    NUMBER,
    find_columns,
    keyword,
    letters,
)
from dragonwood.game.cards import EVENT_EFFECTS, Card, CardError, check_addition

LARGEST_TABLE = 2**20
_NUMBERS = ("copies", "points", "strike", "stomp", "scream", "amount")
_SEPARATORS = ",;\t|"
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\x1a"))
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
OTHER_FORMATS = {".yml": "YAML", ".yaml": "YAML", ".json": "JSON", ".xml": "XML", ".toml": "TOML"}
_log = logging.getLogger(__name__)


class _Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]


def read_cards(*paths: Path) -> tuple[Card, ...]:
    """One deck from one table or several, in the order of their rows."""
    cards: list[Card] = []
    for path in paths:
        _add_table(path, cards)
    if not any(card.copies for card in cards if card.is_creature):
        raise InputError(f"{listed(paths)}: there is no creature below the header. Add one.")
    return tuple(cards)


def _add_table(path: Path, cards: list[Card]) -> None:
    if path.suffix.lower() in WORKBOOKS:
        raise InputError(f"{path} is a workbook. Save the sheet of cards as CSV, and name that.")
    header, below = _split(path, read_text(path, LARGEST_TABLE))
    rows = [row for row in below if not _is_decoration(row, header)]
    padded = [row.cells + [""] * (len(header.cells) - len(row.cells)) for row in rows]
    places = find_columns(f"{path}, row {header.number}", header.cells, padded)
    uncounted = []
    for row, cells in zip(rows, padded, strict=True):
        _check_width(path, row, header)
        try:
            card = _card({column: cells[place] for column, place in places.items()})
            check_addition(cards, card)
        except CardError as error:
            column = f"column {error.field}"
            if error.field in places:
                column = f"column {letters(places[error.field])} ({error.field})"
            raise InputError(f"{path}, row {row.number}, {column}: {error}") from None
        cards.append(card)
        if "copies" in places and cells[places["copies"]].casefold() in BLANKS:
            uncounted.append(card.name)
    if uncounted:
        _log.warning(
            "%s: copies is empty for %s, so the deck has one. Write 0 to leave a card out.",
            *(path, listed(uncounted)),
        )


def write_cards(path: Path, cards: Iterable[Card]) -> None:
    write_csv(path, COLUMNS, map(card_cells, cards))


def card_cells(card: Card) -> dict[str, object]:
    """A card's row, left empty where a column means nothing for it."""
    counted = ("copies", "points") if card.is_creature else ("copies",)
    return {
        column: value if value or column in counted else ""
        for column, value in asdict(card).items()
    }


def _split(path: Path, text: str) -> tuple[_Row, Iterator[_Row]]:
    """The header and the rows below it, under the separator that finds the most headings."""
    found, separator, header_number = 0, ",", 0
    for candidate in _SEPARATORS:
        for number, cells in _rows_until_damage(text, candidate):
            headings = len({HEADINGS.get(keyword(cell)) for cell in cells} - {None})
            if headings > found:
                found, separator, header_number = headings, candidate, number
    other_format = OTHER_FORMATS.get(path.suffix.lower())
    if found < (4 if other_format else 2):
        problem = (
            f"is {other_format}, and a deck must be a CSV table: a row a card, below a header"
            if other_format
            else "has no header row. Put one above the cards"
        )
        raise InputError(
            f"{path} {problem}: {','.join(COLUMNS)}. "
            "`dragonwood rules --out FILE` writes a table to start from."
        )
    rows = _rows(path, text, separator)
    for row in rows:
        if row.number == header_number:
            break
        if sum(bool(NUMBER.fullmatch(cell)) for cell in row.cells) >= 4:
            raise InputError(
                f"{path}, row {row.number}: this looks like a card, but it is above the header "
                f"(row {header_number}). Move the header to the top."
            )
    return row, rows


def _rows_until_damage(text: str, separator: str) -> Iterator[_Row]:
    try:
        yield from _rows(Path(), text, separator)
    except InputError:
        return


def _rows(path: Path, text: str, separator: str) -> Iterator[_Row]:
    # Spaces after a closing quote are harmless, but the strict reader would refuse them.
    text = re.sub(rf'(?<=") +(?={re.escape(separator)}|$)', "", text, flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, start=1):
            if any(tidied := [_tidy(cell) for cell in cells]):
                yield _Row(number, tidied)
    except csv.Error:
        raise InputError(
            f"{path}, row {number + 1}: a quotation mark is not closed at the end of its cell. "
            'Inside a quoted cell, write it twice: "The ""Big"" Bear".'
        ) from None


def _tidy(cell: str) -> str:
    text = unicodedata.normalize("NFC", cell).translate(_INVISIBLE)
    return unescape_cell(" ".join(text.split()))


def _is_decoration(row: _Row, header: _Row) -> bool:
    """A comment, a Markdown fence, or the header printed again."""
    is_comment = row.cells[0].startswith(("#", "```")) and not any(map(NUMBER.fullmatch, row.cells))
    return row.cells == header.cells or (is_comment and "event" not in map(keyword, row.cells[1:]))


def _check_width(path: Path, row: _Row, header: _Row) -> None:
    for place in range(len(header.cells), len(row.cells)):
        if row.cells[place]:
            raise InputError(
                f"{path}, row {row.number}, column {letters(place)}: '{row.cells[place]}' has no "
                "heading above it. Add one; or, if a name holds the separator, put it in quotes."
            )


def _card(cells: dict[str, str]) -> Card:
    values: dict[str, Any] = {"name": cells["name"]}
    for column, text in cells.items():
        if column != "name" and text.casefold() not in BLANKS:
            values[column] = _number(column, text) if column in _NUMBERS else keyword(text) or text
    values.setdefault("kind", _implied_kind(values))
    if not values["kind"]:
        raise CardError(
            "kind",
            "kind is empty. Write creature, dragon, enhancement or event, or delete the row.",
        )
    if values["kind"] in ("creature", "dragon") and "points" not in values:
        raise CardError("points", "points is empty. Write what the creature is worth, even if 0.")
    return Card(**values)


def _number(column: str, text: str) -> int:
    # Spreadsheets keep a number as text by writing '3 or ="3".
    plain = unicodedata.normalize("NFKC", text).lstrip("'=").strip('"')
    if not NUMBER.fullmatch(plain) or not (value := float(plain.replace(",", "."))).is_integer():
        raise CardError(column, f"{column} must be a whole number, such as 3, not '{text}'.")
    return int(value)


def _implied_kind(values: dict[str, Any]) -> str:
    if "effect" in values:
        return "event" if values["effect"] in EVENT_EFFECTS else "enhancement"
    is_summary = keyword(values["name"]) in ("total", "totals", "sum", "average", "mean")
    return "creature" if "points" in values and not is_summary else ""
