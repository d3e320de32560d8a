// A network: its picture, its history, the worth of its parts, and its mind during a game.

import { address, coalesced } from "../api.js";
import { fill, h } from "../dom.js";
import { counted, decimal, percent, whole } from "../format.js";
import { button, heading, note, segments, select, waiting } from "../widgets.js";
import { decisionPanel } from "./decision.js";
import { Drawing, MOST_DRAWN } from "./drawing.js";
import { inspector } from "./inspector.js";
import { MOST_IN_A_COLUMN } from "./layout.js";
import { Timeline } from "./timeline.js";

export default async function showNetwork(page) {
  await new NetworkView(page).start();
}

class NetworkView {
  #top = h("div");
  #side = h("div.side");
  #key = h("div.keys");
  #worths = new Map(); // by network and node
  #decision = null;
  #problem = null;

  constructor(page) {
    this.page = page;
    this.run = page.query.get("run");
    this.drawing = new Drawing(this.pick);
    this.timeline = new Timeline(page, (generation) => {
      page.setQuery({ generation, file: null, option: null });
      return page.attempt(this.#load);
    });
  }

  get #subject() { return { run: this.run, generation: this.page.query.get("generation"), file: this.page.query.get("file") }; }
  get #isInGame() { return this.page.query.has("deal"); }
  get #usedInputs() { return new Set(this.network.links.map(([source]) => source).filter((key) => key < 0)); }

  /** One of the front has no history, so it needs no room for the inputs that it does not read. */
  get #style() {
    const inputs = this.page.query.has("file") ? this.#usedInputs.size : this.network.inputs.length;
    return this.page.query.get("layout") ?? (inputs > MOST_IN_A_COLUMN ? "rings" : "layers");
  }

