// What a line or a statement is there for. Twin of src/output/kinds.rs.

/**
 * @param {string} names
 * @returns {(kind: string) => boolean}
 */
function anyOf(names) {
  const kinds = new Set(names.split(" "));
  return (kind) => kinds.has(kind);
}

export const isStrong = anyOf("assertion crash test error logged heading cause");
export const isWeak = anyOf("finding complaint objection");
export const isDetail = anyOf("link sequel frame pointer source hint");
export const isMilestone = anyOf("command passed job-passed job-failed cleanup");

/** @param {string} kind */
export function isFailure(kind) {
  return isStrong(kind) || isWeak(kind);
}
