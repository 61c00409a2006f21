//! What the paste's lines are there for. The same words may report a failure, quote one, or deny it.

use crate::matcher::align::Hit;
use crate::matcher::passage::Window;
use crate::matcher::pattern::Pattern;
use crate::output::kinds::Kind;
use crate::output::shapes::Boundary;
use crate::output::tokens::ids;
use crate::output::vocabulary::{is_counted, is_level};

fn kind_at(hit: Hit, window: &Window) -> Kind {
    window.passage.reading.lines[window.lines[hit.start]].kind
}

fn first_in_core(pattern: &Pattern, chain: &[Hit]) -> Hit {
    chain.iter().copied().find(|hit| pattern.core.contains(&hit.word)).unwrap_or(chain[0])
}

/// A passing test or a diff only names a message. A command or a line of source does so in quotes.
pub fn only_quotes(pattern: &Pattern, chain: &[Hit], window: &Window) -> bool {
    let hit = first_in_core(pattern, chain);
    let is_open = |quote| window.before(hit.start).matches(quote).count() % 2 == 1;
    match kind_at(hit, window) {
        kind if kind == pattern.reports => false,
        Kind::Mention => true,
        Kind::Command | Kind::Source => ['"', '\'', '`'].into_iter().any(is_open),
        _ => false,
    }
}

/// The example calls it an error, and the paste a warning.
pub fn only_warns(pattern: &Pattern, chain: &[Hit], window: &Window) -> bool {
    let hit = first_in_core(pattern, chain);
    let has_level = || pattern.words[..hit.word].iter().any(|word| is_level(word.id));
    pattern.reports.is_strong()
        && kind_at(hit, window) == Kind::Warning
        // A translation is kept without its level.
        && (pattern.translated.is_some() || has_level())
        && !window.before(hit.start).to_ascii_lowercase().contains("err")
}

/// Whether the paste counts no failures at all, where the example has some.
pub fn counts_none(pattern: &Pattern, chain: &[Hit], window: &Window) -> bool {
    let mut differs = false;
    for hit in chain.iter().filter(|hit| is_counted(pattern.words[hit.word].id)) {
        match count_beside(*hit, window) {
            Some(Count::Some) => return false,
            Some(Count::None) => differs |= !has_none(pattern, hit.word),
            None => {}
        }
    }
    differs
}

enum Count {
    None,
    Some,
}

/// As in `Errors: 3`, `3 errors` and `no errors`.
fn count_beside(hit: Hit, window: &Window) -> Option<Count> {
    let line = window.line_around(hit.start);
    let count = |at: usize| match window.text(at) {
        "0" | "no" | "No" => Some(Count::None),
        word => word.bytes().all(|byte| byte.is_ascii_digit()).then_some(Count::Some),
    };
    let is_label_of_count = |between: &str| {
        between == "=" || (between.len() > 1 && between.trim_end_matches(' ') == ":")
    };
    let after = Some(hit.end).filter(|&at| {
        line.contains(&at)
            && is_label_of_count(window.between(at - 1, at))
            && !window.after(at).starts_with('.')
            && !window.is_word(at)
    });
    let before = hit.start.checked_sub(1).filter(|&at| {
        let stands_alone = window.before(at).chars().next_back().is_none_or(|c| " (".contains(c));
        line.contains(&at) && window.between(at, hit.start) == " " && stands_alone
    });
    // `error: 0 bytes were read` has a label, and no count.
    let is_label = window.text(hit.start).eq_ignore_ascii_case("error");
    after.or(before).filter(|_| !is_label).and_then(count)
}

fn has_none(pattern: &Pattern, word: usize) -> bool {
    let follows_none = word.checked_sub(1).is_some_and(|before| {
        ["no", "0"].iter().any(|none| pattern.words[before].text.eq_ignore_ascii_case(none))
    });
    let (before, after) = (&pattern.gaps[word].text, &pattern.gaps[word + 1].text);
    let has_zero = before.split(' ').nth_back(1) == Some("0")
        || after.strip_prefix([':', '=']).is_some_and(|rest| ids(rest).starts_with(&ids("0")));
    follows_none || has_zero || is_name(pattern, word)
}

/// In `rank 3 failed` and `task <id> failed`, the number says which, and not how many.
fn is_name(pattern: &Pattern, word: usize) -> bool {
    let gap = &pattern.gaps[word];
    word > 0
        && pattern.words[word].text.eq_ignore_ascii_case("failed")
        && gap.varies()
        && gap.boundary == Boundary::None
        && pattern.words[word - 1].says_something()
}

/// Whether a line between two hits reports an error, and has no word of the message.
pub fn has_other_error(from: Hit, to: Hit, window: &Window) -> bool {
    let lines = &window.passage.reading.lines;
    let between = lines.get(window.lines[from.end - 1] + 1..window.lines[to.start]);
    between.unwrap_or_default().iter().any(|line| line.kind.is_strong() && !line.goes_on)
}
