"""The figures of docs/guides/learn-from-people.md. In all of them a bot stands in for a person.

Each case saves some of the bot's games, and runs `imitate` on them with its default settings. The
fit and the shipped champion are then asked for their moves in further games of that bot, which
are many more than a run holds out. No case has a deal that the method was developed on.
"""

import json
from typing import NamedTuple

from budget import HOME, ROOT, budget, destination

import dragonwood as dw
from dragonwood.arena.environment import load_game
from dragonwood.runs.game_records import read_records
from dragonwood.stats.intervals import mean_over_groups, rate_over_groups

RUNS = HOME / "runs/results/imitation"
FRESH_SEED = 2026
FRESH_GAMES = budget(200, 4)


class Case(NamedTuple):
    bot: str
    rules: str
    seats: int
    games: int
    seed: int  # of the saved games, and of the run


CASES = [
    *(Case("greedy", "simple", 4, 50, seed) for seed in (1, 2, 3)),
    *(Case("greedy", "official", 4, 50, seed) for seed in (4, 5, 6)),
    Case("greedy", "simple", 4, 10, 7),
    Case("greedy", "simple", 2, 50, 8),
    Case("utility", "official", 4, 50, 9),
]


def saved_games(case, games, seed):
    path = RUNS / f"{case.bot}-{case.rules}-{case.seats}-games-{seed}.json"
    if not path.exists():
        table = {"rules": case.rules, "players": case.seats}
        dw.match(case.bot, games=games, seed=seed, save_games=path, jobs=1, **table)
    return path


def fitted(case):
    folder = RUNS / f"run-{case.seed}"
    if folder.exists():
        return dw.resume(folder, pictures=False, jobs=1)
    return dw.evolve(
        "imitate",
        saved_games=saved_games(case, budget(case.games, 10), case.seed),
        seed=case.seed,
        generations=budget(10, 1),
        out=folder,
        pictures=False,
        jobs=1,
    )


def estimate(name, figure):
    return {name: figure.mean, f"{name}_ci95": figure.interval}


def measured(case):
    run = fitted(case)
    (fresh,) = read_records([saved_games(case, FRESH_GAMES, FRESH_SEED)])
    environment = load_game(case.rules).environment
    decisions = environment.saved_decisions(fresh.games)
    fit, champion = (
        ~decisions.likeness(environment.player(player)).same for player in (run.path, "champion")
    )
    return {
        **case._asdict(),
        "fresh_games": FRESH_GAMES,
        "decisions": len(fit),
        **estimate("fit_disagrees", rate_over_groups(fit, decisions.games)),
        **estimate("champion_disagrees", rate_over_groups(champion, decisions.games)),
        "ratio": fit.sum() / champion.sum(),
        # Below zero where the fit has under half of the champion's disagreements.
        **estimate("over_half", mean_over_groups(fit - champion / 2, decisions.games)),
        "own_test": run.imitation,
    }


rows = []
for case in CASES:
    rows.append(measured(case))
    print(json.dumps(rows[-1]), flush=True)
destination(ROOT / "results/imitation.json").write_text(json.dumps(rows, indent=1) + "\n")
