def test_bench_reports_every_player_the_baseline_and_the_growth(cli):
    done = cli("bench", "--seconds", 0.002, "--jobs", 2, "--json")
    assert "Running" not in done.err  # its own runs are in folders that it deletes
    result = done.json
    players = ["rule bot", "compact", "full", "utility", "champion"]
    assert [(r["player"], r["jobs"]) for r in result["speeds"]] == [
        (p, j) for p in players for j in (1, 2)
    ]
    assert all(0 < r["slowest"] <= r["games_per_second"] <= r["fastest"] for r in result["speeds"])
    assert [row["same_results"] for row in result["uncompiled"]] == [True, True]
    assert 0 < result["generations"][0]["share_outside_games"] < 1
    assert {row["what"] for row in result["ten_times"]} >= {"games", "population", "network size"}
