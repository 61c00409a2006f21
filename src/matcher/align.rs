//! Lines up a message's words with a paste's, in order. A gap is nearly free where the message
//! has a value or either side has a line break, and dear inside a line.
//!
//! Only equal words are visited, and each looks back a fixed distance, so time is linear in the paste.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::judge::least_weight;
use super::passage::{Window, running_total};
use super::pattern::{Pattern, PatternKind, weight};
use super::rules::{Aligning, NUMBERS};
use crate::limits::WORD_REPEATS;

const ALIGN: &Aligning = &NUMBERS.align;
const SIEVE: usize = 1024;
/// Only bounds the memory of one alignment, where a message and a paste both repeat themselves.
const MOST_HITS: usize = 1 << 20;

/// A message's word, found at `start..end` in the window: one token, or two halves of one.
#[derive(Debug, Clone, Copy)]
pub struct Hit {
    pub word: usize,
    pub start: usize,
    pub end: usize,
}

struct Point {
    hit: Hit,
    score: i32,
    previous: Option<usize>,
}

/// Running totals over a pattern, so that any gap's cost takes constant time.
pub struct Aligner<'a> {
    pattern: &'a Pattern,
    /// Token ids with their positions in the message, sorted; later positions first.
    positions: Vec<(u32, Reverse<usize>)>,
    /// By the low bits of an id, whether the message may have it.
    sieve: [bool; SIEVE],
    least_weight: i32,
    weight_before: Vec<i32>,
    varying_before: Vec<i32>,
    breaks_before: Vec<i32>,
}

impl<'a> Aligner<'a> {
    pub fn new(pattern: &'a Pattern) -> Self {
        let mut positions = Vec::new();
        let mut repeats: HashMap<u32, usize> = HashMap::new();
        let mut sieve = [false; SIEVE];
        for (at, word) in pattern.words.iter().enumerate() {
            let count = repeats.entry(word.id).or_default();
            *count += 1;
            if *count <= WORD_REPEATS {
                positions.push((word.id, Reverse(at)));
                sieve[word.id as usize % SIEVE] = true;
            }
        }
        positions.sort_unstable();
        Self {
            pattern,
            positions,
            sieve,
            least_weight: least_weight(pattern),
            weight_before: running_total(pattern.words.iter().map(|word| word.weight.into())),
            varying_before: running_total(pattern.gaps.iter().map(|gap| gap.varies().into())),
            breaks_before: running_total(pattern.gaps.iter().map(|gap| gap.breaks_line().into())),
        }
    }

    /// How far from an anchor the message can reach, in lines and in tokens, however it is wrapped.
    pub fn reach(&self) -> (usize, usize) {
        let words = self.pattern.words.len();
        let breaks: usize =
            self.pattern.gaps.iter().map(|gap| gap.text.matches('\n').count()).sum();
        let lines = 1 + words / ALIGN.words_per_line + breaks * ALIGN.lines_per_break;
        (lines, ALIGN.skipped_tokens + words)
    }

    /// The most tokens to align at once. Each is a hit for every repeat of its word in the message.
    pub fn most_tokens(&self) -> usize {
        let repeats = self.positions.chunk_by(|a, b| a.0 == b.0).map(<[_]>::len).max();
        MOST_HITS / repeats.unwrap_or(1)
    }

    /// The best alignments that share no token, best first.
    pub fn chains(&self, window: &Window) -> Vec<Vec<Hit>> {
        let mut hits = self.hits(window);
        if self.most_weight(&hits) < self.least_weight {
            return Vec::new();
        }
        hits.retain(|&hit| !self.is_inside_name(hit, window) && !self.opens_value(hit, window));
        let points = self.points(&hits, window);
        // An alignment must score half of its message's weight, or what would bring it near.
        let half = weight(&self.pattern.words) * ALIGN.per_weight / 2;
        let least = half.min(NUMBERS.near.evidence * ALIGN.per_weight);
        let mut ends: Vec<_> = points
            .iter()
            .zip(0..)
            .filter(|(point, _)| point.score >= least)
            .map(|(point, at)| (Reverse(point.score), at))
            .collect();
        ends.sort_unstable();

        let mut taken = vec![false; window.tokens.len()];
        let mut chains = Vec::new();
        for (_, end) in ends {
            let mut chain = Vec::new();
            let mut next = Some(end);
            while let Some(point) =
                next.map(|at| &points[at]).filter(|point| !taken[point.hit.start])
            {
                chain.push(point.hit);
                next = point.previous;
            }
            chain.iter().for_each(|hit| taken[hit.start] = true);
            chain.reverse();
            let chain = self.without_strays(&chain, window);
            if !chain.is_empty() && self.weight_of(chain) >= self.least_weight {
                chains.push(chain.to_vec());
            }
        }
        chains
    }

    /// Every place where a word of the message stands, in the window's order.
    fn hits(&self, window: &Window) -> Vec<Hit> {
        let mut hits = Vec::new();
        let mut add = |id: u32, start, end| {
            if self.sieve[id as usize % SIEVE] {
                let from = self.positions.partition_point(|(other, _)| *other < id);
                let same = self.positions[from..].iter().take_while(|(other, _)| *other == id);
                hits.extend(same.map(|&(_, Reverse(word))| Hit { word, start, end }));
            }
        };
        for (start, token) in window.tokens.iter().enumerate() {
            add(token.id, start, start + 1);
            if let Some(id) = window.rejoined(start) {
                add(id, start, start + 2);
            }
        }
        hits
    }

