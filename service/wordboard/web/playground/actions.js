// The page's state, and all that changes it. The page holds no rules: the service judges every move.
// An action changes nothing until its answer is in, so one that fails can simply be run again.

import { adviseExcelsior, adviseWordMove, afterMove, findMissed, vocabularyFor } from "./advice.js";
import { Outage, canSearch, catalogue, loadCatalogue, postAside } from "./api.js";
import { games } from "./games.js";
import { levels, nameOf } from "./levels.js";
import { Play, isSameMove } from "./play.js";
import { fromFile, fromLink } from "./sharing.js";
import * as shelf from "./shelf.js";
import { badRecord, count, isolated, report, reviewEnd, reviewStep, whyBetter } from "./wording.js";

export const state = {
  play: null, // on show; null until the service has answered once
  selection: null, // { cell, reachable }
  traced: null, // the word of the list whose cells are shown
  advice: null, // see advice.js
  review: null, // { finished, missed, cut, at }: the play under review, and which of its missed turns is on show
  events: [], // of the last move, until they are animated
  notice: null, // { text, offers, left }: what just happened, the ids of its buttons, and the play to go back to
  problem: null, // an Error
};

/** The only way in which the play on show changes, so every play is kept. */
function show(play, changes) {
  Object.assign(state, { play, selection: null, traced: null, advice: null, review: null, notice: null }, changes);
  shelf.keep(play);
}

/** Show another game, with a way back to one that was under way. */
function turnTo(play, text) {
  const left = state.play;
  const notice = { text: `${text} The one that you left is kept.`, offers: ["back"], left };
  show(play, left && left.record.moves.length > left.start && !left.final ? { notice } : {});
}

const tell = (text, ...offers) => void (state.notice = { text, offers });

// Choosing a game

/** Open the link in the address, or go on where the player left off. */
export async function start() {
  if (location.hash) {
    try {
      return await openRecord(await fromLink(location.hash), "This link");
    } catch (error) {
      if (error instanceof Outage) throw error; // the link stays in the address, to be tried again
      state.problem = error;
    }
  }
  await switchTo();
}

export async function switchTo(game) {
  const stored = shelf.latest(game);
  try {
    if (stored) return show(await Play.open(stored));
  } catch (error) {
    if (error instanceof Outage) throw error;
    state.problem = badRecord(error, "Your last game");
  }
  show(await dealt(game ?? stored?.record.game ?? "excelsior"));
}

export const deal = async (game, options) => turnTo(await dealt(game, options), "This is a new game.");

/** `level` is a level's name. Without one that is on offer, it is the easiest. */
async function dealt(game, { level: name, ...options } = {}) {
  await loadCatalogue();
  const offered = levels(game, canSearch("normal"));
  const level = offered.find((each) => nameOf(each) === name) ?? offered[0];
  const dictionary = options.dictionary ?? catalogue.games.find(({ id }) => id === game).default_dictionary;
  return Play.deal(game, { ...options, level, vocabulary: vocabularyFor(dictionary) });
}

export const load = async (file) => openRecord(await fromFile(file), isolated(file.name));

export const reopen = async (stored) => turnTo(await opened(stored, "That game"), "This is an earlier game.");

export const back = (left) => turnTo(left, "You are back in this game.");

async function openRecord(record, name) {
  if (!Object.hasOwn(games, record?.game)) throw new Error(`${name} is not a saved game of Excelsior or WordMove.`);
  const play = await opened({ record }, name);
  turnTo(play.with({ borrowed: play.played > 0 && !shelf.ownLine(play) }), `${name} is open.`);
}

const opened = (stored, name) => Play.open(stored).catch((error) => Promise.reject(badRecord(error, name)));

// Playing

export async function move(chosen) {
  const before = state.play;
  if (before.final) return;
  const play = await before.after(chosen);
  const changes = { events: play.position.events, advice: afterMove(state.advice, chosen) };
  if (isSameMove(chosen, state.advice?.line[0])) changes.review = state.review;
  show(play, changes);
  const redone = play.record === before.record;
  tell(`${play.final ? "" : report(play)} ${before.next && !redone ? "The moves that you undid are under Your games." : ""}`);
  if (play.final && !redone) countForBest();
}

function countForBest() {
  const { game, record, position } = state.play;
  if (shelf.isRanked(state.play) && (position.over || game === "wordmove")) shelf.best(record, position.score);
}

