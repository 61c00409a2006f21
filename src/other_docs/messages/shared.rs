//! What the questions of one page show about each other's messages.

use std::collections::{HashMap, HashSet};

use super::wrapped::Wrapped;
use crate::output::table::has_word_of_failure;
use crate::output::tokens::{holds, ids};
use crate::prose::messages::lines::{is_complaint, is_sure_complaint};
use crate::prose::messages::{Quoted, cut_to_length, is_telling};
use crate::text::regex;

/// A line that so many questions quote is a wrapper.
const SHARED_BY: usize = 3;

/// An answer that names another question's error in passing is not about it.
/// `all` has each question's messages.
pub fn drop_others(all: &mut [Vec<Quoted>]) {
    let mut subjects = Vec::new();
    for (question, messages) in all.iter().enumerate() {
        let main = messages.iter().filter(|message| !message.is_aside);
        subjects.extend(main.map(|message| (question, ids(&message.text))));
    }
    for (question, messages) in all.iter_mut().enumerate() {
        let is_others = |words: &[u32]| {
            let mut holders =
                subjects.iter().filter(|(_, subject)| holds(subject, words)).peekable();
            holders.peek().is_some() && holders.all(|(other, _)| *other != question)
        };
        messages.retain(|message| !message.is_aside || !is_others(&ids(&message.text)));
    }
}

/// A tool wraps every failure in the same lines. They would lead a reader to all of a page's
/// questions at once, so each message starts where it becomes its own. Gives what was cut off.
pub fn trim(all: &mut [Vec<Quoted>]) -> Vec<Vec<Wrapped>> {
    let mut questions: HashMap<String, usize> = HashMap::new();
    for messages in all.iter() {
        let lines = messages.iter().flat_map(|message| message.text.lines()).map(without_values);
        for line in lines.collect::<HashSet<_>>() {
            *questions.entry(line).or_default() += 1;
        }
    }
    let sharers = |line: &str| questions.get(&without_values(line)).copied().unwrap_or(0);
    let of_question = |messages: &mut Vec<Quoted>| {
        messages.iter_mut().filter_map(|quoted| trim_one(quoted, &sharers)).collect()
    };
    all.iter_mut().map(of_question).collect()
}

fn trim_one(quoted: &mut Quoted, sharers: &impl Fn(&str) -> usize) -> Option<Wrapped> {
    let lines: Vec<_> = quoted.text.lines().collect();
    let failures =
        (0..lines.len()).filter(|&at| is_complaint(lines[at]) && has_word_of_failure(lines[at]));
    let first = failures.clone().next().filter(|&first| sharers(lines[first]) >= SHARED_BY);
    let own = first.and_then(|_| failures.min_by_key(|&at| sharers(lines[at])));
    let is_wrapper = first.is_some() && own == first && lines.len() > 1;
    let wrapped = own.and_then(|own| {
        let wrapper = lines[..own].iter().filter(|line| sharers(line) >= SHARED_BY);
        Wrapped::new(lines[own], wrapper.copied())
    });
    // Progress above an error differs from run to run, and a wrapper adds its own advice below.
    let complaint = lines.iter().position(|line| is_complaint(line));
    let start = own.or(complaint.filter(|&at| is_sure_complaint(lines[at])));
    let blank =
        own.and_then(|own| Some(own + lines[own..].iter().position(|line| line.is_empty())?));
    let lines = &lines[..blank.unwrap_or(lines.len())];
    // A terse error needs the lines above it.
    let mut choices = (0..=start.unwrap_or(0)).rev().map(|start| cut_to_length(&lines[start..]));
    let tells =
        |cut: &String| if *cut == quoted.text { !quoted.is_literal } else { is_telling(cut) };
    if let Some(cut) = choices.find(tells) {
        (quoted.text, quoted.is_literal) = (cut, false);
    }
    // A wrapper alone is told from others only by its names.
    quoted.is_literal |= is_wrapper;
    wrapped
}

fn without_values(line: &str) -> String {
    regex!(r#"`[^`]*`|"[^"]*"|'[^']*'|\S*[0-9/]\S*|\W"#).replace_all(line, "").into_owned()
}
