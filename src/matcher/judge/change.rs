//! What a paste does to a message between two hits: the words that it lacks, replaces and adds.

use super::wording::{are_quoted, is_respaced, is_variant, substance, unexplained, was_value};
use crate::matcher::align::Hit;
use crate::matcher::passage::Window;
use crate::matcher::pattern::{Gap, Pattern, Word, weight};
use crate::matcher::rules::{Costs, NUMBERS};
use crate::output::shapes::{Boundary, boundary};
use crate::output::vocabulary::{are_opposites, is_negation, is_preposition};

const COST: &Costs = &NUMBERS.cost;

#[derive(Default)]
pub struct Change {
    pub cost: i32,
    /// A word of substance is missing or added.
    pub disturbs: bool,
    /// A word has another in its place, or added words change the subject, inside a clause.
    pub replaces: bool,
    /// The line of the first hit ends in other words than the message's.
    pub ends_otherwise: bool,
    /// A negation is missing, and nothing else.
    pub denies: bool,
    /// The paste says the opposite.
    pub reverses: bool,
}

/// `prefix` is how many words each line of the paste starts with that are not the message's.
pub fn between(pattern: &Pattern, from: Hit, to: Hit, prefix: usize, window: &Window) -> Change {
    let gaps = &pattern.gaps[from.word + 1..=to.word];
    let missing = &pattern.words[from.word + 1..to.word];
    let range = from.end..to.start;
    let lines = window.lines[to.start] - window.lines[from.end - 1];
    if is_respaced(missing, range.clone(), window) {
        return Change { cost: COST.spelling, ..Change::default() };
    }
    let line_end = window.line_around(from.end - 1).end.min(range.end);
    let mut extra = substance(range.start..line_end, window);
    let own_line = gaps.iter().position(Gap::breaks_line).map(|at| (&missing[..at], &gaps[..=at]));
    let ends_otherwise = own_line.is_some_and(|(words, gaps)| {
        words.iter().any(Word::says_something)
            && !extra.is_empty()
            && gaps.iter().all(|gap| gap.holes.is_empty())
    });
    extra.extend(substance(line_end..range.end, window).into_iter().skip(prefix * lines));
    let lost = without_variants(missing, &mut extra, window);
    if let [word] = lost[..]
        && extra.is_empty()
        && lines == 0
        && was_value(word, gaps, range.clone(), window)
    {
        return Change { cost: COST.trifle, ..Change::default() };
    }

    // A placeholder takes any words, unless quotes show where it ends.
    let breaks = gaps.iter().any(Gap::breaks_line);
    let has_hole = gaps.iter().any(|gap| !gap.holes.is_empty()) && !are_quoted(gaps);
    let fills_hole = has_hole && (lines <= 1 || breaks);
    let added = if fills_hole { 0 } else { unexplained(&extra, gaps, range.clone(), window) };
    let in_place = if has_hole && !breaks { extra.len() } else { added };
    // A name that lacks a part is another name.
    let cuts_name = &*gaps[0].text == "_" || &*gaps[missing.len()].text == "_";
    let replaced = lost.len().min(in_place.max(cuts_name.into())) as i32;
    let inserted = (added as i32 - replaced).max(0);

    let loses_negation = lost.iter().any(|word| is_negation(word.id));
    let adds_negation = added > 0 && extra.iter().any(|&at| is_negation(window.tokens[at].id));
    let is_turned = matches!(missing, [word]
        if range.len() == 1 && are_opposites(word.id, window.tokens[range.start].id));
    let is_aside = breaks || (lines == 0 && is_whole_clause(gaps, from, to, window));
    let reverses = is_turned || (loses_negation != adds_negation && !is_aside);

    let ties_in = |&at: &usize| at + 1 < range.end && is_preposition(window.tokens[at + 1].id);
    let changes_subject = inserted > 0 && lines == 0 && extra.iter().any(ties_in);

    let absence =
        weight(lost.iter().copied()) + COST.spelling * (missing.len() - lost.len()) as i32;
    let replacement = if replaced > 0 { COST.replaced } else { 0 };
    let insertion = if is_aside { COST.trifle * inserted.min(1) } else { COST.inserted * inserted };
    Change {
        cost: absence + replacement + insertion + if reverses { COST.reversed } else { 0 },
        disturbs: !lost.is_empty() || added > 0,
        replaces: (replaced > 0 || changes_subject) && !is_aside,
        ends_otherwise,
        denies: loses_negation && !adds_negation && lost.len() == 1,
        reverses,
    }
}

/// The missing words of substance. Those that are only spelt otherwise are taken out of `extra`.
fn without_variants<'a>(
    missing: &'a [Word],
    extra: &mut Vec<usize>,
    window: &Window,
) -> Vec<&'a Word> {
    let mut lost = Vec::new();
    for word in missing.iter().filter(|word| word.says_something()) {
        if let Some(variant) = extra.iter().position(|&at| is_variant(word, at, window)) {
            extra.remove(variant);
        } else {
            lost.push(word);
        }
    }
    lost
}

/// A clause more is another release's addition, whereas a word more changes the meaning.
fn is_whole_clause(gaps: &[Gap], from: Hit, to: Hit, window: &Window) -> bool {
    let words = Vec::from_iter((from.end..to.start).filter(|&at| window.is_word(at)));
    let opens = |&at: &usize| boundary(window.between(from.end - 1, at)) > Boundary::None;
    let closes = |&at: &usize| boundary(window.between(at, to.start)) >= Boundary::Clause;
    gaps.iter().any(|gap| gap.boundary >= Boundary::Clause)
        && words.first().is_none_or(opens)
        && words.last().is_none_or(closes)
}
