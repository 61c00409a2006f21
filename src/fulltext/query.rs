//! Ranks documents by their words. A query is only ever words: nothing in it is syntax.
//! Twin of `web/engine/fulltext.js`.

use std::collections::{BTreeMap, HashSet};

use anyhow::Result;
use frostem::Stemmer;
use indexmap::IndexMap;
use serde::Serialize;

use super::Document;
use super::text_index::{Places, TextIndex};
use super::words::{folded, terms};
use crate::limits::{QUERY_WORDS, WORD_FORMS};
use crate::output::usage;
use crate::output::{tokens, vocabulary};

/// The numbers of ranking. The browser gets them with the index.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Ranking {
    most_words: usize,
    most_forms: usize,
    /// One line of up to this many words was typed, so its last word may be unfinished.
    typed_words: usize,
    /// The forms of a word share this many letters at their start.
    stem_letters: usize,
    /// In a shorter word, one other letter makes another word.
    typo_letters: usize,
    /// What another form of a word counts for, where the word itself counts for 1.
    same_stem: f64,
    prefix: f64,
    typo: f64,
    /// What a word of grammar counts for, even where it is rare.
    filler: f64,
    /// How many of the best documents are read for phrases. In the browser each is a download.
    reread: usize,
    /// How many times its score a document gains by having the whole query as a phrase.
    phrase_gain: f64,
    /// A document with less than this share of the best score is noise, unless it has every word.
    least_share: f64,
    /// Any program's message has words like `code` and `address`. Of a paste, a document must
    /// have so many rarer ones, or one and so many pairs of words.
    telling_words: usize,
    telling_pairs: usize,
    /// A typed query of no more words than this is worth answering in part, however common they are.
    few_words: usize,
}

pub const RANKING: Ranking = Ranking {
    most_words: QUERY_WORDS,
    most_forms: WORD_FORMS,
    typed_words: 12,
    stem_letters: 3,
    typo_letters: 4,
    same_stem: 0.8,
    prefix: 0.6,
    typo: 0.5,
    filler: 0.2,
    reread: 12,
    phrase_gain: 5.0,
    least_share: 0.05,
    telling_words: 2,
    telling_pairs: 1,
    few_words: 3,
};

pub struct Results {
    /// Best first.
    pub documents: Vec<usize>,
    /// The terms of the index that the query stood for, to mark in snippets.
    pub terms: HashSet<String>,
}

struct QueryWord {
    text: String,
    is_typed: bool,
    /// It ends a typed query, so the reader may not have finished it.
    is_open: bool,
}

/// A term that a query's word stands for, and how fully.
struct Form {
    term: String,
    places: Places,
    share: f64,
}

#[derive(Default)]
struct Total {
    score: f64,
    /// Of the query's words that the document has.
    rarity: f64,
    /// How many of them are not grammar.
    words: usize,
    /// How many of those are not common in every program's messages.
    telling: usize,
    /// How many of the query's pairs of words it has.
    pairs: usize,
}

pub fn is_typed(query: &str) -> bool {
    !query.contains('\n') && query.split_whitespace().count() <= RANKING.typed_words
}

pub fn search(
    index: &TextIndex,
    stemmer: &Stemmer,
    query: &str,
    document: impl Fn(usize) -> Result<Document>,
) -> Result<Results> {
    let words = query_words(query);
    let mut totals: BTreeMap<usize, Total> = BTreeMap::new();
    let mut marked = HashSet::new();
    for word in &words {
        let forms = forms(index, stemmer, word)?;
        let impacts = best_impacts(index, &forms)?;
        let mut rarity = rarity(index.documents(), impacts.len());
        if word.is_filler() {
            rarity *= RANKING.filler;
        } else {
            marked.extend(forms.into_iter().map(|form| form.term));
        }
        for (at, impact) in impacts {
            let total = totals.entry(at).or_default();
            total.score += impact * rarity;
            total.rarity += rarity;
            total.words += usize::from(!word.is_filler());
            total.telling += usize::from(word.tells());
        }
    }
    // Having all the words beats having one of them many times.
    let mut ranked: Vec<_> =
        totals.iter().map(|(&at, total)| (at, total.score * total.rarity)).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    ranked.truncate(RANKING.reread);

    let phrase = pairs(query);
    if !phrase.is_empty() {
        for (at, score) in &mut ranked {
            let shared = phrase.intersection(&pairs(&document(*at)?.join("\n"))).count();
            totals.entry(*at).or_default().pairs = shared;
            let share = shared as f64 / phrase.len() as f64;
            *score *= 1.0 + RANKING.phrase_gain * share * share;
        }
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    }
    let floor = ranked.first().map_or(0.0, |(_, best)| best * RANKING.least_share);
    let wanted = words.iter().filter(|word| !word.is_filler()).count();
    ranked.retain(|(at, score)| {
        let Total { words, telling, pairs, .. } = totals[at];
        if is_typed(query) {
            words == wanted || (*score >= floor && (telling > 0 || wanted <= RANKING.few_words))
        } else {
            let has_phrase = telling > 0 && pairs >= RANKING.telling_pairs;
            *score >= floor && (telling >= RANKING.telling_words || has_phrase)
        }
    });
    Ok(Results { documents: ranked.into_iter().map(|(at, _)| at).collect(), terms: marked })
}

