//! Finds the occurrences of known messages in one passage, and settles which of them count.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io;
use std::ops::Range;

use super::align::Aligner;
use super::anchors::Anchors;
use super::findings::{Claim, Explains, Finding, Findings, Overruled};
use super::judge::{is_faint, judge};
use super::occurrence::{Occurrence, line_numbers};
use super::passage::{Passage, PasteLine, Place};
use super::pattern::{Need, Pattern, PatternKind};
use super::phrases::Phrases;
use super::prefilter;
use crate::limits::FAINT_PLACES;
use crate::output;
use crate::output::tokens::pair;
use crate::output::versions::Detector;

/// The compiled messages of a book. Problems are known by their position in it.
pub trait Messages {
    fn anchors(&self) -> &Anchors;
    fn patterns(&self, entry: usize) -> io::Result<&[Pattern]>;

    /// The position of the book's `noise`, which comes after all its entries.
    fn noise(&self) -> usize;

    fn detector(&self) -> Option<&Detector> {
        None
    }

    /// Whether the problem is generic, or does not stop a job.
    fn is_minor(&self, _problem: usize) -> io::Result<bool> {
        Ok(false)
    }
}

/// A pattern, with the tokens where its anchors stand.
struct Candidate<'a> {
    entry: usize,
    position: usize,
    pattern: &'a Pattern,
    anchors: Vec<usize>,
}

struct Search<'a> {
    passage: &'a Passage<'a>,
    findings: &'a mut Findings,
    /// The lines of the book's `noise`.
    noise: Places,
}

/// Gives the lines of the matches, those in the margins too.
pub fn search(
    passage: &Passage,
    messages: &impl Messages,
    findings: &mut Findings,
) -> io::Result<Vec<Claim>> {
    let mut search = Search { passage, findings, noise: Places::default() };
    let mut occurrences = Vec::new();
    let mut noise = Vec::new();
    // Backwards, so that the noise is known first.
    for ((entry, position), mut anchors) in anchored(passage, messages.anchors()).into_iter().rev()
    {
        let Some(pattern) = messages.patterns(entry)?.get(position) else { continue };
        anchors.retain(|&at| prefilter::holds(pattern, &passage.tokens, at));
        for (found, is_allowed) in align(&Candidate { entry, position, pattern, anchors }, passage)
        {
            if entry != messages.noise() {
                occurrences.extend((!search.is_noise(&found)).then_some((found, is_allowed)));
            } else if is_allowed && found.judgement.claims() {
                search.noise.add(found.lines);
                noise.push(Claim { lines: found.lines, explains: Explains::Nothing });
            }
        }
    }
    occurrences
        .sort_by_key(|(found, _)| (Reverse(found.judgement.score), found.entry, found.position));
    let (claims, near): (Vec<_>, Vec<_>) =
        occurrences.iter().partition(|(found, is_allowed)| found.judgement.claims() && *is_allowed);
    let settled = search.settle_claims(&Vec::from_iter(claims.into_iter().map(|(found, _)| found)));
    let mut explained = Places::default();
    settled.iter().for_each(|found| explained.add(found.lines));
    for (found, is_allowed) in near {
        let bars = [
            (!is_allowed, Overruled::Phrase),
            (found.judgement.lacks == Need::Subject, Overruled::Subject),
            (explained.touch(found.lines), Overruled::Rival),
        ];
        search.note_near(found, bars.into_iter().find(|(holds, _)| *holds).map(|(_, bar)| bar));
    }
    let claim = |found: &Occurrence| {
        let is_minor = messages.is_minor(found.entry)?;
        let explains = if is_minor { Explains::OwnLines } else { Explains::Failure };
        Ok(Claim { lines: found.lines, explains })
    };
    settled.into_iter().map(claim).chain(noise.into_iter().map(Ok)).collect()
}

/// The occurrences that are at least near, each with whether its `with` and `unless` phrases allow it.
fn align<'m>(candidate: &Candidate<'m>, passage: &Passage) -> Vec<(Occurrence<'m>, bool)> {
    let &Candidate { entry, position, pattern, ref anchors } = candidate;
    let mut occurrences = Vec::new();
    if anchors.is_empty() {
        return occurrences;
    }
    let aligner = Aligner::new(pattern);
    let phrases = LazyCell::new(|| Phrases::find(pattern, passage));
    // A log may have the same few words on every line, and only the best of those places is kept.
    let mut places: BTreeMap<Vec<usize>, usize> = BTreeMap::new();
    for range in surroundings(anchors, &aligner, passage) {
        let window = passage.window(range.clone());
        for chain in aligner.chains(&window) {
            let judged =
                places.entry(Vec::from_iter(chain.iter().map(|hit| hit.word))).or_default();
            if *judged >= FAINT_PLACES && is_faint(pattern, &chain, &window) {
                continue;
            }
            let Some((chain, judgement)) = judge(pattern, &chain, &window) else { continue };
            *judged += 1;
            if !judgement.claims() && !judgement.near {
                continue;
            }
            let lines = line_numbers(chain, &window);
            let (window, chain) = (range.clone(), chain.to_vec());
            let found = Occurrence { entry, position, pattern, judgement, window, chain, lines };
            occurrences.push((found, phrases.allow(lines)));
        }
    }
    occurrences
}

