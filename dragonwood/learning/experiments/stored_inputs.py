"""A run's own copies of the files that its experiment names."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from dragonwood.arena.environment import game_kind
from dragonwood.arena.saved_games import SavedGame
from dragonwood.errors import InputError
from dragonwood.files import replacing
from dragonwood.learning.experiments.experiment import Experiment
from dragonwood.learning.experiments.imitated_seat import SECTION as IMITATION
from dragonwood.learning.experiments.imitated_seat import ImitatedSeat
from dragonwood.learning.experiments.ini import Entry, config_text
from dragonwood.learning.experiments.paths import with_paths_changed
from dragonwood.learning.experiments.referenced_files import assemble
from dragonwood.networks.files import load_network
from dragonwood.networks.network import Network, save_network
from dragonwood.runs.game_records import read_records, write_records
from dragonwood.runs.run_folder import (
    INPUTS_FOLDER,
    OUR_SECTION,
    rules_of,
)
from dragonwood.settings import Schema, to_text

START_FILE = f"{INPUTS_FOLDER}/start.json"
SAVED_GAMES_FILE = f"{INPUTS_FOLDER}/saved-games.json"


def store_inputs(experiment: Experiment, folder: Path) -> dict[str, Any]:
    """Copies into a run what it needs to carry on, and says where each copy is."""
    copies: list[Path] = []

    def copy(path: Path) -> str:
        # A folder each, because a network brings its own plugin along.
        home = folder / INPUTS_FOLDER / f"opponent-{len(copies) + 1}"
        try:
            network = load_network(path)
        except InputError:
            name = "plugin.py" if path.suffix == ".py" else f"settings{path.suffix}"
            copies.append(_copy_file(path, home / name))
        else:
            copies.append(_save_with_plugin(network, home / "network.json"))
        return copies[-1].relative_to(folder).as_posix()

    stored: dict[str, Any] = {
        "opponents": [with_paths_changed(spec, Path(), copy) for spec in experiment.opponent_specs],
        "opponent_names": [player.name for player in experiment.opponents],
        "features": experiment.encoder.features,  # in case a later release extends the encoder
        "plugin": None,
        "start": None,
    }
    if experiment.plugin:  # the encoder names it only if it uses one of its features
        stored["plugin"] = f"{INPUTS_FOLDER}/plugin.py"
        _copy_file(experiment.plugin, folder / stored["plugin"])
    if experiment.start:
        stored["start"] = START_FILE
        _save_with_plugin(experiment.start, folder / stored["start"])
    if imitated := experiment.imitated:
        stored["imitated"] = {"player": imitated.player, "games": len(imitated.games)}
        write_records(folder / SAVED_GAMES_FILE, imitated.rules, imitated.games)
    return stored


def _copy_file(source: Path, target: Path) -> Path:
    with replacing(target) as file:
        file.write(source.read_bytes())
    return target


def _save_with_plugin(network: Network, path: Path) -> Path:
    if network.encoder.plugin:
        plugin = _copy_file(network.encoder.plugin, path.with_name("plugin.py"))
        network = replace(network, encoder=replace(network.encoder, plugin=plugin))
    save_network(path, network, {})
    return path


def _stored_paths(record: Mapping[str, Any]) -> dict[str, str]:
    stored = record["inputs"]
    return {"opponents": to_text(stored["opponents"]), "plugin": to_text(stored["plugin"])}


def stored_experiment(
    folder: Path, record: Mapping[str, Any], settings: dict[str, dict[str, str]], schema: Schema
) -> Experiment:
    """A run's experiment, from nothing but its own folder."""
    stored = record["inputs"]
    texts = {**_stored_paths(record), "features": to_text(stored["features"])}
    given = {
        (OUR_SECTION, key): Entry(OUR_SECTION, key, text, str(folder), folder.absolute())
        for key, text in texts.items()
    }
    start = load_network(folder / stored["start"]) if stored["start"] else None
    rules = rules_of(folder, record)
    experiment = assemble(record["experiment"], settings, schema, given, rules, start)
    if "imitated" in stored:
        experiment = replace(experiment, imitated=ImitatedSeat(rules, _kept_games(folder, record)))
    named = zip(experiment.opponents, stored["opponent_names"], strict=True)
    return replace(experiment, opponents=tuple(replace(one, name=name) for one, name in named))


def _kept_games(folder: Path, record: Mapping[str, Any]) -> list[SavedGame]:
    path = folder / SAVED_GAMES_FILE
    games = [game for records in read_records([path]) for game in records.games]
    if len(games) != record["inputs"]["imitated"]["games"]:
        raise InputError(f"{path} no longer has the games that the run began with. Restore a copy.")
    return games


def rerunnable_text(folder: Path, record: Mapping[str, Any]) -> str:
    """A run's settings as an experiment file that points at the run's own copies."""
    ours = {**record["settings"][OUR_SECTION], **_stored_paths(record)}
    ours["rules"] = game_kind(record["game"]).kept_rules(rules_of(folder, record))
    header = "# For reading, or for `evolve`. `resume` ignores edits here; give it --set.\n\n"
    settings = {**record["settings"], OUR_SECTION: ours}
    if "imitated" in record["inputs"]:
        settings[IMITATION] = {**settings[IMITATION], "saved_games": SAVED_GAMES_FILE}
    return header + config_text(settings)
