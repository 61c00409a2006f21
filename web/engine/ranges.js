// Versions and ranges. Twin of src/book/version.rs, which has already refused any bad range.

/**
 * @typedef {{parts: number[], pre?: number[]}} Version
 * @typedef {Record<string, string>[]} Conditions
 * @typedef {Map<string, string>} Versions
 */

const TOP = 999_999_999_999_999;
const STAGES = new Map(Object.entries({ dev: 0, alpha: 1, a: 1, beta: 2, b: 2, pre: 3, rc: 4 }));

/**
 * @param {string} text
 * @returns {Version | undefined}
 */
export function parseVersion(text) {
  const found = /^v?([0-9]+(?:\.[0-9]+)*)[-._~]?([a-z]*)[.-]*([0-9]*)/.exec(
    text.trim().toLowerCase(),
  );
  if (!found) return undefined;
  /** @param {string} digits */
  const number = (digits) => Math.min(Number(digits), TOP);
  const stage = STAGES.get(found[2]);
  return {
    parts: found[1].split(".").map(number),
    pre: stage === undefined ? undefined : [stage, number(found[3])],
  };
}

/**
 * A suffix is ignored, so a reader's `4,0,2` would pass for 4.
 * @param {string} text
 */
export function isWellTyped(text) {
  return !!parseVersion(text) && !/^v?[0-9.]+(?:[,;:\/ ]+|\.\.)[0-9]/i.test(text.trim());
}

/**
 * Negative, zero or positive. A partial bound is equal to its whole series.
 * @param {Version} version
 * @param {Version} bound
 */
function against({ parts, pre }, bound) {
  const numbers = bound.parts.map((part, at) => (parts[at] ?? 0) - part).find(Boolean);
  if (numbers) return numbers;
  const laterPatch = parts.slice(bound.parts.length).some(Boolean);
  if (bound.pre) return laterPatch || !pre ? 1 : pre[0] - bound.pre[0] || pre[1] - bound.pre[1];
  return pre && bound.parts.length >= 3 && !laterPatch ? -1 : 0;
}

/**
 * `null` if `typed` is no version, or names a series of which only part is in the range.
 * @param {string} range
 * @param {string} typed
 */
function admits(range, typed) {
  const version = parseVersion(typed);
  if (!version) return null;
  const alternatives = range.split("||").map((bounds) =>
    [...bounds.matchAll(/([<>=]*)\s*([^\s,<>=]+)/g)].flatMap(([, operator, text]) => {
      const bound = parseVersion(text);
      return bound ? [{ operator: operator || "=", bound }] : [];
    }),
  );
  /** @param {Version} version */
  const holds = (version) =>
    alternatives.some((bounds) =>
      bounds.every(({ operator, bound }) =>
        operator.includes("<=>"[Math.sign(against(version, bound)) + 1]),
      ),
    );
  const { parts, pre } = version;
  const inside = alternatives
    .flatMap((bounds) => bounds.map(({ bound }) => bound))
    .filter(
      (bound) =>
        bound.parts.length > parts.length && parts.every((part, at) => part === bound.parts[at]),
    );
  const others = !pre && parts.length < 3 ? [{ parts: [...parts, TOP] }, ...inside] : [];
  return others.some((other) => holds(other) !== holds(version)) ? null : holds(version);
}

/**
 * `null` is "unknown", which is also the answer when there are no conditions.
 * @param {Conditions} conditions
 * @param {Versions} versions
 */
export function hold(conditions, versions) {
  const answers = conditions.map((ranges) => {
    const each = Object.entries(ranges).map(([product, range]) =>
      admits(range, versions.get(product) ?? ""),
    );
    return each.includes(false) ? false : each.includes(null) ? null : true;
  });
  return answers.includes(true) ? true : answers.length && !answers.includes(null) ? false : null;
}
