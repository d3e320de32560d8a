// Moves and events as sentences, with their cards and dice drawn in.

import { h } from "../dom.js";
import { capital, chance, counted } from "../format.js";
import { chip, die, sortedHand } from "./cards.js";

function sentence({ kind, parts }) {
  const cards = sortedHand(parts.flatMap((part) => part.adventurer ?? [])); // so that a strike reads as a row
  return h("p.line", { class: kind }, parts.map((part) => {
    if (part.adventurer) return chip(cards.shift());
    if (part.card) return h("b", part.card);
    return part.split(/\[(\d+)\]/).map((piece, index) => (index % 2 ? die(+piece) : piece));
  }));
}

export const eventLines = (event) => event.lines.map(sentence);
export const isTurn = (event) => !["discard", "pass"].includes(event.action);

/** What a seat did with its turn, in a few words. */
export function deed(event) {
  const target = event.lines[0].parts.find((one) => one.card)?.card;
  return event.action === "reload" ? "Reloaded" : `${event.captured ? "Captured" : "Missed"} ${target}`;
}

export function moveWords(move, rules) {
  const spent = move.one_use.map((effect) => ` + ${rules.cards.find((card) => card.effect === effect)?.name ?? effect}`);
  const verb = { scream: "Scream at", spell: "Cast the Spell on" }[move.action] ?? capital(move.action);
  return h("span.move", verb, move.target && [" ", h("b", move.target), " with"], sortedHand(move.cards).map((code) => [" ", chip(code)]), spent);
}

export const rollWords = (move) => `${counted(move.dice, "die", "dice")} to reach ${Math.max(0, move.needed)}: ${chance(move.chance)}`;

/** A move that came as text, such as "strike Fire Ants with r3 g4". */
export function typedMove(text) {
  const cards = Math.max(text.lastIndexOf(" with "), text.indexOf(" "));
  if (cards < 0) return text;
  return [text.slice(0, cards), text.slice(cards).split(/(?<= )([rogbp]\d\d?)(?= |$)/).map((piece, index) => (index % 2 ? chip(piece) : piece))];
}
