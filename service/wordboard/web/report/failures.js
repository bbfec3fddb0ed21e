// A failure in the report opens with its log scrolled to the cause, and a link to it opens it.

const ROOM_ABOVE = 0.6; // of the log's height, since Python's stack comes before its error

for (const failure of document.querySelectorAll("details.forfeit")) {
  const [log, cause] = [failure.querySelector("pre"), failure.querySelector("mark")];
  const showCause = () => log && cause && log.scrollTo(0, cause.offsetTop - ROOM_ABOVE * log.clientHeight);
  failure.addEventListener("toggle", showCause);
  showCause();
}

const openLinked = (/** @type {string} */ hash) => document.getElementById(hash.slice(1))?.setAttribute("open", "");

document.querySelector("a#failure")?.addEventListener("click", ({ target }) => openLinked(/** @type {HTMLAnchorElement} */ (target).hash));
openLinked(location.hash);
