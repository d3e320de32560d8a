// One node: what feeds it, what it feeds, and what it is worth.

import { h } from "../dom.js";
import { decimal, interval, percent, signed, whole } from "../format.js";
import { button, field, meter, note, select, waiting } from "../widgets.js";
import { OUTPUT } from "./layout.js";

const MOST_LISTED = 100;
const points = (share) => decimal(100 * share, 1);

export function nameOf(network, key) {
  return key < 0 ? network.inputs[-1 - key].name : key === OUTPUT ? "score" : `node ${key}`;
}

/** Rows of [key, number, text], the largest first, each with a bar and a button that picks it. */
export function bars(network, rows, pick, list) {
  const sorted = rows.toSorted((a, b) => Math.abs(b[1]) - Math.abs(a[1]));
  return [
    h("ul.bars", sorted.slice(0, MOST_LISTED).map(([key, value, text]) => h("li", h("button.plain", { key: `${list} ${key}`, onclick: () => pick(key) },
      h("span", nameOf(network, key)), meter(Math.abs(value / sorted[0][1]), value < 0 ? "negative" : "positive"), h("b", text ?? signed(value)))))),
    rows.length > MOST_LISTED && note(`And ${whole(rows.length - MOST_LISTED)} smaller.`),
  ];
}

/** `worth` is {result, isPending, problem, measure}. */
export function inspector({ network, picked, pick, worth }) {
  const used = new Set(network.links.map(([source]) => source));
  const option = ({ key }) => [String(key), nameOf(network, key)];
  const menu = select([
    ["", "The whole network"], option({ key: OUTPUT }),
    ["Hidden nodes", network.nodes.filter(({ key }) => key !== OUTPUT).map(option)],
    ["Inputs", network.inputs.filter(({ key }) => used.has(key)).map(option)],
    ["Unused inputs", network.inputs.filter(({ key }) => !used.has(key)).map(option)],
  ], picked, (value) => pick(value === "" ? null : +value), { key: "node" });
  const details = picked == null ? overview(network, pick, worth) : nodeDetails(network, picked, pick, worth, used);
  return [field("Pick a node, here or in the picture", menu), details];
}

function whileUnknown(worth) {
  if (worth.isPending) return waiting("Playing games with and without it…");
  return [worth.problem && h("p.problem", worth.problem), button("Measure worth", worth.measure, { class: "primary" })];
}

const method = (result) => note(`With everything in place it wins ${percent(result.win_rate)} of ${whole(result.games)} games against ${result.against}.`);

function overview(network, pick, worth) {
  const { result } = worth;
  return [
    h("h3", "What each part is worth"),
    note("The wins in 100 games that the network loses without that input or node."),
    result ? [method(result), bars(network, result.parts.map((part) => [part.key, part.loss, points(part.loss)]), pick, "worth")] : whileUnknown(worth),
    !result && [h("h3", "What the score weighs"), incoming(network, OUTPUT, pick)],
  ];
}

function incoming(network, key, pick) {
  return bars(network, network.links.filter(([, target]) => target === key).map(([source, , weight]) => [source, weight]), pick, "in");
}

function nodeDetails(network, key, pick, worth, used) {
  const node = network.nodes.find((one) => one.key === key);
  const outgoing = network.links.filter(([source]) => source === key).map(([, target, weight]) => [target, weight]);
  const part = worth.result?.parts.find((one) => one.key === key);
  const scale = node?.response === 1 ? "" : `${decimal(node?.response)} × `;
  return [
    node
      ? h("p", h("code", `${node.activation}(${decimal(node.bias)} + ${scale}${node.aggregation} of its inputs)`))
      : h("p", network.inputs[-1 - key].meaning || "A plugin's feature."),
    key < 0 && !used.has(key) && note("Nothing reads this input."),
    used.has(key) && [h("h3", "Worth"), part
      ? [h("p.worth-figure", h("strong", points(part.loss)), ` wins in 100 are lost without it (95% interval ${interval(part.loss_ci95, points)}).`), method(worth.result)]
      : whileUnknown(worth)],
    node && [h("h3", "Its inputs, by weight"), incoming(network, key, pick)],
    outgoing.length > 0 && [h("h3", "It feeds"), bars(network, outgoing, pick, "out")],
  ];
}
