//! What other problems' messages show about a message: which of its lines tell nothing, and which
//! of its values tell everything.

use foldhash::{HashMap, HashSet};

use crate::matcher::pattern::{Example, Need, Pattern, PatternKind};

/// Two entries may differ in a number by chance, and a few in a name. So many make a table.
const TABLE_OF_NUMBERS: usize = 3;
const TABLE_OF_NAMES: usize = 6;

/// A pattern, by its problem and its position there.
type Place = (usize, usize);

pub fn compare(patterns: &mut [Vec<Pattern>]) {
    let mut alike: HashMap<Vec<u32>, Vec<Place>> = HashMap::default();
    for (entry, of_entry) in patterns.iter().enumerate() {
        for (at, pattern) in of_entry.iter().enumerate() {
            let words = pattern.words.iter().filter(|word| word.says_something());
            alike.entry(words.map(|word| word.id).collect()).or_default().push((entry, at));
        }
    }
    let mut dropped: Vec<Place> = Vec::new();
    for places in alike.values().filter(|places| places[0].0 != places[places.len() - 1].0) {
        if let Some((position, need)) = deciding_value(patterns, places) {
            for &(entry, at) in places {
                let gaps = patterns[entry][at].gaps.iter_mut();
                if let Some(example) = gaps.flat_map(|gap| &mut gap.examples).nth(position) {
                    example.need = example.need.max(need);
                }
            }
            continue;
        }
        // A line that several problems share cannot say which of them a reader has.
        let is_part = |&&(entry, at): &&Place| patterns[entry][at].kind == PatternKind::Excerpt;
        dropped.extend(places.iter().filter(is_part));
    }
    dropped.sort_unstable();
    for &(entry, at) in dropped.iter().rev() {
        patterns[entry].remove(at);
    }
}

/// The position of the only value in which some patterns with the same words differ.
fn deciding_value(patterns: &[Vec<Pattern>], places: &[Place]) -> Option<(usize, Need)> {
    let rows: Vec<Vec<&Example>> =
        places.iter().map(|&(entry, at)| patterns[entry][at].examples().collect()).collect();
    let width = rows[0].len();
    if rows.iter().any(|row| row.len() != width) {
        return None;
    }
    let values =
        |position: usize| rows.iter().map(|row| &row[position].ids).collect::<HashSet<_>>().len();
    // What stands before the first word is the prefix of each author's own log.
    let differs = |&position: &usize| rows[0][position].weight > 0 && values(position) > 1;
    let [position] = (0..width).filter(differs).collect::<Vec<_>>()[..] else { return None };
    // Entries that share a message have each their own path or host in it.
    if rows.iter().any(|row| row[position].ids.len() > 1) {
        return None;
    }
    let are_numbers = rows.iter().all(|row| row[position].is_number);
    if values(position) >= if are_numbers { TABLE_OF_NUMBERS } else { TABLE_OF_NAMES } {
        return Some((position, Need::Subject));
    }
    are_numbers.then_some((position, Need::Identifying))
}
