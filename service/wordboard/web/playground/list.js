// Draws "Your games": each deal on the shelf, with a button for each line of moves played from it.

import { games } from "./games.js";
import { isPuzzle, levelOf, nameOf } from "./levels.js";
import { deals, keyOf, putBack, remove } from "./shelf.js";
import { element } from "./view.js";
import { count, isolated, number } from "./wording.js";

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
    const { game, rules, dictionary, seed } = plays[0].record;
    const title = element(removed ? "s" : "span");
    title.append(
      element("b", `${games[game].name}: ${nameOf(levelOf(plays[0].record))}`),
      element("small", `seed ${isolated(seed)}, ${isolated(dictionary)}${rules > 1 ? `, rules ${rules}` : ""}`),
    );
    const toggle = element("button", removed ? "Put back" : "Remove", {
      className: "quiet",
      onclick() {
        (removed ? putBack : remove)(key);
        redraw();
      },
    });
    const item = element("li");
    item.append(title, key === current ? element("em", "on the board") : toggle);
    item.append(...(removed ? [element("p", "Removed. Once you leave this page, it is gone for good.")] : plays.map(line)));
    return item;
  }

  function line(play) {
    const { moves, score = 0 } = play.record;
    const level = levelOf(play.record);
    const { start = 0 } = level;
    const turns = count(moves.length - start, "turn");
    const text = moves.length === start ? "Not started" : isPuzzle(level) ? turns : `${turns}, score ${number(score)}`;
    const when = new Date(play.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
    const button = element("button", play.final ? `${text}, finished` : text, { onclick: () => open({ ...play, turn: moves.length, stopped: play.stops ?? (play.stopped && play.turn === moves.length) }) });
    button.append(element("small", play.borrowed ? `${when}, played elsewhere` : when), element("small", play.words));
    return button;
  }
}
