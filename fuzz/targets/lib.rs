//! What several targets share.

use fixbook::compile::{Compiled, EntryMessages, KnownMessage};
use fixbook::matcher::findings::Findings;
use fixbook::other_docs::questions::{self, Splitting};
use fixbook::other_docs::{Page, messages};
use fixbook::scan::{self, Beside};

/// Looks `paste` up in a book of one message, and holds any value to what is safe in a shell.
pub fn look_up(text: &str, paste: &[u8]) -> Findings {
    let messages = vec![KnownMessage { text, ..KnownMessage::default() }];
    let compiled = Compiled::new(
        &[EntryMessages { messages, ..EntryMessages::default() }],
        &EntryMessages::default(),
    );
    let scanned = scan::scan(paste, &[compiled], Beside::unexplained());
    let findings = scanned.expect("a slice can be read").books.remove(0).findings;
    for found in findings.claimed.values() {
        for value in found.usable_values().values() {
            assert!(value.is_ascii() && !value.starts_with('-'));
            assert!(!value.contains([' ', ';', '$', '`', '\'', '"', '\n']));
        }
    }
    findings
}

/// Cuts a page into its questions, which must cover all of it, and finds their messages.
pub fn split(mut page: Page) {
    let parts = questions::split(&mut page, Splitting::Always);
    let joined: String = parts.iter().map(|part| &page.markdown[part.span.clone()]).collect();
    assert_eq!(joined, page.markdown);
    messages::of_page(&page.markdown, &parts);
}