/** `gesture` is from input.js, and carries what a second click needs. `redraw` shows a late answer. */
export async function click(gesture, redraw) {
  const { play, selection } = state;
  if (play.final) return;
  const [game, letter] = [games[play.game], play.letterAt(gesture.cell)];
  const meant = game.click(gesture.cell, selection?.cell, letter);
  Object.assign(gesture, { ifDoubled: game.doubleClick?.(gesture.cell, letter), before: play, onlySelects: !meant.move });
  if (!meant.move) return select(meant.select, redraw);
  if (gesture.ifDoubled) await gesture.waited;
  if (!(gesture.ifDoubled && gesture.doubled)) await move(meant.move);
}

export async function doubleClick({ ifDoubled, before, onlySelects }) {
  if (!ifDoubled) return;
  if (state.play !== before) show(before); // it was slow, and its first click has swapped two letters
  state.selection = state.problem = null;
  // With no word to mark, the two clicks picked a letter up and put it down.
  await move(ifDoubled).catch((error) => (onlySelects && error.code === "nothing_to_mark") || Promise.reject(error));
}

export async function mark(at = state.selection?.cell) {
  if (!games[state.play.game].doubleClick) return;
  if (at) await move({ type: "mark", at });
  else tell("To mark a word that new letters have formed, select one of its letters first.");
}

/** Where the letter can go is only an aid, so the next click does not wait for it, and it may fail. */
export function select(cell, redraw) {
  const { game, position } = state.play;
  const selection = (state.selection = cell && { cell, reachable: [] });
  if (!cell) return;
  postAside(game, "legal-moves", { state: position.state, from: cell }).then(
    ({ moves }) => {
      selection.reachable = moves.map(({ to }) => to).filter(Boolean);
      redraw();
    },
    () => {},
  );
}

/** Each click on a word shows the next place where it lies, and then none. */
export function trace(spelling) {
  const places = state.play.position.words.filter(({ word }) => word === spelling);
  state.traced = places[places.indexOf(state.traced) + 1];
}

export async function askToScramble() {
  const { points } = state.play.position;
  if (points === 0) return move({ type: "scramble" });
  tell(`Scramble breaks up your words, and you lose their ${count(points, "point")}. Submit first to keep them.`, "wipe");
}

export function askToStop() {
  const { position } = state.play;
  if (position.points === 0) return stop();
  tell(`Only submitted words score. Stopping now leaves ${count(position.points, "point")} on the board.`, "cash", "quit");
}

export async function submitAndStop() {
  await move({ type: "submit" });
  stop();
}

export function stop() {
  show(state.play.with({ stopped: true }));
  countForBest();
}

// Going back and forth

export const goTo = async (turn) => show(await state.play.at(turn));

export const undo = () => goTo(state.play.stopped ? state.play.turn : state.play.turn - 1);

export const redo = () => move(state.play.next);

// Help

/** First a word, and then its moves. */
export async function hint() {
  const { play, advice: earlier } = state;
  const advise = play.game === "excelsior" ? adviseExcelsior : adviseWordMove;
  const advice = earlier ? { ...earlier, revealed: true } : await advise(play);
  Object.assign(state, { advice, selection: null, traced: null });
  if (advice?.revealed) shelf.keep(play, true);
  if (advice) return;
  if (play.game === "wordmove") return tell("Hint has no word to offer on this board. Play on by yourself, or Stop.");
  const words = vocabularyFor(play.record.dictionary) ? " with everyday words" : "";
  tell(`Hint sees no way to light more beads${words} in the next few steps. Try some steps of your own, or Undo.`);
}

/** Go to the next mistake, with the start of the better line as advice. After the last, go back. */
export async function review() {
  const earlier = state.review ?? { finished: state.play, at: -1, ...(await findMissed(state.play)) };
  const review = { ...earlier, at: earlier.at + 1 };
  const { finished, missed, at } = review;
  if (at === missed.length) {
    show(finished);
    return tell(reviewEnd(review));
  }
  const { index, kind, suggestion } = missed[at];
  const play = await finished.at(index);
  show(play, { review, advice: { ...suggestion, wins: kind === "missed_finish", why: whyBetter(missed[at]), revealed: true } });
  shelf.keep(finished, true); // so a reload ends the review
  tell(reviewStep(review, play, games[play.game].gain));
}

export function useAllWords(all) {
  shelf.setAllWords(all);
  state.advice = null;
}

export const follow = () => move(state.advice.line[0]);
