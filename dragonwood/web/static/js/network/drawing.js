// The picture of a network. From one network to the next, what they share moves and the rest appears.

import { prefersStillness, setAttributes, svg } from "../dom.js";
import { decimal } from "../format.js";
import { LONGEST_LABEL, OUTPUT, layOut } from "./layout.js";
import { PanZoom } from "./pan-zoom.js";

export const MOST_DRAWN = 3000;
const MOST_ANIMATED = 700;
const MILLISECONDS = 260;

export class Drawing {
  #links = new Map();
  #nodes = new Map();
  #places = new Map();
  #linkLayer = svg("g.links");
  #nodeLayer = svg("g.nodes");

  constructor(pick) {
    const layer = svg("g", this.#linkLayer, this.#nodeLayer);
    const onclick = (event) => {
      const key = event.target.closest(".node")?.dataset.node;
      pick(key == null ? null : +key);
    };
    this.node = svg("svg.drawing", { tabindex: 0, role: "img", "aria-label": "The network. Arrow keys pan, plus and minus zoom, and 0 fits.", onclick }, layer);
    this.panZoom = new PanZoom(this.node, layer);
  }

  show(network, style) {
    const { places, box } = layOut(network, style);
    const isGrowing = this.style === style && network.links.length <= MOST_ANIMATED && !prefersStillness();
    if (this.style !== style) this.#clear();
    Object.assign(this, { network, style });
    this.node.dataset.layout = style;
    const links = network.links.toSorted((a, b) => Math.abs(a[2]) - Math.abs(b[2])).slice(-MOST_DRAWN);
    const used = new Set(network.links.map(([source]) => source));
    reconcile(this.#links, this.#linkLayer, links.map((link) => [`${link[0]} ${link[1]}`, link]), () => svg("path.link", { class: isGrowing && "new" }));
    const parts = [...network.inputs, ...network.nodes].filter((part) => places.has(part.key));
    reconcile(this.#nodes, this.#nodeLayer, parts.map((part) => [part.key, part]), (part) => nodeShape(part, places.get(part.key), isGrowing));
    for (const [key, { element }] of this.#nodes) element.classList.toggle("unused", key < 0 && !used.has(key));
    this.#move(places, box, isGrowing);
  }

  /** `values` are each node's for one option, or null to show the weights alone. */
  paint(picked, values) {
    const flow = ([source, , weight]) => (values ? weight * (values[source] ?? 0) : weight);
    const strongest = Math.max(1e-9, ...[...this.#links.values()].map(({ data }) => Math.abs(flow(data))));
    const crowding = Math.min(1, this.#links.size / 700);
    const near = new Set([picked]);
    for (const { element, data } of this.#links.values()) {
      const strength = (Math.abs(flow(data)) / strongest) ** (0.6 + 0.7 * crowding);
      const touches = data[0] === picked || data[1] === picked;
      if (touches) near.add(data[0]).add(data[1]);
      const opacity = values && !flow(data) ? 0.05 : 0.3 - 0.24 * crowding + 0.7 * strength;
      setAttributes(element, {
        "data-sign": flow(data) < 0 ? "negative" : "positive",
        "stroke-width": (0.7 + (5 - 2.5 * crowding) * strength).toFixed(2),
        "stroke-opacity": (picked == null ? opacity : touches ? Math.max(0.55, opacity) : opacity * 0.16).toFixed(2),
      });
    }
    const largest = Math.max(1, ...this.network.nodes.map(({ key }) => Math.abs(values?.[key] ?? 0)));
    for (const [key, { element }] of this.#nodes) {
      const value = values?.[key];
      element.classList.toggle("picked", key === picked);
      element.classList.toggle("far", picked != null && !near.has(key));
      element.classList.toggle("negative", value < 0);
      const glow = value ? Math.sqrt(Math.abs(value) / (key < 0 ? 1 : largest)) : 0;
      element.style.setProperty("--glow", glow);
      element.classList.toggle("bright", glow > 0.5);
      if (key >= 0) element.querySelector(".value").textContent = values ? decimal(value) : "";
    }
  }

  #clear() {
    for (const map of [this.#links, this.#nodes, this.#places]) map.clear();
    for (const layer of [this.#linkLayer, this.#nodeLayer]) layer.replaceChildren();
    this.panZoom.reset();
  }

  #move(places, box, isAnimated) {
    const [from, start] = [this.#places, performance.now()];
    cancelAnimationFrame(this.frame);
    this.node.setAttribute("viewBox", `${box.x} ${box.y} ${box.width} ${box.height}`);
    const frame = () => {
      const done = isAnimated ? Math.min(1, (performance.now() - start) / MILLISECONDS) : 1;
      const left = (1 - done) ** 3;
      this.#places = new Map([...places].map(([key, to]) => {
        const { x, y } = from.get(key) ?? to;
        return [key, { x: to.x + (x - to.x) * left, y: to.y + (y - to.y) * left }];
      }));
      for (const [key, { element }] of this.#nodes) element.setAttribute("transform", `translate(${point(this.#places.get(key))})`);
      for (const { element, data } of this.#links.values()) element.setAttribute("d", curve(this.#places.get(data[0]), this.#places.get(data[1]), this.style));
      if (done < 1) this.frame = requestAnimationFrame(frame);
    };
    frame();
  }
}

/** Makes `known` and `layer` hold just the [id, data] pairs of `wanted`. */
function reconcile(known, layer, wanted, make) {
  const ids = new Set(wanted.map(([id]) => id));
  for (const [id, { element }] of known) if (!ids.has(id) && known.delete(id)) element.remove();
  for (const [id, data] of wanted) known.set(id, { data, element: known.get(id)?.element ?? layer.appendChild(make(data)) });
}

const point = ({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`;

function curve(from, to, style) {
  const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
  if (style === "layers") return `M${point(from)}C${point({ x: middle.x, y: from.y })} ${point({ x: middle.x, y: to.y })} ${point(to)}`;
  return `M${point(from)}Q${point({ x: from.x * 0.55 + to.x * 0.15, y: from.y * 0.55 + to.y * 0.15 })} ${point(to)}`;
}

function nodeShape({ key, name, meaning }, { angle }, isNew) {
  const props = { "data-node": key, class: isNew && "new" };
  if (key >= 0) {
    const radius = key === OUTPUT ? 25 : 14;
    return svg("g.node", { ...props, class: [props.class, key === OUTPUT ? "output" : "inner"] },
      svg("circle", { r: radius }), svg("text.name", { dy: "0.35em" }, key === OUTPUT ? "score" : key), svg("text.value", { y: radius + 14 }));
  }
  // A label points away from the middle, and is never upside down.
  const isLeft = angle == null || Math.cos(angle) < 0;
  const turn = angle == null ? 0 : (angle * 180) / Math.PI + (isLeft ? 180 : 0);
  return svg("g.node.input", props, svg("title", meaning ? `${name}: ${meaning}` : name), svg("circle", { r: 6 }),
    svg("text", { x: isLeft ? -12 : 12, dy: "0.35em", "text-anchor": isLeft ? "end" : "start", transform: `rotate(${turn})` }, name.slice(0, LONGEST_LABEL)));
}
