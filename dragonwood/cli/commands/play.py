"""`dragonwood play`: a game against the computer, in the terminal."""

import io
import secrets
import sys
from typing import TYPE_CHECKING, Annotated, Any

from typer import Exit, Option

from dragonwood.cli.options import JobsOption, RulesOption
from dragonwood.cli.output import show
from dragonwood.errors import InputError, check_choice, check_whole
from dragonwood.game.rule_files import load_rules
from dragonwood.game.rules import check_seats

if TYPE_CHECKING:
    from dragonwood.table.review import Mistake

LEVELS = {"easy": "utility:level=easy", "normal": "utility", "hard": "champion"}
RANDOM_SEEDS = 1_000_000
INTERRUPTED = 130


def play(
    level: Annotated[
        str | None, Option("--level", metavar="LEVEL", help="easy, normal (default) or hard.")
    ] = None,
    against: Annotated[
        list[str] | None,
        Option(
            "--against", metavar="PLAYER", help="Any player: once for all rivals, or once for each."
        ),
    ] = None,
    players: Annotated[
        int | None, Option(help="Seats at the table, 2 to 4. Default: 4, or as --against implies.")
    ] = None,
    seat: Annotated[
        int | None, Option(help="Your place in turn order, from 1. Default: by the seed.")
    ] = None,
    rules: RulesOption = "official",
    seed: Annotated[int | None, Option(help="The same seed gives the same deal.")] = None,
    review: Annotated[bool, Option(help="Afterwards, show the moves that cost the most.")] = True,
    jobs: JobsOption = None,
    as_json: Annotated[
        bool, Option("--json", help="Play on standard error, then print the result as JSON.")
    ] = False,
) -> None:
    """Play against the computer, with hints and a review."""
    from rich.console import Console

    from dragonwood.cli.terminal_game import RIVAL_NAMES, Sitting
    from dragonwood.game.game import Game
    from dragonwood.players.catalog import load_player

    chosen, specs = load_rules(rules), _rival_specs(level, against or [], players)
    rivals = [load_player(spec, chosen) for spec in specs]
    seed = secrets.randbelow(RANDOM_SEEDS) if seed is None else seed
    game = Game(chosen, len(rivals) + 1, seed)
    seat = seed % game.players + 1 if seat is None else seat
    check_whole("--seat", seat, 1, game.players)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")

    console = Console(stderr=as_json, highlight=False, markup=False, emoji=False)
    console.width = min(console.width, 100)
    sitting = Sitting(game, seat - 1, rivals, seed, jobs, console)
    console.print(f"Dragonwood, by the {chosen.name} rules. Seed {seed}.", style="bold")
    cast = ", ".join(f"{name} ({r.name})" for name, r in zip(RIVAL_NAMES, rivals, strict=False))
    console.print(f"Your rivals: {cast}.\nType help to learn the game and its moves.\n")
    mistakes, code = None, 0
    try:
        sitting.play()
        mistakes = sitting.review() if review else None
    except EOFError:
        console.print("You left the game.")
    except KeyboardInterrupt:
        console.print("\nReview skipped." if game.over else "\nYou left the game.")
        code = INTERRUPTED
    if as_json:
        result = {
            "rules": chosen.name,
            "seed": seed,
            "seat": seat,
            "against": [rival.name for rival in rivals],
            "finished": game.over,
            "scores": game.scores,
            "win": game.win_shares[seat - 1] if game.over else None,
            "review": None if mistakes is None else [_mistake_data(m) for m in mistakes],
        }
        show(result, "", as_json)
    raise Exit(code)


def _rival_specs(level: str | None, against: list[str], players: int | None) -> list[str]:
    if level is not None and against:
        raise InputError("Give --level or --against, not both.")
    level = "normal" if level is None else level.lower()
    check_choice("level", level, LEVELS)
    if players is None:
        players = len(against) + 1 if len(against) > 1 else 4
    check_seats(players)
    if len(against) not in (0, 1, players - 1):
        raise InputError(f"{players} players means {players - 1} of --against, or one for all.")
    return against if len(against) > 1 else (against or [LEVELS[level]]) * (players - 1)


def _mistake_data(mistake: "Mistake") -> dict[str, Any]:
    game = mistake.decision.game
    return {
        "turn": mistake.decision.turn,
        "move": game.describe(mistake.decision.move),
        "better": game.describe(mistake.better),
        "cost": mistake.cost.mean,
        "cost_ci95": mistake.cost.interval,
    }
