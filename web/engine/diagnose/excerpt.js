// The lines that belong to an error. Twin of src/diagnose/excerpt.rs.

import { trimStart } from "../output/clean.js";
import { weights, limits } from "../settings.js";

/** @import { Signed } from "../output/kinds.js" */

const RULE = /^[-=*_#~]{8,}$/;
const LAST_WORD = /(?:^| )[A-Za-z']+,?$/;
const OPENING_WORD = /^[a-z']+[,.]?(?: |$)/;
const FRAME_LINES = 3;
const MARK = /^(?:E {2}|npm ERR!|npm error)/;

/**
 * The positions of the first and the last line.
 * @param {Signed[]} lines
 * @param {number} at
 */
export function excerpt(lines, at) {
  const first = firstLine(lines, at);
  const end = Math.min(lines.length, first + limits.errorLines);
  const isRuled = first > 0 && RULE.test(lines[first - 1].text) && lines[at].sign !== "test";
  const below = lines.slice(at + 1, at + 1 + weights.blockLines);
  const isBlock = isRuled && below.some((line) => line.text === lines[first - 1].text);
  let last = at;
  for (let next = at + 1; next < end; next++) {
    const line = lines[next];
    if (line.sign === "blank") continue;
    if (RULE.test(line.text) || !(isBlock || belongs(line, lines[next - 1], lines[at]))) break;
    last = next;
  }
  return [first, last];
}

/**
 * A sentence may have begun above, and Python prints its frames before the error.
 * @param {Signed[]} lines
 * @param {number} at
 */
function firstLine(lines, at) {
  let first = at;
  const hasFrames =
    lines.slice(Math.max(0, at - FRAME_LINES), at).some(isFrame) && !isFrame(lines[at]);
  while (first > 0 && at - first < weights.linesAbove) {
    const above = lines[first - 1];
    const isTrace = hasFrames && (indent(above) > indent(lines[at]) || above.sign === "detail");
    if (!isTrace && !isWrapped(above, lines[first])) break;
    first--;
  }
  return first;
}

/** @param {Signed} line */
function isFrame({ text }) {
  return trimStart(text, " \t").startsWith('File "');
}

/**
 * @param {Signed} line
 * @param {Signed} above
 * @param {Signed} error
 */
function belongs(line, above, error) {
  if (["step", "job-failed", "job-passed", "cleanup", "passed", "calm"].includes(line.sign))
    return false;
  if (line.sign === "detail") return !line.text.startsWith("Traceback");
  const mark = MARK.exec(error.text)?.[0];
  if (mark && error.sign !== "closing") return line.text.startsWith(mark);
  const isLedTo = above === error && error.text.endsWith(":") && line.sign !== "closing";
  return indent(line) > indent(error) || isLedTo || isWrapped(above, line);
}

/**
 * @param {Signed} above
 * @param {Signed} line
 */
function isWrapped(above, line) {
  return (
    [...above.text].length >= weights.wrappedCharacters &&
    !["step", "closing"].includes(line.sign) &&
    LAST_WORD.test(above.text) &&
    OPENING_WORD.test(line.text)
  );
}

/** @param {Signed} line */
function indent({ text }) {
  return text.length - trimStart(text, " \t").length;
}
