"""Several runs, or groups of runs, on one plot."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from dragonwood.formatting import printable
from dragonwood.reports.runs.plots import draw_curve, has_species
from dragonwood.reports.runs.series import X_LABELS, across_seeds, curve
from dragonwood.reports.style import (
    INK,
    PALETTE,
    WIDE,
    add_legend,
    count_along_x,
    new_figure,
    styled,
)
from dragonwood.training.storage.run_folder import OUR_SECTION, Run
from dragonwood.training.storage.sweep_folder import Group, Sweep

# What `--show` offers: a column of generations.csv, a title and the label of its axis.
MEASURES = {
    "fitness": ("champion_fitness", "Champion's fitness on validation games", "Fitness"),
    "best": ("best", "Best fitness of each generation", "Fitness"),
    "mean": ("mean", "Mean fitness of each generation", "Fitness"),
    "species": ("species", "Number of species", "Species"),
    "size": ("links", "Size of each generation's best network", "Links"),
}
FEWEST_SEEDS_FOR_A_BAND = 3  # the interval from two would flood the plot
DASHES = ("-", "--", "-.", ":")
MOST_IN_LEGEND = len(PALETTE) * len(DASHES)


def fair_x(groups: Sequence[Group]) -> str:
    """Generations if they cost every run about the same, else games."""
    runs = [run for group in groups for run in group.runs if run.generations]
    costs = [run.generations[-1]["games"] / len(run.generations) for run in runs]
    alike = len({run.method for run in runs}) == 1 and max(costs) <= 1.25 * min(costs)
    return "generation" if alike else "games"


@styled()
def overlay_figure(
    groups: Sequence[Group], measure: str = "fitness", x: str = "", width: float = WIDE
) -> Figure:
    name, title, y_label = MEASURES[measure]
    x = x or fair_x(groups)
    baselines: dict[object, list[tuple[str, Run]]] = {}
    for index, group in enumerate(groups):
        for run in group.runs if y_label == "Fitness" else ():
            baselines.setdefault(_fitness_meaning(run), []).append((_colour(index), run))
    notes = []
    if any(len(group.runs) > 1 for group in groups):
        notes.append(
            "Faint: each seed. Bold: their mean. Band: its 95% interval, from three seeds up."
        )
    if len(baselines) > 1:
        notes.append("Rules, opponents or rewards differ: compare each line with its own rule bot.")
    if len(groups) > MOST_IN_LEGEND:
        notes.append(f"The legend has the first {MOST_IN_LEGEND} of {len(groups)}.")
    height = 4.6 + 0.18 * min(len(groups), MOST_IN_LEGEND)
    figure = new_figure(title, " ".join(notes), (width, height))
    axes = figure.add_subplot(ylabel=y_label)

    entries = [
        _draw_group(axes, group, name, x, index)
        for index, group in enumerate(groups)
        if measure != "species" or any(map(has_species, group.runs))
    ]
    del entries[MOST_IN_LEGEND:]
    for index, alike in enumerate(baselines.values()):
        level = fmean(run.baseline["fitness"] for _, run in alike)
        colour, run = alike[0]
        line = axes.axhline(
            level, color=colour if len(baselines) > 1 else INK, lw=1.1, ls=(0, (5, 3))
        )
        axes.update_datalim([(0, level)], updatex=False)
        if not index:
            entries.append((line, f"Rule bot ({run.baseline['player']})"))
    axes.margins(x=0.02, y=0.07)
    if y_label != "Fitness":
        axes.set_ylim(0, axes.get_ylim()[1] + 0.5)
        axes.yaxis.set_major_locator(MaxNLocator(6, integer=True))
    count_along_x(axes, X_LABELS[x])
    add_legend(figure, entries)
    return figure


@styled()
def win_rate_figure(sweep: Sweep, rows: Sequence[dict[str, Any]], width: float = WIDE) -> Figure:
    subtitle = "A ring and its line: one run. A bar: the mean across seeds. Intervals are 95%."
    figure = new_figure(
        "Champions on fresh games", subtitle, (width, 1.7 + 0.38 * min(60, len(rows)))
    )
    axes = figure.add_subplot(xlabel="Win rate", ylim=(len(rows) - 0.5, -0.5))
    for index, (group, row) in enumerate(zip(sweep.groups, rows, strict=True)):
        rates, colour = group.results("win_rate"), _colour(index)
        axes.plot(rates, [index] * len(rates), "o", mfc="white", mec=colour, ms=6, zorder=3)
        for result in filter(None, (run.result for run in group.runs)):
            axes.hlines(index, *result["win_rate_ci95"], color=colour, lw=1)
        if row["win_rate_ci95"]:
            axes.hlines(index, *row["win_rate_ci95"], color=colour, lw=9, alpha=0.3)
            axes.plot(row["win_rate"], index, "|", color=colour, ms=16, mew=2.5, zorder=4)
    labels = [printable(row["label"], longest=int(5 * width)) for row in rows]
    axes.set_yticks(range(len(rows)), labels)
    axes.xaxis.set_major_locator(MaxNLocator(int(width) - 1, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(lambda rate, _: f"{100 * rate:g}%")
    axes.grid(axis="x")
    return figure


def _colour(index: int) -> str:
    return PALETTE[index % len(PALETTE)]


def _fitness_meaning(run: Run) -> object:
    """Equal for runs whose fitness is on one scale."""
    settings = run.settings[OUR_SECTION]
    reward = tuple(sorted(item for item in settings.items() if item[0].startswith("reward")))
    return run.rules, run.seats, run.opponents, reward


def _draw_group(axes: Axes, group: Group, name: str, x: str, index: int) -> tuple[Any, str]:
    stepped = name == "champion_fitness"
    colour, dashes = _colour(index), DASHES[index // len(PALETTE) % len(DASHES)]
    look: dict[str, Any] = {
        "color": colour,
        "ls": dashes,
        "ds": "steps-post" if stepped else "default",
    }
    curves = [(run, line) for run in group.runs if len((line := curve(run, name, x)).x)]
    # A seed that has only just begun would cut the mean of the finished ones short.
    averaged = [line for run, line in curves if run.finished]
    if len(averaged) < 2:
        averaged = [line for _, line in curves]
    if not averaged:
        return axes.plot([], [], **look)[0], f"{group.label} (nothing yet)"
    if len(averaged) == 1:
        return draw_curve(axes, averaged[0], lw=2, **look), group.label
    for _, line in curves:
        draw_curve(axes, line, lw=0.7, alpha=0.35, **look)
    band = across_seeds(averaged, stepped)
    (drawn,) = axes.plot(band.x, band.mean, lw=2.2, zorder=3, **look)
    if len(averaged) >= FEWEST_SEEDS_FOR_A_BAND:
        limits = axes.dataLim.frozen()
        step: Any = "post" if stepped else None
        axes.fill_between(band.x, band.low, band.high, step=step, color=colour, alpha=0.13, lw=0)
        axes.dataLim.set(limits)  # a wide band must not flatten the lines by setting the scale
    return drawn, f"{group.label} ({len(averaged)} seeds)"
