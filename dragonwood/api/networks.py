"""Drawing, explaining and exporting a network."""

import importlib.util
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from dragonwood.analysis.explain.results import Explanation
from dragonwood.analysis.explain.run import explain_network
from dragonwood.api.arguments import NetworkLike, OnProgress, PlayerLike, as_player, one_or_more
from dragonwood.api.keywords import ComputeOptions, spelt_out
from dragonwood.api.network_sources import Source, find_network
from dragonwood.arena.arena import Arena
from dragonwood.arena.backends.compute import Compute
from dragonwood.arena.environment import RulesLike
from dragonwood.errors import InputError, check_choice
from dragonwood.files import replacing, write_csv
from dragonwood.formatting import PICTURES, picture_format
from dragonwood.networks.by_table import for_table
from dragonwood.networks.network import save_network
from dragonwood.notices import saying_if_slow
from dragonwood.outputs import check_network_outputs, check_outputs, keep_receipts

if TYPE_CHECKING:
    from dragonwood.reports.topology.draw import Drawing

Paths = str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | None
DRAWINGS = (*PICTURES, "dot")
EXPORTS = ("json", "onnx", "py")


@dataclass(frozen=True)
class Export:
    """The files that `export` wrote."""

    files: list[Path]

    def to_data(self) -> dict[str, Any]:
        """The same as plain values, ready for JSON."""
        return {"files": [str(path) for path in self.files]}


@saying_if_slow("Drawing the network.")
def draw(
    network: NetworkLike,
    *,
    out: Paths = None,
    generation: int | None = None,
    whole: bool = False,
    view: str = "auto",
    title: str | None = None,
    size: str | Sequence[float] | None = None,
    worth: bool | Explanation = False,
    rules: RulesLike = "simple",
    save: bool = False,
    force: bool = False,
    progress: OnProgress = None,
) -> "Drawing":
    """A picture of a network, or of a run's champion as it was after `generation`.

    It is saved to `out`; without that, only if `save`, and then where the command would put it.
    `worth` shades it by what `explain` found, or if true by what `explain` finds by default.

    Args:
        network: A network, or its name, file or run.
        out: The picture's file.
        generation: Takes a run's champion as it was after this generation.
        whole: Also draws the parts that do not reach the score.
        view: "graph", "matrix", or "auto" to choose by size.
        title: The heading.
        size: The width and the height, in inches.
        worth: A result of `explain`, or True.
        rules: A rule set or a game: its name, its file, a `Rules`, or the game's class.
        save: Saves it even without `out`.
        force: Replaces files even if they are yours, a run's, or edited.
        progress: Called now and then with the share of the work that is done.

    Example:
        dw.draw("utility", out="utility.svg")
    """
    from dragonwood.reports.look import parse_size
    from dragonwood.reports.topology.diagram import VIEWS

    check_choice("view", view, VIEWS)
    inches = None if size is None else parse_size(size)
    source = find_network(network, generation, None, usual_rules=rules)
    paths = _checked(out, DRAWINGS, force)
    seats = worth.players if isinstance(worth, Explanation) else source.seats
    if (part := for_table(source.network, seats)) is not source.network:
        source = replace(source, network=part, title=f"{source.title} at a table of {seats}")
    if worth is True:
        worth = explain(source.network, rules=source.rules, players=source.seats, progress=progress)
    if worth and not (isinstance(worth, Explanation) and worth.network == source.network):
        raise InputError("`worth` must be True, or what `explain` gave for this same network.")
    source = source if title is None else replace(source, title=title)
    drawing = _drawing(source, worth or None, whole, view, inches)
    return drawing.save(*paths, force=force) if paths or save else drawing


