// Every run, sweep and grid in the folder.

import { fill, h } from "../dom.js";
import { NONE, ago, collator, compact, counted } from "../format.js";
import { button, heading, note, segments, select } from "../widgets.js";
import { MOST_COMPARED, compareAddress, pageOf, progress, shownName, stateBadge, stateOf, wins } from "./parts.js";

const STATES = ["running", "queued", "stopped", "damaged", "finished"];
const FILTERS = [["", "All"], ["running", "Running"], ["finished", "Finished"], ["stopped", "Stopped"], ["damaged", "Damaged"]];
// A column's heading, what it sorts by, and whether the largest come first.
const COLUMNS = {
  name: ["Name", (row) => row.name, false],
  state: ["State", (row) => STATES.indexOf(stateOf(row)), false],
  generation: ["Generations", (row) => row.generation, true],
  wins: ["Wins", (row) => row.win_rate, true],
  speed: ["Games/s", (row) => row.games_per_second, true],
  updated: ["Updated", (row) => row.updated, true],
};

export default async function listRuns(page) {
  page.title = "Runs";
  let listing = await page.get("runs");
  const [picked, opened] = [new Set(), new Set()];
  const [top, body, tray] = [h("div"), h("div"), h("div.tray")];
  const change = (query) => { page.setQuery(query); render(); };
  const sorting = () => (Object.hasOwn(COLUMNS, page.query.get("sort")) ? page.query.get("sort") : "updated");
  const descends = () => COLUMNS[sorting()][2] !== page.query.has("reverse");
  const tools = h("div.tools",
    h("input", { type: "search", placeholder: "Filter by name, method or rules", "aria-label": "Filter", value: page.query.get("filter") ?? "", oninput: (event) => change({ filter: event.target.value }) }),
    segments("State", FILTERS, page.query.get("state") ?? "", (state) => change({ state })),
    select(Object.entries(COLUMNS).map(([key, [label]]) => [key, `Sort by ${label.toLowerCase()}`]), sorting(), (sort) => change({ sort, reverse: null }), { class: "on-phones", "aria-label": "Sort" }));

  function fits(row) {
    const words = (page.query.get("filter") ?? "").toLowerCase().split(/\s+/);
    const text = [row.name, row.kind, row.experiment, row.method, row.rules].join(" ").toLowerCase();
    return words.every((word) => text.includes(word)) && [null, stateOf(row)].includes(page.query.get("state"));
  }

  function sorted(rows) {
    const [, measure] = COLUMNS[sorting()];
    return rows.toSorted((first, second) => {
      const [a, b] = [measure(first), measure(second)];
      if (a == null || b == null) return (a == null) - (b == null);
      return (typeof a === "string" ? collator.compare(a, b) : a - b) * (descends() ? -1 : 1);
    });
  }

  function toggle(set, name) {
    set.delete(name) || set.add(name);
    render();
  }

  function line(row, parent, isOpen) {
    const name = parent && parent.name !== "." ? row.name.slice(parent.name.length + 1) : shownName(row.name);
    const isFull = picked.size >= MOST_COMPARED && !picked.has(row.name);
    const first = row.members
      ? h("button.plain.opener", { key: `open ${row.name}`, "aria-expanded": isOpen, "aria-label": `Runs of ${name}`, onclick: () => toggle(opened, row.name) }, "›")
      : row.kind === "run" && !row.problem && h("input", { type: "checkbox", key: `pick ${row.name}`, "aria-label": `Overlay ${name}`, checked: picked.has(row.name), disabled: isFull, onchange: () => toggle(picked, row.name) });
    const hasPage = ["run", "sweep", "grid"].includes(row.kind);
    const about = [...new Set([row.experiment, row.method]), row.rules && `${row.rules} rules`].filter(Boolean).join(" · ");
    return h("tr", { class: parent && "member" },
      h("td.pick", first),
      h("td.name", hasPage ? h("a", { href: pageOf(row), key: row.name }, name) : h("b", name),
        row.kind !== "run" && h("span.kind", row.kind), h("small", { class: row.problem && "fault" }, row.problem ?? about)),
      h("td.state", stateBadge(row)),
      h("td.generation", progress(row)),
      h("td.wins.number", wins(row)),
      h("td.speed.number", row.games_per_second ? [compact(row.games_per_second), h("span.on-phones", " games/s")] : NONE),
      h("td.updated.number", ago(row.updated)));
  }

  function header([key, [label]]) {
    const isCurrent = key === sorting();
    const sort = () => change({ sort: key, reverse: isCurrent && !page.query.has("reverse") ? 1 : null });
    return h("th", { class: key, "aria-sort": isCurrent ? (descends() ? "descending" : "ascending") : null }, h("button.plain", { key: `sort ${key}`, onclick: sort }, label));
  }

  function render() {
    const { rows, folder, is_whole: isWhole } = listing;
    const runs = rows.flatMap((row) => row.members ?? (row.kind === "run" ? [row] : []));
    const running = runs.filter((row) => row.state === "running").length;
    fill(top, heading({ title: "Runs", about: [counted(runs.length, "run"), running > 0 && `, ${running} running,`, " in ", h("code", folder)] }));
    tools.hidden = !rows.length;
    if (!rows.length) return fill(body, howToStart(listing));
    const lines = sorted(rows).flatMap((row) => {
      const members = sorted(row.members ?? []).filter(fits);
      if (!fits(row) && !members.length) return [];
      const isOpen = opened.has(row.name) || !fits(row);
      return [line(row, null, isOpen), ...(isOpen ? members.map((member) => line(member, row)) : [])];
    });
    fill(body, h("div.panel.flush",
      h("table.runs", h("thead", h("tr", h("td"), Object.entries(COLUMNS).map(header))), h("tbody", lines)),
      !lines.length && note("No run fits the filter.")),
      !isWhole && note("The folder is too large to search in full. Serve one nearer the runs."));
    fill(tray, picked.size > 0 && h("div", `${counted(picked.size, "run")} picked`,
      h("a.button.primary", { href: compareAddress([...picked]) }, "Overlay"), button("Clear", () => { picked.clear(); render(); })));
  }

  fill(page.root, top, tools, body, tray);
  render();
  let drawn = Date.now();
  page.poll(async () => {
    const latest = await page.get("runs");
    if (JSON.stringify(latest) === JSON.stringify(listing) && Date.now() - drawn < 60_000) return;
    [listing, drawn] = [latest, Date.now()];
    render();
  });
}

function howToStart({ command }) {
  return h("section.panel.empty",
    h("img", { src: "/static/icon.svg", alt: "", width: 56, height: 56 }),
    h("h2", "No runs here yet"),
    h("p", "Start one in a terminal. It will appear here, and grow as you watch."),
    h("pre", h("code", command)),
    h("p", "Meanwhile:"),
    h("div.actions", h("a.button.primary", { href: "/table" }, "Play a game"), h("a.button", { href: "/network" }, "Look inside the champion")));
}
