// The answers for several files into one, in which each problem stands once.

import { byParts } from "../engine/lookup.js";
import { touches } from "../engine/matcher/findings.js";

/**
 * @import { Answer } from "../engine/lookup.js"
 * @typedef {{files: string[], versions: Answer["versions"]}} InFiles
 * `files` is empty if there was only one. The lines and the versions are the first one's.
 * @typedef {ReturnType<typeof merge>} Merged
 * @typedef {Merged["matches"][number]} Found
 */

/**
 * @param {{answer: Answer, name: string}[]} answers
 * @param {boolean} hasNames
 */
export function merge(answers, hasNames) {
  /**
   * @template Item
   * @param {(answer: Answer) => Item[]} items
   * @param {(item: Item) => string} identity
   * @param {Set<string>} shown
   */
  const gather = (items, identity, shown) => {
    /** @type {Map<string, Item & InFiles>} */
    const kept = new Map();
    for (const { answer, name } of answers) {
      for (const item of items(answer).filter((item) => !shown.has(identity(item)))) {
        const first = kept.get(identity(item)) ?? {
          ...item,
          versions: answer.versions,
          files: /** @type {string[]} */ ([]),
        };
        if (hasNames) first.files.push(name);
        kept.set(identity(item), first);
      }
    }
    for (const key of kept.keys()) shown.add(key);
    return [...kept.values()];
  };
  /** @type {Set<string>} */
  const entries = new Set();
  /** @param {{card: {id: string}}} found */
  const id = (found) => found.card.id;
  const matches = gather((answer) => answer.matches, id, entries);
  // Lines of different files do not compare.
  matches.sort((a, b) => byParts(a.demotions, b.demotions));
  const unknown = gather(unknownErrors, (error) => error.text, new Set());
  return {
    matches,
    likely: gather((answer) => answer.likely, id, entries),
    related: gather((answer) => answer.related, id, entries),
    unknown,
    versions: agreed(answers.map(({ answer }) => answer.versions)),
    detected: agreed(answers.map(({ answer }) => answer.detected)),
  };
}

/**
 * Without the products of which the files show different versions.
 * @param {Answer["versions"][]} ofFiles
 */
function agreed(ofFiles) {
  const all = ofFiles.flatMap((versions) => [...versions]);
  return new Map(
    all.filter(([product, version]) =>
      ofFiles.every((other) => (other.get(product) ?? version) === version),
    ),
  );
}

/**
 * Without those for which a likely entry has a card.
 * @param {Answer} answer
 */
function unknownErrors({ unexplained, likely }) {
  return unexplained.filter((error) => !likely.some((found) => touches(found, error.lines, 0)));
}
