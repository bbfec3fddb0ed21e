// One game: its moves and the positions between them. The service remembers nothing, so undo is just an older position.

import { post } from "./api.js";

export class Session {
  #positions = []; // by turn; a loaded game has gaps until they are visited
  hint = null; // { line, score, over }, for as long as the player follows it
  stopped = false;

  static async deal(game, options) {
    return new Session(game, [], await post(game, "new", options));
  }

  /** The service checks a record by replaying it. */
  static async load(record) {
    return new Session(record.game, record.moves, await post(record.game, "replay", record));
  }

  constructor(game, moves, position) {
    Object.assign(this, { game, moves, turn: moves.length });
    this.#positions[this.turn] = position;
  }

  get position() {
    return this.#positions[this.turn];
  }

  get final() {
    return this.position.over || this.stopped;
  }

  /** Play a move, and return its events. Any other move than the next on record replaces the rest. */
  async play(move) {
    const position = await post(this.game, "move", { state: this.position.state, move });
    if (move !== this.moves[this.turn]) {
      this.moves = [...this.moves.slice(0, this.turn), move];
      this.#positions.length = this.turn + 1;
    }
    this.#positions[++this.turn] = position;
    const [hinted, ...rest] = this.hint?.line ?? [];
    this.hint = rest.length > 0 && isSame(move, hinted) ? { ...this.hint, line: rest } : null;
    return position.events;
  }

  async goTo(turn) {
    const { seed, dictionary, rules } = this.position.state;
    const record = { seed, dictionary, rules, moves: this.moves.slice(0, turn) };
    this.#positions[turn] ??= await post(this.game, "replay", record);
    Object.assign(this, { turn, hint: null, stopped: false });
  }

  async askForHint() {
    const { state } = this.position;
    // Excelsior gets the rest of the line back, so that a new hint is never worse. WordMove's is kept while it lasts.
    if (this.game === "excelsior") this.hint = await post(this.game, "hint", { state, line: this.hint?.line });
    else this.hint ??= await post(this.game, "hint", { state });
  }

  /** The game up to the turn on show. */
  get record() {
    const { state, score } = this.position;
    const { rules, dictionary, seed } = state;
    return { game: this.game, rules, dictionary, seed, moves: this.moves.slice(0, this.turn), score, meta: {} };
  }
}

const isSame = (move, hinted) => Object.keys(move).every((key) => String(move[key]) === String(hinted[key]));
