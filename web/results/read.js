// A paste or a file into the pieces that are scanned. Of a huge one, the start and the end are kept.

import { limits } from "../engine/settings.js";
/** @import { Piece } from "../engine/stream.js" */

const CHUNK_BYTES = 1 << 22;
/** Of a longer line, only the word that was cut is left out. */
const CUT_LINE = 4096;

/** @param {string} text */
function countLines(text) {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/**
 * With a byte order mark, UTF-16 is decoded. Without one, its NULs fall away in cleaning.
 * @param {Blob} file
 */
async function* decode(file) {
  const mark = new Uint8Array(await file.slice(0, 2).arrayBuffer()).join();
  const decoder = new TextDecoder({ "255,254": "utf-16le", "254,255": "utf-16be" }[mark]);
  for (let at = 0; at < file.size; at += CHUNK_BYTES) {
    yield decoder.decode(await file.slice(at, at + CHUNK_BYTES).arrayBuffer(), {
      stream: at + CHUNK_BYTES < file.size,
    });
  }
}

/**
 * @param {string | Blob} paste
 * @param {() => Promise<void>} pause
 * @returns {Promise<Piece[]>}
 */
export async function readPieces(paste, pause) {
  const half = limits.logCharacters / 2;
  let start = "";
  let end = "";
  let skippedLines = 0;
  let isCut = false;
  for await (const text of typeof paste === "string" ? [paste] : decode(paste)) {
    await pause();
    const room = half - start.length;
    start += text.slice(0, room);
    end += text.slice(room);
    if (end.length > half) {
      skippedLines += countLines(end.slice(0, -half));
      end = end.slice(-half);
      isCut = true;
    }
  }
  if (!isCut) return [{ text: start + end, firstLine: 1 }];
  // Half of a path must not pass for a value, so the lines that were cut through are left out.
  const [tail, head] = [start.slice(-CUT_LINE), end.slice(0, CUT_LINE)];
  const stop =
    start.length - tail.length + (tail.lastIndexOf("\n") + 1 || tail.lastIndexOf(" ") + 1);
  const resume = head.indexOf("\n") + 1 || head.indexOf(" ") + 1 || head.length;
  skippedLines += countLines(head.slice(0, resume));
  return [
    { text: start.slice(0, stop), firstLine: 1 },
    { text: end.slice(resume), firstLine: 1 + countLines(start) + skippedLines },
  ];
}

/**
 * As `looks_binary` in src/matcher/lines.rs.
 * @param {string} text
 */
export function looksBinary(text) {
  const codes = Array.from(text.slice(0, 1 << 16), (character) => character.charCodeAt(0)).filter(
    Boolean,
  );
  const controls = codes.filter((code) => code < 7 || (code > 13 && code < 32 && code !== 27));
  return controls.length * 25 > codes.length || (!!text && !codes.length);
}
