"""One run over time: fitness, win rate, species and network size."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate, zip_longest
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.ticker import MaxNLocator

from dragonwood.formatting import counted
from dragonwood.reports import style
from dragonwood.reports.runs.series import MOST_POINTS, X_LABELS, Curve, curve, positions, stride
from dragonwood.reports.runs.verdicts import fitness_form
from dragonwood.reports.runs.wording import (
    bot_name,
    describe_run,
    describe_tests,
    fitness_name,
    has_comparable_baseline,
    validated_against,
)
from dragonwood.reports.style import (
    BLUE,
    GREEN,
    INK,
    VERMILION,
    WIDE,
    Plot,
    add_legend,
    new_figure,
    styled,
)
from dragonwood.runs.objectives import WIN
from dragonwood.runs.run_folder import Run
from dragonwood.stats.thinning import thinned

MOST_MARKED_POINTS = 30
MOST_BANDS = 400  # beyond this, species come and go too fast to follow one by one
# Paul Tol's light colours: safe under colour blindness, and quiet enough to fill areas.
SPECIES_COLOURS = (
    "#77aadd",
    "#ee8866",
    "#44bb99",
    "#eedd88",
    "#ffaabb",
    "#99ddff",
    "#aaaa00",
    "#cfd6dd",
    "#bbcc33",
)


def has_species(run: Run) -> bool:
    """Other methods record their whole population as one species."""
    is_neat = "DefaultSpeciesSet" in run.settings or run.method == "neat"
    return any(run.species) and (is_neat or any(len(sizes) > 1 for sizes in run.species))


def has_win_rates(run: Run) -> bool:
    """Whether the run plays to win, and has recorded any validated win rate."""
    rates = (row["champion_win_rate"] for row in run.generations)
    return run.objective is WIN and any(rate is not None for rate in rates)


def has_population(run: Run) -> bool:
    """Whether a generation has several fitnesses. If not, its best is only its mean again."""
    return any(row["stdev"] for row in run.generations)


def draw_curve(axes: Axes, line: Curve, **look: Any) -> Any:
    """A line, or a dot where there is only one point."""
    return axes.plot(*line, **{"marker": "o" if len(line.x) == 1 else "", **look})[0]


def _draw_validations(axes: Axes, line: Curve) -> Any:
    marker = "o" if len(line.x) <= MOST_MARKED_POINTS else ""
    return draw_curve(axes, line, color=VERMILION, lw=2, marker=marker, ms=4, zorder=4)


@styled()
def fitness_figure(
    run: Run, x: str = "generation", width: float = WIDE, with_species: bool = False
) -> Plot:
    """The plot of a run's fitness over time, with its species if asked."""
    size = (width, 6.6 if with_species else 4.8)
    figure = new_figure(f"{fitness_name([run]).capitalize()} of {run.name}", _subtitle(run), size)
    if with_species:
        axes, lowest = figure.subplots(2, sharex=True, height_ratios=(2.2, 1))
        _draw_species(lowest, run, x)
        lowest.margins(x=0.02)
    else:
        axes = lowest = figure.add_subplot()
    add_legend(figure, _draw_fitness(axes, run, x))
    style.count_along_x(lowest, X_LABELS[x])
    return figure


@styled()
def win_rate_figure(run: Run, x: str = "generation", width: float = WIDE) -> Plot:
    """The plot of the champion's win rate over time."""
    subtitle = f"Games {describe_tests([run], validated_against)}"
    figure = new_figure(f"Win rate of {run.name}", subtitle, (width, 4.2))
    axes = figure.add_subplot(ylabel="Win rate")
    line = curve(run, "champion_win_rate", x)
    entries = [(_draw_validations(axes, line), "Champion on validation games")]
    if run.result:
        entries.append(_draw_test(axes, run, x, "win_rate", ".1%"))
    par = axes.axhline(1 / run.seats, color=INK, lw=1.2, ls=(0, (5, 3)))
    add_legend(figure, [*entries, (par, f"Par: {1 / run.seats:.0%}")])
    axes.margins(x=0.02)
    style.percent_ticks(axes.yaxis)
    style.count_along_x(axes, X_LABELS[x])
    return figure


@styled()
def species_figure(run: Run, x: str = "generation", width: float = WIDE) -> Plot:
    """The plot of the species' sizes over time."""
    ever = len(set().union(*run.species))
    bands = (
        "One band each." if ever <= MOST_BANDS else "Bands show the largest, the next, and so on."
    )
    subtitle = f"{ever:,} species in all, {len(run.species[-1]):,} still alive. {bands}"
    figure = new_figure(f"Species of {run.name}", subtitle, (width, 3.8))
    axes = figure.add_subplot()
    _draw_species(axes, run, x)
    style.count_along_x(axes, X_LABELS[x])
    return figure


