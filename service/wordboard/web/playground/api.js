// All that the page asks of the service.

/** The last POST, as a command to paste into a shell. */
export let lastCall = "";

export const get = (path) => ask(path);

export function post(game, call, body) {
  const [path, json] = [`v1/${game}/${call}`, JSON.stringify(body)];
  lastCall = `curl ${new URL(path, location.href)} -d '${json.replaceAll("'", "'\\''")}'`;
  return ask(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: json });
}

/** The answer, or an Error with the problem's `detail`, which is written for people. */
async function ask(path, options) {
  const answer = await fetch(path, options).catch(() => {
    throw new Error("The service cannot be reached. Nothing is lost; try again.");
  });
  const body = await answer.json().catch(() => ({}));
  if (!answer.ok) throw new Error(body.detail ?? `The service answered ${answer.status}.`);
  return body;
}
