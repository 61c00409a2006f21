//! A translation into a pattern. Our ways to tell a name from a word know only English, so its
//! values are those of the message that it was made from.

use std::cmp::Reverse;
use std::ops::Range;

use super::KnownTranslation;
use super::assemble::Marked;
use super::message::phrases;
use super::typed::Typed;
use super::weights::Counts;
use crate::matcher::pattern::{Example, Gap, Need, Pattern, Translated, Word};
use crate::output::tokens::{holds, ids, tokens};
use crate::output::usage;
use crate::output::values::{HOLE, Marks, ValueMark};
use crate::text::regex;

/// Shorter words stand in English logs too, as units and parts of names.
const CUE_BYTES: usize = 3;

/// `None` if it has no words, or has lost the value that tells the problem from others.
pub fn read(
    known: &KnownTranslation,
    all: &[KnownTranslation],
    original: &Pattern,
) -> Option<Pattern> {
    let Typed { text, names, .. } = Typed::new(known.text);
    let reasons = english_reasons(&text, original);
    let mut spans = [values(&text, original), reasons.clone()].concat();
    spans.sort_by_key(|span| (span.start, Reverse(span.end)));
    spans.dedup_by(|later, earlier| later.start < earlier.end);
    let values = spans.into_iter().map(|span| ValueMark { span, is_guess: false }).collect();
    let marks = Marks { values, ..Marks::default() };
    let mut pattern = Marked { names: &names, ..Marked::new(&text, marks) }.assemble();
    let needed = Vec::from_iter(original.examples().filter(|example| example.need > Need::Free));
    let mut has_need = false;
    for example in pattern.gaps.iter_mut().flat_map(|gap| &mut gap.examples) {
        if let Some(&same) = needed.iter().find(|needed| holds(&example.ids, &needed.ids)) {
            (*example, has_need) = (Example { affix: String::new(), ..same.clone() }, true);
        } else if reasons.iter().any(|reason| ids(&text[reason.clone()]) == example.ids) {
            // If the book has its translation, any other is another reason.
            let mut others = all.iter().filter(|other| other.language == known.language);
            let is_known = others.any(|other| !holds(&ids(other.text), &example.ids));
            example.need = if is_known { Need::Subject } else { Need::Identifying };
        }
    }
    // A plain word that was taken for a name, and is gone, was wording after all.
    let is_sure = |gap: &&Gap| regex!(r#"["'`/0-9]"#).is_match(&gap.text);
    let mut sure = original.gaps.iter().filter(is_sure).flat_map(|gap| &gap.examples);
    let is_whole = has_need || sure.all(|example| example.need == Need::Free);
    let cue = pattern.words.first().filter(|_| is_whole)?.id;
    Some(Pattern {
        source: original.source,
        reports: original.reports,
        with: phrases(known.with),
        unless: phrases(known.unless),
        translated: Some(Translated { language: known.language.into(), cue }),
        ..pattern
    })
}

/// The last clauses of lines that are still in English. A library prints them, perhaps from a
/// catalogue that the book lacks. As values that matter, they leave the entry likely with any other.
fn english_reasons(text: &str, original: &Pattern) -> Vec<Range<usize>> {
    let english = Vec::from_iter(original.words.iter().map(|word| word.id));
    let reasons = regex!(r"(?m): ([A-Za-z][A-Za-z /'-]*)$").captures_iter(text);
    let reasons = reasons.filter_map(|found| found.get(1));
    reasons.filter(|it| holds(&english, &ids(it.as_str()))).map(|it| it.range()).collect()
}

fn values(text: &str, original: &Pattern) -> Vec<Range<usize>> {
    let gaps = original.gaps.iter().filter(|gap| gap.varies());
    let mut known = Vec::from_iter(gaps.flat_map(|gap| gap.text.split([' ', '\n', HOLE])).map(ids));
    known.retain(|value| !value.is_empty());
    let tokens = tokens(text);
    let all = Vec::from_iter(tokens.iter().map(|token| token.id));
    let mut spans: Vec<Range<usize>> = Vec::new();
    let mut at = 0;
    while at < all.len() {
        let length = known.iter().filter(|value| all[at..].starts_with(value)).map(Vec::len).max();
        spans.extend(length.map(|it| tokens[at].span().start..tokens[at + it - 1].span().end));
        at += length.unwrap_or(1);
    }
    spans
}

/// Takes the commonest word that English lacks, so that a few cues stand for a whole language.
pub fn choose_cue(pattern: &mut Pattern, originals: &[Pattern], counts: &Counts) {
    let original = originals.iter().find(|original| original.source == pattern.source);
    let is_new =
        |word: &&Word| original.is_none_or(|it| it.words.iter().all(|own| own.id != word.id));
    let is_foreign = |word: &&Word| word.text.len() >= CUE_BYTES && !usage::is_known(&word.text);
    let mut words = Vec::from_iter(&pattern.words);
    words.sort_by_cached_key(|word| Reverse(counts.of_key(word.id)));
    let mut new = words.into_iter().filter(is_new);
    let cue = new.clone().find(is_foreign).or(new.next());
    if let (Some(translated), Some(word)) = (&mut pattern.translated, cue) {
        translated.cue = word.id;
    }
}
