// The daily games. A day is written as 2027-03-01, and is its game's seed.

const LINK = /^#(?:(excelsior|wordmove)-)?(today|\d{4}-\d\d-\d\d)$/;
const DAY_MS = 86_400_000;

/** @type {(time: number) => string} */
const dayAt = (time) => new Date(time).toISOString().slice(0, 10);

/** By the player's own calendar. */
export const today = (now = new Date()) => dayAt(now.getTime() - 60_000 * now.getTimezoneOffset());

/** @type {(day: string, days: number) => string} */
export const daysAfter = (day, days) => dayAt(Date.parse(day) + days * DAY_MS);

/**
 * The terms of a day's deal. They never change, since a link names only the game and the day.
 * @type {(game: string, day: string) => { seed: string, rules: number, level: import("./levels.js").Level }}
 */
export const dealOf = (game, day) => ({ seed: day, rules: 1, level: game === "wordmove" ? { turns: 30, day } : { steps: 3, day } });

/** @type {(game: string, day: string) => string} */
export const linkToDay = (game, day) => new URL(`#${game}-${day}`, location.href).href;

/**
 * Null for any other kind of link.
 * @type {(hash: string) => { game: string, day: string } | null}
 */
export function dayOfLink(hash) {
  const [, game = "excelsior", named] = LINK.exec(hash) ?? [];
  if (!named) return null;
  const day = named === "today" ? today() : named;
  if (dayAt(Date.parse(day) || 0) !== day) throw new Error(`This link is to ${day}, which is not a date.`);
  return { game, day };
}
