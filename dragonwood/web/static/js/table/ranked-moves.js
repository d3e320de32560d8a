// Moves best first, with their chances and reasons: the hint's and the adviser's.

import { h } from "../dom.js";
import { capital, interval, percent } from "../format.js";
import { meter } from "../widgets.js";
import { moveWords, rollWords } from "./words.js";

/** `actions(move, place)` gives each move's buttons. */
export function rankedMoves(moves, rules, actions) {
  return h("ol.ranked", moves.map((move, place) => h("li", { class: !place && "first" },
    h("div.rank", place + 1),
    h("div.about",
      moveWords(move, rules),
      h("small", move.dice != null && rollWords(move), place > 0 && move.may_be_best && h("span.kind", "may be as good")),
      h("div.winning", meter(move.win_rate), h("span", h("b", percent(move.win_rate)), " to win ", h("small", `(${interval(move.win_rate_ci95)})`))),
      h("details", { open: !place }, h("summary", "Why"), h("ul", move.reasons.map((reason) => h("li", capital(reason))))),
      h("div.actions", actions(move, place))))));
}