fn query_words(query: &str) -> Vec<QueryWord> {
    let is_typed = is_typed(query);
    // A word that is repeated keeps its first place and its last end.
    let ends: IndexMap<_, _> =
        terms(query).into_iter().map(|span| (folded(&query[span.clone()]), span.end)).collect();
    let word = |(text, end)| QueryWord { text, is_typed, is_open: is_typed && end == query.len() };
    ends.into_iter().take(RANKING.most_words).map(word).collect()
}

impl QueryWord {
    fn tells(&self) -> bool {
        !self.is_filler()
            && self.text.contains(char::is_alphabetic)
            && !usage::is_common(&self.text)
    }

    fn is_filler(&self) -> bool {
        is_wordlike(&self.text) && tokens::ids(&self.text).into_iter().all(vocabulary::is_filler)
    }
}

fn is_wordlike(word: &str) -> bool {
    word.chars().all(char::is_alphabetic)
}

fn forms(index: &TextIndex, stemmer: &Stemmer, word: &QueryWord) -> Result<Vec<Form>> {
    let text = &*word.text;
    let letters = text.chars().count();
    let inflects = is_wordlike(text) && letters >= RANKING.stem_letters;
    let stem = stemmer.stem(text);
    let start: String =
        if inflects { text.chars().take(RANKING.stem_letters).collect() } else { text.into() };

    let mut forms = Vec::new();
    for (term, places) in index.terms_from(&start)? {
        if term == text {
            forms.push(Form { term, places, share: 1.0 });
        } else if inflects && stemmer.stem(&term) == stem {
            forms.push(Form { term, places, share: RANKING.same_stem });
        } else if word.is_open && letters > 1 && term.starts_with(text) {
            forms.push(Form { term, places, share: RANKING.prefix });
        }
    }
    forms.sort_by(|a, b| b.share.total_cmp(&a.share).then(a.term.len().cmp(&b.term.len())));

    // A code with one digit changed is another code, so only words are corrected.
    if forms.is_empty() && word.is_typed && is_wordlike(text) && letters >= RANKING.typo_letters {
        let is_slip = |(term, _): &(String, Places)| {
            term.chars().count().abs_diff(letters) <= 1
                && is_wordlike(term)
                && strsim::osa_distance(term, text) == 1
        };
        let slips = index.terms_from("")?.into_iter().filter(is_slip);
        forms.extend(slips.map(|(term, places)| Form { term, places, share: RANKING.typo }));
    }
    forms.truncate(RANKING.most_forms);
    Ok(forms)
}

/// For each document that has any of a word's forms, what the best of them adds.
fn best_impacts(index: &TextIndex, forms: &[Form]) -> Result<BTreeMap<usize, f64>> {
    let mut best = BTreeMap::new();
    for form in forms {
        for impact in index.impacts(&form.places)? {
            let known: &mut f64 = best.entry(impact.document as usize).or_default();
            *known = known.max(f64::from(impact.steps) * form.share);
        }
    }
    Ok(best)
}

/// BM25's inverse document frequency.
fn rarity(documents: u64, having: usize) -> f64 {
    let having = having.max(1) as f64;
    (1.0 + (documents as f64 - having + 0.5) / (having + 0.5)).ln()
}

fn pairs(text: &str) -> HashSet<u32> {
    tokens::ids(text).windows(2).map(|pair| tokens::pair(pair[0], pair[1])).collect()
}
