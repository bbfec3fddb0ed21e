// Draws the page from the state. Nothing here changes the game.

import { Board } from "../board.js";
import { everydayFor, wordToFind } from "./advice.js";
import { Outage, canSearch, catalogue, editions, lastCall } from "./api.js";
import { today } from "./daily.js";
import { gameOf } from "./games.js";
import { isPuzzle, levels, nameOf, nextLevel } from "./levels.js";
import { colour, drawArrows, drawPaths } from "./lines.js";
import { resultOf } from "./result.js";
import { allWords, best, isStored, keyOf } from "./shelf.js";
import { isRanked } from "./tries.js";
import { advise, count, explain, isolated, number } from "./wording.js";

/** The page's elements, by id. */
export const ui = Object.fromEntries([...document.querySelectorAll("[id]")].map((each) => [each.id, each]));
export const board = new Board(ui.board);

export const element = (tag, textContent = "", more = {}) => Object.assign(document.createElement(tag), { textContent }, more);

const DIFFICULTY = ["A warm-up", "Easy", "Medium", "Hard", "Very hard", "Fiendish"];

/** What the page showed last, so that some things are done only when it changes. */
let drawn = {};

export function draw(state, queue) {
  const { play, peek, problem, notice, review } = state;
  // Only the position follows a held slider, so that the slider itself stays where it is.
  const shown = peek && peek.play.turn !== play.turn ? { play: peek.play } : state;
  const focused = document.activeElement;
  const ended = Boolean(play?.final && !review);
  document.body.className = !play ? "empty" : review ? "reviewing" : ended ? "ended" : "";
  document.body.classList.toggle("daily", Boolean(play?.level.day) && !review);
  ui.board.ariaBusy = queue.running;
  if (play) {
    if (!drawn.play || keyOf(play.record) !== keyOf(drawn.play.record)) drawDeal(play);
    if (shown.play !== drawn.play) drawPlay(shown.play);
    drawHeading(state);
    drawBoard(shown);
    if (ended) drawResult(resultOf(play, state.par));
    // While tasks wait, these hold what the player asked for.
    if (!queue.running) drawInputs(state);
  }
  ui.result.hidden = !ended;
  drawScored(state.scored);
  drawButtons(state, ended);
  drawMessages(state, queue);
  if (put(ui.curl, lastCall)) put(ui.copied, "");

  // An answer to a button among the messages may be longer than the screen has room for.
  const asked = problem ?? (notice?.offers.length > 0 && !notice.left && notice);
  if ((asked && asked !== drawn.asked) || ui.messages.contains(focused)) ui.messages.scrollIntoView({ block: "nearest" });
  // Not to the board or to another button, where one more Enter would do what nobody chose.
  if (focused.closest("[hidden]")) ui.messages.focus({ preventScroll: true });
  drawn = { play: shown.play, asked };
}

function drawDeal(play) {
  const { game, record, level } = play;
  if (drawn.play) scrollTo(0, 0);
  for (const tab of ui.games.children) tab.ariaPressed = tab.value === game;
  for (const each of document.querySelectorAll("[data-game]")) each.hidden = each.dataset.game !== game;
  ui.today.hidden = game === "excelsior" && !canSearch("normal");
  put(ui.whose, `'s ${gameOf(play).daily}`);
  ui["in-full"].open = ui.primer.hidden;
  put(ui.goal, gameOf(play).goal(level));
  put(ui.unit, game === "excelsior" ? "Steps" : "Turn");
  const [aim, ...rest] = editions(game).find(({ rules }) => rules === record.rules).instructions.split("\n\n");
  ui.instructions.replaceChildren(...[aim, ...(level.turns ? [gameOf(play).limit(level.turns)] : []), ...rest].map(paragraph));

  const offered = levels(game, canSearch("normal"));
  const names = offered.map(nameOf);
  ui.levels.replaceChildren(...offered.map((each) => choice(nameOf(each), DIFFICULTY[each.steps - 1] ?? gameOf(play).goal(each))));
  // A link may bring a level that is not on offer.
  const current = names.find((name) => name === nameOf({ steps: level.steps, turns: level.turns })) ?? names.at(-1);
  const next = nameOf(nextLevel(game, level, canSearch("normal"))).toLowerCase();
  put(ui.harder, game === "wordmove" ? `Another ${next}` : level.steps ? `Next: ${next}` : "New deal");

  const fill = (box, values, chosen) => box.replaceChildren(...values.map((value) => new Option(value, value, false, value === chosen)));
  fill(ui.dictionary, catalogue.dictionaries.map(({ id }) => id), play.nextDictionary);
  fill(ui.level, names, current);
  fill(ui.edition, editions(game).map(({ rules }) => rules), record.rules);
  ui.edition.parentElement.hidden = ui.edition.length < 2;
  ui.seed.value = record.seed;
}

