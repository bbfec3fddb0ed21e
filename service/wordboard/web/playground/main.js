// Connects the controls to the actions: each goes through the queue, and the page is drawn after it.

import * as actions from "./actions.js";
import { ownPlay, state } from "./actions.js";
import { par } from "./advice.js";
import { animate } from "./animate.js";
import { canSearch, cancel } from "./api.js";
import { daysAfter, linkToDay, today } from "./daily.js";
import { ignoreRepeats, listen } from "./input.js";
import { fieldsOf, levels, nameOf, nextLevel } from "./levels.js";
import { drawList } from "./list.js";
import { upTo } from "./play.js";
import { Queue } from "./queue.js";
import { shareText, wordsScored } from "./result.js";
import { toFile, toLink } from "./sharing.js";
import { keyOf } from "./shelf.js";
import { noteOlderGames } from "./tries.js";
import { board, draw, ui } from "./view.js";

const PACE_MS = 700;

const queue = new Queue({ onChange: redraw, onError: (error) => (state.problem = error) });

/** The timer that plays a review's better line. */
let playing;

function redraw() {
  const { play, review } = state;
  draw({ ...state, playing, par: play && par(play, redraw), scored: play && !review ? wordsScored(play, redraw) : [] }, queue);
  animate(board, state.events.splice(0));
  if (ui.menu.open) drawList(ui.deals, ownPlay(), { open: (stored) => run(() => actions.reopen(stored)), redraw });
}

function run(task) {
  document.querySelector("dialog[open]")?.close();
  playing = clearInterval(playing);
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
  bank: () => actions.move({ type: "submit" }),
  scramble: actions.askToScramble,
  wipe: () => actions.move({ type: "scramble" }),
  mark: actions.mark,
  stop: actions.askToStop,
  cash: actions.submitAndStop,
  quit: actions.stop,
  dismiss() {}, // any press clears the question
  undo: actions.undo,
  redo: actions.redo,
  review: actions.review,
  onward: actions.nextMiss,
  leave: actions.endReview,
};
for (const [id, action] of Object.entries(buttons)) {
  // A click that waits in the queue is judged when its turn comes.
  const usable = () => ui[id].ariaDisabled !== "true";
  ui[id].onclick = () => (queue.running || usable()) && onBoard(() => usable() && action());
}

// It does what it said when it was pressed.
ui.hint.onclick = () => {
  const action = actions[ui.hint.value];
  onBoard(() => ui.hint.hidden || action());
};

ui.through.onclick = () => {
  if (playing) return run(() => {});
  onBoard(() => state.review && actions.rejoin());
  playing = setInterval(() => {
    if (queue.running) return;
    if (state.review && state.advice && !state.problem) return queue.add(actions.follow);
    playing = clearInterval(playing);
    redraw();
  }, PACE_MS);
};

ui.back.onclick = () => run(actions.back.bind(null, state.notice.left));
ui.today.onclick = () => run(() => actions.openDay(state.play.game, today()));
for (const [id, days] of Object.entries({ earlier: -1, later: 1 })) {
  const usable = () => state.play.level.day && ui[id].ariaDisabled !== "true";
  ui[id].onclick = () => run(() => usable() && actions.openDay(state.play.game, daysAfter(state.play.level.day, days)));
}
ui.cancel.onclick = cancel;
ui.retry.onclick = () => {
  state.problem = null;
  queue.resume();
};

// A control's value is read at once, because the page may be drawn again before its task runs.
ui.timeline.onchange = () => onBoard(actions.goTo.bind(null, ui.timeline.valueAsNumber));
ui.timeline.oninput = () => actions.peek(ui.timeline.valueAsNumber, redraw);
ui.games.onclick = ({ target }) => target.ariaPressed !== "true" && target.value && run(() => actions.switchTo(target.value));
ui.load.onclick = () => ui.file.click();
ui.file.onchange = () => {
  if (ui.file.files[0]) run(actions.load.bind(null, ui.file.files[0]));
  ui.file.value = "";
};

/** Another deal of the game on show. */
function deal(options) {
  const { game, record: { rules }, nextDictionary: dictionary } = state.play;
  run(() => actions.deal(game, { dictionary, rules, ...options }));
}

const levelNamed = (name) => levels(state.play.game, canSearch("normal")).find((level) => nameOf(level) === name);

ui.levels.onclick = ({ target }) => target.closest("button") && deal({ level: levelNamed(target.closest("button").value) });
ui.harder.onclick = () => queue.running || deal({ level: nextLevel(state.play.game, state.play.level, canSearch("normal")) });
ui.deal.onsubmit = (event) => {
  event.preventDefault();
  deal({ seed: ui.seed.value, level: levelNamed(ui.level.value), dictionary: ui.dictionary.value, rules: Number(ui.edition.value) });
};

// These need no service, so they do not wait in the queue.
ui.new.onclick = () => ui.chooser.showModal();
ui.more.onclick = () => {
  ui.menu.showModal();
  redraw();
};
ui.all.onchange = () => {
  actions.useAllWords(ui.all.checked);
  redraw();
};
ui.words.onclick = ({ target }) => {
  actions.trace(target.closest("button")?.value);
  redraw();
};
ui.save.onclick = () => toFile(ownPlay().written());
ui.share.onclick = async () => share(await toLink(ownPlay().written(fieldsOf(state.play.level).meta)));
ui.challenge.onclick = async () => share(await linkToDeal());
ui.tell.onclick = async () => share(shareText(state.play, par(state.play, redraw), await linkToDeal()));
ui.again.onclick = () => share(ui.link.value);
ui.copy.onclick = async () => {
  getSelection().selectAllChildren(ui.curl);
  ui.copied.textContent = await copy(ui.curl.textContent);
};

const linkToDeal = ({ game, record, start, level } = ownPlay()) =>
  level.day ? linkToDay(game, level.day) : toLink({ ...upTo(record, start), ...fieldsOf(level) });

async function share(text) {
  ui.menu.close();
  ui.sharing.showModal();
  ui.link.value = text;
  ui.link.select();
  ui.shared.textContent = await copy(text);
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

// A press on the backdrop closes a dialog.
addEventListener("click", ({ target, clientX: x, clientY: y }) => {
  const { left, right, top, bottom } = target.getBoundingClientRect();
  if (target.matches("dialog") && (x < left || x > right || y < top || y > bottom)) target.close();
});
window.onstorage = redraw;
// A link pasted into this tab, and the browser's Back button after that.
window.onpopstate = ({ state: entry }) => run(entry && !location.hash ? () => actions.reopen(entry.plays[0]) : actions.start);
noteOlderGames();
run(actions.start);
