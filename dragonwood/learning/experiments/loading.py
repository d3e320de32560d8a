"""From an experiment's name or file, and what the user overrides, to a checked Experiment."""

import contextlib
import logging
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import neat_configs
from dragonwood.arena.environment import GameRules, game_kind
from dragonwood.errors import InputError, suggest
from dragonwood.game_registry import DEFAULT_KIND, kind_named_by
from dragonwood.learning.experiments.checking import checked, key_of, known_settings, schema_for
from dragonwood.learning.experiments.experiment import Experiment
from dragonwood.learning.experiments.imitated_seat import OWN_SEAT, ImitatedSeat, load_imitated_seat
from dragonwood.learning.experiments.imitated_seat import SECTION as IMITATION
from dragonwood.learning.experiments.ini import Entry, Origin, read_entries
from dragonwood.learning.experiments.referenced_files import (
    EXPERIMENT_FILE,
    Given,
    assemble,
    blaming,
    named_plugin,
    named_rules,
    with_prior,
)
from dragonwood.learning.experiments.stored_inputs import START_FILE
from dragonwood.learning.methods.declaring import Methods, make_method, methods_with
from dragonwood.learning.methods.imitation.settings import ImitationSettings
from dragonwood.learning.own_tables import runs_in, table_for
from dragonwood.networks.network import Network
from dragonwood.plugins.loading import forget_plugins
from dragonwood.runs.run_folder import OUR_SECTION, load_run
from dragonwood.settings import Schema, split_list, to_text

if TYPE_CHECKING:
    from dragonwood.runs.tensorboard_log import TensorBoardLog

_SHIPPED = Path(neat_configs.__file__).parent
_PLAIN_NEAT = "`quick` is a short run of it, and `overnight-neat` a long one."
_LEAGUE_ONLY = (
    "bot_table_share",
    "small_table_share",
    "title_share",
    "exploit_every",
    "exploiter_games",
)
_WITHOUT_LEAGUE = ("past_champions", "past_champion_share")
_log = logging.getLogger(__name__)


def shipped_experiments(kind: str = DEFAULT_KIND) -> dict[str, Path]:
    """The built-in experiments for a kind of game, by name."""
    folder = _SHIPPED / game_kind(kind).EXPERIMENTS
    return {path.stem: path for path in sorted(folder.glob("*.cfg"))}


def _defaults_for(kind: str) -> list[Entry]:
    """The settings whose defaults are different for that kind of game."""
    path = _SHIPPED / game_kind(kind).EXPERIMENTS / "defaults.ini"
    return [entry for entry in read_entries(path) if entry.key] if path.exists() else []


def find_experiment(source: str | Path, kind: str = DEFAULT_KIND) -> Path:
    """The file of a built-in experiment for that kind of game, or else the file `source`."""
    shipped = shipped_experiments(kind)
    if isinstance(source, str) and source.lower() in shipped:
        return shipped[source.lower()]
    if isinstance(source, str) and source.lower() in shipped_experiments():
        raise InputError(
            f"The experiment '{source}' is only for the built-in game. For this one, choose from: "
            f"{', '.join(shipped)}."
        )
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
        text = to_text(value).strip()
        entries.append(Entry(section, key, text, f"Setting '{name}'", Path(), Origin.SETTING))
    return entries


def population_entry(method: str, methods: Methods, population: int) -> Entry:
    """The override that sets the size of `method`'s population."""
    name = methods[method].population
    if name is None:
        raise InputError(
            f"The method '{method}' has no population; leave --population out. "
            f"Plain NEAT has one: {_PLAIN_NEAT}"
        )
    return override_entries({name: population})[0]._replace(
        place="--population", origin=Origin.ARGUMENT
    )


def _methods_of(entries: Sequence[Entry]) -> tuple[str, Methods]:
    """The method that is named last, and those that there are. Both decide what else is known."""
    last = {key_of(one): one for one in entries if one.section.lower() in ("", OUR_SECTION)}
    methods = methods_with(named_plugin(last.get("plugin")))
    return last["method"].text.lower() if "method" in last else "neat", methods


