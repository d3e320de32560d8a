"""`dragonwood draw`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from dragonwood.cli.options import JsonOption
from dragonwood.cli.output_paths import show_files
from dragonwood.formatting import PICTURES, picture_format


def draw(
    network: Annotated[
        Path, Argument(metavar="RUN|NETWORK", help="A run folder, a network file, or champion.")
    ],
    out: Annotated[
        list[Path] | None,
        Option(
            metavar="FILE",
            help="A .svg, .png, .pdf or .dot; may be repeated. Default: beside the network.",
        ),
    ] = None,
    whole: Annotated[
        bool, Option("--whole", help="Also draw unused inputs, dead nodes and disabled links.")
    ] = False,
    rules: Annotated[str, Option(metavar="NAME|FILE", help="Whose champion to draw.")] = "simple",
    as_json: JsonOption = False,
) -> None:
    """Draw a network: named inputs, and links by sign and weight."""
    for path in out or ():
        picture_format(path, (*PICTURES, "dot"))
    from dragonwood.reports.runs.files import write_topology

    show_files(write_topology(network, out or (), whole, rules), as_json)
