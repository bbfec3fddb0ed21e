// The lines on the board: each word's path, and the arrow of a move. A cell is one unit wide.

/**
 * @typedef {[number, number]} Cell
 * @typedef {{ word: string, cells: Cell[] }} Word
 * @typedef {{ from?: Cell, to?: Cell, at?: Cell }} Move
 */

const COLOURS = ["#4cc9f0", "#ff8f6b", "#7ddf8a", "#c3a1ff", "#f5f1e6", "#2fd4bd", "#ff6b7f", "#7f9dff", "#d7e65c", "#d9a679"];

/** @type {Map<string, string>} */
let colours = new Map();

/**
 * A colour for each spelling. One that stays on the board keeps its own.
 * @type {(words: Word[]) => Map<string, string>}
 */
export function colour(words) {
  colours = new Map([...colours].filter(([spelling]) => words.some(({ word }) => word === spelling)));
  for (const { word } of words) {
    const taken = [...colours.values()];
    if (!colours.has(word)) colours.set(word, COLOURS.find((each) => !taken.includes(each)) ?? COLOURS[taken.length % COLOURS.length]);
  }
  return colours;
}

/**
 * As on a metro map: words that join the same two beads run side by side.
 * @type {(svg: Element, shown: { words?: Word[], traced?: Word, hinted?: Cell[] }) => void}
 */
export function drawPaths(svg, { words = [], traced, hinted = [] }) {
  const links = words.flatMap(({ word, cells }) => cells.slice(1).map((to, index) => ({ word, ends: [cells[index], to] })));
  const lanes = [...Map.groupBy(links, ({ ends }) => String(ends)).values()].flatMap((shared) => {
    const spellings = [...new Set(shared.map(({ word }) => word))].sort();
    const width = Math.min(0.11, 0.5 / spellings.length);
    return spellings.map((word, lane) => {
      const aside = (lane - (spellings.length - 1) / 2) * width;
      return path(shared[0].ends, { stroke: colours.get(word), "stroke-width": 0.78 * width, transform: `translate(${aside} ${aside})` });
    });
  });
  svg.replaceChildren(...lanes);
  if (traced) svg.append(path(traced.cells, { class: "chosen", stroke: colours.get(traced.word) }));
  else if (hinted.length > 0) svg.append(path(hinted, { class: "wanted" }));
}

/**
 * Each move's name is its arrow's class. A move with no two ends has a ring, or nothing.
 * @type {(svg: Element, moves: Record<string, Move | undefined>) => void}
 */
export function drawArrows(svg, moves) {
  const shapes = Object.entries(moves).flatMap(([name, { from, to, at } = {}]) => {
    if (at) return [shape("circle", { class: name, cx: at[1], cy: at[0], r: 0.55 })];
    if (!from || !to) return [];
    const [down, right] = [to[0] - from[0], to[1] - from[1]];
    const transform = `translate(${from[1]} ${from[0]}) rotate(${(Math.atan2(down, right) * 180) / Math.PI})`;
    // It starts clear of the letter that moves.
    const tip = Math.hypot(down, right) - 0.18;
    const d = `M0.28 -0.065H${tip - 0.3}v-0.14l0.3 0.205l-0.3 0.205v-0.14H0.28Z`;
    return [shape("path", { class: name, d, transform })];
  });
  svg.replaceChildren(...shapes);
}

/** @type {(cells: Cell[], attributes: object) => Element} */
const path = (cells, attributes) => shape("polyline", { points: cells.map(([row, col]) => [col, row]).join(" "), ...attributes });

/** @type {(tag: string, attributes: object) => Element} */
function shape(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}
