import io
from pathlib import Path
from types import SimpleNamespace

import pytest

from dragonwood.api.watching import GenerationRow
from dragonwood.cli.run_progress import Watcher


def row(generation, win_rate, run="a"):
    cells = {"best": 15.5, "mean": 9.25, "species": 3, "games_per_second": 123_456}
    cells |= {"generation": generation, "champion_win_rate": win_rate}
    return GenerationRow(SimpleNamespace(row=cells, path=Path(run), generations=9, seconds_left=90))


@pytest.mark.parametrize(("width", "start"), [(200, "generation 9/9 | champion"), (80, "gen 9/9 ")])
def test_the_live_line_keeps_a_runs_latest_win_rate_and_fits_the_terminal(
    monkeypatch, width, start
):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr("sys.stderr", terminal := Terminal())
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", str(width))
    watcher = Watcher()
    for each in (row(1, 0.2), row(5, 0.314), row(1, 0.9, run="b"), row(9, None)):
        watcher(each)
    line = terminal.getvalue().rpartition("\x1b[2K")[2]  # what was drawn since the last erasure
    watcher.close()
    assert line.startswith(f"{start} wins 31.4%") and line.endswith("1.5 min left")
    assert len(line) <= width
