// The page's state, and all that changes it. The page holds no rules: the service judges every move.
// An action changes nothing until its answer is in, so one that fails can simply be run again.

import { afterMove, solve, suggest } from "./advice.js";
import { Outage, postAside } from "./api.js";
import { games } from "./games.js";
import { Play, isSameMove } from "./play.js";
import { fromFile, fromLink } from "./sharing.js";
import * as shelf from "./shelf.js";
import { badRecord, count, report } from "./wording.js";

export const state = {
  play: null, // on show; null until the service has answered once
  left: null, // the last play with moves that the player turned away from
  selection: null, // { cell, reachable }
  advice: null, // see advice.js
  events: [], // of the last move, until they are animated
  notice: null, // { text, offers }: what just happened, and the ids of buttons that go with it
  problem: null, // an Error
};

/** The only way in which the play on show changes, so every play is kept. */
function show(play, changes) {
  Object.assign(state, { play, selection: null, advice: null, notice: null }, changes);
  shelf.keep(play);
}

/** Show another line or deal, with a way back. */
function turnTo(play, text, changes) {
  if (state.play?.record.moves.length > 0) state.left = state.play;
  const notice = state.left ? { text: `${text} The one that you left is kept.`, offers: ["back"] } : null;
  show(play, { notice, ...changes });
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
  show(await Play.deal(game ?? stored?.record.game ?? "excelsior"));
}

export const deal = async (game, options) => turnTo(await Play.deal(game, options), "This is a new game.");

export const load = async (file) => openRecord(await fromFile(file), file.name);

export const reopen = (stored) => open(stored, "That game", "This is an earlier game.");

export const back = () => turnTo(state.left, "You are back in this game.");

async function openRecord(record, name) {
  if (!Object.hasOwn(games, record?.game)) throw new Error(`${name} is not a saved game of Excelsior or WordMove.`);
  await open({ record }, name, `${name} is open.`);
}

async function open(stored, name, text) {
  turnTo(await Play.open(stored).catch((error) => Promise.reject(badRecord(error, name))), text);
}

// Playing

export async function move(chosen) {
  const before = state.play;
  if (before.final) return;
  const play = await before.after(chosen);
  const changes = { events: play.position.events, advice: afterMove(state.advice, chosen) };
  if (play.final && !isSameMove(chosen, before.next)) shelf.best(play.record, play.position.score);
  const text = report(play);
  if (before.next && play.record !== before.record) turnTo(play, `${text} This starts a new line of moves.`, changes);
  else show(play, { ...changes, notice: text ? { text, offers: [] } : null });
}

/** `gesture` is from input.js, and carries what a second click needs. `redraw` shows a late answer. */
export async function click(gesture, redraw) {
  const { play, selection } = state;
  if (play.final) return;
  const [game, letter] = [games[play.game], play.letterAt(gesture.cell)];
  gesture.ifDoubled = game.doubleClick?.(gesture.cell, letter);
  gesture.before = play;
  const meant = game.click(gesture.cell, selection?.cell, letter);
  if (!meant.move) return select(meant.select, redraw);
  if (gesture.ifDoubled) await gesture.waited;
  if (!(gesture.ifDoubled && gesture.doubled)) await move(meant.move);
}

export async function doubleClick({ ifDoubled, before }) {
  if (!ifDoubled) return;
  if (state.play !== before) show(before); // it was slow, and its first click has swapped two letters
  state.selection = state.problem = null;
  await move(ifDoubled);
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

export function askToStop() {
  const { position, final } = state.play;
  if (final) return;
  if (position.points === 0) return stop();
  tell(`Only submitted words score. Stopping now leaves ${count(position.points, "point")} on the board.`, "cash", "quit");
}

export async function submitAndStop() {
  await move({ type: "submit" });
  stop();
}

export function stop() {
  shelf.best(state.play.record, state.play.position.score);
  show(state.play.stop());
}

// Going back and forth

export const goTo = async (turn) => show(await state.play.at(turn));

export const undo = () => goTo(state.play.stopped ? state.play.turn : Math.max(state.play.turn - 1, 0));

export const redo = () => state.play.next && move(state.play.next);

// Help

/** First a word, and then its move. */
export async function hint() {
  if (state.play.final) return;
  const advice = state.advice?.word ? { ...state.advice, revealed: true } : await suggest(state.play);
  Object.assign(state, { advice, selection: null });
  if (!advice) tell(games[state.play.game].noHint);
}

export async function askSolver() {
  if (state.play.final) return;
  Object.assign(state, { advice: await solve(state.play, state.advice), selection: null });
}

export const follow = () => state.advice && move(state.advice.line[0]);
