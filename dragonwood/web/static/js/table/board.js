// The seats, the landscape and the hand, as one view of the table has them.

import { h } from "../dom.js";
import { capital, chance, counted } from "../format.js";
import { arrows } from "../widgets.js";
import { ONE_USE, adventurer, dragonwoodCard, sortedHand } from "./cards.js";
import { deed, isTurn } from "./words.js";

export const withWorth = (card, rules) => rules.cards.find((one) => one.name === card.name) ?? card;

function seatFacts(seat) {
  return [
    h("span.avatar", { "aria-hidden": true }, seat.name[0]), h("b.who", seat.name),
    h("span.score", h("b", seat.points), h("small", seat.points === 1 ? "point" : "points")),
    h("small.counts", h("span", counted(seat.creatures, "creature")), h("span", counted(seat.cards, "card"))),
  ];
}

const gear = (card, rules) => [card.name, h("small", withWorth(card, rules).worth)];

export function rivals(view, rules, log, active) {
  const count = view.seats.length;
  return h("div.rivals", [...Array(count - 1).keys()].map((after) => {
    const index = (view.seat + 1 + after) % count;
    const [seat, last] = [view.seats[index], log.findLast((event) => event.seat === index && isTurn(event))];
    return h("section.seat", { class: index === active && "active", "aria-label": seat.name },
      seatFacts(seat), h("small.deed", { class: last?.captured && "good" }, last ? deed(last) : "Yet to play"),
      h("div.gear", seat.enhancements.map((card) => h("span", { title: withWorth(card, rules).worth }, gear(card, rules)))));
  }));
}

/** `toggle(effect)` is given while one-use cards may be picked. */
export function ownSeat(view, rules, active, chosen, toggle) {
  const seat = view.seats[view.seat];
  const item = (card, place) => toggle && ONE_USE.includes(card.effect)
    ? h("button", { key: `gear ${place}`, "aria-pressed": chosen.has(card.effect), onclick: () => toggle(card.effect) }, gear(card, rules))
    : h("span", gear(card, rules));
  return h("section.seat.own", { class: view.seat === active && "active", "aria-label": "You" }, seatFacts(seat), h("div.gear", seat.enhancements.map(item)));
}

/** `attacks` are those that the picked cards can make, or null if none is picked. */
export function landscape(view, rules, { attacks, target, pick }) {
  return h("div.landscape", { role: "group", "aria-label": "The landscape", onkeydown: arrows() }, view.landscape.map((card, slot) => {
    if (!card) return h("div.card.vacant", "Empty");
    const isHelped = card.kind !== "enhancement" || rules.enhancements_help_enhancements;
    const best = attacks?.find((move) => move.slot === slot);
    return dragonwoodCard(withWorth(card, rules), {
      key: `slot ${slot}`, bonuses: isHelped && view.seats[view.seat].modifiers,
      ribbon: best && [capital(best.action), " ", h("b", chance(best.chance))],
      class: [attacks && !best?.chance && "beyond", best?.chance >= 0.5 && "likely", slot === target && "target"],
      onclick: pick && (() => pick(slot)), "aria-pressed": pick ? slot === target : null,
    });
  }));
}

export function hand(view, order, chosen, toggle) {
  const card = (code) => adventurer(code, { "aria-pressed": chosen.has(code), "aria-disabled": !toggle, onclick: () => toggle?.(code) });
  return h("div.hand", { role: "group", "aria-label": "Your hand", style: { "--cards": view.hand.length }, onkeydown: arrows() },
    view.hand.length ? sortedHand(view.hand, order).map(card) : h("p", "Your hand is empty."));
}

export function decks(view) {
  return h("p.decks",
    h("span", `Adventurer deck ${view.deck_number}${view.decks ? ` of ${view.decks}` : ""}: `, h("b", view.deck_left)),
    h("span", "Dragonwood deck: ", h("b", view.dragonwood_left)),
    view.turns_left != null && !view.ending && h("b.last-round", "Last round"));
}
