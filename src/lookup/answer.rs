//! An answer, as plain data. Serialised, it is the public `lookup --json`; skipped fields serve
//! the other formats.

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;

use super::Catalog;
use super::in_body::InBody;
use super::order::{Rank, Standing};
use crate::book::records::Record;
use crate::book::version::{Conditions, Versions};
use crate::book::{Deprecated, Entry, Products, Severity, Step, Test, Text, Verified, When, shell};
use crate::diagnose::Unexplained;
use crate::fulltext::snippet::Snippet;
use crate::matcher::contrast::Difference;
use crate::matcher::findings::{Finding, Grounds, Shown};
use crate::matcher::quotes::Quote;
use crate::placeholder::{Values, fill};
use crate::rank::{Odds, Ranked};
use crate::redact::{self, Known, Placeholders};

#[derive(Default, Serialize)]
pub struct Answer {
    pub input: String,
    /// Why the input could not be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    pub versions: Versions,
    pub matches: Vec<Match>,
    /// The likely entries come first.
    pub related: Vec<Related>,
    pub unexplained: Vec<Unexplained>,
    /// Where each book takes reports.
    #[serde(skip)]
    pub report_urls: Vec<String>,
    /// Matches in the same input have been given already.
    #[serde(skip)]
    pub follows_matches: bool,
    #[serde(skip)]
    pub is_not_utf8: bool,
    /// Why there was nothing to look up.
    #[serde(skip)]
    pub note: Option<&'static str>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Related {
    Likely(Box<Match>),
    Suggestion(Box<Suggestion>),
}

/// An entry whose message is in the paste, or that is probably the answer.
#[derive(Serialize)]
pub struct Match {
    /// The site that has it, if several were asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub book: Option<String>,
    pub id: String,
    pub title: String,
    pub url: String,
    pub documented_at: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub likely: bool,
    /// The first and the last line of its first occurrence.
    pub lines: [u64; 2],
    pub count: u64,
    /// If the paste has a translation of its message.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<String>,
    pub values: Values,
    pub differences: Vec<Difference>,
    pub applies: Option<bool>,
    pub severity: Option<Severity>,
    pub deprecated: Option<Deprecated>,
    pub summary: Option<Text>,
    pub cause: Option<Text>,
    pub confirm: Vec<Advice>,
    pub works: Vec<Advice>,
    pub doesnt_work: Vec<Advice>,
    pub body: Text,
    #[serde(skip)]
    pub in_body: InBody,
    #[serde(skip)]
    pub rank: Rank,
    /// `None` for a likely entry that was found by its words alone.
    #[serde(skip)]
    pub grounds: Option<Grounds>,
    /// Of a likely entry.
    #[serde(skip)]
    pub odds: Option<Odds>,
    #[serde(skip)]
    pub quotes: Vec<Quote>,
    #[serde(skip)]
    pub generic: bool,
    #[serde(skip)]
    pub is_minor: bool,
    /// Those of its own book.
    #[serde(skip)]
    pub products: Products,
    #[serde(skip)]
    pub versions: Versions,
    #[serde(skip)]
    pub affects: Conditions,
    #[serde(skip)]
    pub fixed_in: IndexMap<String, Vec<Text>>,
}

/// A step, for this reader's values and versions.
#[derive(Serialize)]
pub struct Advice {
    pub title: Option<Text>,
    pub why: Option<Text>,
    pub run: Option<String>,
    pub lang: Option<Text>,
    pub then: Vec<Advice>,
    pub when: Option<When>,
    pub workaround: bool,
    pub danger: Option<Text>,
    pub verified: Option<Verified>,
    pub source: Option<Text>,
    pub test: Option<Test>,
    pub evidence: Vec<Record>,
    pub applies: Option<bool>,
    /// `run` as it was typed, for output that must hold nothing of the paste.
    #[serde(skip)]
    pub unfilled: Option<Text>,
}

#[derive(Serialize)]
pub struct Suggestion {
    /// The site that has it, if several were asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub book: Option<String>,
    pub id: String,
    pub title: String,
    pub url: String,
    pub documented_at: Option<String>,
    pub applies: Option<bool>,
    pub deprecated: Option<Deprecated>,
    pub summary: Option<Text>,
    #[serde(skip)]
    pub snippet: Snippet,
    #[serde(skip)]
    pub odds: Odds,
    /// The best alignment of its messages.
    #[serde(skip)]
    pub miss: Option<Box<Shown>>,
}

