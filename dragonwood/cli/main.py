"""The `dragonwood` command. Command modules import the heavy layers only when they run."""

import importlib
import io
import logging
import sys
from typing import Annotated

import typer

from dragonwood.cli.output import note
from dragonwood.errors import InputError
from dragonwood.version import VERSION

# Each is the function of that name in the module of that name, listed in this order.
COMMANDS = (
    *("evolve", "resume", "sweep", "plot", "draw", "report"),
    *("match", "tournament", "grid", "replay"),
    *("rules", "playtest", "strategy"),
    *("play", "advise", "odds", "bench"),
)
BAD_INPUT = 2


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"dragonwood {VERSION}")
        raise typer.Exit


def _workbench(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Evolve, compare and explain players for the card game Dragonwood."""


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())


def build_app() -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    app.callback()(_workbench)
    for name in COMMANDS:
        app.command(name)(getattr(importlib.import_module(f"dragonwood.cli.commands.{name}"), name))
    return app


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a card's name may not fit the locale
    logger = logging.getLogger("dragonwood")
    logger.handlers = [_Notices()]
    logger.setLevel(logging.INFO)
    try:
        build_app()(arguments, prog_name="dragonwood")
    except InputError as error:
        note(f"Error: {error}")
        sys.exit(BAD_INPUT)
    except OSError as error:
        note(f"Error: {error.filename}: {error.strerror}." if error.filename else f"Error: {error}")
        sys.exit(BAD_INPUT)
