// Building elements. A string is always text: nothing here parses markup.

const SVG = "http://www.w3.org/2000/svg";

function build(create, selector, rest) {
  const [tag, ...classes] = selector.split(".");
  const node = create(tag || "div");
  const props = rest[0]?.constructor === Object ? rest.shift() : {};
  node.append(...nodes(rest));
  for (const [name, value] of Object.entries(props)) {
    if (name.startsWith("aria-") && typeof value === "boolean") node.setAttribute(name, value);
    else if (value == null || value === false) continue;
    else if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "style") Object.entries(value).forEach((pair) => node.style.setProperty(...pair));
    else if (name === "class") classes.push(...[value].flat().filter(Boolean));
    else if (name === "value") node.value = value;
    else node.setAttribute(name === "key" ? "data-key" : name, value === true ? "" : value);
  }
  if (classes.length) node.classList.add(...classes);
  return node;
}

const nodes = (children) => children.flat(Infinity).filter((child) => child != null && child !== false);

/** h("p.note", {title: "x"}, "text", child, [more]); the properties may be left out. */
export const h = (selector, ...rest) => build((tag) => document.createElement(tag), selector, rest);
export const svg = (selector, ...rest) => build((tag) => document.createElementNS(SVG, tag), selector, rest);

/** Replaces a node's children. Focus passes to the new element with the same `key`. */
export function fill(node, ...children) {
  const key = node.contains(document.activeElement) && document.activeElement.dataset.key;
  node.replaceChildren(...nodes(children));
  if (key) node.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
  return node;
}

export function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
}

export const cssValue = (name) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();
export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
