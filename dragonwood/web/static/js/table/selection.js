// The move that the person is putting together.

const likeliestFirst = (moves) => moves.toSorted((a, b) => b.chance - a.chance);

export class Selection {
  cards = new Set();
  oneUse = new Set();
  target = null;
  action = null;
  attacks = null; // what the cards can do, once the server has said
  #version = 0;

  /** `ask(cards, oneUse)` gives the legal moves that use exactly those. */
  constructor(ask, changed) { Object.assign(this, { ask, changed }); }

  get isEmpty() { return !this.cards.size && !this.oneUse.size; }
  get onTarget() { return this.attacks?.filter((move) => move.slot === this.target) ?? []; }
  get move() { return this.onTarget.find((move) => move.action === this.action) ?? this.onTarget[0]; }

  toggleCard(code, phase) {
    if (phase !== "turn") this.cards = new Set([...this.cards].filter((other) => other === code));
    this.cards.delete(code) || this.cards.add(code);
    return phase === "turn" ? this.#lookUp() : this.changed();
  }

  toggleOneUse(effect) {
    this.oneUse.delete(effect) || this.oneUse.add(effect);
    return this.#lookUp();
  }

  /** With no card picked, a target picks the cards of the likeliest sensible attack on it. */
  pickTarget(slot, name, likely) {
    const [suggested] = likeliestFirst(likely.filter((move) => move.target === name));
    if (this.isEmpty && suggested) return this.take({ ...suggested, slot });
    [this.target, this.action] = [slot === this.target ? null : slot, null];
    return this.changed();
  }

  take(move) {
    Object.assign(this, { cards: new Set(move.cards), oneUse: new Set(move.one_use), target: move.slot, action: move.action });
    return move.slot == null ? this.#forget() : this.#lookUp();
  }

  clear() { this.take({ cards: [], one_use: [], slot: null, action: null }); }

  #forget() {
    this.attacks = null;
    this.#version++;
    this.changed();
  }

  async #lookUp() {
    this.#forget();
    if (this.isEmpty) return;
    const version = this.#version;
    const moves = await this.ask([...this.cards], [...this.oneUse]);
    if (version !== this.#version || !moves) return;
    this.attacks = likeliestFirst(moves);
    this.changed();
  }
}
