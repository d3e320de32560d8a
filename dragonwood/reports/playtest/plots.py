"""A playtest's pictures."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from dragonwood.analysis.playtest.run import Playtest
from dragonwood.analysis.tallies import Row
from dragonwood.formatting import printable
from dragonwood.reports.style import (
    BLUE,
    MUTED,
    OUTLINE,
    PALETTE,
    VERMILION,
    add_legend,
    new_figure,
    styled,
)

LONGEST_LABEL = 28
TURNS_PER_BIN = 2


def _dots(axes: Axes, rows: Sequence[Row], name: str, labels: Sequence[str], par: float) -> None:
    """One estimate a line, from the top down, coloured where it is clear."""
    for place, row in enumerate(rows):
        colour = {1: BLUE, 0: MUTED, -1: VERMILION}[row["clear_sign"]]
        axes.plot(row[f"{name}_ci95"], [place, place], color=colour, linewidth=1.6)
        fill = colour if row["clear_sign"] else "white"
        axes.plot(row[name], place, "o", color=colour, markerfacecolor=fill, markersize=6)
    axes.axvline(par, color=OUTLINE, zorder=1)
    axes.set_yticks(range(len(rows)), [printable(label, LONGEST_LABEL) for label in labels])
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.xaxis.set_major_formatter(PercentFormatter(1))


@styled()
def seats_figure(playtest: Playtest) -> Figure:
    subtitle = "The line is a fair share. Filled dots are clearly above or below it."
    figure = new_figure("Wins by seat", subtitle, (7.6, 2.9))
    reach = 1.15 * max(
        abs(end - 1 / row["players"]) for row in playtest.seats for end in row["win_rate_ci95"]
    )
    for axes, table in zip(figure.subplots(1, len(playtest.flow)), playtest.flow, strict=True):
        rows = [row for row in playtest.seats if row["players"] == table["players"]]
        par = 1 / len(rows)
        _dots(axes, rows, "win_rate", [f"Seat {row['seat']}" for row in rows], par)
        axes.set(title=f"{len(rows)} players", xlim=(par - reach, par + reach))
        axes.locator_params(axis="x", nbins=3)
    return figure


@styled()
def ladder_figure(playtest: Playtest) -> Figure:
    rows = playtest.ladder[::-1]
    subtitle = f"Each player against a table of {playtest.yardstick}. The line is a fair share."
    figure = new_figure("The skill ladder", subtitle, (7.6, 1.4 + 0.32 * len(rows)))
    axes = figure.add_subplot(xlim=(-0.01, 1.08))
    labels = [row["player"] for row in rows]
    _dots(
        axes, [{**row, "clear_sign": 1} for row in rows], "win_rate", labels, 1 / playtest.players
    )
    for place, row in enumerate(rows):
        axes.text(row["win_rate_ci95"][1] + 0.015, place, f"{row['win_rate']:.0%}", va="center")
    axes.set_xticks(np.linspace(0, 1, 5))
    return figure


@styled()
def lengths_figure(playtest: Playtest) -> Figure:
    figure = new_figure("How long a game lasts", size=(7.6, 3.3))
    axes = figure.add_subplot(xlabel="Turns, of all seats together", ylabel="Share of games")
    turns = [row["turns"] for row in playtest.lengths]
    width = max(TURNS_PER_BIN, (max(turns) - min(turns)) // 50)
    edges = np.arange(min(turns) - 0.5, max(turns) + width, width)
    entries = []
    for colour, table in zip(PALETTE, playtest.flow, strict=False):
        rows = [row for row in playtest.lengths if row["players"] == table["players"]]
        shares = [row["games"] / table["games"] for row in rows]
        heights = np.histogram([row["turns"] for row in rows], edges, weights=shares)[0]
        line = axes.stairs(heights, edges, color=colour, linewidth=1.8)
        entries.append((line, f"{table['players']} players"))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    add_legend(figure, entries)
    return figure


@styled()
def worth_figure(playtest: Playtest) -> Figure:
    rows = [row for row in playtest.cards if row["worth"] is not None]
    rows.sort(key=lambda row: -row["worth"])
    subtitle = "The share of games won by being free to attack it. Filled dots are clear."
    figure = new_figure("What each card is worth", subtitle, (7.6, 1.4 + 0.21 * len(rows)))
    labels = [row["card"] + f" ({row['copies']})" * (row["copies"] > 1) for row in rows]
    _dots(figure.add_subplot(), rows, "worth", labels, 0)
    return figure
