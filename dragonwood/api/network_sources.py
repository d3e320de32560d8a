"""The network that a user means, with what is known of where it came from."""

import os
from dataclasses import dataclass
from pathlib import Path

from dragonwood.api.arguments import NetworkLike, as_network, plain
from dragonwood.errors import InputError, check_whole
from dragonwood.game.rule_files import load_rules
from dragonwood.game.rules import Rules
from dragonwood.networks.network import Network
from dragonwood.players.catalog import SHIPPED
from dragonwood.training.storage import run_folder
from dragonwood.training.storage.history import load_history
from dragonwood.training.storage.run_folder import is_run, load_run
from dragonwood.training.storage.sweep_folder import SWEEP_FILE, is_sweep

_RECORDS = (
    *(run_folder.RUN_FILE, run_folder.RESULT_FILE, run_folder.CHAMPION_FILE, SWEEP_FILE),
    *run_folder.TABLES,
)


@dataclass(frozen=True)
class Source:
    network: Network
    name: str
    title: str
    stem: Path  # of the pictures that are saved with no name given
    rules: Rules
    seats: int = 4
    file: Path | None = None

    def check_may_write(self, path: Path) -> None:
        place = Path(os.path.realpath(path))
        if any(own and own.resolve() == place for own in (self.file, self.network.encoder.plugin)):
            raise InputError(f"{path} is the network's own file. Give another name.")
        if place.name in _RECORDS and (is_run(place.parent) or is_sweep(place.parent)):
            raise InputError(f"{path} holds a run's own record. Give another name.")
        nearest = next(folder for folder in place.parents if folder.exists())
        if not place.exists() and not (nearest.is_dir() and os.access(nearest, os.W_OK)):
            raise InputError(f"Cannot write {path}: {nearest} is not a folder open to you.")


def find_network(
    given: NetworkLike,
    generation: int | None,
    rules: str | Path | Rules | None,
    usual_rules: str | Path | Rules = "simple",
) -> Source:
    """With no `rules`, a run's are its own, and any other network's are `usual_rules`."""
    given = plain(given)
    path = None
    if isinstance(given, str | os.PathLike) and os.path.exists(given):  # noqa: PTH110
        path = Path(given)
    if path and is_sweep(path):
        raise InputError(f"{path} is a sweep. Give one of the run folders inside it.")
    if path and path.is_dir():
        return _from_run(path, generation, rules)
    rule_set = load_rules(usual_rules if rules is None else rules)
    network = as_network(given, rule_set)
    if generation is not None:
        raise InputError("Only a run has generations. Give its folder, or leave --generation out.")
    if path:
        return Source(network, str(path), path.stem, path.with_suffix(""), rule_set, file=path)
    name = given.partition(":")[0].strip().lower() if isinstance(given, str) else "network"
    title = f"{name}-{rule_set.base}" if name in SHIPPED else name
    return Source(network, name, title if isinstance(given, str) else "", Path(title), rule_set)


def _from_run(folder: Path, generation: int | None, rules: str | Path | Rules | None) -> Source:
    run = load_run(folder)
    if run.champion is None:
        raise InputError(f"{folder} has no champion yet. Try again in a moment.")
    network, name, title, stem = run.champion, str(folder), f"Champion of {run.name}", "topology"
    if generation is not None:
        check_whole("The generation", generation, 1, max(1, len(run.generations)))
        network, when = load_history(folder).network(int(generation)), f"generation {generation:,}"
        name, title, stem = f"{name} at {when}", f"{title} at {when}", f"{stem}-{generation}"
    rule_set = run.rules if rules is None else load_rules(rules)
    return Source(network, name, title, folder / stem, rule_set, run.seats)
