//! Code into HTML. In a transcript, prompts and output are marked so that copying leaves them out.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use foldhash::HashMap;

use super::commands;
use super::grammars::{self, Classes, Trouble};
use crate::book::shell::{self, SnippetLine};
use crate::markdown::html::push_escaped;
use crate::placeholder;

/// A browser would break a line after any hyphen, as in `--` and `mca`.
const UNBROKEN: &str = "<span class=\"w\">";

type Slot = Arc<OnceLock<Result<Arc<Classes>, Trouble>>>;

/// Grammars are slow, so each distinct block is read once, and `serve` keeps the results from one build to the next.
#[derive(Default)]
pub struct Highlighter {
    /// By a hash of the language and the code.
    known: Mutex<HashMap<u128, Slot>>,
}

pub struct Highlighted {
    /// A `<pre>` element.
    pub html: String,
    /// Why it has no colours.
    pub trouble: Option<Trouble>,
}

impl Highlighter {
    /// `names` are the placeholders that a paste can fill.
    pub fn block(&self, code: &str, language: &str, names: &BTreeSet<&str>) -> Highlighted {
        let code = code.trim_end_matches('\n');
        let is_shell = shell::is_shell(language)
            || (language.is_empty() && shell::is_transcript(code, language));
        if is_shell {
            let lines = shell::lines(code, language);
            let html = paint(&lines, &commands::classify(&code_of(&lines)), names, true);
            return Highlighted { html, trouble: None };
        }
        let lines =
            Vec::from_iter(code.lines().map(|text| SnippetLine::Command { prompt: "", text }));
        let result = self.classes(&code_of(&lines), language);
        let classes = result.as_deref().map_or(&[][..], Vec::as_slice);
        Highlighted { html: paint(&lines, classes, &BTreeSet::new(), false), trouble: result.err() }
    }

    fn classes(&self, code: &str, language: &str) -> Result<Arc<Classes>, Trouble> {
        let key = xxhash_rust::xxh3::xxh3_128([language, "\n", code].concat().as_bytes());
        let slot = Arc::clone(
            self.known.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default(),
        );
        slot.get_or_init(|| grammars::classify(code, language).map(Arc::new)).clone()
    }
}

/// `classes` are about the text that [`code_of`] gives.
fn paint(
    lines: &[SnippetLine],
    classes: &[(Range<usize>, &'static str)],
    names: &BTreeSet<&str>,
    is_shell: bool,
) -> String {
    let mut html = String::from("<pre><code>");
    let mut offset = 0;
    for (number, line) in lines.iter().enumerate() {
        let newline = if number + 1 < lines.len() { "\n" } else { "" };
        match line {
            SnippetLine::Output(text) => wrap(&mut html, "output", &format!("{text}{newline}")),
            SnippetLine::Command { prompt, text } => {
                wrap(&mut html, "prompt", prompt);
                let line = CodeLine { text, offset, classes, names };
                if is_shell {
                    line.push_words(&mut html);
                } else {
                    line.push(&mut html, 0..text.len());
                }
                html.push_str(newline);
                offset += text.len() + 1;
            }
        }
    }
    html + "</code></pre>"
}

/// Inline code, as a `<code>` element.
pub fn unbroken_options(code: &str) -> String {
    let mut html = String::from("<code>");
    for word in code.split_inclusive(' ') {
        let option = if word.starts_with('-') { word.trim_end() } else { "" };
        wrap(&mut html, "w", option);
        push_escaped(&mut html, &word[option.len()..]);
    }
    html + "</code>"
}

/// Without prompts and output.
fn code_of(lines: &[SnippetLine]) -> String {
    let mut commands = String::new();
    for line in lines {
        if let SnippetLine::Command { text, .. } = line {
            commands.extend([text, "\n"]);
        }
    }
    commands
}

struct CodeLine<'a> {
    text: &'a str,
    /// Where it starts in the text that `classes` are about.
    offset: usize,
    classes: &'a [(Range<usize>, &'static str)],
    names: &'a BTreeSet<&'a str>,
}

impl CodeLine<'_> {
    fn push_words(&self, html: &mut String) {
        let is_same_kind = |a: &u8, b: &u8| a.is_ascii_graphic() == b.is_ascii_graphic();
        let (mut at, mut end) = (0, 0);
        for word in self.text.as_bytes().chunk_by(is_same_kind) {
            let start = end;
            end += word.len();
            // A browser would break the line after a hyphen that has more behind it.
            if word[..word.len() - 1].contains(&b'-') {
                self.push(html, at..start);
                html.push_str(UNBROKEN);
                self.push(html, start..end);
                html.push_str("</span>");
                at = end;
            }
        }
        self.push(html, at..self.text.len());
    }

    fn push(&self, html: &mut String, part: Range<usize>) {
        let text = &self.text[part.clone()];
        let mut at = part.start;
        for (span, _) in placeholder::named(text, self.names) {
            self.push_part(html, at..part.start + span.start);
            at = part.start + span.end;
            html.push_str("<var>");
            push_escaped(html, &text[span]);
            html.push_str("</var>");
        }
        self.push_part(html, at..part.end);
    }

    fn push_part(&self, html: &mut String, part: Range<usize>) {
        let first = self.classes.partition_point(|(span, _)| span.end <= self.offset + part.start);
        let mut at = part.start;
        for (span, class) in &self.classes[first..] {
            let start = span.start.saturating_sub(self.offset).max(at);
            if start >= part.end {
                break;
            }
            let end = (span.end - self.offset).min(part.end);
            // The grammar counts the space before an option as a part of it.
            let start = end - self.text[start..end].trim_start_matches(' ').len();
            push_escaped(html, &self.text[at..start]);
            wrap(html, class, &self.text[start..end]);
            at = end;
        }
        push_escaped(html, &self.text[at..part.end]);
    }
}

fn wrap(html: &mut String, class: &str, text: &str) {
    if !text.is_empty() {
        html.extend(["<span class=\"", class, "\">"]);
        push_escaped(html, text);
        html.push_str("</span>");
    }
}
