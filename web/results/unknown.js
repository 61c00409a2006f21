// The errors in a paste that the book does not know.

import { element } from "../dom.js";
import { touches } from "../engine/unexplained/suspects.js";
import { copyButton } from "../page/copy.js";
import { withoutSecrets } from "./secrets.js";

/**
 * @import { Answer } from "../engine/lookup.js"
 * @import { Unexplained } from "../engine/unexplained/suspects.js"
 */

/**
 * Without those for which a likely entry has a card.
 * @param {Answer} answer
 */
export function unknownErrors({ unexplained, likely }) {
  return unexplained.filter((error) => !likely.some((found) => touches(found, error.lines, 0)));
}

/**
 * The first with its excerpt, and the others folded away.
 * @param {Unexplained[]} errors
 * @param {Node[]} report The link for reporting it, if the site has one.
 */
export function unknownCard([first, ...others], report) {
  const copy = copyButton("Copy the excerpt", "copy", withoutSecrets(first.text));
  const card = element(
    "section",
    { className: "unknown" },
    element("h2", {}, "This error is not in the book"),
    excerpt(first),
    element("p", { className: "more" }, copy, ...report),
    element(
      "p",
      { className: "hint" },
      "The copy leaves out passwords, tokens and home folders that can be recognised. Read it before you post it.",
    ),
  );
  card.dataset.line = String(first.line);
  const summary = element(
    "summary",
    {},
    others.length > 1 ? `${others.length} other errors` : "1 other error",
  );
  if (others.length) card.append(element("details", {}, summary, ...others.map(excerpt)));
  return card;
}

/** @param {Unexplained} error */
function excerpt({ text, numbers, position }) {
  const cells = text
    .split("\n")
    .flatMap((line, at) => [
      element("span", { className: "number" }, String(numbers[at])),
      element("samp", {}, at === position ? element("strong", {}, line) : line),
    ]);
  return element("pre", { className: "quotes" }, ...cells);
}
