"""The options that `evolve`, `resume` and `sweep` share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from dragonwood.errors import InputError

ExperimentArgument = Annotated[
    str,
    Argument(
        metavar="[EXPERIMENT]",
        help="A neat-python config file, or quick, overnight, rich, refine, cma, qlearning, "
        "gradient, or study1 to study5.",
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
    Option("--rules", metavar="NAME|FILE", help="simple, study, official or a TOML file."),
]
PlayersOverride = Annotated[int | None, Option("--players", help="Seats at the table, 2 to 4.")]
AgainstOverride = Annotated[
    list[str] | None,
    Option("--against", metavar="PLAYER", help="The opponent. Repeat it for a pool of them."),
]
SetOption = Annotated[
    list[str] | None,
    Option("--set", metavar="SECTION.KEY=VALUE", help="Change any setting. May be repeated."),
]
FromOption = Annotated[
    str | None, Option("--from", metavar="NETWORK", help="A run, file or name to start from.")
]


def assignments(
    flag: str, texts: list[str] | None, against: list[str] | None = None
) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for text in [*(texts or []), *([] if against is None else [f"opponents={','.join(against)}"])]:
        name, equals, value = (part.strip() for part in text.partition("="))
        if not equals or not name:
            raise InputError(f"{flag} {text}: write it like {flag} dragonwood.games=500.")
        if pairs.setdefault(name, value) != value:
            raise InputError(f"{flag} gives {name} twice. Keep one.")
    return pairs
