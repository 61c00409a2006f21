//! How alike two wordings are. A program has many messages that are built alike, so being close does
//! not make one the rewording of another. What they share must also be too rare for chance.

use foldhash::HashMap;

use crate::output::vocabulary::{is_negation, is_vague, says_something};

/// Two wordings are close if they share so many words of their gist, and if this share of the longer
/// stands in order in the other, or the second share in any order.
pub const LEAST_SHARED: usize = 3;
const IN_ORDER: f64 = 0.6;
const IN_ANY_ORDER: f64 = 0.8;
/// Stands for `cannot`, `could not` and `failed to`, which are what releases change most.
const FAILS: u32 = 0;
/// Small sources count as part of a program with so many more strings, or no word would be rare.
const UNSEEN_STRINGS: usize = 1000;

/// The words of a wording, without grammar and levels.
#[derive(PartialEq, Eq, Hash)]
pub struct Gist(Vec<u32>);

/// In how many of a program's wordings each word stands.
pub struct Usage {
    counts: HashMap<u32, usize>,
    wordings: usize,
}

/// How many words must be added, dropped or changed.
pub fn edits(ours: &Vec<u32>, theirs: &Vec<u32>) -> usize {
    // On macOS, a dependency's types keep these from being inferred.
    strsim::generic_levenshtein::<Vec<u32>, Vec<u32>, _, _>(ours, theirs)
}

impl Gist {
    pub fn new(words: &[u32]) -> Self {
        let meaning = |&id: &u32| match id {
            _ if is_vague(id) || is_negation(id) => Some(FAILS),
            _ => says_something(id).then_some(id),
        };
        let mut gist = Vec::from_iter(words.iter().filter_map(meaning));
        gist.dedup();
        Self(gist)
    }

    pub fn has_subject(&self) -> bool {
        self.0.iter().any(|&word| word != FAILS)
    }

    pub fn distinct(&self) -> impl Iterator<Item = u32> {
        let first = |(at, word): (usize, &u32)| (!self.0[..at].contains(word)).then_some(*word);
        self.0.iter().enumerate().filter_map(first)
    }

    pub fn shared(&self, other: &Self) -> impl Iterator<Item = u32> {
        self.distinct().filter(|word| other.0.contains(word))
    }

    pub fn is_close_to(&self, other: &Self) -> bool {
        let longer = self.0.len().max(other.0.len());
        let reaches = |words: usize, share: f64| words as f64 / longer as f64 >= share;
        let in_order = || longer - edits(&self.0, &other.0);
        self.0.contains(&FAILS) == other.0.contains(&FAILS)
            && (reaches(self.shared(other).count(), IN_ANY_ORDER) || reaches(in_order(), IN_ORDER))
    }
}

impl Usage {
    pub fn new(gists: &[Gist]) -> Self {
        let gists = foldhash::HashSet::from_iter(gists);
        let mut counts = HashMap::default();
        for word in gists.iter().flat_map(|gist| gist.distinct()) {
            *counts.entry(word).or_default() += 1;
        }
        Self { counts, wordings: gists.len() + UNSEEN_STRINGS }
    }

    /// Whether chance would give the words that they share to no pair among all the wordings.
    pub fn are_akin(&self, ours: &Gist, theirs: &Gist) -> bool {
        let all = self.wordings as f64;
        let share = |word| self.counts.get(&word).map_or(1.0, |&count| count as f64 / all);
        ours == theirs || ours.shared(theirs).map(share).product::<f64>() * all * all < 1.0
    }
}
