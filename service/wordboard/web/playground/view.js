// Draws the page from the state. Nothing here changes the game.

import { Board } from "../board.js";
import { everydayFor, vocabularyFor, wordToFind } from "./advice.js";
import { Outage, canSearch, catalogue, lastCall } from "./api.js";
import { games } from "./games.js";
import { isPuzzle, levels, nameOf } from "./levels.js";
import { allWords, best, isStored, keyOf } from "./shelf.js";
import { advise, count, explain, number } from "./wording.js";

/** The page's elements, by id. */
export const ui = Object.fromEntries([...document.querySelectorAll("[id]")].map((each) => [each.id, each]));
export const board = new Board(ui.board);

export const element = (tag, textContent = "", more = {}) => Object.assign(document.createElement(tag), { textContent }, more);

/** What the page showed last, so that some things are done only when it changes. */
let drawn = {};

export function draw(state, queue) {
  const { play, problem } = state;
  const focused = document.activeElement;
  document.body.classList.toggle("empty", !play);
  ui.board.ariaBusy = queue.running;
  if (play) {
    if (play !== drawn.play) drawPlay(play);
    put(ui.par, state.par ?? "");
    ui.par.parentElement.hidden = !state.par;
    drawBoard(state);
    drawControls(state);
    // While tasks wait, these hold what the player asked for.
    if (!queue.running) drawInputs(play);
  }
  drawMessages(state, queue);
  if (put(ui.curl, lastCall)) put(ui.copied, "");

  // An answer to a button among the messages may be longer than the screen has room for.
  if ((problem && problem !== drawn.problem) || ui.messages.contains(focused)) ui.messages.scrollIntoView({ block: "nearest" });
  // Not to the board or to another button, where one more Enter would do what nobody chose.
  if (focused.closest("[hidden]")) ui.messages.focus({ preventScroll: true });
  drawn = { play, problem };
}

function drawPlay({ game, record, position, final, played, level }) {
  put(ui["score-label"], final ? "Final score" : "Score");
  put(ui.score, number(position.score));
  put(ui.points, number(position.points));
  put(ui.turn, level.turns ? `${played}/${level.turns}` : played);
  put(ui.best, number(best(record)));
  // A puzzle's score would count the moves that led up to it.
  ui.score.parentElement.hidden = ui.best.parentElement.hidden = isPuzzle(level);
  put(ui.summary, games[game].summary(position, level));
  ui.words.replaceChildren(...[...Map.groupBy(position.words, ({ word }) => word).values()].map(chip));
  ui.sharing.hidden = true; // its link is to an older position
  if (document.activeElement !== ui.seed) delete ui.seed.dataset.typed;
  if (drawn.play && keyOf(record) === keyOf(drawn.play.record)) return;

  if (drawn.play) scrollTo(0, 0);
  ui.instructions.replaceChildren(...instructions(record).split("\n\n").map(paragraph));
  const names = levels(game, canSearch("normal")).map(nameOf);
  // A link may bring a level that is not on offer.
  ui.level.replaceChildren(...[...new Set([...names, nameOf(level)])].map((name) => new Option(name)));
  ui.harder.value = names[names.indexOf(nameOf(level)) + 1] ?? "";
  put(ui.harder, `Next: ${ui.harder.value.toLowerCase()}`);
  ui.edition.replaceChildren(...editions(game).map(({ rules }) => new Option(rules)));
  ui.edition.parentElement.hidden = ui.edition.length < 2;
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
  const [{ word, points }] = repeats;
  const button = element("button", "", { value: word });
  button.append(element("bdi", word), repeats.length > 1 ? ` ×${repeats.length} ` : " ", element("small", repeats.length * points));
  const item = element("li");
  item.append(button);
  return item;
}

