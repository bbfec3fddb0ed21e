// The seeds of a player's first puzzles. At every level, each opens with at most six words, and none that is awkward
// comes up on the way to its finish. Those of one step open with everyday words alone.

import { keys } from "./shelf.js";

export const CALM_SEEDS = [
  7, 16, 19, 31, 54, 150, 156, 180, 183, 196, 210, 249, 272, 280, 305, 361, 390, 405,
  418, 490, 495, 498, 519, 533, 539, 572, 591, 714, 737, 738, 739, 741, 778, 781, 784, 787,
].map(String);

/**
 * One that this player has not met, for as long as any is left.
 * @type {(current?: string) => string | undefined}
 */
export function calmSeed(current) {
  const stored = keys().join();
  const fresh = CALM_SEEDS.filter((seed) => seed !== current && !stored.includes(`"${seed}"`));
  return fresh[Math.floor(Math.random() * fresh.length)];
}
