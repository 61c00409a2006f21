//! MyST's ``{ref}`label` `` into a link to the page that has the label.

use std::collections::HashMap;

use regex::Captures;

use super::Note;
use crate::book::address::{folder_of, relative, url_of};
use crate::markdown::{fences, headings, html_tags};
use crate::other_docs::Page;
use crate::text::regex;

/// One whose label is in none of the pages stays text, and gets a note.
pub fn resolve(pages: &mut [Page], notes: &mut Vec<Note>) {
    let reference = regex!(r"\[([^\[\]]*)\]\(<ref:([^<>]+)>\)");
    if !pages.iter().any(|page| reference.is_match(&page.markdown)) {
        return;
    }
    let labels = HashMap::<_, _>::from_iter(pages.iter().flat_map(labels));
    for Page { path, markdown, .. } in pages {
        let link = |found: &Captures| {
            let (text, label) = (Some(&found[1]).filter(|text| !text.is_empty()), &found[2]);
            let Some((page, title)) = labels.get(&label.to_lowercase()) else {
                let why = "names a label that was not imported, and is now text; built HTML keeps such links";
                notes.push(Note::on_source(format!("{path}: the reference `{label}` {why}")));
                return text.map_or_else(|| fences::span(label), String::from);
            };
            let file = if page == path { String::new() } else { relative(folder_of(path), page) };
            format!("[{}]({file}#{})", text.or(title.as_deref()).unwrap_or(label), url_of(label))
        };
        *markdown = reference.replace_all(markdown, link).into_owned();
    }
}

/// Each with its page, and the heading that follows it.
fn labels(page: &Page) -> Vec<(String, (String, Option<String>))> {
    let headings = Vec::from_iter(headings::all(&page.markdown));
    let labels = html_tags(&page.markdown).into_iter().filter_map(|(tag, span)| {
        let next = headings.get(headings.partition_point(|heading| heading.span.start < span.end));
        let next = next.filter(|next| page.markdown[span.end..next.span.start].trim() == "</a>");
        let title = next.map(|heading| heading.name.text.replace(['[', ']'], ""));
        Some((tag.attribute("id")?.to_lowercase(), (page.path.clone(), title)))
    });
    labels.collect()
}
