"""`dragonwood playtest`"""

import textwrap
from typing import Annotated

from typer import Option

from dragonwood.cli import options
from dragonwood.cli.output import progress, show
from dragonwood.cli.output_paths import FolderOption, results_folder, saved
from dragonwood.formatting import printable


def playtest(
    rules: options.RulesOption = "simple",
    compare: Annotated[
        str | None, Option(metavar="NAME|FILE", help="Other rules, to play on the same deals.")
    ] = None,
    player: Annotated[
        str, Option("--player", metavar="PLAYER", help="Who plays every seat.")
    ] = "champion",
    deep: Annotated[
        bool, Option("--deep", help="Add master to the ladder. It takes minutes more.")
    ] = False,
    games: Annotated[
        int | None, Option(help="Games at each size of table; the rest scales. Default: 20,000.")
    ] = None,
    players: Annotated[
        int, Option(help="Seats, 2 to 4, when skill and the cards are measured.")
    ] = 4,
    out: FolderOption = None,
    seed: options.SeedOption = 0,
    jobs: options.JobsOption = None,
    backend: options.BackendOption = "cpu",
    scheduler: options.SchedulerOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Judge a rule set: fairness, skill against luck, pace, and every card."""
    from dragonwood.analysis.playtest.run import DEEP_RUNG, LADDER, run_playtest
    from dragonwood.arena.backends.compute import Compute
    from dragonwood.game.rule_files import load_rules
    from dragonwood.reports.playtest.files import write_playtest_files
    from dragonwood.reports.playtest.wording import findings_of

    folder, compute = results_folder(out, "playtest"), Compute(jobs, backend, scheduler)
    rule_set, other = load_rules(rules), None if compare is None else load_rules(compare)
    ladder = (*LADDER, DEEP_RUNG) if deep else LADDER
    with progress("Playtest") as advance:
        result = run_playtest(
            rule_set, player, players, games, seed, compute, other, ladder, advance
        )
    files, findings = write_playtest_files(result, folder), findings_of(result)
    lines = [
        textwrap.fill(printable(f"{topic}. {text}"), 96, subsequent_indent="  ")
        for topic, text in findings
    ]
    data = {
        **result.to_data(),
        "findings": [finding._asdict() for finding in findings],
        "files": list(map(str, files)),
    }
    show(data, "\n".join([*lines, "", saved(files)]), as_json)
