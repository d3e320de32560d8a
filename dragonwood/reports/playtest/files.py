"""A playtest's page and tables."""

from pathlib import Path

from dragonwood.analysis.playtest.run import Playtest
from dragonwood.reports.csv_tables import write_table
from dragonwood.reports.html_pages import write_page
from dragonwood.reports.playtest import plots
from dragonwood.reports.playtest.wording import LABELS, MEASURES, findings_of, variant_names

PAGE_FILE = "playtest.html"


def write_playtest_files(playtest: Playtest, folder: Path) -> list[Path]:
    """The page comes first. A table with no rows is not written."""
    luck = {**playtest.luck, "players_compared": "; ".join(playtest.luck["players_compared"])}
    tables = {
        "seats": playtest.seats,
        "ladder": playtest.ladder,
        "luck": [luck],
        "flow": playtest.flow,
        "lengths": playtest.lengths,
        "cards": playtest.cards,
        "events": playtest.events,
        "comparison": playtest.comparison,
    }
    files = [write_table(folder / f"{name}.csv", rows) for name, rows in tables.items() if rows]
    page = write_page(
        folder / PAGE_FILE,
        "playtest.html",
        title=playtest.rules.name,
        playtest=playtest,
        findings=findings_of(playtest),
        measures=MEASURES,
        labels=LABELS,
        variants=variant_names(playtest),
        pictures={
            "seats": plots.seats_figure(playtest),
            "ladder": plots.ladder_figure(playtest),
            "lengths": plots.lengths_figure(playtest),
            "worth": plots.worth_figure(playtest),
        },
    )
    return [page, *files]
