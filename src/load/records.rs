//! `verified.toml` into sorted [`Record`]s.

use std::path::Path;

use super::fields::{Reader, items};
use super::node::Node;
use super::toml;
use crate::book::records::{FILE, KEYS, Record, Verdict};
use crate::fault::Fault;
use crate::limits;
use crate::source::Source;

const REMEDY: &str = "restore the file from version control, or delete it and run `fixbook verify`";

pub fn read(root: &Path, faults: &mut Vec<Fault>) -> Vec<Record> {
    let file = root.join(FILE);
    let source = file.exists().then(|| Source::read(&file, FILE, limits::FILE_BYTES, faults));
    let Some(source) = source.flatten() else { return Vec::new() };
    let parsed = toml::parse(&source, 0..source.text.len());
    let Ok(node) = parsed.map_err(|fault| faults.push(fault.help(REMEDY))) else {
        return Vec::new();
    };
    let mut reader = Reader { source: &source, faults };
    if reader.known_format(&node).is_none() {
        return Vec::new();
    }
    let fields = reader.open_fields(&node, &["format", "record"]);
    let mut records: Vec<_> =
        items(fields.get("record")).filter_map(|node| reader.record(node)).collect();
    records.sort();
    records
}

impl Reader<'_> {
    fn record(&mut self, node: &Node) -> Option<Record> {
        let fields = self.open_fields(node, KEYS);
        let required = ["entry", "hash", "outcome", "date"];
        if let Some(missing) = required.iter().find(|key| fields.get(key).is_none()) {
            return self.error(&node.span, format!("this record has no `{missing}`"), REMEDY);
        }
        let with = self.pairs(fields.get("with"), "`with = { product = \"4.1.4\" }`").into_iter();
        Some(Record {
            with: with
                .filter_map(|(key, node)| Some((key.text.clone(), self.word(Some(node))?.text)))
                .collect(),
            entry: self.word(fields.get("entry"))?.text,
            hash: self.word(fields.get("hash"))?.text,
            step: self.line(fields.get("step")).map(String::from).unwrap_or_default(),
            outcome: self.choice(fields.get("outcome"), &Verdict::NAMES)?,
            date: self.date(fields.get("date"))?.text,
        })
    }
}
