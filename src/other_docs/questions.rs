//! Cuts a page into its questions, at whatever levels they stand. Headings that only group
//! questions become topics.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::asking::{asks, without_number};
use super::{Page, hidden_headings};
use crate::book::Span;
use crate::book::address::name_of;
use crate::book::labels::SectionKind;
use crate::book::sections::{Section, sections};
use crate::markdown::headings::{self, Heading};
use crate::prose::codes;
use crate::prose::messages::{self, Quoted};
use crate::text::{one_line, regex, slug};

/// Text of more words is an answer in itself, and no mere introduction to the headings below it.
const INTRODUCTION_WORDS: usize = 25;
/// A heading that a page has so often is a part of each answer.
const RECURRING: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Splitting {
    /// For a page that is known to hold many answers.
    Always,
    /// For one of many pages, which may be one answer with its own headings.
    WhereItAsks,
    AtLevel(usize),
}

/// A question, or a topic with its introduction. The first of a page starts at its top.
#[derive(Clone)]
pub struct Part {
    pub title: String,
    /// As Markdown, if the title came from a heading.
    pub heading: Option<String>,
    /// The id of its heading in the source, or of the nearest one above.
    pub anchor: Option<String>,
    /// From its heading to the next part's, and the same without the heading.
    pub span: Span,
    pub body: Span,
    pub is_topic: bool,
    /// The position of the topic that it stands under.
    pub topic: Option<usize>,
}

/// A heading, with those below it.
struct Node<'a> {
    markdown: &'a str,
    heading: &'a Heading,
    /// Up to its first child.
    own: Span,
    children: Vec<Node<'a>>,
    /// These two are costly to tell, and many pages are cut without them.
    asks: OnceCell<bool>,
    is_problem: OnceCell<bool>,
}

/// The page's text may change, since questions that have no heading get one.
pub fn split(page: &mut Page, splitting: Splitting) -> Vec<Part> {
    let markdown = match splitting {
        Splitting::AtLevel(_) => page.markdown.clone(),
        _ => hidden_headings::reveal(&page.markdown),
    };
    let revealed = Page { markdown, ..page.clone() };
    let headings = Vec::from_iter(headings::all(&revealed.markdown));
    match several(&revealed, &headings, splitting) {
        Some(parts) => {
            *page = revealed;
            parts
        }
        None if revealed.markdown == page.markdown => {
            vec![top(page, headings.first(), page.markdown.len())]
        }
        None => vec![top(page, headings::all(&page.markdown).next().as_ref(), page.markdown.len())],
    }
}

fn several(page: &Page, headings: &[Heading], splitting: Splitting) -> Option<Vec<Part>> {
    let markdown = &page.markdown;
    let is_real = |heading: &&Heading| heading.is_outer && !heading.name.text.is_empty();
    let all: Vec<_> = headings.iter().filter(is_real).collect();
    let cuts = match splitting {
        Splitting::AtLevel(level) => {
            all.into_iter().filter(|heading| heading.level <= level).collect()
        }
        _ => without_parts(&all, markdown),
    };
    let mut nodes = tree(&cuts, markdown.len(), markdown);
    // A heading that stands above all the others belongs to the page as a whole.
    while let [only] = &mut nodes[..]
        && (only.heading.level == 1 || only.heading.span.start == 0 || !only.is_question())
        && splitting != Splitting::AtLevel(only.heading.level)
    {
        nodes = std::mem::take(&mut only.children);
    }
    let page_top = top(page, headings.first(), nodes.first()?.heading.span.start);
    let is_problem = is_problem(&page_top.title, &markdown[page_top.body.clone()]);
    let standing = || nodes.iter().map(Node::problems).sum::<usize>();
    let splits = match splitting {
        Splitting::AtLevel(_) => true,
        _ if is_problem => standing() >= 2,
        Splitting::Always => nodes.len() >= 2 || standing() > 0,
        Splitting::WhereItAsks => {
            standing() >= 2 || (nodes.len() >= 2 && nodes.iter().any(Node::asks))
        }
    };
    if !splits {
        return None;
    }
    let mut parts = vec![Part { is_topic: true, ..page_top.clone() }];
    if is_problem {
        parts = vec![
            Part { span: 0..0, body: 0..0, ..parts.remove(0) },
            Part { topic: Some(0), ..page_top },
        ];
    }
    for node in &nodes {
        node.add_parts(&mut parts, 0, splitting);
    }
    Some(parts)
}

/// Without the headings inside an answer: "Solution", at whatever level it was typed, those below
/// it, and any that recur.
fn without_parts<'a>(all: &[&'a Heading], markdown: &str) -> Vec<&'a Heading> {
    let mut times: HashMap<&str, usize> = HashMap::new();
    for heading in all {
        *times.entry(&heading.name.text).or_default() += 1;
    }
    let mut cuts: Vec<&Heading> = Vec::new();
    let mut part_level = usize::MAX;
    for (at, heading) in all.iter().enumerate() {
        let text = &heading.name.text;
        let label = SectionKind::opening(text);
        // "Errors" or "Problems" heads a list of them.
        let is_group = matches!(label, Some(SectionKind::Error | SectionKind::Symptom))
            && all.get(at + 1).is_some_and(|next| {
                next.level > heading.level && SectionKind::opening(&next.name.text).is_none()
            });
        let recurs = times[&**text] >= RECURRING && times.len() > 2 && !text.ends_with('?');
        let is_inside = heading.level > part_level
            && cuts.last().is_none_or(|question| heading.level > question.level)
            && !asks(typed(markdown, heading));
        if is_inside {
            continue;
        }
        let is_part = (label.is_some() || recurs) && !is_group;
        part_level = if is_part { heading.level } else { usize::MAX };
        if !is_part {
            cuts.push(heading);
        }
    }
    cuts
}

