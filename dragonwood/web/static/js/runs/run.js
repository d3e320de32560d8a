// One run: its curves, its front, its events and its settings, all from one answer.

import { address } from "../api.js";
import { FrontChart } from "../charts/front.js";
import { heatMap } from "../charts/heat-map.js";
import { ZoomBar } from "../charts/zoom-bar.js";
import { fill, h, update } from "../dom.js";
import { figureCell, figureTile, formatOf, measureOf } from "../figures.js";
import { compact, counted, whole } from "../format.js";
import { heading, note, panel, table, tiles } from "../widgets.js";
import { controlButtons, controlNotes } from "./controls.js";
import { limitOf, shownName, stateBadge, timeLeft, verdict } from "./parts.js";
import { RunCharts } from "./run-charts.js";

export default async function showRun(page) {
  const name = page.query.get("name");
  const top = h("div");
  const results = h("div.pair");
  const records = h("div.pair");
  const zoom = new ZoomBar(page, () => page.attempt(refresh));
  const charts = new RunCharts(page, zoom.zoom);
  const front = new FrontChart(page, (member) =>
    address("/network", { run: name, file: member.file }));

  function show(run) {
    page.title = run.title;
    const hasFiles = Boolean(run.curves);
    const buttons = controlButtons(page, run, () => refresh());
    update(top, title(name, run, buttons), controlNotes(run), hasFiles && summary(run));
    zoom.node.hidden = !run.curves?.last;
    front.show(run.front ?? []);
    if (!hasFiles) return;
    zoom.update(run.curves.last, run.curves.stride);
    charts.show(run);
    update(results, progress(run), opponents(run), league(run));
    update(records, eventsPanel(run), settingsPanel(run));
  }

  const refresh = await page.follow(() => page.get("run", { name, ...zoom.range }), show);
  fill(page.root, top, zoom.node, charts.node, front.node, results, charts.metricsNode, records);
}

function title(name, run, buttons) {
  const { status, sweep } = run;
  const link = (text, path, values, kind) =>
    h("a.button", { href: address(path, values), key: text, class: kind }, text);
  const facts = [
    ...new Set([status.experiment, status.method]),
    run.trained_against && `trained against ${run.trained_against}`,
    run.imitates && `imitates ${run.imitates}`,
  ];
  return heading({
    back: sweep ? [shownName(sweep), address("/sweep", { name: sweep })] : ["Runs", "/"],
    title: run.title,
    badge: stateBadge(status),
    about: facts.filter(Boolean).join(" · "),
    actions: [
      run.champion && link("Look inside", "/network", { run: name }, "primary"),
      run.champion && run.is_dragonwood
        && link("Play against it", "/table", { rival: `run:${name}`, rules: `run:${name}` }),
      buttons,
    ],
  });
}

function summary({ status, champion, games, verdict: lines }) {
  const speed = status.games_per_second;
  const since = champion?.since ? `, crowned at generation ${whole(champion.since)}` : "";
  const nodes = champion?.links != null && counted(champion.hidden, "hidden node");
  return [
    status.problem && h("p.problem", status.problem),
    tiles(
      figureTile(status.figure),
      ["Generation", whole(status.generation), [limitOf(status), timeLeft(status)]],
      ["Games played", compact(games), speed ? `${compact(speed)} a second` : ""],
      ["Links", whole(champion?.links), nodes && `and ${nodes}, in the champion${since}`]),
    lines && verdict(null, lines),
  ];
}

function progress({ progress: measured, validation }) {
  if (!measured) return null;
  const format = formatOf(validation);
  const rows = measured.selves.toReversed().map((then) => [
    compact(then.training_games),
    format(then.result),
    then.result_ci95.map((end) => format(end)).join(" to "),
  ]);
  const measure = validation.objective === "win" ? "#Win rate" : "#Lead in score";
  return panel("Is training still helping?",
    h("p", measured.verdict),
    table(["Against its self after so many games", measure, "#95% interval"], rows),
    note(`Each is from ${whole(measured.games)} fresh games at ${validation.seats} seats, `,
      `under ${validation.rules} rules.`));
}

function league(run) {
  const cross = run.league?.cross_table;
  if (!cross?.generations.length) return null;
  const { seats, rules, objective } = run.validation;
  const at = (generation) => cross.generations.indexOf(generation);
  const key = objective === "win" ? "win_rates" : "points";
  const cell = (row, column) => ({
    value: cross[key][at(row)][at(column)],
    ends: cross[`${key}_ci95`][at(row)][at(column)],
  });
  return panel("The league",
    note(`${measureOf(run.validation)} of each snapshot against copies of another, `,
      `in ${whole(cross.games)} games at ${seats} seats, under ${rules} rules.`),
    heatMap({
      rows: cross.generations,
      columns: cross.generations,
      rowTitle: "Generation",
      columnTitle: "Against generation",
      cell,
      format: formatOf(run.validation),
    }));
}

function opponents({ panel: figures, validation }) {
  const rows = figures.map((figure) => [figure.yardstick.against, figureCell(figure)]);
  return rows.length > 1 && panel("Against each opponent",
    table(["The champion against", `#${measureOf(validation)}`], rows));
}

function eventsPanel({ events, changes, event_count: count }) {
  const changed = changes.map(({ generation, setting, old, new: now }) =>
    ({ generation, message: `${setting} changed from ${old} to ${now}.` }));
  const rows = [...events, ...changed]
    .sort((a, b) => b.generation - a.generation)
    .map((event) => [whole(event.generation), event.message]);
  return panel("Events",
    rows.length
      ? table(["#Generation", "Event"], rows)
      : note("Nothing out of the ordinary has happened."),
    count > events.length
      && note(`These are the latest of ${whole(count)}, all of which are in events.csv.`));
}

function settingsPanel({ settings, versions }) {
  const pair = ([key, value]) => [h("dt", key), h("dd", String(value))];
  const section = ([name, values]) => h("details", { key: name },
    h("summary", name, h("small", counted(Object.keys(values).length, "value"))),
    h("dl.settings", Object.entries(values).map(pair)));
  return panel("Settings", [...Object.entries(settings), ["versions", versions]].map(section));
}
