//! Decides whether an alignment is the message. A wrong claim costs more than a missed one, and a
//! word that is replaced is much stronger evidence against than one that is absent.
//!
//! Amounts are in the units of a word's weight, where a rare word is 10.

use std::ops::Range;

use super::align::Hit;
use super::passage::Window;
use super::pattern::{Gap, Pattern, Word};
use super::shapes::{Boundary, boundary};
use super::vocabulary::{is_filler, is_level, is_negation};

const REPLACED: i32 = 30;
const INSERTED: i32 = 8;
const NEGATED: i32 = 40;

#[derive(Debug)]
pub struct Verdict {
    pub claim: bool,
    /// Not a claim, but worth suggesting.
    pub near: bool,
    /// Orders rivals for the same tokens.
    pub score: i32,
    /// The weight of the words found, without stock text.
    pub evidence: i32,
}

/// How the paste goes on where the alignment stops.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Edge {
    /// The message ends here too.
    Whole,
    /// The paste ends here.
    Cut,
    /// Both end a clause or more here; the paste then has nothing more on the line.
    Absent,
    /// Both end a clause here; the paste then has another.
    OtherClause,
    /// In the middle of a clause.
    Broken,
}

#[derive(Default)]
struct Tally {
    /// Against the alignment, from between its first and last word.
    inner: i32,
    agreeing: i32,
    lacks_required: bool,
    exact: bool,
}

pub fn judge(pattern: &Pattern, chain: &[Hit], window: &Window) -> Option<Verdict> {
    let (first, last) = (*chain.first()?, *chain.last()?);
    let sum = |keep: fn(&Word) -> bool| {
        weight(chain.iter().map(|hit| &pattern.words[hit.word]).filter(|word| keep(word)))
    };
    let (found, evidence, own) =
        (sum(|_| true), sum(|word| !word.stock), sum(|word| word.own && !word.stock));
    let total = pattern.weight();

    let mut tally = Tally { exact: chain.len() == pattern.words.len(), ..Tally::default() };
    for pair in chain.windows(2) {
        tally.gap(pattern, pair[0], pair[1], first, window);
    }
    let before = window.line_around(first.start).start..first.start;
    let after = last.end..window.line_around(last.end - 1).end;
    tally.examples(&pattern.gaps[first.word..=first.word], before.clone(), window);
    let below = pattern.gaps[last.word + 1]
        .breaks_line()
        .then(|| (after.end + 20).min(window.tokens.len()));
    tally.examples(
        &pattern.gaps[last.word + 1..=last.word + 1],
        after.start..below.unwrap_or(after.end),
        window,
    );
    let unseen = pattern.gaps[..first.word].iter().chain(&pattern.gaps[last.word + 2..]);
    tally.lacks_required |= unseen.flat_map(|gap| &gap.examples).any(|example| example.required);

    let (head, head_cost) = head(pattern, first, before, window);
    let (tail, tail_cost) = tail(pattern, last, after, window);
    let against = tally.inner + head_cost + tail_cost;
    let clean = tally.inner * 8 <= found;
    let support = evidence + 5 * tally.agreeing.min(2);

    let whole = against * 5 <= found && found * 10 >= total * 7;
    // A long stretch that is this message's own, as when a later release rewrote the rest.
    let long = own >= 60
        && found >= 110
        && tally.inner * 3 <= found
        && (found * 5 >= total * 2 || tally.inner * 10 <= found);
    let opens = matches!(head, Edge::Whole | Edge::Cut) || head_cost == 0;
    let headline = clean
        && opens
        && support >= 35
        && own >= 10
        && tail == Edge::Absent
        && pattern.gaps[last.word + 1].boundary == Boundary::Sentence;
    // The last clauses of a chain identify the problem, under any wrapper.
    let ends_line = tail == Edge::Whole
        || (tail != Edge::Broken
            && pattern.gaps[last.word + 1].breaks_line()
            && pattern.gaps[last.word + 1].boundary >= Boundary::Clause);
    let reason = clean && head != Edge::Broken && ends_line && support >= 30 && own >= 10;
    let fragment =
        clean && head != Edge::Broken && tail == Edge::Cut && (opens && support >= 40 && own >= 10);

    let claim = match &pattern.code {
        Some(code) => tally.exact && is_code(code, &pattern.gaps[0].text, first, window),
        None if pattern.literal => tally.exact,
        None => !tally.lacks_required && (whole || long || headline || reason || fragment),
    };
    let near = pattern.code.is_none()
        && (found * 2 >= total || evidence >= 40)
        && tally.inner <= 2 * found;
    (claim || near).then_some(Verdict {
        claim,
        near,
        score: 2 * found - against.min(found) + 3 * tally.agreeing,
        evidence,
    })
}

fn weight<'a>(words: impl IntoIterator<Item = &'a Word>) -> i32 {
    words.into_iter().map(|word| i32::from(word.weight)).sum()
}

