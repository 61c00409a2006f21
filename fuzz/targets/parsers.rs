//! fixbook has no library, so its parsers are compiled here from their own files.

#![allow(dead_code)]

#[path = "../../src/book/mod.rs"]
pub mod book;
#[path = "../../src/fault.rs"]
pub mod fault;
#[path = "../../src/limits.rs"]
mod limits;
#[path = "../../src/markdown.rs"]
mod markdown;
#[path = "../../src/matching/mod.rs"]
pub mod matching;
#[path = "../../src/source.rs"]
pub mod source;
#[path = "../../src/text.rs"]
pub mod text;

#[path = "../../src/load"]
pub mod load {
    mod date;
    pub mod entry;
    mod fields;
    mod front_matter;
    mod keys;
    mod lost_text;
    mod node;
    mod repair;
    mod toml;
    mod yaml;
}

#[path = "../../src/render"]
mod render {
    pub mod raw_html;
}

use matching::anchors::Anchors;
use matching::pattern::Pattern;
use matching::scan::{Findings, Messages};

struct Compiled((Vec<Vec<Pattern>>, Anchors));

impl Messages for Compiled {
    fn anchors(&self) -> &Anchors {
        &self.0.1
    }

    fn patterns(&self, entry: usize) -> &[Pattern] {
        &self.0.0[entry]
    }
}

/// Looks `paste` up in a book of one message, and holds any value to what is safe in a shell.
pub fn look_up(message: &str, paste: &[u8]) -> Findings {
    let message = book::Message { text: message.to_owned().into(), ..Default::default() };
    let compiled = Compiled(matching::compile::book(&[book::Entry {
        errors: vec![message],
        ..Default::default()
    }]));
    let findings = matching::stream::scan(paste, &compiled, &Default::default())
        .expect("a slice can be read")
        .findings;
    for value in findings.claimed.values().flat_map(|found| found.usable_values().into_values()) {
        assert!(
            value.is_ascii()
                && !value.starts_with('-')
                && !value.contains([' ', ';', '$', '`', '\'', '"', '\n'])
        );
    }
    findings
}
