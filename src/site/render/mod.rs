//! A [`Book`] into its pages.

mod assemble;
mod commands;
mod compatibility;
mod entry;
mod grammars;
mod highlight;
mod links;
mod lists;
mod page_writer;
mod prose;
mod renderer;
mod site_view;
mod theme;
mod words;

use std::sync::Arc;

use indicatif::ProgressBar;
use rayon::prelude::*;

pub use highlight::Highlighter;
pub use links::Links;
pub use lists::summary;

use super::files::{Files, Site};
use super::spill_file::SpillFile;
use crate::book::strings::Strings;
use crate::book::topics::Lists;
use crate::book::{Book, Entry};
use crate::fault::Fault;
use assemble::assemble;
use lists::Item;
use page_writer::PageWriter;
use renderer::{Rendered, Renderer};
use site_view::SiteView;
use theme::Templates;

pub struct Pages {
    pub site: Site,
    /// Each entry's HTML as a result of a lookup, in the book's order.
    pub answers: Vec<Box<str>>,
}

/// `None` if the templates cannot be used.
pub fn all_pages(
    book: &Book,
    highlighter: &Highlighter,
    spill_file: &SpillFile,
    progress: &ProgressBar,
    faults: &mut Vec<Fault>,
) -> Option<Pages> {
    let (renderer, shared) = prepare(book, highlighter, spill_file, faults)?;
    let entries = book.entries.par_iter().inspect(|_| progress.inc(1));
    let mut rendered: Vec<_> = entries.map(|entry| renderer.entry(entry)).collect();
    let answers = rendered.iter_mut().map(|entry| std::mem::take(&mut entry.answer)).collect();
    let Lists { topics, tags, all, .. } = &renderer.lists;
    let lists = topics.par_iter().chain(tags).map(|(_, list)| list).chain([all]);
    // Each entry stands in several lists.
    let items = book.entries.par_iter().map(|entry| (&*entry.id, Item::new(entry))).collect();
    rendered.par_extend(lists.map(|list| renderer.list(list, &items)));
    rendered.extend([renderer.home(), renderer.others(), shared.footer]);
    Some(Pages { site: assemble(book, rendered, shared.statics, spill_file, faults), answers })
}

/// One entry's page as a build would make it, with the files that it needs. Links into other
/// pages are not checked.
pub fn entry_page(
    book: &Book,
    entry: &Entry,
    highlighter: &Highlighter,
    faults: &mut Vec<Fault>,
) -> Option<Site> {
    let spill_file = SpillFile::default();
    let (renderer, shared) = prepare(book, highlighter, &spill_file, faults)?;
    let mut site = assemble(
        book,
        vec![renderer.entry(entry), shared.footer],
        shared.statics,
        &spill_file,
        faults,
    );
    site.remove(assemble::SITEMAP);
    Some(site)
}

/// What every page needs beside itself.
struct Shared {
    statics: Files,
    footer: Rendered,
}

fn prepare<'a>(
    book: &'a Book,
    highlighter: &'a Highlighter,
    spill_file: &'a SpillFile,
    faults: &mut Vec<Fault>,
) -> Option<(Renderer<'a>, Shared)> {
    let strings = Arc::new(Strings::new(&book.config.language, &book.config.strings));
    let statics = theme::static_files(book, &strings, faults);
    let mut templates = Templates::load(book, Arc::clone(&strings), faults)?;
    let lists = Lists::new(book, &strings);
    let links = Links::new(book, &lists, &statics);

    // The footer stands on pages at every depth, so its links start with a mark for the root.
    let mut writer =
        PageWriter::new("/".into(), &book.config.source, &links, highlighter, &strings);
    let footer_html = book.config.theme.footer.as_ref().map(|text| writer.prose(text));
    let footer = Rendered { gathered: writer.gathered, ..Rendered::default() };
    let site = SiteView::new(book, &lists, &statics, footer_html);
    templates.tera.global_context().insert("site", &site);

    let renderer = Renderer { book, lists, links, templates, highlighter, strings, spill_file };
    Some((renderer, Shared { statics, footer }))
}
