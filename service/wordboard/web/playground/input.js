// Mouse, touch and keyboard on the board.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export function listen(board, { click, mark, cancel }) {
  const on = (type, handle) =>
    board.element.addEventListener(type, (event) => {
      const { row, col } = event.target.dataset;
      if (row) handle([Number(row), Number(col)], event);
    });

  on("click", click); // Enter and Space click a button too
  on("dblclick", mark);
  board.element.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    cancel();
  });
  on("keydown", ([row, col], event) => {
    if (event.key in ARROWS) {
      event.preventDefault();
      board.at([row + ARROWS[event.key][0], col + ARROWS[event.key][1]])?.focus();
    } else if (event.key === "Escape") cancel();
    else if (event.key.toLowerCase() === "m" && !event.ctrlKey && !event.metaKey) mark([row, col]);
  });
}
