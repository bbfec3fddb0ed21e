// What differs between the games: what a click means, and how a position is put into words.

import { count, number } from "./wording.js";

export const games = {
  excelsior: {
    name: "Excelsior",
    improvesLines: true, // its `hint` takes a `line`
    click: (cell) => ({ move: { from: cell } }),
    prompt: () => "Click a bead next to the gap to step it in.",
    noHint: "No new word is within a few steps. Try the Solver, or Undo.",
    describe: ({ from }, play) => `step the ringed ${play.letterAt(from)} into the gap`,
    summary: ({ over, rating, highlighted, state }) =>
      over
        ? `Rating: ${[...rating].join(" ") || "no letters"}`
        : `${highlighted.length} of ${state.board.join("").replace(/[.#]/g, "").length} beads are in words.`,
  },

  wordmove: {
    name: "WordMove",
    /** The first click selects a letter, and the second moves it. */
    click(cell, selected, letter) {
      if (!selected) return { select: letter ? cell : null };
      return String(cell) === String(selected) ? { select: null } : { move: { type: "move", from: selected, to: cell } };
    },
    doubleClick: (cell, letter) => letter && { type: "mark", at: cell },
    prompt({ state, words, points }, selected) {
      if (selected) return "Click a dot to move it there, or a bright letter to swap. Click it again to put it down.";
      if (state.board.join("").includes(".")) {
        return points ? `Add more words, or Submit for ${count(points, "point")}.` : "Click a letter, then where it should go.";
      }
      if (words.length > 0) return "The board is full. Submit to make room, or ask for a Hint.";
      if (state.can_scramble) return "The board is full. Try Scramble, or ask for a Hint.";
      return "The board is full, but a word can still be made. Ask for a Hint.";
    },
    noHint: "No single move adds points here. Try the Solver, which looks further.",
    describe({ type = "move", from, to, at }, play) {
      if (type === "mark") return `double-click the ringed ${play.letterAt(at)} to mark its word`;
      if (type !== "move") return type;
      const [letter, other] = [play.letterAt(from), play.letterAt(to)];
      return other ? `swap the ringed ${letter} and ${other}` : `move the ringed ${letter} to the empty ring`;
    },
    summary: ({ word_points, words, crossings, points, next_letter_count }) =>
      (words.length > 0
        ? `${count(word_points, "word point")} × (${count(words.length, "word")} + ${count(crossings, "crossing")}) = ${number(points)}. `
        : "") + `A move that makes no word brings ${count(next_letter_count, "letter")}.`,
  },
};
