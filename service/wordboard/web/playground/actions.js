// The page's state, and all that changes it. The page holds no rules: the service judges every move.
// An action changes nothing until its answer is in, so one that fails can simply be run again.

import { adviseExcelsior, adviseWordMove, afterMove, everydayFor, vocabularyFor } from "./advice.js";
import { Outage, canSearch, editions, loadCatalogue, postAside } from "./api.js";
import { calmSeed } from "./calm.js";
import { dayOfLink, dealOf } from "./daily.js";
import { games } from "./games.js";
import { levels } from "./levels.js";
import { Play } from "./play.js";
import { Review, cutNote } from "./review.js";
import { fromFile, fromLink } from "./sharing.js";
import * as shelf from "./shelf.js";
import * as tries from "./tries.js";
import { badRecord, count, isolated, report } from "./wording.js";

export const state = {
  play: null, // on show; null until the service has answered once
  selection: null, // { cell, reachable }
  traced: null, // the word of the list whose cells are shown
  advice: null, // see advice.js
  review: null, // see review.js; while there is one, `play` is only a trial
  peek: null, // { turn, play }: where the slider is held, and the last play that has come for it
  events: [], // of the last move, until they are animated
  notice: null, // { text, offers, left }: what just happened, the ids of its buttons, and the play to go back to
  problem: null, // an Error
};

/** The game that the player has, behind any trial of its review. */
export const ownPlay = () => state.review?.finished ?? state.play;

/** The only way in which the play on show changes, so every play but a trial is kept. */
function show(play, changes) {
  Object.assign(state, { play, selection: null, traced: null, advice: null, review: null, peek: null, notice: null }, changes);
  if (state.review) state.advice = state.review.adviceFor(play);
  else shelf.keep(play);
}

/** Show another turn of the same game, or of its review. */
const stay = (play, changes) => show(play, { review: state.review, ...changes });

/** Show another game, with a way back to one that was under way. */
function turnTo(play, text) {
  const left = ownPlay();
  const notice = { text: `${text} The one that you left is kept.`, offers: ["back"], left };
  show(play, left && left.record.moves.length > left.start && !left.final && !isSame(left, play) ? { notice } : {});
}

const isSame = (one, other) => JSON.stringify([one.record, one.turn]) === JSON.stringify([other.record, other.turn]);

const tell = (text, ...offers) => void (state.notice = { text, offers });

// Choosing a game