    /// Whether the paste has the word only as a part of a name, like `NOT_FOUND` or `/run/app.lock`,
    /// where the message has it between spaces.
    fn is_inside_name(&self, hit: Hit, window: &Window) -> bool {
        let joins = |left: usize, gap: usize| {
            let is_inner = gap > 0 && gap < self.pattern.words.len();
            window.lines.get(left + 1) == Some(&window.lines[left])
                && match window.between(left, left + 1) {
                    "_" => true,
                    "/" | "." => is_inner && !window.is_word(left),
                    _ => false,
                }
        };
        let is_apart = |end: Option<char>| end.is_none_or(|end| matches!(end, ' ' | '\n'));
        let before = self.pattern.gaps[hit.word].text.chars().next_back();
        let after = self.pattern.gaps[hit.word + 1].text.chars().next();
        self.pattern.kind != PatternKind::Literal
            && ((is_apart(before) && hit.start > 0 && joins(hit.start - 1, hit.word))
                || (is_apart(after) && joins(hit.end - 1, hit.word + 1)))
    }

    /// Whether it repeats the label before it, as in `go: go.mod`, where the message has a value.
    fn opens_value(&self, Hit { word, start, .. }: Hit, window: &Window) -> bool {
        let gap = &self.pattern.gaps[word + 1];
        gap.varies()
            && gap.text.starts_with(':')
            && start > 0
            && window.tokens[start - 1].id == window.tokens[start].id
            && window.between(start - 1, start) == ": "
    }

    fn weight_of(&self, hits: &[Hit]) -> i32 {
        weight(hits.iter().map(|hit| &self.pattern.words[hit.word]))
    }

    /// The weight of the words that are there at all, which no alignment can exceed.
    fn most_weight(&self, hits: &[Hit]) -> i32 {
        let mut seen = vec![false; self.pattern.words.len()];
        weight(
            hits.iter()
                .filter(|hit| !std::mem::replace(&mut seen[hit.word], true))
                .map(|hit| &self.pattern.words[hit.word]),
        )
    }

    fn points(&self, hits: &[Hit], window: &Window) -> Vec<Point> {
        let mut points: Vec<Point> = Vec::with_capacity(hits.len());
        // For each word of the message, its best point so far and its latest.
        let mut kept: Vec<Option<[usize; 2]>> = vec![None; self.pattern.words.len()];
        for &hit in hits {
            let point = self.best_point(hit, &points, &kept, window);
            // An earlier hit gives way to a later one, as if each token between were skipped.
            let holds_up = |best: &usize| {
                points[*best].score - ALIGN.expected * (hit.start - points[*best].hit.start) as i32
                    > point.score
            };
            let best = kept[hit.word].map(|[best, _]| best).filter(holds_up);
            kept[hit.word] = Some([best.unwrap_or(points.len()), points.len()]);
            points.push(point);
        }
        points
    }

    fn best_point(
        &self,
        hit: Hit,
        points: &[Point],
        kept: &[Option<[usize; 2]>],
        window: &Window,
    ) -> Point {
        let mut score = 0;
        let mut previous = None;
        for word in (hit.word.saturating_sub(ALIGN.skipped_words)..hit.word).rev() {
            for &at in kept[word].iter().flatten() {
                let before = &points[at];
                if before.score > score
                    && before.hit.end <= hit.start
                    && hit.start - before.hit.end <= ALIGN.skipped_tokens
                    && !self.stitches(before.hit, hit, window)
                {
                    let linked = before.score - self.gap_cost(before.hit, hit, window);
                    if linked > score {
                        score = linked;
                        previous = Some(at);
                    }
                }
            }
        }
        score += ALIGN.per_weight * i32::from(self.pattern.words[hit.word].weight);
        Point { hit, score, previous }
    }

    /// Whether one line of the message would be put together from two statements of the paste.
    fn stitches(&self, from: Hit, to: Hit, window: &Window) -> bool {
        let top = window.lines[from.end - 1];
        self.breaks_before[to.word + 1] == self.breaks_before[from.word + 1]
            && (top + 1..=window.lines[to.start]).any(|line| {
                let label = window.passage.new_label(line);
                label.is_some_and(|token| token < window.offset + to.start)
            })
    }

    fn gap_cost(&self, from: Hit, to: Hit, window: &Window) -> i32 {
        let missing = self.weight_before[to.word] - self.weight_before[from.word + 1];
        let any = |totals: &[i32]| totals[to.word + 1] > totals[from.word + 1];
        let varies = any(&self.varying_before);
        let breaks = any(&self.breaks_before);
        let tokens = (to.start - from.end) as i32;
        let lines = (window.lines[to.start] - window.lines[from.end - 1]) as i32;
        let cost = |has_room: bool| if has_room { ALIGN.expected } else { ALIGN.unexpected };
        let is_value = varies && lines == 0 && missing == 0;
        let words = if is_value { 0 } else { window.words_in(from.end..to.start) };
        let opening = if missing > 0 { ALIGN.unexpected } else { tokens.min(1) };
        opening
            + ALIGN.per_skipped_weight * missing
            + words * cost(varies || breaks || lines > 0)
            + lines * cost(breaks)
    }

    /// Drops a word or two at either end that only happen to stand on a nearby line.
    fn without_strays<'h>(&self, mut chain: &'h [Hit], window: &Window) -> &'h [Hit] {
        let is_leap = |pair: &[Hit]| {
            pair[1].word > pair[0].word + 1
                && window.lines[pair[1].start] > window.lines[pair[0].start]
        };
        let is_light = |hits: &[Hit]| self.weight_of(hits) < ALIGN.stray;
        while let Some(at) =
            chain.windows(2).rposition(is_leap).filter(|&at| is_light(&chain[at + 1..]))
        {
            chain = &chain[..=at];
        }
        while let Some(at) =
            chain.windows(2).position(is_leap).filter(|&at| is_light(&chain[..=at]))
        {
            chain = &chain[at + 1..];
        }
        chain
    }
}
