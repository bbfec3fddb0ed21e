// All that the page asks of the service. Every call is pure, so any call can be sent again.

const TRIES = 3;
const PATIENCE_S = 15;
const SEARCH_PATIENCE_S = 90;
const LONGEST_PAUSE_S = 5;
const ASK_AGAIN_S = 10;
const EFFORTS = ["off", "low", "normal", "high"];

/** A field that each call's answer has. Without it, the answer came from something else on the way. */
const PROOF = {
  games: "games",
  dictionaries: "dictionaries",
  "legal-moves": "moves",
  suggest: "suggestions",
  hint: "line",
  puzzle: "solution",
  review: "missed",
};

/** The service said no, and would again. It has the problem's `code`, and its `index` or `errors` if any. */
export class Refusal extends Error {
  constructor({ detail, code, index, errors }) {
    super(detail);
    Object.assign(this, { code, index, errors });
  }
}

/** There was no good answer, but there may be one later. `pause` is the seconds to wait before trying again. */
export class Outage extends Error {
  constructor(message, pause = Infinity) {
    super(message);
    this.pause = pause;
  }
}

/** `{ games, dictionaries, max_effort }`, once `loadCatalogue` has succeeded. */
export let catalogue = null;

/** The last `post`, as a command to paste into a shell. */
export let lastCall = "";

let stopper = new AbortController();

export async function loadCatalogue() {
  catalogue ??= Object.assign(...(await Promise.all([ask("v1/games"), ask("v1/dictionaries")])));
}

/** The catalogue lists a game once for each of its `rules` numbers. */
export const editions = (game) => catalogue.games.filter(({ id }) => id === game);

/** Whether the operator allows searches of this effort. */
export const canSearch = (effort) => EFFORTS.indexOf(catalogue.max_effort) >= EFFORTS.indexOf(effort);

export function post(game, call, body) {
  const quote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  lastCall = `curl ${quote(new URL(`v1/${game}/${call}`, location.href).href)} -d ${quote(JSON.stringify(body))}`;
  return postAside(game, call, body);
}

/** A call that nothing waits for, and that `lastCall` leaves out. */
export const postAside = (game, call, body) =>
  ask(`v1/${game}/${call}`, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

/**
 * What `find` gives for a key, kept in the map `known`. Nothing waits for it, so this gives null until it has called `whenKnown`.
 * After a failure it is asked for again, but not at once.
 */
export function inBackground(known, key, find, whenKnown) {
  if (!known.has(key)) {
    known.set(key, null);
    find()
      .then((found) => known.set(key, found))
      .then(whenKnown, () => setTimeout(() => known.delete(key), 1000 * ASK_AGAIN_S));
  }
  return known.get(key);
}

/** End every call that is out. */
export function cancel() {
  stopper.abort();
  stopper = new AbortController();
}

/** Paths are relative, so the page works under any prefix. */
async function ask(path, options) {
  const stopped = stopper.signal;
  for (let tries = 1; ; tries++) {
    try {
      return await askOnce(path, options, stopped);
    } catch (error) {
      if (!(error instanceof Outage) || error.pause > LONGEST_PAUSE_S || tries === TRIES) throw error;
      await new Promise((resume) => {
        setTimeout(resume, 1000 * error.pause);
        stopped.addEventListener("abort", resume);
      });
    }
  }
}

async function askOnce(path, options, stopped) {
  const call = path.split("/").at(-1);
  const late = AbortSignal.timeout(1000 * (["hint", "puzzle", "review"].includes(call) ? SEARCH_PATIENCE_S : PATIENCE_S));
  const answer = await fetch(path, { ...options, signal: AbortSignal.any([stopped, late]) }).catch(() => null);
  const body = await answer?.json().catch(() => null);
  if (answer?.ok && body?.[PROOF[call] ?? "state"]) return body;

  if (stopped.aborted) throw new Outage("Cancelled.");
  if (late.aborted) throw new Outage("The service is taking too long.");
  const pause = Number(answer?.headers.get("Retry-After") ?? 0.3) || 0;
  if (!answer) throw new Outage("The service cannot be reached.", pause);
  if (answer.ok) throw new Outage("The service's answer was damaged on its way.", pause);
  if (answer.status === 429) throw new Outage("The service is busy.", pause);
  if (answer.status >= 500 || !body?.code) throw new Outage(`The service failed, with status ${answer.status}.`, pause);
  throw new Refusal(body);
}
