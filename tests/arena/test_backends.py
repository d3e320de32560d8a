import csv
import importlib.util
import json
import os
import subprocess
import sys
import time

import numpy as np
import pytest

import dragonwood as dw
from dragonwood.arena.arena import Arena
from dragonwood.arena.backends import dask_cluster as cluster
from dragonwood.arena.backends.compute import Compute
from dragonwood.errors import InputError
from dragonwood.game.rules import OFFICIAL
from dragonwood.players.catalog import load_player
from dragonwood.training.start import evolve, resume

TINY_RUN = {"validation_games": 2, "playoff_games": 2, "test_games": 2, "candidates": 1}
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


@pytest.fixture
def dask_cluster(tmp_path):
    """A real scheduler and two worker processes on loopback."""
    from distributed import Client

    def start(*arguments):
        command = [
            sys.executable,
            "-m",
            "dask",
            *arguments,
            "--host",
            "127.0.0.1",
            "--no-dashboard",
        ]
        local = "--dashboard-address", "127.0.0.1:0", "--scheduler-file", card
        processes.append(subprocess.Popen([*command, *local], stderr=subprocess.DEVNULL))

    processes, card = [], tmp_path / "scheduler.json"
    try:
        start("scheduler", "--port", "0")
        for _ in range(2):
            start("worker", "--nthreads", "1", "--no-nanny", "--local-directory", tmp_path)
        with Client(scheduler_file=str(card), set_as_default=False, timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
            yield json.loads(card.read_text())["address"], client
    finally:
        for process in processes:
            process.kill()
            process.wait()


def rows_without_timings(run):
    with (run.path / "generations.csv").open() as file:
        return [{k: v for k, v in row.items() if "second" not in k} for row in csv.DictReader(file)]


def test_a_cluster_gives_local_results_and_survives_a_lost_worker(dask_cluster, tmp_path):
    from concurrent.futures import ThreadPoolExecutor

    address, client = dask_cluster
    remote = Compute(backend="dask", scheduler=address)
    sizes = {"population": 12, "games": 400, "settings": TINY_RUN}
    local = evolve(out=tmp_path / "local", generations=4, **sizes)
    evolve(out=tmp_path / "moved", generations=2, **sizes)
    moved = resume(tmp_path / "moved", generations=4, compute=remote)
    assert rows_without_timings(moved) == rows_without_timings(local)
    assert moved.champion == local.champion
    here, there = (
        dw.evaluate([local, "utility"], ["plain", "tuned", "random"], games=48, **where).to_frame()
        for where in ({}, {"backend": "dask", "scheduler": address})
    )
    assert here.drop(columns="games_per_second").equals(there.drop(columns="games_per_second"))

    lineups = [[load_player("utility", OFFICIAL)] * 4]
    pids = client.run(os.getpid)
    with Arena(OFFICIAL, compute=remote) as arena, ThreadPoolExecutor() as background:
        playing = background.submit(arena.play, lineups, 1, 16_000)
        while not (busy := [worker for worker, tasks in client.processing().items() if tasks]):
            assert not playing.done(), "the games ended before a worker could be killed"
            time.sleep(0.002)
        os.kill(pids[busy[0]], 9)
        outcomes = playing.result(timeout=120)
    assert len(client.nthreads()) == 1
    with Arena(OFFICIAL) as arena:
        assert np.array_equal(outcomes, arena.play(lineups, 1, 16_000))


def test_a_worker_with_another_engine_refuses_to_play():
    with pytest.raises(InputError, match="another version"):
        cluster.run_task("some other engine", cluster.play_part, b"")


def test_dask_needs_a_scheduler_and_a_real_address(cli):
    assert "go together" in cli("match", "tuned", "--backend", "dask").err
    refused = cli("match", "tuned", "--backend", "dask", "--scheduler", "nonsense://")
    assert (refused.code, refused.err.count("\n")) == (2, 1)
