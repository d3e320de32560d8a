// The range that a page's charts share. It lives in the address, as `from` and `to`.

import { h } from "../dom.js";
import { counted, whole } from "../format.js";
import { button } from "../widgets.js";

export class ZoomBar {
  constructor(page, refresh, unit = "Generations") {
    Object.assign(this, { page, refresh, last: 1 });
    const typed = () => this.zoom(...this.ends.map((end) => (end.value === "" ? null : Math.round(end.value))));
    this.ends = ["From", "To"].map((label) => h("input", { type: "number", min: 1, "aria-label": label, onchange: typed }));
    this.hint = h("span.note");
    this.node = h("div.zoom-bar",
      h("span.range", h("span.unit", unit), this.ends[0], "to", this.ends[1]),
      button("+", () => this.#scale(0.5), { "aria-label": "Zoom in" }),
      button("−", () => this.#scale(2), { "aria-label": "Zoom out" }),
      button("All", () => this.zoom(null, null)), this.hint);
    this.#showEnds();
  }

  get range() { return { from: this.page.number("from"), to: this.page.number("to") }; }

  zoom = (from, to) => {
    if (from != null && to != null && to <= from) to = from + 1;
    // With no end, the range follows a run that is still growing.
    this.page.setQuery({ from: from > 1 ? from : null, to: to != null && to < this.last ? Math.max(2, to) : null });
    this.#showEnds();
    this.refresh();
  };

  /** `last` is the end of the whole range, and every `stride`th generation is on show. */
  update(last, stride) {
    this.last = last;
    [this.ends[0].placeholder, this.ends[1].placeholder] = ["1", whole(last)];
    this.hint.textContent = stride > 1
      ? `One in ${counted(stride, "generation")} is drawn. Drag across a chart to see more.`
      : "Drag across a chart to zoom.";
  }

  #showEnds() { [this.ends[0].value, this.ends[1].value] = [this.range.from ?? "", this.range.to ?? ""]; }

  #scale(factor) {
    const [from, to] = [this.range.from ?? 1, this.range.to ?? this.last];
    const [middle, reach] = [(from + to) / 2, Math.max(1, ((to - from) * factor) / 2)];
    this.zoom(Math.floor(middle - reach), Math.ceil(middle + reach));
  }
}
