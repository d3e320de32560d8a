"""Games in which a `rich` network explores, with each of its decisions kept for learning."""

import math
from typing import NamedTuple

import joblib
import numpy as np

from dragonwood.arena.arena import Arena
from dragonwood.arena.backends.threads import core_count
from dragonwood.arena.batch import Batch, Lineup
from dragonwood.arena.kernel import OUTCOME, Schedule, note_outcome
from dragonwood.features.encode import encode_options
from dragonwood.features.records import new_work, option
from dragonwood.game.engine.dealing import deal
from dragonwood.game.engine.play import seat_after, step
from dragonwood.game.engine.records import OVER, SPELL, STATE, TURN, Choice
from dragonwood.game.engine.rng import choice_bits, unit
from dragonwood.jit.decorators import Array, Record, compiled, record_dtype
from dragonwood.players.dispatch_no_search import any_reflex_move
from dragonwood.players.network_player import picks_spare_cards, score_options
from dragonwood.players.options import list_card_choices, list_decisions
from dragonwood.players.records import Table

MOST_CONTENDERS = 8
CONTENDING_WITHIN = 5.0  # temperatures of the best score; anything worse is all but never chosen
GAMES_PER_BLOCK = 128
_USUAL_DECISIONS = 128
DECISION = record_dtype(game="i4", contenders="i4", chosen="i4")


class Experience(NamedTuple):
    """Each decision's contenders lie one after another in `inputs` and `scores`, the best first."""

    outcomes: Array
    decisions: Array
    inputs: Array
    scores: Array


class _Recorder(NamedTuple):
    experience: Experience
    rows: Array  # of the encoder's features
    used: Array  # decisions, then contenders
    contenders: Array
    temperature: float


@compiled
def _find_contenders(work: Record, contenders: Array, floor: float) -> int:
    found = 0
    for index in range(work.count):
        score = work.score[index]
        if score >= floor:
            place = found
            while place > 0 and work.score[contenders[place - 1]] < score:
                contenders[place] = contenders[place - 1]
                place -= 1
            contenders[place] = index
            found = min(found + 1, MOST_CONTENDERS)
    return found


@compiled
def _explore(
    rules: Record,
    state: Record,
    player: Record,
    table: Table,
    work: Record,
    recorder: _Recorder,
    game: int,
    new_position: bool,
) -> Choice:
    """Draws one of the listed options by softmax, and records the decision if there is room."""
    experience, contenders, used = recorder.experience, recorder.contenders, recorder.used
    best = score_options(rules, state, player, table, work, new_position)[1]
    found = _find_contenders(work, contenders, best - CONTENDING_WITHIN * recorder.temperature)
    if found == 0:
        return option(work, 0)
    chosen, total = 0, 0.0
    for place in range(found):
        weight = math.exp((work.score[contenders[place]] - best) / recorder.temperature)
        total += weight
        chosen = place if unit(choice_bits(state)) * total < weight else chosen
    if used[0] < len(experience.decisions):
        decision = experience.decisions[used[0]]
        decision.game, decision.contenders, decision.chosen = game, found, chosen
        lanes = work.values.shape[1]
        encoded = (work.count - 1) // lanes
        for place in range(found):
            batch, lane = contenders[place] // lanes, contenders[place] % lanes
            if batch != encoded:
                encode_options(rules, state, player, table.known[0], work, batch * lanes)
                encoded = batch
            for column in range(len(recorder.rows)):
                experience.inputs[used[1], column] = work.values[recorder.rows[column], lane]
            experience.scores[used[1]] = work.score[contenders[place]]
            used[1] += 1
    used[0] += 1
    return option(work, contenders[chosen])


@compiled
def _explore_games(
    rules: Record,
    table: Table,
    lineup: Array,
    schedule: Schedule,
    state: Record,
    work: Record,
    recorder: _Recorder,
) -> None:
    for game in range(schedule.games):
        deal(rules, state, schedule.seed, schedule.first + game)
        seat, decisions = (schedule.first + game) % rules.seats, 0
        while state.phase != OVER:
            player = table.players[lineup[seat_after(rules, state.actor, rules.seats - seat)]]
            decisions += state.actor == seat
            if state.actor == seat and (state.phase == TURN or picks_spare_cards(rules, player)):
                list_decisions(rules, state, player.winnable_only, work)
                move = option(work, 0)
                if work.count > 1:
                    move = _explore(rules, state, player, table, work, recorder, game, True)
                if move.action <= SPELL:
                    list_card_choices(rules, state, move, work)
                    if work.count > 1:
                        move = _explore(rules, state, player, table, work, recorder, game, False)
            else:
                move = any_reflex_move(rules, state, player, table, work)
            step(rules, state, move)
        note_outcome(rules, state, seat, decisions, recorder.experience.outcomes[game])


def _explore_block(batch: Batch, rows: Array, temperature: float, done: int) -> Experience:
    games = min(GAMES_PER_BLOCK, batch.schedule.games - done)
    schedule = batch.schedule._replace(first=batch.schedule.first + done, games=games)
    shared = batch.rules[0], batch.roster.table, batch.lineups[0], schedule
    room = games * _USUAL_DECISIONS
    while True:
        used = np.zeros(2, np.int64)
        experience = Experience(
            np.zeros(games, OUTCOME),
            np.empty(room, DECISION),
            np.empty((room * MOST_CONTENDERS, len(rows)), np.float32),
            np.empty(room * MOST_CONTENDERS, np.float32),
        )
        contenders = np.zeros(MOST_CONTENDERS + 1, np.int64)
        recorder = _Recorder(experience, rows, used, contenders, temperature)
        batch.specialised(_explore_games)(*shared, np.zeros(1, STATE)[0], new_work(), recorder)
        if used[0] <= room:
            break
        room = int(used[0])
    outcomes, decisions, inputs, scores = experience
    decisions["game"][: used[0]] += done
    return Experience(outcomes, decisions[: used[0]], inputs[: used[1]], scores[: used[1]])


def explore(
    arena: Arena, lineup: Lineup, seed: int, games: int, first: int, temperature: float
) -> Experience:
    """Plays on this machine's cores, whatever the backend. Nobody in `lineup` may search."""
    assert lineup[0].network is not None
    batch = arena.pack([lineup], arena.schedule(seed, games, first))
    rows = np.array(lineup[0].network.encoder.rows, np.int64)
    with arena.on_the_clock(games):
        blocks = joblib.Parallel(arena.compute.jobs or core_count(), backend="threading")(
            joblib.delayed(_explore_block)(batch, rows, float(temperature), done)
            for done in range(0, games, GAMES_PER_BLOCK)
        )
    return Experience(*map(np.concatenate, zip(*blocks, strict=True)))
