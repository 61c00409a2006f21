//! Gathers the errors that have one cause. The order of the logs changes nothing.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use indexmap::IndexMap;
use rayon::prelude::*;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

use super::statement::{ErrorStatement, Weight};
use super::template::{MessagePart, template};
use crate::diagnose::Unexplained;
use crate::text::teaching_command;

/// Two wordings are one error only if they share so many words.
const SHARED_WORDS: usize = 3;
/// A wording is compared with at most so many groups for each of its words, so that the time grows
/// with the number of errors.
const RIVALS: usize = 16;

pub struct LoggedError {
    pub log: String,
    pub error: Unexplained,
    pub nearest: Option<Nearest>,
}

/// The entry that is likely for an error.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Nearest {
    pub id: String,
    pub title: String,
}

#[derive(Serialize)]
pub struct ErrorGroup {
    pub id: String,
    pub message: String,
    /// The excerpt of the first log, and its telling line.
    pub text: String,
    pub line: u64,
    pub logs: Vec<String>,
    pub nearest: Option<Nearest>,
    /// The telling line of each log.
    #[serde(skip)]
    pub lines: Vec<u64>,
    /// The parts of `message`.
    #[serde(skip)]
    pub parts: Vec<MessagePart>,
    /// The excerpt of each log, without what is private.
    #[serde(skip)]
    pub excerpts: Vec<String>,
}

/// Positions among all errors.
type Members = Vec<usize>;

/// Those with the most logs first, and of those the ones that an entry can be taught.
pub fn groups(errors: Vec<LoggedError>) -> Vec<ErrorGroup> {
    let statements: Vec<_> = errors.par_iter().map(|one| ErrorStatement::of(&one.error)).collect();
    // A message follows its group's first statement.
    let mut order = Vec::from_iter(0..statements.len());
    order.sort_by_key(|&at| &statements[at].text);
    let mut alike: BTreeMap<Vec<u32>, Members> = BTreeMap::new();
    for at in order {
        alike
            .entry(statements[at].wording.iter().map(|word| word.token.id).collect())
            .or_default()
            .push(at);
    }
    let mut by_message: IndexMap<String, (Vec<MessagePart>, Members)> = IndexMap::new();
    for members in join_variants(alike.into_values().collect(), &statements) {
        let parts = template(&members.iter().map(|&at| &statements[at]).collect::<Vec<_>>());
        let message = parts.iter().map(|part| &*part.text).collect();
        by_message.entry(message).or_insert((parts, Vec::new())).1.extend(members);
    }
    let mut groups = Vec::new();
    for (message, (parts, mut members)) in by_message {
        members.sort_unstable();
        let excerpt = |&at: &usize| errors[at].error.redacted(&errors[at].error.text);
        let excerpts: Vec<_> = members.par_iter().map(excerpt).collect();
        groups.push(ErrorGroup {
            id: format!("{:08x}", xxh3_64(message.as_bytes()) >> 32),
            message,
            text: excerpts[0].clone(),
            line: errors[members[0]].error.line,
            logs: members.iter().map(|&at| errors[at].log.clone()).collect(),
            nearest: commonest(members.iter().filter_map(|&at| errors[at].nearest.as_ref())),
            lines: members.iter().map(|&at| errors[at].error.line).collect(),
            parts,
            excerpts,
        });
    }
    groups.sort_by_cached_key(|it| {
        (Reverse(it.logs.len()), it.nearest.is_none(), it.message.clone())
    });
    groups
}

fn commonest<'a>(entries: impl Iterator<Item = &'a Nearest>) -> Option<Nearest> {
    let mut votes: BTreeMap<_, usize> = BTreeMap::new();
    entries.for_each(|entry| *votes.entry(entry).or_default() += 1);
    votes.into_iter().min_by_key(|(_, votes)| Reverse(*votes)).map(|(entry, _)| entry.clone())
}

impl ErrorGroup {
    /// The command that adds this error to its nearest entry. `options` say where the book is.
    pub fn teaching(&self, options: &str) -> Option<String> {
        Some(teaching_command(&self.message, &self.nearest.as_ref()?.id, options))
    }
}

/// Releases reword a message, and a name may look like any word. Each wording is compared with a
/// group's first and commonest one, so that no chain of small steps joins unlike errors.
fn join_variants(mut alike: Vec<Members>, statements: &[ErrorStatement]) -> Vec<Members> {
    alike.sort_by_key(|members| Reverse(members.len()));
    let mut groups: Vec<Members> = Vec::new();
    let mut groups_with: HashMap<u32, Vec<usize>> = HashMap::new();
    for members in alike {
        let ours = &statements[members[0]];
        let ids = || ours.wording.iter().map(|word| word.token.id);
        let rivals = ids().filter_map(|id| groups_with.get(&id)).flatten().copied();
        match rivals.filter(|&group| are_variants(ours, &statements[groups[group][0]])).min() {
            Some(group) => groups[group].extend(members),
            None => {
                for id in ids() {
                    let known = groups_with.entry(id).or_default();
                    known.extend((known.len() < RIVALS).then_some(groups.len()));
                }
                groups.push(members);
            }
        }
    }
    groups
}

/// One adds a few words to the other, or has another name for each that it lacks.
fn are_variants(a: &ErrorStatement, b: &ErrorStatement) -> bool {
    let (only_a, only_b) = (a.words_not_in(b), b.words_not_in(a));
    let differing = || only_a.iter().chain(&only_b);
    let own = a.wording.iter().filter(|word| word.weight != Weight::Decisive).count();
    // The system's reason is one thing, however many words it has.
    let shared = a.wording.len().min(own + 1).saturating_sub(only_a.len());
    let is_alike = match (only_a.len(), only_b.len()) {
        (0, added) | (added, 0) => {
            2 * added <= shared && differing().all(|&weight| weight != Weight::Decisive)
        }
        (ours, theirs) => {
            ours == theirs && 2 * ours < shared && differing().all(|&weight| weight == Weight::Rare)
        }
    };
    shared >= SHARED_WORDS && is_alike
}
