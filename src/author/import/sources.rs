//! Chooses the files to import, and has them read.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use rayon::prelude::*;

use super::Note;
use crate::book::Book;
use crate::load::walk::{self, Found};
use crate::other_docs::read::{self, FileKind};
use crate::other_docs::{Page, unlisted};
use crate::real_path::RealPath;
use crate::text::count;

pub struct Sources {
    pub pages: Vec<Page>,
    /// For each page: whether its own site leaves it out, so that its entries are drafts.
    pub are_unlisted: Vec<bool>,
    /// The folder that their paths start from.
    pub top: PathBuf,
    /// One file was named, and not a folder.
    pub is_file: bool,
}

impl Sources {
    /// What the label of each of its pages starts with.
    pub fn name(&self) -> String {
        match &self.pages[..] {
            [only] if self.is_file => self.label(only),
            _ => format!("{}/", self.top.file_name().unwrap_or_default().to_string_lossy()),
        }
    }

    /// A page's name with that of the folder, to tell it from another import's.
    pub fn label(&self, page: &Page) -> String {
        let folder = self.top.file_name().unwrap_or_default().to_string_lossy();
        let is_named = self.is_file && page.path != "index.html";
        if is_named { page.path.clone() } else { format!("{folder}/{}", page.path) }
    }
}

pub fn read(book: &Book, source: &Path, notes: &mut Vec<Note>) -> Result<Sources> {
    let shown = source.display();
    let real = source.real().with_context(|| format!("cannot open {shown}"))?;
    let content = book.root.join(&book.config.content);
    ensure!(
        !real.starts_with(&content),
        "{shown} is in the book's content folder, so it is part of the book already"
    );
    let is_file = !real.is_dir();
    let top = real.parent().filter(|_| is_file).unwrap_or(&real).to_owned();
    let files = if is_file {
        let path = real.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let otherwise = if path.ends_with(".html") { FileKind::Html } else { FileKind::Markdown };
        vec![(FileKind::of(&path).unwrap_or(otherwise), Found { file: real, path })]
    } else {
        in_folder(&real, &content, notes)
    };

    let read = |(kind, found): &(FileKind, Found)| read::page(&found.file, &found.path, *kind);
    let mut pages = Vec::new();
    let mut failures = Vec::new();
    let read: Vec<_> = files.par_iter().map(read).collect();
    for (page, (_, found)) in read.into_iter().zip(&files) {
        match page {
            Ok(page) if page.markdown.trim().is_empty() && page.front_matter.is_empty() => {}
            Ok(page) => pages.push(page),
            Err(error) => failures.push(format!("cannot import {}: {error:#}", found.path)),
        }
    }
    if let ([], Some(failure)) = (&pages[..], failures.first()) {
        return Err(anyhow!("{failure}"));
    }
    ensure!(
        !pages.is_empty(),
        "{shown} holds no Markdown, HTML or other text that can be imported"
    );
    notes.extend(failures.into_iter().map(Note::on_source));
    for page in &pages {
        notes.extend(
            page.notes.iter().map(|note| Note::on_source(format!("{}: {note}", page.path))),
        );
    }
    let reasons = unlisted::reasons(&pages, &top, jiff::ZonedDateTime::now().date());
    for (page, why) in pages.iter().zip(&reasons) {
        let text = |why| {
            format!("{} is kept as a draft: its own site leaves it out, since {why}", page.path)
        };
        notes.extend(why.map(text).map(Note::on_source));
    }
    Ok(Sources { pages, are_unlisted: reasons.iter().map(Option::is_some).collect(), top, is_file })
}

fn in_folder(folder: &Path, content: &Path, notes: &mut Vec<Note>) -> Vec<(FileKind, Found)> {
    let mut faults = Vec::new();
    let mut files = Vec::new();
    let mut unread = Vec::new();
    for found in walk::files(folder, "", &mut faults) {
        let is_prose = !found.path.contains('.') || found.path.ends_with(".txt");
        match FileKind::of(&found.path) {
            _ if found.file.starts_with(content) => {}
            Some(kind) => files.push((kind, found)),
            None if is_prose => unread.push(found.path),
            None => {}
        }
    }
    notes.extend(
        faults.iter().map(|fault| Note::on_source(format!("{}: {}", fault.file, fault.message))),
    );
    // Sources come with templates and old builds, and a build with copies of its sources.
    let (built, sources): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|(kind, _)| *kind == FileKind::Html);
    let has_home = built.iter().any(|(_, found)| found.path == "index.html");
    if sources.is_empty() && !built.is_empty() || (has_home && built.len() >= sources.len()) {
        return built;
    }
    if !built.is_empty() {
        let pages = count(built.len(), "HTML page");
        notes.push(Note::on_source(format!("{pages} left out, since the folder has sources too")));
    }
    let note =
        |path| Note::on_source(format!("{path} is not named as Markdown, so it was not imported"));
    notes.extend(unread.into_iter().map(note));
    sources
}