function drawBoard({ play: { game, position }, selection, traced, advice }) {
  const { from, to, at } = advice?.revealed ? advice.line[0] : {};
  const suggested = [from, to, at].filter(Boolean);
  const hinted = wordToFind(advice, position)?.cells ?? [];
  board.draw(position.state.board, {
    highlighted: position.highlighted,
    selected: selection ? [selection.cell] : [],
    reachable: selection?.reachable,
    traced: traced?.cells,
    hinted,
    suggested,
  });
  for (const button of ui.words.querySelectorAll("button")) button.ariaPressed = button.value === traced?.word;
  put(ui.rule, games[game].rule(ui.board.dir === "rtl" ? "left ←" : "right →"));
  // A screen reader cannot see rings and colours, but it can find a cell by its name.
  put(ui.where, (traced?.cells ?? (advice?.revealed ? suggested : hinted)).map(Board.place).join("; "));
}

function drawControls({ play, advice, review }) {
  const { position, final } = play;
  const usable = {
    submit: !final && position.words.length > 0,
    mark: !final,
    scramble: !final && position.state.can_scramble,
    stop: !final,
    hint: !final,
    follow: advice?.revealed,
    undo: play.played > 0 || play.stopped,
    redo: !final && play.next,
  };
  // Not `disabled`, which would drop the keyboard's focus.
  for (const [id, can] of Object.entries(usable)) ui[id].ariaDisabled = !can;
  put(ui.hint, advice && !advice.revealed ? "Show me" : "Hint");
  put(ui.review, !review ? "What did I miss?" : review.at + 1 < review.missed.length ? "Next miss" : "End review");
}

function drawInputs({ game, record, turn, start, played, level }) {
  if (ui.dictionary.length === 0) ui.dictionary.append(...catalogue.dictionaries.map(({ id }) => new Option(id, id)));
  ui.game.value = game;
  ui.level.value = nameOf(level);
  ui.dictionary.value = record.dictionary;
  ui.all.checked = allWords();
  ui.all.parentElement.hidden = !everydayFor(record.dictionary);
  ui.edition.value = record.rules;
  if (!("typed" in ui.seed.dataset)) ui.seed.value = record.seed;
  Object.assign(ui.timeline, { min: start, max: record.moves.length, value: turn });
  put(ui.progress, `Turn ${played} of ${record.moves.length - start}`);
}

function drawMessages(state, { running, tasks }) {
  const { play, problem, notice, review } = state;
  const later = tasks.length > 1 ? ` ${count(tasks.length - 1, "later action")} will follow` : "";
  const outage = problem instanceof Outage;
  ui.waiting.hidden = !running;
  put(ui.wait, `Waiting for the service…${later && `${later}.`}`);
  put(ui.problem, !problem ? "" : explain(problem) + (outage ? ` Nothing is lost.${later && `${later} if you try again.`}` : ""));
  put(ui.status, play && !problem ? status(state) : (notice?.text ?? ""));
  ui.unstored.hidden = isStored();

  const standing = [play?.final && play.level.steps && !review && "harder", (play?.final || review) && "review"];
  const offers = outage ? ["retry"] : [...standing, ...(notice?.offers ?? [])];
  for (const button of ui.offers.children) button.hidden = !offers.includes(button.id);
}

function status({ play, selection, advice, notice, par }) {
  const { position, record } = play;
  const game = games[play.game];
  const happened = notice?.text.trim() ?? "";
  if (play.final) return `${game.ending(play, par, vocabularyFor(record.dictionary))} ${happened}`.trim();
  if (notice?.offers.length > 0) return happened;
  let next = game.prompt(play, selection);
  if (play.turn === 0 && !selection) next = `${instructions(record).split(/(?<=\.) /)[0]} ${next}`;
  if (advice) next = advise(advice, wordToFind(advice, position), game.describe(advice.line[0], play), game.unit);
  return `${happened} ${next}`.trim();
}

/** The catalogue lists a game once for each of its `rules` numbers. */
const editions = (game) => catalogue.games.filter(({ id }) => id === game);

const instructions = ({ game, rules }) => editions(game).find((each) => each.rules === rules).instructions;

/** Only if it differs, or a screen reader would say it again. Tells whether it did. */
function put(target, text) {
  if (target.textContent === String(text)) return false;
  target.textContent = text;
  return true;
}
