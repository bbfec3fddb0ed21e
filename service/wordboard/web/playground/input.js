// Mouse, touch and keyboard.

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** The longest double click, as Windows and macOS set it. */
const DOUBLE_CLICK_MS = 500;

/** The buttons that a player presses again and again. */
const STEPPERS = '#undo, #redo, #earlier, #later, #hint[value="follow"]';

/** A run of clicks that starts on any other button is one click, whatever lies under the pointer by then. So is a held Enter. */
export function ignoreRepeats(board) {
  let last = {};
  const onClick = (event) => {
    // A button may click something itself, as Load does.
    if (!event.isTrusted) return;
    const button = !board.element.contains(event.target) && event.target.closest("button");
    if (event.detail > 1 && last.button && !(last.steps && button === last.button)) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { button, steps: button && button.matches(STEPPERS) };
  };
  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
}

export function listen(board, { click, doubleClick, mark, cancel }) {
  const on = (type, handle) =>
    board.element.addEventListener(type, (event) => {
      const { row, col } = event.target.dataset;
      if (row) handle([Number(row), Number(col)], event);
    });

  /** A click, and whether it was `doubled`. That is known once it has `waited`. */
  let gesture = null;
  let endWait = () => {};

  function double() {
    endWait();
    if (gesture.doubled) return;
    gesture.doubled = true;
    doubleClick(gesture);
  }

  // Enter and Space click a button too, with a `detail` of 0.
  on("click", (cell, { detail }) => {
    // Quick taps on two cells can count as a double click, so the cell must be the same.
    if (detail > 1 && String(cell) === String(gesture?.cell)) return double();
    endWait();
    const waited = detail > 0 && new Promise((resume) => setTimeout((endWait = resume), DOUBLE_CLICK_MS));
    click((gesture = { cell, waited, doubled: false }));
  });
  // While the first click's letter is on its way, the second finds only the board.
  board.element.addEventListener("click", ({ target, detail }) => target === board.element && detail === 2 && gesture && double());
  on("contextmenu", (_, event) => {
    event.preventDefault();
    cancel();
  });
  on("keydown", ([row, col], event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      event.preventDefault();
      const [down, right] = ARROWS[event.key];
      board.at([row + down, col + (board.element.dir === "rtl" ? -right : right)])?.focus();
    } else if (event.key === "Escape") cancel();
    else if (event.key.toLowerCase() === "m") mark([row, col]);
  });
}
