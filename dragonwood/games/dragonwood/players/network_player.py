"""How a network chooses: list the options, score each, play the best."""

import math

from dragonwood.games.dragonwood.engine.records import RELOAD, SPELL, TURN, Choice, choice
from dragonwood.games.dragonwood.features import parts
from dragonwood.games.dragonwood.features.card_sums import sum_options, sum_position
from dragonwood.games.dragonwood.features.encode import encode_options, encode_position
from dragonwood.games.dragonwood.features.panels import (
    PANEL_NODES,
    sum_option_inputs,
    sum_position_inputs,
)
from dragonwood.games.dragonwood.features.records import move_option, option
from dragonwood.games.dragonwood.players.card_choice import cheapest_cards, spare_card
from dragonwood.games.dragonwood.players.options import (
    ALL_LISTED,
    list_card_choices,
    list_exact_attacks,
    list_moves,
    list_sizes,
)
from dragonwood.games.dragonwood.players.records import EVERYTHING, SIZES, Table
from dragonwood.jit.decorators import Array, Record, compiled, inlined, shared
from dragonwood.jit.simd import first_highest, load, store_from
from dragonwood.networks.forward import run_nodes

ESTIMATE_WITHIN = 1e-9


@compiled
def run_network(player: Record, nodes: Array, links: Array, work: Record) -> int:
    """Computes every node for every lane, and returns the output's row."""
    run_nodes(work.values, nodes, links, int(player.first_node), int(player.end_node))
    return int(nodes[player.end_node - 1].row)


@shared
def score_options(
    rules: Record, state: Record, player: Record, table: Table, work: Record, new_position: bool
) -> tuple[int, float]:
    """Scores the listed options. Returns the first best one and its score; NaN never wins."""
    if new_position:
        encode_position(rules, state, player, table.known[0], work)
        if player.reads & parts.SUMMED_CARDS:
            sum_position(rules, state, player, table.card_sums, work)
        for panel in range(player.end_panel - player.first_panel):
            sum_position_inputs(table.panels[player.first_panel + panel], work, panel * PANEL_NODES)
    first, best, best_score = 0, 0, -math.inf
    work.end_measured = 0  # the options are new
    while first < work.count:
        lanes = encode_options(rules, state, player, table.known[0], work, first)
        if player.reads & parts.SUMMED_CARDS:
            sum_options(state, player, table.card_sums, work, first)
        for panel in range(player.end_panel - player.first_panel):
            sum_option_inputs(table.panels[player.first_panel + panel], work, panel * PANEL_NODES)
        output = run_network(player, table.nodes, table.links, work)
        scores = load(work.values, output)
        store_from(work.score, first, scores)
        lane, score = first_highest(scores, lanes, best_score)
        best, best_score = first + lane if score > best_score else best, score
        first += lanes
    return best, best_score


@inlined
def _choose_everything(
    rules: Record, state: Record, player: Record, table: Table, work: Record
) -> Choice:
    """First the sort of move, then an attack's exact cards: far fewer scores than all at once."""
    tells_cards_apart = player.reads & parts.EXACT_CARDS != 0
    list_moves(rules, state, player.winnable_only, tells_cards_apart, work)
    if work.count == 1:
        return option(work, 0)
    best = score_options(rules, state, player, table, work, True)[0]
    move = option(work, best)
    if move.action > SPELL:
        return move
    if tells_cards_apart:
        list_card_choices(rules, state, move, work)
        if work.count > 1:
            move = option(work, score_options(rules, state, player, table, work, False)[0])
    elif move.action != SPELL and not move.one_use:
        cards = cheapest_cards(rules, state.hand[state.actor], move.action, work.card_count[best])
        move = choice(move.action, move.slot, 0, cards)
    return move


@inlined
def _choose_size(
    rules: Record, state: Record, player: Record, table: Table, work: Record
) -> Choice:
    hand = state.hand[state.actor]
    list_sizes(rules, state, player.winnable_only, work)
    if player.reads & parts.EXACT_CARDS:
        for index in range(work.count):
            kind, size = work.action[index], work.card_count[index]
            work.cards[index] = cheapest_cards(rules, hand, kind, size)
    if work.count:
        best, score = score_options(rules, state, player, table, work, True)
        if score > player.threshold:
            kind, size = work.action[best], work.card_count[best]
            return choice(kind, work.slot[best], 0, cheapest_cards(rules, hand, kind, size))
    return choice(RELOAD, 0, 0, 0)


@inlined
def _keep_options_from(work: Record, floor: float) -> None:
    kept = 0
    for index in range(work.count):
        if work.score[index] >= floor:
            move_option(work, index, kept)
            kept += 1
    work.count = kept


@inlined
def offers_lone_cards_once(rules: Record, player: Record) -> bool:
    """If it cannot tell kinds of attack apart, a lone card ties with itself and the first wins."""
    return player.reads & (parts.TARGETS | parts.RICH) == 0 and not rules.narrow_menu


@inlined
def _choose_cards(
    rules: Record, state: Record, player: Record, table: Table, work: Record
) -> Choice:
    """The estimator rounds differently, so the network itself settles whatever is close."""
    estimator = table.players[player.estimator]
    lone_once = offers_lone_cards_once(rules, player)
    move, to_beat, start = choice(RELOAD, 0, 0, 0), player.threshold, 0
    while start != ALL_LISTED:
        rest = list_exact_attacks(rules, state, player.winnable_only, lone_once, work, start)
        best, score = score_options(rules, state, estimator, table, work, start == 0)
        doubt = ESTIMATE_WITHIN * (1.0 + abs(score))
        if estimator.reads & parts.SUMMED_CARDS and score > to_beat - doubt and doubt < math.inf:
            _keep_options_from(work, score - doubt)
            best = 0
            if work.count > 1 or score < to_beat + doubt or rest != ALL_LISTED:
                best, score = score_options(rules, state, player, table, work, False)
        if score > to_beat:
            move, to_beat = option(work, best), score
        start = rest
    return move


@inlined
def picks_spare_cards(rules: Record, player: Record) -> bool:
    """Whether the network itself chooses what to discard or pass."""
    return player.menu == EVERYTHING and not rules.narrow_menu


@inlined
def network_move(
    rules: Record, state: Record, player: Record, table: Table, work: Record
) -> Choice:
    """The move that the player's network scores highest."""
    if state.phase != TURN and not picks_spare_cards(rules, player):
        return spare_card(rules, state)
    if player.menu == EVERYTHING:
        return _choose_everything(rules, state, player, table, work)
    if player.menu == SIZES:
        return _choose_size(rules, state, player, table, work)
    return _choose_cards(rules, state, player, table, work)
