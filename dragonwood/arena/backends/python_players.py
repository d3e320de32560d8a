"""Games with a player written in Python, stepped move by move."""

from collections.abc import Iterator, Sequence

import numpy as np

from dragonwood.arena.batch import Lineup, seating
from dragonwood.arena.kernel import OUTCOME, ROTATING, Schedule, note_outcome
from dragonwood.game.game import Game, records_of
from dragonwood.game.moves import Move
from dragonwood.game.rules import Rules
from dragonwood.jit.decorators import Array
from dragonwood.players.decider import Decider


def stepped(game: Game, deciders: Sequence[Decider], seat: int) -> Iterator[Move]:
    """Yields each move just before it is played. The first decider sits at `seat`."""
    while not game.over:
        move = deciders[(game.actor - seat) % game.players].choose(game)
        yield move
        game.play(move)


def play_in_python(
    rules: Rules, seats: int, lineups: Sequence[Lineup], schedule: Schedule
) -> Array:
    outcomes = np.zeros((len(lineups), schedule.games), OUTCOME)
    for lineup, row in zip(lineups, outcomes, strict=True):
        everyone = [Decider(player, rules) for player in lineup]
        for number, outcome in enumerate(row, schedule.first):
            game = Game(rules, seats, schedule.seed, number)
            deciders = seating(everyone, seats, number)
            seat = number % game.players if schedule.seat == ROTATING else schedule.seat
            decisions = sum(game.actor == seat for _ in stepped(game, deciders, seat))
            note_outcome(*records_of(game), seat, decisions, outcome)
    return outcomes
