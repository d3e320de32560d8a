// The panel that asks for advice, shows it, and carries the position on to what came of a move.

import { h, update } from "../dom.js";
import { whole } from "../format.js";
import { ONCE } from "../table/double-clicks.js";
import { rankedMoves } from "../table/ranked-moves.js";
import { Wait } from "../table/wait.js";
import { button, note, segments } from "../widgets.js";
import { phasesOf } from "./position.js";
import { afterMove, recordMove } from "./turns.js";

const PHASE_NAMES = { turn: "My turn", discard: "Discard", pass: "Pass" };

export class AdvicePanel {
  node = h("section.panel");
  #asked = null; // for this position: the wait, and then the advice or the problem
  #nextStep = null;

  constructor(adviser) {
    this.adviser = adviser;
  }

  /** Takes the advice down, as the position has changed. `nextStep` may say what to do now. */
  clear(nextStep) {
    this.#asked = null;
    this.#nextStep = nextStep;
  }

  render() {
    const { position, rules } = this.adviser;
    const phases = phasesOf(rules).map((phase) => [phase, PHASE_NAMES[phase]]);
    const choose = (phase) =>
      this.adviser.change(() => {
        position.phase = phase;
        position.owed = 0;
      });
    const disabled = !position.landscape.length || position.isOver(rules);
    update(
      this.node,
      h("h2", "Advice"),
      h(
        "div.ask",
        segments("Decision", phases, position.phase, choose),
        button("Get advice", () => this.#ask(), { class: "primary", disabled }),
      ),
      h("div.answer", { "aria-live": "polite" }, this.#answer()),
    );
  }

  async #ask() {
    if (this.#asked && !this.#asked.problem) return;
    const { page, position } = this.adviser;
    const doing = "Playing each move out to the end of the game…";
    const asked = { wait: new Wait(page, doing, () => this.render()) };
    this.#asked = asked;
    this.render();
    this.#bringIntoView();
    try {
      asked.advice = await asked.wait.until(page.post("advice", position.toRequest()));
    } catch (error) {
      asked.problem = error.message;
    }
    if (this.#asked !== asked || page.signal.aborted) return;
    this.render();
  }

  /** In a narrow window the answer would be below the fold. */
  #bringIntoView() {
    const answer = this.node.querySelector(".answer");
    if (answer.getBoundingClientRect().top > innerHeight / 2) this.node.scrollIntoView();
  }

  #answer() {
    const { position, rules, assumed } = this.adviser;
    if (this.#asked?.advice) return this.#ranking(this.#asked.advice);
    if (this.#asked?.problem) return h("p.problem", this.#asked.problem);
    if (this.#asked) return this.#asked.wait.line();
    if (position.isOver(rules)) return note("Every dragon is captured, so the game is over.");
    const problem = assumed.problem && h("p.problem", assumed.problem);
    if (this.#nextStep || problem) return [this.#nextStep && note(this.#nextStep), problem];
    if (position.landscape.length) return note("Ready when you are.");
    return note("Only your hand and the landscape are needed.");
  }

  #ranking(advice) {
    const outcomes = (move, place) => this.#outcomes(move, place);
    return [
      note(advice.who_plays),
      rankedMoves(advice.moves, this.adviser.rules, outcomes),
      h(
        "details.assumed",
        h("summary", "What was assumed"),
        h(
          "ul",
          advice.assumed.map((sentence) => h("li", sentence)),
        ),
      ),
      note(
        `The best moves were played to the end in ${whole(advice.games)} games each, ` +
          "and any that fell far behind in fewer. Intervals are 95%.",
      ),
    ];
  }

  /** Buttons that carry the position on to what follows `move`. */
  #outcomes(move, place) {
    const { position, rules } = this.adviser;
    const outcome = (label, isCaptured) => {
      const record = () => {
        this.adviser.change(
          () => recordMove(position, move, isCaptured, rules),
          () => afterMove(position, move, isCaptured),
        );
        this.node.querySelector("button").focus();
      };
      return button(label, record, { ...ONCE, class: "small", key: `${label} ${place}` });
    };
    if (move.slot == null) return outcome("I did this", false);
    return [outcome("I captured it", true), outcome("I missed", false)];
  }
}
