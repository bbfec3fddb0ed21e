// Prints the changes between two contracts, as JSON files, that would break a client of the first.

import { readFileSync } from "node:fs";
import { apiCompare } from "api-smart-diff";

const [before, after] = process.argv.slice(2).map((path) => JSON.parse(readFileSync(path, "utf8")));
const report = console.log;

for (const { type, action, path } of apiCompare(before, after).diffs) {
  // Generated clients name their functions after operation ids.
  if (type === "breaking" || path.at(-1) === "operationId") report(action, path.join(" "));
}

// What api-smart-diff cannot know: requests are strict, and states go back to replicas of either release.
for (const [name, was] of Object.entries(before.components.schemas)) {
  const now = after.components.schemas[name];
  const [old, current] = [was, now].map((schema) => Object.keys(schema?.properties ?? {}));
  if (!now) report("remove", name);
  for (const field of old) if (!current.includes(field)) report("remove", name, field);
  for (const field of current) if (name.endsWith("State") && !old.includes(field)) report("add", name, field);
}