def _runs_named(entries: Sequence[Entry], start: object) -> list[Path]:
    """The run to start from, and then those that the caller gave as opponents."""
    texts = [one.text for one in entries if key_of(one) == "opponents" and one.is_override]
    opponents = [spec for text in texts[-1:] for spec in (text, *split_list(text))]
    return list(dict.fromkeys(run for player in (start, *opponents) for run in runs_in(player)))


def _kind_of_game(entries: Sequence[Entry], rules: GameRules | None, start: object = None) -> str:
    """That of the rules that are named last. It too decides which settings there are."""
    named = [one.text for one in entries if key_of(one) == "rules"]
    if not rules and not named and (runs := _runs_named(entries, start)):
        rules = load_run(runs[0]).rules
    return rules.game_kind if rules else kind_named_by(named[-1] if named else None)


def settings_known_to(
    source: str | Path, overrides: Iterable[Entry] = (), rules: GameRules | None = None
) -> Schema:
    """Every setting that may be given to an experiment, its plugin's and its game's included."""
    entries = [
        *read_entries(find_experiment(source, _kind_of_game(list(overrides), rules))),
        *overrides,
    ]
    return known_settings(*_methods_of(entries), _kind_of_game(entries, rules))


def load_experiment(
    source: str | Path,
    overrides: Iterable[Entry] = (),
    population: int | None = None,
    rules: GameRules | None = None,
    start: str | os.PathLike[str] | Network | None = None,
    among_methods: bool = False,
) -> Experiment:
    """Reads and checks an experiment. `rules` stands in for the setting of that name.

    In a sweep that is `among_methods`, an override may be meant for another method than this one.
    """
    overrides = list(overrides)
    path = find_experiment(source, _kind_of_game(overrides, rules, start))
    forget_plugins()
    in_file = read_entries(path)
    method, methods = _methods_of([*in_file, *overrides])
    imitated = None
    if method == IMITATION:  # the games give the rules, and so which file a built-in name means
        imitated = _imitated_seat([*in_file, *overrides], rules)
        rules = imitated.rules
        path = find_experiment(source, rules.game_kind)
        in_file = read_entries(path)
    if population is not None and method in methods:
        overrides.append(population_entry(method, methods, population))
    kind = _kind_of_game([*in_file, *overrides], rules, start)
    given = checked(overrides, known_settings(method, methods, kind), in_file)
    schema = schema_for(method, methods=methods, kind=kind)
    for (section, _), entry in given.items():
        if section not in schema and entry.is_override and not among_methods:
            hint = (
                f" It is plain NEAT's: {_PLAIN_NEAT}" if section in methods["neat"].settings else ""
            )
            if section == IMITATION:
                hint = " It is for the experiment `imitate`."
            raise InputError(f"{entry.place} is no setting of the method '{method}'.{hint}")
    if imitated:
        _suggest_seats(given, imitated.usual_seats, "The saved games")
    network = None
    runs = _runs_named(overrides, start)
    if start is not None or runs:  # which `champion` is meant depends on the rules
        rules = _table_of_runs(runs, given, rules)
    if rules and start is not None:
        network = rules.environment.network(start)
    elif path.name == EXPERIMENT_FILE and (began := path.parent / START_FILE).exists():
        _log.warning(
            "That run began from a network. To do the same, add --from %s (in Python, start=).",
            began,
        )

    settings = {
        section: {key: setting.tidy(setting.default) for key, setting in keys.items()}
        for section, keys in schema.items()
    }
    for entry in _defaults_for(kind):
        if entry.section in settings:
            settings[entry.section][entry.key] = entry.text
    with blaming(given, "rules"):
        rules = rules or named_rules(given.get((OUR_SECTION, "rules")))
    environment = rules.environment
    ours = {key: entry.text for (section, key), entry in given.items() if section == OUR_SECTION}
    implied = {**environment.usual_settings(ours), **_implied(given, kind)}
    implied |= environment.settings_for(network.encoder) if network else {}
    settings[OUR_SECTION].update({key: to_text(value) for key, value in implied.items()})
    for (section, key), entry in given.items():
        if section in settings:
            settings[section][key] = entry.text
    experiment = assemble(path.stem, settings, schema, given, rules, network)
    if imitated:
        experiment = replace(experiment, imitated=imitated)
        if network is None and experiment.read(IMITATION, ImitationSettings).prior:
            experiment = with_prior(experiment)
    _count_inputs(experiment, given)
    check_runnable(experiment)
    _note_idle_settings(experiment, given)
    return experiment


