//! Replacements in a text, gathered first and made together, so that its offsets stay true meanwhile.

use std::collections::BTreeMap;
use std::ops::Range;

/// By where each starts.
#[derive(Default)]
pub struct Edits(BTreeMap<usize, Edit>);

struct Edit {
    end: usize,
    text: String,
}

impl Edits {
    pub fn replace(&mut self, span: Range<usize>, text: impl Into<String>) {
        self.0.insert(span.start, Edit { end: span.end, text: text.into() });
    }

    /// The part of `text` at `span`, edited. Of two edits that overlap, the first is made.
    pub fn apply(&self, text: &str, span: &Range<usize>) -> String {
        let mut edited = String::new();
        let mut at = span.start;
        for (&start, edit) in self.0.range(span.start..=span.end) {
            if start >= at && edit.end <= span.end {
                edited.push_str(&text[at..start]);
                edited.push_str(&edit.text);
                at = edit.end;
            }
        }
        edited + &text[at..span.end]
    }
}
