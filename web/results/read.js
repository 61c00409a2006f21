// A paste or a file into the pieces that are scanned. Of a huge one, the start and the end are kept.

import { limits } from "../engine/settings.js";
import { say } from "../say.js";
import { bytesOf, isArchive } from "./unpack.js";

/**
 * @import { Piece } from "../engine/scan/scan.js"
 * @typedef {{pieces: Piece[], trouble?: "unreadable" | "damaged" | "archive", isNotUtf8?: boolean}} Log
 */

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
 * @param {Log} log Notes why it ended early.
 */
async function* decode(file, log) {
  let decoder;
  try {
    for await (const chunk of bytesOf(file)) {
      // Its files would be read as one, with the wrong line numbers.
      if (!decoder && isArchive(chunk)) return void (log.trouble = "archive");
      const mark = chunk.slice(0, 2).join();
      decoder ??= new TextDecoder({ "255,254": "utf-16le", "254,255": "utf-16be" }[mark]);
      const text = decoder.decode(chunk, { stream: true });
      log.isNotUtf8 ||= text.includes("\ufffd");
      yield text;
    }
  } catch {
    log.trouble = decoder ? "damaged" : "unreadable";
  }
}

/**
 * @param {string | Blob} content
 * @param {() => Promise<void>} pause
 */
export async function readLog(content, pause) {
  /** @type {Log} */
  const log = { pieces: [] };
  log.pieces = await toPieces(
    typeof content === "string" ? [content] : decode(content, log),
    pause,
  );
  return log;
}

/**
 * What the reader must know of how a log was read, and whether it had any text.
 * @param {Log} log
 * @param {string} name
 * @param {boolean} hasMatch A program's dump may hold a known message.
 */
export function remarksOn({ pieces, trouble, isNotUtf8 }, name, hasMatch) {
  const refusal =
    (trouble === "unreadable" && say("file_unreadable", { name })) ||
    (trouble === "archive" && say("file_binary", { name })) ||
    (!pieces.some((piece) => piece.text.trim()) && say("file_empty", { name })) ||
    (!hasMatch && looksBinary(pieces[0].text) && say("file_binary", { name }));
  if (refusal) return { isText: false, sentences: [refusal] };
  const megabytes = limits.logCharacters >> 20;
  const sentences = [
    ...(trouble ? [say("file_damaged", { name })] : []),
    ...(isNotUtf8 ? [say("file_not_utf8", { name })] : []),
    ...(pieces.length > 1 ? [say("file_cut", { name, megabytes })] : []),
  ];
  return { isText: true, sentences };
}

/**
 * @param {AsyncIterable<string> | string[]} texts
 * @param {() => Promise<void>} pause
 * @returns {Promise<Piece[]>}
 */
async function toPieces(texts, pause) {
  const half = limits.logCharacters / 2;
  let start = "";
  let end = "";
  let skippedLines = 0;
  let isCut = false;
  const shorten = () => {
    skippedLines += countLines(end.slice(0, -half));
    end = end.slice(-half);
    isCut = true;
  };
  for await (const text of texts) {
    await pause();
    const room = half - start.length;
    start += text.slice(0, room);
    end += text.slice(room);
    // That copies the text, so it is not done for each small chunk.
    if (end.length > 2 * half) shorten();
  }
  if (end.length > half) shorten();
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
 * As `looks_binary` in src/output/lines.rs.
 * @param {string} text
 */
export function looksBinary(text) {
  const codes = Array.from(text.slice(0, 1 << 16), (character) => character.charCodeAt(0)).filter(
    Boolean,
  );
  const controls = codes.filter((code) => code < 7 || (code > 13 && code < 32 && code !== 27));
  return controls.length * 25 > codes.length || (!!text && !codes.length);
}
