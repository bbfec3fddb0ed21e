// The report's game viewer. In the report it follows board.js, in one script.

const byId = (id) => document.getElementById(id);
const games = JSON.parse(byId("games").textContent);
const [choice, turn] = [byId("choice"), byId("turn")];
const board = new Board(byId("board"));

function show() {
  const game = games[choice.selectedIndex];
  turn.max = game.frames.length - 1;
  const frame = game.frames[turn.value];
  board.draw(frame.board, { highlighted: frame.highlighted, selected: frame.moved });
  const [points, score] = [frame.points, frame.score].map((number) => number.toLocaleString("en"));
  byId("status").textContent = `Turn ${turn.value} of ${turn.max}: ${points} points, score ${score}`;
  byId("words").textContent = frame.words;
  byId("reason").textContent = game.reason;
}

function goTo(number) {
  turn.value = number;
  show();
}

choice.append(...games.map((game) => new Option(game.title)));
choice.onchange = () => goTo(0);
turn.oninput = show;
byId("back").onclick = () => goTo(turn.valueAsNumber - 1);
byId("next").onclick = () => goTo(turn.valueAsNumber + 1);
goTo(0);
