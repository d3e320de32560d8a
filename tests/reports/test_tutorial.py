import re
import shlex
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs/tutorials/mutation-power.md").read_text("utf-8")
SMALL = ["--generations=1", "--population=6", "--games=4", "--set=test_games=200"]


def test_the_question_of_mutation_power_leads_to_a_table_and_a_pdf(cli, tmp_path):
    script = "".join(re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)).replace("\\\n", "")
    for _, command, *arguments in map(shlex.split, script.splitlines()):
        small = SMALL * (command == "sweep") + ["--jobs=1"] * (command in ("sweep", "resume"))
        finished = cli(command, *arguments, *small)
        assert finished.code == 0, finished.err

    def without_figures(text):
        return [row.split("|")[1::3] for row in text.splitlines() if row.startswith("|")]

    assert without_figures((tmp_path / "effects.md").read_text()) == without_figures(PAGE) != []
    assert (tmp_path / "power.pdf").read_bytes().startswith(b"%PDF")
