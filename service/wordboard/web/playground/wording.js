// The API's answers in a player's words. A problem's `detail` is for programmers: it speaks of [row, col] and pointers.

export const number = (value) => value.toLocaleString("en");

export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;

/** Set apart, so that a word that runs from right to left does not turn the sentence round. */
export const isolated = (text) => (/^[ -~]*$/.test(text) ? text : `\u2068${text}\u2069`);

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
  effort_not_allowed: "This server makes no puzzles.",
  no_puzzle: "This dictionary allows no such puzzle. Choose another level.",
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
  const spellings = (type) => [...new Set(all(type).map(({ word }) => word))];
  const named = (words) => list((words.length > 3 ? [...words.slice(0, 2), `${words.length - 2} more words`] : words).map(isolated));
  const made = spellings("word_made");
  // A word that only moved or grew is not broken.
  const broken = spellings("word_lost").filter((lost) => !made.some((word) => word.includes(lost)));
  const added = all("letter_added").length;
  return [
    made.length > 0 && `You made ${named(made)}.`,
    broken.length > 0 && `You broke ${named(broken)}.`,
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

/** `word` is the one to look for, if any. `action` is the first move in words, and `unit` is what a move is called. */
export function advise({ line, wins, why, revealed }, word, action, unit) {
  const plans = [
    word && `make ${isolated(word.word)} on the pink rings in ${count(word.moves, unit)}`,
    wins && `win${word?.moves === line.length ? "" : ` in ${count(line.length, unit)}`}`,
  ].filter(Boolean);
  const plan = why ?? `You can ${plans.join(", and ") || `add points in ${count(line.length, unit)}`}.`;
  return `Hint: ${revealed ? `${action}. ${plan}` : plan[0].toLowerCase() + plan.slice(1)}`;
}
