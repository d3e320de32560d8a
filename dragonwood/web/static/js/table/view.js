// The table: a game if the address names one, or else the choice of one.

import { fill } from "../dom.js";
import { waiting } from "../widgets.js";
import { Game } from "./game.js";
import { lobby } from "./lobby.js";

export default async function showTable(page) {
  page.title = "Table";
  const key = page.query.get("game");
  if (!key) return lobby(page);
  fill(page.root, waiting("Setting the table…"));
  new Game(page, await page.get(`games/${encodeURIComponent(key)}`)).start();
}
