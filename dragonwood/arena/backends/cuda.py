"""Playing a batch on an NVIDIA GPU: the same rule functions, one game a thread."""

import importlib
import warnings
from dataclasses import replace

import numpy as np

from dragonwood.arena.batch import NO_LOG, Batch
from dragonwood.arena.kernel import OUTCOME, play_fixture
from dragonwood.errors import InputError
from dragonwood.features.records import work_dtype
from dragonwood.game.engine.records import STATE
from dragonwood.jit.decorators import Array

THREADS_PER_BLOCK = 128
BLOCKS_PER_PROCESSOR = 4
SHARE_OF_FREE_MEMORY = 0.5
WORK = work_dtype(lanes=1)
_NO_GPU = (
    "--backend cuda needs an NVIDIA GPU, its driver, and the gpu extra (in the checkout: "
    "pip install '.[gpu]'). No usable GPU was found; use --backend cpu."
)


class CudaBackend:
    def __init__(self) -> None:
        try:
            self._cuda = cuda = importlib.import_module("numba.cuda")
            available = cuda.is_available()
        except (ImportError, OSError, RuntimeError):
            available = False
        if not available:
            raise InputError(_NO_GPU)
        self._prepared: set[object] = set()
        self._simulated = "simulator" in cuda.jit.__module__
        self._blocks, self._block_size = 2, 2  # the simulator starts a real thread for each
        if not self._simulated:
            room = cuda.current_context().get_memory_info().free * SHARE_OF_FREE_MEMORY
            wanted = cuda.get_current_device().MULTIPROCESSOR_COUNT * BLOCKS_PER_PROCESSOR
            fit = int(room // (THREADS_PER_BLOCK * (WORK.itemsize + STATE.itemsize)))
            self._blocks, self._block_size = max(1, min(wanted, fit)), THREADS_PER_BLOCK
        self._threads = self._blocks * self._block_size
        self._scratch = [cuda.to_device(np.zeros(self._threads, dtype)) for dtype in (STATE, WORK)]

    def prepare(self, batch: Batch) -> None:
        if batch.roster.looks_ahead:
            raise InputError(
                "Players that look ahead (greedy, shooter, rollout, mcts, master) do not run on "
                "the GPU. Use --backend cpu or dask for them."
            )
        if batch.roster.plugins not in self._prepared:
            self.play(
                replace(batch, lineups=batch.lineups[:1], schedule=batch.schedule._replace(games=1))
            )
            self._prepared.add(batch.roster.plugins)

    def play(self, batch: Batch) -> Array:
        from dragonwood.arena.backends.cuda_kernel import gpu_kernel

        send = self._cuda.to_device
        outcomes = self._cuda.device_array(batch.fixtures, OUTCOME)
        kernel = gpu_kernel(batch.specialised(play_fixture), self._simulated)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "overflow encountered")  # hashes wrap by design
            kernel[self._blocks, self._block_size](
                send(batch.rules),
                tuple(map(send, batch.roster.table)),
                send(batch.lineups),
                tuple(batch.schedule),
                self._threads,
                *self._scratch,
                outcomes,
                tuple(map(send, NO_LOG)),
            )
        return np.asarray(outcomes.copy_to_host())
