"""Which rules a tester was trained on, and whether it can learn others."""

import functools
import os
from dataclasses import dataclass
from pathlib import Path

from dragonwood.arena.player import Player
from dragonwood.errors import InputError
from dragonwood.games.dragonwood.players.bots.utility import load_utility
from dragonwood.games.dragonwood.players.catalog import SHIPPED, TRAINED, PlayerSpec
from dragonwood.games.dragonwood.rules.rule_changes import changes_between
from dragonwood.games.dragonwood.rules.rule_set import (
    BUILT_IN,
    MOST_SEATS,
    OFFICIAL,
    SIMPLE,
    Rules,
    dragonwood_rules,
)
from dragonwood.learning.own_tables import runs_in
from dragonwood.networks.by_table import for_table
from dragonwood.networks.files import load_network, read_player_file
from dragonwood.networks.graph import is_differentiable
from dragonwood.networks.network import Network
from dragonwood.runs.run_folder import load_run

TRAINED_ON = "trained_on"  # in the `about` of a saved tester: the whole rule set


@dataclass(frozen=True)
class Background:
    """A tester as it was given, before the playtest trained it."""

    name: str
    trained_on: list[str]  # the names of the rule sets; none for a bot, or if nothing says
    knew_rules: bool | None  # None for a network that does not say what it was trained on
    untrainable: str | None  # why, as the rest of a sentence that begins with its name

    @property
    def needs_training(self) -> bool:
        """An unknown network does: training is kept only if it helps, so it costs only time."""
        return not self.knew_rules and self.untrainable is None


def background_of(spec: PlayerSpec, tester: Player, rules: Rules) -> Background:
    """What is known of `tester`, which was loaded from `spec`, as a judge of `rules`."""
    if tester.network is None:
        return Background(tester.name, [], False, "is a bot, not a network")
    known = _shipped_networks().get(tester.network.pruned()) or _recorded_rules(spec)
    knew = any(not changes_between(each, rules) for each in known) if known else None
    untrainable = None
    if dict(tester.settings).get("overlook"):
        untrainable = "makes slips on purpose, which training would remove"
    elif not is_differentiable(for_table(tester.network, MOST_SEATS).nodes):
        untrainable = "has a node that gradients cannot pass through"
    return Background(tester.name, [each.name for each in known], knew, untrainable)


@functools.cache
def _shipped_networks() -> dict[Network, list[Rules]]:
    """By the network itself, so that a copy is known as well as a name."""
    networks = {load_utility(TRAINED / "utility.json").pruned(): [SIMPLE, OFFICIAL]}
    for rules in BUILT_IN.values():
        for name in SHIPPED:
            if (file := TRAINED / f"{name}-{rules.name}.json").exists():
                networks[load_network(file).pruned()] = [rules]
    return networks


def _recorded_rules(spec: PlayerSpec) -> list[Rules]:
    """Those of a run, for its champion or its front; or those in a tester's own file."""
    if not isinstance(spec, str | os.PathLike):
        return []
    path = Path(spec).resolve()
    if runs := runs_in(path):
        return [dragonwood_rules(load_run(runs[0]).rules)]
    about = read_player_file(path).get("about") if os.path.isfile(path) else None  # noqa: PTH113
    if not isinstance(about, dict) or TRAINED_ON not in about:
        return []
    try:
        return [Rules.from_data(about[TRAINED_ON])]
    except (InputError, KeyError, TypeError) as error:
        raise InputError(f"{spec} is damaged at '{TRAINED_ON}' ({error}).") from None
