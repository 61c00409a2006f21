//! How much each word says, from how many of the book's problems have it.

use foldhash::{HashMap, HashSet};

use crate::matcher::pattern::{Pattern, PatternKind, RARE_WORD};
use crate::matcher::rules::NUMBERS;
use crate::output::vocabulary::says_something;

/// `max_open_files` says more than one word, but less than three.
const PART_OF_NAME: u8 = 5;
/// A word is lighter if more problems have it than `count`, and than one in `share`.
struct Step {
    count: usize,
    share: usize,
    weight: u8,
}
const LIGHTER: [Step; 2] =
    [Step { count: 4, share: 10, weight: 6 }, Step { count: 2, share: 40, weight: 8 }];
/// A pair of words is a message's own if no more problems have it.
const OWNERS: usize = 2;

/// In how many problems each word and each pair stands. Copies of one message count once.
pub struct Counts {
    entries: usize,
    keys: HashMap<u32, u32>,
}

impl Counts {
    pub fn of(patterns: &[Vec<Pattern>]) -> Self {
        let mut counts = Self { entries: 0, keys: HashMap::default() };
        let mut seen = HashSet::default();
        for of_entry in patterns.iter().filter(|of_entry| !of_entry.is_empty()) {
            let mut keys = Vec::new();
            for pattern in of_entry.iter().filter(|pattern| pattern.kind != PatternKind::Excerpt) {
                let words: Vec<_> = pattern.words.iter().map(|word| word.id).collect();
                if seen.insert(words.clone()) {
                    keys.extend(words.into_iter().chain(pattern.pairs().map(|(_, key)| key)));
                }
            }
            keys.sort_unstable();
            keys.dedup();
            for key in keys {
                *counts.keys.entry(key).or_default() += 1;
            }
            counts.entries += 1;
        }
        counts
    }

    pub fn of_key(&self, key: u32) -> usize {
        self.keys.get(&key).map_or(0, |&count| count as usize)
    }

    pub fn weigh(&self, pattern: &mut Pattern) {
        for (word, before) in pattern.words.iter_mut().zip(&pattern.gaps) {
            if word.weight != NUMBERS.prefix_word {
                let most = if &*before.text == "_" { PART_OF_NAME } else { RARE_WORD };
                word.weight = self.weight(word.id).min(most);
            }
        }
        let own: Vec<_> = pattern.pairs().filter(|(_, key)| self.of_key(*key) <= OWNERS).collect();
        for (at, _) in own {
            pattern.words[at - 1].own = true;
            pattern.words[at].own = true;
        }
    }

    fn weight(&self, id: u32) -> u8 {
        if !says_something(id) {
            return NUMBERS.slight_word as u8;
        }
        let count = self.of_key(id);
        let applies = |step: &&Step| count > step.count && count * step.share > self.entries;
        LIGHTER.iter().find(applies).map_or(RARE_WORD, |step| step.weight)
    }
}
