"""Loading the things that an experiment names: its rules, opponents, plugin and start."""

import contextlib
import logging
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from dragonwood.arena.environment import GameRules, game_kind, load_chosen_game, load_game
from dragonwood.errors import InputError
from dragonwood.files import exists, located
from dragonwood.game_registry import kind_named_by
from dragonwood.learning.experiments.experiment import Experiment
from dragonwood.learning.experiments.ini import Entry, Origin
from dragonwood.learning.experiments.paths import with_paths_changed
from dragonwood.learning.experiments.run_settings import RunSettings, settings_for_game
from dragonwood.networks.by_table import for_table
from dragonwood.networks.genes import OUTPUT
from dragonwood.networks.network import Network
from dragonwood.plugins.loading import load_plugin
from dragonwood.plugins.specs import approve_plugins_in
from dragonwood.runs.run_folder import (
    OUR_SECTION,
    is_run,
    read_record,
    rules_of,
)
from dragonwood.settings import Schema, read_section, schema_of, split_list

EXPERIMENT_FILE = "experiment.cfg"
MOST_OPPONENTS = 100
Given = dict[tuple[str, str], Entry]  # what the user set, by section and key
_log = logging.getLogger(__name__)


def assemble(
    name: str,
    settings: dict[str, dict[str, str]],
    schema: Schema,
    given: Given,
    rules: GameRules,
    start: Network | None,
) -> Experiment:
    """Loads what `settings` names. A path starts at the folder of the entry that gave it."""
    ours = settings[OUR_SECTION]

    def folder(key: str) -> Path:
        entry = given.get((OUR_SECTION, key))
        return entry.folder if entry else Path()

    ours["rules"] = rules.name
    environment = rules.environment
    texts = ours | {
        key: entry.text for (section, key), entry in given.items() if section == OUR_SECTION
    }
    options = read_section(settings_for_game(rules.game_kind), texts)
    plugin = named_plugin(given.get((OUR_SECTION, "plugin"))) or (
        start.encoder.plugin if start else None
    )
    with blaming(given, "features", "encoder", "plugin"):
        encoder = environment.encoder(options, plugin)
    with blaming(given, "reward_custom"):
        reward = replace(
            environment.reward(options), custom=options.reward_custom or "", plugin=plugin
        )
        reward.of(np.zeros(0, environment.outcome_type))  # a custom one is looked up on first use
    with blaming(given, "opponents"):
        specs = _opponent_specs(options.opponents, folder("opponents"))
        if (entry := given.get((OUR_SECTION, "opponents"))) and entry.is_override:
            for spec in specs:
                approve_plugins_in(spec)
        opponents = tuple(map(environment.player, specs))
    experiment = Experiment(
        name=name,
        settings=settings,
        schema=schema,
        rules=rules,
        encoder=encoder,
        reward=reward,
        opponents=opponents,
        opponent_specs=specs,
        plugin=plugin,
        places={key: entry.place for key, entry in given.items()},
    )
    return _started_from(start, experiment) if start else experiment


def named_plugin(entry: Entry | None) -> Path | None:
    """The file that a `plugin` setting names, which has now been run."""
    if entry is None or not schema_of(RunSettings)["plugin"].read(entry.text):
        return None
    path = Path(located(entry.text, entry.folder)).absolute()
    with blaming({(OUR_SECTION, "plugin"): entry}, "plugin"):
        if not path.is_file():
            raise InputError(f"there is no plugin at {path}. Give the path of a Python file.")
        load_plugin(path, chosen=entry.is_override)
    return path


@contextlib.contextmanager
def blaming(given: Given, *keys: str) -> Iterator[None]:
    """Adds the line of the first of `keys` that a file gave to an error's message."""
    try:
        yield
    except InputError as error:
        entries = [given[OUR_SECTION, key] for key in keys if (OUR_SECTION, key) in given]
        if not entries or entries[0].origin is Origin.ARGUMENT:
            raise
        raise InputError(f"{entries[0].place}: {error}") from None


def _opponent_specs(text: str, folder: Path) -> tuple[str, ...]:
    specs = [text] if text and exists(located(text, folder)) else split_list(text)
    if not 1 <= len(specs) <= MOST_OPPONENTS:
        raise InputError(f"opponents must list 1 to {MOST_OPPONENTS} players.")
    return tuple(with_paths_changed(spec, folder, str) for spec in specs)


def with_prior(experiment: Experiment) -> Experiment:
    """An imitation that starts from the game's reference player, if that is a network that fits."""
    environment = experiment.rules.environment
    reference = environment.player(environment.reference_player)
    if reference.live_network is None:
        return experiment
    try:
        return _started_from(reference.live_network, experiment)
    except InputError:
        _log.info("`%s` needs other inputs than these, so the fit has no prior.", reference.name)
        return experiment


def _started_from(start: Network, experiment: Experiment) -> Experiment:
    """Rewires `start` by input name, so that a run may add features to it."""
    encoder = experiment.encoder
    start = for_table(start.pruned(), experiment.options.players)
    used = dict.fromkeys(start.input_name(link.source) for link in start.links if link.source < 0)
    missing = [name for name in used if name not in encoder.features]
    if missing or start.encoder.name != encoder.name:
        problem = (
            f"uses inputs that this experiment lacks: {', '.join(missing[:5])}"
            if start.encoder.name == encoder.name
            else f"uses the encoder '{start.encoder.name}', not '{encoder.name}'"
        )
        setting = "features" if start.encoder.name == encoder.name else "encoder"
        raise experiment.refusal(
            f"the starting network {problem}. Choose an experiment that matches it, "
            f"or change the setting '{setting}'.",
            f"{OUR_SECTION}.features",
            f"{OUR_SECTION}.encoder",
        )
    keys = {name: -1 - index for index, name in enumerate(encoder.features)}
    links = [
        link._replace(source=keys[start.input_name(link.source)]) if link.source < 0 else link
        for link in start.links
    ]
    adapted = experiment.network_of_genes(start.nodes, links)
    ours = experiment.settings[OUR_SECTION]
    if ours["output_activation"] != "none":
        output = next(node for node in start.nodes if node.key == OUTPUT)
        ours["output_activation"] = output.activation
    return replace(experiment, start=adapted)


def named_rules(entry: Entry | None) -> GameRules:
    """What a `rules` setting names. In a run's own file, they are as when the run began."""
    if entry is None:
        return load_game(game_kind().USUAL_RULES)
    if entry.file == entry.folder / EXPERIMENT_FILE and is_run(entry.folder):
        stored = rules_of(entry.folder, read_record(entry.folder))
        if kind_named_by(entry.text) == stored.game_kind:
            return game_kind(stored.game_kind).reload_rules(entry.text, stored, entry.folder)
    if entry.is_override:
        return load_chosen_game(entry.text)
    return load_game(entry.text, entry.folder)
