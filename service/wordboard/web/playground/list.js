// Draws "Your games": each deal on the shelf, with a button for each line of moves played from it.

import { games } from "./games.js";
import { deals, keyOf, putBack, remove } from "./shelf.js";
import { element } from "./view.js";
import { count, number } from "./wording.js";

export function drawList(list, shown, { open, redraw }) {
  const all = deals();
  const current = shown && keyOf(shown.record);
  // Rebuilding it for nothing would drop the focus, and a click that has begun.
  const summary = JSON.stringify([current, all.map(({ key, plays, removed }) => [key, plays.length, plays[0].time, removed])]);
  if (list.drawn === summary) return;
  list.drawn = summary;

  const buttons = () => [...list.querySelectorAll("button")];
  const focused = buttons().indexOf(document.activeElement);
  list.replaceChildren(...all.map(row));
  buttons()[focused]?.focus({ preventScroll: true });

  function row({ key, plays, removed }) {
    const { game, dictionary, seed } = plays[0].record;
    const title = element(removed ? "s" : "span", `${games[game].name}, seed ${seed}, ${dictionary}`);
    const toggle = element("button", removed ? "Put back" : "Remove", {
      className: "quiet",
      onclick() {
        (removed ? putBack : remove)(key);
        redraw();
      },
    });
    const item = element("li");
    item.append(title, key === current ? element("em", "on the board") : toggle, ...(removed ? [] : plays.map(line)));
    return item;
  }

  function line(play) {
    const { moves, score = 0 } = play.record;
    const text = moves.length > 0 ? `${count(moves.length, "turn")}, score ${number(score)}` : "Not started";
    return element("button", text, { onclick: () => open(play) });
  }
}
