"""A network's diagram drawn by matplotlib, for machines without Graphviz."""

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Circle, FancyBboxPatch

from dragonwood.networks.network import OUTPUT
from dragonwood.reports.style import INK, MUTED, OUTLINE, PAPER, add_legend, new_figure, styled
from dragonwood.reports.topology.diagram import DISABLED, NODE_INCHES, Diagram, Shape

LARGEST_INCHES = 26


@styled()
def diagram_figure(diagram: Diagram) -> Figure:
    xs, ys = zip(*(shape.place for shape in diagram.shapes.values()), strict=True)
    left, right = -diagram.input_inches - 0.1, max(xs) + 0.6
    bottom, top = min(ys) - 0.5, max(ys) + 0.5
    scale = min(1.0, LARGEST_INCHES / max(right - left, top - bottom))
    size = (max(6.0, scale * (right - left) + 0.3), scale * (top - bottom) + 1.3)
    figure = new_figure(diagram.title, diagram.summary, size)
    axes = figure.add_subplot(xlim=(left, right), ylim=(bottom, top), aspect="equal")
    axes.set_axis_off()

    strokes = diagram.strokes
    ends = [(diagram.shapes[s.source].place, diagram.shapes[s.target].place) for s in strokes]
    lines = LineCollection(
        ends,
        colors=[stroke.colour for stroke in strokes],
        linewidths=[stroke.width * scale for stroke in strokes] or 1.0,
        linestyles=["--" if stroke.dashed else "-" for stroke in strokes] or "-",
        zorder=0,
    )
    axes.add_collection(lines)
    backing = {"boxstyle": "round,pad=0.12", "color": "white", "alpha": 0.9}
    for stroke, (start, end) in zip(strokes, ends, strict=True):
        if stroke.label and max(diagram.shapes) == OUTPUT:  # else labels would land on nodes
            x, y = (0.8 * near + 0.2 * far for near, far in zip(start, end, strict=True))
            colour = stroke.colour[:7]
            axes.text(
                x, y, stroke.label, size=8, color=colour, ha="center", va="center", bbox=backing
            )
    for key, shape in diagram.shapes.items():
        _draw_shape(axes, key, shape, diagram.input_inches, scale)
    add_legend(figure, [(Line2D([], [], color=colour, lw=3), word) for colour, word in diagram.key])
    return figure


def _draw_shape(axes: Axes, key: int, shape: Shape, input_inches: float, scale: float) -> None:
    x, y = shape.place
    colour = INK if shape.live else DISABLED
    if key < 0:
        corner = (x - input_inches, y - 0.11)
        rounded = "round,pad=0,rounding_size=0.07"
        axes.add_patch(FancyBboxPatch(corner, input_inches, 0.22, rounded, fc=PAPER, ec=OUTLINE))
        x -= input_inches / 2
    elif key == OUTPUT:
        axes.add_patch(Circle((x, y), 0.47, color=INK))
        colour = "white"
    else:
        outline = MUTED if shape.live else OUTLINE
        axes.add_patch(Circle((x, y), NODE_INCHES / 2, fc="white", ec=outline))
    text = "\n".join(shape.lines)
    size = max(1.0, (8.5 if key > 0 else 9) * scale)
    axes.text(x, y, text, size=size, color=colour, ha="center", va="center", in_layout=False)