def _imitated_seat(entries: Sequence[Entry], rules: GameRules | None) -> ImitatedSeat:
    ours = ("", OUR_SECTION, IMITATION)
    last = {key_of(entry): entry for entry in entries if entry.section.lower() in ours}
    if rules is None and "rules" in last:
        rules = named_rules(last["rules"])
    games = last.get("saved_games")
    text, folder = (games.text, games.folder) if games else ("", Path())
    seat = last["seat"].text if "seat" in last else OWN_SEAT
    return load_imitated_seat(text, folder, seat, rules)


def _note_idle_settings(experiment: Experiment, given: Given) -> None:
    in_league = experiment.options.league
    for key in _WITHOUT_LEAGUE if in_league else _LEAGUE_ONLY:
        if (entry := given.get((OUR_SECTION, key))) and entry.is_override:
            where = "in a league" if in_league else "unless the setting league is true"
            _log.warning("%s has no effect %s.", entry.place, where)


def check_runnable(experiment: Experiment) -> None:
    """Raises InputError now if the method or the log could not be set up."""
    make_method(experiment)
    tensorboard_of(experiment)


def tensorboard_of(experiment: Experiment) -> "type[TensorBoardLog] | None":
    """The kind of log that it keeps, if any. Without the extra, the import raises InputError."""
    if not experiment.options.tensorboard:
        return None
    from dragonwood.runs.tensorboard_log import TensorBoardLog

    return TensorBoardLog


def _table_of_runs(runs: Sequence[Path], given: Given, rules: GameRules | None) -> GameRules:
    """The rules, and in `given` the seats: those of the first of `runs`, unless they are given."""
    seats = given.get((OUR_SECTION, "players"))
    if (OUR_SECTION, "rules") in given:
        rules = rules or named_rules(given[OUR_SECTION, "rules"])
    rules, count = table_for(runs, rules, int(seats.text) if seats else None)
    _suggest_seats(given, count, "The run's table")
    return rules


def _suggest_seats(given: Given, count: int, place: str) -> None:
    entry = Entry(OUR_SECTION, "players", str(count), place, Path(), Origin.ARGUMENT)
    given.setdefault((OUR_SECTION, "players"), entry)


def _implied(given: Given, kind: str) -> dict[str, str]:
    """Our settings that follow from neat-python's, unless they are given."""
    implied = {}
    if (seed := given.get(("NEAT", "seed"))) and seed.text != "none":
        implied["seed"] = seed.text
    if inputs := given.get(("DefaultGenome", "num_inputs")):
        with contextlib.suppress(InputError):  # then the usual encoder stays, with a notice
            implied["encoder"] = game_kind(kind).encoder_with_inputs(int(inputs.text)).name
    return implied


def _count_inputs(experiment: Experiment, given: Given) -> None:
    if "DefaultGenome" not in experiment.settings:
        return
    count = len(experiment.encoder.features)
    experiment.settings["DefaultGenome"]["num_inputs"] = str(count)
    stated = given.get(("DefaultGenome", "num_inputs"))
    if stated and int(stated.text) != count and stated.folder != _SHIPPED:
        _log.warning(
            "%s: num_inputs is %s, but the encoder '%s' has %d inputs, so %d are used.",
            stated.place,
            stated.text,
            experiment.encoder.name,
            count,
            count,
        )
