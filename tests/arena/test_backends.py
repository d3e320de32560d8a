import importlib.util
import os
import subprocess
import sys

import numpy as np
import pytest

from dragonwood.arena.arena import Arena
from dragonwood.game.rules import OFFICIAL
from dragonwood.players.catalog import load_player

ON_THE_SIMULATOR = """
import sys
import numpy as np
import dragonwood as dw
from dragonwood.arena.arena import Arena
from dragonwood.arena.backends.compute import Compute
from dragonwood.errors import InputError
from dragonwood.game.rules import OFFICIAL
from dragonwood.players.catalog import TRAINED, load_player

def lineups(*names):
    return [[load_player(name, OFFICIAL), load_player("tuned", OFFICIAL)] for name in names]

with Arena(OFFICIAL, 2, Compute(backend="cuda")) as gpu, Arena(OFFICIAL, 2) as cpu:
    for names, games in (("retuned", "plain"), 5), ((TRAINED / "bench-compact.json", "utility"), 1):
        assert np.array_equal(*(arena.play(lineups(*names), 1, games) for arena in (gpu, cpu)))
    try:
        gpu.play(lineups("greedy"), 1, 1)
    except InputError as error:
        print(error)
mixed = {"against": ["plain", "random"], "seats": 3, "games": 6}
(on_gpu,), (on_cpu,) = (dw.evaluate(["tuned"], **mixed, backend=b) for b in ("cuda", "cpu"))
assert (on_gpu.points_ci95, on_gpu.turns_per_game) == (on_cpu.points_ci95, on_cpu.turns_per_game)
"""


def python(*arguments, **environment):
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)


def test_the_cuda_simulator_plays_the_same_games_as_the_cpu():
    done = python("-c", ON_THE_SIMULATOR, NUMBA_ENABLE_CUDASIM="1")
    assert done.returncode == 0, done.stderr
    assert "do not run on the GPU" in done.stdout


def test_without_a_gpu_cuda_gives_one_clear_message():
    done = python(
        "-m", "dragonwood", "match", "tuned", "--backend", "cuda", CUDA_VISIBLE_DEVICES=""
    )
    assert done.returncode == 2
    assert done.stderr.count("\n") == 1
    assert "needs an NVIDIA GPU" in done.stderr


@pytest.mark.skipif(not importlib.util.find_spec("numba_cuda"), reason="needs the gpu extra")
def test_the_kernel_compiles_to_ptx(monkeypatch):
    """The simulator runs Python, so only this shows that the real compiler takes the code."""
    from types import SimpleNamespace

    from numba import cuda
    from numba.cuda.typing.typeof import typeof

    from dragonwood.arena.backends.cuda import WORK
    from dragonwood.arena.backends.cuda_kernel import build_kernel
    from dragonwood.arena.batch import NO_LOG
    from dragonwood.arena.kernel import OUTCOME, play_fixture
    from dragonwood.game.engine.records import STATE

    hopper = SimpleNamespace(compute_capability=(9, 0))
    monkeypatch.setattr("numba.cuda.dispatcher.get_current_device", lambda: hopper)
    with Arena(OFFICIAL) as arena:
        batch = arena.pack([[load_player("champion", OFFICIAL)] * 4], arena.schedule(0, 1))
    shared = batch.rules, tuple(batch.roster.table), batch.lineups, tuple(batch.schedule), 1
    arguments = *shared, *(np.zeros(1, kind) for kind in (STATE, WORK, OUTCOME)), tuple(NO_LOG)
    kernel = build_kernel(play_fixture, simulated=False)
    ptx, _ = cuda.compile_ptx(kernel, tuple(map(typeof, arguments)), cc=(9, 0))
    assert "popc.b64" in ptx
