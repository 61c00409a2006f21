//! The rules, one function each. `matcher/rules.rs` has their names and numbers.

use super::edges::Edge;
use super::measure::Measure;
use crate::matcher::passage::Window;
use crate::matcher::pattern::{Need, Pattern, PatternKind, weight};
use crate::matcher::rules::{Claiming, NUMBERS, Rule, reaches, stays_within};

const CLAIM: &Claiming = &NUMBERS.claim;

type Test = fn(&Measure) -> bool;
/// The first that holds decides.
const CLAIMS: [(Rule, Test); 6] = [
    (Rule::Whole, whole),
    (Rule::Reworded, reworded),
    (Rule::Stretch, stretch),
    (Rule::Headline, headline),
    (Rule::Fragment, fragment),
    (Rule::Reason, reason),
];

pub fn rule(measure: &Measure, window: &Window) -> Option<Rule> {
    let Measure { pattern, tally, .. } = measure;
    match pattern.kind {
        PatternKind::Code => code(measure, window).then_some(Rule::Code),
        PatternKind::Literal => tally.exact.then_some(Rule::WordForWord),
        _ if tally.lacks > Need::Free || measure.only_warns => None,
        _ => by_wording(measure),
    }
}

/// The rule that the words alone meet, whatever names the paste has.
pub fn by_wording(measure: &Measure) -> Option<Rule> {
    if measure.pattern.translated.is_some() {
        return measure.is_verbatim.then_some(Rule::WordForWord);
    }
    if measure.lacks_part() {
        return None;
    }
    match measure.pattern.kind {
        PatternKind::Transcript => transcript(measure).then_some(Rule::Whole),
        _ => CLAIMS.iter().find(|(_, holds)| holds(measure)).map(|(rule, _)| *rule),
    }
}

/// Whether any rule could hold for words of this weight, with values that agree by so much.
pub fn may_hold(pattern: &Pattern, found: i32, agreement: i32) -> bool {
    reaches(found, CLAIM.whole_share, weight(&pattern.words))
        || found + agreement.min(CLAIM.most_agreement) >= least_reason(pattern)
}

/// No part of a message needs less support. Of a transcript, the last clause of one line is a small part indeed.
fn least_reason(pattern: &Pattern) -> i32 {
    let is_transcript = pattern.kind == PatternKind::Excerpt || pattern.has_lines();
    if is_transcript { CLAIM.part } else { CLAIM.reason }
}

/// A code stands as typed and as a whole word. Only one with a digit may change case: `timeout`
/// in a sentence is not the code `TIMEOUT`.
fn code(Measure { pattern, first, tally, .. }: &Measure, window: &Window) -> bool {
    let Some(code) = pattern.code.as_ref().filter(|_| tally.exact) else { return false };
    let Some(before) = window.before(first.start).strip_suffix(&*pattern.gaps[0].text) else {
        return false;
    };
    let line = window.passage.line_text(window.lines[first.start]);
    let Some((typed, after)) = line[before.len()..].split_at_checked(code.len()) else {
        return false;
    };
    let in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let same = typed == code
        || (code.contains(|c: char| c.is_ascii_digit()) && typed.eq_ignore_ascii_case(code));
    same && !before.ends_with(in_word) && !after.starts_with(in_word)
}

/// Stock text ends every program's messages, so it excuses less than other words,
/// and a message that has nothing else must be there to the last word.
fn whole(m: &Measure) -> bool {
    let stock = (m.found - m.evidence) * CLAIM.stock_share / 100;
    let share = if m.telling > 0 { CLAIM.whole_share } else { 100 };
    reaches(m.found, share, m.total)
        && m.core_found > 0
        && reaches(m.core_found, CLAIM.whole_share, m.core_total)
        && stays_within(m.against, CLAIM.whole_against, m.evidence + stock)
        && !m.tally.changes_core
        && !m.tally.denies_core
}

/// Noise that agrees must not make up for an error that does not.
fn transcript(m: &Measure) -> bool {
    whole(m) && m.core_found == m.core_total && !m.tally.disturbs_core && m.overrun == 0
}

/// A later release rewrites a line of a long message.
fn reworded(m: &Measure) -> bool {
    keeps_its_point(m)
        && m.found >= CLAIM.reworded_weight
        && reaches(m.found, CLAIM.whole_share, m.total)
        && stays_within(m.against, CLAIM.reworded_against, m.found)
}

/// A later release keeps only a stretch of a long message.
fn stretch(m: &Measure) -> bool {
    keeps_its_point(m)
        && m.found >= CLAIM.stretch_weight
        && m.own >= CLAIM.stretch_own
        && stays_within(m.tally.inner, CLAIM.whole_against, m.found)
}

/// Of a message of several sentences, the paste has the one that says what went wrong, unless
/// that was cut off.
fn keeps_its_point(m: &Measure) -> bool {
    let is_cut = m.head == Edge::Cut && matches!(m.tail, Edge::Whole | Edge::Cut);
    let has_more = m.pattern.has_lines() && m.core_total < m.total;
    let goes_otherwise = |edge: Edge, word: usize| {
        matches!(edge, Edge::Broken | Edge::OtherClause) && m.pattern.core.contains(&word)
    };
    let is_broken = m.tally.changes_core
        || m.tally.disturbs_core
        || goes_otherwise(m.head, m.first.word)
        || goes_otherwise(m.tail, m.last.word + 1);
    let share = if is_broken { CLAIM.broken_core_share } else { CLAIM.core_share };
    has_more && !m.tally.denies_core && (is_cut || reaches(m.core_found, share, m.core_total))
}

/// A later release may add a sentence to the same line, but so may another message.
fn headline(m: &Measure) -> bool {
    let least = match m.tail {
        Edge::Absent => CLAIM.part,
        Edge::OtherSentence => CLAIM.doubtful_part,
        _ => return false,
    };
    is_telling_part(m) && opens(m) && ends_sentence(m) && m.core_found > 0 && m.support >= least
}

fn fragment(m: &Measure) -> bool {
    let least = if opens(m) && m.core_found > 0 { CLAIM.part } else { CLAIM.doubtful_part };
    is_telling_part(m) && m.tail == Edge::Cut && m.support >= least
}

/// The last clauses of a `context: context: reason` chain identify it, under any wrapper.
fn reason(m: &Measure) -> bool {
    let lead = m.pattern.gaps[m.first.word].text.trim_end_matches([' ', '\n', '"', '\'', '[']);
    let ends_line = ends_sentence(m) && m.pattern.gaps[m.last.word + 1].breaks_line();
    let least = if m.core_found > 0 { least_reason(m.pattern) } else { CLAIM.doubtful_part };
    is_telling_part(m)
        && (opens(m) || lead.ends_with([':', '=']))
        && (m.tail == Edge::Whole || ends_line)
        && (m.core_found > 0 || (m.head == Edge::Cut && m.tail == Edge::Whole))
        && m.support >= least
}

/// It is nearly word for word, and not only what many messages say.
fn is_telling_part(m: &Measure) -> bool {
    m.head != Edge::Broken
        && m.own > 0
        && !m.tally.changes_core
        && stays_within(m.tally.inner + m.overrun, CLAIM.part_against, m.found)
}

fn opens(m: &Measure) -> bool {
    matches!(m.head, Edge::Whole | Edge::Cut)
}

fn ends_sentence(m: &Measure) -> bool {
    m.tail != Edge::Broken && m.pattern.ends_sentence(m.last.word + 1)
}
