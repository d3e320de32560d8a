"""Ranked moves for a position that a person describes, or for one in a running game."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from dragonwood.arena.seeds import LARGEST_SEED, stream_seed
from dragonwood.errors import check_whole
from dragonwood.frames import Tabular
from dragonwood.games.dragonwood.game import Game
from dragonwood.games.dragonwood.moves import Move
from dragonwood.games.dragonwood.table.complete_position import CompletedPosition
from dragonwood.games.dragonwood.table.labels import assumption, option_note
from dragonwood.games.dragonwood.table.move_judge import BLOCKS, Judge
from dragonwood.games.dragonwood.table.move_terms import MoveTerms
from dragonwood.games.dragonwood.table.position import Position
from dragonwood.games.dragonwood.table.reasons import reasons_for

MOST_GAMES = 10_000_000
MOST_MOVES = 100
HINT_MOVES = 5
HINT_GAMES = 2_500


@dataclass(frozen=True)
class RatedMove(MoveTerms):
    """A move with its chance to win the game, how far it is behind the best, and why."""

    win_rate: float
    win_rate_ci95: Sequence[float]
    behind: float  # the leading move, on shared deals
    behind_ci95: Sequence[float]
    may_be_best: bool
    games: int  # fewer than the most, if it was soon far behind
    reasons: Sequence[str]

    def to_data(self) -> dict[str, Any]:
        """The same as plain values, ready for JSON."""
        return super().to_data() | {key: getattr(self, key) for key in RatedMove.__annotations__}


@dataclass(frozen=True)
class Advice(Tabular):
    """The moves, best first, and all that was assumed to rank them."""

    rules: str
    players: int
    phase: str
    hand: list[str]
    landscape: list[str]
    player: str
    against: str
    who_plays: str  # whose chances of winning these are, in words
    games: int  # for each move that stayed in the running
    seed: int
    moves: list[RatedMove]
    assumed: list[str]

    def to_data(self) -> dict[str, Any]:
        """The same as plain values, ready for JSON."""
        return vars(self) | {"moves": self._rows()}

    def _rows(self) -> list[dict[str, Any]]:
        return [move.to_data() for move in self.moves]

    def _caption(self) -> str:
        return f"Advice: {self.moves[0].text}. {self.who_plays}"


def advise(position: Position, judge: Judge, *, moves: int, games: int, seed: int) -> Advice:
    """Plays `moves` moves out up to `games` times each, over many guesses at what is unknown."""
    check_whole("The number of moves", moves, 2, MOST_MOVES)
    check_whole("The number of games", games, BLOCKS, MOST_GAMES)
    check_whole("The seed", seed, 0, LARGEST_SEED)
    completed = CompletedPosition(position)
    worlds = [completed.game(stream_seed(seed, f"world {number}")) for number in range(BLOCKS)]
    each = math.ceil(games / BLOCKS)
    return Advice(
        rules=position.rules.name,
        players=position.players,
        phase=position.phase,
        hand=[str(card) for card in worlds[0].hand(0)],
        landscape=[card.name for card in position.landscape],
        player=judge.adviser.name,
        against=judge.rivals[0].name,
        who_plays=judge.who_plays,
        games=each * BLOCKS,
        seed=seed,
        moves=_rated(judge, worlds, moves, each, seed, slots=len(position.landscape)),
        assumed=[
            *completed.assumed,
            f"Discards and other unseen cards are unknown: {BLOCKS} guesses at them are averaged.",
            assumption(
                f"From then on you play like {judge.playout.name}{option_note('--player')}, "
                f"and your opponents like {judge.rivals[0].name}",
                "--against",
            ),
        ],
    )


def hint(judge: Judge, game: Game, seed: int) -> list[RatedMove]:
    """The actor's most promising moves, judged only on what the actor can see."""
    return _rated(judge, [game] * BLOCKS, HINT_MOVES, HINT_GAMES // BLOCKS, seed)


def _rated(
    judge: Judge, worlds: Sequence[Game], size: int, each: int, seed: int, slots: int | None = None
) -> list[RatedMove]:
    game = worlds[0]
    preferences = judge.preferences(game)

    def reasons(move: Move) -> list[str]:
        favoured = [f"{judge.adviser.name} would choose it."] if move == preferences[0] else []
        return reasons_for(game, move) + favoured

    return [
        RatedMove.of(
            game,
            verdict.move,
            win_rate=verdict.win.mean,
            win_rate_ci95=verdict.win.interval,
            behind=verdict.behind.mean,
            behind_ci95=verdict.behind.interval,
            may_be_best=verdict.may_be_best,
            games=verdict.games,
            reasons=reasons(verdict.move),
        )
        for verdict in judge.rank(worlds, _shortlist(preferences, size, slots), each, seed)
    ]


def _shortlist(preferences: Sequence[Move], size: int, slots: int | None) -> list[Move]:
    """The favourite, the reload and one attack on each of the first `slots`; then the next."""
    moves = [move for move in preferences if slots is None or (move.slot or 0) < slots]
    by_target = {move.slot: move for move in reversed(moves)}
    firsts = [move for move in moves if move in by_target.values()]
    return list(dict.fromkeys([moves[0], by_target.get(None, moves[0]), *firsts, *moves]))[:size]
