// How much of a game there is to play. A record states where the player took over and how many turns they had.
// A puzzle's par and a daily game's day are no terms of play, so they travel in `meta`, which the service ignores.

/**
 * A puzzle begins after the record's first `start` moves, and its par is `steps` if that is known.
 * The game of a `day` is the same for everyone. A short game has so many `turns`. With none of these, it is a whole game.
 * @typedef {{ steps?: number, start?: number, turns?: number, day?: string }} Level
 * @typedef {{ game: string, seed?: string, moves: unknown[], start?: number, max_turns?: number, meta?: { playground?: Level & { stopped?: boolean } } }} GameRecord
 */

const PUZZLES = [1, 2, 3, 4, 5, 6].map((steps) => ({ steps }));
const SHORT = { turns: 30 };

/**
 * The easiest first.
 * @type {(game: string, hasPuzzles: boolean) => Level[]}
 */
export const levels = (game, hasPuzzles) => (game === "wordmove" ? [SHORT, {}] : [...(hasPuzzles ? PUZZLES : []), {}]);

/**
 * What to offer after a game: as long a game of WordMove, or Excelsior's next level.
 * @type {(game: string, level: Level, hasPuzzles: boolean) => Level}
 */
export const nextLevel = (game, { steps = NaN, turns }, hasPuzzles) =>
  game === "wordmove" ? { turns } : (levels(game, hasPuzzles).find((each) => each.steps === steps + 1) ?? {});

/** A daily game is one more game of its level. @type {(level: Level) => Level} */
export const withoutDay = (level) => ({ ...level, day: undefined });

/** @type {(level: Level) => boolean} */
export const isPuzzle = ({ steps, start }) => Boolean(steps || start);

/** @type {(level: Level) => string} */
export const nameOf = ({ steps, start, turns, day }) =>
  day ? `${steps ? "Puzzle" : "Game"} of ${day}` : steps ? `${steps}-step puzzle` : start ? "Puzzle" : turns === undefined ? "Whole game" : `${turns} turns`;

/**
 * The games that release 1.2 left in the browser have the whole level in `meta`. Anyone may have written that,
 * so what does not fit the record is ignored.
 * @type {(record: GameRecord) => Level}
 */
export function levelOf({ game, seed, moves, start: given, max_turns, meta }) {
  const { steps = NaN, start: noted = NaN, turns = NaN, day = "" } = meta?.playground ?? {};
  const start = given ?? noted;
  const hasPar = game === "excelsior" && isWithin(steps, 1) && isWithin(start, 0, moves.length);
  const wasShort = game === "wordmove" && isWithin(turns, Math.max(moves.length, 1));
  const isDaily = day === seed && /^\d{4}-\d\d-\d\d$/.test(day) && (game === "wordmove" ? max_turns === SHORT.turns : hasPar);
  return {
    ...(hasPar ? { steps, start } : given ? { start } : {}),
    ...(isDaily && { day }),
    ...(typeof max_turns === "number" ? { turns: max_turns } : wasShort ? { turns } : {}),
  };
}

/** @type {(record: GameRecord) => boolean} */
export const wasStopped = ({ game, meta }) => game === "wordmove" && meta?.playground?.stopped === true;

/** @type {(level: Level) => Partial<GameRecord>} */
export const fieldsOf = ({ steps, start, turns, day }) => ({ start, max_turns: turns, meta: steps || day ? { playground: { steps, day } } : {} });

/** @type {(value: number, least: number, most?: number) => boolean} */
const isWithin = (value, least, most = Infinity) => Number.isInteger(value) && least <= value && value <= most;
