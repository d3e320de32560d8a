"""The plot of how often an imitation makes the saved move."""

from dragonwood.reports import style
from dragonwood.reports.runs.imitation import reference_name
from dragonwood.reports.runs.plots import draw_curve
from dragonwood.reports.runs.series import METRIC, X_LABELS, curve, positions
from dragonwood.reports.runs.wording import describe_run
from dragonwood.reports.style import BLUE, INK, VERMILION, WIDE, Plot, add_legend, new_figure
from dragonwood.runs.run_folder import FITTED_METRIC, HELD_OUT_METRIC, Run


@style.styled()
def agreement_figure(run: Run, x: str = "generation", width: float = WIDE) -> Plot:
    """Each generation's agreement, and at the end the champion's on the test games."""
    figure = new_figure(f"Agreement of {run.name}", f"{describe_run(run)}.", (width, 4.6))
    axes = figure.add_subplot(ylabel="Decisions with the same move")
    fitted = draw_curve(axes, curve(run, METRIC + FITTED_METRIC, x), color=BLUE, lw=1.5)
    held_out = draw_curve(axes, curve(run, METRIC + HELD_OUT_METRIC, x), color=VERMILION, lw=2)
    entries = [(fitted, "Fitted games"), (held_out, "Held-out games, which choose the champion")]
    if result := run.imitation:
        own = result["champion"]
        end = positions(run, x)[-1]
        axes.vlines(end, *own["agreement_ci95"], color=INK, lw=1.4, zorder=5)
        (mark,) = axes.plot(end, own["agreement"], "D", color=INK, mec="white", ms=7, zorder=6)
        entries.append((mark, f"The run's champion on test games: {own['agreement']:.1%}"))
        level = result["reference"]["agreement"]
        line = axes.axhline(level, color=INK, lw=1.2, ls=(0, (5, 3)))
        entries.append((line, f"{reference_name(result).replace('`', '')} on those: {level:.1%}"))
    add_legend(figure, entries)
    axes.margins(x=0.02)
    style.percent_ticks(axes.yaxis)
    style.count_along_x(axes, X_LABELS[x])
    return figure
