"""Prints, as JSON, the fresh wins of an overnight run's champion after each annealing."""

import json
import sys

import dragonwood as dw

run = dw.load_run(sys.argv[1])
champions = {ended: run.history.network(ended) for ended in (600, 1800, 3600, 6000)}
rivals = {name: name for name in ("tuned", "utility", "champion-1")} | {"first": champions[600]}
rows = []
for generation, champion in champions.items():
    for name, rival in rivals.items():
        match = dw.match(champion, against=rival, games=20_000, seed=2027)
        wins = {"win_rate": match.win_rate, "win_rate_ci95": match.win_rate_ci95}
        rows.append({"generation": generation, "against": name, "games": match.games, **wins})
print(json.dumps(rows, indent=1))
