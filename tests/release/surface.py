"""Describes the public surface as plain data, in the form of the release's records.

The records in fixtures/release were made by release 3655fb4. Never make them again with later code.
"""

import dataclasses
import inspect
import json
import shutil
from pathlib import Path

import typer.main

import dragonwood as dw
from dragonwood import rl
from dragonwood.cli.main import build_app

FIXTURES = Path(__file__).parents[1] / "fixtures" / "release"
TIMINGS = ("seconds", "play_seconds", "games_per_second")


def recorded(name):
    return json.loads((FIXTURES / f"{name}.json").read_text())


def copied(name, folder):
    return shutil.copytree(FIXTURES / name, folder / Path(name).name)


def plain(value):
    """As JSON data, without the last digits, which may depend on the processor."""
    text = json.dumps(value, default=dataclasses.asdict)
    return json.loads(text, parse_float=lambda number: round(float(number), 9))


def differences(old, new, place=""):
    """Where `new` departs from `old`. Its dictionaries may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            if key in new:
                yield from differences(old[key], new[key], f"{place}/{key}")
            else:
                yield f"{place}/{key} is gone"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{place}/{index}")
    elif old != new:
        yield f"{place} was {old!r}, and is {new!r}"


def commands():
    group = typer.main.get_command(build_app())
    return {
        name: _command(command) for name, command in {"dragonwood": group, **group.commands}.items()
    }


def _command(command):
    arguments, options = [], {}
    for parameter in command.params:
        facts = {"required": parameter.required}
        if parameter.multiple or parameter.nargs == -1:
            facts["repeats"] = True
        # A repeatable --against declares its default otherwise, so test_json checks its effect.
        if parameter.default is not None and "--against" not in parameter.opts:
            facts["default"] = parameter.default
        if parameter.param_type_name == "argument":
            arguments.append(facts)
        else:
            facts["takes_value"] = not parameter.is_flag
            options |= dict.fromkeys([*parameter.opts, *parameter.secondary_opts], facts)
    return {"arguments": dict(zip("123456789", arguments, strict=False)), "options": options}


def key_types(value, place=""):
    """Every nested key with its type. The items of a list are pooled, and a null is any type."""
    if isinstance(value, dict):
        inner = (key_types(item, f"{place}.{key}") for key, item in value.items())
        return {place, f"{place}: object"}.union(*inner)
    if isinstance(value, list):
        return {place, f"{place}: list"}.union(*(key_types(item, f"{place}[]") for item in value))
    return {place} if value is None else {place, f"{place}: {type(value).__name__}"}


def parameters(function):
    return [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)]
        for p in inspect.signature(function).parameters.values()
    ]


def exported():
    return {
        f"{module.__name__}.{name}": getattr(module, name)
        for module in (dw, rl)
        for name in module.__all__
    }


def examples(folder):
    """One of each thing that the API returns."""
    game, run = dw.Game(seed=1), dw.load_run(copied("runs/neat", folder))
    attack = next(move for move in game.legal_moves() if move.is_attack)
    env = rl.env("simple")
    env.reset(seed=1)
    return {
        "Adventurer": attack.cards[0],
        "Card": game.rules.cards[0],
        "DragonwoodEnv": env,
        "Game": game,
        "MatchResult": dw.match("tuned", games=8, jobs=1),
        "Move": attack,
        "Outcome": game.copy().play(attack),
        "Rules": dw.load_rules("simple"),
        "Run": run,
        "Run.champion": run.champion,
    }


def untimed(row):
    return {key: value for key, value in row.items() if key not in TIMINGS}


def state(run):
    """What a run holds that does not depend on where or when it ran."""
    return plain(
        {
            "method": run.method,
            "seed": run.seed,
            "finished": run.finished,
            "rows": [untimed(row) for row in run.generations],
            "species": run.species,
            "nodes": run.champion.nodes,
            "links": run.champion.links,
            "result": run.result and {key: run.result[key] for key in ("win_rate", "fitness")},
        }
    )


def play(run):
    result = dw.match(run, "tuned", rules=run.rules, games=40, seed=3, jobs=1)
    return plain([result.win_rate, result.points, result.turns_per_game])
