//! Gathers the errors that have one wording. No two are compared, so the time grows with their number.

use std::cmp::Reverse;
use std::collections::HashMap;

use indexmap::IndexMap;
use serde::Serialize;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::statement::{ErrorStatement, telling};
use super::template::{MessagePart, template};
use crate::diagnose::Unexplained;
use crate::parallel;

/// Wordings that differ in one rare word are one, if they share so many telling words.
const SHARED_WORDS: usize = 3;

pub struct LoggedError {
    pub log: String,
    pub error: Unexplained,
}

#[derive(Serialize)]
pub struct ErrorGroup {
    pub id: String,
    pub message: String,
    /// The excerpt of the first log, and its telling line.
    pub text: String,
    pub line: u64,
    pub logs: Vec<String>,
    /// The parts of `message`.
    #[serde(skip)]
    pub parts: Vec<MessagePart>,
    /// The excerpt of each log.
    #[serde(skip)]
    pub excerpts: Vec<String>,
}

/// Positions among all errors.
type Members = Vec<usize>;

/// Those with the most logs first.
pub fn groups(errors: Vec<LoggedError>) -> Vec<ErrorGroup> {
    let statements = parallel::map(errors.iter(), |one| ErrorStatement::of(&one.error));
    let alike = gather(
        statements.iter().enumerate().map(|(at, statement)| (key(statement, None), vec![at])),
    );
    let mut by_message: IndexMap<String, (Vec<MessagePart>, Members)> = IndexMap::new();
    for members in join_names(alike, &statements) {
        let parts = template(&members.iter().map(|&at| &statements[at]).collect::<Vec<_>>());
        let message = parts.iter().map(|part| &*part.text).collect();
        by_message.entry(message).or_insert((parts, Vec::new())).1.extend(members);
    }
    let mut groups = Vec::new();
    for (message, (parts, mut members)) in by_message {
        members.sort_unstable();
        let first = &errors[members[0]].error;
        groups.push(ErrorGroup {
            id: format!("{:08x}", xxh3_64(message.as_bytes()) >> 32),
            message,
            text: first.text.clone(),
            line: first.line,
            logs: members.iter().map(|&at| errors[at].log.clone()).collect(),
            parts,
            excerpts: members.iter().map(|&at| errors[at].error.text.clone()).collect(),
        });
    }
    groups.sort_by_key(|group| Reverse(group.logs.len()));
    groups
}

fn gather(keyed: impl Iterator<Item = (u64, Members)>) -> Vec<Members> {
    let mut gathered: IndexMap<u64, Members> = IndexMap::new();
    keyed.for_each(|(key, members)| gathered.entry(key).or_default().extend(members));
    gathered.into_values().collect()
}

/// Stands for a wording, in which the word at `blank` may be any.
fn key(statement: &ErrorStatement, blank: Option<usize>) -> u64 {
    let mut hash = Xxh3::new();
    for (at, word) in statement.wording.iter().enumerate() {
        hash.update(&if Some(at) == blank { 0 } else { word.id }.to_le_bytes());
    }
    hash.digest()
}

/// A name may look like any word, until other logs have other names in its place. Each wording
/// gives up one word at most, so that no chain of small steps joins unlike errors.
fn join_names(alike: Vec<Members>, statements: &[ErrorStatement]) -> Vec<Members> {
    let choices: Vec<_> =
        alike.iter().map(|members| looser_keys(&statements[members[0]])).collect();
    let mut wordings: HashMap<u64, usize> = HashMap::new();
    choices.iter().flatten().for_each(|&key| *wordings.entry(key).or_default() += 1);
    gather(alike.into_iter().zip(&choices).map(|(members, choices)| {
        let best = choices.iter().copied().max_by_key(|key| wordings[key]);
        (best.unwrap_or_else(|| key(&statements[members[0]], None)), members)
    }))
}

fn looser_keys(statement: &ErrorStatement) -> Vec<u64> {
    let words = &statement.wording;
    if telling(words) <= SHARED_WORDS {
        return Vec::new();
    }
    let rare = (0..words.len()).filter(|&at| statement.is_rare(&words[at]));
    rare.map(|at| key(statement, Some(at))).collect()
}