impl Related {
    pub fn is_likely(&self) -> bool {
        matches!(self, Self::Likely(_))
    }
}

impl Answer {
    /// Takes the matches and the likely entries of `other` that are new.
    pub fn add_entries(&mut self, other: Self) {
        let is_same = |a: &Match, b: &Match| (&a.book, &a.id) == (&b.book, &b.id);
        for found in other.matches {
            self.related
                .retain(|known| !matches!(known, Related::Likely(known) if is_same(known, &found)));
            if !self.matches.iter().any(|known| is_same(known, &found)) {
                self.matches.push(found);
            }
        }
        // Lines of different files do not compare.
        self.matches.sort_by_key(|Match { rank: (demotions, ..), .. }| *demotions);
        for related in other.related {
            if let Related::Likely(found) = &related
                && !self.cards().any(|known| is_same(known, found))
            {
                self.related.push(related);
            }
        }
    }

    pub fn likely(&self) -> impl Iterator<Item = &Match> {
        self.related.iter().filter_map(|related| match related {
            Related::Likely(likely) => Some(&**likely),
            Related::Suggestion(_) => None,
        })
    }

    /// Where nothing has failed, there is no error to explain and nothing to guess at.
    pub fn only_matches(self) -> Self {
        Self { related: Vec::new(), unexplained: Vec::new(), ..self }
    }

    /// The entries that are shown with their fixes: the matches, and then the likely ones.
    pub fn cards(&self) -> impl Iterator<Item = &Match> {
        self.matches.iter().chain(self.likely())
    }

    /// A clear error is more likely the cause than a generic or harmless problem is.
    pub fn cards_ahead_of_unknown(&self) -> usize {
        let is_clear = self.unknown_errors().first().is_some_and(|error| error.is_clear);
        let ahead = self.cards().enumerate().filter(|(_, found)| !found.is_minor || !is_clear);
        ahead.last().map_or(0, |(at, _)| at + 1)
    }

    /// Those that no likely entry stands for.
    pub fn unknown_errors(&self) -> Vec<&Unexplained> {
        let is_open = |error: &&Unexplained| {
            !self
                .likely()
                .any(|found| found.lines[0] <= error.lines[1] && error.lines[0] <= found.lines[1])
        };
        self.unexplained.iter().filter(is_open).collect()
    }

    pub fn suggestions(&self) -> impl Iterator<Item = &Suggestion> {
        self.related.iter().filter_map(|related| match related {
            Related::Likely(_) => None,
            Related::Suggestion(suggestion) => Some(&**suggestion),
        })
    }
}

impl Match {
    pub fn cause(&self) -> Option<&str> {
        self.cause.as_deref().or(self.in_body.cause.as_deref())
    }

    /// The steps of the first fix that is not known to be for other versions.
    pub fn best_fix(&self) -> Vec<&Advice> {
        let best = self.works.iter().find(|step| step.applies != Some(false));
        best.map(Advice::sequence).unwrap_or_default()
    }

    /// Its quoted lines as they may be passed on. A command that would give away what they hide
    /// gets its placeholders back.
    pub fn redact(&mut self) {
        let lines = Vec::from_iter(self.quotes.iter().map(Quote::line)).join("\n");
        let mut known = Known::default();
        known.learn(&lines);
        let mut placeholders = Placeholders::default();
        let mut hide = |text: &str| redact::private(text, &known, &mut placeholders);
        let public = hide(&lines);
        for quote in &mut self.quotes {
            *quote = Quote {
                number: quote.number,
                marked: vec![hide(&quote.line())],
                ..Quote::default()
            };
        }
        self.values.retain(|_, value| public.contains(&**value));
        for step in
            [&mut self.confirm, &mut self.works, &mut self.doesnt_work].into_iter().flatten()
        {
            step.refill(&self.values);
        }
    }

