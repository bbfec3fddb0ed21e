// Connects the controls to the actions: each goes through the queue, and the page is drawn after it.

import * as actions from "./actions.js";
import { state } from "./actions.js";
import { animate } from "./animate.js";
import { cancel } from "./api.js";
import { listen } from "./input.js";
import { drawList } from "./list.js";
import { upTo } from "./play.js";
import { Queue } from "./queue.js";
import { toFile, toLink } from "./sharing.js";
import { keyOf } from "./shelf.js";
import { board, draw, ui } from "./view.js";

const queue = new Queue({ onChange: redraw, onError: (error) => (state.problem = error) });

function redraw() {
  draw(state, queue);
  animate(board, state.events.splice(0));
  if (ui.shelf.open) drawList(ui.deals, state.play, { open: (stored) => run(() => actions.reopen(stored)), redraw });
}

function run(task) {
  state.notice = state.problem = null;
  queue.add(task);
}

/** For what is meant for the deal on show, and would be wrong on one that opens while it waits. */
function onBoard(task) {
  const dealt = keyOf(state.play.record);
  run(() => {
    if (keyOf(state.play.record) === dealt) return task();
    throw new Error("A click was meant for the board before this one, so it was not played.");
  });
}

listen(board, {
  click: (gesture) => onBoard(() => actions.click(gesture, redraw)),
  // It is part of its first click, so it clears none of that click's messages.
  doubleClick: (gesture) => queue.stalled || queue.add(() => actions.doubleClick(gesture)),
  mark: (cell) => onBoard(() => actions.mark(cell)),
  cancel: () => run(() => actions.select(null)),
});

const buttons = {
  submit: () => actions.move({ type: "submit" }),
  scramble: () => actions.move({ type: "scramble" }),
  mark: actions.mark,
  stop: actions.askToStop,
  cash: actions.submitAndStop,
  quit: actions.stop,
  undo: actions.undo,
  redo: actions.redo,
  hint: actions.hint,
  solve: actions.askSolver,
  follow: actions.follow,
  back: actions.back,
};
for (const [id, action] of Object.entries(buttons)) ui[id].onclick = () => onBoard(action);

ui.cancel.onclick = cancel;
ui.retry.onclick = () => {
  state.problem = null;
  queue.resume();
};

// A control's value is read at once, because the page may be drawn again before its task runs.
ui.timeline.onchange = () => onBoard(actions.goTo.bind(null, ui.timeline.valueAsNumber));
ui.game.onchange = () => run(actions.switchTo.bind(null, ui.game.value));
ui.load.onclick = () => ui.file.click();
ui.file.onchange = () => {
  if (ui.file.files[0]) run(actions.load.bind(null, ui.file.files[0]));
  ui.file.value = "";
};

/** The Dictionary box is for the game on show, and not for one that is still opening. */
function deal(seed) {
  const game = ui.game.value;
  const dictionary = game === state.play?.game ? ui.dictionary.value : undefined;
  delete ui.seed.dataset.typed;
  run(() => actions.deal(game, { seed, dictionary }));
}
ui.seed.oninput = () => (ui.seed.dataset.typed = "");
ui.new.onclick = () => deal("typed" in ui.seed.dataset ? ui.seed.value : "");
ui.dictionary.onchange = () => deal(ui.seed.value);
ui.deal.onsubmit = (event) => {
  event.preventDefault();
  deal(ui.seed.value);
};

// These need no service, so they do not wait in the queue.
ui.save.onclick = () => toFile(state.play.record);
ui.share.onclick = () => share(state.play.record, "This link has every move.");
ui.challenge.onclick = () => share(upTo(state.play.record, 0), "This link has the deal, and no moves.");
ui.copy.onclick = async () => {
  getSelection().selectAllChildren(ui.curl);
  ui.copied.textContent = await copy(ui.curl.textContent);
};

async function share(record, text) {
  ui.link.value = await toLink({ ...record, meta: {} });
  ui.sharing.hidden = false;
  ui.link.select();
  ui.shared.textContent = `${text} ${await copy(ui.link.value)}`;
}

/** There is no clipboard on plain HTTP, except on localhost. */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return "It is copied.";
  } catch {
    return "It is selected, for you to copy.";
  }
}

ui.shelf.ontoggle = window.onstorage = redraw;
// A link pasted into this tab, and the browser's Back button after that.
window.onpopstate = ({ state: entry }) => run(entry && !location.hash ? () => actions.reopen(entry.plays[0]) : actions.start);
run(actions.start);
