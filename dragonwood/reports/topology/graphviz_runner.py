"""Runs the Graphviz that pygraphviz carries.

It runs as a process of its own: a layout cannot be interrupted, and a crash in C code must not
take a training run with it. That process runs this file, so it imports nothing of ours.
"""

import base64
import html
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

SECONDS_ALLOWED = 60
# A PNG is 180 dots an inch, and shrinks to fit 26 inches.
_PNG_OPTIONS = "-Gdpi=180 -Gsize=26,26"
_FONTS = """<fontconfig><include ignore_missing="yes">{system}</include><dir>{ours}</dir>
<cachedir prefix="xdg">fontconfig</cachedir></fontconfig>"""


class LayoutError(Exception):
    """Graphviz failed, or took too long."""


def run_graphviz(jobs: Sequence[tuple[str, str]]) -> list[bytes]:
    """A picture for each DOT source and format."""
    import matplotlib

    with tempfile.TemporaryDirectory() as folder:
        # A bare Linux has no fonts, and every letter would be a box. matplotlib brings some.
        fonts, ours = Path(folder, "fonts.conf"), Path(matplotlib.get_data_path(), "fonts", "ttf")
        system = os.environ.get("FONTCONFIG_FILE", "/etc/fonts/fonts.conf")
        settings = _FONTS.format(system=html.escape(system), ours=html.escape(str(ours)))
        fonts.write_text(settings, "utf-8")
        try:
            finished = subprocess.run(
                [sys.executable, "-P", __file__],
                input=json.dumps(jobs).encode(),
                env=os.environ | {"FONTCONFIG_FILE": str(fonts)}
                if sys.platform == "linux"
                else None,
                capture_output=True,
                timeout=SECONDS_ALLOWED,
            )
        except subprocess.TimeoutExpired:
            raise LayoutError(f"Graphviz took over {SECONDS_ALLOWED} s") from None
    if finished.returncode:
        last_words = finished.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise LayoutError(f"Graphviz failed ({last_words or f'status {finished.returncode}'})")
    return [base64.b64decode(line) for line in finished.stdout.split()]


if __name__ == "__main__":
    from pygraphviz import AGraph  # type: ignore[import-untyped]

    for source, kind in json.load(sys.stdin):
        options = _PNG_OPTIONS if kind == "png" else ""
        picture = AGraph(string=source).draw(format=kind, prog="dot", args=options)
        print(base64.b64encode(picture).decode())
