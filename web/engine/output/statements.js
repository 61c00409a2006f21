// Gathers lines into statements. Twin of src/output/statements.rs, which has the reasons.

import { sizes } from "../settings.js";
import { isDetail, isFailure, isMilestone, isStrong, isWeak } from "./kinds.js";
import { prefixOf } from "./table.js";

/**
 * @import { ReadLine, Statement } from "./read.js"
 * @typedef {(lines: ReadLine[], head: number) => Statement | undefined} Gatherer
 */

/** @param {ReadLine[]} lines */
export function statementsOf(lines) {
  const statements = [];
  for (let at = 0; at < lines.length; at++) {
    const { kind } = lines[at];
    if (kind === "blank") continue;
    const special =
      kind === "rule" ? paragraph : ["test", "heading"].includes(kind) ? withReason : null;
    const statement = special?.(lines, at) ?? ordinary(lines, at);
    statements.push(statement);
    at = statement.end - 1;
  }
  return statements;
}

/**
 * The lines below `head`, up to the first that `ends` them.
 * @param {ReadLine[]} lines
 * @param {number} head
 * @param {(kind: string) => boolean} ends
 */
function linesBelow(lines, head, ends) {
  const below = lines.slice(head + 1, head + 1 + sizes.lines);
  const end = below.findIndex((line) => ends(line.kind));
  return end < 0 ? below : below.slice(0, end);
}

/** @type {Gatherer} */
const paragraph = (lines, rule) => {
  const kinds = linesBelow(lines, rule, (kind) => kind === "rule").map((line) => line.kind);
  const end = rule + kinds.length + 2;
  const opening = kinds.length && kinds.length < sizes.lines ? lines[rule + 1].text : "";
  if (
    lines[end - 1]?.text !== lines[rule].text ||
    !/^[A-Za-z]/.test(opening) ||
    opening.split(" ").length < sizes.paragraphWords ||
    kinds.some((kind) => isMilestone(kind) || ["trace", "test", "assertion"].includes(kind))
  )
    return undefined;
  const first = kinds.find((kind) => ["blank", "warning", "closing", "crash"].includes(kind));
  const isError = kinds.some((kind) => isStrong(kind) || kind === "complaint");
  const kind =
    first && first !== "blank" ? first : isError ? "error" : (kinds.find(isWeak) ?? "plain");
  return { start: rule, end, telling: rule + 1, kind };
};

/** @type {Gatherer} */
const withReason = (lines, head) => {
  const own = lines[head];
  const below = linesBelow(
    lines,
    head,
    (kind) => isMilestone(kind) || ["test", "closing", "mention"].includes(kind),
  );
  const isTest = own.kind === "test" || own.text.startsWith("_");
  const error = below.findIndex(({ kind }) => isStrong(kind) || kind === "trace");
  const said = below.findIndex(
    ({ kind, text }, at) =>
      (isFailure(kind) || ["plain", "progress"].includes(kind)) &&
      (isTest || error !== at + 1 || !text.endsWith(":")),
  );
  const start = isTest && error >= 0 ? error : said;
  if (start < 0) return undefined;
  const line = below[start];
  const isReason =
    (line.indent > own.indent && hasWords(line)) || (!start && line.kind === "finding");
  if (own.kind === "test" && error < 0 && !isReason) return undefined;
  const reason = ordinary(lines, head + 1 + start);
  const kind = reason.kind === "crash" ? "crash" : isTest ? "assertion" : "error";
  return { ...reason, start: head, kind };
};

/**
 * @param {ReadLine[]} lines
 * @param {number} start
 * @returns {Statement}
 */
function ordinary(lines, start) {
  let last = start;
  for (let next = start + 1; next < lines.length; next++) {
    if (lines[next].kind === "blank") continue;
    if (!belongs(lines[start], lines[last], lines[next])) break;
    last = next;
  }
  if (isStrong(lines[start].kind) && lines[last + 1]?.kind === "trace") {
    const trace = ordinary(lines, last + 1);
    if (isStrong(trace.kind)) return { ...trace, start };
  }
  const own = lines.slice(start, last + 1);
  const telling = last === start ? 0 : innermost(own, tellingLine(own));
  return {
    start,
    end: last + 1,
    telling: start + telling,
    kind: kindOfAll(own, own[telling].kind),
  };
}

