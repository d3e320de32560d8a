"""`dragonwood plot`"""

from pathlib import Path
from typing import Annotated

from typer import Option

from dragonwood.cli.options import JsonOption
from dragonwood.cli.output_paths import FoldersArgument, show_files
from dragonwood.formatting import picture_format


def plot(
    runs: FoldersArgument,
    out: Annotated[
        Path | None,
        Option(
            metavar="FILE", help="A .png, .svg or .pdf. Default: in the run, or comparison.png."
        ),
    ] = None,
    show: Annotated[
        str | None, Option(metavar="WHAT", help="fitness, best, mean, species or size.")
    ] = None,
    x: Annotated[
        str | None, Option("--x", metavar="AXIS", help="generation, games or seconds.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Plot a run's fitness and species, or overlay runs and sweeps."""
    if out:
        picture_format(out)
    from dragonwood.reports.runs.files import write_plots

    show_files(write_plots(runs, out, show, x), as_json)
