// The report's game viewer. In the report it follows board.js, in one script.

const byId = (id) => document.getElementById(id);
const games = [...document.querySelectorAll("script.game")].map((script) => JSON.parse(script.textContent));
const [choice, turn] = [byId("choice"), byId("turn")];
const board = new Board(byId("board"));

function write(texts) {
  for (const [id, text] of Object.entries(texts)) {
    byId(id).textContent = text;
    byId(id).hidden = !text;
  }
}

function show() {
  // A frame holds only what changed. Each row has its letters, its lit columns and the words that start in it.
  const frame = Object.assign({}, ...games[choice.value].frames.slice(0, turn.valueAsNumber + 1));
  const byRow = (part) => Object.keys(frame).filter((key) => RegExp(`^${part}\\d+$`).test(key)).map((key) => frame[key]);
  const highlighted = byRow("l").flatMap((cols, row) => cols.map((col) => [row, col]));
  board.draw(byRow("r"), { highlighted, selected: frame.moved });
  const [points, score] = [frame.points, frame.score].map((number) => number.toLocaleString("en"));
  const status = `Turn ${turn.value} of ${turn.max}: points ${points}, score ${score}`;
  const places = Map.groupBy(byRow("w").join(" ").split(" ").filter(Boolean), (word) => word);
  const words = [...places].map(([word, { length }]) => (length > 1 ? `${word}\u00a0×${length}` : word)).join(", ");
  write({ action: frame.action, status, words, note: frame.note });
}

function goTo(number) {
  turn.value = number;
  show();
}

function choose(number = 0) {
  const { title, ending, reason, path, link, failure, frames } = games[choice.value];
  write({ title, ending, reason, path });
  byId("link").href = link;
  Object.assign(byId("failure"), { href: `#${failure}`, hidden: !failure });
  turn.max = frames.length - 1;
  goTo(number);
}

games.forEach((game, index) => {
  if (game.bot !== games[index - 1]?.bot) choice.append(Object.assign(document.createElement("optgroup"), { label: game.bot }));
  choice.lastChild.append(new Option(game.option, index));
});
choice.onchange = () => choose();
turn.oninput = show;
byId("back").onclick = () => goTo(turn.valueAsNumber - 1);
byId("next").onclick = () => goTo(turn.valueAsNumber + 1);
// After Back, a browser would restore the controls without telling the page. So they opt out, and the page does it.
addEventListener("click", ({ target }) => target.closest("a") && history.replaceState([choice.value, turn.value], ""));
const [chosen, reached] = games[history.state?.[0]] ? history.state : [0, 0];
choice.value = chosen;
choose(reached);
