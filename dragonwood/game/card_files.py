"""Decks of Dragonwood cards as CSV tables, read however a spreadsheet has saved them."""

import csv
import difflib
import io
import logging
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any, NamedTuple

from dragonwood.errors import InputError, suggest
from dragonwood.files import read_text, unescape_cell, write_csv
from dragonwood.game.cards import MOST_CARDS, Card, CardError, check_addition

COLUMNS = tuple(field.name for field in fields(Card))
LARGEST_TABLE = 2**20
_REQUIRED = ("name", "kind", "points", "strike", "stomp", "scream")
_NUMBERS = ("copies", "points", "strike", "stomp", "scream", "amount")
_HEADINGS = {
    **{column: column for column in COLUMNS},
    **dict.fromkeys(("card", "card_name"), "name"),
    **dict.fromkeys(("type", "card_type"), "kind"),
    **dict.fromkeys(("count", "quantity", "qty"), "copies"),
    **dict.fromkeys(("vp", "victory_points"), "points"),
}
_SEPARATORS = ",;\t|"
_BLANKS = ("", "-", "\N{EN DASH}", "\N{EM DASH}", "n/a", "na", "#n/a", "none", "null", "nan")
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}([.,][0-9]*)?([eE][+-]?[0-9]{1,2})?")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff\x1a"))
_log = logging.getLogger(__name__)


class _Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[str]


def read_cards(path: Path) -> tuple[Card, ...]:
    """The cards of a table, in the order of its rows."""
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise InputError(f"{path} is a workbook. Save the sheet of cards as CSV, and name that.")
    header, rows = _split(path, read_text(path, LARGEST_TABLE))
    places = _find_columns(path, header)
    cards: list[Card] = []
    for row in rows:
        if _is_decoration(row, header):
            continue
        _check_width(path, row, header)
        padded = row.cells + [""] * len(header.cells)
        try:
            card = _card({column: padded[place] for column, place in places.items()})
            check_addition(cards, card)
        except CardError as error:
            column = f"column {error.field}"
            if error.field in places:
                column = f"column {_letters(places[error.field])} ({error.field})"
            raise InputError(f"{path}, row {row.number}, {column}: {error}") from None
        cards.append(card)
    if not any(card.copies for card in cards if card.is_creature):
        raise InputError(f"{path} has no creature below its header (row {header.number}). Add one.")
    return tuple(cards)


def write_cards(path: Path, cards: Iterable[Card]) -> None:
    write_csv(path, COLUMNS, map(card_cells, cards))


def card_cells(card: Card) -> dict[str, object]:
    """A card's row, left empty where a column means nothing for it."""
    counted = ("copies", "points") if card.is_creature else ("copies",)
    return {
        column: value if value or column in counted else ""
        for column, value in asdict(card).items()
    }


def keyword(text: str) -> str:
    """A heading or setting without its letter case, spacing and punctuation."""
    return "_".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))


def _split(path: Path, text: str) -> tuple[_Row, Iterator[_Row]]:
    """The header and the rows below it, under the separator that finds the most headings."""
    found, separator, header_number = 0, ",", 0
    for candidate in _SEPARATORS:
        for number, cells in _rows_until_damage(text, candidate):
            headings = len({_HEADINGS.get(keyword(cell)) for cell in cells} - {None})
            if headings > found:
                found, separator, header_number = headings, candidate, number
    if found < 2:
        raise InputError(
            f"{path} has no header row. Put one above the cards: {','.join(COLUMNS)}. "
            "`dragonwood rules --out FILE` writes a table to start from."
        )
    rows = _rows(path, text, separator)
    for row in rows:
        if row.number == header_number:
            break
        if sum(bool(_NUMBER.fullmatch(cell)) for cell in row.cells) >= 4:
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


def _find_columns(path: Path, header: _Row) -> dict[str, int]:
    where = f"{path}, row {header.number}"
    places: dict[str, int] = {}
    unknown: dict[int, str] = {}
    for place, heading in enumerate(header.cells):
        column = _HEADINGS.get(keyword(heading))
        if column is None:
            unknown[place] = heading
        elif places.setdefault(column, place) != place:
            raise InputError(
                f"{where}: columns {_letters(places[column])} and {_letters(place)} both give "
                f"the {column}. Remove or rename one."
            )
    absent = [column for column in COLUMNS if column not in places]
    for place, heading in unknown.items():
        if near := difflib.get_close_matches(keyword(heading), absent, cutoff=0.7):
            raise InputError(
                f"{where}, column {_letters(place)}: unknown heading '{heading}'. "
                + suggest(keyword(heading), near)
            )
    if missing := [column for column in _REQUIRED if column in absent]:
        raise InputError(f"{where}: the header has no column for {', '.join(missing)}. Add it.")
    if ignored := [f"'{heading}'" for heading in unknown.values() if heading]:
        assumed = " Each card has one copy." if "copies" in absent else ""
        _log.warning("%s: ignoring the column %s.%s", where, " and ".join(ignored), assumed)
    return places


def _is_decoration(row: _Row, header: _Row) -> bool:
    """A comment, or the header printed again."""
    is_comment = row.cells[0].startswith("#") and not any(map(_NUMBER.fullmatch, row.cells))
    return row.cells == header.cells or (is_comment and "event" not in map(keyword, row.cells[1:]))


def _check_width(path: Path, row: _Row, header: _Row) -> None:
    for place in range(len(header.cells), len(row.cells)):
        if row.cells[place]:
            raise InputError(
                f"{path}, row {row.number}, column {_letters(place)}: '{row.cells[place]}' has no "
                "heading above it. Add one; or, if a name holds the separator, put it in quotes."
            )


def _card(cells: dict[str, str]) -> Card:
    values: dict[str, Any] = {"name": cells["name"]}
    for column, text in cells.items():
        if column != "name" and text.casefold() not in _BLANKS:
            values[column] = _number(column, text) if column in _NUMBERS else keyword(text) or text
    if "kind" not in values:
        raise CardError(
            "kind",
            "kind is empty. Write creature, dragon, enhancement or event, or delete the row.",
        )
    if "copies" in cells and "copies" not in values:
        raise CardError(
            "copies", f"copies is empty. Write 1 to {MOST_CARDS}, or 0 to leave it out."
        )
    if values["kind"] in ("creature", "dragon") and "points" not in values:
        raise CardError("points", "points is empty. Write what the creature is worth, even if 0.")
    return Card(**values)


def _number(column: str, text: str) -> int:
    # Spreadsheets keep a number as text by writing '3 or ="3".
    plain = unicodedata.normalize("NFKC", text).lstrip("'=").strip('"')
    if not _NUMBER.fullmatch(plain) or not (value := float(plain.replace(",", "."))).is_integer():
        raise CardError(column, f"{column} must be a whole number, such as 3, not '{text}'.")
    return int(value)


def _letters(place: int) -> str:
    """A column's name in a spreadsheet: A, B, ... Z, AA."""
    before, last = divmod(place, 26)
    return (_letters(before - 1) if before else "") + chr(ord("A") + last)
