// The charts of one run. Each is made when the run first has something for it.

import { Chart, colour } from "../charts/chart.js";
import { speciesChart } from "../charts/species.js";
import { cssValue, h } from "../dom.js";
import { capital, collator, decimal, percent } from "../format.js";

const PANEL_METRIC = "wins against ";
const MOST_METRIC_CHARTS = 12;
const hasValues = (column) => column.some((value) => value != null);

export class RunCharts {
  node = h("div.pair");
  metricsNode = h("div.pair");
  #charts = new Map();

  constructor(page, onZoom) { Object.assign(this, { page, onZoom }); }

  show(run, data) {
    if (!data.last) return;
    const x = data.generation;
    const level = (label, value) => ({ label, values: x.map(() => value), colour: cssValue("--muted"), dash: [5, 4], width: 1 });
    const bot = `Rule bot (${run.baseline.player})`;
    const hasPopulation = data.mean.some((mean, index) => mean !== data.best[index]);
    const metrics = Object.entries(data.metrics).sort(([a], [b]) => collator.compare(a, b));
    const panel = metrics.filter(([name]) => name.startsWith(PANEL_METRIC));
    this.#lines(x, { title: "Fitness", about: "The champion's comes from validation games, and the rest from training.", format: decimal }, [
      { label: hasPopulation ? "Best" : "In training", values: data.best, colour: colour(1), width: 1 },
      hasPopulation && { label: "Mean", values: data.mean, colour: colour(2), width: 1 },
      { label: "Champion", values: data.champion_fitness, colour: colour(0), width: 2.5, stepped: true },
      level(bot, run.baseline.fitness),
    ]);
    const isLogged = hasValues(data.champion_win_rate);
    this.#lines(x, { title: "Wins", about: isLogged ? "The champion's share of its validation games." : "No validated win rate is logged here.", format: percent }, [
      isLogged && { label: panel.length ? "Mean over the panel" : "Champion", values: data.champion_win_rate, colour: colour(0), width: 2.5, stepped: true },
      ...panel.map(([name, values], index) => ({ label: `Against ${name.slice(PANEL_METRIC.length)}`, values, colour: colour(index + 1), stepped: true })),
      run.result && { ...level(`Final test against ${run.result.against}`, run.result.win_rate), colour: colour(4), width: 1.5 },
      level(bot, run.baseline.win_rate),
    ]);
    if (data.sizes.some((pairs) => pairs.length)) {
      this.#chart("Species", "", () => speciesChart(this.page, this.onZoom)).setSizes(x, data.sizes);
    }
    this.#lines(x, { title: "Size", about: "Of each generation's best network.", fromZero: true }, [
      { label: "Links", values: data.links, colour: colour(0) },
      hasPopulation && { label: "Mean links", values: data.mean_links, colour: colour(0), dash: [4, 3], width: 1 },
      { label: "Hidden nodes", values: data.hidden, colour: colour(1) },
      hasPopulation && { label: "Mean hidden nodes", values: data.mean_hidden, colour: colour(1), dash: [4, 3], width: 1 },
    ]);
    // Metrics whose names differ only in a number share a chart.
    const families = Map.groupBy(metrics.filter((metric) => !panel.includes(metric)), ([name]) => name.replace(/\d+/g, "N"));
    for (const [family, members] of [...families].slice(0, MOST_METRIC_CHARTS)) {
      const options = { id: `metric ${family}`, title: capital(members.length > 1 ? family : members[0][0]), about: "Logged by the method.", place: this.metricsNode };
      this.#lines(x, options, members.map(([label, values], index) => ({ label, values, colour: colour(index), width: 1 })));
    }
  }

  #lines(x, options, maybe) {
    const series = maybe.filter(Boolean);
    const make = () => new Chart(this.page, { ...options, series, onZoom: this.onZoom });
    this.#chart(options.id ?? options.title, series.map((one) => one.label).join(), make, options.place).setData(x, ...series.map((one) => one.values));
  }

  #chart(id, shape, make, place = this.node) {
    const old = this.#charts.get(id);
    if (old?.shape === shape) return old;
    const chart = Object.assign(make(), { shape });
    if (old) old.node.replaceWith(chart.node);
    else place.append(chart.node);
    old?.destroy();
    this.#charts.set(id, chart);
    return chart;
  }
}
