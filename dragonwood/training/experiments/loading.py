"""From an experiment's name or file, and what the user overrides, to a checked Experiment."""

import logging
import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

import neat_configs
from dragonwood.errors import InputError, suggest
from dragonwood.game.rule_files import load_rules
from dragonwood.game.rules import BUILT_IN, Rules
from dragonwood.networks.encoders import ENCODERS
from dragonwood.networks.files import ENCODER_BY_INPUTS
from dragonwood.networks.network import Network
from dragonwood.players.catalog import load_network_of
from dragonwood.plugins.loading import forget_plugins
from dragonwood.training.experiments.experiment import Experiment
from dragonwood.training.experiments.ini import Entry, read_entries
from dragonwood.training.experiments.referenced_files import Given, assemble
from dragonwood.training.experiments.settings import OUR_SETTINGS, Schema, choice, to_text
from dragonwood.training.methods.registry import METHODS
from dragonwood.training.storage.run_folder import OUR_SECTION

_SHIPPED = Path(neat_configs.__file__).parent
_log = logging.getLogger(__name__)


def schema_for(*methods: str) -> Schema:
    schema = {OUR_SECTION: {**OUR_SETTINGS}}
    named = choice("neat", METHODS).parse
    schema[OUR_SECTION]["method"] = replace(OUR_SETTINGS["method"], parse=named)
    for method in methods:
        schema.update({name: dict(keys) for name, keys in METHODS[method].SETTINGS.items()})
    return schema


def shipped_experiments() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_SHIPPED.glob("*.cfg"))}


def find_experiment(source: str | Path) -> Path:
    shipped = shipped_experiments()
    if isinstance(source, str) and source.lower() in shipped:
        return shipped[source.lower()]
    path = Path(source)
    if path.is_dir():
        raise InputError(
            f"{path} is a folder. Give an experiment file; to carry on a run, use `resume`."
        )
    if not path.exists():
        raise InputError(
            f"There is no experiment or file '{source}'. {suggest(path.stem, shipped)}"
        )
    return path


def override_entries(settings: Mapping[str, object]) -> list[Entry]:
    """Entries for settings named "section.key", or just "key"."""
    entries = []
    for name, value in settings.items():
        section, _, key = name.strip().rpartition(".")
        if not key:
            raise InputError(f"'{name}' names no setting. Write it like dragonwood.games.")
        entries.append(Entry(section, key, to_text(value).strip(), f"Setting '{name}'", Path()))
    return entries


def checked(entries: Iterable[Entry], method: str = "neat") -> Given:
    """The entries under their proper names and spellings. Anything wrong is refused."""
    schema = schema_for(method, *METHODS)
    given: Given = {}
    for entry in entries:
        section = _find_section(entry, schema)
        if not entry.key:
            continue
        section, key = _find_key(entry, section, schema)
        try:
            entry = entry._replace(text=schema[section][key].tidy(entry.text))
        except InputError as error:
            raise InputError(f"{entry.place}: {key} {error}") from None
        earlier = given.setdefault((section, key), entry)
        if earlier.text != entry.text:
            raise InputError(
                f"{entry.place}: {key} is set twice; it is also {earlier.text} "
                f"({earlier.place}). Keep one."
            )
    return given


def _find_section(entry: Entry, schema: Schema) -> str:
    if entry.key and not entry.section:
        return ""
    for section in schema:
        if section.lower() == entry.section.lower():
            return section
    raise InputError(
        f"{entry.place}: unknown section [{entry.section}]. {suggest(entry.section, schema)}"
    )


def _find_key(entry: Entry, section: str, schema: Schema) -> tuple[str, str]:
    key = "_".join(entry.key.lower().replace("-", " ").split())
    homes = [name for name in schema if key in schema[name]]
    if section in homes or (homes and not section):
        return section or homes[0], key
    if homes:
        raise InputError(f"{entry.place}: {key} belongs in [{homes[0]}], not [{section}].")
    known = schema[section] if section else [name for keys in schema.values() for name in keys]
    raise InputError(f"{entry.place}: unknown setting '{entry.key}'. {suggest(key, known)}")


def population_entry(method: str, population: int) -> Entry:
    name = METHODS[method].POPULATION
    if name is None:
        raise InputError(f"The method '{method}' has no population; leave --population out.")
    return override_entries({name: population})[0]._replace(place="--population")


def load_experiment(
    source: str | Path,
    overrides: Iterable[Entry] = (),
    population: int | None = None,
    rules: Rules | None = None,
    start: str | os.PathLike[str] | Network | None = None,
) -> Experiment:
    """Reads and checks an experiment. `rules` stands in for the setting of that name."""
    path = find_experiment(source)
    forget_plugins()
    in_file, overrides = checked(read_entries(path)), list(overrides)
    chosen = {**in_file, **checked(overrides)}.get((OUR_SECTION, "method"))
    method = chosen.text if chosen else "neat"
    if population is not None:
        overrides.append(population_entry(method, population))
    changed = checked(overrides, method)
    schema = schema_for(method)
    for (section, _), entry in changed.items():
        if section not in schema:
            _log.warning("%s has no effect on the method '%s'.", entry.place, method)
    given = {**in_file, **changed}
    network = None
    if start is not None:  # which `champion` is meant depends on the rules
        rules = rules or _rules_named(given)
        network = load_network_of(start, rules)

    settings = {
        section: {key: setting.tidy(setting.default) for key, setting in keys.items()}
        for section, keys in schema.items()
    }
    settings[OUR_SECTION].update(_implied(given, network))
    for (section, key), entry in given.items():
        if section in settings:
            settings[section][key] = entry.text
    experiment = assemble(path.stem, settings, schema, given, rules, network)
    _count_inputs(experiment, in_file, changed)
    METHODS[method](experiment)
    return experiment


def _rules_named(given: Given) -> Rules:
    entry = given.get((OUR_SECTION, "rules"))
    if entry is None:
        return load_rules(OUR_SETTINGS["rules"].default)
    path = entry.folder / Path(entry.text.replace("\\", "/")).expanduser()
    return load_rules(path if entry.text.lower() not in BUILT_IN and path.exists() else entry.text)


def _implied(given: Given, start: Network | None) -> dict[str, str]:
    """Our settings that follow from neat-python's or from the starting network, unless given."""
    implied = {}
    if (seed := given.get(("NEAT", "seed"))) and seed.text != "none":
        implied["seed"] = seed.text
    if inputs := given.get(("DefaultGenome", "num_inputs")):
        implied["encoder"] = ENCODER_BY_INPUTS.get(int(inputs.text), "compact")
    if start:
        implied["encoder"] = start.encoder.name
        implied["threshold"] = to_text(start.threshold)
        implied["winnable_only"] = to_text(start.winnable_only)
        if start.encoder.features != ENCODERS[start.encoder.name]:
            implied["features"] = to_text(start.encoder.features)
    return implied


def _count_inputs(experiment: Experiment, in_file: Given, changed: Given) -> None:
    if "DefaultGenome" not in experiment.settings:
        return
    count = len(experiment.encoder.features)
    experiment.settings["DefaultGenome"]["num_inputs"] = str(count)
    stated = {**in_file, **changed}.get(("DefaultGenome", "num_inputs"))
    if stated and int(stated.text) != count and stated.folder != _SHIPPED:
        _log.info(
            "%s: num_inputs is %s, but the encoder '%s' has %d inputs, so %d are used.",
            *(stated.place, stated.text, experiment.encoder.name, count, count),
        )
