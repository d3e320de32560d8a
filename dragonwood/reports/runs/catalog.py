"""Every plot of runs and sweeps, by the name that `plot --show` gives it."""

from collections.abc import Callable
from typing import NamedTuple

from dragonwood.errors import InputError, check_choice
from dragonwood.reports.runs import league, plots
from dragonwood.reports.runs.agreement import agreement_figure
from dragonwood.reports.runs.effects import effects_figure, heat_map_figure
from dragonwood.reports.runs.front import front_figure
from dragonwood.reports.runs.metrics import method_metrics, metric_names, metrics_figure
from dragonwood.reports.runs.overlays import final_figure, overlay_figure
from dragonwood.reports.runs.progress import progress_figure
from dragonwood.reports.runs.subjects import Subject, groups_of, runs_of
from dragonwood.reports.runs.wording import panel_names
from dragonwood.reports.style import WIDE, Plot
from dragonwood.runs.run_folder import Run
from dragonwood.runs.sweep_folder import Sweep

Draw = Callable[[Subject, str, float], Plot]  # given the x axis, or "", and the width


class Kind(NamedTuple):
    """One kind of plot: how to draw it, and what a run needs for it."""

    draw: Draw
    has_data: Callable[[Subject], bool]
    lack: str  # follows the subject's name, when there is no data
    over_time: bool = True


def _over_time(show: str, alone: Callable[[Run, str, float], Plot] | None = None) -> Draw:
    def draw(subject: Subject, x: str, width: float) -> Plot:
        if alone and isinstance(subject, Run):
            return alone(subject, x or "generation", width)
        return overlay_figure(groups_of(subject), show, x, width)

    return draw


def _of_sweep(figure: Callable[[Sweep, float], Plot]) -> Draw:
    return lambda subject, _, width: figure(Sweep(subject.path, "", groups_of(subject)), width)


def _metrics(subject: Subject, x: str, width: float) -> Plot:
    title = f"Metrics of {subject.name}" if subject.path.parts else "Logged metrics"
    return metrics_figure(groups_of(subject), method_metrics(runs_of(subject)), title, x, width)


def _panel(subject: Subject, x: str, width: float) -> Plot:
    if isinstance(subject, Run):
        return league.panel_figure(subject, x or "generation", width)
    names = {
        run.objective.panel_metric + name: None
        for run in runs_of(subject)
        for name in panel_names(run)
    }
    title = "Champions against the panel"
    return metrics_figure(subject.groups, list(names), title, x, width)


def _any_run(test: Callable[[Run], object]) -> Callable[[Subject], bool]:
    return lambda subject: any(map(test, runs_of(subject)))


def _has_effects(subject: Subject) -> bool:
    return isinstance(subject, Sweep) and bool(subject.effects())


_STARTED = _any_run(lambda run: run.generations), "has no generations to plot yet"
_FINISHED = _any_run(lambda run: run.finished), "has no finished run yet"
_VARIED = _has_effects, "is not one sweep with --vary and a seed finished in every group"
KINDS = {
    "fitness": Kind(_over_time("fitness", plots.fitness_figure), *_STARTED),
    "win_rate": Kind(
        _over_time("win_rate", plots.win_rate_figure),
        _any_run(plots.has_win_rates),
        "has no validated win rates, or is a game in which the score counts",
    ),
    "agreement": Kind(
        lambda subject, x, width: agreement_figure(runs_of(subject)[0], x or "generation", width),
        lambda subject: isinstance(subject, Run) and bool(subject.imitated and subject.metrics),
        "is not one run that has begun to imitate saved games",
    ),
    "best": Kind(
        _over_time("best"),
        _any_run(plots.has_population),
        "has no population, so its best fitness is only its mean",
    ),
    "mean": Kind(_over_time("mean"), *_STARTED),
    "species": Kind(
        _over_time("species", plots.species_figure),
        _any_run(plots.has_species),
        "has no species: only NEAT does",
    ),
    "size": Kind(_over_time("size", plots.size_figure), *_STARTED),
    "metrics": Kind(
        _metrics, lambda subject: bool(method_metrics(runs_of(subject))), "has no logged metrics"
    ),
    "league": Kind(
        _panel, _any_run(panel_names), "has no panel: it needs a league, or several opponents"
    ),
    "progress": Kind(
        lambda subject, _, width: progress_figure(runs_of(subject)[0], width),
        lambda subject: isinstance(subject, Run) and bool(subject.progress),
        "is not one league run that has been validated twice",
        over_time=False,
    ),
    "snapshots": Kind(
        lambda subject, _, width: league.cross_table_figure(runs_of(subject)[0], width),
        lambda subject: isinstance(subject, Run) and league.has_cross_table(subject),
        "is not one finished league run",
        over_time=False,
    ),
    "front": Kind(_of_sweep(front_figure), *_FINISHED, over_time=False),
    "final": Kind(_of_sweep(final_figure), *_FINISHED, over_time=False),
    "effects": Kind(_of_sweep(effects_figure), *_VARIED, over_time=False),
    "heatmap": Kind(_of_sweep(heat_map_figure), *_VARIED, over_time=False),
}
# The plots that a folder keeps as files. Its page also has those of PAGE_PLOTS.
RUN_PLOTS = (
    "agreement",
    "fitness",
    "win_rate",
    "species",
    "front",
    "metrics",
    "progress",
    "league",
    "snapshots",
)
SWEEP_PLOTS = ("fitness", "win_rate", "final", "effects", "heatmap", "front", "metrics", "league")
PAGE_PLOTS = ("size", "species")


def page_plots(subject: Subject) -> list[str]:
    """The names of the plots that a page on `subject` has."""
    shows = dict.fromkeys([*(RUN_PLOTS if isinstance(subject, Run) else SWEEP_PLOTS), *PAGE_PLOTS])
    if all(len(run.front) < 2 for run in runs_of(subject)):
        del shows["front"]
    return [show for show in shows if KINDS[show].has_data(subject)]


def figure_of(subject: Subject, show: str, x: str = "", width: float = WIDE) -> Plot:
    """The plot, or the logged metric, of that name; or an error that says why there is none."""
    if show not in KINDS:
        check_choice("--show", show, [*KINDS, *metric_names(runs_of(subject))])
        return metrics_figure(groups_of(subject), [show], show, x, width)
    kind = KINDS[show]
    if x and not kind.over_time:
        raise InputError(f"--show {show} is not drawn over time. Leave --x out.")
    if not kind.has_data(subject):
        name = subject.path if subject.path.parts else "This selection"
        others = [other for other, kind in KINDS.items() if kind.has_data(subject)]
        advice = f"Try --show {', '.join(others)}." if others else "Try again in a moment."
        raise InputError(f"{name} {kind.lack}. {advice}")
    return kind.draw(subject, x, width)
