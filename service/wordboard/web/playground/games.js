// What differs between the games: what a click means, and how a position is put into words.

export const number = (value) => value.toLocaleString("en");

export const games = {
  excelsior: {
    click: (cell) => ({ move: { from: cell } }),
    summary: ({ over, rating, highlighted }) =>
      over ? `Rating: ${[...rating].join(" ") || "no letters"}` : `${highlighted.length} beads are in words.`,
    advice: () => "",
  },

  wordmove: {
    /** The first click selects a letter, and the second moves it. */
    click(cell, selected, isLetter) {
      if (!selected) return { select: isLetter ? cell : null };
      return String(cell) === String(selected) ? { select: null } : { move: { type: "move", from: selected, to: cell } };
    },
    summary: ({ word_points, words, crossings, points, next_letter_count }) =>
      `${word_points} word points × (${words.length} words + ${crossings} crossings) = ${number(points)}. ` +
      `The next batch has ${next_letter_count} letters.`,
    advice({ state, words }) {
      if (state.board.join("").includes(".")) return "";
      if (words.length > 0) return "submit";
      return state.can_scramble ? "scramble" : "hint";
    },
  },
};

export const fullBoard = {
  submit: "The board is full. Submit to make room, or ask for a Hint.",
  scramble: "The board is full. Try Scramble, or ask for a Hint.",
  hint: "The board is full, but a word can still be made. Ask for a Hint.",
};
