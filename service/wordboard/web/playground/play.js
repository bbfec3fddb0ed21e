// A play: a deal, a line of moves from it, and the turn on show. It never changes: each method gives a new one.
// The service remembers nothing, so undo is just an older position.

import { Refusal, catalogue, loadCatalogue, post, postAside } from "./api.js";
import { fieldsOf, levelOf, wasStopped } from "./levels.js";

export class Play {
  #positions; // by turn; an opened play has gaps until they are visited

  /**
   * `record` is as in the API, with every move of the line and the score at its end.
   * A line that `stops` ends with Stop. A `borrowed` one has moves that were played elsewhere.
   */
  constructor({ record, turn, stopped = false, stops = stopped && turn === record.moves.length, borrowed = false }, positions) {
    Object.assign(this, { record, turn, stopped, stops, borrowed, level: levelOf(record) });
    this.#positions = positions;
  }

  /** The page picks the seed, so that sending the call again gives the same board. */
  static async deal(game, { seed, dictionary, rules, vocabulary, level: { steps, turns, day } }) {
    seed ||= crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
    const { position, moves } = steps
      ? await post(game, "puzzle", { seed, dictionary, rules, vocabulary, steps })
      : { position: await post(game, "new", { seed, dictionary, rules }), moves: [] };
    const level = steps ? { steps, start: moves.length, day } : { turns, day };
    return Play.#from({ record: { game, moves, ...fieldsOf(level) }, turn: moves.length }, position);
  }

  /** From a stored play, or from a `record` alone. The service checks it by replaying it. */
  static async open({ record, turn = record.moves?.length, stopped = wasStopped(record), stops, borrowed }) {
    await loadCatalogue();
    const position = await post(record.game, "replay", upTo(record, turn));
    // The service knows the terms of a record from any release.
    const terms = { start: record.start ?? (turn - position.played || undefined), max_turns: record.max_turns ?? position.max_turns };
    return Play.#from({ record: { ...record, ...terms }, turn, stopped, stops, borrowed }, position);
  }

  /** Fill in what a record may leave out. */
  static #from({ record: given, ...more }, position) {
    const { game, moves, score, meta } = given;
    const { rules, seed, dictionary: played, dictionary_sha256 = listed(played)?.sha256 } = position.state;
    // The operator may have kept its words under another name. The game stays filed under the one that it began with.
    const dictionary = given.dictionary ?? played;
    const { start = given.start, max_turns } = fieldsOf(levelOf(given));
    const record = { game, rules, dictionary, dictionary_sha256, seed, moves, start, max_turns, score: score ?? position.score, meta: meta ?? {} };
    return new Play({ record, ...more }, { [more.turn]: position });
  }

  get game() {
    return this.record.game;
  }

  get position() {
    return this.#positions[this.turn];
  }

  /** The list for another deal: today's version of this one, if it still has one. */
  get nextDictionary() {
    return listed(this.record.dictionary)?.id ?? this.position.state.dictionary;
  }

  /** The turn at which the player took over. */
  get start() {
    return this.level.start ?? 0;
  }

  get played() {
    return this.turn - this.start;
  }

  get turnsLeft() {
    return (this.level.turns ?? Infinity) - this.played;
  }

  get final() {
    return this.position.over || this.stopped || this.turnsLeft === 0;
  }

  /** The move that follows on this line, if the play is rewound. */
  get next() {
    return this.record.moves[this.turn];
  }

  /** Empty for a cell without a letter. */
  letterAt([row, col]) {
    return [...this.position.state.board[row]][col].replace(".", "");
  }

  allows(move) {
    const refused = (error) => (error instanceof Refusal ? false : Promise.reject(error));
    return postAside(this.game, "move", { state: this.position.state, move }).then(() => true, refused);
  }

  /** Any move but `next` starts a new line. */
  async after(move) {
    const position = await post(this.game, "move", { state: this.position.state, move });
    const turn = this.turn + 1;
    if (isSameMove(move, this.next)) return this.at(turn, position);
    const { meta } = fieldsOf(this.level);
    const record = { ...this.record, moves: [...this.record.moves.slice(0, this.turn), move], score: position.score, meta };
    const earlier = Object.entries(this.#positions).filter(([each]) => each < turn);
    return new Play({ record, turn, borrowed: this.borrowed && this.played > 0 }, { ...Object.fromEntries(earlier), [turn]: position });
  }

  async at(turn, position = this.#positions[turn]) {
    position ??= await post(this.game, "replay", upTo(this.record, turn));
    return new Play({ ...this, turn, stopped: this.stops && turn === this.record.moves.length }, { ...this.#positions, [turn]: position });
  }

  /** The same turn, with these moves to follow. */
  towards(line) {
    const record = { ...this.record, moves: [...this.record.moves.slice(0, this.turn), ...line], score: undefined };
    return new Play({ record, turn: this.turn }, { [this.turn]: this.position });
  }

  /** The line ends here. If it was rewound, that is a new line. */
  stop() {
    const record = this.next ? { ...upTo(this.record, this.turn), score: this.position.score, meta: fieldsOf(this.level).meta } : this.record;
    return this.with({ record, stopped: true, stops: true });
  }

  with(changes) {
    return new Play({ ...this, ...changes }, this.#positions);
  }

  /** The record for a link or a file. Stop is no move, so it goes in `meta`. */
  written(meta = this.record.meta) {
    return { ...this.record, meta: this.stops || wasStopped({ ...this.record, meta }) ? { ...meta, playground: { day: this.level.day, stopped: this.stops } } : meta };
  }
}

const listed = (dictionary) => catalogue.dictionaries.find(({ id }) => id === dictionary);

/** A record's first turns. Its score is for the whole line, so a part claims none. */
export const upTo = (record, turn) =>
  Array.isArray(record.moves) && turn < record.moves.length
    ? { ...record, moves: record.moves.slice(0, turn), score: undefined, meta: undefined }
    : record;

/** A move may leave out the type "move", and Excelsior's may leave out `to`. */
export function isSameMove(one, other) {
  if (!one || !other || (one.type ?? "move") !== (other.type ?? "move")) return false;
  return ["from", "to", "at"].every((key) => !one[key] || !other[key] || String(one[key]) === String(other[key]));
}
