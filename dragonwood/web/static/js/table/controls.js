// What the person is asked to do, and the buttons to do it with.

import { h } from "../dom.js";
import { capital, chance } from "../format.js";
import { button, segments } from "../widgets.js";
import { moveWords, rollWords } from "./words.js";

const ASKS = { discard: "Pick a card to discard.", pass: "Pick a card to pass to the player before you." };
const RELOAD = { action: "reload", cards: [], one_use: [] };

/** The move that the main button would make. */
export function readyMove(view, selection) {
  if (view.phase === "turn") return selection.move;
  return selection.cards.size ? { action: view.phase, cards: [...selection.cards], one_use: [] } : null;
}

function prompt(view, rules, selection) {
  const move = readyMove(view, selection);
  if (move) return [moveWords(move, rules), move.dice != null && h("small", rollWords(move))];
  if (view.phase !== "turn") return ASKS[view.phase];
  if (selection.isEmpty) {
    return selection.target == null ? "Your turn. Pick cards to attack with, or reload." : "Your hand has no good attack on that. Pick cards to see their chances.";
  }
  if (selection.attacks?.length === 0) return `These make no attack. Pick up to ${rules.most_dice} in a row, of one number, or of one suit.`;
  return selection.attacks && selection.target != null ? "These cannot attack that. Pick another target." : "Now pick a target, or add more cards.";
}

export function controls(game) {
  const { view, rules, selection } = game;
  const [move, isTurn] = [readyMove(view, selection), view.phase === "turn"];
  const kinds = selection.onTarget.map((one) => [one.action, `${capital(one.action)} ${chance(one.chance)}`]);
  const label = !isTurn ? capital(view.phase) : move?.chance === 0 ? "Roll anyway" : "Roll";
  return [
    h("p.prompt", prompt(view, rules, selection)),
    kinds.length > 1 && segments("Attack", kinds, move.action, (action) => { selection.action = action; game.render(); }),
    h("div.actions",
      button(label, () => game.play(move), { key: "play", class: "primary", disabled: !move, "aria-keyshortcuts": "p" }),
      isTurn && button("Reload", () => game.play(RELOAD), { "aria-keyshortcuts": "r", title: "Draw a card" }),
      button("Hint", () => game.hint(), { "aria-keyshortcuts": "h" }),
      undoButton(game)),
  ];
}

export function undoButton(game) {
  const canUndo = game.log.some((event) => event.seat === game.view.seat);
  return button("Undo", () => game.undo(), { disabled: !canUndo, "aria-keyshortcuts": "u", title: "Takes back your last move, and marks the game as practice" });
}
