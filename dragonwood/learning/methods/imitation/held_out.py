"""Which saved games are held out, and the final test on them."""

from typing import Any

import numpy as np

from dragonwood.arena.experience import Array
from dragonwood.arena.player import Player, network_player
from dragonwood.arena.saved_games import SavedDecisions, SavedGame
from dragonwood.arena.seeds import stream_seed
from dragonwood.learning.experiments.experiment import Experiment
from dragonwood.learning.experiments.imitated_seat import SECTION
from dragonwood.learning.methods.imitation.settings import ImitationSettings
from dragonwood.networks.network import Network
from dragonwood.stats.intervals import mean_over_groups, rate_over_groups

FEWEST_TEST_DEALS = 4  # with fewer, the interval says nothing


def split(experiment: Experiment) -> tuple[list[list[SavedGame]], list[list[SavedGame]]]:
    """The games to fit and the games to test on, each as a list of deals in an order of chance.

    Decisions of one game resemble each other, and so do games of one deal, so neither is parted.
    """
    assert experiment.imitated is not None
    by_deal: dict[tuple[int, int], list[SavedGame]] = {}
    for game in experiment.imitated.games:
        by_deal.setdefault((game.seed, game.number), []).append(game)
    deals = list(by_deal.values())
    np.random.default_rng(stream_seed(experiment.seed, "held-out games")).shuffle(deals)
    share = experiment.read(SECTION, ImitationSettings).test_share
    tested = max(FEWEST_TEST_DEALS, round(share * len(deals)))
    return deals[tested:], deals[:tested]


def decisions_in(
    deals: list[list[SavedGame]], experiment: Experiment
) -> tuple[SavedDecisions, Array]:
    """The decisions of some deals, and for each the index of its deal."""
    games = [game for deal in deals for game in deal]
    deal_of_game = np.repeat(np.arange(len(deals)), list(map(len, deals)))
    decisions = experiment.rules.environment.saved_decisions(games)
    return decisions, deal_of_game[decisions.games]


def final_agreement(experiment: Experiment, champion: Network) -> dict[str, Any]:
    """The part `imitation` of result.json. Each player is asked for its move, as in a game."""
    fitted, tested = split(experiment)
    decisions, deals = decisions_in(tested, experiment)
    environment = experiment.rules.environment
    own, own_figures = _agreement(network_player(champion, "imitation"), decisions, deals)
    reference = environment.player(environment.reference_player)
    theirs, their_figures = _agreement(reference, decisions, deals)
    lead = mean_over_groups(own.astype(int) - theirs, deals)
    lessons = decisions.lessons(experiment.encoder)
    return {
        "fitted_games": sum(map(len, fitted)),
        "test_games": sum(map(len, tested)),
        "decisions": len(deals),
        "not_offered": sum(not lesson.is_offered for lesson in lessons),
        "similar_means": decisions.similar_means,
        "champion": own_figures,
        "reference": their_figures,
        "lead": lead.mean,
        "lead_ci95": np.clip(lead.interval, -1, 1).tolist(),
    }


def _agreement(
    player: Player, decisions: SavedDecisions, deals: Array
) -> tuple[Array, dict[str, Any]]:
    same, similar = decisions.likeness(player)
    rate = rate_over_groups(same, deals)
    return same, {
        "player": player.name,
        "agreement": rate.mean,
        "agreement_ci95": rate.interval,
        "similar": None if similar is None else float(similar.mean()),
    }
