"""`dragonwood replay`."""

from typing import Annotated

from typer import Argument, Option

from dragonwood.cli import options
from dragonwood.cli.output import show
from dragonwood.errors import check_whole


def replay(
    player: Annotated[str, Argument(metavar="PLAYER", help="As given to `match`.")],
    against: options.AgainstOption = "tuned",
    game: Annotated[int, Option("--game", help="The game's number in the match, from 0.")] = 0,
    seed: options.SeedOption = 0,
    rules: options.RulesOption = "simple",
    players: options.PlayersOption = 4,
    top: Annotated[
        int | None, Option("--top", help="Print only a network's best few options. Default: all.")
    ] = None,
    inputs: Annotated[bool, Option("--inputs", help="Show each option's inputs too.")] = False,
    as_json: options.JsonOption = False,
) -> None:
    """Print one game of a match, turn by turn.

    Give the players, rules and seed of the match. A network's score for each option is shown.
    """
    from dragonwood.analysis.game_logs import replay_game
    from dragonwood.arena.arena import Arena
    from dragonwood.arena.batch import one_against
    from dragonwood.cli.replay_text import replay_text
    from dragonwood.game.rule_files import load_rules
    from dragonwood.players.catalog import load_player

    if top is not None:
        check_whole("--top", top, 0, 10**6)
    rule_set = load_rules(rules)
    measured, opponent = load_player(player, rule_set), load_player(against, rule_set)
    with Arena(rule_set, players) as arena:
        log = replay_game(arena, one_against(measured, opponent, players), seed, game, inputs)
    show(log, replay_text(log, top), as_json)
