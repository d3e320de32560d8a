"""Playing a batch on a Dask cluster, through joblib."""

import contextlib
import logging
import pickle
import zlib
from collections.abc import Callable, Sequence
from typing import Any

import joblib
import numpy as np

from dragonwood.arena.batch import Batch, Worker
from dragonwood.arena.kernel import OUTCOME
from dragonwood.errors import InputError
from dragonwood.jit.decorators import Array
from dragonwood.jit.disk_cache import source_key

CONNECT_SECONDS = 10
TASKS_PER_THREAD = 3
FEWEST_GAMES_A_TASK = 2000  # a task costs the scheduler a few milliseconds


def play_part(packed_batch: bytes, start: int, count: int) -> bytes:
    outcomes = np.zeros(count, OUTCOME)
    Worker(pickle.loads(zlib.decompress(packed_batch))).play(start, outcomes)
    return outcomes.tobytes()


def run_task(engine: str, function: Callable[..., Any], arguments: bytes) -> bytes:
    """It takes plain bytes: joblib would leave arrays on one worker, which may be lost."""
    if engine != source_key(function.__module__):
        raise InputError("A worker has another version of dragonwood. Install the same on all.")
    return pickle.dumps(function(*pickle.loads(arguments)))


class ClusterBackend:
    def __init__(self, address: str, resources: contextlib.ExitStack) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InputError(
                "--backend dask needs the cluster extra. In the checkout: pip install '.[cluster]'."
            ) from None
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(
                f"Cannot reach a Dask scheduler at {address} ({error}). Start one with "
                "`dask scheduler`, and give its address, such as tcp://127.0.0.1:8786."
            ) from None
        resources.enter_context(contextlib.closing(self._client))

    def _threads(self) -> int:
        while not (threads := sum(self._client.nthreads().values())):
            logging.getLogger("dragonwood").info("Waiting for a Dask worker to join.")
            self._client.wait_for_workers(1)
        return int(threads)

    def prepare(self, batch: Batch) -> None:
        """Each worker compiles during its first task."""

    def play(self, batch: Batch) -> Array:
        share = -(-batch.fixtures // (self._threads() * TASKS_PER_THREAD))
        size = share if batch.roster.searches else max(share, FEWEST_GAMES_A_TASK)
        packed, starts = zlib.compress(pickle.dumps(batch), 1), range(0, batch.fixtures, size)
        tasks = [(packed, start, min(size, batch.fixtures - start)) for start in starts]
        return np.frombuffer(bytearray().join(self.map(play_part, tasks)), OUTCOME)

    def map(self, function: Callable[..., Any], tasks: Sequence[Any]) -> list[Any]:
        engine = source_key(function.__module__)
        with joblib.parallel_config("dask", client=self._client, wait_for_workers_timeout=86_400):
            results = joblib.Parallel(n_jobs=-1, batch_size=1, pre_dispatch="all")(
                joblib.delayed(run_task)(engine, function, pickle.dumps(task)) for task in tasks
            )
        return [pickle.loads(result) for result in results]
