"""The games of a match as tables, to analyse elsewhere."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from dragonwood.arena.arena import Arena
from dragonwood.arena.batch import Lineup, seating
from dragonwood.arena.saved_games import SavedGame
from dragonwood.files import write_csv
from dragonwood.games.plain.batch import by_seat
from dragonwood.games.plain.narration import Narrator, win_shares
from dragonwood.games.plain.players import as_bot
from dragonwood.games.plain.replaying import SteppedGame
from dragonwood.games.plain.rules import PythonRules
from dragonwood.games.plain.saved_decisions import saved_move
from dragonwood.outputs import keep_receipts

GAME_COLUMNS = ("game", "seat", "win", "points", "rival_points", "turns", "own_turns", "decisions")
DECISION_COLUMNS = ("game", "turn", "seat", "player", "measured", "move", "options")
RESULT_COLUMNS = ("final_points", "win")
INPUT_PREFIX = "input_"  # keeps a feature that is called "turn" apart from our column


def write_tables(
    games_csv: str | Path | None,
    decisions_csv: str | Path | None,
    arena: Arena[PythonRules],
    lineup: Lineup,
    seed: int,
    games: int,
    progress: Callable[[float], None],
) -> None:
    """Writes whichever of a match's two tables has a path."""
    left_out = {"win", "rival_points"} if arena.seats == 1 else set()
    if games_csv:
        columns = [name for name in GAME_COLUMNS if name not in left_out]
        if len(lineup) > arena.seats:
            columns.append("rivals")
        write_csv(Path(games_csv), columns, _game_rows(arena, lineup, seed, games))
    if decisions_csv:
        columns = [name for name in DECISION_COLUMNS + RESULT_COLUMNS if name not in left_out]
        columns += [INPUT_PREFIX + name for name in arena.rules.features]
        rows = _decision_rows(arena.rules, lineup, seed, games, progress)
        write_csv(Path(decisions_csv), columns, rows)
    keep_receipts(Path(path) for path in (games_csv, decisions_csv) if path)


def saved_games(
    arena: Arena[PythonRules], lineup: Lineup, seed: int, games: int
) -> Iterator[SavedGame]:
    """The games of a match, each with the seat of the lineup's first player."""
    definition, seats = arena.rules.environment.definition, arena.seats
    everyone = [(player.name, as_bot(player, definition)) for player in lineup]
    for number in range(games):
        seated = by_seat(seating(everyone, seats, number), number % seats)
        stepped = SteppedGame(definition, [bot for _, bot in seated], seed, number)
        moves = [saved_move(turn) for turn in stepped.turns()]
        yield SavedGame(seed, number, [name for name, _ in seated], number % seats, moves)


def _game_rows(
    arena: Arena[PythonRules], lineup: Lineup, seed: int, games: int
) -> Iterator[dict[str, Any]]:
    """One row a game, from the side of the lineup's first player."""
    names = [player.name for player in lineup]
    outcomes = (one for (chunk,) in arena.chunks([lineup], seed, games) for one in chunk)
    for number, outcome in enumerate(outcomes):
        row = dict(zip(outcome.dtype.names, outcome.item(), strict=True))
        yield row | {"game": number, "rivals": "|".join(seating(names, arena.seats, number)[1:])}


def _decision_rows(
    rules: PythonRules, lineup: Lineup, seed: int, games: int, progress: Callable[[float], None]
) -> Iterator[dict[str, Any]]:
    """One row for every turn that offered a choice, with the inputs of the move that was made."""
    definition, seats = rules.environment.definition, rules.seats
    narrator = Narrator(definition)
    everyone = [(player.name, as_bot(player, definition)) for player in lineup]
    for number in range(games):
        seated = by_seat(seating(everyone, seats, number), number % seats)
        stepped = SteppedGame(definition, [bot for _, bot in seated], seed, number)
        rows = []
        for count, turn in enumerate(stepped.turns(), 1):
            if len(turn.moves) > 1:
                inputs = narrator.inputs(turn.game, turn.move)
                row: dict[str, Any] = {
                    "game": number,
                    "turn": count,
                    "seat": turn.seat,
                    "player": seated[turn.seat][0],
                    "measured": int(turn.seat == number % seats),
                    "move": narrator.move(turn.game, turn.move),
                    "options": len(turn.moves),
                }
                rows.append(row | {INPUT_PREFIX + name: inputs[name] for name in inputs})
        wins = win_shares(stepped.scores)
        for row in rows:
            yield row | {"final_points": stepped.scores[row["seat"]], "win": wins[row["seat"]]}
        progress((number + 1) / games)