function drawPlay(play) {
  const { position, played, level } = play;
  put(ui.turn, level.turns ? `${played}/${level.turns}` : played);
  put(ui.lit, `${position.highlighted.length}/18`);
  put(ui.points, number(position.points));
  put(ui.score, number(position.score));
  put(ui.summary, gameOf(play).summary(position, level));
  const colours = colour(play.game === "excelsior" ? position.words : []);
  ui.words.replaceChildren(...[...Map.groupBy(position.words, ({ word }) => word)].map(([word, repeats]) => chip(repeats, colours.get(word))));
}

function drawHeading({ play, review, par }) {
  const { level, final, borrowed } = play;
  const name = level.day === today() ? `Today's ${gameOf(play).daily}` : nameOf(level);
  ui.later.ariaDisabled = level.day >= today();
  put(ui.title, review ? `Miss ${review.at + 1} of ${review.missed.length}` : name);
  put(ui.subtitle, review ? `On ${gameOf(play).unit} ${review.fork.played + 1}` : final || isPuzzle(level) || (isRanked(play) && !borrowed) ? "" : "Practice, no Best");
  put(ui.best, number(best(play)));
  put(ui.par, par ?? "…");
  ui.par.parentElement.hidden = par === undefined;
}

function drawResult({ headline, verdict, figures, rating }) {
  put(ui.headline, headline);
  put(ui.verdict, verdict);
  ui.rating.hidden = rating === undefined;
  const known = Object.entries(figures).filter(([, value]) => Number.isInteger(value));
  // A screen reader would say it all again.
  if (ui.result.drawn === String([known, rating])) return;
  ui.result.drawn = String([known, rating]);
  ui.outcome.replaceChildren(...known.map(([name, value]) => nest("div", element("dt", name), element("dd", number(value)))));
  ui.rating.ariaLabel = `Rating: ${rating?.length} of the 9 letters of EXCELSIOR`;
  ui.rating.replaceChildren(element("small", "Rating"), ...[..."EXCELSIOR"].map((letter, index) => element(index < rating?.length ? "b" : "span", letter)));
}

function drawScored(words) {
  ui.scored.hidden = words.length === 0;
  const [best] = words;
  const summary = best && `${count(words.length, "word")} scored. The best was ${isolated(best.word)}, worth ${number(best.points)}.`;
  const spellings = Map.groupBy(words, ({ word }) => word);
  if (ui.scored.drawn === String([summary, ...spellings.keys()])) return;
  ui.scored.drawn = String([summary, ...spellings.keys()]);
  put(ui.tally, summary ?? "");
  ui.made.replaceChildren(...[...spellings].map(([word, { length }]) => nest("li", element("bdi", word), length > 1 ? ` ×${length}` : "")));
}

function nest(tag, ...children) {
  const parent = element(tag);
  parent.append(...children);
  return parent;
}

const choice = (value, about) => Object.assign(nest("button", value, element("small", about)), { value });

/** With its heading, such as "Aim:", in bold. */
function paragraph(text) {
  const [, heading, rest] = text.match(/^(\w+:)?(.*)/s);
  const shown = element("p", rest);
  shown.prepend(element("b", heading));
  return shown;
}

function chip(repeats, colour) {
  const [{ word, points }] = repeats;
  const button = nest("button", element("bdi", word), repeats.length > 1 ? ` ×${repeats.length} ` : " ", element("small", repeats.length * points));
  button.value = word;
  if (colour) button.style.setProperty("--word", colour);
  return nest("li", button);
}

function drawBoard({ play, selection, traced, advice, review }) {
  const { game, position } = play;
  const better = advice?.revealed ? advice.line[0] : undefined;
  const suggested = [better?.from, better?.to, better?.at].filter(Boolean);
  const wanted = wordToFind(advice, position);
  const hinted = wanted?.cells ?? [];
  board.draw(position.state.board, {
    highlighted: position.highlighted,
    selected: selection ? [selection.cell] : [],
    reachable: selection?.reachable,
    traced: traced?.cells,
    hinted,
    suggested,
  });
  // A cell of the hinted word shows the letter that has yet to come there.
  hinted.forEach((cell, index) => {
    const letter = wanted.unnamed ? "" : [...wanted.word][index];
    board.at(cell).dataset.wanted = letter === play.letterAt(cell) ? "" : letter;
  });

  const rows = position.state.board;
  ui.stage.dir = ui.board.dir;
  for (const svg of [ui.paths, ui.arrows]) svg.setAttribute("viewBox", `-0.5 -0.5 ${rows.length} ${rows.length}`);
  drawPaths(ui.paths, game === "excelsior" ? { words: position.words, traced, hinted } : {});
  // Excelsior's moves may leave out the gap.
  const gap = rows.findIndex((row) => row.includes("."));
  const whole = (move) => move?.from ? { to: [gap, rows[gap]?.indexOf(".")], ...move } : move;
  drawArrows(ui.arrows, { played: whole(isAtMiss(play, review) ? review.played : undefined), better: whole(better) });

  for (const button of ui.words.querySelectorAll("button")) button.ariaPressed = button.value === traced?.word;
  put(ui.rule, gameOf(play).rule(ui.board.dir === "rtl" ? "left ←" : "right →"));
  // A screen reader cannot see rings and colours, but it can find a cell by its name.
  put(ui.where, (traced?.cells ?? (better ? suggested : hinted)).map(Board.place).join("; "));
}

