// A Wordboard bot to start from. It plays both games, badly: make `choose` better.
//
//   wordboard check-bot 'exec:node bot.mjs'

import { createInterface } from "node:readline";

const SUBMIT = { type: "submit" };

function choose({ game, position, moves, turns_left }) {
  if (game === "wordmove" && position.words.length > 0) {
    // Points count only once they are submitted, but more words at once are worth far more.
    const emptyCells = [...position.state.board.join("")].filter((cell) => cell === ".").length;
    if (turns_left === 1 || emptyCells < 20) return SUBMIT;
  }
  const marks = moves.filter((move) => move.type === "mark");
  const choices = marks.length > 0 ? marks : moves;
  // Scattered by the turn, so that the same deal gives the same game.
  const scattered = Math.imul(position.state.turn + 1, 2654435761) >>> 8;
  return choices[scattered % choices.length];
}

// One message a turn; the input closes when the game ends.
for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  if (message.refused) console.error(message.refused.detail); // standard output is for moves alone
  console.log(JSON.stringify({ move: choose(message) }));
}
