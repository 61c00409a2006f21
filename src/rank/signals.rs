//! The value of each signal of `weights.txt`, for one candidate.

use std::collections::HashMap;

use super::input::{Input, InputLine};
use super::model::Values;
use super::subject::{Subject, Wording, address_name};
use super::words::{self, Word};
use crate::fulltext::query::{Postings, QueryWord};
use crate::fulltext::stemmer::root;
use crate::matcher::judge::Resemblance;
use crate::output::usage;
use crate::text::regex;

/// Added to the whole of which a share is taken, so that all of one word is less than all of ten.
const DOUBT: f64 = 0.5;
/// Keeps the logarithm of an entry that shares no word finite.
const LEAST_SHARE: f64 = 0.1;
/// A shorter end of an address, like `faq`, names a whole page.
const ADDRESS_LETTERS: usize = 6;

/// What is the same for all candidates.
pub struct Evidence<'a> {
    input: &'a Input,
    searched: &'a [(QueryWord, Postings)],
    is_matched: bool,
    lines: Vec<Vec<Word>>,
    /// Its likeliest error, or else its first line.
    point: Vec<Word>,
    codes: Vec<String>,
    addresses: Vec<String>,
    /// By root. A word that was not searched for counts as rare.
    rarities: HashMap<&'a str, f64>,
}

/// One candidate among the others.
pub struct Entrant<'a> {
    pub subject: &'a Subject,
    pub wording: &'a Wording,
    pub rivals: Vec<&'a Wording>,
    /// Its score by words, and the best of any other entry.
    pub score: f64,
    pub next_score: f64,
    pub resemblance: Resemblance,
    /// The lines that its message is aligned in.
    pub lines: Option<[u64; 2]>,
}

impl<'a> Evidence<'a> {
    pub fn new(input: &'a Input, searched: &'a [(QueryWord, Postings)], is_matched: bool) -> Self {
        let found = |look: &'static regex::Regex| {
            input
                .lines
                .iter()
                .flat_map(|line| look.find_iter(&line.text))
                .map(|found| found.as_str())
        };
        let code =
            regex!(r"(?-u)\b(?:[A-Z][A-Z0-9_]{4,}|[A-Z][a-z]+[A-Z][A-Za-z0-9]+|[A-Z]+[0-9]{3,})\b");
        let codes = found(code).map(str::to_lowercase);
        Self {
            input,
            searched,
            is_matched,
            lines: input.lines.iter().map(|line| words::of(&line.text)).collect(),
            point: match input.error {
                Some(at) => without_values(&input.lines[at].text),
                None => input.lines.first().map(|line| words::of(&line.text)).unwrap_or_default(),
            },
            codes: codes.filter(|code| !usage::is_common(code)).collect(),
            addresses: found(regex!(r#"https?://[^\s<>()'"\]]+"#)).map(address_name).collect(),
            rarities: searched
                .iter()
                .map(|(word, found)| (root(&word.text), found.rarity))
                .collect(),
        }
    }

    pub fn values(&self, one: &Entrant) -> Values {
        let Entrant { subject, wording, score, next_score, resemblance: found, .. } = one;
        let best = score.max(*next_score).max(f64::MIN_POSITIVE);
        let is_key = |term: &String| wording.keys.contains(term);
        let is_asked = self.input.is_question
            && !self.searched.is_empty()
            && self.searched.iter().all(|(_, found)| found.forms.iter().any(is_key));
        let is_own = |code: &String| {
            let words = words::of(code);
            let parts = words.windows(words.len().clamp(1, 3));
            is_key(code) && !one.rivals.iter().any(|rival| parts.clone().all(|run| rival.has(run)))
        };
        let has_code = self.codes.iter().any(is_own);
        let is_named =
            |name: &String| name.len() >= ADDRESS_LETTERS && self.addresses.contains(name);
        let has_address = subject.names.iter().any(is_named);
        let title_in = |line: &Vec<Word>| self.share(&wording.title, |word| word.is_among(line));
        let lacked = |word: &Word| !wording.has(std::slice::from_ref(word));
        let own_point = self.own_point(one);
        let point = own_point.as_ref().unwrap_or(&self.point);
        let lacks_point = self.share(point, lacked);
        let is_printed = subject.has_messages && !self.input.is_question;
        let expects_message = is_printed && !self.input.is_told && !has_code && !has_address;
        let is_absent = |word: &Word| !self.lines.iter().any(|line| word.is_among(line));
        let flag = |holds: bool| f64::from(u8::from(holds));
        vec![
            ("start", 1.0),
            ("words", (score / best + LEAST_SHARE).ln()),
            // In a small book, any shared word would make a lead.
            ("lead", (1.0 - lacks_point) * (score - next_score).max(0.0) / best),
            ("title", self.lines.iter().map(title_in).fold(0.0, f64::max)),
            ("title-point", title_in(point)),
            ("question", flag(self.input.is_question)),
            ("asked", flag(is_asked)),
            ("phrase", self.in_runs(one, 3, 1).ln_1p()),
            ("pair", self.in_runs(one, 2, 0).ln_1p()),
            ("code", flag(has_code)),
            ("address", flag(has_address)),
            ("lacks-point", lacks_point),
            ("printed", flag(is_printed)),
            (
                "no-message",
                flag(expects_message) * (1.0 - found.share.max(self.quoted_share(wording))),
            ),
            ("no-error", flag(expects_message && self.input.error.is_none() && found.share == 0.0)),
            ("lacks-heart", flag(is_printed && wording.heart.iter().any(is_absent))),
            ("lacks-part", flag(found.lacks_part)),
            ("clauses", found.clauses.ln_1p()),
            ("other-name", flag(found.has_other_name)),
            ("one-word", flag(found.lacks_one_word)),
            ("opposite", flag(found.is_opposite)),
            ("beside-match", flag(self.is_matched)),
        ]
    }

    /// The position of the line that an entry shares most with.
    pub fn best_line(&self, wording: &Wording) -> Option<usize> {
        let shared = |line: &Vec<Word>| -> f64 {
            let runs = (1..=2).flat_map(|length| line.windows(length));
            runs.filter(|run| wording.has(run)).map(|run| self.weight(&run[0])).sum()
        };
        let all = self.lines.iter().map(shared).enumerate();
        all.rev().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(at, _)| at)
    }

