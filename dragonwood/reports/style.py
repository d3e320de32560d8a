"""The look that every figure shares, and turning a figure into a file.

Build figures inside a function decorated with `@styled()`. It also keeps `$` in names as text.
"""

import contextlib
import io
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator

from dragonwood.files import replacing
from dragonwood.formatting import picture_format, printable

# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
BLUE, VERMILION, GREEN, PINK = "#0072b2", "#d55e00", "#009e73", "#cc79a7"
ORANGE, SKY = "#e69f00", "#56b4e9"
INK, MUTED, OUTLINE, FAINT, PAPER = "#1f2933", "#5f6b76", "#b8c0c8", "#e4e8ec", "#f4f6f8"
PALETTE = (BLUE, VERMILION, GREEN, PINK, ORANGE, SKY, INK)
DOTS_PER_INCH = 180
WIDE, NARROW = 7.6, 4.4  # inches; text in a narrow figure stays legible on a phone

_SETTINGS: Any = {
    "text.parse_math": False,
    "font.size": 10.5,
    "text.color": INK,
    "axes.labelcolor": MUTED,
    "axes.edgecolor": OUTLINE,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "axes.titlesize": 11,
    "axes.titlelocation": "left",
    "grid.color": FAINT,
    "xtick.color": OUTLINE,
    "xtick.labelcolor": MUTED,
    "ytick.color": OUTLINE,
    "ytick.labelcolor": MUTED,
    "legend.frameon": False,
    "legend.fontsize": 9.5,
    "legend.columnspacing": 1.4,
    "legend.handlelength": 1.8,
    "figure.constrained_layout.w_pad": 0.12,
    "figure.constrained_layout.h_pad": 0.08,
    "svg.hashsalt": "dragonwood",
}
# Without dates, the same figure is the same bytes.
_METADATA: dict[str, Any] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


@contextlib.contextmanager
def styled() -> Iterator[None]:
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_SETTINGS)
        warnings.filterwarnings("ignore", message="Glyph .* missing from")
        yield


def new_figure(title: str, subtitle: str = "", size: tuple[float, float] = (WIDE, 4.6)) -> Figure:
    """An empty figure of `size` inches, with a heading that wraps to its width."""
    width, height = size
    figure = Figure(size)
    used = 0.14
    for text, points, weight, colour in ((title, 13, "bold", INK), (subtitle, 10, "normal", MUTED)):
        letters = int((width - 0.3) * (104 if weight == "bold" else 130) / points)
        for line in textwrap.wrap(printable(text), letters, max_lines=3, placeholder=" …"):
            corner = (0.14 / width, 1 - used / height)
            figure.text(*corner, line, size=points, weight=weight, color=colour, va="top")
            used += points / 52
    figure.set_layout_engine("constrained", rect=(0, 0, 1, 1 - used / height))
    return figure


def add_legend(figure: Figure, entries: Sequence[tuple[Any, str]]) -> None:
    """A legend of (artist, label) pairs below the plot, in as many columns as fit."""
    labels = [printable(label, longest=70) for _, label in entries]
    column_inches = 0.55 + 0.07 * max(map(len, labels))
    columns = max(1, int(figure.get_figwidth() / column_inches))
    rows = -(-len(entries) // columns)
    legend = figure.legend(
        [artist for artist, _ in entries],
        ["label"] * len(entries),
        loc="outside lower center",
        ncols=-(-len(entries) // rows),
    )
    # Set afterwards, since matplotlib may drop a label that begins with an underscore.
    for text, label in zip(legend.get_texts(), labels, strict=True):
        text.set_text(label)


def count_along_x(axes: Axes, label: str) -> None:
    """Whole-number ticks, written as 20k or 3M once they are large."""
    axes.set_xlabel(label)
    axes.xaxis.set_major_locator(MaxNLocator(7, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))


@styled()
def render(figure: Figure, kind: str = "png") -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format=kind, dpi=DOTS_PER_INCH, metadata=_METADATA[kind])
    return buffer.getvalue()


def save_picture(picture: Figure | bytes, path: Path) -> Path:
    """Writes a figure in the format that the path's suffix names, or bytes as they are."""
    data = render(picture, picture_format(path)) if isinstance(picture, Figure) else picture
    with replacing(path) as file:
        file.write(data)
    return path
