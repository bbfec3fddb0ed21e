// What a player has had from a deal: its help, and each try at it. This is kept apart from the lines of moves,
// so neither Undo, nor dealing it again, nor removing it from Your games makes it new.

import { isPuzzle, levelOf, withoutDay } from "./levels.js";
import { deals, recall, write } from "./shelf.js";

/**
 * Hint has named a word, or shown a move. A review has shown one, or someone else's game has. Release 2.0 noted only "help".
 * @typedef {"hint" | "move" | "review" | "link" | "help"} Help
 *
 * How a try ended, the moves that had been `undone` by then, and the help that the player had had.
 * @typedef {{ played: number, score: number, over: boolean, rating?: string, stopped: boolean, undone: number, helps: Help[] }} End
 *
 * Every move that the player has `made`, on any line, and each end that they have reached.
 * @typedef {{ made: number, ends: End[] }} Tries
 * @typedef {import("./review.js").Play} Play
 * @typedef {Play["record"]} GameRecord
 */

/** @type {Help[]} */
const COSTS_BEST = ["move", "review", "help"];

/** Help with a seed is help at any of its levels. @type {(record: GameRecord) => string} */
const helpKey = ({ game, rules, dictionary, seed }) => `wordboard:help:${JSON.stringify([game, rules, dictionary, seed])}`;

/** @type {(record: GameRecord) => string} */
const triesKey = (record) =>
  `wordboard:tries:${JSON.stringify([record.game, record.rules, record.dictionary_sha256, record.seed, withoutDay(levelOf(record))])}`;

/** @type {(record: GameRecord) => Help[]} */
const helpsOf = (record) => [recall(helpKey(record)) ?? []].flat();

/** @type {(record: GameRecord) => Tries} */
function triesOf(record) {
  const stored = recall(triesKey(record));
  return Array.isArray(stored?.ends) ? stored : { made: 0, ends: [] };
}

/** @type {(record: GameRecord, help: Help) => void} */
export const noteHelp = (record, help) => write(helpKey(record), [...new Set([...helpsOf(record), help])]);

/** Whether the player's own games of this deal can still become Best. @type {(play: Play) => boolean} */
export const isRanked = ({ record, level }) => !isPuzzle(level) && !helpsOf(record).some((help) => COSTS_BEST.includes(help));

/** @type {(play: Play) => void} */
export function noteMove({ record }) {
  const { made, ends } = triesOf(record);
  write(triesKey(record), { made: made + 1, ends });
}

/** A game that was stopped, and then went on with no move undone, is still the same try. @type {(play: Play) => void} */
export function noteEnd(play) {
  const { made, ends } = triesOf(play.record);
  const [last, end] = [ends.at(-1), endOf(play)];
  write(triesKey(play.record), { made, ends: [...(last?.stopped && last.undone === end.undone ? ends.slice(0, -1) : ends), end] });
}

/** The ends of a finished play's deal, the first first. @type {(play: Play) => End[]} */
export function endsOf(play) {
  const { ends } = triesOf(play.record);
  return ends.length > 0 ? ends : [endOf(play)];
}

/** @type {(play: Play) => End} */
const endOf = ({ record, played, stopped, position: { score, over, rating } }) =>
  ({ played, score, over, rating, stopped, undone: Math.max(triesOf(record).made - played, 0), helps: helpsOf(record) });

/** Up to release 2.0, only the lines were stored, and each said whether its deal was `helped` and it was itself `aided`. */
export function noteOlderGames() {
  for (const { plays } of deals()) {
    const lines = /** @type {Play[]} */ (plays).toReversed();
    const [{ record }] = lines;
    if (lines.some(({ helped }) => helped)) noteHelp(record, "help");
    const own = lines.filter(({ borrowed }) => !borrowed);
    if (own.length === 0 || recall(triesKey(record))) continue;
    const { start = 0 } = levelOf(record);
    const made = countMoves(own.map((line) => line.record.moves.slice(start)));
    const ends = own.filter(({ final }) => final).map(({ record: { moves, score, max_turns }, stopped, aided }) => {
      const played = moves.length - start;
      return { played, score, over: played !== max_turns, stopped, undone: made - played, helps: aided ? ["help"] : [] };
    });
    write(triesKey(record), { made, ends });
  }
}

/** Moves that several lines begin with count once. @type {(lines: unknown[][]) => number} */
function countMoves(lines) {
  const sorted = lines.map((moves) => moves.map((move) => JSON.stringify(move))).sort();
  return sorted.reduce((sum, moves, index) => {
    const fork = moves.findIndex((move, turn) => move !== sorted[index - 1]?.[turn]);
    return sum + (fork < 0 ? 0 : moves.length - fork);
  }, 0);
}
