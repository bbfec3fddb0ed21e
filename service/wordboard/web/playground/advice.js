// Help with the next move. Advice is a `line` of moves, with the `word` that it makes or the `score` that it reaches.

import { post } from "./api.js";
import { games } from "./games.js";
import { isSameMove } from "./play.js";

/** A word within reach, or null. Its move is not `revealed` until the player asks again. */
export async function suggest({ game, position }) {
  const [best] = (await post(game, "suggest", { state: position.state, limit: 1 })).suggestions;
  return best ? { line: best.line, word: best.words.toSorted((one, other) => other.points - one.points)[0] } : null;
}

/** The solver's line. What is left of an `earlier` one is kept, or sent back so that the new one is never worse. */
export async function solve({ game, position }, earlier) {
  const line = earlier?.word ? undefined : earlier?.line;
  if (line && !games[game].improvesLines) return earlier;
  const ask = (effort) => post(game, "hint", { state: position.state, line, effort });
  // The operator may have capped the effort.
  const found = await ask().catch((error) => (error.code === "effort_not_allowed" ? ask("low") : Promise.reject(error)));
  return found.line.length > 0 ? { ...found, revealed: true } : null;
}

/** Advice lasts for as long as the player follows it. */
export const afterMove = (advice, move) =>
  advice?.line.length > 1 && isSameMove(move, advice.line[0]) ? { ...advice, line: advice.line.slice(1) } : null;
