// How a game ended: what its card says, and a text to share that shows no move and no word.

import { gameOf } from "./games.js";
import { isPuzzle, nameOf } from "./levels.js";
import { best } from "./shelf.js";
import { count, number } from "./wording.js";

/**
 * @typedef {import("./review.js").Play} Play
 * @typedef {{ headline: string, verdict: string, figures: Record<string, number | undefined>, rating?: string, brief: string }} Result
 */

/** @type {(play: Play, par?: number) => Result} */
export const resultOf = (play, par) => (play.game === "excelsior" ? excelsior(play, par) : wordMove(play));

/** @type {(play: Play, par?: number) => Result} */
function excelsior(play, par) {
  const { position, played, level, borrowed, record } = play;
  if (!position.over) return { headline: "Out of turns", verdict: "Some beads are still dark.", figures: {}, brief: "Out of turns" };
  const steps = count(played, "step");
  const against = !par ? "" : played === par ? "On par" : `${Math.abs(played - par)} ${played < par ? "under" : "over"} par`;
  const won = { headline: borrowed ? `Won in ${steps}` : `You won in ${steps}!`, verdict: against, figures: { Steps: played, Par: par } };
  const brief = `${steps}${par ? `, par ${par}` : ""}`;
  // A puzzle's score would count the moves that led up to it.
  if (isPuzzle(level)) return { ...won, brief: `${beads(played, par)} ${brief}` };
  return {
    ...won,
    verdict: [against, againstBest(play)].filter(Boolean).join(" · "),
    figures: { ...won.figures, Score: position.score, Best: best(record) || undefined },
    rating: position.rating,
    brief: `${"🟡".repeat(position.rating.length)}${"⚫".repeat(9 - position.rating.length)} ${brief}, score ${number(position.score)}`,
  };
}

/** @type {(play: Play) => Result} */
function wordMove(play) {
  const { position, played, stopped, record } = play;
  const lost = position.points > 0 && `${count(position.points, "point")} not submitted`;
  return {
    headline: position.over ? "Game over" : stopped ? "Stopped" : "That was the last turn",
    verdict: [againstBest(play), lost].filter(Boolean).join(" · "),
    figures: { Score: position.score, Best: best(record) || undefined, Turns: played },
    brief: `🟩 ${count(position.score, "point")} in ${count(played, "turn")}`,
  };
}

/** @type {(play: Play) => string} */
function againstBest({ position: { score }, record, borrowed }) {
  const short = best(record) - score;
  if (borrowed) return "Played elsewhere";
  if (short < 0) return "With help, so no Best";
  return short > 0 ? `${number(short)} short of your Best` : score > 0 ? "Your Best so far" : "";
}

/**
 * One for each step up to par, and a dark one for each of the first few beyond it.
 * @type {(played: number, par?: number) => string}
 */
const beads = (played, par = 0) => "🟡".repeat(Math.min(played, par, 9)) + "⚫".repeat(Math.min(Math.max(played - par, 0), 6));

/** @type {(play: Play, par: number | undefined, link: string) => string} */
export const shareText = (play, par, link) =>
  `Wordboard ${gameOf(play).name}: ${nameOf(play.level)}\n${resultOf(play, par).brief}${play.aided ? ", with help" : ""}\n${link}`;
