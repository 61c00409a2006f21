//! Keeps the lines of a log that may be the cause of its failure.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::excerpt::excerpt;
use super::job::{ERROR_MARK, Job, Moment};
use super::weights::{WEIGHTS, weight};
use super::{Unexplained, rank};
use crate::limits::ERROR_CANDIDATES;
use crate::matcher::findings::Claim;
use crate::output::kinds::{Kind, ReadLine, shape};
use crate::output::tokens::tokens;
use crate::output::usage;
use crate::output::vocabulary::says_something;
use crate::text::regex;

/// Shorter words are shared by chance.
const RARE_WORD_LETTERS: usize = 4;

/// The shapes of lines.
pub type Shapes = HashSet<u32>;

#[derive(Clone)]
pub struct ErrorCandidate {
    pub error: Unexplained,
    pub shape: u32,
    pub moment: Moment,
    /// Errors that follow each other closely have the same.
    pub burst: u64,
    pub repeats: u64,
    /// A match that is not minor accounts for it.
    pub is_explained: bool,
}

/// Within one step, a line of the same shape is a repeat.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Identity {
    steps: u64,
    passes: u64,
    shape: u32,
    is_explained: bool,
}

#[derive(Clone, Default)]
pub struct ErrorCandidates<'a> {
    /// Lines that successful runs have too.
    usual: Option<&'a Shapes>,
    kept: IndexMap<Identity, ErrorCandidate>,
    job: Job,
    previous: Option<Kind>,
    burst: u64,
    /// How many lines were written up to the burst's last error, and up to the last candidate of any kind.
    last_error: Option<u64>,
    last_suspect: Option<u64>,
    /// How many lines were read, and up to which of them the last excerpt reaches.
    position: usize,
    excerpt_end: usize,
    excerpt_weight: i32,
    matched: rank::Matched,
}

/// The passage that is being read.
struct Surroundings<'p> {
    lines: &'p [ReadLine<'p>],
    claims: &'p [Claim],
}

impl<'a> ErrorCandidates<'a> {
    pub fn without(usual: &'a Shapes) -> Self {
        Self { usual: Some(usual), ..Self::default() }
    }

    /// `own` has the positions of the lines that no other passage reports.
    pub fn read(&mut self, lines: &[ReadLine], own: impl Iterator<Item = usize>, claims: &[Claim]) {
        self.matched.has_cause |= claims.iter().any(|claim| !claim.is_minor);
        for at in own {
            self.position += 1;
            self.take(&Surroundings { lines, claims }, at);
        }
    }

    pub fn unexplained(&self) -> Vec<Unexplained> {
        rank::unexplained(&Vec::from_iter(self.kept.values()), &self.job, self.matched)
    }

    fn take(&mut self, around: &Surroundings, at: usize) {
        let line = &around.lines[at];
        if is_passed_over(line.sign) {
            return;
        }
        let sign = in_context(line, self.previous.replace(line.sign));
        if sign == Kind::Label {
            return;
        }
        if matches!(sign, Kind::Closing | Kind::JobFailed | Kind::Cleanup) && self.job.end.is_none()
        {
            self.add_last_words(around, at);
        }
        self.job.note(line);
        let now = self.job.now;
        match sign {
            Kind::Plain | Kind::JobPassed | Kind::Cleanup => return,
            Kind::Step | Kind::Passed => {
                (self.last_error, self.last_suspect) = (None, None);
                return;
            }
            _ => self.last_suspect = Some(now.written),
        }
        if rank::comes_in_bursts(sign) {
            let last = self.last_error.replace(now.written);
            self.burst +=
                u64::from(last.is_none_or(|last| now.written - last > WEIGHTS.burst_lines));
        }
        let sign = if sign == Kind::JobFailed { Kind::Closing } else { sign };
        if !self.is_in_excerpt(sign) {
            let [_, last] = self.add(around, at, sign, now);
            self.excerpt_end = self.position + last - at;
            self.excerpt_weight = weight(sign);
        }
    }

    /// A line of the last excerpt starts one of its own only if it tells more.
    fn is_in_excerpt(&self, sign: Kind) -> bool {
        let tells_more = weight(sign) > self.excerpt_weight
            && (self.excerpt_weight > WEIGHTS.closing || sign.is_strong());
        self.position <= self.excerpt_end && !tells_more
    }

    /// Many programs give their reason in plain words, just before something says that they failed.
    fn add_last_words(&mut self, around: &Surroundings, closing: usize) {
        let mut moment = self.job.now;
        for at in (closing.saturating_sub(WEIGHTS.last_word_lines)..closing).rev() {
            let line = &around.lines[at];
            if is_passed_over(line.sign) || line.sign == Kind::Label {
                continue;
            }
            let is_quiet =
                self.last_suspect.is_none_or(|last| moment.written > last + WEIGHTS.quiet_lines);
            if self.position <= self.excerpt_end + (closing - at) {
                return;
            }
            let tells_of_progress = regex!("^[^A-Za-z]*[A-Z][a-z]+ing ").is_match(line.text);
            if line.sign != Kind::Plain || !is_quiet || tells_of_progress {
                return;
            }
            if regex!("[A-Za-z][a-z]+ +[A-Za-z][a-z]").is_match(line.text) {
                self.add(around, at, Kind::Plain, moment);
                return;
            }
            moment.written = moment.written.saturating_sub(1);
        }
    }

