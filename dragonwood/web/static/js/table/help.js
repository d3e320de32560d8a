// The game in a few lines.

import { h } from "../dom.js";
import { adventurer } from "./cards.js";

const EXAMPLES = [["Strike", "numbers in a row", "r3 b4 g5"], ["Stomp", "the same number", "o7 b7 p7"], ["Scream", "the same suit", "g2 g8 g11"]];
const KEYS = [["1–9", "pick a card"], ["← →", "move along a row"], ["T", "go to the targets"], ["P", "play the move"], ["R", "reload"], ["H", "hint"], ["U", "undo"], ["Esc", "clear, or skip ahead"]];

export function howToPlay() {
  return h("div.help",
    h("p", "On your turn, ", h("b", "reload"), " to draw a card, or ", h("b", "attack"), " one card in the landscape with cards that go together:"),
    h("div.examples", EXAMPLES.map(([name, rule, cards]) =>
      h("div", h("div.fan", cards.split(" ").map((code) => adventurer(code))), h("b", name), h("small", rule)))),
    h("p", "Roll a die for each card that you play. Reach the target's number for that attack, and it is yours. If you miss, you keep the cards but discard one."),
    h("p", "Creatures score points, and enhancements help you to capture them. Whoever has the most creatures earns a bonus, and the most points wins."),
    h("dl.shortcuts", KEYS.map(([key, meaning]) => h("div", h("dt", h("kbd", key)), h("dd", meaning)))));
}
