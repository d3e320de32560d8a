// A sweep: its heat map, its groups, each setting's effect, and its runs.

import { heatMap } from "../charts/heat-map.js";
import { fill, h } from "../dom.js";
import { counted, interval, percent, signed } from "../format.js";
import { field, heading, note, panel, select, table } from "../widgets.js";
import { MOST_COMPARED, compareAddress, pageOf, progress, stateBadge, wins } from "./parts.js";

const short = (setting) => setting.split(".").at(-1);
const points = (share) => signed(100 * share, 1);

export default async function showSweep(page) {
  const name = page.query.get("name");
  let sweep = await page.get("sweep", { name });
  page.title = sweep.title;

  function render() {
    const { status, groups, effects, problem } = sweep;
    const firsts = groups.map((group) => group.names[0]).filter(Boolean);
    const overlay = firsts.length > 1 && firsts.length <= MOST_COMPARED && h("a.button.primary", { href: compareAddress(firsts), key: "overlay" }, "Overlay each group's first seed");
    fill(page.root,
      heading({ back: ["Runs", "/"], title: sweep.title, badge: stateBadge(status), about: `A sweep of ${status.experiment}, with ${counted(status.members.length, "run")}`, actions: overlay }),
      problem && h("p.problem", problem),
      groups.length > 0 && h("div.pair", map(page, sweep, render), groupsPanel(groups)),
      effects.length > 0 && effectsPanel(effects),
      panel("Runs", table(["Run", "State", "#Wins"], status.members.map((row) => [
        [h("a", { href: pageOf(row), key: row.name }, row.name.split("/").at(-1)), row.problem && h("small.fault", row.problem)],
        row.state === "finished" ? stateBadge(row) : [stateBadge(row), progress(row)], wins(row)]))));
  }

  render();
  page.poll(async () => {
    if (sweep.status.state === "finished") return;
    const [before, latest] = [JSON.stringify(sweep), await page.get("sweep", { name })];
    if (JSON.stringify((sweep = latest)) !== before) render();
  });
}

function map(page, { groups, varied }, render) {
  const settings = Object.keys(varied);
  const pick = (axis, choices) => (choices.includes(page.query.get(axis)) ? page.query.get(axis) : choices[0]);
  const across = pick("across", settings);
  const down = pick("down", settings.filter((setting) => setting !== across));
  const chooser = (axis, label, value) => field(label, select(settings.map((setting) => [setting, short(setting)]), value, (chosen) => { page.setQuery({ [axis]: chosen }); render(); }, { key: axis }));

  function cell(row, column) {
    const inside = groups.filter((group) => (across ? group.settings[across] : group.label) === column && (!down || group.settings[down] === row));
    // A mean over some of a cell's groups would not compare with its neighbours'.
    if (inside.some((group) => group.win_rate == null)) return null;
    const value = inside.reduce((total, group) => total + group.win_rate, 0) / inside.length;
    const [only] = inside.length === 1 ? inside : [];
    return { value, ends: only?.win_rate_ci95, mark: only?.best && "best", href: only && compareAddress(only.names) };
  }

  return panel("Wins",
    note(settings.length > 2 ? "On fresh games, averaged over the seeds and the other settings." : "On fresh games, averaged over the seeds. A cell opens its runs."),
    settings.length > 2 && h("div.tools", chooser("across", "Across", across), chooser("down", "Down", down)),
    heatMap({
      rows: down ? varied[down] : [""], columns: across ? varied[across] : groups.map((group) => group.label),
      rowTitle: down && short(down), columnTitle: across ? short(across) : "group", cell, format: percent,
    }));
}

function groupsPanel(groups) {
  const verdict = (group) => (group.best ? "the best" : group.differs ? "behind the best" : group.gap_ci95 ? "may be level with the best" : "");
  return panel("Groups", note("Intervals are 95%, across seeds."),
    table(["Group", "#Wins"], groups.map((group) => [
      [group.label, h("small", [`${group.runs} of ${counted(group.planned, "seed")}`, verdict(group)].filter(Boolean).join(" · "))],
      [h("b", percent(group.win_rate)), h("small", interval(group.win_rate_ci95))]])));
}

function effectsPanel(effects) {
  const change = (setting, from, to) => `${short(setting)} from ${from} to ${to}`;
  return panel("Effects", note("In points of win rate, paired by seed. Those in bold are clear of zero."),
    table(["Change", "#Effect", "#95% interval"], effects.map((effect) => [
      change(effect.setting, effect.from, effect.to) + (effect.other_setting ? `, together with ${change(effect.other_setting, effect.other_from, effect.other_to)} (interaction)` : ""),
      h(effect.differs ? "b" : "span", points(effect.effect)), interval(effect.effect_ci95, points)])));
}
