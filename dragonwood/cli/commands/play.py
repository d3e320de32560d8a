"""`dragonwood play`: a game against the computer, in the terminal."""

import contextlib
import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

import dragonwood as dw
from dragonwood.cli.options import RULES_HELP, JobsOption
from dragonwood.cli.output import note, show

if TYPE_CHECKING:
    from dragonwood.games.plain.sitting import Sitting

INTERRUPTED = 130


def play(
    level: Annotated[
        str | None, Option("--level", metavar="LEVEL", help="easy, normal (default) or hard.")
    ] = None,
    against: Annotated[
        list[str] | None,
        Option(
            "--against",
            metavar="PLAYER",
            help="Any player: once for all opponents, or once for each.",
        ),
    ] = None,
    players: Annotated[
        int | None,
        Option(help="Seats at the table. Default: as --against implies, or for Dragonwood 4."),
    ] = None,
    seat: Annotated[
        int | None, Option(help="Your place in turn order, from 1. Default: by the seed.")
    ] = None,
    rules: Annotated[
        str | None,
        Option(
            "--rules", metavar="NAME|FILE", help=f"{RULES_HELP} Default: a run's own, or official."
        ),
    ] = None,
    seed: Annotated[int | None, Option(help="The same seed gives the same deal.")] = None,
    review: Annotated[
        bool, Option(help="After Dragonwood, show the moves that cost the most.")
    ] = True,
    save: Annotated[
        Path | None,
        Option(metavar="FOLDER", help="Add the game to this folder, for `evolve imitate`."),
    ] = None,
    jobs: JobsOption = None,
    as_json: Annotated[
        bool, Option("--json", help="Play on standard error, then print the result as JSON.")
    ] = False,
) -> None:
    """Play against the computer, with hints and a review."""
    from dragonwood.games.plain.rules import PythonRules
    from dragonwood.learning.own_tables import game_for
    from dragonwood.outputs import check_outputs

    if save:
        check_outputs([save / "game.json"], force=True)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    rivals = against or []
    game = game_for(rivals, rules, "official")
    if isinstance(game, PythonRules):
        from dragonwood.games.plain.sitting import Sitting

        sitting = Sitting(game, level, rivals, players, seat, seed)
        with _saving(sitting, save):
            code = _play_plain(sitting, as_json)
        raise Exit(code)
    session = dw.Session(
        rules, level=level, against=rivals, players=players, seat=seat, seed=seed, jobs=jobs
    )
    with _saving(session, save):
        code = _play_dragonwood(session, review, as_json)
    raise Exit(code)


@contextlib.contextmanager
def _saving(game: "Sitting | dw.Session", folder: Path | None) -> Iterator[None]:
    """However the game ends, the moves that the person made are kept."""
    try:
        yield
    finally:
        if folder:
            note(f"Saved the game in {game.save(folder)}.")


def _play_plain(sitting: "Sitting", as_json: bool) -> int:
    from dragonwood.cli.plain_terminal_game import PlainTerminalGame

    screen = sys.stderr if as_json else sys.stdout
    terminal = PlainTerminalGame(sitting, screen)
    code = 0
    try:
        terminal.play()
    except KeyboardInterrupt:
        print("\nYou left the game.", file=screen)
        code = INTERRUPTED
    if as_json:
        show(terminal.to_data(), "", as_json)
    return code


def _play_dragonwood(session: "dw.Session", review: bool, as_json: bool) -> int:
    from rich.console import Console

    from dragonwood.cli.terminal_game import TerminalGame

    console = Console(stderr=as_json, highlight=False, markup=False, emoji=False)
    console.width = min(console.width, 100)
    terminal = TerminalGame(session, console)
    view = session.view()
    title = f"Dragonwood, by the {session.rules.name} rules. Seed {session.seed}."
    console.print(title, style="bold")
    rivals = (*view.seats[view.seat + 1 :], *view.seats[: view.seat])
    cast = ", ".join(f"{r.name} ({name})" for r, name in zip(rivals, session.against, strict=True))
    console.print(f"Your opponents: {cast}.\nType help to learn the game and its moves.\n")
    mistakes = None
    code = 0
    try:
        terminal.play()
        mistakes = terminal.review() if review else None
    except EOFError:
        console.print("You left the game.")
    except KeyboardInterrupt:
        console.print("\nReview skipped." if session.over else "\nYou left the game.")
        code = INTERRUPTED
    if as_json:
        view = session.view()
        result = {
            "rules": session.rules.name,
            "seed": session.seed,
            "seat": view.seat + 1,
            "against": session.against,
            "who_plays": session.who_plays,
            "finished": session.over,
            "practice": session.practice,
            "scores": [each.points for each in view.seats],
            "win": view.seats[view.seat].win,
            "review": None if mistakes is None else [mistake.to_data() for mistake in mistakes],
        }
        show(result, "", as_json)
    return code