fn says_something(id: u32) -> bool {
    !is_filler(id) && !is_level(id)
}

/// The positions in `range` that hold wording of any substance.
fn substance(range: Range<usize>, window: &Window) -> Vec<usize> {
    range.filter(|&at| window.is_word(at) && says_something(window.tokens[at].id)).collect()
}

/// `field` and `fields`, `occured` and `occurred`: one word, differently spelt.
fn is_variant(word: &str, other: &str) -> bool {
    let other = other.to_lowercase();
    let shared = word.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
    let longest = word.chars().count().max(other.chars().count());
    shared >= 4 && longest - shared <= 3 && !other.contains(|c: char| c.is_ascii_digit())
}

impl Tally {
    fn gap(&mut self, pattern: &Pattern, from: Hit, to: Hit, first: Hit, window: &Window) {
        let gaps = &pattern.gaps[from.word + 1..=to.word];
        let missing = &pattern.words[from.word + 1..to.word];
        let range = from.end..to.start;
        self.examples(gaps, range.clone(), window);
        if missing.is_empty() && range.is_empty() {
            return;
        }
        let lines = window.lines[to.start] - window.lines[from.end - 1];
        let breaks = gaps.iter().any(Gap::breaks_line);
        let rest_of_line = window.line_around(from.end - 1).end.min(range.end);
        self.exact &= range.is_empty()
            || (rest_of_line == range.start && is_prefix(range.clone(), first, window));

        // What stands before the text on a later line is a prefix, up to the size of the first line's.
        let prefix = window.line_around(first.start).start..first.start;
        let prefix = substance(prefix, window).len() * lines;
        let mut extra = substance(range.start..rest_of_line, window);
        extra.extend(substance(rest_of_line..range.end, window).into_iter().skip(prefix));

        let mut lost: Vec<_> = missing.iter().filter(|word| says_something(word.id)).collect();
        lost.retain(|word| {
            let variant = extra.iter().position(|&at| is_variant(&word.text, window.text(at)));
            variant.map(|at| extra.remove(at)).is_none()
        });
        let has_hole = gaps.iter().any(|gap| !gap.holes.is_empty());
        let examples: usize = gaps.iter().map(|gap| gap.examples.len()).sum();
        // A value may look like a word: `node17` in the entry, `login` in the paste.
        let unexplained = if has_hole && (lines <= 1 || breaks) {
            0
        } else {
            chunks(&extra, window).saturating_sub(examples)
        };

        let negated = lost.iter().any(|word| is_negation(word.id))
            != (unexplained > 0 && extra.iter().any(|&at| is_negation(window.tokens[at].id)));
        let replaced = lost.len().min(if has_hole { extra.len() } else { unexplained });
        let inserted = unexplained.saturating_sub(replaced) as i32;
        // A clause or a line more is another release's addition; a word more changes the meaning.
        let aside = breaks
            || (lines == 0
                && gaps.iter().any(|gap| gap.boundary >= Boundary::Clause)
                && is_aside(from, to, window));
        self.inner += weight(lost.iter().copied()) + (missing.len() - lost.len()) as i32;
        self.inner += if replaced > 0 { REPLACED - 10 + 4 * (replaced as i32 - 1) } else { 0 };
        self.inner += if aside { inserted.min(4) } else { INSERTED * inserted.min(4) };
        self.inner += if negated && !aside { NEGATED } else { 0 };
    }

    /// Looks in `range` for the values that the author's example has in `gaps`.
    fn examples(&mut self, gaps: &[Gap], range: Range<usize>, window: &Window) {
        for example in gaps.iter().flat_map(|gap| &gap.examples) {
            let length = example.ids.len();
            let stands_at = |at: usize| {
                at + length <= range.end
                    && window.tokens[at..at + length]
                        .iter()
                        .map(|token| token.id)
                        .eq(example.ids.iter().copied())
                    && !continues_value(at, window)
                    && !continues_value(at + length, window)
            };
            // A required value must be the first thing there, not a number further along the line.
            let nearest = |at: usize| {
                !example.required
                    || window.words_in(range.start..at) == 0
                    || window.words_in(at + length..range.end) == 0
            };
            let agrees = range.clone().any(|at| stands_at(at) && nearest(at));
            self.agreeing += i32::from(agrees);
            self.lacks_required |= example.required && !agrees;
        }
    }
}

/// Whether the token at `at` is one value with the token before it, as in `ucp.core` or `1.8`.
fn continues_value(at: usize, window: &Window) -> bool {
    at > 0
        && window.lines.get(at) == window.lines.get(at - 1)
        && !window.is_word(at)
        && !window.is_word(at - 1)
        && matches!(window.between(at - 1, at), "." | "_" | "-" | "/")
}

