// Shows the view that the address names.

import { fill, h } from "./dom.js";
import { Page } from "./page.js";
import { waiting } from "./widgets.js";

// Each address's module, and the link in the header that stands for it.
const VIEWS = {
  "/": ["./runs/list.js", "/"],
  "/run": ["./runs/run.js", "/"],
  "/compare": ["./runs/compare.js", "/"],
  "/sweep": ["./runs/sweep.js", "/"],
  "/grid": ["./runs/grid.js", "/"],
  "/network": ["./network/view.js", "/network"],
  "/table": ["./table/view.js", "/table"],
  "/adviser": ["./adviser/view.js", "/adviser"],
};
const main = document.querySelector("main");
let current;

async function show() {
  current?.end();
  const page = (current = new Page(main, go));
  const [module, section] = VIEWS[page.path] ?? [];
  for (const link of document.querySelectorAll(".top nav a")) {
    link.ariaCurrent = link.pathname === section ? "page" : null;
  }
  fill(page.root, waiting("Loading…"));
  try {
    if (!module) throw new Error("There is no page at this address.");
    await (await import(module)).default(page);
  } catch (error) {
    if (page.signal.aborted) return;
    if (error instanceof TypeError) reportError(error);
    page.title = "Cannot be shown";
    const back = h("a.button", { href: section === "/table" ? section : "/" }, "Go back");
    fill(page.root, h("section.panel.empty", { role: "alert" }, h("h1", "This cannot be shown"), h("p", error.message), back));
  }
}

function go(url) {
  current.flushAddress();
  history.pushState(null, "", url);
  show();
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
}

document.addEventListener("click", (event) => {
  const href = event.target.closest("a")?.getAttribute("href");
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (href === "#page") main.focus();
  else if (href?.startsWith("/")) go(href);
  else return;
  event.preventDefault();
});
addEventListener("popstate", show);
show();
