"""Games in which a network explores, with each of its decisions kept for learning."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from dragonwood.arena.arena import Arena
from dragonwood.arena.batch import NO_LOG, Batch
from dragonwood.arena.exploring import (
    DECISION,
    MOST_CONTENDERS,
    NOBODY,
    PROGRESS,
    SEAT,
    Recorder,
    exploring_move,
    note_luck,
)
from dragonwood.arena.kernel import OUTCOME, Log, Schedule, note_outcome, play_fixture
from dragonwood.features.records import new_work
from dragonwood.game.engine.play import seat_after
from dragonwood.game.engine.records import STATE
from dragonwood.jit.decorators import Array, Record, compiled
from dragonwood.jit.variants import with_swapped
from dragonwood.networks.network import Network
from dragonwood.players.dispatch_no_search import reflex_move
from dragonwood.players.player import Player, network_player

GAMES_PER_BLOCK = 128
_USUAL_DECISIONS, _USUAL_ROWS = 64, 256  # an episode's, with room to spare

Table = Sequence[Player | None]  # the other seats; None is the explorer itself


class Experience(NamedTuple):
    """Each decision's contenders lie one after another in `inputs` and `scores`, the best first.

    An episode is one exploring seat in one game. Its decisions are together, and in order.
    """

    outcomes: Array  # by episode
    decisions: Array
    inputs: Array
    scores: Array
    tables: Array  # by episode: the index of its table


@dataclass(frozen=True)
class Explorer:
    network: Network
    temperature: float = 1.0
    within: float = 5.0  # temperatures of the best score; anything worse does not contend
    extra_rows: tuple[int, ...] = ()  # of features to record after the network's own inputs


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
            *(table.players, table, observer, temperature, within * temperature, rows),
            *(np.zeros(explores.shape[1], SEAT), progress, np.zeros(MOST_CONTENDERS + 1, np.int64)),
            *(decisions, inputs, scores),
        )
        scratch = np.zeros(1, STATE)[0], new_work()
        games = batch.lineups, explores, batch.schedule
        kernel(batch.rules[0], recorder, *games, *scratch, outcomes, NO_LOG)
        decision_count, row_count = int(progress[0].decisions), int(progress[0].rows)
        if decision_count <= decision_room and row_count <= row_room:
            kept = decisions[:decision_count], inputs[:row_count], scores[:row_count]
            block = Experience(outcomes, *kept, tables)
            return _by_episode(block) if explores[:, 1:].any() else block
        decision_room, row_room = decision_count, row_count


def starts_of(counts: Array) -> Array:
    """Where each of several runs begins, when they lie one after another."""
    return np.asarray(np.cumsum(counts) - counts)


def rows_of(counts: Array, picked: Array) -> Array:
    """The rows of the `picked` decisions' contenders."""
    sizes = counts[picked]
    firsts = np.repeat(starts_of(counts)[picked] - starts_of(sizes), sizes)
    return np.asarray(firsts + np.arange(sizes.sum()))


def _by_episode(block: Experience) -> Experience:
    order = np.argsort(block.decisions["episode"], kind="stable")
    rows = rows_of(block.decisions["contenders"], order)
    return block._replace(
        decisions=block.decisions[order], inputs=block.inputs[rows], scores=block.scores[rows]
    )


def explore(
    arena: Arena, explorer: Explorer, tables: Sequence[Table], seed: int, games: int, first: int
) -> list[Experience]:
    """Blocks of games, which take turns at `tables`. Nobody there may look ahead."""
    tasks, sizes, done = [], np.array([len(table) for table in tables]), 0
    for rivals in np.unique(sizes).tolist():
        until = games * int((sizes <= rivals).sum()) // len(tables)
        if until > done:
            seated = arena.with_seats(rivals + 1)
            schedule = seated.schedule(seed, until - done, first + done)
            tasks += _tasks(seated, explorer, tables, np.flatnonzero(sizes == rivals), schedule)
        done = until
    with arena.on_the_clock(games):
        return arena.spread(_explore_block, tasks)


def _tasks(
    arena: Arena, explorer: Explorer, tables: Sequence[Table], picked: Array, schedule: Schedule
) -> list[tuple[Any, ...]]:
    network, tables = explorer.network, [tables[index] for index in picked]
    observer = network_player(network, reads_everything=True)
    # Other encoders score many more options than they record, and score them cheaply.
    player = observer if network.encoder.name == "rich" else network_player(network)
    lineups = [(player, *(other or player for other in table)) for table in tables]
    explores = np.array([(True, *(other is None for other in table)) for table in tables])
    whole = arena.pack([*lineups, (observer,) * arena.seats], schedule)
    rows = np.array([*network.encoder.rows, *explorer.extra_rows], np.int64)
    shared = int(whole.lineups[-1, 0]), rows, float(explorer.temperature), float(explorer.within)
    tasks = []
    for done in range(0, schedule.games, GAMES_PER_BLOCK):
        count = min(GAMES_PER_BLOCK, schedule.games - done)
        turns = (done + np.arange(min(count, len(tables)))) % len(tables)
        part = schedule._replace(first=schedule.first + done, games=count)
        batch = replace(whole, lineups=whole.lineups[turns], schedule=part)
        tasks.append((batch, explores[turns], picked[turns], *shared))
    return tasks


def all_decisions(blocks: Sequence[Experience]) -> Array:
    """Their episodes are numbered on from one block to the next."""
    decisions = np.concatenate([block.decisions for block in blocks])
    firsts = starts_of(np.array([len(block.outcomes) for block in blocks]))
    decisions["episode"] += np.repeat(firsts, [len(block.decisions) for block in blocks])
    return decisions


def joined(blocks: Sequence[Experience]) -> Experience:
    whole = Experience(*map(np.concatenate, zip(*blocks, strict=True)))
    return whole._replace(decisions=all_decisions(blocks))
