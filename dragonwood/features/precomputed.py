"""The inputs that follow from the rules alone, worked out once."""

import functools

import numpy as np

from dragonwood.features.catalog import NAMED_CARDS, ROWS, card_feature
from dragonwood.features.records import PRECOMPUTED
from dragonwood.features.rival_odds import rival_odds
from dragonwood.game.engine.pack_rules import pack_rules
from dragonwood.game.engine.records import EMPTY, KINDS, SPELL, SPELL_VALUE
from dragonwood.game.rules import FEWEST_SEATS, MOST_DICE, Rules
from dragonwood.jit.decorators import Array


@functools.lru_cache(maxsize=64)
def precomputed_inputs(rules: Rules) -> Array:
    array = np.zeros(1, PRECOMPUTED)
    known, packed = array[0], pack_rules(rules, FEWEST_SEATS)[0]
    known.sizes[:] = np.minimum(np.arange(MOST_DICE + 1) / 6, 1)
    known.value[:EMPTY, :KINDS] = np.minimum(packed.value[:EMPTY] / 15, 1)
    known.value[:EMPTY, SPELL] = SPELL_VALUE / 15
    known.points[:] = np.minimum(packed.points / 7, 1)
    known.grants[:] = np.minimum(packed.grants / 2, 1)
    for index, card in enumerate(rules.cards):
        if card.name in NAMED_CARDS:
            known.card_rows[index] = ROWS[card_feature(card.name)]
    known.rival_odds[:] = rival_odds(rules)
    return array
