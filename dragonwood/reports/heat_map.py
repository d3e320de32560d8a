"""A matrix of coloured cells with their values written in."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from matplotlib.colors import Normalize
from numpy.typing import ArrayLike

from dragonwood.formatting import printable
from dragonwood.reports.style import INK


def draw_cells(
    axes: Axes,
    values: ArrayLike,
    rows: Sequence[str],
    columns: Sequence[str],
    colours: str,
    scale: Normalize,
) -> QuadMesh:
    """Cell [row, column] is centred on (column, row), with row 0 at the bottom."""
    across, up = ([edge - 0.5 for edge in range(len(names) + 1)] for names in (columns, rows))
    mesh = axes.pcolormesh(across, up, values, cmap=colours, norm=scale, ec="white", lw=0.8)
    axes.set_xticks(range(len(columns)), [printable(name, longest=28) for name in columns])
    axes.set_yticks(range(len(rows)), [printable(name, longest=28) for name in rows])
    axes.tick_params(length=0, pad=5)
    axes.spines[:].set_visible(False)
    axes.grid(False)
    return mesh


def ink_on(mesh: QuadMesh, value: float) -> str:
    """The text colour that shows best on a value's cell."""
    red, green, blue, _ = mesh.to_rgba(np.array([value]))[0]
    return INK if 0.299 * red + 0.587 * green + 0.114 * blue > 0.53 else "white"
