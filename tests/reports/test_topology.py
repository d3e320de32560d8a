import shutil
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from dragonwood.networks.encoders import make_encoder
from dragonwood.networks.files import save_network
from dragonwood.networks.network import Link, Network, Node
from dragonwood.reports.runs import files as run_files
from dragonwood.reports.style import BLUE, VERMILION
from dragonwood.reports.topology import draw as topology
from dragonwood.reports.topology.diagram import make_diagram
from dragonwood.reports.topology.draw import draw_network
from tests.reports.folders import AWKWARD, NETWORK, make_run

needs_dot = pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
SIGNATURES = {"png": b"\x89PNG", "pdf": b"%PDF", "svg": b"<?xml", "dot": b"digraph"}


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def test_pruned_by_default_and_whole_on_request():
    pruned, whole = (make_diagram(NETWORK, "x", whole) for whole in (False, True))
    assert set(pruned.shapes) == {-1, -2, 0, 1}
    assert pruned.shapes[-2].lines == ("value",)
    assert set(whole.shapes) == set(range(-11, 3))
    assert {key for key, shape in whole.shapes.items() if shape.live} == set(pruned.shapes)
    assert [stroke.source for stroke in whole.strokes if stroke.dashed] == [-3]


def test_links_show_sign_and_weight():
    weak, _, strong = make_diagram(NETWORK, "x").strokes
    assert (weak.colour[:7], strong.colour[:7]) == (VERMILION, BLUE)
    assert weak.width < strong.width
    assert strong.label == "+3.00"


@needs_dot
def test_names_stay_text_in_dot():
    drawing = draw_network(NETWORK, AWKWARD, ["svg"])
    assert not drawing.notice
    assert {AWKWARD, "size", "value"} <= set(texts(drawing.files["svg"]))


@needs_dot
def test_graphviz_draws_a_dense_network():
    links = [Link(-i, k, (i * k) % 7 - 3) for i in range(1, 61) for k in range(1, 17)]
    links += [Link(k, 0, 1.0) for k in range(1, 17)]
    dense = Network(make_encoder("full"), tuple(map(Node, range(17))), tuple(links))
    drawing = draw_network(dense, "dense", ["svg"])
    assert not drawing.notice
    assert drawing.files["svg"].count(b'class="edge"') == len(links)


@pytest.mark.parametrize(
    ("failure", "words"),
    [(subprocess.TimeoutExpired("dot", 1), "took over"), (PermissionError(), "failed")],
)
def test_matplotlib_takes_over_when_dot_fails(monkeypatch, failure, words):
    def fail(source, kind):
        raise failure

    monkeypatch.setattr(topology, "_run_dot", fail)
    drawing = draw_network(replace(NETWORK, links=()), AWKWARD, ["png"])
    assert words in drawing.notice
    assert drawing.files["png"].startswith(SIGNATURES["png"])


@pytest.mark.parametrize("with_dot", [pytest.param(True, marks=needs_dot), False])
def test_draw_writes_every_format(cli, tmp_path, monkeypatch, with_dot):
    run_files._say_once.cache_clear()
    if not with_dot:
        monkeypatch.setenv("PATH", str(tmp_path))
    save_network(tmp_path / "net.json", NETWORK, {})
    finished = cli("draw", "net.json", "--whole", *(f"--out=net.{kind}" for kind in SIGNATURES))
    assert finished.code == 0
    assert ("install Graphviz" in finished.err) != with_dot
    for kind, signature in SIGNATURES.items():
        assert (tmp_path / f"net.{kind}").read_bytes().startswith(signature)


def test_draw_explains_what_it_cannot_do(cli, tmp_path):
    make_run(tmp_path / "young", generations=1, finished=False)
    for arguments, words in [
        (["young"], "no champion yet"),
        (["absent.json"], "absent.json"),
        (["young", "--out", "young/run.json"], ".png"),
    ]:
        finished = cli("draw", *arguments)
        assert finished.code == 2
        assert words in finished.err


def test_the_shipped_champion_is_drawn_by_name(cli, tmp_path):
    assert cli("draw", "champion", "--rules", "official", "--out", "a.dot").code == 0
    assert "champion-official" in (tmp_path / "a.dot").read_text()
