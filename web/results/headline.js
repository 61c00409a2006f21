// What the line above the results says of them.

import { actionButton, linkButton } from "../dom.js";
import { hold } from "../engine/ranges.js";
import { chosenVersions, describeVersions } from "../page/marks.js";
import { say } from "../say.js";

/**
 * @import { Box } from "../page/box.js"
 * @import { Merged } from "./merge.js"
 */

/**
 * @param {Merged} answer
 * @param {Box} box
 * @param {boolean} hasCause A match stands ahead of any unknown error.
 * @param {Node | string} report What to do about an unknown problem.
 * @returns {[string, (Node | string)[]]} The headline, and what stands below it.
 */
export function headline(answer, box, hasCause, report) {
  const { matches, likely, related, unknown } = answer;
  const count = matches.length;
  const details = [
    ...replacedPaste(box),
    ...(box.within === document ? detectedVersions(answer) : []),
  ];
  if (count && !unknown.length) return [say("found", { count }), details];
  if (count)
    return [hasCause ? say("found_and_unknown", { count }) : say("cause_unknown"), details];
  // An unknown error's card has the next step.
  const next = unknown.length ? [] : [report];
  const link = next.filter((step) => step instanceof Node);
  if (likely.length) {
    const [{ isAsked, isAligned }] = likely;
    const advice = isAligned ? [say("check_fit")] : [];
    return [isAsked ? say("found_by_words") : say("probably"), [...details, ...advice, ...link]];
  }
  if (related.length && !unknown.length) details.push(say("only_resemble"));
  return [say("no_match"), [...details, ...next]];
}

/** @param {Box} box */
function replacedPaste(box) {
  if (!box.replaced.trim()) return [];
  const both = linkButton(say("read_both"), () => {
    box.take(`${box.replaced.trimEnd()}\n${box.field.value}`);
    box.field.focus();
  });
  return [say("replaced"), both];
}

/**
 * A version from a paste is stored only if the reader asks.
 * @param {Merged} answer
 */
function detectedVersions({ detected }) {
  const chosen = chosenVersions();
  const fresh = new Map([...detected].filter(([product]) => !chosen.has(product)));
  const other = new Map(
    [...detected].filter(
      ([product, version]) =>
        chosen.has(product) &&
        hold([{ [product]: chosen.get(product) ?? "" }], new Map([[product, version]])) === false,
    ),
  );
  const keep = actionButton("keep", other.size ? say("use_detected") : say("remember"));
  keep.dataset.versions = new URLSearchParams([...detected]).toString();
  if (other.size) return [say("detected_other", { versions: describeVersions(other) }), keep];
  return fresh.size ? [say("detected", { versions: describeVersions(fresh) }), keep] : [];
}
