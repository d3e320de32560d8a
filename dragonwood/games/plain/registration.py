"""How the learning core finds a game in Python: the `GameKind` of `arena/environment.py`."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from typing_extensions import override

from dragonwood.arena.environment import GameSettings
from dragonwood.errors import InputError
from dragonwood.files import located, read_text, write_text
from dragonwood.games.plain.class_source import check_copy, source_of
from dragonwood.games.plain.definition import (
    SEARCHERS,
    defaults_in,
    definition_of,
    game_class_in,
    read_settings,
)
from dragonwood.games.plain.faults import naming_settings
from dragonwood.games.plain.rules import (
    KIND,
    SHIPPED,
    PythonRules,
    StoredRules,
    permit_game,
    split_game_spec,
    with_settings,
)
from dragonwood.networks.encoder import Encoder
from dragonwood.plugins.loading import LARGEST_PLUGIN
from dragonwood.plugins.trust import permit
from dragonwood.runs.run_folder import GAME_FOLDER
from dragonwood.settings import whole
from dragonwood.stored_fields import check_stored

USUAL_RULES = "pig"
USUAL_MOVES = 5000
EXPERIMENTS = "plain_games"  # the folder of neat_configs that has its own


@dataclass(frozen=True)
class PlainSettings(GameSettings):
    """Its other defaults are in `defaults.ini`, beside its experiments."""

    # `games` defaults to as many as have about this many moves, so a budget suits any game.
    moves: Annotated[int, whole(USUAL_MOVES, 1, 10**9).fixed("it only set games. Change that")]


SETTINGS = PlainSettings


@dataclass(frozen=True)
class PlainEncoder(Encoder):
    """The numbers that a game's `encode` gives, just as it gives them."""

    # As the game's trial found them. A drawing needs them, and must not run the game's file.
    input_spreads: tuple[float, ...] = field(default=(), compare=False)

    @property
    @override
    def spreads(self) -> tuple[float, ...]:
        return self.input_spreads

    @override
    def settings(self) -> dict[str, Any]:
        return {"game": KIND, "input_spreads": list(self.input_spreads)}


def is_named_by(rules: object) -> bool:
    """Whether a value of `--rules` names such a game."""
    if isinstance(rules, str | os.PathLike):
        return split_game_spec(os.fspath(rules)) is not None
    return isinstance(rules, PythonRules | type)


def named_encoder(name: str, features: Sequence[str], plugin: Path | None) -> PlainEncoder:
    """The inputs of those names."""
    return PlainEncoder(name, tuple(features))


def encoder_from_data(data: Mapping[str, Any], folder: Path) -> PlainEncoder:
    """The inputs that a network file lists."""
    spreads = data.get("input_spreads", [])
    check_stored(spreads, list[float], "input_spreads")
    if len(spreads) not in (0, len(data["features"])) or not all(one > 0 for one in spreads):
        raise InputError("input_spreads must hold a positive number for each feature.")
    return PlainEncoder(data["encoder"], tuple(data["features"]), input_spreads=tuple(spreads))


def encoder_with_inputs(count: int) -> PlainEncoder:
    """Refuses, since a number of inputs does not say what they are."""
    raise InputError("A game in Python has its own inputs, whatever their number.")


def player_names() -> Sequence[str]:
    """The players that every such game may have."""
    return ("random", *SEARCHERS)


def load_rules(source: Any, folder: Path = Path()) -> PythonRules:
    """The game that a name, a file or a class gives. This runs its file, if it may run."""
    if isinstance(source, PythonRules):
        return source
    if isinstance(source, type):
        path, text = Path(f"{source.__name__.lower()}.py"), source_of(source)
        permit(path, text, chosen=True)
        check_copy(source, game_class_in(path.name, text))
        return _rules_in(path, text, "")
    game, settings = split_game_spec(os.fspath(source)) or ("", "")
    path = SHIPPED.get(game) or Path(located(game, folder))
    text = read_text(path, LARGEST_PLUGIN)
    permit_game(path, text)
    return _rules_in(path, text, settings)


def _rules_in(path: Path, source: str, given: str) -> PythonRules:
    defaults = defaults_in(game_class_in(path.name, source), skipped=1)
    if path.name == SHIPPED["openspiel"].name and not given.startswith("name="):
        given = f"name={given}"  # its one setting goes without saying
    settings = read_settings(path.stem, given, defaults)
    with naming_settings(tuple(settings.items())):
        definition = definition_of(path.name, source, tuple(settings.items()))
    return PythonRules(
        name=with_settings(path.stem, settings).replace("openspiel:name=", "openspiel:"),
        file_name=path.name,
        source=source,
        settings=tuple(settings.items()),
        seats=definition.seats,
        features=definition.features,
        objective=definition.objective,
        path=path,
    )


def rules_from_data(data: Mapping[str, Any], folder: Path) -> PythonRules:
    """The game that the run in `folder` stored. This runs none of its code."""
    check_stored(data, StoredRules, "rules")
    path = folder / _kept_file(data["file"])
    return _stored_rules(data, read_text(path, LARGEST_PLUGIN), path)


def rules_for_saved_games(rules: PythonRules) -> dict[str, Any]:
    """The game with its text, since the saved moves mean nothing after an edit."""
    return {**rules.to_data(), "source": rules.source}


def rules_of_saved_games(data: Mapping[str, Any], path: Path) -> PythonRules:
    """The game in the file of saved games at `path`. To run, its text needs approval as usual."""
    check_stored(data, StoredRules, "rules")
    check_stored(data.get("source"), str, "rules.source")
    check_stored(data["settings"], dict[str, bool | float | str | None], "rules.settings")
    return _stored_rules(data, data["source"], path)


def _stored_rules(data: Mapping[str, Any], source: str, path: Path) -> PythonRules:
    return PythonRules(
        name=data["name"],
        file_name=Path(data["file"]).name,
        source=source,
        settings=tuple(data["settings"].items()),
        seats=data["seats"],
        features=tuple(data["features"]),
        objective=data["objective"],
        path=path,
    )


def _kept_file(file_name: str) -> str:
    return f"{GAME_FOLDER}/{Path(file_name).name}"


def keep_rules(rules: PythonRules, folder: Path) -> None:
    """Copies the game's file into a run's folder."""
    if not (copy := folder / _kept_file(rules.file_name)).exists():
        write_text(copy, rules.source)


def kept_rules(rules: PythonRules) -> str:
    """The `rules` setting that names that copy."""
    return with_settings(_kept_file(rules.file_name), dict(rules.settings))


def reload_rules(setting: str, stored: PythonRules, folder: Path) -> PythonRules:
    """What the `rules` setting of a run's own experiment file names now."""
    return load_rules(setting, folder)


def upgrade_run(record: dict[str, Any]) -> None:
    """Nothing: no earlier release stored a run of such a game."""
