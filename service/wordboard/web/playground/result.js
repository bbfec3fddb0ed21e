// How a game ended: what its card says, and a text to share that shows no move and no word.

import { inBackground, postAside } from "./api.js";
import { gameOf } from "./games.js";
import { isPuzzle, nameOf } from "./levels.js";
import { upTo } from "./play.js";
import { best } from "./shelf.js";
import { endsOf } from "./tries.js";
import { count, number } from "./wording.js";

/**
 * @typedef {import("./review.js").Play} Play
 * @typedef {{ headline: string, verdict: string, figures: Record<string, number | undefined>, rating?: string }} Result
 * @typedef {import("./review.js").Word} Word
 * @typedef {import("./tries.js").End} End
 */

/** @type {(play: Play, par?: number) => Result} */
export const resultOf = (play, par) => (play.game === "excelsior" ? excelsior(play, par) : wordMove(play));

/** @type {(play: Play, par?: number) => Result} */
function excelsior(play, par) {
  const { position, played, level, borrowed } = play;
  if (!position.over) return { headline: "Out of turns", verdict: "Some beads are still dark.", figures: {} };
  const steps = count(played, "step");
  const against = !par ? "" : played === par ? "On par" : `${Math.abs(played - par)} ${played < par ? "under" : "over"} par`;
  const won = { headline: borrowed ? `Won in ${steps}` : `You won in ${steps}!`, verdict: against, figures: { Steps: played, Par: par } };
  // A puzzle's score would count the moves that led up to it.
  if (isPuzzle(level)) return won;
  return {
    ...won,
    verdict: [against, againstBest(play)].filter(Boolean).join(" · "),
    figures: { ...won.figures, Score: position.score, Best: best(play) || undefined },
    rating: position.rating,
  };
}

/** @type {(play: Play) => Result} */
function wordMove(play) {
  const { position, played, stopped } = play;
  const lost = position.points > 0 && `${count(position.points, "point")} not submitted`;
  return {
    headline: position.over ? "Game over" : stopped ? "Stopped" : "That was the last turn",
    verdict: [againstBest(play), lost].filter(Boolean).join(" · "),
    figures: { Score: position.score, Best: best(play) || undefined, Turns: played },
  };
}

/** The answer of `replay`, by position. */
const replays = new WeakMap();

/**
 * The words that a finished game of WordMove scored with, the best first.
 * Nothing waits for them, so there may be none until this has called `whenKnown`.
 * @type {(play: Play, whenKnown: () => void) => Word[]}
 */
export function wordsScored({ game, record, turn, position, final }, whenKnown) {
  if (game !== "wordmove" || !final) return [];
  const end = position.submitted ? position : inBackground(replays, position, () => postAside(game, "replay", upTo(record, turn)), whenKnown);
  /** @type {Word[]} */
  const words = end?.submitted ?? [];
  return words.toSorted((one, other) => other.points - one.points);
}

/** @type {(play: Play) => string} */
function againstBest(play) {
  const { position: { score }, borrowed } = play;
  const short = best(play) - score;
  if (borrowed) return "Played elsewhere";
  if (short < 0) return "With help, so no Best";
  return short > 0 ? `${number(short)} short of your Best` : score > 0 ? "Your Best so far" : "";
}

/**
 * One for each step up to par, and a dark one for each of the first few beyond it.
 * @type {(played: number, par?: number) => string}
 */
const beads = (played, par = 0) => "🟡".repeat(Math.min(played, par, 9)) + "⚫".repeat(Math.min(Math.max(played - par, 0), 6));

/** @type {(play: Play, end: End, par?: number) => string} */
function brief({ game, level }, { played, score, over, rating }, par) {
  if (game === "wordmove") return `🟩 ${count(score, "point")} in ${count(played, "turn")}`;
  if (!over) return "Out of turns";
  const steps = `${count(played, "step")}${par ? `, par ${par}` : ""}`;
  if (isPuzzle(level)) return `${beads(played, par)} ${steps}`.trimStart();
  const rated = rating === undefined ? "" : `${"🟡".repeat(rating.length)}${"⚫".repeat(9 - rating.length)} `;
  return `${rated}${steps}, score ${number(score)}`;
}

const HELP = { hint: "with Hint", move: "with moves from Hint", review: "after a review", link: "after seeing a shared game", help: "with help" };

/** @type {(end: End) => string[]} */
const helpsIn = ({ helps }) => helps.filter((help) => help !== "hint" || !helps.includes("move")).map((help) => HELP[help]);

/**
 * The first try is the result. A later one only follows it.
 * @type {(play: Play, par: number | undefined, link: string) => string}
 */
export function shareText(play, par, link) {
  const [first, ...later] = endsOf(play);
  const result = [brief(play, first, par), ...(first.undone ? [`${number(first.undone)} undone`] : []), ...helpsIn(first)].join(", ");
  const last = later.at(-1);
  const tries = last ? [`First try: ${result}`, `Try ${later.length + 1}: ${[brief(play, last, par), ...helpsIn(last)].join(", ")}`] : [result];
  return [`Wordboard ${gameOf(play).name}: ${nameOf(play.level)}`, ...tries, link].join("\n");
}
