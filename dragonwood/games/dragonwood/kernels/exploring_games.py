"""Blocks of games in which a network explores, with each of its decisions kept for learning."""

import functools
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from dragonwood.arena.batch import Schedule
from dragonwood.arena.experience import MOST_CONTENDERS, Experience, Explorer, Opponents, by_episode
from dragonwood.arena.player import network_player
from dragonwood.games.dragonwood.engine.play import seat_after
from dragonwood.games.dragonwood.engine.records import STATE
from dragonwood.games.dragonwood.features.catalog import ROWS
from dragonwood.games.dragonwood.features.encoders import encoder_of
from dragonwood.games.dragonwood.features.parts import parts_for
from dragonwood.games.dragonwood.features.records import new_work
from dragonwood.games.dragonwood.kernels.batch import NO_LOG, Batch, pack
from dragonwood.games.dragonwood.kernels.exploring import (
    DECISION,
    NOBODY,
    PROGRESS,
    SEAT,
    Recorder,
    exploring_move,
    note_luck,
)
from dragonwood.games.dragonwood.kernels.game_loop import OUTCOME, Log, note_outcome, play_fixture
from dragonwood.games.dragonwood.players.dispatch_no_search import reflex_move
from dragonwood.games.dragonwood.rules.rule_set import Rules
from dragonwood.jit.decorators import Array, Record, compiled
from dragonwood.jit.variants import with_swapped

GAMES_PER_BLOCK = 128
_USUAL_DECISIONS, _USUAL_ROWS = 64, 256  # an episode's, with room to spare


@compiled
def _explore_games(
    rules: Record,
    recorder: Recorder,
    lineups: Array,
    explores: Array,
    schedule: Schedule,
    state: Record,
    work: Record,
    outcomes: Array,
    log: Log,
) -> None:
    episodes = 0
    for game in range(schedule.games):
        first_seat, table = (schedule.first + game) % rules.seats, game % len(lineups)
        first_episode = episodes
        for place in range(rules.seats):
            seat = recorder.seats[seat_after(rules, first_seat, place)]
            seat.episode = episodes if explores[table, place] else NOBODY
            seat.last_decision, seat.moves = NOBODY, 0
            episodes += explores[table, place]
        fixture, outcome = table * schedule.games + game, outcomes[first_episode]
        play_fixture(rules, recorder, lineups, schedule, fixture, state, work, outcome, log)  # type: ignore[arg-type]
        note_luck(rules, state, recorder)
        for number in range(rules.seats):
            seat = recorder.seats[number]
            if seat.episode > first_episode:
                note_outcome(rules, state, number, seat.moves, outcomes[seat.episode])


@functools.cache
def _kernel() -> Any:
    return with_swapped(_explore_games, reflex_move, exploring_move)


def _explore_block(
    batch: Batch,
    explores: Array,
    indexes: Array,
    observer: int,
    rows: Array,
    temperature: float,
    within: float,
) -> Experience:
    turns = np.arange(batch.schedule.games) % len(explores)
    tables = np.repeat(indexes[turns], explores.sum(axis=1)[turns])
    episodes = len(tables)
    decision_room, row_room = episodes * _USUAL_DECISIONS, episodes * _USUAL_ROWS
    table, kernel = batch.roster.table, batch.specialised(_kernel())
    while True:
        outcomes, progress = np.zeros(episodes, OUTCOME), np.zeros(1, PROGRESS)
        progress[0].attacker = NOBODY
        decisions, scores = np.zeros(decision_room, DECISION), np.empty(row_room, np.float32)
        inputs = np.empty((row_room, len(rows)), np.float32)
        recorder = Recorder(
            players=table.players,
            table=table,
            observer=observer,
            temperature=temperature,
            within=within * temperature,
            rows=rows,
            seats=np.zeros(explores.shape[1], SEAT),
            progress=progress,
            contenders=np.zeros(MOST_CONTENDERS + 1, np.int64),
            decisions=decisions,
            inputs=inputs,
            scores=scores,
        )
        scratch = np.zeros(1, STATE)[0], new_work()
        games = batch.lineups, explores, batch.schedule
        kernel(batch.rules[0], recorder, *games, *scratch, outcomes, NO_LOG)
        decision_count, row_count = int(progress[0].decisions), int(progress[0].rows)
        if decision_count <= decision_room and row_count <= row_room:
            kept = decisions[:decision_count], inputs[:row_count], scores[:row_count]
            block = Experience(outcomes, *kept, tables)
            return by_episode(block) if explores[:, 1:].any() else block
        decision_room, row_room = decision_count, row_count


def exploration_tasks(
    rules: Rules, explorer: Explorer, tables: Mapping[int, Opponents], schedule: Schedule
) -> list[Callable[[], Experience]]:
    """A task for each block of games. See `Environment.exploration`."""
    network, encoder = explorer.network, encoder_of(explorer.network)
    observer = network_player(network, reads_everything=True)
    # Other encoders score many more options than they record, and score them cheaply.
    player = observer if encoder.name == "rich" else network_player(network)
    lineups = [(player, *(other or player for other in table)) for table in tables.values()]
    explores = np.array([(True, *(other is None for other in table)) for table in tables.values()])
    seats, indexes = len(lineups[0]), np.array(list(tables))
    whole = pack(rules, seats, [*lineups, (observer,) * seats], schedule)
    rows = np.array([*encoder.rows, *(ROWS[name] for name in explorer.extra_inputs)], np.int64)
    if player is not observer:  # it only records, so it needs no more than what is recorded
        whole.roster.table.players["reads"][whole.lineups[-1, 0]] = parts_for(rows.tolist())
    tasks: list[Callable[[], Experience]] = []
    for done in range(0, schedule.games, GAMES_PER_BLOCK):
        count = min(GAMES_PER_BLOCK, schedule.games - done)
        turns = (done + np.arange(min(count, len(tables)))) % len(tables)
        part = schedule._replace(first=schedule.first + done, games=count)
        task = functools.partial(
            _explore_block,
            batch=replace(whole, lineups=whole.lineups[turns], schedule=part),
            explores=explores[turns],
            indexes=indexes[turns],
            observer=int(whole.lineups[-1, 0]),
            rows=rows,
            temperature=float(explorer.temperature),
            within=float(explorer.within),
        )
        tasks.append(task)
    return tasks
