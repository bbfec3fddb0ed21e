// Help. Advice is a `line` of moves, with the `words` at its end and whether it `wins`, or else with a reason `why`.
// Its moves are not `revealed` until the player asks for them.

import { canSearch, catalogue, inBackground, post, postAside } from "./api.js";
import { isPuzzle } from "./levels.js";
import { isSameMove } from "./play.js";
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
  const end = await postAside(play.game, "replay", play.towards(plan.line).record);
  // A board has its rare words too, so the vocabulary is asked which it knows.
  const known = vocabulary ? await postAside(play.game, "evaluate", { state: { ...end.state, dictionary: vocabulary } }) : end;
  return { line: plan.line, words: known.words, wins: true };
}

/** The service always has something to do, so following it ends the game. */
export async function adviseWordMove({ game, position: { state }, level, turnsLeft }) {
  const vocabulary = vocabularyFor(state.dictionary);
  const { next } = await post(game, "suggest", { state, vocabulary, limit: 1, turns_left: level.turns && turnsLeft });
  if (!next) return null;
  const { move, reason, words } = next;
  if (turnsLeft === 1 && reason !== "last_turn") return { line: [move], words: [], why: "A word made on the last turn cannot score, so any move will do." };
  const noWord = `No single move adds points${vocabulary ? " with an everyday word" : ""}`;
  const why = {
    last_turn: "On the last turn, only Submit can score.",
    new_letters: `${noWord}. Moving a spare letter brings new ones.`,
    no_room: `${noWord}, and the board is too full for new letters.`,
  };
  return { line: [move], words, why: why[reason] };
}

/** The best suggestion with a word that the board does not have yet, or else the best of all. */
async function suggest({ game, position }, vocabulary) {
  const { suggestions } = await post(game, "suggest", { state: position.state, vocabulary, limit: 5 });
  return suggestions.find((each) => toFind(each, position).some(canName(position))) ?? suggestions[0];
}

const finishing = (state) => ({
  state,
  goal: "finish",
  vocabulary: vocabularyFor(state.dictionary),
  effort: canSearch("normal") ? "normal" : "low",
});

const pars = new Map();

/**
 * The steps to match: a puzzle's own, or those that Hint needs from the deal.
 * Nothing waits for that search, so this gives null until it has called `whenKnown`.
 */
export function par({ game, record, level, position }, whenKnown) {
  if (isPuzzle(level) || game !== "excelsior" || !canSearch("low")) return level.steps;
  const { rules, dictionary, seed } = position.state;
  const key = keyOf(record) + record.dictionary_sha256 + vocabularyFor(dictionary);
  const search = async () => {
    const { state } = await postAside(game, "new", { rules, dictionary, seed });
    const { line, over } = await postAside(game, "hint", finishing(state));
    return over ? line.length : undefined;
  };
  return inBackground(pars, key, search, whenKnown);
}

/** The word for the player to look for, and the `moves` until it is made. One that cannot be named has only its cells. */
export function wordToFind(advice, position) {
  const words = toFind(advice, position);
  return words.find(canName(position)) ?? (words[0] && { ...words[0], word: "a word", unnamed: true });
}

/** Fair in a game, but not what a page should say unasked. */
const AWKWARD = /SEX|^(NUDE|POOP|PUSS|SPERM)/;
const INFLECTED = /[^S]S$|IER$/;

/** A word that the board has elsewhere would mislead. */
const canName = (position) => ({ word }) => !AWKWARD.test(word) && !position.words.some((there) => there.word === word);

/** The advice's words that are not yet in place: the plainest first, and of those the one that is made soonest. */
function toFind(advice, position) {
  const touches = (cells) => ({ from, to, at }) => [from, to, at].some((end) => cells.some((cell) => String(cell) === String(end)));
  return (advice?.words ?? [])
    .filter(({ word, cells }) => !position.words.some((there) => there.word === word && String(there.cells) === String(cells)))
    .map((word) => ({ ...word, moves: advice.line.findLastIndex(touches(word.cells)) + 1 || advice.line.length }))
    .sort((one, other) => INFLECTED.test(one.word) - INFLECTED.test(other.word) || one.moves - other.moves || other.points - one.points);
}

/** Advice lasts for as long as the player follows it. */
export const afterMove = (advice, move) =>
  advice?.line.length > 1 && isSameMove(move, advice.line[0]) ? { ...advice, line: advice.line.slice(1) } : null;
