// Help. Advice is a `line` of moves, with the `words` at its end and whether it `wins`, or else with a reason `why`.
// Its moves are not `revealed` until the player asks for them.

import { canSearch, catalogue, post, postAside } from "./api.js";
import { isPuzzle } from "./levels.js";
import { isSameMove, upTo } from "./play.js";
import { allWords, keyOf } from "./shelf.js";

/** The bundled list of everyday words. An operator's own list may have taken its id. */
const EVERYDAY = "0087853fa5ea1abde5aab0ed2421741dac8edf693c7120d2efc6012a1361944e";

/** The id of the list that holds this dictionary's everyday words, if there is one. */
export const everydayFor = (dictionary) =>
  ["enable1", "excelsior"].includes(dictionary) ? catalogue.dictionaries.find(({ sha256 }) => sha256 === EVERYDAY)?.id : undefined;

/** The list whose words the advice keeps to, if any. */
export const vocabularyFor = (dictionary) => (allWords() ? undefined : everydayFor(dictionary));

/** One plan for the rest of the game. A fresh hint at each step could go round in circles. */
export async function adviseExcelsior(play) {
  const { state } = play.position;
  const vocabulary = vocabularyFor(state.dictionary);
  const turns_left = play.level.turns && play.turnsLeft;
  const plan = canSearch("low") && (await post(play.game, "hint", { ...finishing(state), turns_left }));
  if (!plan.over) return suggest(play, vocabulary);
  const end = await play.lookAhead(plan.line);
  // A board has its rare words too, so the vocabulary is asked which it knows.
  const known = vocabulary ? await postAside(play.game, "evaluate", { state: { ...end.state, dictionary: vocabulary } }) : end;
  return { line: plan.line, words: known.words, wins: true };
}

/** There is always something to do, so following it ends the game. */
export async function adviseWordMove(play) {
  const { state, words } = play.position;
  const vocabulary = vocabularyFor(state.dictionary);
  const because = (why, move) => ({ line: [move], words: [], why, revealed: true });
  // A word made on the last turn could never be submitted.
  const last = play.turnsLeft === 1;
  const found = !last && (await suggest(play, vocabulary));
  if (found) return found;
  const why = last ? "On the last turn, only Submit can score." : `No single move adds points${vocabulary ? " with an everyday word" : ""}.`;
  if (words.length > 0) return because(why, { type: "submit" });
  if (!last && state.can_scramble) return because(why, { type: "scramble" });
  if (!last && !state.board.join("").includes(".")) return suggest(play);
  const { moves } = await post(play.game, "legal-moves", { state });
  return because(last ? "A word made on the last turn cannot score, so any move will do." : `${why} Any move brings new letters.`, moves.find(({ to }) => to));
}

/** The best suggestion with a word that the board does not have yet, or else the best of all. */
async function suggest({ game, position }, vocabulary) {
  const { suggestions } = await post(game, "suggest", { state: position.state, vocabulary, limit: 5 });
  return suggestions.find((each) => bestNew("word", each, position)) ?? suggestions[0];
}

const finishing = (state) => ({
  state,
  goal: "finish",
  vocabulary: vocabularyFor(state.dictionary),
  effort: canSearch("normal") ? "normal" : "low",
});

/** The player's costliest mistakes. A long game is `cut` to so many turns. */
export async function findMissed({ game, record, turn }) {
  const most = catalogue.games.find(({ id }) => id === game).limits.review_moves;
  const body = { ...upTo(record, Math.min(turn, most)), vocabulary: vocabularyFor(record.dictionary), limit: 5 };
  const { missed } = await post(game, "review", body);
  return { missed, cut: turn > most && most };
}

const pars = new Map();

/**
 * The steps to match: a puzzle's own, or those that Hint needs from the deal.
 * Nothing waits for that search, so this gives nothing until it has called `whenKnown`.
 */
export function par({ game, record, level, position }, whenKnown) {
  if (isPuzzle(level) || game !== "excelsior" || !position.over || !canSearch("low")) return level.steps;
  const { rules, dictionary, seed } = record;
  const key = keyOf(record) + vocabularyFor(dictionary);
  if (!pars.has(key)) {
    pars.set(key, undefined);
    postAside(game, "new", { rules, dictionary, seed })
      .then(({ state }) => postAside(game, "hint", finishing(state)))
      .then(({ line, over }) => pars.set(key, over ? line.length : undefined))
      .then(whenKnown, () => pars.delete(key));
  }
  return pars.get(key);
}

/** The word for the player to look for. One that the board has elsewhere would mislead, so it goes unnamed. */
export function wordToFind(advice, position) {
  const named = bestNew("word", advice, position);
  const placed = bestNew("cells", advice, position);
  return named ?? (placed && { ...placed, word: "a word" });
}

/** The best word of the advice that shares this field with none on the board. */
const bestNew = (field, advice, position) =>
  advice?.words
    .filter((word) => !position.words.some((there) => String(there[field]) === String(word[field])))
    .toSorted((one, other) => other.points - one.points)[0];

/** Advice lasts for as long as the player follows it. */
export const afterMove = (advice, move) =>
  advice?.line.length > 1 && isSameMove(move, advice.line[0]) ? { ...advice, line: advice.line.slice(1) } : null;
