// Reads a paste as passages that overlap. Twin of src/scan/mod.rs and detect.rs.

import { clean, continuation } from "../output/clean.js";
import { readOutput } from "../output/read.js";
import { Surroundings } from "../diagnose/surroundings.js";
import { Findings } from "../matcher/findings.js";
import { Passage } from "../matcher/passage.js";
import { Search } from "../matcher/search.js";
import { limits } from "../settings.js";
import { ErrorCandidates } from "../diagnose/candidates.js";
import { digestOf } from "./digest.js";

/**
 * @import { Line } from "../matcher/passage.js"
 * @typedef {{text: string, firstLine: number}} Piece A whole paste, or the start or end of a huge one.
 */

/** Smaller than in the terminal, so that the page never waits long for one passage. */
const PASSAGE = { lines: 4096, size: 1 << 18 };
const MARGIN_SIZE = 1 << 15;
const leastMarginLines = () => 2 * limits.nearbyLines;
/** A passage grows past its size to hold its margins' lines, but never past this. */
const MOST_SIZE = 1 << 22;

/**
 * The cleaned lines of a piece. A very long one comes in parts, cut after a word.
 * @param {Piece} piece
 */
function* cleanLines({ text: raw, firstLine }) {
  // Beside line feeds, a carriage return only overwrites its line.
  const opening = raw.slice(0, limits.lineCharacters);
  const text =
    opening.includes("\r") && !opening.includes("\n") ? raw.replace(/\r\n?/g, "\n") : raw;
  /** @type {Line | undefined} The next line may go on with it. */
  let last;
  for (let [start, number] = [0, firstLine]; start < text.length;) {
    const part = text.slice(start, start + limits.lineCharacters);
    const newline = part.indexOf("\n");
    const isLong = newline < 0 && part.length === limits.lineCharacters;
    const end = newline >= 0 ? newline : (isLong && part.lastIndexOf(" ") + 1) || part.length;
    const rest = continuation(part.slice(0, end));
    const opened = rest !== undefined && last && last.text.length < limits.lineCharacters && last;
    if (last && !opened) yield last;
    const raw = opened ? opened.text + rest : part.slice(0, end);
    const texts = clean(raw).split("\n");
    const parts = texts.map((text) => ({
      number: opened ? opened.number : number,
      text,
      printed: texts[0] === raw ? undefined : raw,
      own: true,
    }));
    last = parts.pop();
    yield* parts;
    start += end + Number(newline >= 0);
    number += Number(newline >= 0);
  }
  if (last) yield last;
}

/**
 * The first line of the margin that ends before line `end`.
 * @param {Line[]} lines
 * @param {number} end
 */
function marginBefore(lines, end) {
  let start = end - 1;
  for (let size = lines[start].text.length; start > 0; start--) {
    size += lines[start - 1].text.length + 1;
    const isUsual = size <= MARGIN_SIZE && end - start < 2 * leastMarginLines();
    const isNear = lines[start - 1].number + leastMarginLines() >= lines[end - 1].number;
    if (!isUsual && !(isNear && size <= MOST_SIZE / 4)) break;
  }
  return start;
}

/**
 * A passage must be longer than its two margins, or it would make no headway.
 * @param {Line[]} lines
 * @param {number} size
 */
function isFull(lines, size) {
  if (lines.length < PASSAGE.lines && size < PASSAGE.size) return false;
  const span = lines[lines.length - 1].number - lines[0].number;
  return span >= 4 * leastMarginLines() || size >= MOST_SIZE;
}

/**
 * @param {Piece[]} pieces
 * @param {import("../parts.js").Index} index
 * @param {() => Promise<void>} pause
 */
export async function scanPaste(pieces, index, pause) {
  const findings = new Findings();
  const candidates = new ErrorCandidates();
  /** @type {Map<string, string | null>} */
  const sightings = new Map();
  let opensPaste = true;
  /** @type {ReturnType<typeof digestOf>} */
  let digest = [];
  /** @type {(lines: Line[], closesPaste: boolean) => Promise<void>} */
  const scan = async (lines, closesPaste) => {
    await pause();
    detect(lines, index.manifest.detect, sightings);
    const passage = new Passage(await readOutput(lines, pause), opensPaste, closesPaste);
    const claims = await new Search(passage, findings).run(index, pause);
    await candidates.read(new Surroundings(passage, claims), pause);
    digest = [...digest, ...digestOf(passage, claims)].slice(-limits.rankedLines);
    opensPaste = false;
  };
  for (const piece of pieces) {
    /** @type {Line[]} */
    let lines = [];
    let size = 0;
    for (const line of cleanLines(piece)) {
      if (isFull(lines, size)) {
        const unread = marginBefore(lines, lines.length);
        await scan(
          lines.map((line, at) => (at < unread ? line : { ...line, own: false })),
          false,
        );
        lines = lines
          .map((line, at) => (at < unread ? { ...line, own: false } : line))
          .slice(marginBefore(lines, unread || 1));
        size = lines.reduce((sum, line) => sum + line.text.length + 1, 0);
      }
      lines.push(line);
      size += line.text.length + 1;
    }
    await scan(lines, piece === pieces.at(-1));
  }
  const versions = new Map(
    [...sightings].flatMap(([product, version]) => (version ? [[product, version]] : [])),
  );
  return {
    findings,
    versions,
    unexplained: candidates.unexplained(),
    digest,
  };
}

/**
 * Notes each product's version; `null` once it has shown two.
 * @param {Line[]} lines
 * @param {{product: string, expression: string}[]} expressions
 * @param {Map<string, string | null>} sightings
 */
function detect(lines, expressions, sightings) {
  const text = expressions.length ? lines.map((line) => line.text).join("\n") : "";
  for (const { product, expression } of expressions) {
    for (const [, version] of text.matchAll(new RegExp(expression, "g"))) {
      sightings.set(
        product,
        sightings.has(product) && sightings.get(product) !== version ? null : version,
      );
    }
  }
}
