"""The moves of a finished game that cost the most, judged on what the player could see."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from dragonwood.arena.seeds import stream_seed
from dragonwood.games.dragonwood.game import Game
from dragonwood.games.dragonwood.moves import Move
from dragonwood.games.dragonwood.table.move_judge import BLOCKS, Judge, across_blocks
from dragonwood.games.dragonwood.table.move_terms import MoveTerms
from dragonwood.stats.intervals import Estimate, simultaneous_z

ALTERNATIVES = 2
# On a last turn games are short, and the champion has had the least practice.
LAST_ALTERNATIVES = 6
SCREENING_GAMES = 400
SUSPECTS = 6
MEASURING_GAMES = 4_000
MOST_SHOWN = 3


@dataclass(frozen=True)
class Decision:
    """A move that the user made, and the game as it stood."""

    turn: int
    game: Game  # just before the move
    move: Move


@dataclass(frozen=True)
class Mistake:
    """A decision, a better move, and the chance of winning that it cost."""

    decision: Decision
    better: Move
    cost: Estimate  # in chance of winning

    def to_data(self) -> dict[str, Any]:
        """The same as plain values, ready for JSON."""
        game = self.decision.game
        played, better = (MoveTerms.of(game, move) for move in (self.decision.move, self.better))
        return {
            "turn": self.decision.turn,
            "hand": list(map(str, game.hand(game.actor))),
            "landscape": [card.name for card in game.landscape if card],
            "move": played.text,
            "chance": played.chance,
            "better": better.text,
            "better_chance": better.chance,
            "cost": self.cost.mean,
            "cost_ci95": self.cost.interval,
        }


def review(judge: Judge, decisions: Sequence[Decision], seed: int) -> list[Mistake]:
    """The dearest first, and only those that surely cost something.

    The worst of many noisy estimates flatters itself, so the suspects are measured again on fresh
    games, with intervals that allow for there being several.
    """
    suspects = _suspects(judge, decisions, stream_seed(seed, "screening"))
    questions = [(d.game, (d.move, better)) for d, better in suspects for _ in range(BLOCKS)]
    rates = judge.win_rates(questions, MEASURING_GAMES // BLOCKS, stream_seed(seed, "measuring"))
    costs = np.array([better - played for played, better in rates]).reshape(-1, BLOCKS)
    z = simultaneous_z(len(suspects))
    mistakes = [
        Mistake(decision, better, across_blocks(cost, z))
        for (decision, better), cost in zip(suspects, costs, strict=True)
    ]
    sure = [mistake for mistake in mistakes if mistake.cost.low > 0]
    return sorted(sure, key=lambda mistake: -mistake.cost.mean)[:MOST_SHOWN]


def _suspects(
    judge: Judge, decisions: Sequence[Decision], seed: int
) -> list[tuple[Decision, Move]]:
    doubted = []
    questions = []
    for decision in decisions:
        is_last = decision.game.turns_left is not None
        liked = judge.preferences(decision.game)[: LAST_ALTERNATIVES if is_last else ALTERNATIVES]
        moves = list(dict.fromkeys([decision.move, *liked]))
        if len(moves) > 1 and (is_last or liked[0] != decision.move):
            doubted.append(decision)
            questions.append((decision.game, moves))
    found = []
    for decision, (_, moves), rates in zip(
        doubted, questions, judge.win_rates(questions, SCREENING_GAMES, seed), strict=True
    ):
        best = 1 + int(np.argmax(rates[1:]))
        found.append((rates[best] - rates[0], decision, moves[best]))
    found.sort(key=lambda entry: -entry[0])
    return [(decision, better) for _, decision, better in found[:SUSPECTS]]
