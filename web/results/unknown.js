// The errors in a paste that the book does not know.

import { element } from "../dom.js";
import { copyButton } from "../page/copy.js";
import { say } from "../say.js";
import { hint, whereFound } from "./cards.js";
import { reportOfError } from "./report.js";

/** @typedef {import("./merge.js").Merged["unknown"][number]} Unexplained */
/** @typedef {(error: Unexplained) => Promise<string>} Redact */

/**
 * The first with its excerpt, and the others folded away.
 * @param {Unexplained[]} errors
 * @param {string | undefined} address Where the book takes reports.
 * @param {Redact} redact
 */
export function unknownCard([first, ...others], address, redact) {
  // It is made ready now, since a browser may refuse to copy long after the click.
  const excerpt = redact(first).catch(() => undefined);
  const copy = copyButton(say("copy_excerpt"), "copy", excerpt);
  const report = address ? reportOfError(address, first, redact) : say("next_step");
  const card = element(
    "section",
    { className: "unknown" },
    element("h2", {}, say("unknown")),
    ...excerptOf(first),
    element("p", { className: "more" }, copy, report),
    ...hint([say("excerpt_note")]),
  );
  card.dataset.line = String(first.line);
  const summary = element("summary", {}, say("other_errors", { count: others.length }));
  if (others.length) card.append(element("details", {}, summary, ...others.flatMap(excerptOf)));
  return card;
}

/** @param {Unexplained} error */
function excerptOf({ text, numbers, position, files }) {
  const cells = text
    .split("\n")
    .flatMap((line, at) => [
      element("span", { className: "number" }, String(numbers[at])),
      element("samp", {}, at === position ? element("strong", {}, line) : line),
    ]);
  return [element("pre", { className: "quotes" }, ...cells), ...hint(whereFound({ files }))];
}
