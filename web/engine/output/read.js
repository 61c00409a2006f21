// The one reader of what programs print. Twin of src/output/mod.rs.

import { applyContext } from "./context.js";
import { statementsOf } from "./statements.js";
import { kindOf, processOf, splitStamps } from "./table.js";

/**
 * @typedef {{text: string, indent: number, kind: string, goesOn: boolean}} ReadLine Its text has no stamps.
 * @typedef {{start: number, end: number, telling: number, kind: string}} Statement
 */
/**
 * @template Given
 * @typedef {{lines: (ReadLine & {given: Given})[], statements: Statement[]}} Reading
 */

const LINES_BETWEEN_PAUSES = 64;

/**
 * @template {{text: string}} Given
 * @param {Given[]} cleaned
 * @param {() => Promise<void>} pause
 * @returns {Promise<Reading<Given>>}
 */
export async function readOutput(cleaned, pause) {
  const all = [];
  for (const given of cleaned) {
    const [stamps, text] = splitStamps(given.text);
    const indent = text.search(/[^ \t|]|$/);
    const line = {
      given,
      process: processOf(stamps),
      text,
      indent,
      kind: kindOf(text),
      goesOn: false,
    };
    if (all.push(line) % LINES_BETWEEN_PAUSES === 0) await pause();
  }
  const lines = gatherProcesses(all);
  applyContext(lines);
  await pause();
  return { lines, statements: statementsOf(lines) };
}

/**
 * Where the lines of several processes interleave, brings each one's lines together.
 * @template {{process?: string}} Labelled
 * @param {Labelled[]} lines
 */
function gatherProcesses(lines) {
  /** @type {Labelled[][]} */
  const groups = [];
  /** @type {Map<string | undefined, Labelled[]>} */
  const processes = new Map();
  // From the end, so that the last words stay last.
  for (const line of [...lines].reverse()) {
    const group = processes.get(line.process);
    if (group) group.push(line);
    else groups.push([line]);
    if (line.process === undefined) processes.clear();
    else if (!group) processes.set(line.process, groups[groups.length - 1]);
  }
  return groups.flat().reverse();
}
