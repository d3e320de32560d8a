"""Pictures of a network: by Graphviz where it works, else by matplotlib."""

import subprocess
from collections.abc import Sequence
from typing import NamedTuple

from dragonwood.formatting import PICTURES
from dragonwood.networks.network import Network
from dragonwood.reports.style import render
from dragonwood.reports.topology.diagram import make_diagram
from dragonwood.reports.topology.graphviz_dot import dot_source
from dragonwood.reports.topology.matplotlib_figure import diagram_figure

KINDS = (*PICTURES, "dot")
DOT_SECONDS = 10
NO_DOT = (
    "Graphviz's `dot` program was not found, so matplotlib drew the network. For a tidier picture, "
    "install Graphviz (apt install graphviz, brew install graphviz, or graphviz.org/download)."
)
# A PNG is 160 dots an inch, and shrinks to fit 26 inches.
_PNG_OPTIONS = ("-Gdpi=160", "-Gsize=26,26")


class Drawing(NamedTuple):
    files: dict[str, bytes]  # by format
    notice: str  # why Graphviz did not draw it, if it did not


def draw_network(
    network: Network, title: str, kinds: Sequence[str], whole: bool = False
) -> Drawing:
    diagram = make_diagram(network, title, whole)
    source = dot_source(diagram).encode()
    pictures = [kind for kind in kinds if kind != "dot"]
    try:
        files = {kind: _run_dot(source, kind) for kind in pictures}
        notice = ""
    except FileNotFoundError:
        notice = NO_DOT
    except subprocess.TimeoutExpired:
        notice = f"Graphviz took over {DOT_SECONDS} s, so matplotlib drew the network."
    except (subprocess.CalledProcessError, OSError):
        notice = "Graphviz's `dot` program failed, so matplotlib drew the network."
    if notice:
        figure = diagram_figure(diagram)
        files = {kind: render(figure, kind) for kind in pictures}
    return Drawing({kind: files.get(kind, source) for kind in kinds}, notice)


def _run_dot(source: bytes, kind: str) -> bytes:
    # The graphviz package can run `dot` too, but with no time limit.
    command = ["dot", f"-T{kind}", *(_PNG_OPTIONS if kind == "png" else ())]
    return subprocess.run(
        command, input=source, capture_output=True, timeout=DOT_SECONDS, check=True
    ).stdout
