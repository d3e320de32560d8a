"""Every method, killed at seeded random points.

A kill leaves the folder as it is at that instant. So the folder is copied at random instants of
one run, between any two lines of the code that writes it, and each copy is resumed.
"""

import random
import shutil
import sys

import pytest

from dragonwood.learning.methods.registry import METHODS
from dragonwood.learning.start import resume
from dragonwood.runs.run_folder import is_run
from tests.learning.helpers import ONE_JOB, outcome, tiny

KILLS = 4
WRITERS = ("loop.py", "files.py", "history_recorder.py", "checkpoints.py", "final_test.py")
BY_PLAYING = [name for name in METHODS if name != "imitation"]  # test_imitation.py resumes that
SMALL = {"guided_neat": {"sizes": "8 15", "breed_every": 2}}


def traced(at_each_line, function):
    def trace(frame, event, _):
        if event == "line":
            at_each_line()
        code = frame.f_code
        return trace if code.co_filename.endswith(WRITERS) and "<" not in code.co_name else None

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        return function()
    finally:
        sys.settrace(before)


def everything(run):
    kept = run.history.champions, run.history.descent(), run.metrics, run.front
    return outcome(run), kept


@pytest.mark.parametrize(
    ("method", "league"), [*((name, False) for name in BY_PLAYING), ("neat", True)]
)
def test_a_run_that_is_killed_anywhere_resumes_exactly(tmp_path, method, league):
    settings = {"method": method, "league": league, "encoder": "rich", **SMALL.get(method, {})}
    population = 6 if METHODS[method].POPULATION else None
    folder, chance, copies, lines = tmp_path / "run", random.Random(method), {}, 0

    def perhaps_kill():
        nonlocal lines
        lines += is_run(folder)
        if lines and (slot := chance.randrange(lines)) < KILLS:  # a reservoir: all lines are alike
            copies[slot] = shutil.copytree(folder, tmp_path / f"line-{lines}")

    whole = traced(perhaps_kill, lambda: tiny(folder, settings=settings, population=population))
    assert len(copies) == KILLS
    for copy in copies.values():
        assert everything(resume(copy, compute=ONE_JOB)) == everything(whole), copy.name
