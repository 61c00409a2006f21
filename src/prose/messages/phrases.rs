//! The messages inside a heading or a sentence: in code, in quotes, or as a whole line.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::lines::{FEWEST_WORDS, announces, is_command, is_complaint, is_source};
use crate::markdown::parser;
use crate::output::kinds::Kind;
use crate::output::table;
use crate::text::{one_line, regex};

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
    pub fn of_heading(markdown: &str) -> Self {
        let mut flat = Self::default();
        // As a paragraph, "1. Why" would be a list.
        parser(&format!("# {markdown}")).for_each(|event| flat.add(&event));
        flat
    }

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
    one_line(text).replace(['‘', '’'], "'").replace(['“', '”'], "\"")
}

fn unmarked(text: &str) -> String {
    as_printed(&text.replace(MARKS, ""))
}

/// A manual's `[name]` inside a sentence is our `<name>`. At either end of a line it is mostly a tag.
pub fn with_placeholders(text: &str) -> String {
    let with = |line: &str| match regex!(
        r"[a-z] \[[a-z][a-z_-]+\](?: [a-z]|:[0-9])|\[[a-z]+\] (?:is|was|has) "
    )
    .is_match(line)
    {
        true => regex!(r"\[([a-z][a-z_-]+)\]").replace_all(line, "<$1>").into_owned(),
        false => line.to_owned(),
    };
    Vec::from_iter(text.split('\n').map(with)).join("\n")
}

/// Without the number, the emblem or the name of a system that an author puts first, and without
/// their remark at the end.
fn without_ornament(text: &str) -> &str {
    let before = regex!(r"^\s*(?:Q?[0-9.]+[.):] +|\p{So}\x{fe0f}? +|(?:macOS|Windows|Linux): +)?");
    let text = text[before.find(text).map_or(0, |before| before.end())..].trim_end();
    let after = regex!(r" \((?:or similar|on \w+|Windows|macOS|Linux)\)$");
    &text[..after.find(text).map_or(text.len(), |after| after.start())]
}

/// Whether an author's own words speak of a failure.
pub fn names_trouble(text: &str) -> bool {
    table::has_word_of_failure(text)
        || regex!(r"(?i)\b(?:errors?|warnings?|exceptions?|crash\w*|hangs?|problems?|not|\w+n't)\b")
            .is_match(text)
}

/// Whether a person is speaking: of themselves, in a question, or of how a program behaves.
fn is_authors(text: &str) -> bool {
    let voice = regex!(concat!(
        r"^(?i:why|how|what|when|where|which|can|is|are|do|does|should|will|if)\b.*\?|^[^.]*\?$|\. (?:What|How|Why|Can) .*\?|",
        r"\b(?:I|[Mm]y|errors|[Ii]ssues?|[Pp]roblems?|fails?|gives|crashes|hangs|work|working|throws|raises|returns|",
        r"this (?:error|happens|occurs|means))\b"
    ));
    voice.is_match(text)
}

