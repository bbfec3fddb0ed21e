// What differs between the games: what a click means, and how a position is put into words.

import { isPuzzle } from "./levels.js";
import { count, isolated, number } from "./wording.js";

export const games = {
  excelsior: {
    name: "Excelsior",
    unit: "step",
    gain: (cost) => `saves ${count(cost, "step")}`,
    rule: (across) => `Words: 4+ beads, each step ${across} or down ↓.`,
    click: (cell) => ({ move: { from: cell } }),
    prompt({ level: { steps }, played }) {
      const how = "Click a bead next to the gap to step it in.";
      if (!steps) return how;
      if (played >= steps) return "Some beads are still dark. Undo and try again, or play on.";
      return `A bead is lit while it is in a word. Light them all in ${count(steps - played, played ? "more step" : "step")}. ${how}`;
    },
    ending({ level, played, position }, par, everyday) {
      if (!position.over) return "That was the last turn, and some beads are still dark.";
      const words = everyday && !level.steps ? " with everyday words" : "";
      return `You won in ${count(played, "step")}!${par ? ` Par is ${par}${words}.` : ""}`;
    },
    describe: ({ from }, play) => `step the ringed ${play.letterAt(from)} into the gap`,
    summary: ({ over, rating, highlighted, state }, level) =>
      over && !isPuzzle(level)
        ? `Rating: ${[...rating].join(" ") || "no letters"}`
        : `${highlighted.length} of ${state.board.join("").replace(/[.#]/g, "").length} beads are in words.`,
  },

  wordmove: {
    name: "WordMove",
    unit: "turn",
    gain: (cost) => `gains ${count(cost, "point")}`,
    rule: (across) => `Words: 3+ letters in a line, ${across} or down ↓.`,
    /** The first click selects a letter, and the second moves it. */
    click(cell, selected, letter) {
      if (!selected) return { select: letter ? cell : null };
      return String(cell) === String(selected) ? { select: null } : { move: { type: "move", from: selected, to: cell } };
    },
    doubleClick: (cell, letter) => letter && { type: "mark", at: cell },
    prompt({ position: { state, words, points }, turnsLeft }, selected) {
      if (turnsLeft === 1 && points) return `This is the last turn. Submit now, or lose ${count(points, "point")}.`;
      if (selected) return "Click a dot to move it there, or a bright letter to swap. Click it again to put it down.";
      if (state.board.join("").includes(".")) {
        return points ? `Add more words, or Submit for ${count(points, "point")}.` : "Click a letter, then where it should go.";
      }
      if (words.length > 0) return "The board is full. Submit to make room, or ask for a Hint.";
      if (state.can_scramble) return "The board is full. Try Scramble, or ask for a Hint.";
      return "The board is full, but a word can still be made. Ask for a Hint.";
    },
    ending({ position: { score, points, over }, stopped }) {
      const final = `Final score: ${number(score)}.`;
      if (over) return `Game over. ${final}`;
      if (stopped) return `Stopped. ${final} Undo lets you play on.`;
      return `That was the last turn. ${final}${points ? ` The ${count(points, "point")} on the board were not submitted.` : ""}`;
    },
    describe({ type = "move", from, to, at }, play) {
      if (type === "mark") return `double-click the ringed ${isolated(play.letterAt(at))} to mark its word`;
      if (type !== "move") return `press ${type === "submit" ? "Submit" : "Scramble"}`;
      const [letter, other] = [from, to].map((cell) => isolated(play.letterAt(cell)));
      return other ? `swap the ringed ${letter} and ${other}` : `move the ringed ${letter} to the empty ring`;
    },
    summary: ({ word_points, words, crossings, points, next_letter_count }) =>
      (words.length > 0
        ? `${count(word_points, "word point")} × (${count(words.length, "word")} + ${count(crossings, "crossing")}) = ${number(points)}. `
        : "") + `A move that makes no word brings ${count(next_letter_count, "letter")}.`,
  },
};
