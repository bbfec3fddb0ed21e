// Draws the page from the session. Nothing here changes the game.

import { Board } from "../board.js";
import { fullBoard, games, number } from "./games.js";
import { best } from "./keeping.js";

/** The page's elements, by id. */
export const ui = Object.fromEntries([...document.querySelectorAll("[id]")].map((element) => [element.id, element]));
export const board = new Board(ui.board);

export function draw(session, { selected, hintShown }) {
  const { game, position, final } = session;
  const { state, words } = position;
  const hinted = hintShown && !final ? session.hint?.line[0] : undefined;
  const urged = final ? "" : hinted ? hinted.type : games[game].advice(position);

  board.draw(state.board, {
    highlighted: position.highlighted,
    selected: selected ? [selected] : [],
    suggested: [hinted?.from, hinted?.to, hinted?.at].filter(Boolean),
  });
  ui["score-label"].textContent = final ? "Final score" : "Score";
  ui.score.textContent = number(position.score);
  ui.points.textContent = number(position.points);
  ui.turn.textContent = state.turn;
  ui.best.textContent = number(best(game, state.dictionary));
  ui.summary.textContent = games[game].summary(position);
  ui.words.replaceChildren(...words.map(chip));
  ui.status.textContent = final ? ending(session) : hinted ? describe(hinted, session.hint) : (fullBoard[urged] ?? "");

  for (const element of document.querySelectorAll("[data-game]")) element.hidden = element.dataset.game !== game;
  for (const id of ["submit", "scramble", "hint"]) ui[id].classList.toggle("urged", id === urged);
  ui.submit.disabled = final || words.length === 0;
  ui.scramble.disabled = final || !state.can_scramble;
  ui.mark.disabled = final || !selected;
  ui.stop.disabled = ui.hint.disabled = final;
  ui.follow.hidden = !hinted;
  ui.undo.disabled = session.turn === 0 && !session.stopped;
  ui.redo.disabled = final || session.turn === session.moves.length;
  Object.assign(ui.timeline, { max: session.moves.length, value: session.turn });
}

const chip = ({ word, points }) => Object.assign(document.createElement("li"), { textContent: `${word} ${points}` });

const ending = ({ position }) => `${position.over ? "Game over" : "Stopped"}. Final score: ${number(position.score)}.`;

function describe({ type = "move", from, to, at }, { line, score, over }) {
  const letter = (cell) => `${board.letterAt(cell)} at [${cell.join(", ")}]`;
  const action = type === "move" ? `move ${letter(from)} to [${to.join(", ")}]` : at ? `mark ${letter(at)}` : type;
  return `Hint: ${action}.` + (over ? ` It leads to a final score of ${number(score)} in ${line.length} turns.` : "");
}
