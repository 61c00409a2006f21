//! The messages in a block of code or a quote. All that one command printed is one message.

use super::lines::{
    announces, is_command, is_complaint, is_ellipsis, is_source, is_sure_complaint,
};
use crate::book::shell::{self, SnippetLine};
use crate::markdown::plain;
use crate::output::kinds::Kind;
use crate::output::table;
use crate::text::{is_rule, regex, without_rules};

/// Longer output is a log, whose message starts at its first complaint.
const MESSAGE_LINES: usize = 20;
/// Longer output that only has a word like "failed" somewhere is more likely help or a listing.
const TERSE_LINES: usize = 4;
const OUTPUT_LANGUAGES: &str = "text txt plain plaintext none raw log logs output error stderr ansi \
    stacktrace traceback pytb pycon powershell ps1 pwsh cmd bat batch doscon";

/// What the text above a block says of it.
#[derive(Clone, Copy, PartialEq)]
pub enum Introduction {
    None,
    /// "You may see this error:"
    Introduced,
    /// "You may see one of these errors:"
    Alternatives,
    /// It stands first under a heading like "Error message".
    Labelled,
    /// It stands first under a heading like "Symptom", so it may also be the code that fails.
    Symptom,
    /// It follows a block that had one of the leads above.
    Spent,
}

impl Introduction {
    pub fn after(self, paragraph: &str) -> Self {
        if self == Self::Spent && regex!(r"(?i)^(?:or|and)\b.{0,30}$").is_match(paragraph) {
            return Self::Introduced;
        }
        let last = paragraph.trim_end().rsplit(". ").next().unwrap_or_default();
        let names_trouble = regex!(
            r"(?i)\b(?:errors?|warnings?|exception|fails?|failed|complain\w*|crash\w*|traceback|fehler\w*|(?:may|might) (?:see|get|receive))\b"
        );
        let points_down =
            last.ends_with(':') || regex!(r"(?i)\b(?:following|like|below)\b").is_match(last);
        let gives_advice = regex!(concat!(
            r"(?i)\b(?:fix\w*|(?:re)?solv\w+|avoid\w*|prevent|suppress|silence|ignor\w+|work ?around|add|set|",
            r"can|should|need|try|use|change|configure|check|(?:en|dis)able|update|handle|catch|throw|raise|",
            r"reproduce|code|instead|run(?: the following| this)?:|commands?:)"
        ));
        // "If you try to add one, it fails with:" gives no advice.
        let clause = last.rsplit(", ").find(|clause| clause.split(' ').count() > 2).unwrap_or(last);
        match points_down
            && names_trouble.is_match(clause)
            && clause.contains(' ')
            && !gives_advice.is_match(&last[last.rfind(clause).unwrap_or(0)..])
        {
            true if regex!(r"(?i)\b(?:one|any|either) of\b").is_match(last) => Self::Alternatives,
            true => Self::Introduced,
            false => Self::None,
        }
    }

    pub fn after_block(self, was_message: bool) -> Self {
        if self.vouches() || (self == Self::Spent && was_message) {
            Self::Spent
        } else {
            Self::None
        }
    }

    fn vouches(self) -> bool {
        !matches!(self, Self::None | Self::Spent | Self::Symptom)
    }
}

pub fn in_block(code: &str, language: &str, introduction: Introduction) -> Vec<String> {
    let introduction = if language == "error" { Introduction::Labelled } else { introduction };
    let code = dedent(code);
    let is_output = language.is_empty()
        || shell::is_shell(language)
        || OUTPUT_LANGUAGES.split(' ').any(|known| known == language);
    // Authors tag output with the language that it comes from.
    let first = code.lines().next().unwrap_or_default();
    let is_tagged_output = table::kind(first) == Kind::Trace
        || (announces(first) && (language != "yaml" || introduction.vouches()))
        || (introduction.vouches() && is_complaint(first));
    // Text with emphasis is indented prose.
    if !(is_output || is_tagged_output) || regex!(r"\*\*\w[^*]*\w\*\*").is_match(&code) {
        return Vec::new();
    }
    let outputs = outputs(&code, introduction);
    let mut messages: Vec<_> =
        outputs.iter().filter_map(|lines| from_complaint(lines, introduction)).collect();
    let is_one_run = introduction == Introduction::Symptom
        && outputs.len() == 1
        && shell::is_transcript(&code, "");
    if messages.is_empty() && (introduction.vouches() || is_one_run) {
        let last = if introduction == Introduction::Alternatives {
            0
        } else {
            outputs.len().saturating_sub(1)
        };
        let is_said = |lines: &&Vec<&str>| {
            lines.len() <= MESSAGE_LINES
                && lines.iter().any(|line| regex!("[A-Za-z]{2,}.* [A-Za-z]{2}").is_match(line))
                && (language == "error"
                    || !lines.iter().any(|line| is_command(line) || is_source(line)))
        };
        messages.extend(outputs[last..].iter().filter(is_said).map(|lines| joined(lines)));
    }
    messages
}

