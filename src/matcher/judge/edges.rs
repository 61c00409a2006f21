//! How the paste goes on where an alignment stops, and what that counts against the whole message.

use super::wording::{is_respaced, is_variant, substance, unexplained, was_value};
use crate::matcher::align::Hit;
use crate::matcher::passage::Window;
use crate::matcher::pattern::{Pattern, weight};
use crate::matcher::rules::{Costs, NUMBERS};
use crate::output::shapes::{Boundary, boundary};
use crate::output::vocabulary::{is_negation, says_something};

const COST: &Costs = &NUMBERS.cost;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Edge {
    /// The message ends here too.
    Whole,
    /// The paste ends here.
    Cut,
    /// Both end a clause here, and the paste has nothing more on the line.
    Absent,
    /// Both end a clause here, and the paste has another.
    OtherClause,
    /// Both end a sentence here, and the paste has another on the line.
    OtherSentence,
    /// In the middle of a clause.
    Broken,
}

pub fn head(pattern: &Pattern, first: Hit, window: &Window) -> (Edge, i32) {
    let before = window.line_around(first.start).start..first.start;
    let gap = &pattern.gaps[first.word];
    let lost = weight(pattern.words[..first.word].iter().filter(|word| word.says_something()));
    let touches = |&at: &usize| boundary(window.between(at, first.start)) == Boundary::None;
    let neighbour = before.clone().rfind(|&at| window.is_word(at)).filter(touches);
    if lost == 0 {
        let may_start =
            gap.holes.is_empty() && pattern.words[first.word].weight > NUMBERS.prefix_word;
        let neighbour = neighbour.filter(|_| may_start);
        return (Edge::Whole, neighbour.map_or(0, |at| early_start(pattern, at, first, window)));
    }
    let has_substance = |at: usize| window.is_word(at) && says_something(window.tokens[at].id);
    // A single line that has its prefix has its start too.
    let is_first =
        || first.start == 0 || (pattern.has_lines() && !(0..first.start).any(has_substance));
    if window.passage.place.opens_paste && window.offset == 0 && is_first() {
        (Edge::Cut, lost)
    } else if neighbour.is_some() {
        (Edge::Broken, lost + COST.replaced)
    } else if gap.boundary < Boundary::Clause {
        (Edge::Broken, lost)
    } else {
        (if substance(before, window).is_empty() { Edge::Absent } else { Edge::OtherClause }, lost)
    }
}

/// What it costs that the word at `at` stands before the message's first, with no pause between.
fn early_start(pattern: &Pattern, at: usize, first: Hit, window: &Window) -> i32 {
    // A prefix may end in any word, so only a lower-case one shows that the sentence began earlier.
    let is_lower = |c: char| c.is_ascii_lowercase();
    let runs_on = at + 1 == first.start && window.text(at).starts_with(is_lower);
    if runs_on && is_negation(window.tokens[at].id) {
        COST.reversed
    } else if is_slight(pattern) && window.text(at).contains(is_lower) {
        COST.inserted
    } else {
        COST.runs_on * i32::from(runs_on)
    }
}

pub fn tail(pattern: &Pattern, last: Hit, window: &Window) -> (Edge, i32) {
    let after = last.end..window.line_around(last.end - 1).end;
    let rest = &pattern.words[last.word + 1..];
    let gaps = &pattern.gaps[last.word + 1..];
    let lost = weight(rest.iter().filter(|word| word.says_something()));
    let more = substance(after.clone(), window);
    if lost == 0 {
        return (Edge::Whole, late_end(pattern, last, window));
    }
    match (rest, more.first()) {
        ([word], None) if was_value(word, gaps, after, window) => {
            return (Edge::Whole, COST.trifle);
        }
        ([word], Some(&at)) if is_variant(word, at, window) => return (Edge::Whole, COST.spelling),
        (_, Some(&at)) if is_respaced(rest, at..at + 1, window) => {
            return (Edge::Whole, COST.spelling);
        }
        _ => {}
    }
    // The last word of a cut paste may be half of the message's next one.
    let is_half =
        |at: usize| rest[0].text.to_lowercase().starts_with(&window.text(at).to_lowercase());
    let is_cut = window.passage.place.closes_paste
        && window.offset + window.tokens.len() == window.passage.tokens.len()
        && window.tokens.len() - last.end <= NUMBERS.paste.last_tokens
        && substance(last.end..window.tokens.len(), window).into_iter().all(is_half);
    let is_negated = matches!(rest, [word] if is_negation(word.id));
    let cost = lost
        + if more.is_empty() { 0 } else { COST.replaced }
        + if is_negated { COST.reversed } else { 0 };
    if is_cut {
        (Edge::Cut, lost)
    } else if runs_on(last, window) || gaps[0].boundary < Boundary::Clause {
        (Edge::Broken, cost)
    } else if more.is_empty() {
        (Edge::Absent, cost)
    } else if opens_sentence(window.between(last.end - 1, more[0])) {
        (Edge::OtherSentence, cost)
    } else {
        (Edge::OtherClause, cost)
    }
}

/// What it costs that the paste's clause goes on after the message's last word of substance.
fn late_end(pattern: &Pattern, last: Hit, window: &Window) -> i32 {
    let gaps = &pattern.gaps[last.word + 1..];
    // A placeholder takes any words, unless quotes show where it ends.
    if gaps.iter().any(|gap| !gap.holes.is_empty()) && !gaps[0].quoted {
        // Where the placeholder has a line of its own, these words are not its value.
        let is_chance =
            gaps[0].text.starts_with('\n') && is_slight(pattern) && runs_on(last, window);
        return COST.inserted * i32::from(is_chance);
    }
    let after = last.end..window.line_around(last.end - 1).end;
    let has_stray_value = !gaps[0].varies()
        && !after.is_empty()
        && !window.is_word(last.end)
        && boundary(window.between(last.end - 1, last.end)) == Boundary::None;
    let mut words = 0;
    if runs_on(last, window) {
        let ends_clause = |&at: &usize| boundary(window.between(at - 1, at)) >= Boundary::Clause;
        let clause = after.start..after.clone().find(ends_clause).unwrap_or(after.end);
        words = unexplained(&substance(clause.clone(), window), &gaps[..1], clause, window);
    }
    COST.runs_on * words.min(COST.most_run_on) as i32 + COST.trifle * i32::from(has_stray_value)
}

/// Whether a word follows the hit on its line, with no pause between.
fn runs_on(last: Hit, window: &Window) -> bool {
    let next = (last.end..window.line_around(last.end - 1).end).find(|&at| window.is_word(at));
    next.is_some_and(|at| boundary(window.between(last.end - 1, at)) == Boundary::None)
}

fn is_slight(pattern: &Pattern) -> bool {
    weight(&pattern.words) < COST.slight_message
}

/// A remark in brackets is as good as another sentence.
fn opens_sentence(between: &str) -> bool {
    boundary(between) == Boundary::Sentence
        || between.starts_with(" (")
        || between.starts_with(" [")
}
