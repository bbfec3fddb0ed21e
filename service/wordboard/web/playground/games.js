// What differs between the games: what a click means, and how a position is put into words.

import { isPuzzle } from "./levels.js";
import { count, isolated, number } from "./wording.js";

const CLICK = matchMedia("(pointer: coarse)").matches ? "Tap" : "Click";

export const gameOf = (play) => games[play.game];

export const games = {
  excelsior: {
    name: "Excelsior",
    unit: "step",
    daily: "puzzle",
    cost: (steps) => `${count(steps, "step")}, against the better line.`,
    goal: ({ steps }) => `Light all 18 beads in ${steps ? count(steps, "step") : "as few steps as you can"}.`,
    rule: (across) => `Words of 4+ letters light them, running ${across} and down ↓.`,
    limit: (turns) => `Limit: this game ends after ${count(turns, "turn")}.`,
    click: (cell) => ({ move: { from: cell } }),
    prompt({ level: { steps }, played }) {
      if (played >= steps) return "Some beads are still dark. Undo and try again, or play on.";
      return played === 0 ? `${CLICK} a bead next to the gap to step it in. Diagonals count too.` : "";
    },
    describe: ({ from }, play, arrow) => `step ${play.letterAt(from)} along ${arrow}`,
    outcome: ({ position, played }) => `${position.over ? "a win" : `${position.highlighted.length} beads lit`} after ${count(played, "step")}`,
    summary: ({ points, score, state }, level) =>
      isPuzzle(level) || !points ? "" : `Score: ${count(points, "point")} ÷ ${count(state.turn, "step")} × 1,000 = ${number(score)}.`,
  },

  wordmove: {
    name: "WordMove",
    unit: "turn",
    daily: "game",
    cost: (points) => `About ${count(points, "point")}, with average luck in the letters.`,
    goal: ({ turns }) => (turns ? `Score all you can in ${count(turns, "turn")}.` : "Score all you can before the board fills."),
    rule: (across) => `Make words of 3+ letters, ${across} or down ↓, and submit them.`,
    limit: (turns) => `Limit: this game ends after ${count(turns, "turn")}. Submit by then, since words left on the board score nothing.`,
    /** The first click selects a letter, and the second moves it. */
    click(cell, selected, letter) {
      if (!selected) return { select: letter ? cell : null };
      return String(cell) === String(selected) ? { select: null } : { move: { type: "move", from: selected, to: cell } };
    },
    doubleClick: (cell, letter) => letter && { type: "mark", at: cell },
    prompt({ position: { state, words, points }, turnsLeft }, selected) {
      if (turnsLeft === 1 && points) return `This is the last turn. Submit now, or lose ${count(points, "point")}.`;
      if (selected) return `${CLICK} a dot to move there, or a bright letter to swap.`;
      if (state.board.join("").includes(".")) {
        return points ? `Add more words, or Submit for ${count(points, "point")}.` : `${CLICK} a letter, then where it should go.`;
      }
      if (words.length > 0) return "The board is full. Submit to make room, or ask for a Hint.";
      if (state.can_scramble) return "The board is full. Try Scramble, or ask for a Hint.";
      return "The board is full, but a word can still be made. Ask for a Hint.";
    },
    describe({ type = "move", from, to, at }, play, arrow) {
      if (type === "mark") return `mark the word at the ringed ${isolated(play.letterAt(at))}, with a double ${CLICK.toLowerCase()}`;
      if (type !== "move") return `press ${type === "submit" ? "Submit" : "Scramble"}`;
      const [letter, other] = [from, to].map((cell) => isolated(play.letterAt(cell)));
      return `${other ? `swap ${letter} and ${other}` : `move ${letter}`} along ${arrow}`;
    },
    outcome: ({ position: { score, points } }) => `a score of ${number(score)}${points ? `, and ${number(points)} on the board` : ""}`,
    summary: ({ word_points, words, crossings, points, next_letter_count }) =>
      (words.length > 0
        ? `${count(word_points, "word point")} × (${count(words.length, "word")} + ${count(crossings, "crossing")}) = ${number(points)}. `
        : "") + `A move that makes no word brings ${count(next_letter_count, "letter")}.`,
  },
};
