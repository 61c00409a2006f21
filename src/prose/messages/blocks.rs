//! The messages in a block of code or a quote. All that one command printed is one message.

use super::lines::{announces, is_command, is_complaint, is_ellipsis, is_row, is_source};
use super::phrases::names_trouble;
use super::{Evidence, is_telling};
use crate::book::shell::{self, SnippetLine};
use crate::markdown::plain;
use crate::output::kinds::Kind;
use crate::output::{self, Statement, table};
use crate::text::{is_rule, regex, without_rules};

/// Longer output is a log, whose message starts at its first complaint.
const MESSAGE_LINES: usize = 20;
/// Longer output that only has a word like "failed" somewhere is more likely help or a listing.
const TERSE_LINES: usize = 4;
const OUTPUT_LANGUAGES: &str = "text txt plain plaintext none raw log logs output error stderr ansi \
    stacktrace traceback pytb pycon powershell ps1 pwsh cmd bat batch doscon";

/// What the text above a block says of it.
#[derive(Clone, Copy, PartialEq)]
pub enum Lead {
    None,
    /// "It prints:", in an answer about a failure.
    Output,
    /// "You may see this error:"
    Error,
    /// "You may see one of these errors:"
    Errors,
    /// It follows a block that was said to be an error.
    Spent,
}

impl Lead {
    /// `is_trouble` if the answer is known to be about a failure.
    pub fn after(self, paragraph: &str, is_trouble: bool) -> Self {
        if matches!(self, Self::Spent | Self::Error)
            && regex!(r"(?i)^(?:or|and)\b.{0,30}$").is_match(paragraph)
        {
            return Self::Error;
        }
        let last = paragraph.trim_end().rsplit(". ").next().unwrap_or_default();
        // "If you try to add one, it fails with:" gives no advice.
        let clause = last.rsplit(", ").find(|clause| clause.split(' ').count() > 2).unwrap_or(last);
        let names_error = regex!(
            r"(?i)\b(?:errors?|warnings?|exception|fails?|failed|complain\w*|crash\w*|traceback|fehler\w*|(?:may|might) (?:see|get|receive))\b"
        );
        let names_output =
            regex!(r"(?i)\b(?:see|get|(?:print|return|show|say|report|message|output|log)s?)\b");
        let gives_advice = regex!(concat!(
            r"(?i)\b(?:fix\w*|(?:re)?solv\w+|avoid\w*|prevent|suppress|silence|ignor\w+|work ?around|add|set|",
            r"can [^s]|should|need|try|use|change|configure|check|(?:en|dis)able|update|handle|catch|throw|raise|",
            r"reproduce|code|instead|run(?: the following| this)?:|commands?:)"
        ));
        let is_success =
            regex!(r"(?i)\b(?:success\w*|healthy|working|correct\w*|expected|normal\w*)\b")
                .is_match(last);
        let points_down =
            last.ends_with(':') || regex!(r"(?i)\b(?:following|like|below)\b").is_match(last);
        let gives_advice = gives_advice.is_match(&last[last.rfind(clause).unwrap_or(0)..]);
        if !points_down || gives_advice || !clause.contains(' ') {
            Self::None
        } else if names_error.is_match(clause) {
            if regex!(r"(?i)\b(?:one|any|either) of\b").is_match(last) {
                Self::Errors
            } else {
                Self::Error
            }
        } else if names_output.is_match(clause)
            && !is_success
            && (is_trouble || names_trouble(paragraph))
        {
            Self::Output
        } else {
            Self::None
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
        matches!(self, Self::Error | Self::Errors)
    }
}

pub fn in_block(code: &str, language: &str, lead: Lead) -> Vec<(String, Evidence)> {
    let lead = if language == "error" { Lead::Error } else { lead };
    let code = textwrap::dedent(code);
    let is_output = language.is_empty()
        || shell::is_shell(language)
        || OUTPUT_LANGUAGES.split(' ').any(|known| known == language);
    // Authors tag output with the language that it comes from.
    let first = code.lines().next().unwrap_or_default();
    let is_tagged_output = table::kind(first) == Kind::Trace
        || (announces(first) && (language != "yaml" || lead.vouches()))
        || (lead.vouches() && is_complaint(first));
    // Text with emphasis is indented prose.
    if !(is_output || is_tagged_output) || regex!(r"\*\*\w[^*]*\w\*\*").is_match(&code) {
        return Vec::new();
    }
    let outputs = outputs(&code, lead);
    let is_said = |lines: &[&str], most: usize| {
        lines.iter().filter(|line| !is_ellipsis(line) && !line.is_empty()).count() <= most
            && lines.iter().any(|line| regex!("[A-Za-z]{2,}.* [A-Za-z]{2}").is_match(line))
            && (language == "error"
                || !lines.iter().any(|line| is_command(line) || is_source(line)))
    };
    let guess = |lines: &[&str]| {
        // Of several outputs, some show how it should be.
        let is_terse = lead == Lead::Output && outputs.len() == 1 && is_said(lines, TERSE_LINES);
        let text = if is_terse { opening(lines) } else { objection(lines, lead) };
        text.map(|text| (text, Evidence::Look))
    };
    let of_output = |lines: &Vec<&str>| {
        let sure = failure(lines, lead).map(|text| (text, Evidence::Output));
        sure.or_else(|| guess(lines))
    };
    let found = Vec::from_iter(outputs.iter().filter_map(of_output));
    if !found.is_empty() || !lead.vouches() {
        return found;
    }
    let first = if lead == Lead::Errors { 0 } else { outputs.len().saturating_sub(1) };
    let said = outputs[first..].iter().filter(|lines| is_said(lines, MESSAGE_LINES));
    said.map(|lines| (joined(lines), Evidence::Output)).collect()
}

/// The runs of lines between commands and remarks.
fn outputs(code: &str, lead: Lead) -> Vec<Vec<&str>> {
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
            SnippetLine::Output(text) if !divides(text) => {
                // Without commands, a list of errors has only blank lines to set them apart.
                let is_next = match lead {
                    Lead::Errors => is_complaint(text),
                    _ => current.last() == Some(&"") && announces(text),
                };
                let is_list =
                    !has_commands && current.first().is_some_and(|first| is_complaint(first));
                if is_list && is_next && !text.starts_with(' ') {
                    outputs.push(vec![text]);
                } else {
                    current.push(text);
                }
            }
            _ => {
                has_commands |= matches!(line, SnippetLine::Command { .. });
                outputs.push(Vec::new());
            }
        }
    }
    outputs.retain(|lines| lines.iter().any(|line| !line.trim().is_empty()));
    outputs
}

