"""The same games in plain Python: the baseline for speed, and a check on the compiler."""

import numpy as np

from dragonwood.arena.batch import NO_LOG, Batch
from dragonwood.arena.kernel import OUTCOME, play_fixture
from dragonwood.compiling.decorators import Array
from dragonwood.compiling.variants import retargeted
from dragonwood.game.layout import STATE
from dragonwood.players.layout import work_dtype


def play_uncompiled(batch: Batch) -> Array:
    play = retargeted(batch.specialised(play_fixture))
    shared = batch.rules[0], batch.roster.own_table(), batch.lineups, batch.schedule
    scratch = np.zeros(1, STATE)[0], np.zeros(1, work_dtype(lanes=1))[0]
    outcomes = np.zeros(batch.fixtures, OUTCOME)
    with np.errstate(all="ignore"):  # hashes wrap by design
        for fixture, outcome in enumerate(outcomes):
            play(*shared, fixture, *scratch, outcome, NO_LOG)
    return outcomes
