//! A folder of drafts for the errors that recur in many logs. An error gets one draft, however often
//! its logs are read.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::draft::Draft;
use super::{Addresses, create, short_slug, yaml};
use crate::book::Book;
use crate::book::address::is_web;
use crate::limits::CITED_ISSUES;
use crate::lookup::Catalog;
use crate::scan;
use crate::text::regex;

pub struct Recurring<'a> {
    pub id: &'a str,
    /// With placeholders.
    pub message: &'a str,
    /// One from each log.
    pub excerpts: &'a [String],
    /// The names of the logs. That of an issue is its address.
    pub logs: &'a [String],
}

pub enum Drafted {
    Now { file: PathBuf, is_too_generic: bool },
    Before(PathBuf),
    Impossible,
}

pub struct DraftFolder<'a> {
    path: &'a Path,
    addresses: Addresses,
    /// The files in it, by the id of the error that they were written for.
    written: HashMap<String, PathBuf>,
    /// The book's own drafts, which may have been edited or moved since.
    in_book: Option<(&'a Book, Catalog)>,
}

impl<'a> DraftFolder<'a> {
    pub fn open(path: &'a Path, book: Option<&'a Book>) -> Self {
        let files = fs::read_dir(path).into_iter().flatten().flatten().map(|file| file.path());
        let with_id = |file: PathBuf| {
            let text = fs::read_to_string(&file).ok()?;
            Some((
                regex!(r"(?m)^# Group (\w+) of fixbook triage").captures(&text)?[1].to_owned(),
                file,
            ))
        };
        Self {
            path,
            addresses: book.map_or_else(Addresses::reserved, Addresses::of),
            written: files
                .filter(|file| file.extension().is_some_and(|ending| ending == "md"))
                .filter_map(with_id)
                .collect(),
            in_book: book.map(|book| (book, Catalog::new(book.drafts.clone(), &book.config))),
        }
    }

    pub fn add(&mut self, error: &Recurring) -> Result<Drafted> {
        if let Some(file) = self.written.get(error.id).cloned().or_else(|| self.claimed_by(error)) {
            return Ok(Drafted::Before(file));
        }
        let draft = Draft::of_many(error.message, error.excerpts);
        let Some(title) = draft.title() else { return Ok(Drafted::Impossible) };
        let file_of = |id: &str| self.path.join(format!("{id}.md"));
        let id = self.addresses.free_id(&short_slug(&title), |id| file_of(id).exists());
        let origin = format!(
            "# Group {} of fixbook triage, in {} logs. To publish it, remove the next line.\ndraft: true\n",
            error.id,
            error.excerpts.len()
        );
        let threads = error.logs.iter().filter(|name| is_web(name)).take(CITED_ISSUES);
        let origin = origin + &yaml::pair("references", &threads.cloned().collect());
        let file = file_of(&id);
        ensure!(
            create(&file, draft.file(&id, &title, &origin).as_bytes())?,
            "{} is already there",
            file.display()
        );
        Ok(Drafted::Now { file, is_too_generic: draft.is_too_generic() })
    }

    fn claimed_by(&self, error: &Recurring) -> Option<PathBuf> {
        let (book, drafts) = self.in_book.as_ref()?;
        let claimant = |excerpt: &String| {
            scan::findings(excerpt.as_bytes(), drafts).ok()?.claimed.into_keys().next()
        };
        let claimants: Vec<_> = error.excerpts.iter().map(claimant).collect::<Option<_>>()?;
        Some(book.root.join(&*book.drafts[*claimants.first()?].source().path))
    }
}
