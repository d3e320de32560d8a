def test_bench_reports_every_player_the_baseline_and_the_growth(cli):
    done = cli("bench", "--seconds", 0.002, "--jobs", 2, "--json")
    assert "Running" not in done.err  # its own runs are in folders that it deletes
    result = done.json
    genomes = ["compact", "full", "rich-8", "rich-30"]
    more = ["rich-8-seed-1", "rich-8-seed-2", "rich-30-seed-1", "rich-30-seed-2"]
    players = ["rule bot", *genomes, *more, "utility", "champion", "champion in every seat"]
    assert [(r["player"], r["jobs"]) for r in result["speeds"]] == [
        (p, j) for p in players for j in (1, 2)
    ]
    assert all(0 < r["slowest"] <= r["games_per_second"] <= r["fastest"] for r in result["speeds"])
    assert [row["same_results"] for row in result["uncompiled"]] == [True, True]
    assert [row["links"] for row in result["speeds"][6:10:2]] == [8, 30]
    assert [(row["player"], row["same_results"]) for row in result["neat_python"]] == [
        (player, True) for player in (*genomes, "champion")
    ]
    assert all(row["options_per_game"] > 20 for row in result["neat_python"])
    assert [(row["experiment"], row["jobs"]) for row in result["training"]] == [
        (experiment, jobs) for experiment in ("quick", "guided") for jobs in (1, 2)
    ]
    assert all(row["games_per_second"] > 0 for row in (*result["search"], *result["training"]))
    assert 0 < result["generations"][0]["share_outside_games"] < 1
    assert {row["what"] for row in result["ten_times"]} >= {"games", "population", "network size"}
