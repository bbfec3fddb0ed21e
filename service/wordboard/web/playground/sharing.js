// A record as a link and as a file.

import { isolated } from "./wording.js";

/** The record goes after the "#", compressed, so it is never sent to a server. */
export async function toLink(record) {
  const bytes = new Uint8Array(await pipe(JSON.stringify(record), new CompressionStream("deflate")).arrayBuffer());
  return new URL(`#${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))}`, location.href).href;
}

export async function fromLink(hash) {
  try {
    const bytes = Uint8Array.from(atob(decodeURIComponent(hash.slice(1))), (char) => char.charCodeAt(0));
    return await pipe(bytes, new DecompressionStream("deflate")).json();
  } catch {
    throw new Error("This link is damaged or cut short.");
  }
}

const pipe = (data, stream) => new Response(new Blob([data]).stream().pipeThrough(stream));

export function toFile(record) {
  const href = URL.createObjectURL(new Blob([JSON.stringify(record)], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `${record.game}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export async function fromFile(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8";
  try {
    return JSON.parse(new TextDecoder(encoding).decode(bytes));
  } catch {
    throw new Error(`${isolated(file.name)} is not a saved game, or is cut short: it is not JSON.`);
  }
}
