"""A network that draws its moves by softmax and records them. It plays in the one game loop."""

import math
from typing import NamedTuple

from dragonwood.arena.experience import MOST_CONTENDERS, NO_FIXED_OPTION, decision_type
from dragonwood.games.dragonwood.engine.play import capture_chance
from dragonwood.games.dragonwood.engine.records import RELOAD, SPELL, TURN, Choice
from dragonwood.games.dragonwood.engine.rng import below, choice_bits, unit
from dragonwood.games.dragonwood.features.encode import encode_options, encode_position
from dragonwood.games.dragonwood.features.records import move_option, offer, option
from dragonwood.games.dragonwood.players.card_choice import cheapest_cards
from dragonwood.games.dragonwood.players.dispatch_no_search import any_reflex_move
from dragonwood.games.dragonwood.players.network_player import (
    offers_lone_cards_once,
    picks_spare_cards,
    score_options,
)
from dragonwood.games.dragonwood.players.options import (
    list_card_choices,
    list_decisions,
    list_exact_attacks,
    list_sizes,
)
from dragonwood.games.dragonwood.players.records import EVERYTHING, SIZES, Table
from dragonwood.jit.decorators import Array, Record, compiled, inlined, record_dtype

NO_RELOAD = NO_FIXED_OPTION
# How the dice fell against their odds, in captures and in points.
OWN_CAPTURES, OWN_POINTS, RIVAL_CAPTURES, RIVAL_POINTS, BEST_RIVAL_POINTS = range(5)
LUCKS = 5
DECISION = decision_type(LUCKS)  # the fixed option is the reload, which scores the threshold
PROGRESS = record_dtype(
    decisions="i8",
    rows="i8",
    # The attack whose dice are yet to be seen:
    attacker="i8",
    misses="i8",
    chance="f8",
    points="f8",
)
SEAT = record_dtype(episode="i8", last_decision="i8", moves="i8")
NOBODY = -1


class Recorder(NamedTuple):
    """Takes the place of a Table in the game loop."""

    players: Array
    table: Table
    observer: int  # the player that computes every recorded input
    temperature: float
    within: float  # of the best score; anything worse does not contend
    rows: Array  # of the features to record
    seats: Array  # SEAT records; those that do not explore have the episode NOBODY
    progress: Array  # one PROGRESS record
    contenders: Array
    decisions: Array
    inputs: Array
    scores: Array


@compiled
def _find_contenders(work: Record, contenders: Array, floor: float, start: int) -> int:
    """Beginning at a random `start` keeps ties from always shutting out the same options."""
    found = 0
    for step in range(start, start + work.count):
        index = step - work.count if step >= work.count else step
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
def _record(
    rules: Record, state: Record, recorder: Recorder, work: Record, found: int, encoded: int
) -> None:
    """`encoded` is the batch of options whose inputs are at hand."""
    observer, lanes = recorder.players[recorder.observer], work.values.shape[1]
    known, first, rows = recorder.table.known[0], recorder.progress[0].rows, recorder.rows
    for place in range(found):
        index = recorder.contenders[place]
        if index // lanes != encoded:
            encoded = index // lanes
            encode_options(rules, state, observer, known, work, encoded * lanes)
        inputs, lane = recorder.inputs[first + place], index % lanes
        for column in range(len(rows)):
            inputs[column] = work.values[rows[column], lane]
        recorder.scores[first + place] = work.score[index]


@compiled
def _draw(
    rules: Record, state: Record, recorder: Recorder, work: Record, encoded: int, reload: int
) -> Choice:
    """One of the scored options. The decision is recorded if there is room."""
    contenders, progress, best = recorder.contenders, recorder.progress[0], -math.inf
    for index in range(work.count):
        best = work.score[index] if work.score[index] > best else best
    start = below(choice_bits(state), work.count) if work.count > MOST_CONTENDERS else 0
    found = _find_contenders(work, contenders, best - recorder.within, start)
    if found == 0 or best == math.inf:
        return option(work, contenders[0] if found else 0)
    chosen, total, reload_place = 0, 0.0, NO_RELOAD
    for place in range(found):
        weight = math.exp((work.score[contenders[place]] - best) / recorder.temperature)
        total += weight
        chosen = place if unit(choice_bits(state)) * total < weight else chosen
        reload_place = place if contenders[place] == reload else reload_place
    fits = progress.rows + found <= len(recorder.scores)
    if fits and progress.decisions < len(recorder.decisions):
        decision, seat = recorder.decisions[progress.decisions], recorder.seats[state.actor]
        decision.episode, decision.contenders = seat.episode, found
        decision.chosen, decision.fixed = chosen, reload_place
        seat.last_decision = progress.decisions
        _record(rules, state, recorder, work, found, encoded)
    progress.decisions += 1
    progress.rows += found
    return option(work, contenders[chosen])


