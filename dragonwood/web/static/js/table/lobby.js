// Starting a game, or going back to one.

import { address } from "../api.js";
import { fill, h } from "../dom.js";
import { ago, counted } from "../format.js";
import { field, heading, note, panel, segments, select, waiting } from "../widgets.js";
import { ruleOptions } from "./choices.js";
import { howToPlay } from "./help.js";

const LEVELS = [["easy", "Easy: overlooks a lot"], ["normal", "Normal: overlooks a little"], ["hard", "Hard: the champion network"], ["master", "Master: the champion, looking ahead"]];
const PLACES = ["First", "Second", "Third", "Last"];

export async function lobby(page) {
  const [choices, { games }] = await Promise.all([page.get("choices"), page.get("games")]);
  const value = (name, otherwise) => page.query.get(name) ?? otherwise;
  const players = () => page.number("players") ?? 4;
  const [form, status] = [h("form.setup", { onsubmit: deal }), h("div")];
  const change = (name, more) => (chosen) => { page.setQuery({ [name]: chosen, ...more }); render(); };

  function render() {
    const which = value("generation") ? ` at generation ${value("generation")}` : value("file") ? `, ${value("file")}` : "";
    const networks = choices.runs.map((name) => [`run:${name}`, name + (value("rival") === `run:${name}` ? which : "")]);
    const seats = [...Array(players()).keys()].map((seat) => [String(seat + 1), PLACES[seat + 1 === players() ? 3 : seat]]);
    fill(form,
      field("Rivals", select([...LEVELS, ["A network from a run", networks]], value("rival", "normal"), change("rival", { generation: null, file: null }), { key: "rival" })),
      field("Rules", select(ruleOptions(choices, value("rules", "official")), value("rules", "official"), change("rules"), { key: "rules" })),
      h("div.tools",
        h("div.field", h("span", "Players"), segments("Players", [2, 3, 4].map((count) => [count, count]), players(), change("players", { seat: null }))),
        field("You go", select([["", "By lot"], ...seats], value("seat"), change("seat"), { key: "seat" }))),
      h("button.button.primary.large", { key: "deal" }, "Deal"));
  }

  async function deal(event) {
    event.preventDefault();
    const rival = value("rival", "normal");
    const network = rival.startsWith("run:") && { rival: "network", run: rival.slice(4), generation: value("generation"), file: value("file") };
    form.inert = true;
    fill(status, waiting("Shuffling. The very first game also compiles the engine, which can take a minute."));
    const state = await page.attempt(() => page.post("games", { rules: value("rules"), players: players(), seat: value("seat"), rival, ...network }));
    form.inert = false;
    fill(status);
    if (state) page.go(address("/table", { game: state.game }));
  }

  render();
  fill(page.root,
    heading({ title: "The table", about: "Play Dragonwood against the computer, with a hint when you want one." }),
    h("div.pair",
      h("div",
        panel("A new game", form, status, note("For house rules, put a rule file in the served folder.")),
        games.length > 0 && panel("Your games", h("ul.saved", games.map(savedGame)))),
      panel("How to play", howToPlay())));
}

function savedGame(game) {
  const state = game.win == null ? `Turn ${game.turn}` : game.win === 1 ? "Won" : game.win ? "Shared the win" : "Lost";
  return h("li", h("a", { href: address("/table", { game: game.game }) },
    h("b", `${state}, ${counted(game.points, "point")}`), game.practice && h("span.kind", "practice"),
    h("small", `${game.rules} · ${game.players} players · against ${game.rival} · ${ago(game.updated)}`)));
}
