//! What a run shows. It confirms nothing that did not run, and contradicts nothing by its own doing.

use serde::Serialize;

use super::not_found;
use super::script::Script;
use super::shell::{Ending, Run};
use crate::book::records::Kind;
use crate::compile::{Compiled, EntryMessages, KnownMessage};
use crate::matcher::findings::Finding;
use crate::matcher::quotes::Quote;
use crate::scan;

/// The status by which `setup` says that this machine cannot run the test.
const SKIP: i32 = 77;

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Confirmed,
    Contradicted,
    Inconclusive,
    Skipped,
}

/// The outcome and its reason. `found` is the entry's message, if that was printed.
pub fn judge(script: &Script, run: &Run, found: Option<&Finding>) -> (Outcome, String) {
    if let Some(doubt) = doubt(script, run, found) {
        return (Outcome::Inconclusive, doubt);
    }
    let (outcome, reason) = match (run.ending, script.kind) {
        _ if !run.was_set_up => (Outcome::Skipped, "`setup` exited with 77"),
        (_, Kind::Works) if found.is_some() => (Outcome::Contradicted, "the error is still there"),
        _ if found.is_some() => (Outcome::Confirmed, "the error is there"),
        (Ending::Status(0), Kind::Works) => (Outcome::Confirmed, "the error is gone"),
        (Ending::Status(0), Kind::DoesntWork) => {
            (Outcome::Contradicted, "the error is gone, so this step works")
        }
        (Ending::Status(0), Kind::Reproduce) => {
            (Outcome::Contradicted, "the error no longer reproduces")
        }
        (_, Kind::DoesntWork)
            if script.fails_with.is_some_and(|text| has_message(&run.tail, text)) =>
        {
            (Outcome::Confirmed, "it fails as `fails_with` says")
        }
        (ending, _) => {
            let reason = format!("it ended with {ending}, and without the entry's message");
            return (Outcome::Inconclusive, reason);
        }
    };
    (outcome, reason.to_owned())
}

/// Why the run shows nothing, whatever it printed.
fn doubt(script: &Script, run: &Run, found: Option<&Finding>) -> Option<String> {
    let missing = missing_command(script, run, found);
    match (run.ending, found) {
        (Ending::TimedOut(seconds), _) => Some(format!("it ran past the time-out of {seconds} s")),
        (Ending::Status(SKIP), _) if !run.was_set_up => None,
        (ending, _) if !run.was_set_up => Some(format!("`setup` ended with {ending}")),
        _ if missing.is_some() => missing.map(|name| match name {
            "" => "a command ended with status 127, so something was not found".to_owned(),
            name => format!("the command `{name}` was not found; install it, or list it under `needs`"),
        }),
        (_, Some(found)) => script.stale_value(&found.unwrapped_values()).map(|name| {
            format!("<{name}> is another in each run, of the failing command, so the step got the wrong one; make `setup` fix it")
        }),
        (Ending::Status(0), None) if run.ended_in_step => {
            Some("the step ends the shell, so the failing command did not run again".to_owned())
        }
        (Ending::Status(0), None) if run.passed_over.is_some() => {
            run.passed_over.as_ref().map(|command| format!("`{command}` failed, though the shell went on"))
        }
        (Ending::Status(0), None) => run.hidden_status.map(|status| {
            format!("a command before a pipe ended with status {status}, and without the entry's message")
        }),
        _ => None,
    }
}

/// A command that was not found, unless that is the very error which the test expects.
fn missing_command<'a>(script: &Script, run: &'a Run, found: Option<&Finding>) -> Option<&'a str> {
    let quotes =
        Vec::from_iter(found.iter().flat_map(|found| &found.shown.quotes).map(Quote::line));
    let expected = quotes.iter().map(String::as_str).chain(script.fails_with);
    let named = Vec::from_iter(expected.filter_map(not_found::name_in));
    let is_expected = |name: &&str| match (found, *name) {
        (Some(_), _) if script.kind == Kind::Reproduce => true,
        // A program whose library is missing ends with that status too.
        (Some(_), "") => script.error_has_status_127,
        (None, "") => !named.is_empty(),
        _ => named.contains(name),
    };
    run.not_found.iter().map(String::as_str).rfind(|name| !is_expected(name))
}

fn has_message(output: &str, text: &str) -> bool {
    let messages = vec![KnownMessage { text, ..KnownMessage::default() }];
    let compiled = Compiled::new(
        &[EntryMessages { messages, ..EntryMessages::default() }],
        &EntryMessages::default(),
    );
    scan::findings(output.as_bytes(), &compiled).is_ok_and(|found| !found.claimed.is_empty())
}
