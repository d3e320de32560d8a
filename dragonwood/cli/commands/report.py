"""`dragonwood report`"""

from pathlib import Path
from typing import Annotated

from typer import Option

from dragonwood.cli.options import JsonOption
from dragonwood.cli.output_paths import FoldersArgument, show_files
from dragonwood.formatting import picture_format


def report(
    runs: FoldersArgument,
    out: Annotated[
        Path | None,
        Option(metavar="FILE", help="An .html file. Default: in the run, or comparison.html."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Write one self-contained HTML page on a run, a sweep, or several."""
    if out:
        picture_format(out, ("html", "htm"))
    from dragonwood.reports.runs.files import write_report

    show_files([write_report(runs, out)], as_json)
