//! Whether a paste has a translation word for word. The other rules forgive small changes because they
//! know which English words matter. In another language, any word may be the one that makes a sibling.

use crate::matcher::align::Hit;
use crate::matcher::passage::Window;
use crate::matcher::pattern::{Gap, Pattern};
use crate::output::table;
use crate::output::tokens::is_unspaced;
use crate::output::values::HOLE;
use crate::text::regex;

/// Stands for all that a pair of quotes holds. Cleaning removes it from any text.
const QUOTED: &str = "\x02";

pub fn holds(pattern: &Pattern, chain: &[Hit], window: &Window) -> bool {
    let (Some(first), Some(last)) = (chain.first(), chain.last()) else { return false };
    let starts = |gap: &Gap, hit: &Hit| {
        let before = clauses(table::unstamped(window.before(hit.start)));
        has_room(clauses(&gap.text).last(), before.last())
    };
    let ends = |gap: &Gap, hit: &Hit| {
        has_room(clauses(&gap.text).first(), clauses(window.after(hit.end - 1)).first())
    };
    let fits = |pair: &[Hit]| {
        let (from, to, gap) = (pair[0].end - 1, pair[1].start, &pattern.gaps[pair[1].word]);
        let lines = window.lines[to] - window.lines[from];
        // A placeholder that is set off on both sides may be a whole reason.
        if lines == 0 && (gap.holes.is_empty() || clauses(&gap.text).len() < 3) {
            return has_room(&clauses(&gap.text), &clauses(window.between(from, to)));
        }
        (lines <= 1 || gap.breaks_line()) && ends(gap, &pair[0]) && starts(gap, &pair[1])
    };
    chain.len() == pattern.words.len()
        && starts(&pattern.gaps[0], first)
        && ends(&pattern.gaps[chain.len()], last)
        && chain.windows(2).all(fits)
}

/// How many words and values stand in a clause: bare, and in quotes.
struct Clause {
    bare: usize,
    quoted: usize,
}

fn clauses(text: &str) -> Vec<Clause> {
    let quoted =
        regex!(r#"["'`«»„“”‘‚「][^"'`«»„“”‘’‚「」\n]+["'«»“”‘’」]"#).replace_all(text, QUOTED);
    let is_word = |chunk: &&str| chunk.contains(|c: char| c.is_alphanumeric() || c == HOLE);
    let clause = |text: &str| Clause {
        bare: text.split(|c| c == ' ' || is_unspaced(c)).filter(is_word).count()
            + text.matches(|c: char| is_unspaced(c) && c.is_alphanumeric()).count(),
        quoted: text.matches(QUOTED).count(),
    };
    regex!(r#"[:.,;!)\]|](?: |$)| [(\[]|["\n。、：（）]"#).split(&quoted).map(clause).collect()
}

/// A program may quote a value that its format does not.
fn has_room<'a>(
    ours: impl IntoIterator<Item = &'a Clause>,
    theirs: impl IntoIterator<Item = &'a Clause>,
) -> bool {
    let add = |(bare, all), it: &Clause| (bare + it.bare, all + it.bare + it.quoted);
    let (ours, theirs) = (ours.into_iter().fold((0, 0), add), theirs.into_iter().fold((0, 0), add));
    theirs.0 <= ours.0 && theirs.1 <= ours.1
}