/// A heading that could be a message word for word.
pub fn bare_heading(flat: &Flat) -> Option<String> {
    let text = unmarked(without_ornament(&flat.0));
    let framed = regex!(
        r"^What does (.+) mean\?$|^(?:\S+ ){1,4}(?:gives|says|reports|fails with):? ([A-Z].+)$"
    );
    let inner = framed.captures(&text).and_then(|found| found.get(1).or(found.get(2)));
    let text = inner.map_or(&*text, |inner| inner.as_str());
    let text = regex!(r#"^(\w+: )["'](.+)["']$"#).replace(text, "$1$2");
    let text = &*text;
    let text = regex!(r" (?:errors?|warnings?)$").replace(text, "");
    (text.contains(' ') && !is_authors(&text) && !is_command(&text)).then(|| text.into_owned())
}

/// All that stands under a label like "Error".
pub fn bare_paragraph(flat: &Flat) -> Option<String> {
    let text = Vec::from_iter(flat.0.lines().map(unmarked)).join("\n");
    let describes = regex!(r"(?i)^(?:you|this|there|when|none|n/a)\b|:$").is_match(&text);
    (!describes && !regex!(r"\b(?:I|my)\b").is_match(&text)).then_some(text)
}

/// It complains, or it has what titles lack: a program's name, a path, two sentences or a blank.
pub fn looks_printed(heading: &str) -> bool {
    let is_unlike_title = regex!(r"^/\S|^[a-z][\w.-]*: \S|[a-z)]{3}[.!] [A-Z(]|<[\w ]+>");
    // A title has "missing", "incompatible" or "is not reachable" as readily as a message does.
    let reports =
        regex!(r"(?i)^no |\b(?:cannot|can't|couldn't|unable|failed|do not|must|already)\b");
    let denies = regex!(r"(?i)\b(?:denied|refused|not|no)\b");
    let kind = table::kind(heading);
    kind.is_strong()
        || reports.is_match(heading)
        || (kind == Kind::Complaint && denies.is_match(heading))
        || (is_unlike_title.is_match(heading) && (is_statement(heading) || heading.contains("! ")))
}

pub fn find(flat: &Flat, place: Setting) -> Vec<String> {
    let text = without_ornament(&flat.0);
    if is_output(text, place) {
        return vec![unmarked(text)];
    }
    // A message has quotes of its own, and apostrophes.
    let quoted = regex!(concat!(
        r#"^["“](.+)["”]$|\x02([^\x03]+)\x03|"([^"]+)"|“([^”]+)”|\x04([^\x02\x05]+)\x05|"#,
        r"(?:^|\s)['‘]((?:[^'’\x02]|\b['’]\b)+)['’](?:$|[\s.,?])"
    ));
    let mut messages = Vec::new();
    let mut last_end = None;
    for found in quoted.captures_iter(text) {
        let whole = found.get_match();
        let Some(inner) = found.iter().skip(1).flatten().next() else { continue };
        let phrase = unmarked(inner.as_str());
        let raised =
            regex!(r#"^\w*(?:Error|Exception)\(["'](.*)["']\)$|^'([^']*)'$"#).captures(&phrase);
        let raised = raised.and_then(|found| found.get(1).or(found.get(2)));
        let phrase = raised.map_or(&*phrase, |inner| inner.as_str());
        let before = unmarked(
            &text[text.floor_char_boundary(whole.start().saturating_sub(60))..whole.start()],
        );
        let joins_last = last_end.is_some_and(|end| {
            [",", "or", ", or", "(or", "and"].contains(&text[end..whole.start()].trim())
        });
        let is_introduced = joins_last || is_introduced(&before, &text[whole.end()..], place);
        let words = phrase.split(' ').filter(|word| word.contains(char::is_alphabetic)).count();
        let is_wording = !is_command(phrase)
            && !is_source(phrase)
            && !regex!(r" \| | -> |^-|^\S+[(\[][^)]| \[\S+ .*\]$").is_match(phrase);
        let is_message = match place {
            _ if announces(phrase) => words > 1 && (place != Setting::Fix || is_introduced),
            _ if !is_wording || words < FEWEST_WORDS => false,
            _ if is_introduced => place != Setting::Fix || is_complaint(phrase),
            _ if whole.as_str().starts_with('\x04') => false,
            Setting::Heading => {
                let is_all = whole.len() == text.len();
                is_complaint(phrase)
                    || (is_all
                        && (is_statement(phrase) || found.get(1).is_some())
                        && !is_authors(phrase))
            }
            Setting::Prose => found.get(2).is_some() && is_complaint(phrase),
            Setting::Fix => false,
        };
        if is_message {
            last_end = Some(whole.end());
            let phrase = phrase.trim_matches(['…', ' ']);
            messages.push(phrase.trim_start_matches("... ").trim_end_matches(" ...").to_owned());
        }
    }
    messages
}

/// Whether the whole text is output that has a label, and no quotes around it.
fn is_output(text: &str, place: Setting) -> bool {
    // In a paragraph, only a program's name can stand before the label.
    let opening = text.match_indices(' ').nth(1).map_or(text, |(end, _)| &text[..=end]);
    let opens = table::kind(&format!("{opening}…")).is_strong()
        || (table::kind(text) == Kind::Warning && text.starts_with("WARN["));
    // An author may write "Error:" before the message in code or in quotes.
    let quotes = regex!(r#"^(?:\w+:\s*)?[\x02"“]|^(?:\w+:\s*)?'.*'$"#).is_match(text);
    let speaks = match place {
        Setting::Heading => regex!(r"\?$|\b(?:I|my)\b").is_match(text),
        _ => is_authors(text),
    };
    opens && announces(text) && !quotes && !speaks
}

/// As against a command or a signature, which manuals make headings of too.
pub fn is_statement(text: &str) -> bool {
    let states = regex!(r"(?i)\b(?:is|are|was|has|have|will|too|reached|closed|lost)\b");
    (states.is_match(text) || table::kind(text).is_failure())
        && text.split(' ').count() > FEWEST_WORDS
        && !regex!(r"^\S+\([^)]| \[|--").is_match(text)
}

fn is_introduced(before: &str, after: &str, place: Setting) -> bool {
    let names_it = regex!(concat!(
        r"(?i)(?:(?:errors?|\bmessages?|warnings?|exception)(?: like| such as| saying| that says| of the form)?|",
        r"\b(?:fail|crash|exit|abort)\w* with|telling (?:me|you)|complain\w*(?: that)?|fehler\w*)[:,]?$"
    ));
    let asks_of_it =
        regex!(r"(?i)\b(?:get|getting|see|seeing|receiv\w+|fix|resolve|says?)(?: an?| the)?$");
    names_it.is_match(before)
        || regex!(r"(?i)^\s?(?:errors?|warnings?|exception)\b").is_match(after)
        || (place == Setting::Heading
            && (asks_of_it.is_match(before) || after.starts_with(" mean")))
}
