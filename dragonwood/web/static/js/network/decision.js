// One decision of a game that the network plays: the table, and the score of each option.

import { h } from "../dom.js";
import { chance, decimal, signed, whole } from "../format.js";
import { chip, shape, sortedHand } from "../table/cards.js";
import { eventLines, moveWords } from "../table/words.js";
import { arrows, button, meter, note } from "../widgets.js";
import { bars, nameOf } from "./inspector.js";
import { OUTPUT } from "./layout.js";

let isOutcomeOpen = false; // kept from step to step

/** `go(changes)` moves to another deal, step or option. */
export function decisionPanel({ network, decision, picked, pick, go }) {
  const { view, step, steps, options, rules } = decision;
  const to = (other) => () => other >= 1 && other <= steps && go({ step: other, option: null });
  const scores = [...options.map((option) => option.score), decision.threshold].filter((score) => score != null);
  const [low, high] = [Math.min(...scores), Math.max(...scores)];
  const bar = (score) => meter(high > low ? 0.04 + (0.96 * (score - low)) / (high - low) : 1);
  const row = (option, index) => h("li", h("button.plain", { key: `option ${index}`, "aria-pressed": index === decision.option, onclick: () => go({ option: index }) },
    h("span", moveWords(option, rules), option.chance != null && h("small", ` ${chance(option.chance)}`), option.is_played && h("span.kind", "played")),
    bar(option.score), h("b", decimal(option.score, 3))));
  return [
    h("div.stepper",
      button("‹", to(step - 1), { "aria-label": "The decision before", "aria-disabled": step === 1 }),
      h("span", h("b", `Decision ${step}`), ` of ${steps}`),
      button("›", to(step + 1), { "aria-label": "The next decision", "aria-disabled": step === steps }),
      button("New deal", () => go({ deal: decision.deal + 1, step: null, option: null }))),
    h("div.glance",
      h("ul", view.landscape.filter(Boolean).map((card) => h("li", { class: card.kind }, shape(card.kind), h("b", card.name), h("small", { title: "To strike, stomp and scream" }, `${card.strike}/${card.stomp}/${card.scream}`)))),
      h("p.line", "Hand: ", view.hand.length ? sortedHand(view.hand).map((code) => [chip(code), " "]) : "empty"),
      h("small", "Points: ", view.seats.map((seat, index) => `${index === view.seat ? "the network" : seat.name} ${seat.points}`).join(", ")),
      h("details", { open: isOutcomeOpen, ontoggle: (event) => (isOutcomeOpen = event.target.open) },
        h("summary", "What came of its move"), eventLines(decision.outcome))),
    h("h3", "Its options, by score"),
    options.length ? h("ul.bars.options", { onkeydown: arrows() }, options.map(row)) : note("It has no attack to score."),
    decision.option_count > options.length && note(`And ${whole(decision.option_count - options.length)} that score less.`),
    decision.threshold != null && note(options.some((option) => option.is_played)
      ? `It reloads unless a score is above ${decimal(decision.threshold)}.`
      : [h("b", "It reloaded"), `, as no score is above ${decimal(decision.threshold)}.`]),
    decision.values && contributions(network, decision.values, picked ?? OUTPUT, pick),
  ];
}

function contributions(network, values, key, pick) {
  const rows = network.links.filter(([source, target]) => target === key && values[source]).map(([source, , weight]) =>
    [source, weight * values[source], `${decimal(values[source])} × ${decimal(weight)} = ${signed(weight * values[source])}`]);
  return h("div.contributions",
    h("h3", `For this option, ${nameOf(network, key)} = ${decimal(values[key], 3)}`),
    key < 0 ? note(network.inputs[-1 - key].meaning) : bars(network, rows, pick, "flow"),
    key !== OUTPUT && button("Back to the score", () => pick(null), { class: "small" }));
}
