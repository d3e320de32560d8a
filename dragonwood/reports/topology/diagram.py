"""What a picture of a network shows, and where, whichever program then draws it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from dragonwood.formatting import counted, printable
from dragonwood.networks.network import OUTPUT, Link, Network, Node
from dragonwood.reports.style import BLUE, VERMILION

MOST_LABELLED_LINKS = 32
MOST_LINKS = 4000  # more would be one blot of ink, and slow to draw
ROW_INCHES = 0.25
NODE_INCHES = 0.72
DISABLED = "#9aa5b1"


class Shape(NamedTuple):
    lines: tuple[str, ...]
    live: bool  # it can reach the output
    place: tuple[float, float]  # inches right and up; for an input, its right edge


class Stroke(NamedTuple):
    source: int
    target: int
    label: str
    colour: str  # with opacity
    width: float  # points
    dashed: bool


@dataclass(frozen=True)
class Diagram:
    title: str
    summary: str
    shapes: dict[int, Shape] = field(repr=False)
    strokes: list[Stroke] = field(repr=False)  # the weakest first, so that the strong lie on top

    @property
    def input_inches(self) -> float:
        letters = [len(shape.lines[0]) for key, shape in self.shapes.items() if key < 0]
        return 0.25 + 0.078 * max(letters, default=0)

    @property
    def key(self) -> list[tuple[str, str]]:
        """The colours in use, and their meanings."""
        entries = [(BLUE, "positive weight"), (VERMILION, "negative weight")]
        return entries + [(DISABLED, "disabled")] * any(line.dashed for line in self.strokes)


def make_diagram(network: Network, title: str, whole: bool = False) -> Diagram:
    """Only what can reach the output, or with `whole` every input, node and link."""
    pruned = network.pruned()
    live = {node.key for node in pruned.nodes} | {link.source for link in pruned.links}
    shown = network if whole else pruned
    every_input = range(-1, -1 - len(network.encoder.features), -1)
    inputs = [key for key in every_input if whole or key in live]
    lines = {key: (printable(network.input_name(key), longest=40),) for key in inputs}
    labels = {**lines, **{node.key: _node_lines(node) for node in shown.nodes}}
    places = _places(inputs, shown)
    summary = (
        f"{sum(key < 0 for key in live)} of {counted(len(every_input), 'input')} in use, "
        f"{counted(len(shown.nodes) - 1, 'hidden node')}, {counted(len(shown.links), 'link')}"
    )
    if len(shown.links) > MOST_LINKS:
        summary += f" (the strongest {MOST_LINKS:,} are drawn)"
    shapes = {key: Shape(text, key in live, places[key]) for key, text in labels.items()}
    return Diagram(printable(title, longest=80), summary, shapes, _strokes(shown.links))


def _signed(value: float) -> str:
    return format(value, "+.2f" if abs(value) < 1000 else "+.0e").replace("-", "\N{MINUS SIGN}")


def _node_lines(node: Node) -> tuple[str, ...]:
    return (
        *(["score"] if node.key == OUTPUT else []),
        node.activation,
        *([node.aggregation] if node.aggregation != "sum" else []),
        *([f"\N{MULTIPLICATION SIGN}{node.response:.2g}"] if node.response != 1 else []),
        _signed(node.bias),
    )


def _strokes(links: tuple[Link, ...]) -> list[Stroke]:
    ordered = sorted(links, key=lambda link: (link.enabled, abs(link.weight)))[-MOST_LINKS:]
    largest = max((abs(link.weight) for link in ordered if link.enabled), default=0.0) or 1.0
    # The more links, the thinner all are drawn, and the sooner the weak ones fade.
    from_inputs = Counter(link.source < 0 for link in ordered)
    strokes = []
    for link in ordered:
        crowding = min(1.0, from_inputs[link.source < 0] / 600)
        strength = min(1.0, abs(link.weight) / largest) ** (1 + 0.6 * crowding)
        faintest = 0.45 - 0.39 * crowding
        opacity = faintest + (0.95 - faintest) * strength
        colour = f"{BLUE if link.weight >= 0 else VERMILION}{round(255 * opacity):02x}"
        width = 0.7 - 0.3 * crowding + (4.3 - 2.3 * crowding) * strength
        label = _signed(link.weight) if len(ordered) <= MOST_LABELLED_LINKS else ""
        if not link.enabled:
            label, colour, width = "", f"{DISABLED}b0", 0.7
        strokes.append(Stroke(link.source, link.target, label, colour, width, not link.enabled))
    return strokes


def _depths(network: Network) -> dict[int, int]:
    """Each hidden node's column, from 1. Disabled or dead links may form a cycle."""
    waiting: dict[int, set[int]] = {node.key: set() for node in network.nodes if node.key != OUTPUT}
    for link in network.links:
        if link.enabled and link.target in waiting and link.source in waiting:
            waiting[link.target].add(link.source)
    depths: dict[int, int] = {}
    depth = 0
    while waiting:
        depth += 1
        ready = [key for key, sources in waiting.items() if sources <= depths.keys()]
        for key in ready or list(waiting):
            depths[key] = depth
            del waiting[key]
    return depths


def _places(inputs: list[int], network: Network) -> dict[int, tuple[float, float]]:
    """Columns by depth; inputs in their own order, and nodes sorted by where their sources lie."""
    columns: dict[int, list[int]] = defaultdict(list)
    for key, depth in _depths(network).items():
        columns[depth].append(key)
    columns[len(columns) + 1] = [OUTPUT]
    sources = defaultdict(list)
    for link in network.links:
        sources[link.target].append(link.source)
    tallest = max(map(len, columns.values())) * (NODE_INCHES + 0.12)
    height = max(len(inputs) * ROW_INCHES, min(len(inputs), 14) * 0.36, tallest)
    step = max(1.3, min(9.0, max(4.5, 0.6 * height)) / len(columns))

    def spread(keys: list[int], x: float, shift: float = 0.0) -> dict[int, tuple[float, float]]:
        rows = enumerate(keys)
        return {key: (x, height * (1 - (row + 0.5 + shift) / len(keys))) for row, key in rows}

    def pull(key: int) -> float:
        return -fmean([places[source][1] for source in sources[key] if source in places] or [0])

    places = spread(inputs, 0.0)
    for depth, keys in columns.items():
        # Staggered, so that a chain of nodes does not hide the links that skip along it.
        shift = 0.0 if keys == [OUTPUT] or len(keys) > 3 else 0.25 * (-1) ** depth
        places |= spread(sorted(keys, key=pull), depth * step, shift)
    return places
