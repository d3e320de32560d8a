"""The options that `evolve`, `resume` and `sweep` share."""

from pathlib import Path
from typing import Annotated, TypedDict

from typer import Argument, Option

import neat_configs
from dragonwood.cli.options import RULES_HELP
from dragonwood.errors import InputError

_SHIPPED = sorted(path.stem for path in Path(neat_configs.__file__).parent.glob("*.cfg"))
ExperimentArgument = Annotated[
    str,
    Argument(
        metavar="[EXPERIMENT]",
        help=f"A neat-python config file, or one of {', '.join(_SHIPPED)}.",
    ),
]
OutOption = Annotated[
    Path | None, Option("--out", metavar="DIR", help="A new folder. Default: one under runs/.")
]
GenerationsOption = Annotated[int | None, Option("--generations", help="How many in total.")]
PopulationOption = Annotated[int | None, Option("--population", help="Networks a generation.")]
GamesEachOption = Annotated[int | None, Option("--games", help="Games a network a generation.")]
HoursOption = Annotated[
    float | None, Option("--hours", help="End a run by then, if no other limit comes first.")
]
RulesOverride = Annotated[
    str | None,
    Option("--rules", metavar="NAME|FILE", help=RULES_HELP),
]
PlayersOverride = Annotated[
    int | None, Option("--players", help="Seats at the table. Dragonwood has 2 to 4.")
]
AgainstOverride = Annotated[
    list[str] | None,
    Option("--against", metavar="PLAYER", help="The opponent. Repeat it for a pool of them."),
]
SetOption = Annotated[
    list[str] | None,
    Option("--set", metavar="SECTION.KEY=VALUE", help="Change any setting. May be repeated."),
]
VaryOption = Annotated[
    list[str] | None,
    Option(
        "--vary",
        metavar="SECTION.KEY=A,B",
        help="Values for a sweep to compare; use | between any that hold commas. May be repeated.",
    ),
]
PicturesOption = Annotated[
    bool, Option("--pictures/--no-pictures", help="Whether to draw the pictures and pages.")
]
FromOption = Annotated[
    str | None, Option("--from", metavar="NETWORK", help="A run, file or name to start from.")
]
SavedGamesOption = Annotated[
    list[Path] | None,
    Option("--saved-games", metavar="PATH", help="For imitate: a folder or file. May be repeated."),
]
SeatOption = Annotated[
    str | None,
    Option(
        "--seat",
        metavar="NAME|NUMBER",
        help="For imitate: whom to learn from. Default: the person, or a match's player.",
    ),
]


class LimitFlags(TypedDict):
    """How large and how long a run is."""

    generations: GenerationsOption
    population: PopulationOption
    games: GamesEachOption
    hours: HoursOption


class SetupFlags(TypedDict):
    """What a new run begins from, and the table that it plays at."""

    start: FromOption
    rules: RulesOverride
    players: PlayersOverride
    against: AgainstOverride
    saved_games: SavedGamesOption
    seat: SeatOption


def varied(texts: list[str] | None) -> dict[str, list[str]]:
    """The values to compare for each setting, from the texts of --vary."""
    from dragonwood.settings import split_list

    lists = assignments("--vary", texts).items()
    return {name: text.split("|") if "|" in text else split_list(text) for name, text in lists}


def assignments(flag: str, texts: list[str] | None) -> dict[str, str]:
    """Each NAME=VALUE that was given with `flag`, by name."""
    pairs: dict[str, str] = {}
    for text in texts or []:
        name, equals, value = (part.strip() for part in text.partition("="))
        if not equals or not name:
            raise InputError(f"{flag} {text}: write it like {flag} dragonwood.games=500.")
        if pairs.setdefault(name, value) != value:
            raise InputError(f"{flag} gives {name} twice. Keep one.")
    return pairs
