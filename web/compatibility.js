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

/** @typedef {(typeof problems)[number]} Problem */

/** @param {Problem[]} some */
const list = (some) => element("ul", {}, ...some.map(({ item }) => item.cloneNode(true)));
/** @type {(severities: string) => (problem: Problem) => boolean} */
const is = (severities) => (problem) => !!problem.item.querySelector(severities);

/**
 * The problems that these versions are sure to have, the worst first, and those that they may have.
 * @param {Versions} asked
 * @param {number} products How many of them a problem must name. A critical one counts with any.
 */
function problemsOf(asked, products) {
  /** @param {Problem} problem */
  const holds = (problem) => {
    const least = is(".critical")(problem) ? 1 : products;
    const named = problem.affects.filter(
      (ranges) => Object.keys(ranges).filter((product) => asked.has(product)).length >= least,
    );
    return named.length ? hold(named, asked) : false;
  };
  const certain = problems.filter((problem) => holds(problem));
  certain.sort((a, b) => Number(is(".critical")(b)) - Number(is(".critical")(a)));
  return { certain, possible: problems.filter((problem) => holds(problem) === null) };
}

/**
 * @param {string} versions
 * @param {ReturnType<typeof problemsOf>} found
 */
function ofOne(versions, { certain, possible }) {
  if (certain.length) return say("has_problems", { versions, count: certain.length });
  return possible.length ? say("has_none_for_sure", { versions }) : say("has_none", { versions });
}

/**
 * @param {string} versions
 * @param {ReturnType<typeof problemsOf>} found
 */
function ofSeveral(versions, { certain, possible }) {
  const isMinor = is(".harmless, .warning");
  const count = certain.length;
  if (!certain.every(isMinor)) return say("pair_fails", { versions, count });
  if (!possible.every(isMinor)) return say("pair_unsure", { versions });
  return count ? say("pair_warns", { versions, count }) : say("pair_works", { versions });
}

/**
 * Of several products, the question is whether they work together, as in a cell of the grid.
 * @param {Versions} asked
 * @param {string} versions
 */
function sentences(asked, versions) {
  const isPair = asked.size > 1;
  const found = problemsOf(asked, isPair ? 2 : 1);
  const { certain, possible } = found;
  const any = problemsOf(asked, 1);
  const general = [...any.certain, ...any.possible].filter(
    (problem) => !certain.includes(problem) && !possible.includes(problem),
  );
  const doubt = element("p", {}, say("may_apply", { count: possible.length }));
  const apart = element("summary", {}, say("pair_others", { count: general.length }));
  return [
    element("p", { className: "status" }, (isPair ? ofSeveral : ofOne)(versions, found)),
    ...(certain.length ? [list(certain)] : []),
    ...(possible.length ? [doubt, list(possible)] : []),
    ...(general.length ? [element("details", {}, apart, list(general))] : []),
  ];
}

function answer() {
  const given = inputs.filter((input) => input.value.trim());
  const invalid = given.filter((input) => !isWellTyped(input.value));
  for (const input of inputs) input.ariaInvalid = String(invalid.includes(input));
  const valid = invalid.length ? [] : given;
  const asked = new Map(valid.map((input) => [input.dataset.asked ?? "", input.value.trim()]));
  for (const cell of all(document, "[data-yours]"))
    cell.classList.toggle("yours", hold(JSON.parse(cell.dataset.yours ?? "[]"), asked) === true);
  const names = valid.map((input) => `${input.dataset.name} ${input.value.trim()}`);
  /** @type {(first: string, second: string) => string} */
  const together = (first, second) => say("products_with", { first, second });
  if (invalid.length)
    verdict.replaceChildren(element("p", { className: "invalid" }, say("version_invalid")));
  else verdict.replaceChildren(...(asked.size ? sentences(asked, names.reduce(together)) : []));
}

/** The reader's own versions, when the question was put. */
let own = "";
for (const input of inputs)
  input.addEventListener("input", () => {
    const question = { own, typed: inputs.map(({ value }) => value) };
    history.replaceState({ ...history.state, question }, "");
    answer();
  });
// The question starts as the reader's own versions, and again when they choose others.
document.addEventListener("fixbook-versions", (event) => {
  const chosen = /** @type {CustomEvent<Versions>} */ (event).detail;
  own = JSON.stringify([...chosen]);
  const kept = history.state?.question;
  const typed = kept?.own === own ? kept.typed : [];
  for (const [at, input] of inputs.entries())
    input.value = typed[at] ?? chosen.get(input.dataset.asked ?? "") ?? "";
  answer();
});
