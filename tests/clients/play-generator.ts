// Plays both golden games with OpenAPI Generator's typescript-fetch client:  node play-generator.js URL GOLDEN_FOLDER

import { strict as assert } from "node:assert";
import { readFileSync } from "node:fs";
import { Configuration, ExcelsiorApi, ProblemFromJSON, ResponseError, WordmoveApi } from "./client";
import type { ExcelsiorRecord, WordMoveRecord } from "./client";

const [basePath, folder] = process.argv.slice(2);
const configuration = new Configuration({ basePath });
const golden = (name: string) => JSON.parse(readFileSync(`${folder}/${name}.json`, "utf8"));

async function playExcelsior({ seed, moves }: ExcelsiorRecord) {
  const api = new ExcelsiorApi(configuration);
  let position = await api.excelsiorNew({ newRequest: { seed, dictionary: null } });
  for (const move of moves) {
    position = await api.excelsiorMove({ excelsiorMoveRequest: { state: position.state, move } });
  }
  try {
    await api.excelsiorMove({ excelsiorMoveRequest: { state: position.state, move: moves[0] } });
  } catch (error) {
    assert(error instanceof ResponseError);
    console.log(position.score, ProblemFromJSON(await error.response.json()).code);
  }
}

async function playWordMove({ seed, moves }: WordMoveRecord) {
  const api = new WordmoveApi(configuration);
  let { state } = await api.wordmoveNew({ newRequest: { seed } });

  const [best] = (await api.wordmoveSuggest({ wordMoveSuggestRequest: { state } })).suggestions;
  const followed = await api.wordmoveMove({ wordMoveMoveRequest: { state, move: best.line[0] } });
  assert.deepEqual(followed.words, best.words);

  let submitted = 0;
  for (const move of moves) {
    const turn = await api.wordmoveMove({ wordMoveMoveRequest: { state, move } });
    for (const event of turn.events) if (event.type === "submit") submitted += event.points;
    state = turn.state;
  }
  console.log(submitted);
}

playExcelsior(golden("excelsior")).then(() => playWordMove(golden("wordmove")));
