"""What the commands that write pictures and tables share."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument

from dragonwood.cli.output import show

FoldersArgument = Annotated[list[Path], Argument(metavar="RUN...", help="Run or sweep folders.")]


def saved(files: Sequence[Path]) -> str:
    return "\n".join(f"Saved {path}" for path in files)


def show_files(files: Sequence[Path], as_json: bool) -> None:
    show({"files": [str(path) for path in files]}, saved(files), as_json)
