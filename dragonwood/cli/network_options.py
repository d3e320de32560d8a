"""What the commands that take one network share."""

from typing import Annotated

from typer import Argument, Option

NetworkArgument = Annotated[
    str, Argument(metavar="RUN|NETWORK", help="A run folder, a network file, or champion.")
]
GenerationOption = Annotated[
    int | None, Option("--generation", metavar="N", help="The run's champion as it then was.")
]
OwnRulesOption = Annotated[
    str | None,
    Option(
        "--rules",
        metavar="NAME|FILE",
        help="The rule set, which also picks the champion. Default: a run's own, or simple.",
    ),
]
