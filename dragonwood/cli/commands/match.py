"""`dragonwood match`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import dragonwood as dw
from dragonwood.cli import options
from dragonwood.cli.output import percent, progress, show
from dragonwood.cli.output_paths import saved
from dragonwood.formatting import span, with_interval


def match(
    player: Annotated[str, Argument(metavar="PLAYER", help="A name, a run folder or a file.")],
    against: options.OpponentsOption = None,
    games: Annotated[
        int | None,
        Option(help="Default: 100,000, or 200 with a search player; fewer for a game in Python."),
    ] = None,
    sequential: Annotated[
        bool, Option("--sequential", help="Stop as soon as it is settled who is better.")
    ] = False,
    games_csv: Annotated[Path | None, Option(metavar="FILE", help="Save a row a game.")] = None,
    decisions_csv: Annotated[
        Path | None, Option(metavar="FILE", help="Save a row a decision.")
    ] = None,
    save_games: Annotated[
        Path | None, Option(metavar="FILE", help="Save up to 2,000 games for `evolve imitate`.")
    ] = None,
    rules: options.OwnRulesOption = None,
    players: options.OwnPlayersOption = None,
    seed: options.SeedOption = 0,
    *,
    compute: options.ComputeFlags,
    force: options.ForceOption = False,
    as_json: options.JsonOption = False,
) -> None:
    """Play one player, in rotating seats, against a table of others."""
    with progress("Playing") as advance:
        result = dw.match(
            player,
            against or None,
            games=games,
            seed=seed,
            sequential=sequential,
            rules=rules,
            players=players,
            games_csv=games_csv,
            decisions_csv=decisions_csv,
            save_games=save_games,
            force=force,
            progress=advance,
            **compute,
        )
    lines = _scores(result) if hasattr(result, "lead") else _wins(result, len(set(against or [])))
    length = f"Games lasted {result.turns_per_game:.1f} turns"
    if "dragon_endings" in result.measures:
        lines.append(
            "Fitness: {:.2f} ({:.2f} to {:.2f})".format(result.fitness, *result.fitness_ci95)
        )
        length += f", and {result.dragon_endings:.1%} ended on the dragons"
    lines.append(f"{length}. {result.games_per_second:,.0f} games/s.")
    lines.append(saved([path for path in (games_csv, decisions_csv, save_games) if path]))
    show(result.to_data(), "\n".join(filter(None, lines)), as_json)


def _opening(result: "dw.MatchResult", verdict: str) -> str:
    table = f" at a table of {result.players}" if result.players > 1 else ""
    return (
        f"{result.player} {verdict} {result.against}, over {result.games:,} games of "
        f"{result.rules}{table}."
    )


def _wins(result: "dw.MatchResult", kinds_of_rival: int) -> list[str]:
    par = 1 / result.players
    (low, high) = result.win_rate_ci95
    verdict = "beats" if low > par else "loses to" if high < par else "cannot be told from"
    if kinds_of_rival > 1:  # par says how it does against the table, not against each
        standing = "above" if low > par else "below" if high < par else "within chance of"
        verdict = f"is {standing} par against"
    points = with_interval(result.points, result.points_ci95)
    if "dragon_endings" in result.measures:
        points = f"{result.points:.2f} ({span(result.points_ci95, '.2f')})"
    return [
        _opening(result, verdict),
        f"Wins:    {percent(result.win_rate, result.win_rate_ci95)}; par is {par:.1%}",
        f"Points:  {points}",
    ]


def _scores(result: "dw.MatchResult") -> list[str]:
    """For a game in which the score counts, and not the win."""
    data = result.to_data()
    (low, high) = data["lead_ci95"]
    verdict = "outscores" if low > 0 else "scores less than" if high < 0 else "cannot be told from"
    own, theirs, lead = (
        with_interval(data[key], data[f"{key}_ci95"]) for key in ("points", "rival_points", "lead")
    )
    return [
        _opening(result, verdict),
        f"Score:    {own}",
        f"Opponent: {theirs}, in its place on the same deals",
        f"Lead:     {lead}",
    ]
