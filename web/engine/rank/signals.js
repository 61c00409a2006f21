// The value of each signal, for one candidate. Twin of src/rank/signals.rs, which has the reasons.

import { vocabulary } from "../settings.js";
import { root } from "../words.js";
import { SLIGHT, addressName, isAmong, runsOf, wordsOf } from "./words.js";

/**
 * @import { Postings } from "../fulltext.js"
 * @import { Near } from "../matcher/findings.js"
 * @import { Card } from "../parts.js"
 * @import { Input } from "./input.js"
 * @import { Word, Wording } from "./words.js"
 * @typedef {{card: Card, wording: Wording, rivals: Wording[], score: number, nextScore: number, near?: Near}} Entrant
 */

const DOUBT = 0.5;
const LEAST_SHARE = 0.1;
const ADDRESS_LETTERS = 6;
const VALUE = /(?<!\S)\S*[\/\\0-9]\S*|(?:^|\W)['"`][^'"`]{1,60}['"`]|(?<!\S)\S+\.[a-z]{1,4}\b/gu;
const CODE = /\b(?:[A-Z][A-Z0-9_]{4,}|[A-Z][a-z]+[A-Z][A-Za-z0-9]+|[A-Z]+[0-9]{3,})\b/g;
const ADDRESS = /https?:\/\/[^\s<>()'"\]]+/g;

export class Evidence {
  /**
   * @param {Input} input
   * @param {Postings[]} searched
   * @param {boolean} isMatched
   */
  constructor(input, searched, isMatched) {
    /** @param {RegExp} look */
    const found = (look) => input.lines.flatMap((line) => line.text.match(look) ?? []);
    this.input = input;
    this.searched = searched;
    this.isMatched = isMatched;
    this.lines = input.lines.map((line) => wordsOf(line.text));
    this.point = input.error
      ? wordsOf(input.error.text.replace(VALUE, " "))
      : (this.lines[0] ?? []);
    const codes = found(CODE).map((code) => code.toLowerCase());
    this.codes = codes.filter((code) => !vocabulary.common.has(code));
    this.addresses = found(ADDRESS).map(addressName);
    this.rarities = new Map(searched.map(({ word, rarity }) => [root(word), rarity]));
  }

  /**
   * @param {Entrant} one
   * @returns {Record<string, number | boolean>}
   */
  values(one) {
    const { card, wording, rivals, score, nextScore, near } = one;
    const found = near?.resemblance;
    const { input, searched } = this;
    const point = (near && this.pointIn(near.shown.lines)) ?? this.point;
    const best = Math.max(score, nextScore, Number.MIN_VALUE);
    /** @param {string} term */
    const isKey = (term) => wording.keys.has(term);
    const hasCode = this.codes.filter(isKey).some((code) => {
      const parts = runsOf(wordsOf(code), Math.min(3, wordsOf(code).length));
      return !rivals.some((rival) => parts.every(rival.has));
    });
    const hasAddress = card.names.some(
      (name) => name.length >= ADDRESS_LETTERS && this.addresses.includes(name),
    );
    /** @param {Word[]} line */
    const titleIn = (line) => this.share(wording.title, (word) => isAmong(word, line));
    const pairs = input.error ? runsOf(this.point, 2) : [];
    const quotedShare = pairs.filter(wording.has).length / Math.max(this.point.length, 1);
    const lacksPoint = this.share(point, (word) => !wording.has([word]));
    const isPrinted = card.hasMessages && !input.isQuestion;
    const expectsMessage = isPrinted && !input.isTold && !hasCode && !hasAddress;
    return {
      start: 1,
      words: Math.log(score / best + LEAST_SHARE),
      lead: ((1 - lacksPoint) * Math.max(score - nextScore, 0)) / best,
      title: Math.max(0, ...this.lines.map(titleIn)),
      "title-point": titleIn(point),
      question: input.isQuestion,
      asked:
        input.isQuestion && searched.length > 0 && searched.every(({ forms }) => forms.some(isKey)),
      phrase: Math.log1p(this.inRuns(one, 3, 1)),
      pair: Math.log1p(this.inRuns(one, 2, 0)),
      code: hasCode,
      address: hasAddress,
      "lacks-point": lacksPoint,
      printed: isPrinted,
      "no-message": expectsMessage && 1 - Math.max(found?.share ?? 0, quotedShare),
      "no-error": expectsMessage && !input.error && !found?.share,
      "lacks-heart": isPrinted && wording.heart.some((word) => !isAmong(word, this.lines.flat())),
      "lacks-part": !!found?.lacksPart,
      clauses: Math.log1p(found?.clauses ?? 0),
      "other-name": !!found?.hasOtherName,
      "one-word": !!found?.lacksOneWord,
      opposite: !!found?.isOpposite,
      "beside-match": this.isMatched,
    };
  }

  /** @param {number[]} aligned */
  pointIn([first, last]) {
    const { lines, errors } = this.input;
    const own = lines.find(
      ({ number }) =>
        first <= number && number <= last && (!errors.length || errors.includes(number)),
    );
    return own && wordsOf(own.text.replace(VALUE, " "));
  }

  /**
   * The line that an entry shares most with.
   * @param {Wording} wording
   */
  bestLine(wording) {
    const shared = this.lines.map((line) =>
      this.sum(
        [1, 2].flatMap((length) => runsOf(line, length).filter(wording.has)).map(([a]) => a),
      ),
    );
    return this.input.lines[shared.indexOf(Math.max(...shared))];
  }

  /** @param {Word[]} words */
  sum(words, from = 0) {
    return words.reduce(
      (sum, word) => sum + word.weight * (this.rarities.get(word.root) ?? 1),
      from,
    );
  }

  /**
   * @param {Word[]} words
   * @param {(word: Word) => boolean} counts
   */
  share(words, counts) {
    return this.sum(words.filter(counts)) / this.sum(words, DOUBT);
  }

  /**
   * @param {Entrant} one
   * @param {number} length
   * @param {number} mostRivals
   */
  inRuns({ wording, rivals }, length, mostRivals) {
    /** @param {Word[]} run */
    const isOwn = (run) =>
      (length > 2 || this.input.isQuestion || run.every((word) => word.weight > SLIGHT)) &&
      wording.has(run) &&
      rivals.filter((rival) => rival.has(run)).length <= mostRivals;
    const owned = this.lines.map((line) => new Set(runsOf(line, length).filter(isOwn).flat()));
    return Math.max(0, ...owned.map((run) => [...run].reduce((sum, word) => sum + word.weight, 0)));
  }
}