@inlined
def _last_batch(work: Record) -> int:
    return int((work.count - 1) // work.values.shape[1])


@compiled
def _list_attacks(rules: Record, state: Record, player: Record, table: Table, work: Record) -> None:
    """Scores each target, kind and size. Where the cards are a choice, its best ones stand in."""
    if player.menu == SIZES:
        list_sizes(rules, state, player.winnable_only, work)
        for index in range(work.count):
            kind, size = work.action[index], work.card_count[index]
            work.cards[index] = cheapest_cards(rules, state.hand[state.actor], kind, size)
    else:
        lone_once = offers_lone_cards_once(rules, player)
        list_exact_attacks(rules, state, player.winnable_only, lone_once, work, 0)
    score_options(rules, state, table.players[player.estimator], table, work, True)
    last = -1
    for index in range(work.count):
        is_new = (
            last < 0
            or work.card_count[index] != work.card_count[last]
            or work.action[index] != work.action[last]
            or work.slot[index] != work.slot[last]
        )
        last += is_new
        if is_new or work.score[index] > work.score[last]:
            move_option(work, index, last)
    work.count = last + 1


@compiled
def _explore(
    rules: Record, state: Record, player: Record, recorder: Recorder, work: Record
) -> Choice:
    """First the sort of move, then an attack's exact cards."""
    table, scores_everything = recorder.table, player.menu == EVERYTHING
    reload = encoded = NO_RELOAD
    if scores_everything:
        list_decisions(rules, state, player.winnable_only, work)
    else:
        _list_attacks(rules, state, player, table, work)
        reload = work.count
        offer(work, RELOAD, 0, 0, 0, 0)
        work.score[reload] = player.threshold
    move = option(work, 0)
    if work.count > 1:
        if scores_everything:
            score_options(rules, state, player, table, work, True)
            encoded = _last_batch(work)
        else:
            encode_position(rules, state, table.players[recorder.observer], table.known[0], work)
        move = _draw(rules, state, recorder, work, encoded, reload)
    if move.action <= SPELL and player.menu != SIZES:
        list_card_choices(rules, state, move, work)
        if work.count > 1:
            score_options(rules, state, table.players[player.estimator], table, work, False)
            encoded = _last_batch(work) if scores_everything else NO_RELOAD
            move = _draw(rules, state, recorder, work, encoded, NO_RELOAD)
    return move


@compiled
def note_luck(rules: Record, state: Record, recorder: Recorder) -> None:
    """Charges the latest attack's luck to each exploring seat's latest decision."""
    progress = recorder.progress[0]
    attacker, progress.attacker = progress.attacker, NOBODY
    if attacker == NOBODY:
        return
    captured = state.misses[attacker] == progress.misses
    luck = captured - progress.chance
    before = state.points[attacker] - captured * progress.points
    for seat in range(rules.seats):
        if recorder.seats[seat].last_decision == NOBODY:
            continue
        lucks = recorder.decisions[recorder.seats[seat].last_decision].luck
        if seat == attacker:
            lucks[OWN_CAPTURES] += luck
            lucks[OWN_POINTS] += luck * progress.points
            continue
        lucks[RIVAL_CAPTURES] += luck
        lucks[RIVAL_POINTS] += luck * progress.points
        leading = before
        for rival in range(rules.seats):
            if rival not in (seat, attacker):
                leading = max(leading, state.points[rival])
        lucks[BEST_RIVAL_POINTS] += luck * max(0.0, before + progress.points - leading)


@compiled
def exploring_move(
    rules: Record, state: Record, player: Record, recorder: Recorder, work: Record
) -> Choice:
    """The move of the seat to act, in a game that is recorded for learning."""
    note_luck(rules, state, recorder)
    seat, progress = recorder.seats[state.actor], recorder.progress[0]
    seat.moves += 1
    if seat.episode != NOBODY and (state.phase == TURN or picks_spare_cards(rules, player)):
        move = _explore(rules, state, player, recorder, work)
    else:
        move = any_reflex_move(rules, state, player, recorder.table, work)
    if move.action <= SPELL:
        progress.attacker, progress.misses = state.actor, state.misses[state.actor]
        progress.chance = capture_chance(rules, state, move)
        progress.points = rules.points[state.landscape[move.slot]]
    return move