/// The runs of lines between commands and remarks.
fn outputs(code: &str, introduction: Introduction) -> Vec<Vec<&str>> {
    // Root's prompt, and what an author puts between two outputs.
    let divider =
        regex!(r"^# ?(?: \S|\w+ )|^(?i:or):?$|^[$#] *$|^\W*(?i:snip)\W*$|^\.\.\. .*[^.]$");
    let divides =
        |text| table::kind(text) == Kind::Command || (divider.is_match(text) && !announces(text));
    let mut outputs: Vec<Vec<&str>> = vec![Vec::new()];
    let mut has_commands = false;
    for line in shell::lines(code, "console") {
        let Some(current) = outputs.last_mut() else { break };
        match line {
            SnippetLine::Output(text) if divides(text) => {
                outputs.push(Vec::new());
            }
            SnippetLine::Output(text) => {
                // Without commands, a list of errors has only blank lines to set them apart.
                let starts_anew = !has_commands
                    && current.first().is_some_and(|first| is_complaint(first))
                    && match introduction {
                        Introduction::Alternatives => is_complaint(text) && !text.starts_with(' '),
                        _ => {
                            current.last() == Some(&"") && announces(text) && !text.starts_with(' ')
                        }
                    };
                if starts_anew { outputs.push(vec![text]) } else { current.push(text) }
            }
            SnippetLine::Command { .. } => {
                has_commands = true;
                outputs.push(Vec::new());
            }
        }
    }
    outputs.retain(|lines| lines.iter().any(|line| !line.trim().is_empty()));
    outputs
}

fn from_complaint(lines: &[&str], introduction: Introduction) -> Option<String> {
    let is_terse = lines.len() <= TERSE_LINES
        && !lines.iter().any(|line| is_source(line) || line.starts_with("  "));
    if introduction == Introduction::None
        && !is_terse
        && !lines.iter().any(|line| is_sure_complaint(line))
    {
        return None;
    }
    let first = lines.iter().position(|line| is_complaint(line))?;
    // A command or a program that was typed without a prompt.
    let is_typed = |line: &str| {
        is_command(line)
            || is_source(line)
            || regex!(r"^\s*[\])}]+$|^\s+[a-z-]\S+ [^:]*$|^[a-z][\w-]*(?: [\w./=@-]+){1,4}$")
                .is_match(line)
    };
    let traceback = lines[..first].iter().position(|line| table::kind(line) == Kind::Trace);
    let typed = lines[..traceback.unwrap_or(first)]
        .iter()
        .rposition(|line| is_typed(line))
        .map_or(0, |at| at + 1);
    let said = lines[typed..].iter().filter(|line| !line.trim().is_empty() && !is_rule(line));
    // It is cut to length once the lines that other questions share are known.
    let start = if said.count() > MESSAGE_LINES { first } else { typed };
    Some(joined(&lines[start..]))
}

/// It also empties the lines that have only space. Most blocks need neither.
fn dedent(text: &str) -> String {
    let is_needed = text.starts_with(char::is_whitespace) || regex!(r"(?m)^[ \t]+$").is_match(text);
    if is_needed { textwrap::dedent(text) } else { text.to_owned() }
}

fn joined(lines: &[&str]) -> String {
    let is_said = |line: &&str| !line.trim().is_empty() && !is_ellipsis(line) && !is_rule(line);
    let start = lines.iter().position(is_said).unwrap_or(0);
    let end = lines.iter().rposition(is_said).map_or(start, |last| last + 1);
    dedent(&without_rules(&lines[start..end].join("\n"))).trim().to_owned()
}

/// A log's message: from the last of its first lines that holds a complaint.
pub fn cut_to_length(lines: &[&str]) -> String {
    if lines.iter().filter(|line| !line.trim().is_empty()).count() <= MESSAGE_LINES {
        return joined(lines);
    }
    // A traceback ends with its error.
    if lines.iter().any(|line| table::kind(line) == Kind::Trace)
        && let Some(last) = lines.iter().rposition(|line| announces(line))
    {
        return joined(&lines[last..=last]);
    }
    let last = lines[..MESSAGE_LINES].iter().rposition(|line| is_complaint(line));
    joined(&lines[..last.map_or(MESSAGE_LINES, |last| last + 1)])
}

/// `opens_section` if nothing stands between the quote and its heading.
pub fn in_quote(markdown: &str, introduction: Introduction, opens_section: bool) -> Option<String> {
    let text = plain(markdown).trim().to_owned();
    let first = text.lines().next()?;
    let is_authors = regex!(
        r"(?i)^(?:note|tip|warning|important|caution|stability|deprecated)\b|\b(?:I|we|our|this page)\b"
    );
    // Quotes in a row are the wordings of several releases or browsers.
    let is_next_wording = introduction == Introduction::Spent
        && (is_complaint(first) || regex!(r"\w \w+: \S").is_match(first));
    let is_message = if introduction.vouches() {
        !is_authors.is_match(first) || announces(first)
    } else {
        !is_authors.is_match(first)
            && (announces(first)
                || (!first.contains(" you")
                    && ((opens_section && is_complaint(first)) || is_next_wording)))
    };
    (is_message && !markdown.contains("```")).then_some(text)
}
