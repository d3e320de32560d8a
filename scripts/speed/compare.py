"""Times two commits turn about on one core, and prints how many times faster the second is.

    .venv/bin/python scripts/speed/compare.py OLD [NEW]

NEW is the working tree by default. Both play the same games with this tree's networks, through
`dragonwood.match`. The clock is CPU time, and a ratio is the median over the rounds.
"""

import argparse
import contextlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from dragonwood.networks.by_table import for_table
from dragonwood.networks.files import load_network
from dragonwood.networks.network import save_network

ROOT = Path(__file__).resolve().parents[2]
TRAINED = ROOT / "dragonwood/games/dragonwood/players/trained"
UTILITY = TRAINED / "utility.json"
CHAMPION = "the champion's network for four seats"  # stands for a file that `main` makes
# 32 imagined games a decision, each to its end.
MCTS = f"mcts:base={UTILITY},model=tuned,width=4,budget=32,exploration=0.5,horizon=1000"
MATCHES = {
    "rule bots": ("tuned", "tuned"),
    "compact": (TRAINED / "bench-compact.json", "tuned"),
    "full": (TRAINED / "bench-full.json", "tuned"),
    **{
        path.stem.removeprefix("bench-"): (path, "tuned")
        for path in sorted(TRAINED.glob("bench-rich-*.json"))
    },
    "four champions": (CHAMPION, CHAMPION),
    "search": (MCTS, "tuned"),
}
TIMER = """
import json, sys, time
import dragonwood
for line in sys.stdin:
    player, against, games, seed = json.loads(line)
    started = time.process_time()
    result = dragonwood.match(player, against, games=games, seed=seed, jobs=1)
    print(json.dumps([time.process_time() - started, result.win_rate]), flush=True)
"""


@contextlib.contextmanager
def checked_out(commit):
    """A folder that holds the package as it is at `commit`, or else the working tree."""
    with tempfile.TemporaryDirectory() as folder:
        if commit:
            export = ["git", "-C", ROOT, "archive", commit, "dragonwood", "neat_configs"]
            archive = subprocess.run(export, stdout=subprocess.PIPE)
            if archive.returncode:
                sys.exit(2)
            subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        yield folder if commit else str(ROOT)


@contextlib.contextmanager
def timer(commit):
    """A process that plays matches with the package as it is at `commit`."""
    with checked_out(commit) as tree:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        environment = os.environ | {"PYTHONPATH": tree}
        command = [sys.executable, "-c", TIMER]
        with subprocess.Popen(command, cwd=tree, env=environment, **pipes) as process:
            yield process


def ask(process, match, games, seed=0):
    print(json.dumps([*match, games, seed], default=str), file=process.stdin, flush=True)


def answer(process):
    return json.loads(process.stdout.readline() or sys.exit("A commit could not play a match."))


def timed(process, match, games, seed=0):
    ask(process, match, games, seed)
    return answer(process)


def compare(old, new, match, rounds, seconds):
    for process in (old, new):  # they compile side by side
        ask(process, match, 1)
    answer(old), answer(new)
    games = 1
    while (spent := timed(old, match, games)[0]) < seconds / 6:
        games *= 4
    games = max(1, round(games * seconds / spent))
    ratios, rates, same = [], {old: [], new: []}, True
    for seed in range(rounds):
        wins = set()
        for process in (old, new) if seed % 2 else (new, old):
            spent, win_rate = timed(process, match, games, seed)
            rates[process].append(games / spent)
            wins.add(win_rate)
        ratios.append(rates[new][-1] / rates[old][-1])
        same &= len(wins) == 1
    speeds = "".join(f"{statistics.median(rates[process]):>12,.0f}" for process in (old, new))
    spread = f"{statistics.median(ratios):8.2f}  ({min(ratios):.2f} to {max(ratios):.2f})"
    return speeds + spread + ("" if same else "  with different results")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("old")
    parser.add_argument("new", nargs="?")
    parser.add_argument("--rounds", type=int, default=11)
    parser.add_argument("--seconds", type=float, default=0.4, help="of each timing of OLD")
    parser.add_argument("--only", nargs="+", choices=MATCHES, default=MATCHES, metavar="MATCH")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, timer(given.old) as old, timer(given.new) as new:
        # A commit that knows nothing of tables would run all of the champion's networks.
        champion = Path(folder, "champion.json")
        save_network(champion, for_table(load_network(TRAINED / "champion-simple.json"), 4))
        print(f"{'games/s':20}{given.old:>12}{given.new or 'this tree':>12}   ratio")
        for name in given.only:
            match = [champion if one == CHAMPION else one for one in MATCHES[name]]
            row = compare(old, new, match, given.rounds, given.seconds)
            print(f"{name:20}{row}", flush=True)


if __name__ == "__main__":
    main()
