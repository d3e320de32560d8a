// What the pages about runs have in common.

import { address } from "../api.js";
import { h } from "../dom.js";
import { capital, duration, interval, percent, whole } from "../format.js";
import { meter } from "../widgets.js";

export const MOST_COMPARED = 8;
export const stateOf = (row) => (row.problem ? "damaged" : row.queued ? "queued" : row.state);
export const stateBadge = (row) => h("span.badge", { class: stateOf(row) }, capital(stateOf(row)));
export const pageOf = (row) => address(`/${row.kind}`, { name: row.name });
export const compareAddress = (names) => address("/compare", { run: names.slice(0, MOST_COMPARED) });
export const shownName = (name) => (name === "." ? "This folder" : name);

export function wins(row) {
  const source = row.members ? "its best run" : interval(row.win_rate_ci95) || "latest validation";
  return [h("b", percent(row.win_rate)), row.win_rate != null && h("small", source)];
}

export function progress(row) {
  if (row.problem || !row.generations) return null;
  const done = row.members?.filter((member) => member.state === "finished").length;
  const text = row.members ? `${done} of ${row.members.length} runs` : `${whole(row.generation)} of ${whole(row.generations)}`;
  const left = row.state === "running" && row.seconds_left > 0 && ` · ${duration(row.seconds_left)} left`;
  return [meter(row.generation / row.generations, row.state), h("small", text, left)];
}
