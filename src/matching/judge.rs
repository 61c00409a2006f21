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

/// On top of the weight of the word itself.
const REPLACED: i32 = 20;
const INSERTED: i32 = 12;
const NEGATED: i32 = 40;
const EMPTY: i32 = 3;
/// A message lighter than this is a word or two, which many sentences hold by chance.
const SLIGHT: i32 = 20;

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
    /// The example's values that the paste has too, and what they say.
    agreeing: i32,
    agreement: i32,
    /// Places where the example has a value and the paste has nothing.
    empty: i32,
    /// The weight of the grammar and level words that are absent at either end.
    slight: i32,
    lacks_required: bool,
    exact: bool,
}

/// The part of `chain` that was judged, and the verdict. Where the whole is no claim, its last
/// clauses may be: another wrapper can share a few words with the message's own.
pub fn judge<'c>(
    pattern: &Pattern,
    chain: &'c [Hit],
    window: &Window,
) -> Option<(&'c [Hit], Verdict)> {
    let whole = verdict(pattern, chain, window)?;
    let starts_afresh = |&at: &usize| {
        pattern.gaps[chain[at].word].boundary >= Boundary::Clause
            && chain[at].word > chain[at - 1].word + 1
    };
    let mut ends = (1..chain.len())
        .filter(|_| !whole.claim)
        .filter(starts_afresh)
        .take(3)
        .map(|at| &chain[at..]);
    let claimed = ends.find_map(|end| {
        Some((end, verdict(pattern, end, window).filter(|verdict| verdict.claim)?))
    });
    claimed.or(Some((chain, whole)))
}

fn verdict(pattern: &Pattern, chain: &[Hit], window: &Window) -> Option<Verdict> {
    let (first, last) = (*chain.first()?, *chain.last()?);
    let sum = |keep: fn(&Word) -> bool| {
        weight(chain.iter().map(|hit| &pattern.words[hit.word]).filter(|word| keep(word)))
    };
    let (found, total) = (sum(|_| true), pattern.weight());
    let (evidence, own) = (sum(|word| !word.stock), sum(|word| word.own && !word.stock));
    let tally = Tally::of(pattern, chain, first, last, window);
    let (head, head_cost) = head(pattern, first, window);
    let (tail, tail_cost) = tail(pattern, last, window);
    let against = tally.inner + head_cost + tail_cost + EMPTY * tally.empty + tally.slight.min(3);
    let support = evidence + tally.agreement.min(20);
    let next = &pattern.gaps[last.word + 1];

    let whole = against * 5 <= found && found * 10 >= total * 7;
    // A later release rewrites a line of a long message, or keeps only a stretch of it.
    let most = found >= 80 && found * 3 >= total * 2 && against * 5 <= found * 2;
    let stretch = own >= 60
        && found >= 110
        && tally.inner * if found * 5 >= total * 2 { 3 } else { 10 } <= found;
    let reworded = pattern.has_lines() && (most || stretch);
    // Any smaller part must be word for word, and must not be what other messages say too.
    let telling = tally.inner * 8 <= found && own >= 8 && head != Edge::Broken;
    let opens = matches!(head, Edge::Whole | Edge::Cut);
    let headline =
        opens && tail == Edge::Absent && next.boundary == Boundary::Sentence && support >= 35;
    let fragment = tail == Edge::Cut && support >= if opens { 40 } else { 60 };
    // The last clauses of a chain identify the problem, under any wrapper.
    let ends_chain = tail == Edge::Whole
        || (tail != Edge::Broken && next.breaks_line() && next.boundary == Boundary::Sentence);
    let lead = &pattern.gaps[first.word].text;
    let in_chain = opens || lead.trim_end_matches([' ', '\n', '"', '\'']).ends_with([':', '=']);
    let reason = ends_chain && support >= if in_chain { 28 } else { 60 };

    let claim = match &pattern.code {
        Some(code) => tally.exact && is_code(code, &pattern.gaps[0].text, first, window),
        None if pattern.literal => tally.exact,
        None => {
            !tally.lacks_required
                && (whole || reworded || (telling && (headline || fragment || reason)))
        }
    };
    let near = pattern.code.is_none()
        && (found * 2 >= total || evidence >= 40)
        && tally.inner <= 2 * found;
    let score = 4 * found + 3 * tally.agreeing - (6 * against).min(3 * found);
    Some(Verdict { claim, near, score, evidence })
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
    fn of(pattern: &Pattern, chain: &[Hit], first: Hit, last: Hit, window: &Window) -> Self {
        let mut tally = Self { exact: chain.len() == pattern.words.len(), ..Self::default() };
        for pair in chain.windows(2) {
            tally.gap(pattern, pair[0], pair[1], first, window);
        }
        let (before, after) = (first.word, last.word + 1);
        tally.examples(
            &pattern.gaps[before..=before],
            window.line_around(first.start).start..first.start,
            window,
        );
        // A last value may stand on a line of its own.
        let end = window.line_around(last.end - 1).end
            + if pattern.gaps[after].breaks_line() { 20 } else { 0 };
        tally.examples(
            &pattern.gaps[after..=after],
            last.end..end.min(window.tokens.len()),
            window,
        );
        let unseen = pattern.gaps[..before].iter().chain(&pattern.gaps[after + 1..]);
        tally.slight = weight(
            pattern.words[..before]
                .iter()
                .chain(&pattern.words[after..])
                .filter(|word| !says_something(word.id)),
        );
        tally.lacks_required |=
            unseen.flat_map(|gap| &gap.examples).any(|example| example.required);
        tally
    }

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

        // A value may look like a word: `node17` in the entry, `login` in the paste.
        let unexplained = if has_hole && (lines <= 1 || breaks) {
            0
        } else {
            chunks(&extra, window).saturating_sub(unmet_examples(gaps, range, window))
        };

        let negated = lost.iter().any(|word| is_negation(word.id))
            != (unexplained > 0 && extra.iter().any(|&at| is_negation(window.tokens[at].id)));
        let replaced = lost.len().min(if has_hole && !breaks { extra.len() } else { unexplained });
        let inserted = unexplained.saturating_sub(replaced) as i32;
        // A clause or a line more is another release's addition; a word more changes the meaning.
        let aside = breaks
            || (lines == 0
                && gaps.iter().any(|gap| gap.boundary >= Boundary::Clause)
                && is_aside(from, to, window));
        self.inner += weight(lost.iter().copied()) + (missing.len() - lost.len()) as i32;
        self.inner += if replaced > 0 { REPLACED + 4 * (replaced as i32 - 1) } else { 0 };
        self.inner += if aside { inserted.min(4) } else { INSERTED * inserted.min(4) };
        self.inner += if negated && !aside { NEGATED } else { 0 };
    }

    /// Looks in `range` for the values that the author's example has in `gaps`.
    fn examples(&mut self, gaps: &[Gap], range: Range<usize>, window: &Window) {
        // What stands before a message's first word is often only its own log's prefix.
        let is_value = |gap: &Gap| gap.examples.iter().any(|example| example.weight > 0);
        self.empty += i32::from(range.is_empty() && gaps.iter().any(is_value));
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
            self.agreement += if agrees { i32::from(example.weight) } else { 0 };
            self.lacks_required |= example.required && !agrees;
        }
    }
}

