// Connects the controls to the session. The page holds no rules: the service judges every move.

import { animate } from "./animate.js";
import { get, lastCall } from "./api.js";
import { games } from "./games.js";
import { listen } from "./input.js";
import { best, fromFile, fromLink, toFile, toLink } from "./keeping.js";
import { Session } from "./session.js";
import { board, draw, ui } from "./view.js";

let session;
let catalogue;
let busy = false;
const focus = { selected: null, hintShown: false };

/** Do one thing at a time: while a request is out, everything else is ignored. A task may return events. */
async function perform(task, waiting = "Verifying…") {
  if (busy) return;
  ui.board.ariaBusy = busy = true;
  ui.status.textContent = waiting;
  ui.problem.textContent = "";
  ui.link.hidden = true;
  focus.selected = null;
  let events;
  try {
    events = await task();
  } catch (error) {
    ui.problem.textContent = error.message;
  }
  ui.board.ariaBusy = busy = false;
  ui.status.textContent = "";
  ui.curl.textContent = lastCall;
  if (session) draw(session, focus);
  if (events) animate(board, events);
}

function play(move) {
  if (session.stopped) return;
  perform(async () => {
    const events = await session.play(move);
    if (session.final) keepBest();
    return events;
  });
}

function select(cell) {
  if (busy || session.final) return;
  focus.selected = cell;
  draw(session, focus);
}

const keepBest = () => void best(session.game, session.position.state.dictionary, session.position.score);

function begin(next) {
  session = next;
  focus.hintShown = false;
  ui.game.value = session.game;
  ui.dictionary.value = session.position.state.dictionary;
}

async function deal() {
  begin(await Session.deal(ui.game.value, { seed: ui.seed.value || undefined, dictionary: ui.dictionary.value }));
  history.replaceState(null, "", location.pathname);
}

async function open(record) {
  if (!Object.hasOwn(games, record?.game)) throw new Error('This is not a record: its "game" is missing or unknown.');
  begin(await Session.load(record));
}

function dealWithDefaults() {
  ui.dictionary.value = catalogue.games.find(({ id }) => id === ui.game.value).default_dictionary;
  return deal();
}

/** The session's record, with the checksum that pins its dictionary. */
function record() {
  const { sha256 } = catalogue.dictionaries.find(({ id }) => id === session.record.dictionary);
  return { ...session.record, dictionary_sha256: sha256 };
}

listen(board, {
  click(cell) {
    const { move, select: chosen } = games[session.game].click(cell, focus.selected, board.letterAt(cell) !== ".");
    if (move) play(move);
    else select(chosen);
  },
  mark: (at) => session.game === "wordmove" && play({ type: "mark", at }),
  cancel: () => select(null),
});

ui.deal.onsubmit = (event) => {
  event.preventDefault();
  perform(deal);
};
ui.game.onchange = () => (busy ? (ui.game.value = session.game) : perform(dealWithDefaults));
ui.submit.onclick = () => play({ type: "submit" });
ui.scramble.onclick = () => play({ type: "scramble" });
ui.mark.onclick = () => play({ type: "mark", at: focus.selected });
ui.stop.onclick = () =>
  perform(() => {
    session.stopped = true;
    keepBest();
  });
ui.hint.onclick = () =>
  perform(async () => {
    await session.askForHint();
    focus.hintShown = true;
  }, "Searching…");
ui.follow.onclick = () => play(session.hint.line[0]);
ui.undo.onclick = () => perform(() => session.goTo(session.stopped ? session.turn : session.turn - 1));
ui.redo.onclick = () => perform(() => session.play(session.moves[session.turn]));
ui.timeline.onchange = () => perform(() => session.goTo(ui.timeline.valueAsNumber));
ui.save.onclick = () => toFile(record());
ui.load.onclick = () => ui.file.click();
ui.file.onchange = async () => {
  await perform(async () => open(await fromFile(ui.file.files[0])));
  ui.file.value = "";
};
ui.share.onclick = async () => {
  Object.assign(ui.link, { value: await toLink(record()), hidden: false }).select();
  navigator.clipboard?.writeText(ui.link.value).then(() => (ui.status.textContent = "The link is copied."), () => {});
};
const openLink = async () => open(await fromLink(location.hash));
window.onhashchange = () => location.hash && perform(openLink);

perform(async () => {
  catalogue = Object.assign(...(await Promise.all([get("v1/games"), get("v1/dictionaries")])));
  ui.dictionary.append(...catalogue.dictionaries.map(({ id }) => new Option(id, id)));
  try {
    if (location.hash) await openLink();
  } finally {
    if (!session) await dealWithDefaults();
  }
});
