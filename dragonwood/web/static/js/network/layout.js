// Where each node goes. Inputs keep their places, so that a network can be watched as it grows.

export const OUTPUT = 0;
export const MOST_IN_A_COLUMN = 24;
const ROW = 26;
const APART = 40;
const MOST_NUDGED = 160;
export const LONGEST_LABEL = 30;
const labelLength = ({ name }) => 20 + 7 * Math.min(LONGEST_LABEL, name.length);

/** `style` is "layers", left to right, or "rings", inwards. Gives {places, box}. */
export function layOut(network, style) {
  const incoming = Map.groupBy(network.links, ([, target]) => target);
  const depths = new Map();
  for (const { key } of network.nodes) { // each comes after its sources
    depths.set(key, 1 + Math.max(0, ...(incoming.get(key) ?? []).map(([source]) => depths.get(source) ?? 0)));
  }
  const hidden = network.nodes.map((node) => node.key).filter((key) => key !== OUTPUT);
  const layers = [...Map.groupBy(hidden, (key) => depths.get(key))].sort((a, b) => a[0] - b[0]).map(([, keys]) => keys);
  const places = new Map();
  // A node is drawn towards its sources, and most towards those that it weighs most.
  const pull = (key) => {
    const sum = { x: 0, y: 0, weight: 1e-9 };
    for (const [source, , weight] of incoming.get(key) ?? []) {
      const { x, y } = places.get(source);
      Object.assign(sum, { x: sum.x + x * weight ** 2, y: sum.y + y * weight ** 2, weight: sum.weight + weight ** 2 });
    }
    return { x: sum.x / sum.weight, y: sum.y / sum.weight };
  };
  const box = (style === "rings" ? rings : columns)(network, layers, places, pull);
  if (hidden.length <= MOST_NUDGED) nudge(hidden.map((key) => places.get(key)), places.get(OUTPUT));
  return { places, box };
}

function rings({ inputs }, layers, places, pull) {
  const widest = Math.max(0, ...layers.map((keys) => keys.length));
  const radius = Math.max(200, inputs.length * 3.1, widest * 9, layers.length * 26);
  const at = (angle, reach) => ({ x: reach * Math.cos(angle), y: reach * Math.sin(angle), angle });
  inputs.forEach(({ key }, index) => places.set(key, at(2 * Math.PI * ((index + 0.5) / inputs.length - 0.25), radius)));
  places.set(OUTPUT, { x: 0, y: 0 });
  layers.forEach((keys, depth) => {
    const reach = radius * (0.2 + (0.68 * (layers.length - depth)) / (layers.length + 0.7));
    const wanted = keys.map((key) => [key, Math.atan2(pull(key).y, pull(key).x)]).sort((a, b) => a[1] - b[1]);
    const isCrowded = keys.length * APART > Math.PI * reach;
    wanted.forEach(([key, angle], index) => places.set(key, at(isCrowded ? 2 * Math.PI * ((index + 0.5) / keys.length - 0.5) : angle, reach)));
  });
  const tips = inputs.map((input) => at(places.get(input.key).angle, radius + labelLength(input)));
  const [across, down] = ["x", "y"].map((axis) => Math.max(radius + 20, ...tips.map((tip) => Math.abs(tip[axis]))));
  return { x: -across, y: -down, width: 2 * across, height: 2 * down };
}

function columns({ inputs, links }, layers, places, pull) {
  const used = new Set(links.map(([source]) => source));
  const shown = inputs.filter(({ key }) => inputs.length <= MOST_IN_A_COLUMN || used.has(key));
  const height = Math.max(400, shown.length * ROW, ...layers.map((keys) => keys.length * APART));
  const width = Math.max(420, 0.8 * height, 70 * layers.length);
  const down = (index, count) => height * ((index + 0.5) / count - 0.5);
  shown.forEach(({ key }, index) => places.set(key, { x: 0, y: down(index, shown.length) }));
  places.set(OUTPUT, { x: width, y: 0 });
  layers.forEach((keys, depth) => {
    const wanted = keys.map((key) => [key, pull(key).y]).sort((a, b) => a[1] - b[1]);
    // Off the straight line, so that a chain does not hide the links that skip along it.
    const aside = 22 * (depth % 2 ? 1 : -1);
    wanted.forEach(([key, y], index) => places.set(key, {
      x: (width * (depth + 1)) / (layers.length + 1), y: keys.length > 3 ? down(index, keys.length) : 0.85 * y + aside,
    }));
  });
  const label = Math.max(0, ...shown.map(labelLength));
  return { x: -label, y: -height / 2 - 10, width: width + label + 50, height: height + 20 };
}

/** Pushes apart nodes that would overlap. */
function nudge(places, output) {
  for (let round = 0; round < 24; round++) {
    places.forEach((place, index) => {
      for (const other of [output, ...places.slice(0, index)]) {
        const [dx, dy] = [place.x - other.x, place.y - other.y || 0.1];
        const push = Math.max(0, (other === output ? 1.3 * APART : APART) / Math.hypot(dx, dy) - 1) / 2;
        Object.assign(place, { x: place.x + dx * push, y: place.y + dy * push });
        if (other !== output) Object.assign(other, { x: other.x - dx * push, y: other.y - dy * push });
      }
    });
  }
}
