//! Parses a page, unless it is nested so deep that parsing would take the square of its length.

use anyhow::{Result, ensure};
use html5ever::tendril::TendrilSink;
use scraper::{Html, HtmlTreeSink};

use crate::limits::HTML_DEPTH;

/// The depth is looked at after so many bytes.
const STEP_BYTES: usize = 2048;

pub fn parse(mut html: &str) -> Result<Html> {
    let sink = HtmlTreeSink::new(Html::new_document());
    let mut parser = html5ever::parse_document(sink, html5ever::ParseOpts::default());
    while !html.is_empty() {
        let part;
        (part, html) = html.split_at(html.ceil_char_boundary(STEP_BYTES));
        parser.process(part.into());
        let so_far = parser.tokenizer.sink.sink.0.borrow();
        let depth = so_far.tree.nodes().next_back().map_or(0, |last| last.ancestors().count());
        ensure!(
            depth <= HTML_DEPTH,
            "its elements are nested past the limit of {HTML_DEPTH}; look for a tag that is never closed"
        );
    }
    Ok(parser.finish())
}
