// Plays both golden games with the generated TypeScript types:  node play.js URL GOLDEN_FOLDER

import { readFileSync } from "node:fs";
import createClient from "openapi-fetch";
import type { components, paths } from "./wordboard.js";

type Schemas = components["schemas"];
const [baseUrl, folder] = process.argv.slice(2);
const api = createClient<paths>({ baseUrl });
const golden = (name: string) => JSON.parse(readFileSync(`${folder}/${name}.json`, "utf8"));

const excelsior: Schemas["ExcelsiorRecord"] = golden("excelsior");
let beads = (await api.POST("/v1/excelsior/new", { body: { seed: excelsior.seed } })).data!;
for (const move of excelsior.moves) {
  beads = (await api.POST("/v1/excelsior/move", { body: { state: beads.state, move } })).data!;
}
const { error } = await api.POST("/v1/excelsior/move", { body: { state: beads.state, move: { from: [1, 1] } } });
console.log(beads.score, error?.code);

const wordmove: Schemas["WordMoveRecord"] = golden("wordmove");
let state = (await api.POST("/v1/wordmove/new", { body: { seed: wordmove.seed } })).data!.state;
let submitted = 0;
for (const move of wordmove.moves) {
  const turn: Schemas["WordMoveTurn"] = (await api.POST("/v1/wordmove/move", { body: { state, move } })).data!;
  for (const event of turn.events) if (event.type === "submit") submitted += event.points;
  state = turn.state;
}
console.log(submitted);

// @ts-expect-error: the types are tight enough to refuse the other game's move.
const wrong: Schemas["ExcelsiorMove"] = { type: "submit" };
