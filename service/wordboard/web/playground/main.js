// Connects the controls to the actions: each goes through the queue, and the page is drawn after it.

import * as actions from "./actions.js";
import { state } from "./actions.js";
import { par } from "./advice.js";
import { animate } from "./animate.js";
import { cancel } from "./api.js";
import { ignoreRepeats, listen } from "./input.js";
import { fieldsOf, nameOf } from "./levels.js";
import { drawList } from "./list.js";
import { upTo } from "./play.js";
import { Queue } from "./queue.js";
import { toFile, toLink } from "./sharing.js";
import { keyOf } from "./shelf.js";
import { board, draw, ui } from "./view.js";

const queue = new Queue({ onChange: redraw, onError: (error) => (state.problem = error) });

function redraw() {
  draw({ ...state, par: state.play && par(state.play, redraw) }, queue);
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

ignoreRepeats(board);
listen(board, {
  click: (gesture) => onBoard(() => actions.click(gesture, redraw)),
  // It is part of its first click, so it clears none of that click's messages.
  doubleClick: (gesture) => queue.stalled || queue.add(() => actions.doubleClick(gesture)),
  mark: (cell) => onBoard(() => actions.mark(cell)),
  cancel: () => run(() => actions.select(null)),
});

const buttons = {
  submit: () => actions.move({ type: "submit" }),
  scramble: actions.askToScramble,
  wipe: () => actions.move({ type: "scramble" }),
  mark: actions.mark,
  stop: actions.askToStop,
  cash: actions.submitAndStop,
  quit: actions.stop,
  undo: actions.undo,
  redo: actions.redo,
  hint: actions.hint,
  follow: actions.follow,
  review: actions.review,
};
for (const [id, action] of Object.entries(buttons)) {
  // A click that waits in the queue is judged when its turn comes.
  const usable = () => ui[id].ariaDisabled !== "true";
  ui[id].onclick = () => (queue.running || usable()) && onBoard(() => usable() && action());
}

ui.back.onclick = () => run(actions.back.bind(null, state.notice.left));
ui.cancel.onclick = cancel;
ui.retry.onclick = () => {
  state.problem = null;
  queue.resume();
};

// A control's value is read at once, because the page may be drawn again before its task runs.
ui.timeline.onchange = () => onBoard(actions.goTo.bind(null, ui.timeline.valueAsNumber));
ui.all.onchange = () => run(actions.useAllWords.bind(null, ui.all.checked));
ui.game.onchange = () => run(actions.switchTo.bind(null, ui.game.value));
ui.load.onclick = () => ui.file.click();
ui.file.onchange = () => {
  if (ui.file.files[0]) run(actions.load.bind(null, ui.file.files[0]));
  ui.file.value = "";
};

/** The boxes are for the game on show, and not for one that is still opening. */
function deal(seed, level) {
  const game = ui.game.value;
  const boxes = game === state.play?.game && { level, dictionary: ui.dictionary.value, rules: Number(ui.edition.value) };
  delete ui.seed.dataset.typed;
  run(() => actions.deal(game, { seed, ...boxes }));
}

/** Whoever names a deal wants all of it, and not a puzzle from its end. */
const dealSeed = () => deal(ui.seed.value, state.play?.level.steps ? nameOf({}) : ui.level.value);

ui.seed.oninput = () => (ui.seed.dataset.typed = "");
ui.new.onclick = () => ("typed" in ui.seed.dataset ? dealSeed() : deal("", ui.level.value));
ui.harder.onclick = () => deal("", ui.harder.value);
ui.level.onchange = () => deal("typed" in ui.seed.dataset ? ui.seed.value : "", ui.level.value);
ui.dictionary.onchange = ui.edition.onchange = dealSeed;
ui.deal.onsubmit = (event) => {
  event.preventDefault();
  dealSeed();
};

// These need no service, so they do not wait in the queue.
ui.words.onclick = ({ target }) => {
  actions.trace(target.closest("button")?.value);
  redraw();
};
ui.save.onclick = () => toFile(state.play.written());
ui.share.onclick = () => share(state.play.written(fieldsOf(state.play.level).meta), "This link has every move.");
ui.challenge.onclick = () => share({ ...upTo(state.play.record, state.play.start), ...fieldsOf(state.play.level) }, "This link has the deal, and none of your moves.");
ui.copy.onclick = async () => {
  getSelection().selectAllChildren(ui.curl);
  ui.copied.textContent = await copy(ui.curl.textContent);
};

async function share(record, text) {
  ui.link.value = await toLink(record);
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
