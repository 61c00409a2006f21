//! Any Markdown is converted and split, and the text around it is kept.

#![no_main]

use fixbook::other_docs::{Page, read::dialects};
use fixbook::source::Source;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let source = Source::new("page.md", &format!("first\n\n{text}\n\nlast"));
    let markdown = dialects::convert(&source.text, &mut Vec::new());
    assert!(markdown.starts_with("first\n") && markdown.contains("last"));
    fixbook_fuzz::split(Page { markdown, ..Page::default() });
});
