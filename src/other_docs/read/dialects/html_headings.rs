//! Headings that are typed as HTML, mostly to give them an anchor.

use crate::markdown::edits::Edits;
use crate::markdown::html_tags;
use crate::text::{one_line, regex};

pub fn convert(markdown: &str) -> String {
    let tags =
        if regex!("(?i)<h[1-6]").is_match(markdown) { html_tags(markdown) } else { Vec::new() };
    let mut edits = Edits::default();
    let mut headings =
        tags.iter().filter(|(tag, _)| regex!("^h[1-6]$").is_match(&tag.name)).peekable();
    while let Some((tag, start)) = headings.next() {
        let ends = headings.next_if(|(end, _)| end.is_end && !tag.is_end && end.name == tag.name);
        let Some((_, end)) = ends else { continue };
        let inner = regex!("(?i)</?code>").replace_all(&markdown[start.end..end.start], "`");
        let opens_line = start.start == 0 || markdown[..start.start].ends_with('\n');
        // A centred title with a logo is a picture.
        if !opens_line || inner.contains("<img") || inner.trim().is_empty() {
            continue;
        }
        let marks = "#".repeat(tag.name[1..].parse().unwrap_or(1));
        let id = tag
            .attribute("id")
            .or(tag.attribute("name"))
            .filter(|id| regex!(r"^[\w.:-]+$").is_match(id));
        let id = id.map(|id| format!(" {{#{id}}}")).unwrap_or_default();
        edits.replace(start.start..end.end, format!("\n{marks} {}{id}\n", one_line(&inner)));
    }
    edits.apply(markdown, &(0..markdown.len()))
}
