// What a view is given: its place in the document, its address, and requests that end with it.

import { address, get, post } from "./api.js";
import { fill, h } from "./dom.js";

const POLL_MILLISECONDS = 1500;

export class Page {
  #ending = new AbortController();
  #problem = h("div.problem-place", { role: "alert" });

  constructor(main, go) {
    this.go = go;
    this.root = h("div.view");
    this.path = location.pathname;
    this.query = new URLSearchParams(location.search);
    fill(main, this.root, this.#problem);
  }

  get signal() { return this.#ending.signal; }
  set title(text) { document.title = `${text} · Dragonwood`; }
  get = (path, values) => get(path, values, this.signal);
  post = (path, values) => post(path, values, this.signal);
  end() { this.#ending.abort(); }
  onEnd(action) { this.signal.addEventListener("abort", action); }

  number(name) {
    const text = this.query.get(name);
    return text && Number.isFinite(+text) ? +text : null;
  }

  /** Changes part of the address, with no new step in the history. */
  setQuery(changes) {
    const kept = Object.fromEntries([...this.query.keys()].map((name) => [name, this.query.getAll(name)]));
    const url = address(this.path, { ...kept, ...changes });
    this.query = new URL(url, location).searchParams;
    // Browsers limit how often the address may change, and a slider would pass that.
    this.pendingAddress = url;
    this.addressTimer ??= setTimeout(() => this.flushAddress(), 120);
  }

  flushAddress() {
    if (this.pendingAddress && !this.signal.aborted) history.replaceState(null, "", this.pendingAddress);
    this.pendingAddress = this.addressTimer = null;
  }

  /** Runs `work`, and shows what goes wrong until something next goes right. */
  async attempt(work) {
    try {
      const result = await work();
      fill(this.#problem);
      return result;
    } catch (error) {
      if (error.name === "AbortError") return undefined;
      if (error instanceof TypeError) reportError(error);
      const close = h("button.plain", { "aria-label": "Dismiss", onclick: () => fill(this.#problem) }, "×");
      fill(this.#problem, h("p.problem", h("span", error.message), close));
    }
  }

  sleep(milliseconds) {
    return new Promise((resolve) => setTimeout(resolve, milliseconds));
  }

  /** Repeats `work` while the page shows, leaving the server idle most of the time. */
  async poll(work) {
    let took = 0;
    while (await this.sleep(Math.max(POLL_MILLISECONDS, 5 * took)), !this.signal.aborted) {
      const start = performance.now();
      if (!document.hidden) await this.attempt(work);
      took = performance.now() - start;
    }
  }
}
