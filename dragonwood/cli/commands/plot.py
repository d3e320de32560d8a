"""`dragonwood plot`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import dragonwood as dw
from dragonwood.cli.options import ForceOption, JsonOption
from dragonwood.cli.output_paths import show_files

SHOW_HELP = (
    "Over time: fitness, win_rate, best, mean, species, size, league, agreement, metrics, or a "
    "metric's name. At the end: front, final, progress or snapshots. "
    "Of a sweep's settings: effects or heatmap."
)


def plot(
    runs: Annotated[list[Path], Argument(metavar="RUN...", help="Run, sweep or grid folders.")],
    out: Annotated[
        Path | None,
        Option(
            metavar="FILE", help="A .png, .svg or .pdf. Default: in the run, or comparison.png."
        ),
    ] = None,
    show: Annotated[str | None, Option(metavar="WHAT", help=SHOW_HELP)] = None,
    x: Annotated[
        str | None, Option("--x", metavar="AXIS", help="generation, games or seconds.")
    ] = None,
    title: Annotated[str | None, Option(help='Replaces the heading; "" leaves none.')] = None,
    xlabel: Annotated[str | None, Option(help="The label of the x axis.")] = None,
    ylabel: Annotated[str | None, Option(help="The label of the y axis.")] = None,
    legend: Annotated[
        list[str] | None, Option(metavar="NAME", help="Renames the next line or row; repeatable.")
    ] = None,
    size: Annotated[str | None, Option(metavar="WxH", help="Inches, as in 3.4x2.6.")] = None,
    force: ForceOption = False,
    as_json: JsonOption = False,
) -> None:
    """Plot a run, a sweep or a grid, or overlay runs and sweeps."""
    figure = dw.plot(
        runs,
        out=out,
        show=show,
        x=x,
        title=title,
        xlabel=xlabel,
        ylabel=ylabel,
        legend=legend,
        size=size,
        save=True,
        force=force,
    )
    show_files(figure.files, as_json)
