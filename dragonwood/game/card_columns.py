"""Which column of a card table holds what."""

import difflib
import logging
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import fields

from dragonwood.errors import InputError, suggest
from dragonwood.game.cards import Card

COLUMNS = tuple(field.name for field in fields(Card))
HEADINGS = {
    **{column: column for column in COLUMNS},
    **dict.fromkeys(("card", "card_name"), "name"),
    **dict.fromkeys(("type", "card_type"), "kind"),
    **dict.fromkeys(("count", "quantity", "qty"), "copies"),
    **dict.fromkeys(("vp", "victory_points"), "points"),
}
NUMBER = re.compile(r"[+-]?[0-9]{1,9}([.,][0-9]*)?([eE][+-]?[0-9]{1,2})?")
BLANKS = ("", "-", "\N{EN DASH}", "\N{EM DASH}", "n/a", "na", "#n/a", "none", "null", "nan")
_VALUES = ("strike", "stomp", "scream")
# A heading made of these words alone counts cards. "Number of dice" does not.
_COUNTING_WORDS = frozenset(
    {"copies", "count", "quantity", "qty", "amount", "frequency", "many"}
    | {"number", "num", "no", "nr", "n", "x", "total", "how"}
    | {"of", "in", "per", "the", "cards", "card", "deck", "box"}
)
_log = logging.getLogger(__name__)


def keyword(text: str) -> str:
    """A heading or setting without its letter case, spacing and punctuation."""
    return "_".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))


def letters(place: int) -> str:
    """A column's name in a spreadsheet: A, B, ... Z, AA."""
    before, last = divmod(place, 26)
    return (letters(before - 1) if before else "") + chr(ord("A") + last)


def find_columns(where: str, header: Sequence[str], rows: Sequence[list[str]]) -> dict[str, int]:
    """Each field's place. `rows` are as wide as `header`, and `where` names the header's row."""
    places: dict[str, int] = {}
    unknown: dict[int, str] = {}
    for place, heading in enumerate(header):
        column = HEADINGS.get(keyword(heading))
        if column is None:
            unknown[place] = heading
        elif places.setdefault(column, place) != place:
            raise InputError(
                f"{where}: columns {letters(places[column])} and {letters(place)} both give "
                f"the {column}. Remove or rename one."
            )
    if "amount" in places and not places.keys() & {"effect", "copies"}:
        place = places.pop("amount")  # with no effect to be the amount of, it may be the count
        unknown[place] = header[place]
    doubtful: list[int] = []
    if "copies" not in places:
        doubtful = [place for place in unknown if _holds_numbers([row[place] for row in rows])]
        counts = [p for p in doubtful if _counts_cards(header[p], [row[p] for row in rows])]
        if len(counts) == 1:
            places["copies"], doubtful = counts[0], []
            _log.warning("%s: reading the column '%s' as copies.", where, unknown.pop(counts[0]))
    _check_headings(where, places, unknown)
    if ignored := [f"'{heading}'" for heading in unknown.values() if heading]:
        assumed = " Each card has one copy." if "copies" not in places else ""
        _log.warning("%s: ignoring the column %s.%s", where, " and ".join(ignored), assumed)
    if doubtful:
        _log.warning(
            "%s: is column %s the number of copies? If so, head it 'copies'.",
            *(where, " or ".join(map(letters, doubtful))),
        )
    return places


def _holds_numbers(cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell.casefold() not in BLANKS]
    return 2 * sum(bool(re.search(r"[0-9]", cell)) and len(cell) < 9 for cell in filled) > len(
        filled
    )


def _counts_cards(heading: str, cells: Sequence[str]) -> bool:
    words = keyword(heading.replace("#", " number ")).split("_")
    numbers_the_rows = len(cells) > 1 and len(set(cells)) == len(cells)  # as "Card no." does
    return _COUNTING_WORDS.issuperset(words) and (
        not numbers_the_rows or words[-1] not in ("number", "num", "no", "nr", "n", "card")
    )


def _check_headings(where: str, places: dict[str, int], unknown: dict[int, str]) -> None:
    absent = [column for column in COLUMNS if column not in places]
    for place, heading in unknown.items():
        near = difflib.get_close_matches(keyword(heading), absent, cutoff=0.7)
        if near and keyword(heading) not in COLUMNS:
            raise InputError(
                f"{where}, column {letters(place)}: unknown heading '{heading}'. "
                + suggest(keyword(heading), near)
            )
    # A table of enhancements has no points, and one of events no values either.
    required = ["name", *(() if "effect" in places else ("points",))]
    if "effect" not in places or places.keys() & set(_VALUES):
        required += _VALUES
    if missing := [column for column in required if column in absent]:
        raise InputError(f"{where}: the header has no column for {', '.join(missing)}. Add it.")
