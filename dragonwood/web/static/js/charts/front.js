// Wins against size. Each point is a link to its network.

import { fill, h, svg } from "../dom.js";
import { counted, interval, percent, whole } from "../format.js";

const HEIGHT = 260;
const TICKS_APART = 28;
const MARGIN = { left: 46, right: 24, top: 22, bottom: 42 };

export function frontChart(page, members, href) {
  const node = h("div.front");
  const watcher = new ResizeObserver(() => node.clientWidth && fill(node, draw(members, href, node.clientWidth)));
  watcher.observe(node);
  page.onEnd(() => watcher.disconnect());
  return node;
}

function draw(members, href, width) {
  const size = (member) => Math.max(1, member.links); // a log axis has no zero
  const [fewest, most] = [Math.min(...members.map(size)) / 1.3, Math.max(...members.map(size)) * 1.3];
  const rates = members.flatMap((member) => member.win_rate_ci95);
  const [low, high] = [Math.min(...rates) - 0.01, Math.max(...rates) + 0.01];
  const x = (links) => MARGIN.left + ((width - MARGIN.left - MARGIN.right) * Math.log(links / fewest)) / Math.log(most / fewest);
  const y = (rate) => MARGIN.top + ((HEIGHT - MARGIN.top - MARGIN.bottom) * (high - rate)) / (high - low);
  const step = [1, 2, 5, 10, 20].find((one) => (high - low) * 100 / one < 6) ?? 25;
  const levels = [...Array(101).keys()].filter((rate) => rate % step === 0 && rate >= 100 * low && rate <= 100 * high);
  const ticks = members.map(size).reduce((kept, links) => (x(links) - x(kept.at(-1)) < TICKS_APART ? kept : [...kept, links]), []);

  const point = (member) => {
    const [across, up] = [x(size(member)), y(member.win_rate)];
    const label = `${counted(member.links, "link")}: ${percent(member.win_rate)}`;
    const anchor = across < width * 0.25 ? "start" : across > width * 0.75 ? "end" : "middle";
    return svg("a", { href: href(member), key: member.file, "aria-label": `${label} (${interval(member.win_rate_ci95)})` },
      svg("line", { x1: across, x2: across, y1: y(member.win_rate_ci95[0]), y2: y(member.win_rate_ci95[1]) }),
      svg("circle.reach", { cx: across, cy: up, r: 15 }), svg("circle", { cx: across, cy: up, r: 5.5 }),
      svg("text", { x: across, y: up - 13, "text-anchor": anchor }, label));
  };
  return svg("svg", { width, height: HEIGHT, role: "group", "aria-label": "Wins against links" },
    levels.map((rate) => svg("g.axis",
      svg("line", { x1: MARGIN.left, x2: width - MARGIN.right, y1: y(rate / 100), y2: y(rate / 100) }),
      svg("text", { x: MARGIN.left - 8, y: y(rate / 100) + 4, "text-anchor": "end" }, `${rate}%`))),
    svg("g.axis", { "text-anchor": "middle" },
      ticks.map((links) => svg("text", { x: x(links), y: HEIGHT - 24 }, whole(links))),
      svg("text", { x: (width + MARGIN.left) / 2, y: HEIGHT - 4 }, "Links (log scale)")),
    svg("polyline", { points: members.map((member) => `${x(size(member))},${y(member.win_rate)}`).join(" ") }),
    members.map(point));
}