  get #picked() {
    const key = this.page.number("node");
    return [...this.network.inputs, ...this.network.nodes].some((part) => part.key === key) ? key : null;
  }

  async start() {
    const { page, run, drawing, timeline } = this;
    const hasHistory = run && !page.query.has("file");
    let history;
    [this.choices, history] = await Promise.all([page.get("choices"), hasHistory ? page.get("timeline", { run }) : null]);
    await this.#load();
    const setHistory = () => { timeline.setHistory(history); timeline.setPlace(page.number("generation")); };
    if (history?.sizes.length) setHistory();
    const restyle = (layout) => { page.setQuery({ layout }); drawing.show(this.network, layout); this.#render(); };
    fill(page.root, this.#top, h("div.network",
      h("section.panel.flush",
        h("div.canvas", drawing.node,
          segments("Layout", [["layers", "Layers"], ["rings", "Rings"]], this.#style, restyle),
          h("div.actions.zoom",
            button("+", () => drawing.panZoom.zoom(1.4), { "aria-label": "Zoom in" }),
            button("−", () => drawing.panZoom.zoom(1 / 1.4), { "aria-label": "Zoom out" }),
            button("Fit", () => drawing.panZoom.reset())),
          this.#key),
        history?.sizes.length ? timeline.node : hasHistory && note("This run kept no history, so only its champion can be shown.")),
      h("aside.panel",
        segments("Panel", [[false, "Nodes"], [true, "In a game"]], this.#isInGame, (isInGame) => this.#go({ deal: isInGame ? 1 : null, step: null, option: null })),
        this.#side)));
    this.#measurePicked();
    page.poll(async () => {
      if (!history?.is_running) return;
      history = await page.get("timeline", { run });
      if (history.sizes.length) setHistory();
      if (!page.query.has("generation")) await this.#load();
    });
  }

  #load = coalesced(async () => {
    const network = await this.page.get("network", this.#subject);
    const isNew = network.fingerprint !== this.network?.fingerprint;
    this.network = network;
    this.page.title = network.title;
    this.timeline.setReign(network.reign);
    fill(this.#top, this.#heading());
    if (!isNew) return;
    this.drawing.show(network, this.#style);
    this.#decision = null;
    this.#render();
    this.#loadDecision();
  });

  #loadDecision = coalesced(async () => {
    if (!this.#isInGame) return;
    const { page, network } = this;
    try {
      const decision = await page.get("decision", { ...this.#subject, deal: page.number("deal"), step: page.number("step"), option: page.number("option") });
      if (network === this.network || network.fingerprint === this.network.fingerprint) [this.#decision, this.#problem] = [decision, null];
    } catch (error) {
      [this.#decision, this.#problem] = [null, error.message];
    }
    this.#render();
  });

  #go(changes) {
    this.page.setQuery(changes);
    if ("deal" in changes && changes.deal == null) this.#decision = null;
    if (!this.#decision) this.#render();
    this.#loadDecision();
  }

  pick = (key) => {
    this.page.setQuery({ node: key });
    this.#measurePicked();
    this.#render();
  };

  get #worthKey() { return `${this.network.fingerprint} ${this.#picked}`; }

  #measurePicked() {
    const picked = this.#picked;
    if (!this.#isInGame && this.network.links.some(([source]) => source === picked)) this.#measure();
  }

  /** Measures the picked node, or with none picked every node. */
  #measure = async () => {
    const [key, node] = [this.#worthKey, this.#picked];
    const known = this.#worths.get(key);
    if (known?.isPending || known?.result) return;
    this.#worths.set(key, { isPending: true });
    this.#render();
    const worth = await this.page.post("worth", { ...this.#subject, node }).then((result) => ({ result }), (error) => ({ problem: error.message }));
    this.#worths.delete(key);
    this.#worths.set(worth.result ? `${worth.result.fingerprint} ${node}` : key, worth); // a running run may have a newer champion
    this.#render();
  };

  #render() {
    const { network, pick } = this;
    const [picked, decision] = [this.#picked, this.#isInGame && this.#decision];
    this.drawing.paint(picked, decision?.values);
    const key = (kind, text) => h("span", h("i.swatch", { class: kind }), text);
    fill(this.#key, decision?.values
      ? [key("positive", "adds"), key("negative", "takes away"), h("span", "Width is value × weight")]
      : [key("positive", "positive weight"), key("negative", "negative weight")],
    network.links.length > MOST_DRAWN && h("span", `The strongest ${whole(MOST_DRAWN)} links are drawn`));
    if (!this.#isInGame) fill(this.#side, inspector({ network, picked, pick, worth: { ...this.#worths.get(this.#worthKey), measure: this.#measure } }));
    else if (decision) fill(this.#side, decisionPanel({ network, decision, picked, pick, go: (changes) => this.#go(changes) }));
    else fill(this.#side, this.#problem ? h("p.problem", this.#problem) : waiting("Playing a game. The very first also compiles the engine."));
  }

  #heading() {
    const { network, run, page } = this;
    const facts = [
      `${this.#usedInputs.size} of ${counted(network.inputs.length, "input")}`, counted(network.nodes.length - 1, "hidden node"), counted(network.links.length, "link"),
      network.reign?.fitness != null && `fitness ${decimal(network.reign.fitness)}`,
      network.test && `wins ${percent(network.test.win_rate)} against ${network.test.against}`,
    ];
    const runs = [["", "The shipped champion"], ["Runs", this.choices.runs.map((name) => [name, name])]];
    const rival = run ? { ...this.#subject, run: null, rival: `run:${run}`, rules: `run:${run}` } : { rival: "hard" };
    return heading({
      back: run && ["The run", address("/run", { name: run })], title: network.title, about: facts.filter(Boolean).join(" · "),
      actions: [
        select(runs, run, (name) => page.go(address("/network", { run: name })), { key: "run", "aria-label": "Network" }),
        h("a.button", { href: address("/table", rival), key: "play" }, "Play against it"),
      ],
    });
  }
}
