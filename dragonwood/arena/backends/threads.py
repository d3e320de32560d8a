"""Playing a batch on this machine's cores."""

import contextlib
from collections.abc import Iterator

import joblib
import numpy as np

from dragonwood.arena.batch import Batch, Worker
from dragonwood.arena.kernel import OUTCOME
from dragonwood.jit.decorators import Array

LARGEST_BLOCK = 2048
LINKS_LIKE_A_GAME = 100  # so many links cost about as much as the rest of a game
BLOCKS_PER_THREAD = 16  # enough that no thread waits long for the last


def core_count() -> int:
    return int(joblib.cpu_count())


def _largest_block(batch: Batch) -> int:
    """About a twentieth of a second's worth of games."""
    table = batch.roster.table
    return LARGEST_BLOCK // (1 + len(table.links) // len(table.players) // LINKS_LIKE_A_GAME)


class ThreadBackend:
    def __init__(self, jobs: int | None, resources: contextlib.ExitStack) -> None:
        self._jobs = jobs or core_count()
        # The calling thread plays too, in short blocks, so it answers Ctrl-C and never polls.
        self._others = joblib.Parallel(self._jobs, backend="threading", return_as="generator")
        resources.enter_context(self._others)

    def prepare(self, batch: Batch) -> None:
        Worker(batch)

    def play(self, batch: Batch) -> Array:
        outcomes, stop = np.zeros(batch.fixtures, OUTCOME), np.zeros(1, np.bool_)
        share = batch.fixtures // (self._jobs * BLOCKS_PER_THREAD)
        block = 1 if batch.roster.searches else max(1, min(_largest_block(batch), share))
        starts = iter(range(0, batch.fixtures, block))
        workers = [Worker(batch, stop) for _ in range(min(self._jobs, batch.fixtures))]

        def drain(worker: Worker) -> None:
            for start in starts:
                if stop[0]:
                    return
                worker.play(start, outcomes[start : start + block])

        others: Iterator[None] = self._others(joblib.delayed(drain)(w) for w in workers[1:])
        try:
            drain(workers[0])
        except BaseException:
            stop[0] = True
            raise
        finally:
            list(others)
        return outcomes
