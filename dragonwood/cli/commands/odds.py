"""`dragonwood odds`: the exact chance of a roll."""

from typing import Annotated

from typer import Argument, Option

from dragonwood.cli.options import JsonOption, RulesOption
from dragonwood.cli.output import columns, show
from dragonwood.errors import check_whole
from dragonwood.game.odds import chance
from dragonwood.game.rule_files import load_rules

HIGHEST_TOTAL = 999


def odds(
    dice: Annotated[int, Argument(metavar="DICE", help="How many dice you roll.")],
    value: Annotated[
        int, Argument(metavar="VALUE", help="The total to reach: the card's, less your bonuses.")
    ],
    reroll: Annotated[
        bool, Option("--reroll", help="Lucky Mushroom: a miss rolls its lowest die again.")
    ] = False,
    rules: RulesOption = "official",
    as_json: JsonOption = False,
) -> None:
    """Give the exact chance that some dice reach a value."""
    from dragonwood.formatting import chance_text

    chosen = load_rules(rules)
    check_whole("The number of dice", dice, 1, chosen.most_dice)
    check_whole("The value", value, 0, HIGHEST_TOTAL)
    counts = range(1, chosen.most_dice + 1)
    chances = [chance(chosen.die_faces, count, value, reroll) for count in counts]
    result = chances[dice - 1]
    table = columns(
        ("dice", *map(str, counts)), [("chance", *(chance_text(c, 2) for c in chances))]
    )
    show(
        {"dice": dice, "value": value, "reroll": reroll, "rules": chosen.name, "chance": result},
        f"{chance_text(result, 2)} to reach {value} with {dice} {'die' if dice == 1 else 'dice'}"
        f"{' and a re-roll' * reroll}.\n\n{table}",
        as_json,
    )
