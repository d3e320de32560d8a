import json
import queue
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

import dragonwood as dw
from dragonwood.api import watching
from tests.reports.folders import make_run, make_sweep

MARKUP = '<img src=x onerror="throw 1"> &amp; #?%41'
SMALL = {"test_games": 200, "validation_games": 100, "validate_every": 1}
GROWING = {"node_add_prob": 0.9, "conn_add_prob": 0.9}


@pytest.fixture
def live_run(folder, monkeypatch):
    """A real run, which goes on as far as `until` lets it."""
    limits, limit = queue.Queue(), 0

    def wait(row):
        nonlocal limit
        while row["generation"] >= limit:
            limit = limits.get()

    monkeypatch.setattr(watching, "refresh", lambda folder: None)
    options = {"generations": 10, "population": 20, "games": 20, "seed": 1, "jobs": 1}
    with ThreadPoolExecutor(1) as thread:

        def until(generation):
            limits.put(generation)
            return run

        run = thread.submit(
            dw.evolve, out=folder / "live", settings=SMALL | GROWING, on_generation=wait, **options
        )
        yield until
        until(10**6).result()


def test_following_a_live_run_then_scrubbing_its_history(visit, live_run):
    page = visit("/")
    live_run(2)
    expect(page.locator(".runs tbody tr")).to_contain_text(re.compile("Running.*2 of 10"))
    page.get_by_role("link", name="live").click()
    expect(page.locator(".tiles strong").nth(1)).to_have_text("2")
    run = live_run(11).result()
    expect(page.locator("h1 .badge")).to_have_text("Finished")
    expect(page.get_by_label("To", exact=True)).to_have_attribute("placeholder", "10")
    page.locator(".plot").first.press("End")
    expect(page.locator(".tip").first).to_contain_text(f"Best{run.generations[-1]['best']:.2f}")

    page.get_by_role("link", name="Look inside").click()
    sizes = set()
    for champion in run.history.structural_changes():
        page.get_by_role("slider").fill(str(champion.generation))
        expected = run.history.network(champion.generation).pruned()
        expect(page.locator(".link")).to_have_count(len(expected.links))
        expect(page.locator(".node.inner")).to_have_count(len(expected.nodes) - 1)
        sizes.add(len(expected.links))
    assert len(sizes) > 1
    page.get_by_role("slider").fill("1")
    page.wait_for_url(re.compile("generation=1$"))
    page.reload()
    expect(page.locator("h1")).to_have_text("live at generation 1")


def test_from_the_front_to_a_node_s_worth_and_a_game(visit, folder):
    run = make_run(folder / "one")
    (run / "front").mkdir()
    dw.Network.wired("compact", [("size", 0, 2.0), ("value", 0, -1.0)]).save(run / "front/2.json")
    front = [
        {"file": file, "links": links, "hidden": 0, "win_rate": 0.3, "win_rate_ci95": [0.2, 0.4]}
        for file, links in (("front/2.json", 2), ("champion.json", 3))
    ]
    result = json.loads((run / "result.json").read_text())
    (run / "result.json").write_text(json.dumps(result | {"front": front}))
    page = visit("/run?name=one")
    box = page.locator(".u-over").first.bounding_box()
    page.mouse.move(box["x"] + box["width"] * 0.3, box["y"] + 50)
    page.mouse.down(), page.mouse.move(box["x"] + box["width"] * 0.6, box["y"] + 50)
    page.mouse.up()
    page.wait_for_url(re.compile("from=4&to=8"))

    page.get_by_role("link", name="2 links").locator("circle").last.click()
    expect(page.locator(".link")).to_have_count(2)
    page.locator(".node.input circle").first.click()
    expect(page.locator(".side")).to_contain_text("wins in 100 are lost without it")
    layer = page.locator(".drawing > g")
    page.mouse.wheel(0, -100)
    expect(layer).to_have_attribute("transform", re.compile(r"scale\(1\.\d"))
    page.locator(".drawing").press("0")
    page.mouse.down(), page.mouse.move(400, 400), page.mouse.up()
    expect(layer).not_to_have_attribute("transform", re.compile(r"translate\(0 0"))

    page.get_by_role("button", name="In a game").click()
    page.get_by_role("button", name="The next decision").click()
    expect(page.locator(".stepper")).to_contain_text("Decision 2")
    last = page.locator(".options button").last
    last.click()
    expect(last).to_have_attribute("aria-pressed", "true")
    score = float(last.locator("> b").inner_text().replace("\u2212", "-"))
    shown = float(page.locator(".output .value").text_content().replace("\u2212", "-"))
    assert shown == pytest.approx(score, abs=0.006)


def test_sorting_filtering_and_overlaying(visit, folder):
    for name, rate in (("low", 0.2), ("high", 0.6), ("middle", 0.4)):
        make_run(folder / name, win_rate=rate)
    (make_run(folder / "hurt") / "run.json").write_text("{")
    page = visit("/")
    names = page.locator(".runs .name a")
    page.get_by_role("button", name="Wins").click()
    expect(names).to_have_text(["high", "middle", "low", "hurt"])
    expect(page.locator(".fault")).to_contain_text("not valid JSON")
    page.get_by_label("Overlay low").check()
    page.get_by_label("Filter").fill("HI")
    expect(names).to_have_text(["high"])
    page.get_by_label("Overlay high").check()
    page.get_by_role("link", name="Overlay").click()
    expect(page.locator(".chart").first.locator(".keys button")).to_have_text(["low", "high"])
    page.go_back()
    expect(names).to_have_text(["high"])


def test_names_stay_text_and_every_view_fits_a_phone(visit, folder):
    page = visit("/", phone=True)
    expect(page.locator(".empty")).to_contain_text("dragonwood evolve --out")
    make_run(folder / MARKUP, opponents=MARKUP)
    make_sweep(folder / "sweep", {MARKUP: [0.3, 0.4], "b": [0.5, 0.6]})
    dw.grid(a=[0, 0.1], b=[0, 0.1], games=40, jobs=1, out=folder / "grid")
    rules = dw.load_rules("simple")
    cards = [dw.Card(f"{n}{MARKUP}", "creature", 9, 2, 5, 5, 5) for n in range(3)]
    dw.rules(rules.changed(cards=cards), out=folder / "house.toml")

    def check(selector):
        expect(page.locator(selector).first).to_contain_text(MARKUP)
        assert page.locator("main img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == 360

    page.get_by_role("link", name=MARKUP).tap()
    check("h1")
    page.get_by_role("link", name="Look inside").tap()
    expect(page.locator(".link")).to_have_count(3)
    check("h1")
    page.goto("/sweep?name=sweep")
    check(".heat")
    expect(page.locator(".heat .best")).to_have_text("55.0%")
    page.goto("/grid?name=grid")
    expect(page.locator(".heat tbody td")).to_have_count(4)
    page.goto("/table?rules=file:house.toml&rival=easy")
    with pytest.warns(dw.DragonwoodWarning):
        page.get_by_role("button", name="Deal").tap()
        check(".landscape")
