//! The messages inside a heading or a sentence: in code, in quotes, or as a whole line.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::lines::{FEWEST_WORDS, announces, is_command, is_complaint, is_source};
use crate::output::kinds::Kind;
use crate::output::table;
use crate::text::{captures, one_line, regex};

/// They stand before and after code, and then emphasis, in a [`Flat`]. No source has them, since
/// controls are removed from it.
const MARKS: [char; 4] = ['\x02', '\x03', '\x04', '\x05'];

#[derive(Clone, Copy, PartialEq)]
pub enum Setting {
    Heading,
    Prose,
    /// A fix often names other errors than its own.
    Fix,
}

/// The text of one heading or paragraph.
#[derive(Default)]
pub struct Flat(String);

impl Flat {
    pub fn add(&mut self, event: &Event) {
        match event {
            Event::Text(text) => self.0.push_str(text),
            Event::Code(code) => self.0.push_str(&format!("\x02{code}\x03")),
            Event::Start(Tag::Emphasis) => self.0.push('\x04'),
            Event::End(TagEnd::Emphasis) => self.0.push('\x05'),
            // A placeholder reads as a tag.
            Event::InlineHtml(tag) => {
                self.0.push_str(&crate::markdown::raw_html::visible_text(tag))
            }
            Event::SoftBreak | Event::HardBreak => self.0.push('\n'),
            _ => {}
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.trim().is_empty()
    }

    pub fn text(&self) -> String {
        unmarked(&self.0)
    }
}

/// On one line, and without the curly quotes that generators put into prose.
pub fn as_printed(text: &str) -> String {
    let line = one_line(text);
    if line.is_ascii() {
        line
    } else {
        line.replace(['‘', '’'], "'").replace(['“', '”'], "\"")
    }
}

fn unmarked(text: &str) -> String {
    if text.bytes().any(|byte| MARKS.contains(&byte.into())) {
        as_printed(&text.replace(MARKS, ""))
    } else {
        as_printed(text)
    }
}

/// Without the number, the emblem or the name of a system that an author puts first.
pub fn without_ornament(text: &str) -> &str {
    let introduction =
        regex!(r"^(?:Q?[0-9.]+[.):] +|\p{So}\x{fe0f}? +|(?:macOS|Windows|Linux): +)?");
    &text[introduction.find(text).map_or(0, |introduction| introduction.end())..]
}

pub fn find(flat: &Flat, place: Setting) -> Vec<String> {
    let text = without_ornament(&flat.0);
    let asked = captures(regex!(r#"^What does ([^\x02"“']+) mean\?$"#), text);
    let asked = asked.map(|all| unmarked(&all[1]));
    if let Some(asked) = asked.filter(|asked| place == Setting::Heading && may_be_printed(asked)) {
        return vec![asked];
    }
    if is_output(text, place) {
        return vec![unmarked(text)];
    }
    let quoted = regex!(
        r#"\x02([^\x03]+)\x03|"([^"]+)"|“([^”]+)”|\x04([^\x02\x05]+)\x05|(?:^|\s)['‘]([^'’\x02]+)['’](?:$|[\s.,?])"#
    );
    let mut messages = Vec::new();
    let mut last_end = None;
    for found in quoted.captures_iter(text) {
        let whole = found.get_match();
        let Some(inner) = found.iter().skip(1).flatten().next() else { continue };
        let phrase = unmarked(inner.as_str());
        let phrase =
            phrase.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(&phrase);
        let raised = regex!(r#"^\w*(?:Error|Exception)\(["'](.*)["']\)$"#).captures(phrase);
        let phrase = raised.and_then(|found| found.get(1)).map_or(phrase, |inner| inner.as_str());
        let before = unmarked(
            &text[text.floor_char_boundary(whole.start().saturating_sub(60))..whole.start()],
        );
        let joins_last = last_end.is_some_and(|end| {
            [",", "or", ", or", "(or", "and"].contains(&text[end..whole.start()].trim())
        });
        let is_introduced = joins_last || is_introduced(&before, &text[whole.end()..], place);
        let is_code = found.get(1).is_some();
        let words = phrase.split(' ').filter(|word| word.contains(char::is_alphabetic)).count();
        let is_wording = !is_command(phrase)
            && !is_source(phrase)
            && !regex!(r" \| |->|^-|^\S+[(\[]| \[\S+ .*\]$").is_match(phrase);
        let is_message = match place {
            _ if announces(phrase) => words > 1 && (place != Setting::Fix || is_introduced),
            _ if !is_wording || words < FEWEST_WORDS => false,
            _ if is_introduced => place != Setting::Fix || is_complaint(phrase),
            _ if whole.as_str().starts_with('\x04') => false,
            Setting::Heading => {
                is_complaint(phrase) || (whole.len() == text.len() && is_statement(phrase))
            }
            Setting::Prose => is_code && is_complaint(phrase),
            Setting::Fix => false,
        };
        if is_message {
            last_end = Some(whole.end());
            messages.push(
                phrase
                    .trim_matches(['…', ' '])
                    .trim_start_matches("... ")
                    .trim_end_matches(" ...")
                    .to_owned(),
            );
        }
    }
    messages
}

/// Whether the whole text is output that has no quotes around it.
fn is_output(text: &str, place: Setting) -> bool {
    // Only a program's name can stand before a label that opens a line.
    let opening = text.match_indices(' ').nth(1).map_or(text, |(end, _)| &text[..=end]);
    let has_label = table::kind(&format!("{opening}…")).is_strong()
        || (table::kind(text) == Kind::Warning && text.starts_with("WARN["));
    // An author may write "Error:" before a sentence of their own, or before the message in code.
    let is_authors = || {
        text.ends_with('?')
            || regex!(r#"^\w+:\s*[\x02"“]|(?i-u:\b(?:I|my|this (?:error|happens|occurs|means))\b)"#)
                .is_match(text)
    };
    // A heading has a path or two sentences, names a program, or leaves blanks for values.
    let is_printed = place == Setting::Heading
        && ((regex!(r"^/\S|[a-z]{3}\. (?:[A-Z]|\(\w+::)").is_match(text)
            && !text.contains(['"', '“', '\x02', '\x04'])
            && may_be_printed(text))
            || (regex!(r"^[a-z][\w.-]*: \S").is_match(text) && is_complaint(text))
            || (regex!(r"^[^\x02\x22“]* <\w+>[^\x02\x22“]*$").is_match(text)
                && is_statement(text)));
    ((has_label && announces(text)) || is_printed) && !is_authors()
}

/// Whether a heading that has no quotes could be a message word for word.
pub fn may_be_printed(heading: &str) -> bool {
    let is_authors =
        regex!(r"\?|\b(?:I|[Mm]y|[Ww]hen|[Ww]hy|[Hh]ow|errors|fails)\b").is_match(heading);
    let has_enough = heading.split(' ').count() > FEWEST_WORDS + 1;
    !is_authors && has_enough && (is_statement(heading) || is_complaint(heading))
}

/// As against a command or a signature, which manuals make headings of too.
fn is_statement(text: &str) -> bool {
    let states = regex!(concat!(
        r"(?i)\b(?:not|no|is|are|was|has|have|must|already|too|missing|mismatch|",
        r"required|expected|exceeded|reached|closed|lost)\b"
    ));
    states.is_match(text) && !regex!(r"^\S+\(| \[|--").is_match(text)
}

fn is_introduced(before: &str, after: &str, place: Setting) -> bool {
    let names_it = regex!(concat!(
        r"(?i)\b(?:(?:errors?|messages?|warnings?|exception)(?: like| such as| saying| that says| of the form)?|",
        r"(?:fail|crash|exit|abort)\w* with|telling (?:me|you)|complain\w*(?: that)?|fehler\w*)[:,]?$"
    ));
    let asks_of_it =
        regex!(r"(?i)\b(?:get|getting|see|seeing|receiv\w+|fix|resolve|says?)(?: an?| the)?$");
    names_it.is_match(before)
        || regex!(r"(?i)^\s(?:errors?|warnings?|exception)\b").is_match(after)
        || (place == Setting::Heading
            && (asks_of_it.is_match(before) || after.starts_with(" mean")))
}
