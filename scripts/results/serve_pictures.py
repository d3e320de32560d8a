"""Takes the README's pictures of `serve`. Its arguments are a guided run and a folder for them."""

import io
import os
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright
from serve_speed import serving

import dragonwood as dw
from dragonwood.runs.game_records import browser_folder
from dragonwood.web.saved_games import SavedGames


def telling_position() -> dw.Session:
    """Of a few games' turns, the one with the most to see."""
    bot, turns = dw.policy("utility"), []
    for seed in range(12):
        session = dw.Session("official", seed=seed)
        while not session.over:
            view, move = session.view(), bot(session.game)
            kinds = {card.kind for card in view.landscape if card}
            dice = sum(len(event.outcome.dice) for event in session.events[-1:])
            sights = (
                3 * len(kinds) + len(view.hand) + 2 * min(dice, 3) + 3 * min(len(move.cards), 3)
            )
            if view.turns_left is None:  # in the last round, a hint often has nothing to weigh
                turns.append((sights, session.to_data()))
            session.play(move)
    return dw.Session.from_data(max(turns, key=lambda turn: turn[0])[1])


def save(page: Page, path: Path) -> None:
    page.mouse.move(0, 0)
    picture = Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")
    picture.save(path, quality=88, method=6)


def main(run: Path, out: Path) -> None:
    game = SavedGames(browser_folder(), None).add(telling_position(), "normal opponents", None)
    with serving(run.parent) as address, sync_playwright() as playwright:
        chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 1280, "height": 840})
        page.set_default_timeout(300_000)
        page.goto(f"{address}table?game={game.key}")
        page.get_by_role("button", name="Hint").click()
        page.get_by_role("button", name="Pick these cards").first.click()
        page.wait_for_selector(".ribbon")
        page.locator(".advice .panel").evaluate("panel => panel.scrollTo(0, 0)")
        save(page, out / "table.webp")
        for step in range(10, 30):  # to an attack that the network makes
            page.goto(f"{address}network?run={run.name}&deal=1&step={step}")
            if "with" in page.inner_text('.options [aria-pressed="true"]'):
                break
        save(page, out / "network.webp")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["XDG_STATE_HOME"]:
        main(Path(sys.argv[1]), Path(sys.argv[2]))
