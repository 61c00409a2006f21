//! Messages into [`Pattern`]s. All that depends on the whole book is decided here, at build time.

mod assemble;
mod doubt;
mod message;
mod siblings;
mod typed;
mod weights;

use super::anchors::Anchors;
use super::pattern::Pattern;
use super::reading::context::Context;
use super::scan::Messages;
use crate::parallel;
pub use doubt::{Doubt, doubt};
pub use message::{as_typed, is_telling};
use weights::Counts;

/// A message as its author typed it.
#[derive(Default)]
pub struct KnownMessage<'a> {
    pub text: &'a str,
    /// Phrases that must stand near it, and phrases that must not.
    pub with: Vec<&'a str>,
    pub unless: Vec<&'a str>,
    pub literal: bool,
}

/// Messages and codes, any one of which shows the same problem.
#[derive(Default)]
pub struct Problem<'a> {
    pub messages: Vec<KnownMessage<'a>>,
    pub codes: Vec<&'a str>,
    /// They show which names in the messages matter.
    pub title: &'a str,
    pub cause: &'a str,
}

pub struct Compiled {
    /// For each problem.
    pub patterns: Vec<Vec<Pattern>>,
    pub anchors: Anchors,
}

impl Compiled {
    pub fn new(problems: &[Problem]) -> Self {
        let of_problem = |problem: &Problem| {
            let context = Context::new(problem.title, problem.cause);
            patterns(problem, |known| message::read(known, &context))
        };
        let mut patterns = parallel::map(problems, of_problem);
        siblings::compare(&mut patterns);
        Self::weighed(patterns)
    }

    /// With each message taken whole and at its word, so that `check` can tell what reading changes.
    pub fn as_typed(problems: &[Problem]) -> Self {
        let of_problem = |problem: &Problem| patterns(problem, |known| vec![as_typed(known)]);
        Self::weighed(parallel::map(problems, of_problem))
    }

    fn weighed(mut patterns: Vec<Vec<Pattern>>) -> Self {
        let counts = Counts::of(&patterns);
        parallel::for_each(patterns.iter_mut().flatten(), |pattern| counts.weigh(pattern));
        let anchors = Anchors::choose(&patterns, |key| counts.of_key(key));
        Self { patterns, anchors }
    }
}

fn patterns(problem: &Problem, read: impl Fn(&KnownMessage) -> Vec<Pattern>) -> Vec<Pattern> {
    let codes = problem.codes.iter().map(|text| vec![message::code(text)]);
    let mut patterns = Vec::new();
    for (source, made) in problem.messages.iter().map(read).chain(codes).enumerate() {
        patterns.extend(made.into_iter().map(|pattern| Pattern { source, ..pattern }));
    }
    patterns
}

impl Messages for Compiled {
    fn anchors(&self) -> &Anchors {
        &self.anchors
    }

    fn patterns(&self, problem: usize) -> std::io::Result<&[Pattern]> {
        Ok(&self.patterns[problem])
    }
}
