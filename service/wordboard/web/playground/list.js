// Draws "Your games": each deal on the shelf, with a button for each line of moves played from it.

import { games } from "./games.js";
import { isPuzzle, levelOf, nameOf } from "./levels.js";
import { atEnd, deals, isSameLine, isStarted, putBack, remove } from "./shelf.js";
import { element } from "./view.js";
import { count, isolated, number } from "./wording.js";

export function drawList(list, shown, { open, redraw }) {
  const all = deals()
    .map(({ key, plays }) => ({ key, plays: plays.filter(isStarted) }))
    .filter(({ plays }) => plays.length > 0);
  const isShown = (play) => Boolean(shown) && isSameLine(play, shown);
  // Rebuilding it for nothing would drop the focus, and a click that has begun.
  const summary = JSON.stringify(all.map(({ key, plays }) => [key, plays.map((play) => [play.time, play.removed, isShown(play)])]));
  if (list.drawn === summary) return;
  list.drawn = summary;

  const buttons = () => [...list.querySelectorAll("button")];
  const focused = buttons().indexOf(document.activeElement);
  list.replaceChildren(...(all.length > 0 ? all.map(row) : [element("li", "A game is kept here from its first move.", { className: "help" })]));
  buttons()[focused]?.focus({ preventScroll: true });

  function row({ key, plays }) {
    const { game, rules, dictionary, seed } = plays[0].record;
    const title = element("span");
    title.append(
      element("b", `${games[game].name}: ${nameOf(levelOf(plays[0].record))}`),
      element("small", `seed ${isolated(seed)}, ${isolated(dictionary)}${rules > 1 ? `, rules ${rules}` : ""}`),
    );
    const item = element("li");
    item.append(title);
    if (plays.length > 1 && !plays.some(isShown)) item.append(toggle(key, plays, " all"));
    for (const play of plays) item.append(line(play), isShown(play) ? element("em", "on the board") : toggle(key, [play], ""));
    if (plays.some(({ removed }) => removed)) item.append(element("p", "What you removed is gone for good once you leave this page."));
    return item;
  }

  function toggle(key, plays, which) {
    const removed = plays.every((play) => play.removed);
    return element("button", removed ? `Put${which} back` : `Remove${which}`, {
      className: "quiet",
      onclick() {
        (removed ? putBack : remove)(key, plays);
        redraw();
      },
    });
  }

  function line(play) {
    const { moves, score = 0 } = play.record;
    const level = levelOf(play.record);
    const { start = 0 } = level;
    const turns = count(moves.length - start, "turn");
    const text = isPuzzle(level) ? turns : `${turns}, score ${number(score)}`;
    const when = new Date(play.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });
    const button = element(play.removed ? "s" : "button", play.final ? `${text}, finished` : text, { className: "line" });
    if (!play.removed) button.onclick = () => open(atEnd(play));
    button.append(element("small", play.borrowed ? `${when}, played elsewhere` : when), element("small", play.words));
    return button;
  }
}