/// `end` is where the last of `cuts` ends.
fn tree<'a>(mut cuts: &[&'a Heading], end: usize, markdown: &'a str) -> Vec<Node<'a>> {
    let mut nodes = Vec::new();
    while let [heading, rest @ ..] = cuts {
        let (below, after) =
            rest.split_at(rest.iter().take_while(|h| h.level > heading.level).count());
        let end = after.first().map_or(end, |next| next.span.start);
        let own = heading.span.end..below.first().map_or(end, |child| child.span.start);
        let (asks, is_problem) = (OnceCell::new(), OnceCell::new());
        let children = tree(below, end, markdown);
        nodes.push(Node { markdown, heading, own, children, asks, is_problem });
        cuts = after;
    }
    nodes
}

/// Whether a text quotes an error, or has a cause or a fix under such a label.
pub fn is_problem(title: &str, text: &str) -> bool {
    let sections = sections(text);
    sections.iter().any(Section::is_answer)
        || codes::opening(title).is_some()
        || messages::in_text(text, &sections, false).iter().any(Quoted::is_sure)
}

impl Node<'_> {
    fn text(&self) -> &str {
        &self.markdown[self.own.clone()]
    }

    fn asks(&self) -> bool {
        *self.asks.get_or_init(|| asks(typed(self.markdown, self.heading)))
    }

    /// Its heading asks, or its own text is about a problem.
    fn is_question(&self) -> bool {
        self.asks()
            || *self.is_problem.get_or_init(|| is_problem(&self.heading.name.text, self.text()))
    }

    /// How many questions of their own it holds, with itself.
    fn problems(&self) -> usize {
        usize::from(self.is_question()) + self.children.iter().map(Self::problems).sum::<usize>()
    }

    fn end(&self) -> usize {
        self.children.last().map_or(self.own.end, Self::end)
    }

    /// Whether the headings below it are questions, as against steps of its own answer.
    fn splits(&self, words: usize) -> bool {
        let is_group = self.children.len() >= 2 && !self.is_question();
        match self.children.iter().map(Self::problems).sum() {
            0 => is_group && words <= INTRODUCTION_WORDS,
            1 => {
                is_group
                    || words == 0
                    || self.children.iter().any(|child| child.asks() || !child.children.is_empty())
            }
            _ => true,
        }
    }

    fn add_parts(&self, parts: &mut Vec<Part>, topic: usize, splitting: Splitting) {
        let (markdown, words) = (self.markdown, self.text().split_whitespace().count());
        let splits = match splitting {
            Splitting::AtLevel(_) => !self.children.is_empty(),
            _ => self.splits(words),
        };
        let is_answer =
            || self.is_question() || (self.children.len() == 1 && words > INTRODUCTION_WORDS);
        let is_topic = splits && (words == 0 || !is_answer());
        let end = if splits { self.own.end } else { self.end() };
        let above = parts.last().and_then(|part| part.anchor.clone());
        parts.push(Part {
            title: without_number(&self.heading.name.text).to_owned(),
            heading: Some(typed(markdown, self.heading).to_owned()),
            anchor: self.heading.name.given_id.clone().or(above),
            span: self.heading.span.start..end,
            body: body_start(markdown, self.heading)..end,
            is_topic,
            topic: Some(topic),
        });
        let topic = if is_topic { parts.len() - 1 } else { topic };
        for child in self.children.iter().filter(|_| splits) {
            child.add_parts(parts, topic, splitting);
        }
    }
}

/// The page, up to `end`. `first` is its first heading.
fn top(page: &Page, first: Option<&Heading>, end: usize) -> Part {
    let markdown = &page.markdown;
    let given =
        page.front_matter.get("title").filter(|title| title.is_string() || title.is_number());
    let given = given.map(|title| one_line(title.as_str().unwrap_or(&title.to_string())));
    let given = given.filter(|title| !title.is_empty());
    let first = first.filter(|first| first.span.start < end);
    let first =
        first.filter(|first| SectionKind::of(&first.name.text).is_none() || first.level == 1);
    let letters = |text: &str| slug(text).replace('-', "");
    // A heading that only spells the title in another way stands for it, and so does a code.
    let heading = first.as_ref().filter(|first| {
        regex!(r"^(?:\s|<!--(?s:.*?)-->|<a [^>]*></a>)*$").is_match(&markdown[..first.span.start])
            && given.as_ref().is_none_or(|title| {
                letters(title).contains(&letters(&first.name.text))
                    || (first.level == 1 && codes::is_name(&first.name.text))
            })
    });
    let of_heading = first.as_ref().filter(|first| heading.is_some() || first.level == 1);
    let of_heading = of_heading.map(|first| without_number(&first.name.text).to_owned());
    Part {
        title: given.or(of_heading).unwrap_or_else(|| name_of(&page.path)),
        heading: heading.map(|heading| typed(markdown, heading).to_owned()),
        anchor: None,
        span: 0..end,
        body: heading.map_or(0, |heading| body_start(markdown, heading))..end,
        is_topic: false,
        topic: None,
    }
}

fn typed<'a>(markdown: &'a str, heading: &Heading) -> &'a str {
    let line = markdown[heading.span.clone()].lines().next().unwrap_or_default();
    let line = line.trim_start_matches(['#', ' ']);
    // The id is escaped here, so it is not found as in the heading's text.
    line.rfind(" {#").filter(|_| heading.name.given_id.is_some()).map_or(line, |at| &line[..at])
}

/// A title cannot hold a link, so a heading that has one stays in the body too.
fn body_start(markdown: &str, heading: &Heading) -> usize {
    if markdown[heading.span.clone()].contains("](") {
        heading.span.start
    } else {
        heading.span.end
    }
}
