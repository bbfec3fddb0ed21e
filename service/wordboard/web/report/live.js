// Keeps the live page up to date, and says so when it cannot.

const RELOAD_MS = 5000;
const PATIENCE_MS = 15_000;
// A run writes the page every 20 seconds. The rest allows for a slow upload, and for clocks that differ.
const STALE_MS = 120_000;

const onDisk = location.protocol === "file:";

/**
 * The answer to a request, or null if it failed in any way.
 * @param {string} url
 * @param {string} method
 */
async function request(url, method) {
  try {
    const response = await fetch(url, { method, cache: "no-store", signal: AbortSignal.timeout(PATIENCE_MS) });
    return response.ok ? await response.text() : null;
  } catch {
    return null;
  }
}

/**
 * An organiser may publish only the live folder, so the link is kept only if it leads somewhere.
 * @param {Document} page
 */
async function checkReportLink(page) {
  const [link, unlinked] = ["report", "unlinked"].map((id) => page.getElementById(id));
  if (!link || !unlinked || onDisk) return;
  link.hidden = (await request("../report.html", "HEAD")) === null;
  unlinked.hidden = !link.hidden;
}

/** @param {boolean} loaded Whether the last try at loading the page worked. */
function warnIfStale(loaded) {
  const { state, updated = "" } = document.getElementById("state")?.dataset ?? {};
  const [warning, activity] = ["stale", "activity"].map((id) => document.getElementById(id));
  const silent = state === "running" && Date.now() - Date.parse(updated) > STALE_MS;
  if (!warning || !activity || (loaded && !silent)) return;
  const cause = loaded ? "The run may have been killed, or this copy is not being updated." : "The page cannot be loaded.";
  warning.textContent = `Stale: no news since ${new Date(updated).toLocaleString()}. ${cause} Still trying.`;
  warning.hidden = false;
  activity.hidden = true;
}

/** The page is fetched and swapped in, because a reload that fails leaves no script to try again. */
async function refresh() {
  const page = new DOMParser().parseFromString((await request(location.href, "GET")) ?? "", "text/html");
  const loaded = page.getElementById("state") !== null;
  if (loaded) {
    await checkReportLink(page);
    // An unchanged page is left alone, so that the reader keeps their selection and focus.
    if (page.body.innerHTML !== document.body.innerHTML) document.body.replaceWith(page.body);
  }
  warnIfStale(loaded);
  setTimeout(refresh, RELOAD_MS);
}

warnIfStale(true);
void checkReportLink(document);
// A browser does not let a page fetch from the disk.
setTimeout(onDisk ? () => location.reload() : refresh, RELOAD_MS);
