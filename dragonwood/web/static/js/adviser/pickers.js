// Tapping in the cards.

import { h } from "../dom.js";
import { SUITS, chip, dragonwoodCard, shape, sortedHand, spoken } from "../table/cards.js";
import { arrows, button, dialog, note, panel } from "../widgets.js";

const NUMBERS = [...Array(12).keys()].map((index) => index + 1);
export const seatName = (seat) => (seat ? `Rival ${seat}` : "You");

export function handPicker({ position, rules, change }) {
  const focused = document.activeElement.closest(".deck button")?.dataset.key ?? position.hand[0] ?? "r1";
  const cell = (code, number, suit) => h("button", {
    class: suit, key: code, "aria-label": spoken(code), "aria-pressed": position.hand.includes(code), tabindex: code === focused ? 0 : -1,
    onclick: () => change(() => position.toggleCard(code, rules)),
  }, h("b", number), shape(suit));
  return panel("Your hand",
    h("div.deck", { role: "group", "aria-label": "Every adventurer card", onkeydown: arrows(NUMBERS.length) },
      Object.entries(SUITS).map(([letter, suit]) => [h("small", { class: suit }, suit), NUMBERS.map((number) => cell(letter + number, number, suit))])),
    h("p.line.held", position.hand.length ? ["You hold ", sortedHand(position.hand).map((code) => [chip(code), " "])] : "Tap each card that you hold."));
}

/** A dialog of the cards of some `kinds` that are not yet all on the table. It closes when `pick` is true. */
export function chooseCards({ page, position, rules }, title, kinds, pick) {
  dialog(page.root, title, (close) => {
    const cards = rules.cards.filter((card) => kinds.includes(card.kind)).sort((a, b) => a.name.localeCompare(b.name));
    const picked = note("");
    const names = [];
    const buttons = cards.map((card) => h("button", {
      class: card.kind, disabled: position.copiesLeft(card) < 1,
      onclick: (event) => {
        if (pick(card)) return close();
        picked.textContent = `Added: ${[...names, card.name].join(", ")}.`;
        names.push(card.name);
        event.currentTarget.disabled = position.copiesLeft(card) < 1;
      },
    }, shape(card.kind), h("span", h("b", card.name), h("small", card.worth))));
    return [h("div.palette", { onkeydown: arrows() }, buttons), h("footer", picked, button("Done", close, { class: "primary" }))];
  });
}

export function landscapePicker(adviser) {
  const { page, position, rules, change } = adviser;
  const add = () => chooseCards(adviser, "Add to the landscape", ["creature", "dragon", "enhancement"], (card) => {
    change(() => position.landscape.push(card.name));
    return position.landscape.length >= rules.landscape_size;
  });
  const remove = (slot) => dialog(page.root, `Who captured ${position.landscape[slot]}?`, (close) => {
    const choice = (label, action) => button(label, () => { close(); change(action); });
    return h("div.actions",
      [...Array(position.players).keys()].map((seat) => choice(seatName(seat), () => position.capture(slot, seat, rules))),
      choice("Nobody: just remove it", () => position.landscape.splice(slot, 1)));
  });
  const slots = [...Array(rules.landscape_size).keys()].map((slot) => {
    const card = rules.cards.find((one) => one.name === position.landscape[slot]);
    const key = `slot ${slot}`;
    return card ? dragonwoodCard(card, { key, onclick: () => remove(slot) }) : h("button.card.vacant", { key, onclick: add }, "+ Add a card");
  });
  return panel("The landscape", h("div.landscape", { onkeydown: arrows() }, slots), note("When a card is captured, tap it: the points go to its captor."));
}
