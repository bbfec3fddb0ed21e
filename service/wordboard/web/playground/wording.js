// The API's answers in a player's words. A problem's `detail` is for programmers: it speaks of [row, col] and pointers.

export const number = (value) => value.toLocaleString("en");

export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

const list = (items) => new Intl.ListFormat("en-GB").format(items);

const REFUSALS = {
  off_board: "That cell is off the board.",
  empty_source: "That cell is empty. Choose a letter.",
  not_vacant: "A bead can only step into the gap.",
  not_adjacent: "That bead is not next to the gap.",
  same_cell: "The letter is there already.",
  path_blocked: "Other letters block every way there.",
  nothing_to_mark: "That letter is in no new word to mark.",
  nothing_to_submit: "There is no word to submit. Make one first.",
  scramble_unavailable: "Each Submit earns one Scramble. Submit a word first.",
  game_over: "The game is over.",
  effort_not_allowed: "The Solver is turned off on this server. Hint still works.",
};

export const explain = (error) => REFUSALS[error.code] ?? error.message;

/** Why the file, link or stored game with this name was refused. Any other error is passed on. */
export function badRecord(error, name) {
  if (!error.code) return error;
  let why = explain(error);
  if (error.index !== undefined) why = `Its move ${error.index + 1} is not legal. ${why}`;
  if (error.errors?.[0]?.pointer) {
    const { pointer, detail } = error.errors[0];
    const [, field, index] = pointer.split("/");
    if (index) why = `Its move ${Number(index) + 1} is not written as a move.`;
    else why = detail.startsWith("is required") ? `It has no "${field}".` : `Its "${field}" ${detail}`;
  }
  return new Error(`${name} cannot be opened. ${why.replace(/\.?$/, ".")}`);
}

/** What the last move did, from its events. */
export function report({ position: { events } }) {
  const all = (type) => events.filter((event) => event.type === type);
  const made = [...new Set(all("word_made").map(({ word }) => word))];
  const named = made.length > 3 ? [...made.slice(0, 2), `${made.length - 2} more words`] : made;
  const added = all("letter_added").length;
  return [
    made.length > 0 && `You made ${list(named)}.`,
    added > 0 && `${count(added, "new letter")} arrived.`,
    ...all("submit").map(({ automatic, points }) =>
      automatic
        ? `There was no room, so your words were submitted automatically, for ${count(points, "point")}.`
        : `You scored ${count(points, "point")}.`,
    ),
  ]
    .filter(Boolean)
    .join(" ");
}

/** `action` is the first move of the advice, in words. */
export function advise({ line, word, revealed, score, over }, action) {
  const turns = count(line.length, "turn");
  if (!word && over) return `Solver: ${action}. That leads to a final score of ${number(score)} in ${turns}.`;
  if (!word) return `Solver: ${action}. It plans far ahead, so this may make no word yet.`;
  if (!revealed) return `Hint: you can make ${word.word} on the pink cells, in ${turns}.`;
  return `Hint: ${action}. ${word.word} is ${turns} away.`;
}