/**
 * @param {ReadLine[]} own
 * @param {string} telling
 */
function kindOfAll(own, telling) {
  const { kind } = own[0];
  if (["crash", "assertion"].includes(telling)) return telling;
  if (isStrong(kind)) return ["cause", "heading"].includes(kind) ? "error" : kind;
  if (own.some((line) => line.kind === "cause")) return "error";
  return kind === "complaint" && telling === "objection" ? kind : telling;
}

/**
 * @param {ReadLine} head
 * @param {ReadLine} last
 * @param {ReadLine} line
 */
function belongs(head, last, line) {
  const hasParts = isFailure(head.kind) || ["warning", "trace", "closing"].includes(head.kind);
  if (line.goesOn || !hasParts) return line.goesOn;
  const { kind } = line;
  const isDeeper = line.indent > head.indent;
  if (kind === "trace") return isDeeper || ["link", "sequel"].includes(last.kind);
  if (kind === "cause" || isDetail(kind)) return true;
  if (isMilestone(kind) || ["rule", "mention", "test"].includes(kind)) return false;
  if (head.kind === "trace") return isDeeper || last.indent > head.indent;
  if (last.kind === "cause" && last.text.endsWith(":")) return true;
  if (head.kind === "closing" || (head.kind === "warning" && isStrong(kind))) return false;
  if (isFailure(kind) && isItem(line) && !isItem(head)) return true;
  return isDeeper || (isStrong(kind) && last.text.endsWith(":")) || hasMark(head, line);
}

/**
 * @param {ReadLine} head
 * @param {ReadLine} line
 */
function hasMark(head, line) {
  if (!isStrong(head.kind) || line.kind === "plain") return false;
  const [ours, theirs] = [head, line].map(({ text }) => prefixOf(text).split(" ", 2).join(""));
  return ours === theirs && /^[^:@]+$/.test(ours);
}

/** @param {ReadLine[]} own The lines of one statement. */
function tellingLine(own) {
  const kinds = own.map((line) => line.kind);
  const errors = [...kinds.keys()].filter((at) =>
    ["error", "crash", "assertion"].includes(kinds[at]),
  );
  if (kinds[0] === "trace") {
    const sequel = kinds.lastIndexOf("sequel");
    const chain = errors.filter((at) => at > sequel);
    return (
      chain.find((at) => hasWords(own[at])) ??
      chain.at(-1) ??
      Math.max(0, kinds.lastIndexOf("closing"))
    );
  }
  let root = kinds.lastIndexOf("cause");
  if (root < 0 && (isWeak(kinds[0]) || kinds[0] === "plain")) {
    const places = ["error", "finding", "complaint", "objection"].map((kind) =>
      kinds.indexOf(kind),
    );
    return places.find((at) => at >= 0) ?? 0;
  }
  const cause = root;
  if (own[cause]?.text.endsWith(":"))
    root = Math.max(
      cause,
      kinds.findIndex((kind, at) => at > cause && kind !== "blank"),
    );
  root = Math.max(0, root);
  const { indent, text } = own[root];
  /** @param {number} at */
  const isInner = (at) => own[at].indent > indent || (at === root + 1 && text.endsWith(":"));
  return errors.find((at) => at > root && isInner(at)) ?? root;
}

/**
 * @param {ReadLine[]} own
 * @param {number} at
 */
function innermost(own, at) {
  for (let next = at + 1; next < own.length; next++) {
    const [outer, line] = [own[at], own[next]];
    if (isItem(line) && isItem(outer) && line.indent <= outer.indent) break;
    if (isItem(line) && isFailure(line.kind) && isFailure(outer.kind)) at = next;
  }
  return at;
}

/** @param {ReadLine} line */
function isItem({ text }) {
  return ["- ", "* ", "> "].includes(text.trimStart().slice(0, 2));
}

/** @param {ReadLine} line */
function hasWords({ text }) {
  return (text.match(/[^ \t]+/g)?.length ?? 0) >= sizes.reasonWords;
}
