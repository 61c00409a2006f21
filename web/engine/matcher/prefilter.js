// Turns away the anchors that stand in a log by chance. Twin of src/matcher/prefilter.rs.

import { weight } from "./pattern.js";
import { numbers } from "../settings.js";

/** @import { Pattern } from "./pattern.js" */

/**
 * @param {Pattern} pattern
 * @param {{id: number}[]} tokens
 * @param {number} at
 */
export function passesPrefilter(pattern, tokens, at) {
  const { prefilter } = numbers;
  const { words } = pattern;
  if (words.length < prefilter.longMessage) return true;
  let isWord = false;
  for (let word = 0; word < words.length; word++) {
    if (words[word].id !== tokens[at].id) continue;
    isWord = true;
    const around = words.slice(Math.max(0, word - prefilter.words), word + 1 + prefilter.words);
    const found = follow(pattern, word, tokens, at, -1) + follow(pattern, word, tokens, at, 1);
    if (words[word].weight + found >= Math.min(prefilter.weight, weight(around) >> 1)) return true;
  }
  return !isWord;
}

/**
 * @param {Pattern} pattern
 * @param {number} from The anchor's word.
 * @param {{id: number}[]} tokens
 * @param {number} at The anchor's token.
 * @param {1 | -1} way
 */
function follow({ words, gaps }, from, tokens, at, way) {
  const { prefilter } = numbers;
  let found = 0;
  let reach = prefilter.tokens;
  /** @param {number} id */
  const distance = (id) => {
    for (let far = 1; far <= reach; far++) if (tokens[at + way * far]?.id === id) return far;
    return 0;
  };
  for (
    let word = from + way;
    words[word] && Math.abs(word - from) <= prefilter.words;
    word += way
  ) {
    const gap = gaps[way < 0 ? word + 1 : word];
    if (gap.varies) reach = prefilter.tokensByValue;
    for (const { ids, weight } of gap.examples) if (ids.length && distance(ids[0])) found += weight;
    const far = distance(words[word].id);
    if (!far) continue;
    found += words[word].weight;
    at += way * far;
    reach = prefilter.tokens;
  }
  return found;
}
