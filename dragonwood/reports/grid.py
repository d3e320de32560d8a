"""A grid's table and heat map."""

from pathlib import Path

import numpy as np
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure
from matplotlib.patches import Patch, Rectangle

from dragonwood.analysis.grid import GridResult
from dragonwood.formatting import counted, span
from dragonwood.reports.csv_tables import write_table
from dragonwood.reports.heat_map import draw_cells, ink_on
from dragonwood.reports.runs.wording import table_of
from dragonwood.reports.style import ORANGE, VERMILION, add_legend, new_figure, save_picture, styled

FORMS = {"points_per_turn": ".3f", "win_rate": ".1%", "points": ".2f", "fitness": ".2f"}
MOST_NAMED_TIES = 12


def write_grid_files(result: GridResult, folder: Path) -> list[Path]:
    return [
        write_table(folder / "grid.csv", result.cells),
        save_picture(grid_figure(result), folder / "grid.png"),
    ]


def describe_grid(result: GridResult) -> str:
    return (
        f"{counted(result.games, 'game')} a cell on shared deals, {result.rules} rules, "
        f"against {table_of(result.against, result.players)}."
    )


def grid_verdict(result: GridResult) -> str:
    metric, best, fresh = result.metric, result.best, result.best_on_fresh_games
    form = FORMS[metric]
    ties = [cell for cell in result.cells if cell["tied_with_best"] and cell is not best]
    ties.sort(key=lambda cell: -cell["gap"])
    lines = [
        f"Best: a={best['a']:g}, b={best['b']:g}, with {metric.replace('_', ' ')} "
        f"{best[metric]:{form}}. On fresh games it has {fresh[metric]:{form}} (95% interval "
        f"{span(fresh[f'{metric}_ci95'], form)})."
    ]
    if ties:
        named = [f"({cell['a']:g}, {cell['b']:g})" for cell in ties[:MOST_NAMED_TIES]]
        more = f" and {len(ties) - len(named)} more" * (len(ties) > len(named))
        lines.append(
            f"{counted(len(ties), 'other cell')} cannot be told from it, as (a, b): "
            f"{', '.join(named)}{more}."
        )
    elif len(result.cells) > 1:
        lines.append("Every other cell is worse, by more than chance would explain.")
    return "\n".join(lines)


@styled()
def grid_figure(result: GridResult) -> Figure:
    metric, name = result.metric, result.metric.replace("_", " ")
    a_values, b_values = (sorted({cell[axis] for cell in result.cells}) for axis in "ab")
    places = [(b_values.index(cell["b"]), a_values.index(cell["a"])) for cell in result.cells]
    values = np.zeros((len(a_values), len(b_values)))
    for (x, y), cell in zip(places, result.cells, strict=True):
        values[y, x] = cell[metric]
    size = (max(7.6, 1.4 + 0.62 * len(b_values)), max(3.4, 2.0 + 0.44 * len(a_values)))
    figure = new_figure(f"The rule bot's {name}", describe_grid(result), size)
    axes = figure.add_subplot(xlabel="b: added to every margin", ylabel="a: added for each die")
    rows, columns = ([f"{value:g}" for value in axis] for axis in (a_values, b_values))
    # Most of the colour range goes to the cells near the top, where the choice lies.
    mesh = draw_cells(axes, values, rows, columns, "Blues", PowerNorm(3))

    for (x, y), cell in zip(places, result.cells, strict=True):
        is_best = cell is result.best
        text = axes.text(x, y, format(cell[metric], FORMS[metric]), ha="center", va="center")
        text.set(color=ink_on(mesh, cell[metric]), size=9.5, in_layout=False)
        text.set(weight="bold" if cell["tied_with_best"] else "normal")
        if is_best:
            axes.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, fc=VERMILION, ec="white", lw=0.8))
            text.set(color="white")
        elif cell["tied_with_best"]:
            axes.add_patch(Rectangle((x - 0.46, y - 0.43), 0.92, 0.86, fill=False, ec=ORANGE, lw=2))
    add_legend(
        figure,
        [
            (Patch(fc=VERMILION), "Best cell"),
            (Patch(fill=False, ec=ORANGE, lw=2), "Cannot be told from the best"),
            (Patch(fc=mesh.cmap(0.75)), "Darker is better"),
        ],
    )
    return figure