    /// Gives the positions of its excerpt.
    fn add(&mut self, around: &Surroundings, at: usize, sign: Kind, moment: Moment) -> [usize; 2] {
        let span = excerpt(around.lines, at);
        let ReadLine { number, text, .. } = around.lines[at];
        let shape = shape(text);
        let is_explained = around.explains(at, span);
        let is_claimed =
            is_explained || around.claims.iter().any(|claim| touches(claim, [number; 2], 0));
        self.matched.has_error |= is_claimed;
        if (is_claimed && !is_explained) || self.usual.is_some_and(|usual| usual.contains(&shape)) {
            return span;
        }
        let identity = Identity { steps: moment.steps, passes: moment.passes, shape, is_explained };
        let first = || {
            let error = around.error(at, span, sign);
            ErrorCandidate { error, shape, moment, burst: self.burst, repeats: 0, is_explained }
        };
        self.kept.entry(identity).and_modify(|kept| kept.repeats += 1).or_insert_with(first);
        if self.kept.len() > ERROR_CANDIDATES {
            self.keep_better_half();
        }
        span
    }

    fn keep_better_half(&mut self) {
        let order = rank::order(&Vec::from_iter(self.kept.values()), &self.job);
        let better: HashSet<_> =
            order.iter().take(ERROR_CANDIDATES / 2).map(|scored| scored.position).collect();
        let all = std::mem::take(&mut self.kept).into_iter().enumerate();
        self.kept = all.filter(|(at, _)| better.contains(at)).map(|(_, kept)| kept).collect();
    }
}

fn is_passed_over(sign: Kind) -> bool {
    matches!(sign, Kind::Blank | Kind::Calm | Kind::Detail)
}

/// What follows a bare `Error:` is that error, and what follows a failed test's name is its reason.
fn in_context(line: &ReadLine, previous: Option<Kind>) -> Kind {
    match (previous, line.sign) {
        (Some(Kind::Label), Kind::Plain | Kind::Complaint | Kind::Finding) => Kind::Error,
        (Some(Kind::Test), Kind::Error) => Kind::Assertion,
        (Some(Kind::Test), Kind::Finding) if regex!("(?i-u)expected").is_match(line.text) => {
            Kind::Assertion
        }
        (_, sign) => sign,
    }
}

fn touches(claim: &Claim, [first, last]: [u64; 2], reach: u64) -> bool {
    claim.lines[0] <= last + reach && first <= claim.lines[1] + reach
}

impl Surroundings<'_> {
    /// A book quotes a part of what a program prints, so a match also accounts for the lines that
    /// go with it, and for a nearby error about the same thing.
    fn explains(&self, at: usize, span: [usize; 2]) -> bool {
        let line = &self.lines[at];
        let causes = || self.claims.iter().filter(|claim| !claim.is_minor);
        if causes().any(|claim| touches(claim, self.numbers(self.with_its_test(at, span)), 0)) {
            return true;
        }
        let near: Vec<_> = causes()
            .filter(|claim| touches(claim, [line.number; 2], WEIGHTS.related_lines))
            .collect();
        if near.is_empty() {
            return false;
        }
        let words: Vec<_> = rare_words(line.text).collect();
        let reach = WEIGHTS.related_lines as usize;
        let others = self.lines[at.saturating_sub(reach)..].iter().take(reach.min(at) + 1 + reach);
        let claimed =
            others.filter(|other| near.iter().any(|claim| touches(claim, [other.number; 2], 0)));
        claimed.flat_map(|other| rare_words(other.text)).any(|word| words.contains(&word))
    }

    /// A failed test's name goes with all that the test prints, and one of pytest's `E` lines with the others.
    fn with_its_test(&self, at: usize, [first, last]: [usize; 2]) -> [usize; 2] {
        let is_marked = |line: &&ReadLine| line.text == "E" || line.text.starts_with("E  ");
        let is_in_test =
            |line: &&ReadLine| !matches!(line.sign, Kind::Test | Kind::Step | Kind::Closing);
        let line = &self.lines[at];
        let below = self.lines[last + 1..].iter().take(WEIGHTS.block_lines);
        let above = self.lines[..first].iter().rev().take(WEIGHTS.block_lines);
        if line.sign == Kind::Test {
            [first, last + below.take_while(is_in_test).count()]
        } else if is_marked(&line) {
            [first - above.take_while(is_marked).count(), last]
        } else {
            [first, last]
        }
    }

    /// The least and the greatest. Interleaved lines are out of order.
    fn numbers(&self, [first, last]: [usize; 2]) -> [u64; 2] {
        let numbers = self.lines[first..=last].iter().map(|line| line.number);
        [numbers.clone().min().unwrap_or(0), numbers.max().unwrap_or(0)]
    }

    fn error(&self, at: usize, span: [usize; 2], sign: Kind) -> Unexplained {
        let lines = &self.lines[span[0]..=span[1]];
        let texts =
            lines.iter().map(|line| line.text.strip_prefix(ERROR_MARK).unwrap_or(line.text));
        Unexplained {
            line: self.lines[at].number,
            lines: self.numbers(span),
            text: texts.collect::<Vec<_>>().join("\n"),
            numbers: lines.iter().map(|line| line.number).collect(),
            position: at - span[0],
            sign,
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
