// Prints the changes between two contracts, as JSON files, that would break a client of the first.

import { readFileSync } from "node:fs";
import { apiCompare } from "api-smart-diff";

// api-smart-diff takes a description beside a $ref for another schema.
const undescribed = (key, value) => (key === "description" && typeof value === "string" ? undefined : value);
const [before, after] = process.argv.slice(2).map((path) => JSON.parse(readFileSync(path, "utf8"), undescribed));
const report = console.log;

// It also takes "or null" for another type. So null is taken out of requests' fields, and compared here.
function takeOutNulls(contract) {
  const nullable = [];
  for (const [name, { properties }] of Object.entries(contract.components.schemas)) {
    if (!/(Request|Record)$/.test(name)) continue;
    for (const [field, { type, oneOf, ...rest }] of Object.entries(properties)) {
      if (oneOf?.length === 2 && oneOf[1].type === "null") properties[field] = { ...rest, ...oneOf[0] };
      else if (type?.length === 2 && type[1] === "null") properties[field].type = type[0];
      else continue;
      nullable.push(`${name} ${field}`);
    }
  }
  return nullable;
}
const [wasNullable, isNullable] = [before, after].map(takeOutNulls);
for (const field of wasNullable) if (!isNullable.includes(field)) report("remove null", field);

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
