// The rule bot's strength over its two constants.

import { heatMap } from "../charts/heat-map.js";
import { fill, h } from "../dom.js";
import { decimal, general, interval, percent, whole } from "../format.js";
import { heading, note, panel, segments, tiles } from "../widgets.js";

const METRICS = {
  points_per_turn: ["Points a turn", (value) => decimal(value, 3)],
  win_rate: ["Wins", percent],
  points: ["Points", decimal],
  fitness: ["Fitness", decimal],
};

export default async function showGrid(page) {
  const grid = await page.get("grid", { name: page.query.get("name") });
  page.title = grid.title;

  function render() {
    const metric = Object.hasOwn(METRICS, page.query.get("metric")) ? page.query.get("metric") : grid.metric;
    const [label, format] = METRICS[metric];
    const fresh = grid.best_on_fresh_games;
    const choose = (chosen) => { page.setQuery({ metric: chosen }); render(); };
    const edges = Object.entries(grid.edges).map(([axis, end]) => `the ${end} ${axis}`);
    fill(page.root,
      heading({
        back: ["Runs", "/"], title: grid.title,
        about: `The rule bot's grid · ${grid.rules} rules · ${grid.players} players · against ${grid.against} · ${whole(grid.games)} games a cell`,
        actions: segments("Measure", Object.entries(METRICS).map(([key, [text]]) => [key, text]), metric, choose),
      }),
      tiles(
        ["Best cell", `a=${general(fresh.a)}, b=${general(fresh.b)}`, `by ${METRICS[grid.metric][0].toLowerCase()}${edges.length ? `; it has ${edges.join(" and ")}, so a wider grid may do better` : ""}`],
        [label, format(fresh[metric]), `${interval(fresh[`${metric}_ci95`], format)}, for that cell on fresh games`]),
      h("div.pair", [...grid.earlier, grid].map((round, index) => panel(index ? `${label}, refinement ${index}` : label,
        note("A solid frame marks the best cell, and a dashed one those that cannot be told from it."),
        roundMap(round, metric, format)))));
  }
  render();
}

function roundMap({ cells, best }, metric, format) {
  const values = (axis) => [...new Set(cells.map((cell) => cell[axis]))].sort((a, b) => a - b);
  function cell(b, a) {
    const one = cells.find((each) => each.a === a && each.b === b);
    const mark = a === best.a && b === best.b ? "best" : one?.tied_with_best && "tied";
    return one && { value: one[metric], ends: one[`${metric}_ci95`], mark };
  }
  return heatMap({ rows: values("b").reverse(), columns: values("a"), rowTitle: "b", columnTitle: "a", cell, format });
}
