// A table whose cells are shaded by their values. Each cell also prints its own.

import { h } from "../dom.js";
import { interval } from "../format.js";

/** `cell(row, column)` gives {value, ends, mark, href}, or nothing. */
export function heatMap({ rows, columns, rowTitle, columnTitle, cell, format }) {
  const cells = rows.map((row) => columns.map((column) => cell(row, column)));
  const values = cells.flat().map((one) => one?.value).filter((value) => value != null);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const readout = h("p.note", "Point at or tap a cell for its 95% interval.");

  function shaded(one, row, column) {
    if (one?.value == null) return h("td.blank", "–");
    const share = high > low ? (one.value - low) / (high - low) : 0.5;
    const place = [rowTitle && `${rowTitle} ${row}`, `${columnTitle} ${column}`].filter(Boolean).join(", ");
    const text = `${place}: ${format(one.value)}${one.ends ? ` (${interval(one.ends, format)})` : ""}`;
    const tell = () => (readout.textContent = text);
    const props = { class: [share > 0.55 && "dark", one.mark], style: { "--heat": share }, title: text, onpointerenter: tell, onfocusin: tell };
    return h("td", props, one.href ? h("a", { href: one.href }, format(one.value)) : format(one.value));
  }

  return h("div",
    h("div.scrolls", { tabindex: 0 }, h("table.heat",
      h("thead",
        h("tr", h("td"), h("th.axis", { colspan: columns.length }, columnTitle)),
        h("tr", h("th.axis", rowTitle), columns.map((column) => h("th", { scope: "col" }, column)))),
      h("tbody", rows.map((row, i) => h("tr", h("th", { scope: "row" }, row), columns.map((column, j) => shaded(cells[i][j], row, column))))))),
    readout);
}