/** Open the link in the address, or go on where the player left off. */
export async function start() {
  if (location.hash) {
    try {
      const daily = dayOfLink(location.hash);
      return await (daily ? openDay(daily.game, daily.day) : openRecord(await fromLink(location.hash), "This link"));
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

/** Without a `level`, it is the easiest. */
async function dealt(game, options = {}) {
  await loadCatalogue();
  const level = options.level ?? levels(game, canSearch("normal"))[0];
  const dictionary = options.dictionary ?? editions(game)[0].default_dictionary;
  const seed = options.seed || (level.steps && calmSeed(state.play?.record.seed));
  return Play.deal(game, { ...options, seed, level, vocabulary: vocabularyFor(dictionary) });
}

/** No setting of the player's goes into it, so it is the same for everyone. */
export async function openDay(game, day) {
  await loadCatalogue();
  turnTo(await resumed(await Play.deal(game, { ...dealOf(game, day), vocabulary: everydayFor("excelsior") })), "This is a daily game.");
}

/** A day's game that was begun goes on, however it is reached. */
function resumed(play) {
  const begun = play.level.day && play.played === 0 && shelf.progressWith(play);
  return begun ? Play.open(begun) : play;
}

export const load = async (file) => openRecord(await fromFile(file), isolated(file.name));

export const reopen = async (stored) => turnTo(await opened(stored, "That game"), "This is an earlier game.");

export const back = (left) => turnTo(left, "You are back in this game.");

async function openRecord(record, name) {
  if (!Object.hasOwn(games, record?.game)) throw new Error(`${name} is not a saved game of Excelsior or WordMove.`);
  const play = await opened({ record }, name);
  const borrowed = play.played > 0 && !shelf.ownLine(play);
  if (borrowed) tries.noteHelp(play.record, "link");
  turnTo(await resumed(play.with({ borrowed })), `${name} is open.`);
}

const opened = (stored, name) => Play.open(stored).catch((error) => Promise.reject(badRecord(error, name)));

// Playing

export async function move(chosen) {
  const before = state.play;
  if (before.final) return;
  const play = await before.after(chosen);
  const redone = play.record === before.record;
  stay(play, { events: play.position.events, advice: afterMove(state.advice, chosen) });
  if (state.review) return;
  tell(`${play.final ? "" : report(play)} ${before.next && !redone ? "The moves that you undid are under Your games." : ""}`);
  if (redone || play.borrowed) return;
  tries.noteMove(play);
  if (play.final) noteResult(play);
}

function noteResult(play) {
  const { game, position } = play;
  tries.noteEnd(play);
  if (tries.isRanked(play) && (position.over || game === "wordmove")) shelf.best(play, position.score);
}

/** `gesture` is from input.js, and carries what a second click needs. `redraw` shows a late answer. */
export async function click(gesture, redraw) {
  const { play, selection } = state;
  if (play.final) return;
  const [game, letter] = [games[play.game], play.letterAt(gesture.cell)];
  const meant = game.click(gesture.cell, selection?.cell, letter);
  Object.assign(gesture, { ifDoubled: game.doubleClick?.(gesture.cell, letter), before: play, onlySelects: !meant.move });
  if (!meant.move) return select(meant.select, redraw);
  // Only a click on a word that can be marked has to wait for a second one.
  if (gesture.ifDoubled && gesture.waited && (await play.allows(gesture.ifDoubled))) await gesture.waited;
  else gesture.ifDoubled = null;
  if (!(gesture.ifDoubled && gesture.doubled)) await move(meant.move);
}

export async function doubleClick({ ifDoubled, before, onlySelects }) {
  if (!ifDoubled) return;
  if (state.play !== before) stay(before); // it was slow, and its first click has swapped two letters
  state.selection = state.problem = null;
  // With no word to mark, the two clicks picked a letter up and put it down.
  await move(ifDoubled).catch((error) => (onlySelects && error.code === "nothing_to_mark") || Promise.reject(error));
}

export async function mark(at = state.selection?.cell) {
  if (at && games[state.play.game].doubleClick) await move({ type: "mark", at });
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
  tell(`Scramble breaks up your words, and you lose their ${count(points, "point")}. Submit first to keep them.`, "wipe", "dismiss");
}

export function askToStop() {
  const { position } = state.play;
  if (position.points === 0) return stop();
  tell(`Only submitted words score. Stopping now leaves ${count(position.points, "point")} on the board.`, "cash", "quit", "dismiss");
}

export async function submitAndStop() {
  await move({ type: "submit" });
  stop();
}

export function stop() {
  show(state.play.stop());
  if (!state.play.borrowed) noteResult(state.play);
}

// Going back and forth

export const goTo = async (turn) => stay(await state.play.at(turn).finally(() => (state.peek = null)));

/** The board follows a slider that is still held, with one call out at a time. Nothing is kept, so it may fail. */
export async function peek(turn, redraw) {
  const held = Object.assign((state.peek ??= { play: state.play }), { turn });
  while (state.peek === held && !held.asking && held.play.turn !== held.turn) {
    held.asking = true;
    const play = await held.play.at(held.turn).catch(() => null);
    held.asking = false;
    if (!play) return;
    held.play = play;
    redraw();
  }
}

export const undo = () => (state.play.stopped ? show(state.play.with({ stopped: false, stops: false })) : goTo(state.play.turn - 1));

export const redo = () => move(state.play.next);

// Help

/** The first press names a word. Only `reveal` shows a move, since that costs the deal its Best. */
export async function hint() {
  const { play } = state;
  const advice = state.advice ?? (await (play.game === "excelsior" ? adviseExcelsior : adviseWordMove)(play));
  Object.assign(state, { advice, selection: null, traced: null });
  if (advice) return tries.noteHelp(play.record, "hint");
  if (play.game === "wordmove") return tell("Hint has no word to offer on this board. Play on, or choose Stop in the menu.");
  const words = vocabularyFor(play.record.dictionary) ? " with everyday words" : "";
  tell(`Hint sees no way to light more beads${words} in the next few steps. Try some steps of your own, or Undo.`);
}

export function reveal() {
  if (!state.advice) return;
  state.advice = { ...state.advice, revealed: true };
  tries.noteHelp(state.play.record, "move");
}

export const follow = () => state.advice?.revealed && move(state.advice.line[0]);

export function useAllWords(all) {
  shelf.setAllWords(all);
  if (!state.review) state.advice = null;
}

// The review

export async function review() {
  const review = await Review.of(state.play);
  if (!review) return tell(`The review finds nothing that you missed. ${cutNote(state.play)}`);
  tries.noteHelp(state.play.record, "review");
  show(review.fork, { review });
}

export async function nextMiss() {
  const review = await state.review.next();
  if (review) show(review.fork, { review });
  else endReview();
}

/** Go back to the miss, unless the better line can go on from here. */
export const rejoin = () => state.advice ?? stay(state.review.fork);

export function endReview() {
  show(state.review.finished);
  tell(cutNote(state.play));
}