const isAtMiss = (play, review) => play.turn === review?.fork.turn;

function drawInputs({ play, peek, review }) {
  const { record, start, final, next, borrowed } = play;
  const { turn } = peek ?? play;
  ui.all.checked = allWords();
  ui.all.parentElement.hidden = !everydayFor(record.dictionary);
  Object.assign(ui.timeline, { min: review?.fork.turn ?? start, max: record.moves.length, value: turn });
  ui.slider.hidden = !(final || next || borrowed || document.activeElement === ui.timeline);
  put(ui.progress, `${play.game === "excelsior" ? "Step" : "Turn"} ${turn - start} of ${record.moves.length - start}`);
}

/** Only the buttons that make sense now are there. */
function drawButtons({ play, advice, review, selection, notice, problem, playing }, ended) {
  const { position, final, game } = play ?? {};
  const inWordMove = game === "wordmove" && !final;
  const asks = problem instanceof Outage ? ["retry"] : (notice?.offers ?? []);
  const offers = {
    harder: ended,
    review: ended && play.played > 0,
    tell: ended && !play.borrowed,
    leave: review && !review.isLast,
    bank: inWordMove && review && position.words.length > 0,
    mark: inWordMove && selection,
    scramble: inWordMove && position.state.can_scramble && (!review || advice?.line[0].type === "scramble"),
  };
  // A question takes the place of the standing offers, though not of the card's.
  for (const button of ui.offers.children) button.hidden = !(asks.includes(button.id) || (offers[button.id] && (ended || asks.length === 0)));
  const shown = { hint: !final && !review, submit: inWordMove && !review, through: review, onward: review };
  for (const [id, show] of Object.entries(shown)) ui[id].hidden = !show;
  if (!play) return;

  const usable = {
    submit: !final && position.words.length > 0,
    undo: review ? !isAtMiss(play, review) : play.played > 0 || play.stopped,
    redo: !final && play.next,
    stop: !final && !review,
    ...offers,
    onward: review,
    leave: review,
  };
  // Not `disabled`, which would drop the keyboard's focus.
  for (const [id, can] of Object.entries(usable)) ui[id].ariaDisabled = !can;
  const [action, label] = !advice ? ["hint", "Hint"] : advice.revealed ? ["follow", "Play it"] : ["reveal", "Show me"];
  ui.hint.value = action;
  put(ui.hint, label);
  put(ui.through, playing ? "Pause" : "Play through");
  put(ui.onward, review?.isLast ? "Done" : "Next miss");
}

function drawMessages(state, { running, tasks }) {
  const { play, problem, notice, review } = state;
  const later = tasks.length > 1 ? ` ${count(tasks.length - 1, "later action")} will follow` : "";
  const outage = problem instanceof Outage;
  ui.waiting.hidden = !running;
  put(ui.wait, `Waiting for the service…${later && `${later}.`}`);
  put(ui.problem, !problem ? "" : explain(problem) + (outage ? ` Nothing is lost.${later && `${later} if you try again.`}` : ""));
  put(ui.status, play && !problem ? status(state) : (notice?.text ?? ""));
  put(ui.caution, play && !review && !problem && isRanked(play) ? caution(state) : "");
  ui.miss.hidden = !review || !isAtMiss(play, review) || Boolean(problem);
  if (review) for (const [id, text] of Object.entries(review.rows())) put(ui[id], text);
  ui.unstored.hidden = isStored();
}

function status({ play, selection, advice, notice, review }) {
  const game = gameOf(play);
  const happened = notice?.text.trim() ?? "";
  if (notice?.offers.length > 0) return happened;
  if (review) return isAtMiss(play, review) ? "" : review.progress(play);
  if (play.final) return happened;
  if (advice) return advise(advice, wordToFind(advice, play.position), game.describe(advice.line[0], play, "the arrow"), game.unit);
  return `${happened} ${game.prompt(play, selection)}`.trim();
}

/** Said before the press that would cost this deal its Best. */
function caution({ play, advice }) {
  if (play.final) return play.played > 0 ? "After a review, this deal sets no new Best." : "";
  return advice ? "If you are shown the move, this deal sets no Best." : "";
}

/** Only if it differs, or a screen reader would say it again. Tells whether it did. */
function put(target, text) {
  if (target.textContent === String(text)) return false;
  target.textContent = text;
  return true;
}