@styled()
def size_figure(run: Run, x: str = "generation", width: float = WIDE) -> Plot:
    """The plot of the networks' nodes and links over time."""
    figure = new_figure(f"Network size in {run.name}", _subtitle(run), (width, 4.2))
    panels = figure.subplots(2, sharex=True)
    sizes_vary = any(row["links"] != row["mean_links"] for row in run.generations)
    for axes, name in zip(panels, ("links", "nodes"), strict=True):
        best = draw_curve(axes, curve(run, name, x), color=GREEN, lw=1.2)
        if sizes_vary:
            mean = draw_curve(axes, curve(run, f"mean_{name}", x), color=BLUE, lw=1.8)
        axes.set_ylabel(name.capitalize())
        axes.set_ylim(0, max(1.0, axes.get_ylim()[1] * 1.05))
        axes.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    style.count_along_x(panels[-1], X_LABELS[x])
    if sizes_vary:
        add_legend(figure, [(best, "Best of the generation"), (mean, "Population mean")])
    return figure


def _subtitle(run: Run) -> str:
    averaged = f" A point averages {counted(stride(run), 'generation')}." if stride(run) > 1 else ""
    return f"{describe_run(run)}.{averaged}"


def _draw_fitness(axes: Axes, run: Run, x: str) -> list[tuple[Any, str]]:
    best, mean, stdev = (curve(run, name, x) for name in ("best", "mean", "stdev"))
    line = draw_curve(axes, mean, color=BLUE, lw=1.8, zorder=3)
    entries = [(line, "Each generation's fit" if run.imitated else "Training games")]
    if has_population(run):
        reach = np.interp(mean.x, *stdev)
        low = mean.y - reach
        high = mean.y + reach
        band = axes.fill_between(mean.x, low, high, color=BLUE, alpha=0.15, lw=0)
        if len(mean.x) == 1:
            axes.vlines(mean.x, low, high, color=BLUE, alpha=0.15, lw=18)
        top = draw_curve(axes, best, color=GREEN, lw=1.1)
        entries = [(top, "Best of the generation"), ((band, line), "Mean ± 1 standard deviation")]

    champion = curve(run, "champion_fitness", x)
    if len(champion.x):
        entries.append((_draw_validations(axes, champion), "Champion on validation games"))
    form = fitness_form(run, (run.result or run.baseline)["fitness_ci95"])
    if run.result:
        entries.append(_draw_test(axes, run, x, "fitness", form))
    if has_comparable_baseline(run):
        bot = run.baseline["player"]
        level = run.baseline["fitness"]
        to_beat = axes.axhline(level, color=INK, lw=1.2, ls=(0, (5, 3)))
        entries.append((to_beat, f"{bot_name(run).capitalize()} ({bot}): {level:{form}}"))
    axes.set_ylabel("Score" if fitness_name([run]) == "score" else "Fitness")
    axes.margins(x=0.02)
    return entries


def _draw_test(axes: Axes, run: Run, x: str, measure: str, form: str) -> tuple[Any, str]:
    """Like the validations that it follows, the test is the mean over the panel."""
    tests = run.panel
    end = positions(run, x)[-1]
    mean = np.mean([test[measure] for test in tests])
    # The mean of their intervals is wide enough however the tests correlate.
    interval = np.mean([test[f"{measure}_ci95"] for test in tests], axis=0)
    axes.vlines(end, *interval, color=INK, lw=1.4, zorder=5)
    (mark,) = axes.plot(end, mean, "D", color=INK, mec="white", ms=7, zorder=6)
    return mark, f"Champion on fresh games: {mean:{form}}"


def _sizes_by_rank(generations: Sequence[Mapping[int, int]]) -> dict[int, float]:
    ranked = [sorted(sizes.values(), reverse=True) for sizes in generations]
    return dict(enumerate(sum(rank) / len(rank) for rank in zip_longest(*ranked, fillvalue=0)))


def _draw_species(axes: Axes, run: Run, x: str) -> None:
    """Stacked bands. Each is outlined only over its own life, since there may be hundreds."""
    kept = thinned(0, len(run.species), MOST_POINTS)
    xs = list(positions(run, x)[kept])
    sizes: list[Mapping[int, float]] = [run.species[index] for index in kept]
    if len(set().union(*run.species)) > MOST_BANDS:
        sizes = [_sizes_by_rank(run.species[index : index + stride(run)]) for index in kept]
    if len(xs) == 1:
        xs = [xs[0] * 0.5, xs[0] * 1.5]
        sizes = sizes * 2
    keys = [sorted(size) for size in sizes]
    edges = [[0, *accumulate(size[key] for key in sorted(size))] for size in sizes]
    lives = defaultdict(list)
    for step, alive in enumerate(keys):
        for key in alive:
            lives[key].append(step)
    outlines = []
    for key, life in sorted(lives.items()):
        steps = range(max(0, life[0] - 1), min(len(xs), life[-1] + 2))
        lower = [(xs[step], edges[step][bisect_left(keys[step], key)]) for step in steps]
        upper = [(xs[step], edges[step][bisect_right(keys[step], key)]) for step in steps]
        outlines.append(lower + upper[::-1])
    bands = PolyCollection(outlines, facecolors=SPECIES_COLOURS, ec="white", linewidths=0.3)
    axes.add_collection(bands)
    axes.set_ylim(0, max(edge[-1] for edge in edges))
    axes.margins(x=0)
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.set_ylabel("Genomes by species")
    axes.grid(False)
