// Draws the page from the state. Nothing here changes the game.

import { Board } from "../board.js";
import { Outage, catalogue, lastCall } from "./api.js";
import { games } from "./games.js";
import { best, isStored, keyOf } from "./shelf.js";
import { advise, count, explain, number } from "./wording.js";

/** The page's elements, by id. */
export const ui = Object.fromEntries([...document.querySelectorAll("[id]")].map((each) => [each.id, each]));
export const board = new Board(ui.board);

export const element = (tag, textContent = "", more = {}) => Object.assign(document.createElement(tag), { textContent }, more);

/** What the page showed last, so that some things are done only when it changes. */
let drawn = {};

export function draw(state, queue) {
  const { play, left, problem } = state;
  const focused = document.activeElement;
  document.body.classList.toggle("empty", !play);
  ui.board.ariaBusy = queue.running;
  if (play) {
    if (play !== drawn.play) drawPlay(play);
    drawBoard(state);
    drawControls(state);
    // While tasks wait, these hold what the player asked for.
    if (!queue.running) drawInputs(play);
  }
  drawMessages(state, queue);
  if (put(ui.curl, lastCall)) put(ui.copied, "");

  if (drawn.play && (left !== drawn.left || keyOf(play.record) !== keyOf(drawn.play.record))) scrollTo(0, 0);
  if (problem && problem !== drawn.problem) ui.messages.scrollIntoView({ block: "nearest" });
  if (focused.closest("[hidden]")) board.focus();
  drawn = { play, left, problem };
}

function drawPlay({ game, record, position, final }) {
  put(ui["score-label"], final ? "Final score" : "Score");
  put(ui.score, number(position.score));
  put(ui.points, number(position.points));
  put(ui.turn, position.state.turn);
  put(ui.best, number(best(record)));
  put(ui.summary, games[game].summary(position));
  ui.words.replaceChildren(...[...Map.groupBy(position.words, ({ word }) => word).values()].map(chip));
  ui.sharing.hidden = true; // its link is to an older position
  if (document.activeElement !== ui.seed) delete ui.seed.dataset.typed;
  if (drawn.play && keyOf(record) === keyOf(drawn.play.record)) return;

  ui.instructions.replaceChildren(...instructions(game).split("\n\n").map(paragraph));
  for (const each of document.querySelectorAll("[data-game]")) each.hidden = each.dataset.game !== game;
}

/** With its heading, such as "Aim:", in bold. */
function paragraph(text) {
  const [, heading, rest] = text.match(/^(\w+:)?(.*)/s);
  const shown = element("p", rest);
  shown.prepend(element("b", heading));
  return shown;
}

function chip(repeats) {
  const item = element("li", repeats[0].word + (repeats.length > 1 ? ` ×${repeats.length} ` : " "));
  item.append(element("small", repeats.length * repeats[0].points));
  return item;
}

function drawBoard({ play: { position }, selection, advice }) {
  const { from, to, at } = advice?.revealed ? advice.line[0] : {};
  const suggested = [from, to, at].filter(Boolean);
  board.draw(position.state.board, {
    highlighted: position.highlighted,
    selected: selection ? [selection.cell] : [],
    reachable: selection?.reachable,
    hinted: advice?.word?.cells,
    suggested,
  });
  // A screen reader cannot see rings and colours, but it can find a cell by its name.
  put(ui.where, (advice?.revealed ? suggested : (advice?.word.cells ?? [])).map(Board.place).join("; "));
}

function drawControls({ play, selection, advice }) {
  const { position, final } = play;
  const usable = {
    submit: !final && position.words.length > 0,
    mark: !final && selection,
    scramble: !final && position.state.can_scramble,
    stop: !final,
    hint: !final,
    solve: !final,
    undo: play.turn > 0 || play.stopped,
    redo: !final && play.next,
  };
  // Not `disabled`, which would drop the keyboard's focus.
  for (const [id, can] of Object.entries(usable)) ui[id].ariaDisabled = !can;
  put(ui.hint, advice?.word && !advice.revealed ? "Show me" : "Hint");
}

function drawInputs({ game, record, turn }) {
  if (ui.dictionary.length === 0) ui.dictionary.append(...catalogue.dictionaries.map(({ id }) => new Option(id, id)));
  ui.game.value = game;
  ui.dictionary.value = record.dictionary;
  if (!("typed" in ui.seed.dataset)) ui.seed.value = record.seed;
  Object.assign(ui.timeline, { max: record.moves.length, value: turn });
  put(ui.progress, `Turn ${turn} of ${record.moves.length}`);
}

function drawMessages(state, { running, tasks }) {
  const { play, problem, notice, advice } = state;
  const later = tasks.length > 1 ? ` ${count(tasks.length - 1, "later action")} will follow` : "";
  const outage = problem instanceof Outage;
  ui.waiting.hidden = !running;
  put(ui.wait, `Waiting for the service…${later && `${later}.`}`);
  put(ui.problem, !problem ? "" : explain(problem) + (outage ? ` Nothing is lost.${later && `${later} if you try again.`}` : ""));
  put(ui.status, play && !problem ? status(state) : (notice?.text ?? ""));
  ui.unstored.hidden = isStored();

  const offers = outage ? ["retry"] : notice?.offers.length > 0 ? notice.offers : [!problem && advice?.revealed && "follow"];
  for (const button of ui.offers.children) button.hidden = !offers.includes(button.id);
}

function status({ play, selection, advice, notice }) {
  const { game, position, turn } = play;
  if (notice?.offers.length > 0 && !play.final) return notice.text;
  let next = games[game].prompt(position, selection);
  if (turn === 0 && !selection) next = `${instructions(game).split(/(?<=\.) /)[0]} ${next}`;
  if (advice) next = advise(advice, games[game].describe(advice.line[0], play));
  if (play.final) next = `${position.over ? "Game over" : "Stopped"}. Final score: ${number(position.score)}.`;
  if (play.stopped) next += " Undo lets you play on.";
  return notice ? `${notice.text} ${next}` : next;
}

const instructions = (game) => catalogue.games.find(({ id }) => id === game).instructions;

/** Only if it differs, or a screen reader would say it again. Tells whether it did. */
function put(target, text) {
  if (target.textContent === String(text)) return false;
  target.textContent = text;
  return true;
}
