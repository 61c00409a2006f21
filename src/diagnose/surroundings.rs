//! What the statements and the matches around a statement show of it.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Unexplained;
use super::job::ERROR_MARK;
use super::weights::WEIGHTS;
use crate::limits::{ERROR_LINE_CHARACTERS, ERROR_LINES};
use crate::matcher::findings::{Claim, Explains};
use crate::matcher::passage::PasteLine;
use crate::output::kinds::Kind;
use crate::output::shapes::is_prose;
use crate::output::tokens::tokens;
use crate::output::vocabulary::says_something;
use crate::output::{Reading, Statement, usage};
use crate::redact::Known;
use crate::text::regex;

/// Shorter words are shared by chance.
const RARE_WORD_LETTERS: usize = 4;

/// The passage that is being read.
pub struct Surroundings<'p> {
    pub reading: &'p Reading<'p>,
    /// One for each line of the reading.
    pub lines: &'p [PasteLine],
    pub claims: &'p [Claim],
    /// What `lines` are places in.
    pub text: &'p str,
    /// The lines with escapes as they were printed, by number.
    pub escaped: &'p BTreeMap<u64, String>,
}

impl Surroundings<'_> {
    fn claims_that(&self, explains: Explains) -> impl Iterator<Item = &Claim> {
        self.claims.iter().filter(move |claim| claim.explains == explains)
    }

    /// As against advice on an error, which comes in sentences and indented lines.
    pub fn shows_work(&self, statement: &Statement) -> bool {
        let (first, last) = (
            &self.reading.lines[statement.lines.start],
            &self.reading.lines[statement.lines.end - 1],
        );
        match statement.kind {
            Kind::Plain => first.indent() == 0 && !is_prose(last.text) && !last.text.ends_with(':'),
            kind => matches!(kind, Kind::Progress | Kind::Mention),
        }
    }

    pub fn is_noise(&self, statement: &Statement) -> bool {
        let telling = || self.opening(statement);
        self.claims_that(Explains::Nothing).any(|claim| claim.touches(telling(), 0))
    }

    /// The code that meets a fault says what it is, often in plain words, and each of its callers
    /// then reports an error of its own. So a statement is as sure as the one that it runs into.
    pub fn kind_in_run(&self, at: usize) -> Kind {
        let Reading { lines, statements } = self.reading;
        let has_tag =
            |one: &Statement| regex!(r"^(?:\[.*\]|[\w.-]+:) ").is_match(lines[one.telling].text);
        let own = statements[at].kind;
        for pair in statements[at..].windows(2).take(WEIGHTS.reach) {
            let leads_on = matches!(pair[0].kind, Kind::Complaint | Kind::Logged | Kind::Finding)
                || (pair[0].kind == Kind::Objection && has_tag(&pair[0]));
            if !leads_on || pair[0].lines.end < pair[1].lines.start {
                break;
            }
            if pair[1].kind == Kind::Error {
                return Kind::Error;
            }
        }
        own
    }

    /// A book quotes a part of what a program prints, so a match also accounts for the rest of its
    /// statement, and for a nearby error about the same thing.
    pub fn explains(&self, statement: &Statement) -> bool {
        let causes = || self.claims_that(Explains::Failure);
        if causes().any(|claim| claim.touches(self.numbers(statement.lines.clone()), 0)) {
            return true;
        }
        let at = statement.telling;
        let is_near =
            |claim: &&Claim| claim.touches([self.lines[at].number; 2], WEIGHTS.related_lines);
        let near: Vec<_> = causes().filter(is_near).collect();
        if near.is_empty() {
            return false;
        }
        let words_of = |at: usize| rare_words(self.reading.lines[at].text);
        let words: Vec<_> = words_of(at).collect();
        let reach = WEIGHTS.related_lines as usize;
        let others = at.saturating_sub(reach)..self.lines.len().min(at + 1 + reach);
        let is_claimed =
            |&at: &usize| near.iter().any(|claim| claim.touches([self.lines[at].number; 2], 0));
        others.filter(is_claimed).flat_map(words_of).any(|word| words.contains(&word))
    }

    /// The numbers of the telling sentence's lines, up to the telling one.
    pub fn opening(&self, statement: &Statement) -> [u64; 2] {
        self.numbers(self.reading.sentence(statement.telling).start..statement.telling + 1)
    }

    /// The least and the greatest. Interleaved lines are out of order.
    fn numbers(&self, lines: Range<usize>) -> [u64; 2] {
        let numbers = self.lines[lines].iter().map(|line| line.number);
        [numbers.clone().min().unwrap_or(0), numbers.max().unwrap_or(0)]
    }

    /// Only a line that was unescaped or cut may know more than the excerpt does.
    fn private(&self, shown: Range<usize>) -> Known {
        let mut known = Known::default();
        let mut last = None;
        for line in &self.lines[shown] {
            let printed = self.escaped.get(&line.number).filter(|_| last != Some(line.number));
            printed.inspect(|printed| known.learn(printed));
            if line.span.len() > ERROR_LINE_CHARACTERS {
                known.learn(&self.text[line.span.clone()]);
            }
            last = Some(line.number);
        }
        known
    }

    /// Of a long statement, the lines around its telling one.
    pub fn error(&self, Statement { lines, telling, .. }: &Statement, kind: Kind) -> Unexplained {
        let read = &self.reading.lines;
        let fits = *telling < lines.start + ERROR_LINES;
        let start = if fits { lines.start } else { telling - WEIGHTS.lines_above };
        let is_said = |at: &usize| !matches!(read[*at].kind, Kind::Rule | Kind::Blank);
        let start = (start..*telling).find(is_said).unwrap_or(*telling);
        let last = (*telling..lines.end.min(start + ERROR_LINES)).rfind(is_said);
        let shown = start..last.unwrap_or(*telling) + 1;
        let text = |at: usize| read[at].text.strip_prefix(ERROR_MARK).unwrap_or(read[at].text);
        Unexplained {
            line: self.lines[*telling].number,
            lines: self.numbers(shown.clone()),
            text: Vec::from_iter(shown.clone().map(text)).join("\n"),
            private: self.private(shown.clone()),
            numbers: self.lines[shown].iter().map(|line| line.number).collect(),
            position: telling - start,
            kind,
            is_clear: false,
        }
    }
}

/// The class of an exception is left out, since unrelated errors have the same.
fn rare_words(text: &str) -> impl Iterator<Item = u32> {
    let is_rare = |word: &str| {
        word.len() >= RARE_WORD_LETTERS
            && word.bytes().all(|byte| byte.is_ascii_alphabetic())
            && !usage::is_common(word)
            && !word.ends_with("Error")
            && !word.ends_with("Exception")
    };
    let rare = tokens(text).into_iter().filter(move |token| is_rare(&text[token.span()]));
    rare.map(|token| token.id).filter(|&id| says_something(id))
}
