"""What the search players know: their rivals, their value, and the draws that they imagine."""

from collections import Counter

import numpy as np
import pytest

from dragonwood.arena.arena import Arena
from dragonwood.arena.backends.compute import Compute
from dragonwood.games.dragonwood.engine.pack_rules import pack_rules
from dragonwood.games.dragonwood.engine.records import RELOAD, TURN, Choice
from dragonwood.games.dragonwood.features.records import new_work
from dragonwood.games.dragonwood.game import Game, records_of
from dragonwood.games.dragonwood.kernels.tracing import trace_games
from dragonwood.games.dragonwood.players.catalog import WHOLE_GAME, load_player
from dragonwood.games.dragonwood.players.roster import pack_players
from dragonwood.games.dragonwood.players.search.determinize import determinize, imagine_move
from dragonwood.games.dragonwood.players.search.rival_models import sample_bots
from dragonwood.games.dragonwood.players.search.value import game_value, trial_value
from dragonwood.games.dragonwood.rules.rule_set import BUILT_IN, OFFICIAL, SIMPLE
from dragonwood.games.dragonwood.upgrade import upgrade_run

RELOADING = Choice(RELOAD, 0, 0, 0)


def first_seats_turns(rules, names, games):
    """For each game, the positions of seat 0's turns, and the end."""
    lineup = [load_player(name, rules) for name in names]
    with Arena(rules, len(names), Compute(1)) as arena:
        for trace in trace_games(arena.rules, arena.seats, lineup, 5, games, seat=0):
            states = trace.states
            yield states[(states["actor"] == 0) & (states["phase"] == TURN)], states[-1]


@pytest.mark.parametrize(
    "rivals",
    [("tuned",) * 3, ("champion",) * 3, ("utility", "retuned", "champion"), ("plain",)],
    ids="-".join,
)
def test_master_tells_rule_bots_from_sound_players_by_mid_game(rivals):
    table = pack_players([load_player("master", SIMPLE)], SIMPLE).table
    rules = pack_rules(SIMPLE, 1 + len(rivals))[0]
    drawn = [
        sample_bots(rules, turns[len(turns) // 2], table.players[0], table, np.uint64(key))
        for key, (turns, _) in enumerate(first_seats_turns(SIMPLE, ("champion", *rivals), 400))
    ]
    for seat, name in enumerate(rivals, 1):
        as_bot = np.mean([bots >> seat & 1 for bots in drawn])
        # A lone bot has no others of its kind to add to the evidence, and starts at 0.3.
        sure = 0.8 if rivals.count(name) > 1 else 0.5
        assert as_bot < 0.3 if name in ("champion", "utility") else as_bot > sure


@pytest.mark.parametrize(("model", "bots"), [("tuned", 0b1110), ("utility", 0)])
def test_a_model_that_is_given_is_not_second_guessed(model, bots):
    table = pack_players([load_player(f"master:model={model}", SIMPLE)], SIMPLE).table
    position = *records_of(Game(SIMPLE)), table.players[0], table
    assert {sample_bots(*position, np.uint64(key)) for key in range(20)} == {bots}


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize(("rivals", "bots"), [(("champion",) * 3, 0), (("tuned",) * 3, 0b1110)])
def test_the_learned_value_fits_the_shipped_champion(name, rivals, bots):
    """If this fails after a change of champion, run scripts/results/train_search.py."""
    table = pack_players([load_player("master", BUILT_IN[name])], BUILT_IN[name]).table
    rules, work, pairs = pack_rules(BUILT_IN[name], 1 + len(rivals))[0], new_work(), []
    for turns, end in first_seats_turns(BUILT_IN[name], ("champion", *rivals), 400):
        table.trials[0] = turns[2 * len(turns) // 3]
        value = trial_value(rules, 0, bots, table.players[0], table, work)
        pairs.append((value, game_value(rules, end, 0)))
    values, results = np.transpose(pairs)
    assert values.mean() == pytest.approx(results.mean(), abs=0.05)
    assert np.mean((values - results) ** 2) < 0.95 * results.var()


def test_imagined_draws_are_fair_and_do_not_hang_on_a_rivals_reload():
    game, table = Game(OFFICIAL, 2, seed=1), pack_players([], OFFICIAL).table
    (rules, state), trial, deals = records_of(game), table.trials[0], 2000

    def drawn(key, seats):
        determinize(rules, state, table, np.uint64(key))
        for seat in seats:
            trial.actor = trial.current = seat
            before = int(trial.hand[seat])
            imagine_move(rules, trial, RELOADING)
        return int(trial.hand[seat]) & ~before

    alone = [drawn(key, [0]) for key in range(deals)]
    counts = Counter(cards for cards in alone if cards.bit_count() == 1)
    expected = counts.total() / (60 - len(game.hand(0)))
    assert sum((n - expected) ** 2 / expected for n in counts.values()) < 90  # chi², 54 degrees
    assert counts.total() / deals == pytest.approx(
        1 - OFFICIAL.ladybugs / state.deck_left, abs=0.02
    )
    assert np.mean([drawn(key, [1, 0]) == alone[key] for key in range(200)]) > 0.8


def test_with_a_rule_file_imagined_games_go_to_their_end_unless_told():
    def horizon(spec, rules):
        return dict(load_player(spec, rules).settings)["horizon"]

    house = SIMPLE.changed(hand_limit=6)
    assert horizon("master", SIMPLE) < WHOLE_GAME == horizon("master", house)
    assert horizon("mcts", house) == WHOLE_GAME and horizon("mcts:horizon=3", house) == 3


def as_released(spec):
    record = {"inputs": {"opponents": [spec]}}
    upgrade_run(record)
    return record["inputs"]["opponents"][0]


def test_a_stored_searcher_keeps_the_settings_that_it_had():
    assert as_released("tuned") == "tuned" and as_released("Champion") == "champion-1"
    assert as_released("inputs/champion.json") == "inputs/champion.json"
    assert as_released("rollout:base=champion,width=2") == "rollout:base=champion-1,width=2"
    assert as_released("master:budget=9").startswith("master:base=champion-1,model=tuned,")
    old = load_player(as_released("mcts:model=ev:a=0.25,b=1,budget=9"), SIMPLE)
    assert dict(old.settings) == {"budget": 9, "width": 4, "horizon": 1000, "exploration": 0.5}
    assert dict(old.helpers)["bot_model"].settings == (("a", 0.25), ("b", 1.0))
