"""`dragonwood rules`: show a rule set, or write it out for editing."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from dragonwood.cli.options import JsonOption
from dragonwood.cli.output import columns, show
from dragonwood.errors import InputError
from dragonwood.game.card_files import COLUMNS, card_cells
from dragonwood.game.rule_files import SETTINGS, load_rules, save_rules, setting_text
from dragonwood.game.rules import BUILT_IN, Rules


def rules(
    source: Annotated[
        str | None,
        Argument(metavar="[NAME|FILE]", help="simple (default), study, official or a TOML file."),
    ] = None,
    option: Annotated[
        str | None, Option("--rules", metavar="NAME|FILE", help="The same, as an option.")
    ] = None,
    out: Annotated[
        Path | None,
        Option("--out", metavar="FILE", help="Write FILE.toml and its cards, FILE.csv, to edit."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Show a rule set, or write it out for editing."""
    if source and option and source != option:
        raise InputError(f"Give one rule set, not both '{source}' and '{option}'.")
    chosen = load_rules(source or option or "simple")
    if out is None:
        show(chosen.to_data(), _describe(chosen), as_json)
        return
    rule_file, table = save_rules(chosen, out)
    show(
        {**chosen.to_data(), "files": [str(rule_file), str(table)]},
        f"Wrote {rule_file} and its cards, {table}. Edit them, then try:\n"
        f"  dragonwood playtest --rules {shlex.quote(str(rule_file))}",
        as_json,
    )


def _describe(shown: Rules) -> str:
    base = BUILT_IN[shown.base]
    settings = []
    for key, meaning in SETTINGS.items():
        value, usual = getattr(shown, key), getattr(base, key)
        change = "" if value == usual else f" ({base.name} has {setting_text(usual)})"
        settings.append((key, setting_text(value), meaning + change))
    origin = "" if shown == base else f", based on {base.name}"
    dragonwood_cards = sum(card.copies for card in shown.cards)
    return "\n\n".join(
        (
            f"{shown.name}{origin}: {dragonwood_cards} Dragonwood cards and "
            f"{60 + shown.ladybugs} adventurer cards.",
            columns(("setting", "value", "meaning"), settings),
            columns(COLUMNS, [list(card_cells(card).values()) for card in shown.cards]),
        )
    )
