"""A network's diagram in Graphviz's DOT language."""

import html

import graphviz

from dragonwood.networks.network import OUTPUT
from dragonwood.reports.style import INK, MUTED, OUTLINE, PAPER
from dragonwood.reports.topology.diagram import DISABLED, NODE_INCHES, Diagram, Shape

# Routing curves around nodes takes Graphviz minutes on a dense network, so those come placed.
MOST_ROUTED_LINKS = 150
FONT = "Helvetica,Arial,sans-serif"


def dot_source(diagram: Diagram) -> str:
    routed = max(len(diagram.strokes), len(diagram.shapes)) <= MOST_ROUTED_LINKS
    graph = graphviz.Digraph("network")
    graph.attr(label=_heading(diagram), labelloc="t", labeljust="l", fontname=FONT)
    graph.attr(pad="0.2", bgcolor="white", outputorder="edgesfirst", tooltip=" ")
    if routed:
        labelled = any(stroke.label for stroke in diagram.strokes)
        columns = len({shape.place[0] for shape in diagram.shapes.values()})
        open_inches = 3.4 if labelled else max(5.0, 0.1 * len(diagram.strokes))
        gap = max(0.45, open_inches / max(1, columns - 1))
        graph.attr(rankdir="LR", ranksep=f"{gap:.2f}", nodesep="0.07")
    else:
        graph.attr(layout="neato", splines="line")
    graph.attr("node", fontname=FONT, fontsize="10", fixedsize="true", style="filled,rounded")
    graph.attr("edge", fontname=FONT, fontsize="9", arrowhead="none")

    with graph.subgraph() as inputs:
        inputs.attr(rank="source")
        for key, shape in diagram.shapes.items():
            look = _look(key, shape, diagram)
            if not routed:
                x, y = shape.place
                look["pos"] = f"{x - (diagram.input_inches / 2 if key < 0 else 0):.3f},{y:.3f}!"
            (inputs if key < 0 else graph).node(str(key), **look)
    for stroke in diagram.strokes:
        look = {"color": stroke.colour, "penwidth": f"{stroke.width:.2f}"}
        if stroke.label:
            padded = f'<<table border="0" cellpadding="2"><tr><td>{stroke.label}</td></tr></table>>'
            look |= {"label": padded, "fontcolor": stroke.colour[:7]}
        if stroke.dashed:
            look["style"] = "dashed"
        port = ":e" if stroke.source < 0 else ""
        graph.edge(f"{stroke.source}{port}", str(stroke.target), **look)
    return str(graph.source)


def _text(text: str) -> str:
    """For an HTML-like label, in which Graphviz still expands escapes such as \\N."""
    return html.escape(text).replace("\\", "\\\\") or " "


def _heading(diagram: Diagram) -> str:
    key = "    ".join(f'<font color="{colour}">■ {word}</font>' for colour, word in diagram.key)
    rows = (
        f'<font point-size="15" color="{INK}"><b>{_text(diagram.title)}</b></font>',
        f'<font point-size="11" color="{MUTED}">{diagram.summary}</font>',
        f'<font point-size="10" color="{MUTED}">{key}    thicker is stronger</font>',
        " ",
    )
    cells = "".join(f'<tr><td align="left">{row}</td></tr>' for row in rows)
    return f'<<table border="0" cellspacing="0" cellpadding="2">{cells}</table>>'


def _look(key: int, shape: Shape, diagram: Diagram) -> dict[str, str]:
    look = {"label": f"<{'<br/>'.join(map(_text, shape.lines))}>", "color": OUTLINE}
    look["fontcolor"] = INK if shape.live else DISABLED
    if key < 0:
        size = {"width": f"{diagram.input_inches:.2f}", "height": "0.22"}
        return look | size | {"shape": "box", "fillcolor": PAPER if shape.live else "white"}
    look |= {"shape": "circle", "fixedsize": "shape"}
    if key == OUTPUT:
        return look | {"width": "0.95", "fillcolor": INK, "color": INK, "fontcolor": "white"}
    outline = MUTED if shape.live else OUTLINE
    size = {"width": str(NODE_INCHES), "fontsize": "9" if len(shape.lines) < 4 else "8"}
    return look | size | {"fillcolor": "white", "color": outline, "penwidth": "1.2"}
