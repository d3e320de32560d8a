import ast
import os
import re
import shlex
import signal
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

import dragonwood.web
from dragonwood.web.server import _listen

WEB = Path(dragonwood.web.__file__).parent


def test_serve_prints_its_loopback_address_and_stops_at_ctrl_c(tmp_path):
    command = [sys.executable, "-m", "dragonwood", "serve", "--port", "0", "--no-browser"]
    environment = {**os.environ, "PYTHONPATH": str(WEB.parents[1])}
    del environment["DRAGONWOOD_COMMAND"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, env=environment, **pipes) as server:
        try:
            address = server.stdout.readline().strip()
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", address)
            offer = httpx.get(f"{address}api/offer", timeout=60, trust_env=False).json()
        finally:
            server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.stderr.read()
    assert server.returncode == 0
    assert shlex.split(offer["command"]) == [*command[:3], "evolve"]
    assert not list(tmp_path.iterdir())


def test_a_bad_start_is_explained(cli):
    assert "is not a folder" in cli("serve", "nowhere").err
    assert "0 to 65,535" in cli("serve", "--port", 70_000).err
    with socket.create_server(("127.0.0.1", 0)) as ours:
        done = cli("serve", "--port", ours.getsockname()[1], "--no-browser")
    assert done.code == 2 and "in use" in done.err


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this machine has no IPv6")
def test_every_ipv6_address_includes_ipv4():
    with _listen("::", 0) as listener:
        with socket.create_connection(("127.0.0.1", listener.getsockname()[1])):
            connection, (peer, *_) = listener.accept()
        connection.close()
    assert peer == "::ffff:127.0.0.1"


def test_the_site_uses_only_the_public_api_and_what_it_shares_with_the_command_line():
    for path in WEB.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                assert not any(name.name.startswith("dragonwood.") for name in node.names), path
            elif isinstance(node, ast.ImportFrom) and node.module.startswith("dragonwood"):
                shared = (
                    "dragonwood.web",
                    "dragonwood.formatting",
                    "dragonwood.files",
                    "dragonwood.invocation",
                    "dragonwood.settings",
                    "dragonwood.game_registry",
                    "dragonwood.runs",
                    "dragonwood.reports.grid",
                    "dragonwood.reports.runs.progress",
                    "dragonwood.reports.runs.summary",
                    "dragonwood.reports.runs.verdicts",
                    "dragonwood.reports.runs.wording",
                    "dragonwood.learning.experiments.loading",
                    "dragonwood.networks",
                    "dragonwood.arena.environment",
                    "dragonwood.arena.seeds",
                    "dragonwood.plugins.trust",
                    "dragonwood.arena.player",
                    "dragonwood.arena.backends.compute",
                    "dragonwood.games.dragonwood.table",
                    "dragonwood.api.arguments",
                    "dragonwood.jit.compile_clock",
                    "dragonwood.stats.thinning",
                )
                assert node.module.startswith(shared), path
            elif isinstance(node, ast.Attribute) and re.match("_[a-z]", node.attr):
                assert node.attr == "_asdict" or ast.unparse(node.value) == "self", (
                    path,
                    node.lineno,
                )


def test_every_static_file_is_package_data():
    setup = (WEB.parents[1] / "setup.cfg").read_text()
    declared = re.search("dragonwood = (py.typed.*)", setup)
    packed = {file for pattern in declared[1].split(", ") for file in WEB.parent.glob(pattern)}
    assert {file for file in (WEB / "static").rglob("*") if file.is_file()} <= packed