/// One command's output, if it is sure to tell of a failure.
fn failure(lines: &[&str], lead: Lead) -> Option<String> {
    let is_terse = lines.len() <= TERSE_LINES
        && !lines.iter().any(|line| is_source(line) || line.starts_with("  "));
    (is_terse || lead.vouches() || lines.iter().any(|line| announces(line))).then_some(())?;
    let text = lines.join("\n");
    let mut statements = output::read_in_order(&text).statements.into_iter().map(|one| one.lines);
    let first =
        statements.find(|one| lines[one.clone()].iter().any(|line| is_complaint(line)))?.start;
    // A command or a program that was typed without a prompt.
    let is_typed = |line: &&str| {
        let code = regex!(r"^\s*[\])}]+$|^\s+[a-z-]\S+ [^:]*$|^[a-z][\w-]*(?: [\w./=@-]+){1,4}$");
        is_command(line) || is_source(line) || code.is_match(line)
    };
    let typed = lines[..first].iter().rposition(is_typed).map_or(0, |at| at + 1);
    // It is cut to length once the lines that other questions share are known.
    let start = if lines.len() - typed > MESSAGE_LINES { first } else { typed };
    // The rows of a table below it are the author's own devices, files or hosts.
    let rows = lines[first + 1..].iter().position(|line| is_row(line) && announces(line));
    let own = rows.map(|rows| joined(&lines[start..=first + rows])).filter(|own| is_telling(own));
    Some(own.unwrap_or_else(|| joined(&lines[start..])))
}

/// Among lines of progress, the sentence that objects.
fn objection(lines: &[&str], lead: Lead) -> Option<String> {
    let text = lines.join("\n");
    let reading = output::read_in_order(&text);
    let objects = |one: &&Statement| {
        let line = reading.lines[one.telling].text;
        // A program's name or a value stands before it.
        let has_subject = regex!(r"[\w'\x22)\]] ?: +\S").is_match(line);
        one.kind.is_weak()
            && (lead == Lead::Output || (has_subject && is_complaint(line)))
            && !(is_row(line) || is_source(line) || is_command(line))
    };
    let first = reading.statements.iter().find(objects).filter(|_| !lead.vouches())?;
    Some(joined(&lines[reading.sentence(first.telling)]))
}

/// Output that opens with a whole sentence is quoted for that. Otherwise any of its lines may be the point.
fn opening(lines: &[&str]) -> Option<String> {
    let text = joined(lines);
    let reading = output::read_in_order(&text);
    let lines = Vec::from_iter(text.split('\n'));
    let first = joined(&lines[reading.sentence(0)]);
    let is_sentence = first.ends_with(['.', '!']) && !first.ends_with("..");
    let is_other = |line: &output::Line| is_row(line.text) || line.kind == Kind::Passed;
    (!reading.lines.iter().any(is_other)).then(|| if is_sentence { first } else { text.clone() })
}

fn joined(lines: &[&str]) -> String {
    let is_said = |line: &&str| !line.trim().is_empty() && !is_ellipsis(line) && !is_rule(line);
    let start = lines.iter().position(is_said).unwrap_or(0);
    let end = lines.iter().rposition(is_said).map_or(start, |last| last + 1);
    textwrap::dedent(&without_rules(&lines[start..end].join("\n"))).trim().to_owned()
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
pub fn in_quote(markdown: &str, lead: Lead, opens_section: bool) -> Option<String> {
    let text = plain(markdown).trim().to_owned();
    let first = text.lines().next()?;
    let is_authors = regex!(
        r"(?i)^(?:note|tip|warning|important|caution|stability|deprecated)\b|\b(?:I|we|our|this page)\b"
    );
    // Quotes in a row are the wordings of several releases or browsers.
    let is_next_wording =
        lead == Lead::Spent && (is_complaint(first) || regex!(r"\w \w+: \S").is_match(first));
    let is_message = if lead.vouches() {
        !is_authors.is_match(first) || announces(first)
    } else {
        !is_authors.is_match(first)
            && (announces(first)
                || (!first.contains(" you")
                    && ((opens_section && is_complaint(first)) || is_next_wording)))
    };
    (is_message && !markdown.contains("```")).then_some(text)
}
