//! What the lines above and below a line show of it, which its own look cannot.

use super::kinds::Kind;
use super::table;
use super::tokens::{START, extend, ids};
use super::values::HOLE;
use super::vocabulary::{is_filler, is_level};
use super::{Line, SIZES};
use crate::text::regex;

pub fn apply(lines: &mut [Line]) {
    let mut sentence = 0;
    let mut written = None;
    for at in 0..lines.len() {
        match lines[at].kind {
            Kind::Blank => continue,
            Kind::Command if lines[at].text.starts_with("##[group]") => {
                script(&mut lines[at + 1..])
            }
            Kind::Mention if lines[at].text.starts_with("@@") => hunk(&mut lines[at + 1..]),
            Kind::Trace => exception(&mut lines[at..]),
            _ => {}
        }
        let is_above_pointer = lines.get(at + 1).is_some_and(|next| next.kind == Kind::Pointer);
        if is_source(&lines[at], at.checked_sub(1).map(|above| &lines[above]), is_above_pointer) {
            lines[at].kind = Kind::Source;
        }
        match written.replace(at) {
            Some(above) if at - sentence < SIZES.lines && goes_on(lines, sentence, above, at) => {
                lines[above + 1..=at].iter_mut().for_each(|line| line.goes_on = true);
            }
            _ => sentence = at,
        }
    }
}

/// GitHub Actions prints a step's script before it runs it.
fn script(below: &mut [Line]) {
    let is_end = |line: &Line| line.text.starts_with("##[");
    let end = below.iter().take(SIZES.script_lines).position(is_end);
    let end = end.filter(|&end| below[end].text == "##[endgroup]").unwrap_or(0);
    below[..end].iter_mut().for_each(|line| line.kind = Kind::Mention);
}

fn hunk(below: &mut [Line]) {
    let is_diff = |line: &&mut Line| {
        line.text.is_empty() || (line.text.starts_with([' ', '+', '-']) && line.kind != Kind::Rule)
    };
    let written = below.iter_mut().take_while(is_diff).filter(|line| !line.text.is_empty());
    written.for_each(|line| line.kind = Kind::Mention);
}

/// Whatever ends the frames of a trace is its error, though it may only wrap another's status.
fn exception(trace: &mut [Line]) {
    let depth = trace[0].indent();
    let frames = trace[1..].iter().take_while(|line| line.indent() > depth).count();
    if let Some(line) = trace.get_mut(1 + frames)
        && frames > 0
        && line.text.trim_start().starts_with(char::is_alphabetic)
        && (line.kind.is_weak() || matches!(line.kind, Kind::Plain | Kind::Warning | Kind::Heading))
    {
        line.kind = Kind::Error;
    }
}

/// A line of source stands below its frame, or above a pointer.
fn is_source(line: &Line, above: Option<&Line>, is_above_pointer: bool) -> bool {
    let is_wording = line.kind.is_weak() || matches!(line.kind, Kind::Plain | Kind::Progress);
    let is_framed = |above: &Line| above.kind == Kind::Frame && line.indent() > above.indent();
    (is_wording && is_above_pointer && line.kind != Kind::Finding)
        || ((is_wording || line.kind == Kind::Error) && above.is_some_and(is_framed))
}

/// Whether the line `at` continues the sentence that runs from `first` to `above`.
fn goes_on(lines: &[Line], first: usize, above: usize, at: usize) -> bool {
    let (opener, last, line) = (&lines[first], &lines[above], &lines[at]);
    let is_wording = |kind: Kind| kind == Kind::Plain || kind.is_weak();
    let is_said = |kind: Kind| {
        kind.is_failure()
            || matches!(kind, Kind::Plain | Kind::Warning | Kind::Closing | Kind::Hint)
    };
    if !is_said(opener.kind) || line.kind.is_strong() {
        return false;
    }
    let is_listed = opener.text.ends_with(':') && line.indent() > opener.indent();
    if is_listed || (last.text.ends_with(':') && line.indent() >= last.indent()) {
        return is_wording(line.kind) || (is_listed && line.kind == Kind::Progress);
    }
    above + 1 == at
        && (is_wording(line.kind) || line.kind == Kind::Closing)
        && line.kind != Kind::Finding
        && is_mid_sentence(last.text, line.text)
}

fn is_mid_sentence(above: &str, below: &str) -> bool {
    let ends_in_word =
        above.ends_with(|c: char| c.is_ascii_alphanumeric() || ['`', ',', HOLE].contains(&c));
    let length = above.chars().count();
    if 2 * length < SIZES.wrapped_characters || !ends_in_word {
        return false;
    }
    let last_word = above.rsplit(' ').next().unwrap_or_default();
    let is_open = above.ends_with(',')
        || (last_word.len() > 1
            && last_word.bytes().all(|byte| byte.is_ascii_lowercase())
            && is_filler(extend(START, last_word)));
    // A word with a colon is a program's name, or a label.
    let is_rest = || {
        (length >= SIZES.wrapped_characters || below.ends_with('.'))
            && regex!(r"^ *[a-z']+[,.]?(?:$| [^ :]*(?: |$))").is_match(below)
            && !ids(below).first().is_some_and(|&id| is_level(id))
    };
    (is_open || is_rest()) && table::prefix(below).is_empty()
}
