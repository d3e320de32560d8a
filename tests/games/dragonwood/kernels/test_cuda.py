import importlib.util
import json
import math
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from dragonwood.arena.arena import Arena
from dragonwood.errors import InputError
from dragonwood.games.dragonwood.engine.hands import list_sets
from dragonwood.games.dragonwood.engine.records import SCREAM
from dragonwood.games.dragonwood.game import records_of
from dragonwood.games.dragonwood.kernels import cuda
from dragonwood.games.dragonwood.kernels.batch import pack
from dragonwood.games.dragonwood.moves import to_move
from dragonwood.games.dragonwood.players.catalog import TRAINED, load_player
from dragonwood.games.dragonwood.players.decider import Decider
from dragonwood.games.dragonwood.players.dispatch_no_search import reflex_move
from dragonwood.games.dragonwood.rules.rule_set import SIMPLE
from dragonwood.jit.variants import retargeted
from tests.games.dragonwood.rules.oracle.staging import staged

ON_THE_SIMULATOR = """
import sys
import numpy as np
import dragonwood as dw
from dragonwood.arena.arena import Arena
from dragonwood.arena.backends.compute import Compute
from dragonwood.errors import InputError
from dragonwood.games.dragonwood.rules.rule_set import OFFICIAL
from dragonwood.games.dragonwood.players.catalog import TRAINED, load_player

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


def test_a_gpu_without_the_extra_gives_one_clear_message(monkeypatch):
    built_in = SimpleNamespace(is_available=lambda: True, jit=print, implementation="Built-in")
    monkeypatch.setitem(sys.modules, "numba.cuda", built_in)
    with pytest.raises(InputError, match="found a GPU, but needs the gpu extra"):
        cuda.CudaBackend()


@pytest.mark.skipif(not importlib.util.find_spec("numba_cuda"), reason="CI has the gpu extra")
def test_the_real_kernel_is_built_once_and_launches_fit_the_device(tmp_path):
    """The simulator runs Python, so only this shows that the real compiler takes the code."""
    script, root = Path(__file__).with_name("stand_in_gpu.py"), str(Path(__file__).parents[4])
    for is_first in (True, False):
        done = python(script, DRAGONWOOD_CACHE=str(tmp_path), PYTHONPATH=root)
        assert done.returncode == 0, done.stderr
        facts = json.loads(done.stdout)
        assert facts["is_machine_code"]
        assert facts["link_time_optimised"] == ("Compiling" in done.stderr) == is_first
        assert facts["threads"] == 10 * 3 * 128
        assert facts["bytes_a_thread"] < 11_500


@pytest.mark.parametrize("seconds_a_game", [1e-4, 0.03, 0.5])
def test_launches_cover_every_game_once_and_stay_short(seconds_a_game):
    launches = []

    def launch(start, stop):
        slowing = 3 if start > 300_000 else 1
        launches.append((start, stop, math.ceil((stop - start) / 100) * seconds_a_game * slowing))
        return launches[-1][2]

    cuda.in_short_launches(launch, 654_321, threads=100)
    starts, stops, seconds = zip(*launches, strict=True)
    assert (*starts, 654_321) == (0, *stops)
    assert max(seconds) <= 3.01 * max(cuda.LAUNCH_SECONDS, seconds_a_game)
    assert np.median(seconds) >= cuda.LAUNCH_SECONDS / 2


@pytest.mark.parametrize("spec", ["utility", TRAINED / "bench-full.json"], ids=["rich", "full"])
@pytest.mark.parametrize("limit", [9, 10])
def test_a_threads_room_holds_the_hand_with_the_most_options(spec, limit):
    """In plain Python, where NumPy checks every index."""
    rules = SIMPLE.changed(hand_limit=limit)
    player, hand = load_player(spec, rules), " ".join(f"r{n + 1}" for n in range(limit))
    with Arena(rules, 2) as arena:
        batch = pack(arena.rules, arena.seats, [[player] * 2], arena.schedule(0, 1))
    table, work = batch.roster.table, np.zeros(1, cuda.smallest_work(batch))[0]
    game = staged(hand, rules=rules, players=2, landscape="Troll")
    packed, state = records_of(game)
    move = retargeted(reflex_move)(packed, state, table.players[0], table, work)
    assert to_move(tuple(map(int, move))) == Decider(player, rules).choose(game)
    found = retargeted(list_sets)(packed, int(state.hand[0]), SCREAM, 5, False, work.sets)
    assert found == math.comb(limit, 5)
