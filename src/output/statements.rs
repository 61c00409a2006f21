//! Gathers lines into statements, and finds the line of each that says the most.

use std::ops::Range;

use super::kinds::Kind;
use super::{Line, SIZES, Statement, table};

pub fn of(lines: &[Line]) -> Vec<Statement> {
    let mut statements = Vec::with_capacity(lines.len());
    let mut at = 0;
    while let Some(line) = lines.get(at) {
        let special = match line.kind {
            Kind::Blank => {
                at += 1;
                continue;
            }
            Kind::Rule => paragraph(lines, at),
            Kind::Test | Kind::Heading => with_reason(lines, at),
            _ => None,
        };
        let statement = special.unwrap_or_else(|| ordinary(lines, at));
        at = statement.lines.end;
        statements.push(statement);
    }
    statements
}

/// Prose between two rules, with both. A program that frames a complaint so means it as an error.
fn paragraph(lines: &[Line], rule: usize) -> Option<Statement> {
    let first = rule + 1;
    let length =
        lines[first..].iter().take(SIZES.lines).position(|line| line.kind == Kind::Rule)?;
    let inside = &lines[first..first + length];
    let is_foreign = |line: &Line| {
        line.kind.is_milestone() || matches!(line.kind, Kind::Trace | Kind::Test | Kind::Assertion)
    };
    let opening = inside.first()?.text;
    if lines[first + length].text != lines[rule].text
        || !opening.starts_with(|c: char| c.is_ascii_alphabetic())
        || opening.split(' ').count() < SIZES.paragraph_words
        || inside.iter().any(is_foreign)
    {
        return None;
    }
    let kinds = || inside.iter().map(|line| line.kind);
    let is_said_first = |kind: &Kind| matches!(kind, Kind::Warning | Kind::Closing | Kind::Crash);
    let kind = match kinds().take_while(|&kind| kind != Kind::Blank).find(is_said_first) {
        Some(kind) => kind,
        None if kinds().any(|kind| kind.is_strong() || kind == Kind::Complaint) => Kind::Error,
        None => kinds().find(|kind| kind.is_weak()).unwrap_or_default(),
    };
    Some(Statement { lines: rule..first + length + 1, telling: first, kind })
}

/// A failed test's name or a heading, with all down to the first error below it.
fn with_reason(lines: &[Line], head: usize) -> Option<Statement> {
    let is_inside = |at: &usize| {
        let kind = lines[*at].kind;
        !kind.is_milestone() && !matches!(kind, Kind::Test | Kind::Closing | Kind::Mention)
    };
    let mut below = (head + 1..lines.len()).take(SIZES.lines).take_while(is_inside);
    let is_test = lines[head].kind == Kind::Test || lines[head].text.starts_with('_');
    let is_said = |at: &usize| {
        lines[*at].kind.is_failure() || matches!(lines[*at].kind, Kind::Plain | Kind::Progress)
    };
    let error =
        below.clone().find(|&at| lines[at].kind.is_strong() || lines[at].kind == Kind::Trace);
    let is_reason = |&at: &usize| {
        let is_deeper = lines[at].indent() > lines[head].indent();
        (is_deeper && has_words(&lines[at])) || (at == head + 1 && lines[at].kind == Kind::Finding)
    };
    let start = match lines[head].kind {
        Kind::Test => error.or(below.find(is_said).filter(is_reason))?,
        _ if is_test => error.or_else(|| below.find(is_said))?,
        // A name and a colon may stand between a heading and its error.
        _ => below.find(|&at| {
            is_said(&at) && (error != Some(at + 1) || !lines[at].text.ends_with(':'))
        })?,
    };
    let reason = ordinary(lines, start);
    let kind = match reason.kind {
        Kind::Crash => Kind::Crash,
        _ if is_test => Kind::Assertion,
        _ => Kind::Error,
    };
    Some(Statement { lines: head..reason.lines.end, telling: reason.telling, kind })
}

/// A line, with those that go on with it.
fn ordinary(lines: &[Line], head: usize) -> Statement {
    let mut last = head;
    for next in (head + 1..lines.len()).filter(|&next| lines[next].kind != Kind::Blank) {
        if !belongs(&lines[head], &lines[last], &lines[next]) {
            break;
        }
        last = next;
    }
    // A logger says that there was an exception, and then prints it.
    if lines[head].kind.is_strong()
        && lines.get(last + 1).is_some_and(|next| next.kind == Kind::Trace)
    {
        let trace = ordinary(lines, last + 1);
        if trace.kind.is_strong() {
            return Statement { lines: head..trace.lines.end, ..trace };
        }
    }
    let span = head..last + 1;
    let telling = if head == last {
        head
    } else {
        innermost(&lines[..span.end], telling(lines, span.clone()))
    };
    let kind = match (lines[head].kind, lines[telling].kind) {
        (_, kind @ (Kind::Crash | Kind::Assertion)) => kind,
        (Kind::Cause | Kind::Heading, _) => Kind::Error,
        (kind, _) if kind.is_strong() => kind,
        _ if lines[span.clone()].iter().any(|line| line.kind == Kind::Cause) => Kind::Error,
        (Kind::Complaint, Kind::Objection) => Kind::Complaint,
        (_, kind) => kind,
    };
    Statement { lines: span, telling, kind }
}

