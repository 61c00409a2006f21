//! Any HTML is converted and split, and any text in it comes out as it went in.

#![no_main]

use fixbook::markdown::{html::escape, plain};
use fixbook::other_docs::read::html;
use fixbook::source::Source;
use fixbook::text::one_line;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let text = Source::new("page.html", text).text;
    if let Ok(page) = html::page(&text) {
        fixbook_fuzz::split(page);
    }
    let page = html::page(&format!("<p>{}</p>", escape(&text))).expect("one paragraph is not deep");
    assert_eq!(one_line(&plain(&page.markdown)), one_line(&text));
});