    /// A log may tell of several problems, so an entry that is aligned with another one is judged by that.
    fn own_point(&self, one: &Entrant) -> Option<Vec<Word>> {
        let [first, last] = one.lines?;
        let Input { lines, errors, .. } = self.input;
        let is_own = |line: &&InputLine| {
            (first..=last).contains(&line.number)
                && (errors.is_empty() || errors.contains(&line.number))
        };
        lines.iter().find(is_own).map(|line| without_values(&line.text))
    }

    /// The share of the input's error that the entry has word by word. It may be a part of a longer message.
    fn quoted_share(&self, wording: &Wording) -> f64 {
        let pairs = self.point.windows(2).filter(|_| self.input.error.is_some());
        pairs.filter(|pair| wording.has(pair)).count() as f64 / self.point.len().max(1) as f64
    }

    fn weight(&self, word: &Word) -> f64 {
        word.weight * self.rarities.get(&*word.root).unwrap_or(&1.0)
    }

    fn share(&self, words: &[Word], counts: impl Fn(&Word) -> bool) -> f64 {
        let part =
            words.iter().filter(|word| counts(word)).fold(0.0, |sum, word| sum + self.weight(word));
        part / words.iter().fold(DOUBT, |sum, word| sum + self.weight(word))
    }

    /// The most that one line has in runs of this length which the entry has, and at most so many rivals.
    fn in_runs(&self, one: &Entrant, length: usize, most_rivals: usize) -> f64 {
        let is_own = |run: &[Word]| {
            // Grammar makes a pair by chance, unless it is all that was asked.
            (length > 2 || self.input.is_question || run.iter().all(Word::says_something))
                && one.wording.has(run)
                && one.rivals.iter().filter(|rival| rival.has(run)).count() <= most_rivals
        };
        let in_line = |line: &Vec<Word>| {
            let mut is_in_run = vec![false; line.len()];
            for (at, _) in line.windows(length).enumerate().filter(|(_, run)| is_own(run)) {
                is_in_run[at..at + length].fill(true);
            }
            line.iter()
                .zip(is_in_run)
                .filter(|(_, is_in)| *is_in)
                .map(|(word, _)| word.weight)
                .sum()
        };
        self.lines.iter().map(in_line).fold(0.0, f64::max)
    }
}

fn without_values(line: &str) -> Vec<Word> {
    let value = regex!(
        r#"\S*[/\\0-9]\S*|(?:^|[^A-Za-z0-9_])['"`][^'"`]{1,60}['"`]|\S+\.[a-z]{1,4}(?-u:\b)"#
    );
    words::of(&value.replace_all(line, " "))
}