/// How many of the example's values have no value opposite them, so that a word may stand for each.
fn unmet_examples(gaps: &[Gap], range: Range<usize>, window: &Window) -> usize {
    let values: Vec<_> = range.filter(|&at| !window.is_word(at)).collect();
    let one_line = !gaps.iter().any(Gap::breaks_line);
    let examples: usize = gaps.iter().map(|gap| gap.examples.len()).sum();
    examples.saturating_sub(if one_line { chunks(&values, window) } else { 0 })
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
fn head(pattern: &Pattern, first: Hit, window: &Window) -> (Edge, i32) {
    let before = window.line_around(first.start).start..first.start;
    let gap = &pattern.gaps[first.word];
    let lost = weight(pattern.words[..first.word].iter().filter(|word| says_something(word.id)));
    let neighbour = before.clone().rfind(|&at| window.is_word(at));
    let set_off =
        neighbour.is_none_or(|at| boundary(window.between(at, first.start)) > Boundary::None);
    if lost == 0 {
        let Some(at) = neighbour.filter(|_| !set_off && gap.holes.is_empty()) else {
            return (Edge::Whole, 0);
        };
        // A prefix may end in any word, so only a lower-case one shows that the sentence began earlier.
        let text = window.text(at);
        let runs_on = at + 1 == first.start && text.starts_with(|c: char| c.is_ascii_lowercase());
        let is_chance =
            pattern.weight() < SLIGHT && text.contains(|c: char| c.is_ascii_lowercase());
        let negated = runs_on && is_negation(window.tokens[at].id);
        return (Edge::Whole, if negated { NEGATED } else { 4 * i32::from(runs_on || is_chance) });
    }
    let passage = window.passage;
    // A single line that has its prefix has its start too.
    let cut = passage.opens_paste
        && window.offset == 0
        && (first.start == 0
            || (pattern.has_lines() && substance(0..first.start, window).is_empty()));
    match (gap.boundary >= Boundary::Clause && set_off, substance(before, window).is_empty()) {
        _ if cut => (Edge::Cut, lost),
        (true, true) => (Edge::Absent, lost),
        (true, false) => (Edge::OtherClause, lost),
        (false, _) => (Edge::Broken, lost + if set_off { 0 } else { REPLACED }),
    }
}

fn tail(pattern: &Pattern, last: Hit, window: &Window) -> (Edge, i32) {
    let after = last.end..window.line_around(last.end - 1).end;
    let gap = &pattern.gaps[last.word + 1];
    let rest = &pattern.words[last.word + 1..];
    let lost = weight(rest.iter().filter(|word| says_something(word.id)));
    let more = substance(after.clone(), window);
    let neighbour = after.clone().find(|&at| window.is_word(at));
    let set_off =
        neighbour.is_none_or(|at| boundary(window.between(last.end - 1, at)) > Boundary::None);
    if lost == 0 {
        let open = pattern.gaps[last.word + 1..].iter().any(|gap| !gap.holes.is_empty());
        let extra = chunks(&more, window).saturating_sub(unmet_examples(
            std::slice::from_ref(gap),
            after.clone(),
            window,
        )) as i32;
        let stray_value = !open
            && gap.examples.is_empty()
            && !after.is_empty()
            && !window.is_word(last.end)
            && boundary(window.between(last.end - 1, last.end)) == Boundary::None;
        return (
            Edge::Whole,
            if set_off || open { 0 } else { 4 * extra.min(2) } + EMPTY * i32::from(stray_value),
        );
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
        (true, false) => (Edge::OtherClause, lost + REPLACED),
        (false, _) => (Edge::Broken, lost + if more.is_empty() { 0 } else { REPLACED }),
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
