// One result: the HTML that templates/answer.html made at build time, fitted to this paste.

import { all, element } from "../dom.js";
import { siteRoot } from "../load.js";
import { addCopyButtons } from "../page/copy.js";
import { markVersions } from "../page/marks.js";
import { listed, say, sayNodes } from "../say.js";
import { fillValues, fromPage } from "./fill.js";

/**
 * @import { Found, Merged } from "./merge.js"
 */

const QUOTED_LINES = 12;
const SHOWN_NON_FIXES = 2;
const SHOWN_DIFFERENCES = 4;

/**
 * Each is judged by the versions of its own file.
 * @param {Pick<Found, "card" | "versions">} found
 * @param {"match" | "likely" | "suggestion"} level
 */
function fromCard({ card: { id, url, html }, versions }, level) {
  const content = fromPage(html, new URL(url, siteRoot));
  if (level === "suggestion") content.querySelector(".result-body")?.remove();
  markVersions(content, versions);
  const result = element("article", {}, content);
  Object.assign(result.dataset, { entry: id, kind: level === "match" ? "match" : "related" });
  result.toggleAttribute("data-likely", level === "likely");
  return result;
}

/**
 * @param {Merged["related"][number]} related
 */
export function suggestion({ snippet, ...found }) {
  const result = fromCard(found, "suggestion");
  result.append(
    element("p", {}, ...snippet.map((text, at) => (at % 2 ? element("mark", {}, text) : text))),
  );
  return result;
}

/**
 * @param {Found} found
 * @param {Merged} answer
 * @param {Map<string, string>} values
 */
export function match(found, answer, values) {
  const result = fromCard(found, "match");
  fillValues(result, values);
  const shared = answer.matches.some(
    (other) =>
      other !== found && other.lines[0] === found.lines[0] && other.files[0] === found.files[0],
  );
  // With two entries for one message, telling them apart comes before any fix.
  if (shared) result.querySelector(".step")?.before(...all(result, ".step.confirm"));
  return finished(result, quotedLines(found), ...remarks(found, shared));
}

/**
 * An entry that is probably the problem: a whole card, with what differs.
 * @param {Merged["likely"][number]} found
 */
export function likely(found) {
  const result = fromCard(found, "likely");
  result
    .querySelector(".result-title")
    ?.append(element("span", { className: "badge warning" }, say("likely")));
  // The reader should make sure of it before any fix.
  result.querySelector(".step")?.before(...all(result, ".step.confirm"));
  // A question is one line, which stands in the box above.
  if (found.isAsked) return finished(result);
  const evidence = [quotedLines(found), ...hint([...whereFound(found), translation(found)])];
  if (!found.isAligned) return finished(result, ...evidence);
  const sentences = found.differences.slice(0, SHOWN_DIFFERENCES).map(sentence);
  const doubts = sentences.length ? sentences : [[say("yours_is_part")]];
  const items = doubts.map((parts) => element("li", {}, ...parts));
  const differences = element("ul", { className: "differences" }, ...items);
  return finished(result, ...evidence, differences);
}

/** @param {import("../engine/matcher/contrast.js").Difference} difference */
function sentence({ example, paste }) {
  const yours = element("mark", { className: "differs" }, clip(paste, 80));
  const theirs = element("samp", {}, clip(example, 80));
  if (!paste) return sayNodes("yours_lacks", { theirs });
  if (!example) return sayNodes("yours_adds", { yours });
  return sayNodes("yours_has", { yours, theirs });
}

/**
 * @param {HTMLElement} result
 * @param {...Node} evidence What goes under the title.
 */
function finished(result, ...evidence) {
  foldSteps(all(result, ".step.works"), 1, (count, areAll) =>
    areAll ? say("fixes_elsewhere", { count }) : say("other_fixes", { count }),
  );
  foldSteps(all(result, ".step.fails"), SHOWN_NON_FIXES, (count, areAll) =>
    areAll ? say("fails_elsewhere", { count }) : say("other_fails", { count }),
  );
  result.querySelector(".result-title")?.after(...evidence);
  addCopyButtons(result);
  return result;
}

/**
 * Leaves the first steps that may apply in sight, and folds the rest away.
 * @param {HTMLElement[]} steps
 * @param {number} count
 * @param {(count: number, areAll: boolean) => string} label For those that are folded.
 */
function foldSteps(steps, count, label) {
  const shown = steps.filter((step) => !step.matches(".excluded")).slice(0, count);
  const rest = steps.filter((step) => !shown.includes(step));
  if (!rest.length) return;
  const details = element("details", {}, element("summary", {}, label(rest.length, !shown.length)));
  steps[steps.length - 1].after(details);
  details.append(...rest);
}

/**
 * @param {string} text
 * @param {number} length Negative to keep the end.
 */
function clip(text, length) {
  if (text.length <= Math.abs(length)) return text;
  const kept = length < 0 ? "…" + text.slice(length) : text.slice(0, length) + "…";
  return kept.replace(/\p{Surrogate}/gu, "");
}

/** @param {Pick<Found, "quotes">} found */
function quotedLines(found) {
  const cells = found.quotes
    .slice(0, QUOTED_LINES)
    .flatMap(({ number, before, marked, after }) => [
      element("span", { className: "number" }, String(number)),
      element(
        "samp",
        {},
        clip(before, -100),
        ...marked.map(
          (run, at) =>
            run && element("mark", at % 2 ? { className: "differs" } : {}, clip(run, 800)),
        ),
        clip(after, 120),
      ),
    ]);
  return element("pre", { className: "quotes" }, ...cells);
}

/**
 * @param {Found} found
 * @param {boolean} shared
 */
function remarks(found, shared) {
  const { lines, quotes, count, differences } = found;
  const pairs = differences
    .slice(0, SHOWN_DIFFERENCES)
    .map(({ example, paste }) =>
      say("differs_pair", { yours: clip(paste, 40), theirs: clip(example, 40) }),
    );
  return hint([
    ...whereFound(found),
    quotes.length > QUOTED_LINES && say("lines", { first: lines[0], last: lines[1] }),
    translation(found),
    count > 1 && say("seen", { count }),
    pairs.length > 0 && say("differs", { differences: pairs.join(", ") }),
    shared && say("same_line"),
  ]);
}

/** @param {{language?: string}} found */
function translation({ language }) {
  return !!language && say("translation", { language });
}

/** @param {{files: string[]}} found */
export function whereFound({ files: [name, ...others] }) {
  return [
    !!name && say("in_file", { name }),
    others.length > 0 && say("also_in", { name: listed(others) }),
  ];
}

/** @param {(string | false)[]} sentences */
export function hint(sentences) {
  const text = sentences.filter(Boolean).join(" ");
  return text ? [element("p", { className: "hint" }, text)] : [];
}