@spelt_out
def explain(
    network: NetworkLike,
    against: PlayerLike | None = None,
    *,
    games: int | None = None,
    generation: int | None = None,
    only: str | int | Sequence[str | int] | None = None,
    out: Paths = None,
    prune: bool | str | os.PathLike[str] | None = None,
    force: bool = False,
    tolerance: float | None = None,
    rules: RulesLike | None = None,
    players: int | None = None,
    seed: int = 0,
    progress: OnProgress = None,
    **where: Unpack[ComputeOptions],
) -> Explanation:
    """The win rate that a network loses without each input and hidden node, on shared deals.

    `out` takes a .csv table and shaded drawings. `prune`, a file or True, also gives the network
    without whatever is shown to cost at most `tolerance`. A run brings its own rules and seats.
    In a game whose score is what counts, losses and `tolerance` are in score.

    Args:
        network: A network, or its name, file or run.
        against: Who fills the other seats.
        games: The games for each part that is left out: 10,000, or fewer in a long game.
        generation: Takes a run's champion as it was after this generation.
        only: Just these inputs or nodes, each with positions in which it changes the move.
        out: Where to save the table and the drawings.
        prune: A file for the pruned network, or True.
        force: Replaces files even if they are yours, a run's, or edited.
        tolerance: What pruning may cost: 0.005 of win rate, or 1% of the score's spread.
        rules: A rule set or a game: its name, its file, a `Rules`, or the game's class.
        players: The seats at the table.
        seed: The same seed gives the same games.
        progress: Called now and then with the share of the work that is done.
        jobs, backend, scheduler: Where the games are played, as in `evolve`.

    Example:
        print(dw.explain("utility", games=2_000).to_frame())
    """
    source = find_network(network, generation, rules, players, [against])
    paths = _checked(out, ("csv", *DRAWINGS), force)
    pruned_files = _checked(None if isinstance(prune, bool) else prune, ["json"], force)
    check_network_outputs(pruned_files, force)
    with Arena(source.rules, source.seats, Compute(**where)) as arena:
        result = explain_network(
            arena,
            source.network,
            source.name,
            as_player(against or source.rules.environment.usual_opponent, source.rules),
            games=games,
            seed=seed,
            only=() if only is None else one_or_more(only),
            prune=bool(prune),
            tolerance=tolerance,
            progress=progress,
        )
    if result.pruned:
        for path in pruned_files:
            save_network(path, result.pruned.network, {"pruned_from": source.name})
    tables = [path for path in paths if path.suffix.lower() == ".csv"]
    for path in tables:
        table = result.to_frame().astype(object)
        write_csv(path, list(table), table.where(table.notna(), None).to_dict("records"))  # type: ignore[arg-type]
    keep_receipts(tables)
    if pictures := [path for path in paths if path not in tables]:
        _drawing(source, result).save(*pictures, force=force)
    return replace(result, files=[*paths, *pruned_files])


def export(
    network: NetworkLike,
    out: Paths,
    *,
    generation: int | None = None,
    rules: RulesLike | None = None,
    force: bool = False,
) -> Export:
    """Writes neat-python's .json, an .onnx model, or a .py file that needs only NumPy.

    Args:
        network: A network, or its name, file or run.
        out: The file to write. Its ending picks the format.
        generation: Takes a run's champion as it was after this generation.
        rules: A rule set or a game: its name, its file, a `Rules`, or the game's class.
        force: Replaces files even if they are yours, a run's, or edited.

    Example:
        dw.export("champion", "champion.py")
    """
    source = find_network(network, generation, rules)
    paths = [] if out is None else list(map(Path, one_or_more(out)))
    if not paths:
        raise InputError("Give --out a file that ends in .json, .onnx or .py.")
    contents = {path: _exported(source, path) for path in paths}
    changed = [path for path in paths if not path.is_file() or path.read_bytes() != contents[path]]
    check_network_outputs(changed, force)
    for path in changed:
        with replacing(path) as file:
            file.write(contents[path])
    return Export(paths)


def _exported(source: Source, path: Path) -> bytes:
    kind = picture_format(path, EXPORTS)
    if kind == "json":
        from dragonwood.networks.export.neat_json import to_neat_json

        return to_neat_json(source.network, path.parent)
    if kind == "py":
        from dragonwood.networks.export.python_file import to_python

        return to_python(source.network)
    if not importlib.util.find_spec("onnx"):
        raise InputError("ONNX needs an extra: pip install 'dragonwood[onnx]'.")
    from dragonwood.networks.export.onnx_model import to_onnx

    return to_onnx(source.network)


def _checked(out: Paths, kinds: Sequence[str], force: bool) -> list[Path]:
    """Before any work, so that a slip in a name costs nothing."""
    paths = [] if out is None else [Path(path) for path in one_or_more(out)]
    for path in paths:
        picture_format(path, kinds)
    check_outputs(paths, force)
    return paths


def _drawing(
    source: Source,
    explanation: Explanation | None,
    whole: bool = False,
    view: str = "auto",
    size: tuple[float, float] | None = None,
) -> "Drawing":
    from dragonwood.reports.topology.diagram import Diagram
    from dragonwood.reports.topology.draw import Drawing

    parts = [*explanation.inputs, *explanation.nodes] if explanation else []
    worth = {part.key: (part.loss, part.matters) for part in parts}
    stem = Path(f"{source.stem}{'-whole' if whole else ''}{'-worth' if worth else ''}")
    objective = explanation.objective if explanation else "win"
    diagram = Diagram(source.network, source.title, whole, worth, size=size, objective=objective)
    return Drawing(diagram, view, stem)
