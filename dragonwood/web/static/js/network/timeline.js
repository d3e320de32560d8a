// The slider through a run's generations, over a plot of its champion's size.

import { fill, h, svg } from "../dom.js";
import { whole } from "../format.js";
import { button } from "../widgets.js";

const FILM_STEPS = 60;
const FILM_MILLISECONDS = 280;

export class Timeline {
  #film = null;

  /** `go(generation)` shows that one's champion, and resolves once it does. */
  constructor(page, go) {
    Object.assign(this, { page, go });
    const stopThen = (generation) => { this.#stop(); return generation != null && this.seek(generation); };
    this.slider = h("input", { type: "range", "aria-label": "Generation", oninput: () => stopThen(+this.slider.value) });
    this.plot = svg("svg", { viewBox: "0 0 1000 40", preserveAspectRatio: "none", "aria-hidden": true });
    this.label = h("output");
    this.player = button("Play", () => (this.#film ? this.#stop() : this.#play()), { class: "primary" });
    this.earlier = button("‹", () => stopThen(this.reign.previous), { "aria-label": "The champion before" });
    this.later = button("›", () => stopThen(this.reign.next), { "aria-label": "The next champion" });
    this.node = h("div.timeline", h("div.actions", this.player, this.earlier, this.later), h("div.track", this.plot, this.slider), this.label);
  }

  /** `sizes` are [generation, links] pairs, one for each champion. */
  setHistory({ first, last, sizes }) {
    Object.assign(this, { first, last, sizes });
    Object.assign(this.slider, { min: first, max: last });
    const most = Math.max(1, ...sizes.map(([, links]) => links));
    const steps = sizes.map(([generation, links]) => `H${(1000 * (generation - first)) / Math.max(1, last - first)}V${39 - (36 * links) / most}`);
    fill(this.plot, svg("path", { d: `M0 40${steps.join("")}H1000V40z` }));
  }

  /** With no `generation`, the latest. */
  setPlace(generation) {
    this.slider.value = generation ?? this.last;
    fill(this.label, h("small", "Generation"), h("b", whole(+this.slider.value)), h("small", `of ${whole(this.last)}`));
  }

  setReign(reign) {
    this.reign = reign ?? {};
    this.earlier.ariaDisabled = this.reign.previous == null;
    this.later.ariaDisabled = this.reign.next == null;
  }

  seek(generation) {
    this.setPlace(generation);
    return this.go(generation < this.last ? generation : null);
  }

  #stop() {
    this.#film = null;
    this.player.textContent = "Play";
  }

  async #play() {
    const film = (this.#film = {});
    const from = +this.slider.value < this.last ? +this.slider.value : 0;
    const every = Math.ceil(this.sizes.length / FILM_STEPS);
    this.player.textContent = "Pause";
    for (const generation of [...this.sizes.filter(([one], index) => one > from && index % every === 0).map(([one]) => one), this.last]) {
      await Promise.all([this.seek(generation), this.page.sleep(FILM_MILLISECONDS)]);
      if (this.#film !== film || this.page.signal.aborted) return;
    }
    this.#stop();
  }
}
