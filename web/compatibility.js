// Answers in a sentence which problems any versions have, whether or not a table shows them.

import { all, element } from "./dom.js";
import { hold, isWellTyped } from "./engine/ranges.js";
import { say } from "./say.js";

/** @import { Conditions, Versions } from "./engine/ranges.js" */

const inputs = /** @type {HTMLInputElement[]} */ (all(document, "input[data-asked]"));
const [verdict] = all(document, "#fb-verdict");
const [template] = /** @type {HTMLTemplateElement[]} */ (all(document, "#fb-problems"));
const problems = all(template.content, "li").map((item) => ({
  item,
  affects: /** @type {Conditions} */ (JSON.parse(item.dataset.affects ?? "[]")),
}));

/** @param {HTMLInputElement[]} given */
function sentences(given) {
  /** @type {Versions} */
  const asked = new Map(given.map((input) => [input.dataset.asked ?? "", input.value.trim()]));
  const versions = given
    .map((input) => `${input.dataset.name} ${input.value.trim()}`)
    .reduce((first, second) => say("products_with", { first, second }));
  /** @param {Conditions[number]} ranges */
  const isAsked = (ranges) => Object.keys(ranges).some((product) => asked.has(product));
  /** @param {boolean | null} answer */
  const having = (answer) =>
    problems.filter(({ affects }) => hold(affects.filter(isAsked), asked) === answer);
  /** @type {(problem: (typeof problems)[number]) => number} */
  const urgency = ({ item, affects }) =>
    2 * Number(!!item.querySelector(".critical")) +
    Number(affects.some((ranges) => Object.keys(ranges).length > 1));
  // What is particular to these versions together is why the reader asks.
  const certain = having(true).sort((a, b) => urgency(b) - urgency(a));
  const possible = having(null).filter(({ affects }) => affects.some(isAsked));
  /** @param {typeof problems} some */
  const list = (some) => element("ul", {}, ...some.map(({ item }) => item.cloneNode(true)));

  const none = possible.length
    ? say("has_none_for_sure", { versions })
    : say("has_none", { versions });
  const headline = certain.length ? say("has_problems", { versions, count: certain.length }) : none;
  const doubt = element("p", {}, say("may_apply", { count: possible.length }));
  return [
    element("p", { className: "status" }, headline),
    ...(certain.length ? [list(certain)] : []),
    ...(possible.length ? [doubt, list(possible)] : []),
  ];
}

function answer() {
  const given = inputs.filter((input) => input.value.trim());
  const invalid = given.filter((input) => !isWellTyped(input.value));
  for (const input of inputs) input.ariaInvalid = String(invalid.includes(input));
  if (invalid.length)
    verdict.replaceChildren(element("p", { className: "invalid" }, say("version_invalid")));
  else verdict.replaceChildren(...(given.length ? sentences(given) : []));
}

for (const input of inputs) input.addEventListener("input", answer);
// The question starts as the reader's own versions. Asking another does not change those.
document.addEventListener("fixbook-versions", (event) => {
  const chosen = /** @type {CustomEvent<Versions>} */ (event).detail;
  for (const input of inputs) input.value = chosen.get(input.dataset.asked ?? "") ?? "";
  answer();
});
