// Each species' share of the population, stacked oldest first.

import { counted, whole } from "../format.js";
import { Chart } from "./chart.js";

const LARGEST_NAMED = 4;
const SHADES = ["#2c6a4f", "#9cc7a8", "#3f76b0", "#ecc879", "#a8573c", "#b7d0ea", "#6f5c9e", "#d9a7b6", "#5b9e9c", "#d98f3d", "#7d8a4a"];

export function speciesChart(page, onZoom) {
  let sizes = []; // for each generation, [species, size] pairs
  const chart = new Chart(page, {
    title: "Species", about: "Each band is one species, as tall as it has members.",
    series: [{}], format: whole, fromZero: true, onZoom,
    paint: (plot) => paint(plot, sizes),
    describe: (index) => [
      [counted(sizes[index].length, "species", "species"), ""],
      ...sizes[index].toSorted((a, b) => b[1] - a[1]).slice(0, LARGEST_NAMED).map(([species, size]) => [`Species ${species}`, whole(size)]),
    ],
  });
  chart.setSizes = (x, latest) => {
    sizes = latest;
    chart.setData(x, sizes.map((pairs) => pairs.reduce((total, [, size]) => total + size, 0)));
  };
  return chart;
}

function paint(plot, sizes) {
  const { ctx, data: [x] } = plot;
  const across = (index) => Math.round(plot.valToPos(x[index], "x", true));
  const up = (count) => plot.valToPos(count, "y", true);
  // By rank, since guided NEAT names a species after its size, and those names would share shades.
  const names = [...new Set(sizes.flatMap((pairs) => pairs.map(([species]) => species)))].sort((a, b) => a - b);
  const shades = new Map(names.map((species, rank) => [species, SHADES[rank % SHADES.length]]));
  ctx.save();
  for (let index = 0; index + 1 < Math.min(x.length, sizes.length); index++) {
    const [left, right] = [across(index), across(index + 1)];
    const [before, after] = [new Map(sizes[index]), new Map(sizes[index + 1])];
    if (left === right) continue;
    // From the top down, each over the last, so that no seam shows between two bands.
    let [high, next] = [plot.data[1][index], plot.data[1][index + 1]];
    for (const species of [...new Set([...before.keys(), ...after.keys()])].sort((a, b) => b - a)) {
      ctx.fillStyle = shades.get(species);
      ctx.beginPath();
      for (const corner of [[left, up(high)], [right, up(next)], [right, up(0)], [left, up(0)]]) ctx.lineTo(...corner);
      ctx.fill();
      high -= before.get(species) ?? 0;
      next -= after.get(species) ?? 0;
    }
  }
  ctx.restore();
}
