//! The evidence that `verify` keeps in `verified.toml`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::address::alias_path;
use super::version::Versions;
use super::{Entry, Reproduce, Step, Test};

pub const FILE: &str = "verified.toml";
/// Those of a record, in the order in which they are written.
pub const KEYS: &[&str] = &["entry", "step", "hash", "with", "outcome", "date"];

/// The order of the fields sorts the file.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Record {
    pub entry: String,
    pub hash: String,
    #[serde(default)]
    pub with: Versions,
    /// For people who read the file; the hash identifies the step.
    #[serde(default)]
    pub step: String,
    pub outcome: Verdict,
    pub date: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Confirmed,
    Contradicted,
    /// A step that was confirmed has since failed in another way. Only the maintainer is told.
    Inconclusive,
}

impl Verdict {
    pub const NAMES: [(&str, Self); 3] = [
        ("confirmed", Self::Confirmed),
        ("contradicted", Self::Contradicted),
        ("inconclusive", Self::Inconclusive),
    ];
}

/// What a test says will happen.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Reproduce,
    Works,
    DoesntWork,
}

/// Identifies what a test runs and what it claims, so that an edit to either voids its records.
/// Stored records depend on this staying the same for good.
pub fn hash(reproduce: &Reproduce, step: &Step, kind: Kind) -> Option<String> {
    let mode = match step.test? {
        Test::Instead => "instead",
        Test::Before => "before",
    };
    let claim = if kind == Kind::Works { "works" } else { "doesnt_work" };
    let commands: Vec<_> = step.sequence().into_iter().filter_map(Step::commands).collect();
    let setup = reproduce.setup.as_deref().unwrap_or_default();
    let mut parts = [claim, mode, setup, &reproduce.run, &commands.join("\n")].join("\0");
    // Only what a test has and uses is added, so that a test without it keeps its hash.
    for (name, value) in &reproduce.values {
        if parts.contains(&format!("<{name}>")) {
            parts.extend(["\0", name, "=", value]);
        }
    }
    parts.extend(step.fails_with.iter().flat_map(|message| ["\0", message]));
    Some(format!("{:016x}", xxhash_rust::xxh3::xxh3_64(parts.as_bytes())))
}

/// The names that an entry's records may have: its id, and the ids that it had before.
pub fn names(entry: &Entry) -> impl Iterator<Item = String> {
    let id = |path: String| path.trim_end_matches("/index.html").trim_end_matches(".html").into();
    let aliases = entry.aliases.iter().map(|alias| alias_path(alias));
    aliases.map(id).chain([entry.id.to_string()])
}

/// Sorted, and of each test and set of versions only the last run.
pub fn latest(records: impl IntoIterator<Item = Record>) -> Vec<Record> {
    let mut records = Vec::from_iter(records);
    records.sort_by(|a, b| a.date.cmp(&b.date));
    last_of_each(records)
}

/// The same, where a later record in the list counts as the later run.
pub fn last_of_each(records: impl IntoIterator<Item = Record>) -> Vec<Record> {
    let key = |record: &Record| (record.entry.clone(), record.hash.clone(), record.with.clone());
    BTreeMap::from_iter(records.into_iter().map(|it| (key(&it), it))).into_values().collect()
}

/// Gives each tested step the records that still hold for it. `records` is sorted.
pub fn attach(entry: &mut Entry, records: &[Record]) {
    let Some(reproduce) = &entry.origin.reproduce else { return };
    let named = |name: String| {
        let from = &records[records.partition_point(|record| record.entry < name)..];
        &from[..from.partition_point(|record| record.entry == name)]
    };
    let renamed = |record: &Record| Record { entry: entry.id.to_string(), ..record.clone() };
    let ours = latest(names(entry).flat_map(named).map(renamed));
    for (steps, kind) in
        [(&mut entry.works, Kind::Works), (&mut entry.doesnt_work, Kind::DoesntWork)]
    {
        for step in steps {
            let hash = hash(reproduce, step, kind);
            let holds = |record: &&Record| Some(&record.hash) == hash.as_ref();
            (step.lapses, step.evidence) = (ours.iter().filter(holds).cloned())
                .partition(|record| record.outcome == Verdict::Inconclusive);
        }
    }
}