    pub fn likely(entry: &Entry, catalog: &Catalog, ranked: Ranked, versions: &Versions) -> Self {
        let is_aligned = ranked.near.is_some();
        let mut found = Self::new(entry, catalog, ranked.near.unwrap_or_default(), versions);
        if let Some(line) = ranked.line.filter(|_| !is_aligned) {
            found.lines = [line.number; 2];
            found.quotes =
                vec![Quote { number: line.number, marked: vec![line.text], ..Quote::default() }];
        }
        found.grounds.take_if(|_| !is_aligned);
        Self { likely: true, count: 1, odds: Some(ranked.odds), ..found }
    }

    pub fn new(entry: &Entry, catalog: &Catalog, finding: Finding, versions: &Versions) -> Self {
        let values = finding.usable_values();
        Self {
            rank: Standing::of(entry).key(entry.affects.hold(versions), &finding),
            book: catalog.label.clone(),
            id: entry.id.to_string(),
            title: entry.title.to_string(),
            url: catalog.url(&entry.url),
            documented_at: entry.documented_at.as_ref().map(|url| catalog.url(url)),
            likely: false,
            lines: finding.shown.lines,
            count: finding.count(),
            language: finding.shown.language,
            differences: Vec::from_iter(IndexSet::<_>::from_iter(finding.shown.differences)),
            applies: entry.affects.hold(versions),
            severity: entry.severity,
            deprecated: entry.deprecated.clone(),
            summary: entry.summary.clone(),
            cause: entry.cause.clone(),
            confirm: Advice::list(&entry.confirm, &values, versions),
            works: Advice::list(&entry.works, &values, versions),
            doesnt_work: Advice::list(&entry.doesnt_work, &values, versions),
            values,
            body: entry.body.clone(),
            in_body: InBody::of(entry, catalog),
            grounds: Some(finding.shown.grounds),
            odds: None,
            quotes: finding.shown.quotes,
            generic: entry.generic,
            is_minor: entry.is_minor(),
            products: catalog.head.products.clone(),
            versions: versions.clone(),
            affects: entry.affects.clone(),
            fixed_in: entry.fixed_in.clone(),
        }
    }
}

impl Advice {
    fn list(steps: &[Step], values: &Values, versions: &Versions) -> Vec<Self> {
        steps.iter().map(|step| Self::new(step, values, versions)).collect()
    }

    fn new(step: &Step, values: &Values, versions: &Versions) -> Self {
        // Only a shell's snippet is filled, since only there do we know what is safe.
        let is_shell = shell::is_shell(&step.language());
        let filled = |run: &Text| if is_shell { fill(run, values) } else { run.to_string() };
        Self {
            title: step.title.clone(),
            why: step.why.clone(),
            run: step.run.as_ref().map(filled),
            lang: step.lang.clone(),
            then: Self::list(&step.then, values, versions),
            when: step.when.clone(),
            workaround: step.workaround,
            danger: step.danger.clone(),
            verified: step.verified.clone(),
            source: step.source.clone(),
            test: step.test,
            evidence: step.evidence.clone(),
            applies: step.applies(versions),
            unfilled: step.run.clone(),
        }
    }

    /// With some of the values that it had.
    fn refill(&mut self, values: &Values) {
        if self.run.as_deref() != self.unfilled.as_deref() {
            self.run = self.unfilled.as_ref().map(|run| fill(run, values));
        }
        self.then.iter_mut().for_each(|next| next.refill(values));
    }

    /// This step and those that belong to it, in the order in which they are taken.
    pub fn sequence(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.then.iter().flat_map(Self::sequence)).collect()
    }
}

impl Suggestion {
    pub fn new(
        entry: &Entry,
        catalog: &Catalog,
        ranked: Ranked,
        snippet: Snippet,
        versions: &Versions,
    ) -> Self {
        Self {
            book: catalog.label.clone(),
            id: entry.id.to_string(),
            title: entry.title.to_string(),
            url: catalog.url(&entry.url),
            documented_at: entry.documented_at.as_ref().map(|url| catalog.url(url)),
            applies: entry.affects.hold(versions),
            deprecated: entry.deprecated.clone(),
            summary: entry.summary.clone(),
            snippet,
            odds: ranked.odds,
            miss: ranked.near.map(|found| Box::new(found.shown)),
        }
    }
}
