// The review of a finished game: its gravest misses, each with a better line to try. Nothing that is tried is kept.

import { vocabularyFor, wordToFind } from "./advice.js";
import { editions, post } from "./api.js";
import { gameOf } from "./games.js";
import { isSameMove, upTo } from "./play.js";
import { count, isolated } from "./wording.js";

/**
 * @typedef {import("./lines.js").Move} Move
 * @typedef {{ index: number, kind: string, cost: number, line: Move[], suggestion: { line: Move[], words: object[] } }} Miss
 * @typedef {{ word: string, points: number }} Word
 * @typedef {Word & { type: string }} Event
 * @typedef {any} Play play.js has no types.
 */

/** @type {Record<string, string>} */
const REASONS = {
  missed_finish: "That leads to a quicker win.",
  detour: "That is the shorter way.",
  unsubmitted: "Only submitted words score.",
  early_submit: "Words are worth more together, so submit later.",
  wiped_points: "That keeps your words.",
};

export class Review {
  /**
   * @param {Play} finished The game under review.
   * @param {Miss[]} missed
   * @param {number} at Which miss is on show.
   * @param {Play} fork The turn of that miss, with the better line to follow.
   * @param {Event[]} events What the move that was played there did.
   */
  constructor(finished, missed, at, fork, events) {
    this.finished = finished;
    this.missed = missed;
    this.at = at;
    this.fork = fork;
    this.events = events;
    this.miss = missed[at];
  }

  /**
   * At the first miss, or null if there is none.
   * @param {Play} finished
   */
  static async of(finished) {
    const { game, record, turn, played, stopped } = finished;
    // Stop ends a game as a limit would, so a better line must submit by then too.
    const max_turns = stopped ? played : record.max_turns;
    const body = { ...upTo(record, Math.min(turn, mostTurns(finished))), max_turns, vocabulary: vocabularyFor(record.dictionary), limit: 5 };
    return open(finished, (await post(game, "review", body)).missed, 0);
  }

  /** Null after the last. */
  next() {
    return open(this.finished, this.missed, this.at + 1);
  }

  get isLast() {
    return this.at + 1 === this.missed.length;
  }

  get played() {
    return this.finished.record.moves[this.miss.index];
  }

  /**
   * The rest of the better line, while the play keeps to it.
   * @param {Play} play
   */
  adviceFor(play) {
    const { index, kind, suggestion } = this.miss;
    const line = this.fork.record.moves.slice(play.turn);
    const words = kind !== "detour" && play.turn < index + suggestion.line.length ? suggestion.words : [];
    return line.length > 0 && this.#keptTo(play) ? { line, words, revealed: true } : null;
  }

  /** What was played, what was better, and what it cost. */
  rows() {
    const game = gameOf(this.fork);
    const action = (/** @type {Move} */ move, /** @type {string} */ arrow) =>
      `${game.describe(move, this.fork, arrow).replace(/^./, (/** @type {string} */ first) => first.toUpperCase())}.`;
    const word = wordToFind(this.adviceFor(this.fork), this.fork.position);
    const submitsLater = this.miss.kind === "unsubmitted" && this.fork.next.type !== "submit";
    const why = submitsLater ? "Then submit before the end." : REASONS[this.miss.kind];
    return {
      played: `${action(this.played, "the red arrow")} ${this.#whatItDid()}`.trim(),
      better: `${action(this.fork.next, "the green arrow")} ${why ?? `That makes ${word ? withPoints(word) : "more points"}.`}`,
      cost: game.cost(this.miss.cost),
    };
  }

  /**
   * Where the trial stands, once it has left the miss.
   * @param {Play} play
   */
  progress(play) {
    const { outcome, unit } = gameOf(play);
    if (!this.#keptTo(play)) return `This try has ${outcome(play)}. It is not kept.`;
    const left = this.fork.record.moves.length - play.turn;
    if (left > 0) return `The better line has ${count(left, `more ${unit}`)}.`;
    return `The better line ends with ${outcome(play)}. ${cutNote(this.finished) || `The game ended with ${outcome(this.finished)}.`}`;
  }

  #whatItDid() {
    const submit = this.events.find(({ type }) => type === "submit");
    const made = this.events.filter(({ type }) => type === "word_made");
    if (made.length > 0) return `That made ${bestOf(made)}.`;
    return submit ? `That scored ${count(submit.points, "point")}, with ${bestOf(this.fork.position.words)}.` : "";
  }

  /** @param {Play} play */
  #keptTo({ record, turn }) {
    return record.moves.slice(0, turn).every((/** @type {Move} */ move, /** @type {number} */ index) => isSameMove(move, this.fork.record.moves[index]));
  }
}

/** @type {(finished: Play, missed: Miss[], at: number) => Promise<Review | null>} */
async function open(finished, missed, at) {
  if (at === missed.length) return null;
  const { index, line, suggestion } = missed[at];
  const before = await finished.at(index);
  const { events } = (await before.after(before.next)).position;
  return new Review(finished, missed, at, before.towards(line.length > 0 ? line : suggestion.line), events);
}

/** @type {(word: Word) => string} */
const withPoints = ({ word, points }) => `${isolated(word)} (${count(points, "point")})`;

/** @type {(words: Word[]) => string} */
function bestOf(words) {
  const [best] = words.toSorted((one, other) => other.points - one.points);
  const others = new Set(words.map(({ word }) => word)).size - 1;
  return withPoints(best) + (others > 0 ? ` and ${count(others, "more word")}` : "");
}

/** @type {(play: Play) => number} */
const mostTurns = ({ game }) => editions(game)[0].limits.review_moves;

/** @type {(finished: Play) => string} */
export const cutNote = (finished) =>
  finished.turn > mostTurns(finished) ? `The review looks at the first ${count(mostTurns(finished), "turn")} only.` : "";