/// How many words a reader would count at these positions: `max_open_files` is one.
fn chunks(positions: &[usize], window: &Window) -> usize {
    let joined = |pair: &&[usize]| {
        window.lines[pair[0]] == window.lines[pair[1]]
            && !window.between(pair[0], pair[1]).contains(' ')
    };
    positions.len() - positions.windows(2).filter(joined).count()
}

/// Whether the tokens between two hits of one line are whole clauses.
fn is_aside(from: Hit, to: Hit, window: &Window) -> bool {
    let Some(last) = (from.end..to.start).rfind(|&at| window.is_word(at)) else { return true };
    boundary(window.between(last, to.start)) >= Boundary::Clause
}

/// Whether `range` holds only the prefixes of lines, each no longer than the first line's.
fn is_prefix(range: Range<usize>, first: Hit, window: &Window) -> bool {
    let length = first.start - window.line_around(first.start).start;
    range.into_iter().all(|at| at - window.line_around(at).start < length)
}

/// The edge before the first word, and what it counts against a claim of the whole message.
fn head(pattern: &Pattern, first: Hit, before: Range<usize>, window: &Window) -> (Edge, i32) {
    let gap = &pattern.gaps[first.word];
    let lost = weight(pattern.words[..first.word].iter().filter(|word| says_something(word.id)));
    let neighbour = before.clone().rfind(|&at| window.is_word(at));
    let set_off =
        neighbour.is_none_or(|at| boundary(window.between(at, first.start)) > Boundary::None);
    if lost == 0 {
        // A prefix may end in any word, so only a lower-case one shows that the sentence began earlier.
        let runs_on = neighbour.is_some_and(|at| {
            at + 1 == first.start && window.text(at).starts_with(char::is_lowercase)
        });
        let negated = neighbour.is_some_and(|at| is_negation(window.tokens[at].id));
        let cost = if set_off || !runs_on || !gap.holes.is_empty() {
            0
        } else if negated {
            NEGATED
        } else {
            4
        };
        return (Edge::Whole, cost);
    }
    let passage = window.passage;
    let cut =
        passage.opens_paste && window.offset == 0 && substance(0..first.start, window).is_empty();
    match (gap.boundary >= Boundary::Clause && set_off, substance(before, window).is_empty()) {
        _ if cut => (Edge::Cut, lost),
        (true, true) => (Edge::Absent, lost),
        (true, false) => (Edge::OtherClause, lost),
        (false, _) => (Edge::Broken, lost + if set_off { 0 } else { REPLACED - 10 }),
    }
}

fn tail(pattern: &Pattern, last: Hit, after: Range<usize>, window: &Window) -> (Edge, i32) {
    let gap = &pattern.gaps[last.word + 1];
    let rest = &pattern.words[last.word + 1..];
    let lost = weight(rest.iter().filter(|word| says_something(word.id)));
    let more = substance(after.clone(), window);
    let neighbour = after.clone().find(|&at| window.is_word(at));
    let set_off =
        neighbour.is_none_or(|at| boundary(window.between(last.end - 1, at)) > Boundary::None);
    if lost == 0 {
        let open = pattern.gaps[last.word + 1..].iter().any(|gap| !gap.holes.is_empty());
        let extra = chunks(&more, window).saturating_sub(gap.examples.len()) as i32;
        return (Edge::Whole, if set_off || open { 0 } else { 4 * extra.min(2) });
    }
    let passage = window.passage;
    // The last word of a cut paste may be half of the next one.
    let is_half = |at: usize| rest[0].text.starts_with(&window.text(at).to_lowercase());
    let cut = passage.closes_paste
        && window.offset + window.tokens.len() == passage.tokens.len()
        && window.tokens.len() - last.end <= 20
        && substance(last.end..window.tokens.len(), window).into_iter().all(is_half);
    if let ([word], [at, ..]) = (rest, &more[..])
        && is_variant(&word.text, window.text(*at))
    {
        return (Edge::Whole, 1);
    }
    match (gap.boundary >= Boundary::Clause && set_off, more.is_empty()) {
        _ if cut => (Edge::Cut, lost),
        (true, true) => (Edge::Absent, lost),
        (true, false) => (Edge::OtherClause, lost + REPLACED - 10),
        (false, _) => (Edge::Broken, lost + if more.is_empty() { 0 } else { REPLACED - 10 }),
    }
}

/// A code stands as typed and as a whole word. Only one with a digit may change case: `timeout`
/// in a sentence is not the code `TIMEOUT`.
fn is_code(code: &str, lead: &str, first: Hit, window: &Window) -> bool {
    let Some(before) = window.before(first.start).strip_suffix(lead) else { return false };
    let line = window.passage.line_text(window.lines[first.start]);
    let Some((typed, after)) = line[before.len()..].split_at_checked(code.len()) else {
        return false;
    };
    let in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let same = typed == code
        || (code.contains(|c: char| c.is_ascii_digit()) && typed.eq_ignore_ascii_case(code));
    same && !before.ends_with(in_word) && !after.starts_with(in_word)
}
