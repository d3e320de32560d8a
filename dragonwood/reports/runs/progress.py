"""Whether the last part of a league helped: its champion against its earlier selves."""

from typing import Any

from matplotlib.ticker import EngFormatter, LogLocator, NullFormatter

from dragonwood.formatting import counted, duration, estimate_text, with_interval
from dragonwood.reports import style
from dragonwood.reports.runs.wording import game_name
from dragonwood.reports.style import BLUE, INK, MUTED, WIDE, Plot, add_legend, new_figure, styled
from dragonwood.runs.objectives import WIN
from dragonwood.runs.run_folder import Run

_RECENT = 0.75  # a self with a larger share of the games is too new to say much


def _par(run: Run) -> float:
    return 1 / run.seats if run.objective is WIN else 0.0


def progress_verdict(run: Run) -> str:
    """One sentence on the champion against the latest self that it has had time to pass."""
    if not run.progress:
        return ""
    now = run.progress
    older = [s for s in now["selves"] if s["training_games"] <= _RECENT * now["training_games"]]
    then = (older or now["selves"])[-1]
    low, high = then["result_ci95"]
    finding = "brought no clear gain"
    if not low <= _par(run) <= high:
        finding = "helped" if low > _par(run) else "did harm"
    if run.objective is WIN:
        result = f"wins {estimate_text(then['result'], [low, high])}, where par is {_par(run):.0%}"
    else:
        result = f"leads by {with_interval(then['result'], [low, high])}"
    return (
        f"The training from {duration(then['seconds'])} to {duration(now['seconds'])} {finding}: "
        f"against its earlier self, the run's champion {result}."
    )


@styled()
def progress_figure(run: Run, width: float = WIDE) -> Plot:
    """The champion's result against each earlier self, by the games that that self had had."""
    now: dict[str, Any] = run.progress or {}
    selves = now["selves"]
    level = "par" if run.objective is WIN else "zero"
    subtitle = (
        f"The champion after {duration(now['seconds'])}, in {counted(now['games'], 'fresh game')} "
        f"against a table of each; {game_name(run)}. Where the line lies at {level}, the training "
        "since then has not helped."
    )
    figure = new_figure(f"{run.name} against its earlier selves", subtitle, (width, 4.8))
    axes = figure.add_subplot(xscale="log", xlabel="Training games of the earlier self")
    axes.set_ylabel("Win rate" if run.objective is WIN else "Lead in score")
    games = [then["training_games"] for then in selves]
    results = [then["result"] for then in selves]
    lows, highs = zip(*(then["result_ci95"] for then in selves), strict=True)
    (line,) = axes.plot(games, results, "o-", color=BLUE, lw=1.8, ms=5)
    axes.vlines(games, lows, highs, color=BLUE, lw=1.4)
    axes.plot([games[-1], now["training_games"]], [results[-1], _par(run)], ":", color=BLUE)
    (itself,) = axes.plot(now["training_games"], _par(run), "D", color=INK, ms=6)
    for then in selves:
        place = then["training_games"], then["result_ci95"][1]
        offset: dict[str, Any] = {"xytext": (2, 3), "textcoords": "offset points"}
        axes.annotate(duration(then["seconds"]), place, color=MUTED, size="small", **offset)
    par = axes.axhline(_par(run), color=INK, lw=0.9, ls=(0, (9, 4)))
    entries = [(line, "With the 95% interval"), (itself, "The champion"), (par, level.capitalize())]
    add_legend(figure, entries)
    axes.margins(x=0.08, y=0.12)
    axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if width >= WIDE else (1, 3)))
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.xaxis.set_minor_formatter(NullFormatter())
    style.objective_ticks(axes.yaxis, run.objective)
    return figure
