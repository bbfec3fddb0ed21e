// What the browser keeps. One rule guards it against undo, links, files and other tabs alike:
// a line of moves is only ever replaced by a line that contains it.

import { games } from "./games.js";
import { levelOf, nameOf, withoutDay } from "./levels.js";
import { isSameMove } from "./play.js";

const DEAL = "wordboard:deal:";
const ALL_WORDS = "wordboard:all-words";

/**
 * What belongs to this tab: its play of each game, the latest first; whatever localStorage would not take;
 * and the lines that it removed, so that they can be put back.
 * It lives in the history entry, which outlasts a reload even where storage is blocked.
 */
const tab = { plays: [], unstored: {}, removed: {}, ...history.state };

export const isStored = () => Object.keys(tab.unstored).length === 0;

export function keyOf(record) {
  const { game, rules, dictionary, seed } = record;
  return DEAL + JSON.stringify([game, rules, dictionary, seed, ...levelKey(levelOf(record))]);
}

/** Nothing for a whole game. */
const levelKey = (level) => (nameOf(level) === nameOf({}) ? [] : [nameOf(level)]);

/** `words` and `final` are only there to tell one line from another in the list. They describe its end, also while it is rewound. */
export function keep({ record, turn, stopped, stops, borrowed, position, final, next }) {
  const key = keyOf(record);
  const words = [...new Set(position.words.map(({ word }) => word))].slice(0, 3).join(" ");
  const end = (next && playsOf(key).find((other) => contains(other, { record }))) || { final, words };
  const play = { record, turn, stopped, stops, borrowed, final: end.final, words: end.words, time: Date.now() };
  if (isStarted(play)) write(key, merge([play], playsOf(key)));
  tab.plays = [play, ...tab.plays.filter((other) => other.record.game !== record.game)];
  // This also drops a link from the address, or a reload would go back to the link's turn.
  attempt(() => history.replaceState(tab, "", location.pathname + location.search));
}

/** A deal with no move is kept only while it is on the board. */
export const isStarted = ({ record }) => record.moves.length > (levelOf(record).start ?? 0);

/** A stored line, wound on to its end. */
export function atEnd(play) {
  const turn = play.record.moves.length;
  return { ...play, turn, stopped: play.stops ?? (play.stopped && play.turn === turn) };
}

/** The latest of the player's own lines that begins with this play's. */
export const ownLine = (part) => playsOf(keyOf(part.record)).find((play) => !play.borrowed && contains(play, part));

/** How far the player has got with a deal: the end of a finished line, or else the latest that was begun. */
export function progressWith(deal) {
  const own = playsOf(keyOf(deal.record)).filter((play) => !play.borrowed && isStarted(play) && contains(play, deal));
  const finished = own.find(({ final }) => final);
  return finished ? atEnd(finished) : own[0];
}

/** The play to go on with, in this game or in any: this tab's, or else the latest of any tab. */
export function latest(game) {
  const fits = ({ record }) => !game || record.game === game;
  return tab.plays.find(fits) ?? deals().flatMap(({ plays }) => plays).find((play) => !play.removed && fits(play));
}

export const keys = () => [...new Set([...(attempt(() => Object.keys(localStorage)) ?? []), ...Object.keys({ ...tab.unstored, ...tab.removed })])];

/** Every deal with its plays, the latest first. Those that this tab has `removed` say so. */
export function deals() {
  const withRemoved = (key) => merge(playsOf(key), (tab.removed[key] ?? []).map((play) => ({ ...play, removed: true })));
  return keys()
    .filter((key) => key.startsWith(DEAL))
    .map((key) => ({ key, plays: withRemoved(key).sort((one, other) => other.time - one.time) }))
    .filter(({ plays }) => plays.length > 0)
    .sort((one, other) => other.plays[0].time - one.plays[0].time);
}

export const isSameLine = (one, other) => keyOf(one.record) === keyOf(other.record) && contains(one, other) && contains(other, one);

const among = (lines) => (play) => lines.some((line) => isSameLine(line, play));

/** Remove these lines of one deal. */
export function remove(key, lines) {
  const { true: gone = [], false: left = [] } = Object.groupBy(playsOf(key), among(lines));
  tab.removed[key] = [...gone, ...(tab.removed[key] ?? [])];
  tab.plays = tab.plays.filter((play) => !among(lines)(play));
  // It goes first, in case the storage is too full to write to.
  delete tab.unstored[key];
  attempt(() => localStorage.removeItem(key));
  if (left.length > 0) write(key, left);
  attempt(() => history.replaceState(tab, ""));
}

export function putBack(key, lines) {
  const { true: back = [], false: left = [] } = Object.groupBy(tab.removed[key], among(lines));
  write(key, merge(playsOf(key), back));
  tab.removed[key] = left;
  attempt(() => history.replaceState(tab, ""));
}

/** The best final score with this game, dictionary, rules and level, counting `score` too. */
export function best({ record, position }, score = 0) {
  const { game, dictionary, rules } = record;
  const keyFor = (words) => ["wordboard:best", game, words, ...(rules === 1 ? [] : [`rules ${rules}`]), ...levelKey(withoutDay(levelOf(record)))].join(":");
  const [key, byName] = [keyFor(position.state.dictionary_sha256 ?? dictionary), keyFor(dictionary)];
  // Up to release 2.0, an operator's list had its Best by name. That goes to the first words that are played under the name.
  if (recall(key) === null && read(byName) !== null) {
    write(key, read(byName));
    if (read(key) !== null) localStorage.removeItem(byName);
  }
  const known = Math.max(Number(read(key)) || 0, tab.unstored[key] ?? 0);
  if (score > known) write(key, score);
  return Math.max(score, known);
}

/** Whether advice may use rare words too. */
export const allWords = () => recall(ALL_WORDS) === true;

export const setAllWords = (all) => write(ALL_WORDS, all);

/** Read afresh each time, because another tab may have added to them. */
function playsOf(key) {
  const isPlay = (play) => Object.hasOwn(games, play?.record?.game) && Array.isArray(play.record.moves);
  return merge(tab.unstored[key] ?? [], [read(key)].flat().filter(isPlay));
}

const merge = (newer, older) => [...newer, ...older.filter((old) => !newer.some((play) => replaces(play, old)))];

/** A borrowed line never takes the place of the player's own. */
const replaces = (play, old) => contains(play, old) && (old.borrowed || !play.borrowed);

/** The same moves with another version of the word list are another game. */
const contains = (play, part) =>
  play.record.dictionary_sha256 === part.record.dictionary_sha256 &&
  part.record.moves.every((move, turn) => isSameMove(move, play.record.moves[turn]));

const read = (key) => attempt(() => JSON.parse(localStorage.getItem(key)));

export const recall = (key) => tab.unstored[key] ?? read(key);

export function write(key, value) {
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