/// Whether `line` is a part of the statement that runs from `head` to `last`.
fn belongs(head: &Line, last: &Line, line: &Line) -> bool {
    let has_parts =
        head.kind.is_failure() || matches!(head.kind, Kind::Warning | Kind::Trace | Kind::Closing);
    if line.goes_on || !has_parts {
        return line.goes_on;
    }
    let is_deeper = line.indent() > head.indent();
    match line.kind {
        Kind::Trace => is_deeper || matches!(last.kind, Kind::Link | Kind::Sequel),
        Kind::Cause => true,
        kind if kind.is_detail() => true,
        kind if kind.is_milestone() || matches!(kind, Kind::Rule | Kind::Mention | Kind::Test) => {
            false
        }
        _ if head.kind == Kind::Trace => is_deeper || last.indent() > head.indent(),
        _ if last.kind == Kind::Cause && last.text.ends_with(':') => true,
        // An error inside another program's output is a statement of its own.
        kind if head.kind == Kind::Closing || (head.kind == Kind::Warning && kind.is_strong()) => {
            false
        }
        kind if kind.is_failure() && is_item(line) && !is_item(head) => true,
        kind => is_deeper || (kind.is_strong() && last.text.ends_with(':')) || has_mark(head, line),
    }
}

/// Some programs put the same mark before each line of one error. A label ends in a colon instead.
fn has_mark(head: &Line, line: &Line) -> bool {
    let mark = |line: &Line| table::prefix(line.text).split(' ').take(2).collect::<String>();
    head.kind.is_strong() && line.kind != Kind::Plain && {
        let ours = mark(head);
        !ours.is_empty() && !ours.contains([':', '@']) && ours == mark(line)
    }
}

fn telling(lines: &[Line], span: Range<usize>) -> usize {
    let head = &lines[span.start];
    let is_error =
        |at: &usize| matches!(lines[*at].kind, Kind::Error | Kind::Crash | Kind::Assertion);
    let of_kind = |kind: Kind| span.clone().filter(move |&at| lines[at].kind == kind);
    if head.kind == Kind::Trace {
        let start = of_kind(Kind::Sequel).next_back().unwrap_or(span.start);
        let mut errors = (start..span.end).filter(is_error);
        let root = errors.clone().find(|&at| has_words(&lines[at])).or(errors.next_back());
        return root.or(of_kind(Kind::Closing).next_back()).unwrap_or(span.start);
    }
    let cause = of_kind(Kind::Cause).next_back();
    if cause.is_none() && (head.kind.is_weak() || head.kind == Kind::Plain) {
        let kinds = [Kind::Error, Kind::Finding, Kind::Complaint, Kind::Objection];
        return kinds.into_iter().find_map(|kind| of_kind(kind).next()).unwrap_or(span.start);
    }
    let mut root = cause.unwrap_or(span.start);
    if lines[root].kind == Kind::Cause && lines[root].text.ends_with(':') {
        root = (root + 1..span.end).find(|&at| lines[at].kind != Kind::Blank).unwrap_or(root);
    }
    // An error that stands inside another, or after its colon, is what the outer one passes on.
    let is_inner = |at: &usize| {
        lines[*at].indent() > lines[root].indent()
            || (*at == root + 1 && lines[root].text.ends_with(':'))
    };
    (root + 1..span.end).filter(is_inner).find(is_error).unwrap_or(root)
}

/// An error may list its reasons, and each of those its own. This follows the first all the way down.
fn innermost(lines: &[Line], mut at: usize) -> usize {
    for next in at + 1..lines.len() {
        let (outer, line) = (&lines[at], &lines[next]);
        if is_item(line) && is_item(outer) && line.indent() <= outer.indent() {
            break;
        }
        if is_item(line) && line.kind.is_failure() && outer.kind.is_failure() {
            at = next;
        }
    }
    at
}

fn is_item(line: &Line) -> bool {
    matches!(line.text.trim_start().as_bytes(), [b'-' | b'*' | b'>', b' ', ..])
}

fn has_words(line: &Line) -> bool {
    line.text.split_ascii_whitespace().count() >= SIZES.reason_words
}
