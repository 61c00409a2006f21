// The words and numbers that both engines use. They have their home, and their reasons, in Rust,
// and come with the index: see src/site/browser_index/manifest.rs.

import { expression } from "./expression.js";
import { ids } from "./output/tokens.js";

/**
 * @typedef {Record<string, number>} Group
 * @typedef {{slightWord: number, prefixWord: number, prefilter: Group, align: Group, cost: Group, claim: Group, near: Group, order: Group, paste: Group}} Numbers
 * @typedef {{likely: number, slight: number, signals: {name: string, weight: number}[]}} Model
 * @typedef {{vocabulary: Record<string, string>, table: string[][], numbers: Numbers, sizes: Group, weights: Group, forms: Group, model: Model, limits: Group}} Settings
 */

export const vocabulary = {
  filler: new Set([0]),
  levels: new Set([0]),
  asking: new Set([0]),
  suffixes: [[""]],
  negations: new Set([0]),
  opposites: [0],
  inflections: new Set([""]),
  common: new Set([""]),
  calendar: new Set([""]),
  endings: new Set([""]),
  counted: new Set([0]),
  prepositions: new Set([0]),
};
/** The rows of src/output/table.txt. */
export const looks = {
  stamps: /^/,
  process: /^/,
  /** @type {RegExp[]} */
  prefixes: [],
  /** @type {[string, RegExp][]} */
  kinds: [],
};
/** @type {Group} Those of src/output/mod.rs. */
export const sizes = {};
/** @type {Group} */
export const weights = {};
/** Those of src/matcher/rules.rs. */
export const numbers = /** @type {Numbers} */ ({});
/** @type {Group} Those of src/fulltext/query.rs. */
export const forms = {};
/** That of src/rank/model.rs. */
export const ranker = /** @type {Model} */ ({});
/** @type {Group} */
export const limits = {};

/** @param {Settings} settings */
export function learn(settings) {
  const lists = settings.vocabulary;
  vocabulary.filler = new Set(ids(lists.filler));
  vocabulary.levels = new Set(ids(lists.levels));
  vocabulary.asking = new Set(ids(lists.asking));
  vocabulary.suffixes = lists.suffixes.split(",").map((group) => group.split(" "));
  vocabulary.negations = new Set(ids(lists.negations));
  vocabulary.opposites = ids(lists.opposites);
  vocabulary.inflections = new Set(["", ...lists.inflections.split(" ")]);
  vocabulary.common = new Set(lists.common.split(" "));
  vocabulary.calendar = new Set(lists.calendar.split(" "));
  vocabulary.endings = new Set(lists.endings.split(" "));
  vocabulary.counted = new Set(ids(lists.counted));
  vocabulary.prepositions = new Set(ids(lists.prepositions));
  learnTable(settings.table);
  Object.assign(sizes, settings.sizes);
  Object.assign(weights, settings.weights);
  Object.assign(numbers, settings.numbers);
  Object.assign(forms, settings.forms);
  Object.assign(ranker, settings.model);
  Object.assign(limits, settings.limits);
}

/** @param {string[][]} rows */
export function learnTable(rows) {
  /** @param {string[]} sections */
  const of = (...sections) => rows.flatMap(([name, row]) => (sections.includes(name) ? [row] : []));
  looks.stamps = new RegExp(`^(?:${of("stamp", "process").join("|")})+`);
  looks.process = new RegExp(`(?:^|Z )(${of("process").join("|")})`);
  looks.prefixes = of("prefix").map((row) => expression(row, ""));
  looks.kinds = rows
    .filter(([name]) => !["stamp", "process", "prefix"].includes(name))
    .map(([name, row]) => [name === "prompt" ? "command" : name, expression(row, "")]);
}

/** @type {(part: number, share: number, whole: number) => boolean} */
export const reaches = (part, share, whole) => part * 100 >= share * whole;

/** @type {(part: number, share: number, whole: number) => boolean} */
export const staysWithin = (part, share, whole) => part * 100 <= share * whole;

/**
 * @param {number} first
 * @param {number} second
 */
export function areOpposites(first, second) {
  const at = vocabulary.opposites.indexOf(first);
  return at >= 0 && vocabulary.opposites[at ^ 1] === second;
}

/** @param {number} id */
export function saysSomething(id) {
  return !vocabulary.filler.has(id) && !vocabulary.levels.has(id);
}

/** @param {number} id */
export function isNegation(id) {
  return vocabulary.negations.has(id);
}
