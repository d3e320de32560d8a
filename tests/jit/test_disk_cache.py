import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import dragonwood
from dragonwood.jit import disk_cache

PROGRAM = """
import logging; logging.basicConfig(level="INFO", format="%(message)s")
from dragonwood.game.engine.hands import colour_cards
print(colour_cards(1))
"""


def test_the_cache_is_used_notices_an_edited_callee_and_survives_damage(tmp_path):
    package = tmp_path / "dragonwood"
    shutil.copytree(
        Path(dragonwood.__file__).parent, package, ignore=shutil.ignore_patterns("__py*")
    )

    def run(cache=tmp_path / "cache"):
        settings = {"DRAGONWOOD_CACHE": cache, "PYTHONPATH": tmp_path, "TMPDIR": tmp_path}
        environment = os.environ | {key: str(value) for key, value in settings.items()}
        command = [sys.executable, "-B", "-c", PROGRAM]
        done = subprocess.run(
            command, env=environment, cwd=tmp_path, capture_output=True, text=True
        )
        return int(done.stdout), "Compiling" in done.stderr

    files = set(package.rglob("*"))
    assert run() == (0xFFF << 12, True)
    assert run() == (0xFFF << 12, False)
    assert set(package.rglob("*")) == files  # so a read-only install works

    bits = package / "jit" / "bits.py"
    bits.write_text(bits.read_text().replace("_ONE << member", "_ONE << member + 1"))
    assert run() == (0xFFF << 13, True)

    for entry in (tmp_path / "cache").iterdir():
        entry.write_bytes(entry.read_bytes()[:100])
    assert run() == (0xFFF << 13, True)

    assert run(cache=bits / "not a folder") == (0xFFF << 13, True)
    assert run(cache=bits / "not a folder") == (0xFFF << 13, False)


def test_an_entry_with_a_zeroed_block_or_another_entrys_content_is_not_loaded(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(disk_cache, "cache_folder", lambda: tmp_path)
    code = b"machine code" * 2000
    disk_cache.save_cached("engine", 1, code)
    disk_cache.save_cached("other", 1, code[1:])
    engine, other = sorted(tmp_path.iterdir())
    whole = engine.read_bytes()
    assert disk_cache.load_cached("engine", 1) == code
    zeroed = [whole[:n] + bytes(4096) + whole[n + 4096 :] for n in range(0, len(whole), 4096)]
    for damaged in (*zeroed, b"", other.read_bytes()):
        engine.write_bytes(damaged)
        assert disk_cache.load_cached("engine", 1) is None


@pytest.mark.parametrize(
    "line",
    [
        "from dragonwood.box.callee import VALUE",
        "from dragonwood.box import other, callee",
        "from dragonwood.box import (\n    other,\n    callee as renamed,\n)",
        "from dragonwood.front import VALUE",
        "from .callee import VALUE",
        "from . import callee",
        "import dragonwood.box.callee as renamed",
        "try:\n    from dragonwood.box import callee\nexcept ImportError:\n    pass",
    ],
)
def test_the_key_follows_every_form_of_import(line, tmp_path, monkeypatch):
    sources = {
        "box/__init__.py": "",
        "box/caller.py": line,
        "box/callee.py": "from dragonwood.box import caller\nVALUE = 1",
        "box/other.py": "",
        "box/unrelated.py": "",
        "front/__init__.py": "from dragonwood.box.callee import VALUE",
    }
    monkeypatch.setattr(disk_cache, "_PACKAGE_PARENT", tmp_path)
    monkeypatch.setattr(disk_cache, "_read_module", disk_cache._read_module.__wrapped__)

    def key(changes):
        for name, text in (sources | changes).items():
            path = tmp_path / "dragonwood" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        return disk_cache.source_key.__wrapped__("dragonwood.box.caller")

    assert key({}) == key({"box/unrelated.py": "VALUE = 2"}) != key({"box/callee.py": "VALUE = 2"})
