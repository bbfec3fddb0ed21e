// Animation from a move's events. The new position is drawn first, so the player never waits for it to end.

const STEP_MS = 160;

export function animate(board, events) {
  if (matchMedia("(prefers-reduced-motion)").matches) return;
  let delay = 0;
  const show = (cell, keyframes) => board.at(cell).animate(keyframes, { duration: 2 * STEP_MS, delay, fill: "backwards" });

  for (const event of events) {
    switch (event.type) {
      case "slide":
      case "swap":
        travel(board, event.path);
        if (event.type === "swap") travel(board, event.path.toReversed());
        delay += STEP_MS;
        break;
      case "scramble":
        board.element.animate({ filter: ["blur(8px)", "none"] }, 2 * STEP_MS);
        break;
      case "word_made":
        for (const cell of event.cells) show(cell, { scale: [1, 1.12, 1] });
        break;
      case "submit":
        for (const cell of event.cells) show(cell, [{ backgroundColor: "#5fd38a", offset: 0 }]);
        delay += STEP_MS;
        break;
      case "game_over":
        for (const bead of board.element.querySelectorAll(".highlighted")) {
          const wave = 60 * (Number(bead.dataset.row) + Number(bead.dataset.col));
          bead.animate({ scale: [1, 1.22, 1] }, { duration: 3 * STEP_MS, delay: delay + 2 * STEP_MS + wave });
        }
        break;
      case "letter_added":
        show(event.at, { scale: [0, 1.15, 1] });
        delay += 15;
        break;
    }
  }
}

/** Bring the letter that is now at the end of a path along it. */
function travel(board, path) {
  const tile = board.at(path.at(-1));
  const translate = path
    .map((cell) => board.at(cell))
    .map((step) => `${step.offsetLeft - tile.offsetLeft}px ${step.offsetTop - tile.offsetTop}px`);
  // On its way it must not catch a click that is meant for the cell beneath.
  const keyframes = { translate, zIndex: [2, 2], pointerEvents: ["none", "none"] };
  tile.animate(keyframes, { duration: STEP_MS + 15 * path.length, easing: "ease-out" });
}
