"""`dragonwood strategy`"""

import shlex
import textwrap
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from dragonwood.cli import options
from dragonwood.cli.output import percent, progress, show
from dragonwood.cli.output_paths import FolderOption, results_folder, saved
from dragonwood.errors import InputError
from dragonwood.formatting import printable


def strategy(
    player: Annotated[str, Argument(metavar="PLAYER", help="Whom to explain.")] = "champion",
    against: options.AgainstOption = "tuned",
    games: Annotated[int, Option(help="Games behind each win rate.")] = 20_000,
    out: FolderOption = None,
    rules: options.RulesOption = "official",
    players: options.PlayersOption = 4,
    seed: options.SeedOption = 0,
    jobs: options.JobsOption = None,
    backend: options.BackendOption = "cpu",
    scheduler: options.SchedulerOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Explain a player on one printable page, with rules a child can follow."""
    from dragonwood.analysis.strategy.run import study_strategy
    from dragonwood.arena.arena import Arena
    from dragonwood.arena.backends.compute import Compute
    from dragonwood.game.rule_files import load_rules
    from dragonwood.players.catalog import load_player
    from dragonwood.reports.runs.wording import table_of
    from dragonwood.reports.strategy.page import RULES_FILE, write_strategy_files
    from dragonwood.reports.strategy.wording import rules_in_words

    folder, rule_set = results_folder(out, "strategy"), load_rules(rules)
    studied, opponent = load_player(player, rule_set), load_player(against, rule_set)
    if (folder / RULES_FILE).resolve() in (Path(player).resolve(), Path(against).resolve()):
        raise InputError(f"The guide would overwrite {folder / RULES_FILE}. Give another --out.")
    with (
        Arena(rule_set, players, Compute(jobs, backend, scheduler)) as arena,
        progress("Strategy") as advance,
    ):
        result = study_strategy(arena, studied, opponent, games, seed, advance)
    files = write_strategy_files(result, folder)
    distilled = result.distilled
    words = [" ".join(rule) for rule in rules_in_words(distilled.settings, rule_set)]
    replay = ["dragonwood", "match", str(files[-1]), "--against", against, "--rules", rules]
    replay += ["--players", str(players)] * (players != 4)
    lines = [
        *(
            textwrap.fill(f"{n}. {rule}", 96, subsequent_indent="   ")
            for n, rule in enumerate(words, 1)
        ),
        "",
        f"Against {printable(table_of(result.against, players))}, on fresh games:",
        f"  these rules win {percent(distilled.win_rate, distilled.win_rate_ci95)}",
        f"  {printable(result.player)} wins {percent(result.win_rate, result.win_rate_ci95)}",
    ]
    if distilled.agreement is not None:
        lines.append(f"The rules make its move on {distilled.agreement:.0%} of turns.")
    lines += ["", saved(files), f"The rules are a player: {shlex.join(replay)}"]
    data = {**result.to_data(), "rules_in_words": words, "files": list(map(str, files))}
    show(data, "\n".join(lines), as_json)