/// Whether any of the messages stands in a text of a few lines.
pub fn is_in(text: &str, messages: &impl Messages) -> bool {
    let reading = output::read_in_order(text);
    let start = |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
    let line = |(line, number)| PasteLine {
        number,
        span: start(line)..start(line) + str::len(line),
        own: true,
    };
    let lines = Vec::from_iter(text.split('\n').zip(1..).map(line));
    let place = Place { opens_paste: false, closes_paste: false };
    let passage = Passage::new(text, &lines, &reading, place);
    search(&passage, messages, &mut Findings::default()).is_ok_and(|claims| !claims.is_empty())
}

impl Search<'_> {
    fn is_noise(&self, found: &Occurrence) -> bool {
        let number = |token| self.passage.lines[self.passage.line_of(token)].number;
        found.tokens().all(|token| self.noise.touch([number(token); 2]))
    }

    /// A better match explains away those on the same tokens. Equal ones all stay.
    /// Gives those that stay.
    fn settle_claims<'o>(&mut self, claims: &[&'o Occurrence<'o>]) -> Vec<&'o Occurrence<'o>> {
        let mut settled = Vec::new();
        let mut owners: HashMap<usize, &Occurrence> = HashMap::new();
        // Several patterns are made from one message, and may all find the same occurrence.
        let mut counted: HashMap<(usize, usize, usize), usize> = HashMap::new();
        for &found in claims {
            let outdoes = |owner: &&&Occurrence| {
                owner.judgement.score > found.judgement.score
                    && owner.entry != found.entry
                    && ![owner.pattern.kind, found.pattern.kind].contains(&PatternKind::Code)
            };
            let outdone = found.tokens().filter_map(|token| owners.get(&token)).filter(outdoes);
            if outdone.count() * 2 > found.chain.len() {
                self.note_near(found, Some(Overruled::Rival));
                continue;
            }
            let mut is_repeat = false;
            for token in found.tokens() {
                owners.entry(token).or_insert(found);
                let key = (found.entry, found.pattern.source, token);
                is_repeat |= *counted.entry(key).or_insert(found.position) != found.position;
            }
            settled.push(found);
            if found.is_own(self.passage) {
                let count = self.claim(found).counts.entry(found.pattern.source).or_default();
                *count += u64::from(!is_repeat);
            }
        }
        settled
    }

    fn claim(&mut self, found: &Occurrence) -> &mut Finding {
        let finding = self.findings.claimed.entry(found.entry).or_default();
        let captured = found.capture(self.passage);
        if finding.counts.is_empty() || found.lines[0] < finding.shown.lines[0] {
            finding.shown = found.shown_as_match(&captured, self.passage);
        }
        finding.score = finding.score.max(found.judgement.score);
        finding.evidence = finding.evidence.max(found.judgement.evidence);
        finding.add_values(captured);
        finding
    }

    /// Keeps each entry's best, and one that is barred only for want of another.
    fn note_near(&mut self, found: &Occurrence, overruled: Option<Overruled>) {
        let merit = (overruled.is_none(), found.judgement.score);
        let is_better = |known: &Finding| merit > (!known.is_barred(), known.score);
        if found.is_own(self.passage) && self.findings.near.get(&found.entry).is_none_or(is_better)
        {
            let finding = self.findings.near.entry(found.entry).or_default();
            finding.shown = found.shown(overruled, self.passage);
            finding.score = found.judgement.score;
        }
    }
}

/// Line numbers.
#[derive(Default)]
struct Places(BTreeSet<u64>);

impl Places {
    fn add(&mut self, [first, last]: [u64; 2]) {
        self.0.extend(first..=last);
    }

    fn touch(&self, [first, last]: [u64; 2]) -> bool {
        self.0.range(first..=last).next().is_some()
    }
}

/// By problem and pattern, the tokens of the passage where its anchors stand.
fn anchored(passage: &Passage, anchors: &Anchors) -> BTreeMap<(usize, usize), Vec<usize>> {
    let mut places: BTreeMap<_, Vec<_>> = BTreeMap::new();
    let mut previous = 0;
    for (at, token) in passage.tokens.iter().enumerate() {
        let paired = anchors.with_key(pair(previous, token.id));
        let alone =
            if anchors.singles.is_empty() { &[] } else { anchors.with_key(pair(0, token.id)) };
        for anchor in paired.iter().chain(alone) {
            places.entry((anchor.entry as usize, anchor.pattern as usize)).or_default().push(at);
        }
        previous = token.id;
    }
    places
}

/// The stretches within reach of the anchors, joined where they touch.
/// A flood of them is cut, which may cost one occurrence among thousands.
fn surroundings(anchors: &[usize], aligner: &Aligner, passage: &Passage) -> Vec<Range<usize>> {
    let ((lines, tokens), most) = (aligner.reach(), aligner.most_tokens());
    let mut ranges: Vec<Range<usize>> = Vec::new();
    for range in anchors.iter().map(|&at| passage.around(at, lines, tokens)) {
        match ranges.last_mut() {
            Some(last) if range.start <= last.end => last.end = range.end,
            _ => ranges.push(range),
        }
    }
    let parts = |range: Range<usize>| {
        range.clone().step_by(most).map(move |start| start..range.end.min(start + most))
    };
    ranges.into_iter().flat_map(parts).collect()
}
