"""Ranked moves for a position that a person describes, or for one in a running game."""

import math
from typing import Any

from dragonwood.arena.seeds import stream_seed
from dragonwood.errors import check_whole
from dragonwood.game.game import LARGEST_SEED, Game
from dragonwood.players.player import Player
from dragonwood.table.complete_position import CompletedPosition
from dragonwood.table.move_judge import BLOCKS, Judge, Verdict
from dragonwood.table.parse_moves import terms_of
from dragonwood.table.position import Position

MOST_GAMES = 10_000_000
MOST_MOVES = 100
HINT_MOVES, HINT_GAMES = 5, 2_500


def advise(
    position: Position, rival: Player, *, moves: int, games: int, seed: int, jobs: int | None = None
) -> dict[str, Any]:
    """Plays up to `moves` moves out `games` times each, over many guesses at what is unknown."""
    check_whole("The number of moves", moves, 2, MOST_MOVES)
    check_whole("The number of games", games, BLOCKS, MOST_GAMES)
    check_whole("The seed", seed, 0, LARGEST_SEED)
    supposed = CompletedPosition(position)
    judge = Judge(position.rules, rival, jobs)
    worlds = [supposed.game(stream_seed(seed, f"world {number}")) for number in range(BLOCKS)]
    shortlist = judge.shortlist(worlds[0], moves, slots=len(position.landscape))
    each = math.ceil(games / BLOCKS)
    return {
        "rules": position.rules.name,
        "players": position.players,
        "phase": position.phase,
        "hand": [str(card) for card in worlds[0].hand(0)],
        "landscape": [card.name for card in position.landscape],
        "against": judge.rival.name,
        "games": each * BLOCKS,
        "seed": seed,
        "moves": [_move_data(worlds[0], v) for v in judge.rank(worlds, shortlist, each, seed)],
        "assumed": [
            *supposed.assumed,
            f"Discards and other unseen cards are unknown: {BLOCKS} guesses at them are averaged.",
            f"From then on you play like {judge.playout.name}, and your rivals like "
            f"{judge.rival.name} (--against).",
        ],
    }


def _move_data(game: Game, verdict: Verdict) -> dict[str, Any]:
    move = verdict.move
    target = None if move.slot is None else game.landscape[move.slot]
    dice, needed, chance = terms_of(game, move) if move.is_attack else (None, None, None)
    return {
        "move": game.describe(move),
        "action": move.action,
        "target": target.name if target else None,
        "cards": [str(card) for card in move.cards],
        "one_use": list(move.one_use),
        "dice": dice,
        "needed": needed,
        "chance": chance,
        "win_rate": verdict.win.mean,
        "win_rate_ci95": verdict.win.interval,
        "behind": verdict.behind.mean,
        "behind_ci95": verdict.behind.interval,
        "may_be_best": verdict.may_be_best,
    }


def hint(judge: Judge, game: Game, seed: int) -> list[Verdict]:
    """The actor's most promising moves, judged only on what the actor can see."""
    moves = judge.shortlist(game, HINT_MOVES)
    return judge.rank([game] * BLOCKS, moves, HINT_GAMES // BLOCKS, seed)
