//! Existing docs into entries. It only plans: the command writes what comes out.
//!
//!     sources → split into items → name them → links rewritten → sections lifted → files

mod drift;
mod items;
mod labels;
mod lift;
mod link_base;
mod links;
mod metadata;
mod sources;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::{Map, Value, json};
use url::Url;

use super::{Addresses, yaml};
use crate::book::Book;
use crate::book::sections::{Section, sections};
use crate::markdown::headings;
use items::Planned;
use link_base::LinkBase;

pub struct Options {
    pub split_level: Option<usize>,
    pub link_base: Option<Url>,
}

#[derive(Default)]
pub struct Plan {
    /// Paths below the content folder, with their text.
    pub entries: Vec<(String, String)>,
    /// Linked files, by where their copies go.
    pub copies: Vec<(String, PathBuf)>,
    /// Those that were packed into a page's file, in the same way.
    pub pictures: BTreeMap<String, Vec<u8>>,
    /// Items that an earlier import has already written.
    pub present: usize,
    pub notes: Vec<Note>,
}

/// Something that needs a person's eye.
pub struct Note {
    /// Below the content folder. `None` if it is about the source.
    pub file: Option<String>,
    pub text: String,
}

impl Note {
    fn on_source(text: String) -> Self {
        Self { file: None, text }
    }

    fn on(item: &Planned, text: impl Into<String>) -> Self {
        Self { file: Some(item.path.clone()), text: text.into() }
    }
}

pub fn plan(book: &Book, source: &Path, options: &Options) -> Result<Plan> {
    let mut plan = Plan::default();
    let mut sources = sources::read(book, source, &mut plan.notes)?;
    labels::resolve(&mut sources.pages, &mut plan.notes);
    let mut items = items::of(&mut sources, options.split_level);
    if items.len() == 1 {
        let text = "no questions were found to split this at, so it is one entry; `--split-level` chooses the headings";
        plan.notes.push(Note::on_source(text.into()));
    }
    let mut addresses = Addresses::of(book);
    items::name(book, &mut items, &mut addresses, &mut plan.notes);
    plan.notes.extend(drift::notes(book, &sources, &items));
    let link_base = options.link_base.as_ref().map(|base| LinkBase::new(base, &sources));
    if link_base.as_ref().is_some_and(LinkBase::is_guess) {
        let text = "each `documented_at` is a guess from its file's name and heading, so open one; built HTML has the real addresses";
        plan.notes.push(Note::on_source(text.into()));
    }
    let texts = links::rewrite(&sources, &items, link_base.as_ref(), &mut plan);

    for (item, text) in items.iter().zip(texts) {
        if item.is_present || item.is_needless {
            plan.present += usize::from(item.is_present);
            continue;
        }
        let page = &sources.pages[item.page];
        let mut keys = metadata::convert(page, item, &mut addresses);
        if sources.are_unlisted[item.page] {
            keys.insert("draft".into(), true.into());
        }
        let mut body = text.markdown.clone();
        if item.id.is_some() {
            body = lift::lift(item, &text, &mut keys);
            if let Some(link_base) = &link_base {
                keys.entry("documented_at").or_insert(json!(link_base.of_part(page, &item.part)));
            }
        }
        // A logo may stand above the heading that became the title.
        let first = headings::all(&body).next();
        if let Some(title) = first.filter(|one| one.level == 1 && one.name.text == item.part.title)
        {
            body.replace_range(title.span, "");
        }
        let origin = format!("{}\n{}", item.origin, drift::fingerprint(&sources, item));
        plan.entries
            .push((item.path.clone(), file(item, &origin, keys, &(body + &text.footnotes))));
    }
    Ok(plan)
}

fn file(item: &Planned, origin: &str, mut keys: Map<String, Value>, body: &str) -> String {
    let mut front_matter = yaml::pair("id", &json!(item.id));
    front_matter += &yaml::pair("title", &json!(item.part.title));
    let extra = keys.shift_remove("extra").unwrap_or_default();
    front_matter.extend(keys.iter().map(|(key, value)| yaml::pair(key, value)));
    // Without the key, the entry would take a message that was left to another question.
    if keys.get("errors") == Some(&json!([])) && sections(body).iter().any(Section::is_error) {
        front_matter += "errors: []\n";
    }
    front_matter += &yaml::pair("extra", &extra);
    format!("---\n{origin}\n{front_matter}---\n{}\n", body.trim_matches('\n'))
}
