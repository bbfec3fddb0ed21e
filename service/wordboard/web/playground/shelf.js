// What the browser keeps. One rule guards it against undo, links, files and other tabs alike:
// a line of moves is only ever replaced by a line that contains it.

import { games } from "./games.js";
import { isSameMove } from "./play.js";

const DEAL = "wordboard:deal:";

/**
 * What belongs to this tab: its play of each game, the latest first, and whatever localStorage would not take.
 * It lives in the history entry, which outlasts a reload even where storage is blocked.
 */
const tab = { plays: [], unstored: {}, ...history.state };

/** The deals that were removed since the page loaded, so that they can be put back. */
const removed = new Map();

export const isStored = () => Object.keys(tab.unstored).length === 0;

export const keyOf = ({ game, rules, dictionary, seed }) => DEAL + JSON.stringify([game, rules, dictionary, seed]);

export function keep({ record, turn, stopped }) {
  const [key, play] = [keyOf(record), { record, turn, stopped, time: Date.now() }];
  putBack(key);
  write(key, merge([play], playsOf(key)));
  tab.plays = [play, ...tab.plays.filter((other) => other.record.game !== record.game)];
  // This also drops a link from the address, or a reload would go back to the link's turn.
  attempt(() => history.replaceState(tab, "", location.pathname + location.search));
}

/** The play to go on with, in this game or in any: this tab's, or else the latest of any tab. */
export function latest(game) {
  const fits = ({ record }) => !game || record.game === game;
  return tab.plays.find(fits) ?? deals().find((deal) => !deal.removed && fits(deal.plays[0]))?.plays[0];
}

/** Every deal with its plays, the latest first. */
export function deals() {
  const keys = new Set([...(attempt(() => Object.keys(localStorage)) ?? []), ...Object.keys(tab.unstored), ...removed.keys()]);
  return [...keys]
    .filter((key) => key.startsWith(DEAL))
    .map((key) => ({ key, plays: removed.get(key) ?? playsOf(key), removed: removed.has(key) }))
    .filter(({ plays }) => plays.length > 0)
    .sort((one, other) => other.plays[0].time - one.plays[0].time);
}

export function remove(key) {
  removed.set(key, playsOf(key));
  tab.plays = tab.plays.filter(({ record }) => keyOf(record) !== key);
  delete tab.unstored[key];
  attempt(() => localStorage.removeItem(key));
  attempt(() => history.replaceState(tab, ""));
}

export function putBack(key) {
  if (removed.has(key)) write(key, merge(playsOf(key), removed.get(key)));
  removed.delete(key);
}

/** The best final score with this game and dictionary, counting `score` too. */
export function best({ game, dictionary }, score = 0) {
  const key = `wordboard:best:${game}:${dictionary}`;
  const known = Math.max(Number(read(key)) || 0, tab.unstored[key] ?? 0);
  if (score > known) write(key, score);
  return Math.max(score, known);
}

/** Read afresh each time, because another tab may have added to them. */
function playsOf(key) {
  const isPlay = (play) => Object.hasOwn(games, play?.record?.game) && Array.isArray(play.record.moves);
  return merge(tab.unstored[key] ?? [], [read(key)].flat().filter(isPlay));
}

const merge = (newer, older) => [...newer, ...older.filter((old) => !newer.some((play) => contains(play, old)))];

const contains = (play, part) => part.record.moves.every((move, turn) => isSameMove(move, play.record.moves[turn]));

const read = (key) => attempt(() => JSON.parse(localStorage.getItem(key)));

function write(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    delete tab.unstored[key];
  } catch {
    tab.unstored[key] = value;
  }
}

/** Storage may be blocked or hold anything, and browsers ration changes to the history. */
function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}
