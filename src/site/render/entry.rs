//! An entry as its templates see it. Fields that end in `html` are safe markup; the rest is text.

use serde::Serialize;

use super::lists::{Item, Link};
use super::page_writer::PageWriter;
use crate::book::prose_answer::Excerpt;
use crate::book::records::Verdict;
use crate::book::version::Conditions;
use crate::book::{Book, Deprecated, Entry, Message, Span, Step, Text, Verified, address};
use crate::markdown::html::push_escaped;
use crate::placeholder;
use crate::text::{shorten, slug, without_rules};

#[derive(Serialize)]
pub struct EntryView<'a> {
    id: &'a str,
    title: &'a str,
    url: &'a str,
    summary: Option<&'a str>,
    extra: &'a serde_json::Map<String, serde_json::Value>,
    title_id: Option<String>,
    second_title_id: Option<String>,
    /// Those of a plain entry's own headings, which the theme's have replaced.
    label_ids: Vec<String>,
    tags: Vec<Link>,
    severity: Option<&'static str>,
    generic: bool,
    /// Empty, or one phrase.
    affects: Vec<String>,
    conditions: Option<String>,
    fixed_in: Vec<String>,
    deprecated: Option<DeprecatedView>,
    verified: Option<Proof>,
    errors_html: Vec<String>,
    codes: Vec<&'a str>,
    symptoms_html: Option<String>,
    cause_html: Option<String>,
    confirm: Vec<StepView>,
    works: Vec<StepView>,
    doesnt_work: Vec<StepView>,
    body_html: String,
    /// The part of the body that an answer shows.
    fix_html: Option<String>,
    is_fix_for_example: bool,
    is_fix_cut: bool,
    documented_at: Option<&'a str>,
    is_elsewhere: bool,
    has_quoted_errors: bool,
    related: Vec<Item>,
    references: Vec<Link>,
    edit_url: Option<String>,
}

#[derive(Serialize)]
struct StepView {
    id: String,
    title_html: Option<String>,
    why_html: Option<String>,
    code_html: Option<String>,
    danger_html: Option<String>,
    when: Option<String>,
    conditions: Option<String>,
    workaround: bool,
    source: Option<String>,
    verified: Option<Proof>,
    runs: Vec<Proof>,
    untested: bool,
    then: Vec<StepView>,
}

#[derive(Serialize)]
struct DeprecatedView {
    since: Option<String>,
    reason_html: Option<String>,
    successor: Option<Link>,
}

/// A person's word, or a run of `verify`.
#[derive(Serialize)]
struct Proof {
    date: Option<String>,
    by: Option<String>,
    with: String,
    contradicted: bool,
}

/// As JSON, for the script that compares them with the reader's versions.
pub fn conditions(conditions: &Conditions) -> Option<String> {
    serde_json::to_string(conditions).ok().filter(|_| !conditions.is_empty())
}

struct Viewer<'a, 'p> {
    book: &'a Book,
    page: &'a mut PageWriter<'p>,
    /// Only where some steps were run does it mean anything that others were not.
    has_runs: bool,
}

pub fn view<'a>(book: &'a Book, entry: &'a Entry, page: &mut PageWriter) -> EntryView<'a> {
    let sections = [
        ("error", !entry.errors.is_empty() || !entry.codes.is_empty()),
        ("symptoms", entry.symptoms.is_some()),
        ("cause", entry.cause.is_some()),
        ("confirm", !entry.confirm.is_empty()),
        ("works", !entry.works.is_empty()),
        ("doesnt-work", !entry.doesnt_work.is_empty()),
        ("related", !entry.related.is_empty()),
        ("references", !entry.references.is_empty()),
    ];
    let ours = sections.into_iter().filter(|(_, shown)| *shown);
    let ours = Vec::from_iter(ours.map(|(id, _)| page.unique_id(id)));
    let labels = entry.origin.labels.iter().map(|name| name.id()).filter(|id| !ours.contains(id));
    let label_ids = labels.map(|id| page.unique_id(&id)).collect();
    let heading = entry.origin.title_heading.as_ref();
    let (title_id, second_title_id) = heading.map(|name| page.heading_ids(name)).unzip();
    let products = &book.config.products;
    let unquoted = entry.unquoted_messages();
    let has_runs = entry.steps().any(|step| !step.evidence.is_empty());
    let affects =
        (!entry.affects.is_empty()).then(|| products.describe(&entry.affects, page.strings));
    let excerpt = entry.excerpt();
    let mut viewer = Viewer { book, page, has_runs };
    EntryView {
        id: &entry.id,
        title: &entry.title,
        url: &entry.url,
        summary: entry.summary.as_deref(),
        extra: &entry.origin.extra,
        title_id,
        label_ids,
        second_title_id: second_title_id.flatten(),
        body_html: if entry.is_elsewhere() {
            String::new()
        } else {
            viewer.page.prose(&entry.body)
        },
        fix_html: excerpt.as_ref().map(|excerpt| viewer.excerpt(&entry.body, excerpt)),
        is_fix_for_example: excerpt.as_ref().is_some_and(|excerpt| excerpt.is_example),
        is_fix_cut: excerpt.as_ref().is_some_and(|excerpt| excerpt.is_cut),
        documented_at: entry.documented_at.as_deref(),
        is_elsewhere: entry.is_elsewhere(),
        has_quoted_errors: unquoted.len() < entry.errors.len(),
        tags: entry.tags.iter().map(|tag| Link::to_list(tag, &address::tag_stem(tag))).collect(),
        severity: entry.severity.map(|severity| severity.name()),
        generic: entry.generic,
        affects: Vec::from_iter(affects),
        conditions: conditions(&entry.affects),
        fixed_in: products.fixes(&entry.fixed_in),
        deprecated: entry.deprecated.as_ref().map(|deprecated| viewer.deprecated(deprecated)),
        verified: entry.verified.as_ref().map(|verified| viewer.proof(verified)),
        errors_html: unquoted.into_iter().map(message).collect(),
        codes: entry.codes.iter().map(|code| &*code.text).collect(),
        symptoms_html: entry.symptoms.as_ref().map(|text| viewer.page.prose(text)),
        cause_html: entry.cause.as_ref().map(|text| viewer.page.prose(text)),
        confirm: viewer.steps(&entry.confirm, "confirm"),
        works: viewer.steps(&entry.works, "works"),
        doesnt_work: viewer.steps(&entry.doesnt_work, "doesnt-work"),
        related: entry.related.iter().filter_map(|id| book.entry(id)).map(Item::new).collect(),
        references: (entry.references.iter())
            .map(|reference| Link {
                title: reference.title.as_ref().unwrap_or(&reference.url).to_string(),
                url: viewer.page.link(&reference.url, &reference.url.span),
            })
            .collect(),
        edit_url: book
            .config
            .edit_url
            .as_ref()
            .map(|url| url.replace("{path}", &address::url_of(&entry.source().path))),
    }
}

/// As printed, with the placeholders set apart.
fn message(message: &Message) -> String {
    let text = without_rules(&message.text);
    let mut html = String::new();
    let mut at = 0;
    for found in placeholder::find(&text).filter(|_| !message.literal) {
        push_escaped(&mut html, &text[at..found.span.start]);
        html.push_str("<var>");
        push_escaped(&mut html, &text[found.span.clone()]);
        html.push_str("</var>");
        at = found.span.end;
    }
    push_escaped(&mut html, &text[at..]);
    html
}

impl Viewer<'_, '_> {
    fn excerpt(&self, body: &Text, Excerpt { cause, parts, .. }: &Excerpt) -> String {
        let mut page = self.page.for_answer();
        let mut html = |span: &Span| page.part(body, span.clone());
        let cause = cause.as_ref().map(&mut html).unwrap_or_default();
        cause + &Vec::from_iter(parts.iter().map(html)).join("<p class=\"quiet\">[…]</p>")
    }

    fn steps(&mut self, steps: &[Step], list: &str) -> Vec<StepView> {
        let untested =
            |step: &Step| step.evidence.is_empty() && step.verified.is_none() && list != "confirm";
        steps
            .iter()
            .map(|step| StepView {
                untested: self.has_runs && untested(step),
                ..self.step(step, list)
            })
            .collect()
    }

    fn step(&mut self, step: &Step, list: &str) -> StepView {
        let (products, strings) = (&self.book.config.products, self.page.strings);
        // An anchor follows the step's title, so that reordering steps breaks no link.
        let id = self.page.unique_id(&slug(&format!("{list} {}", shorten(step.label(), 60))));
        let runs = step.evidence.iter().map(|record| Proof {
            date: Some(record.date.clone()),
            by: None,
            with: products.list(&record.with, strings),
            contradicted: record.outcome == Verdict::Contradicted,
        });
        StepView {
            title_html: step.title.as_ref().map(|text| self.page.inline(text)),
            why_html: step.why.as_ref().map(|text| self.page.prose(text)),
            code_html: step
                .run
                .as_ref()
                .map(|run| self.page.code(run, &step.language(), &run.span)),
            danger_html: step.danger.as_ref().map(|text| self.page.prose(text)),
            when: step.when.as_ref().map(|when| products.describe_when(when, strings)),
            conditions: step.conditions().and_then(conditions),
            workaround: step.workaround,
            source: step.source.as_ref().map(|url| self.page.link(url, &url.span)),
            verified: step.verified.as_ref().map(|verified| self.proof(verified)),
            runs: runs.collect(),
            untested: false,
            then: step.then.iter().map(|next| self.step(next, list)).collect(),
            id,
        }
    }

    fn proof(&self, verified: &Verified) -> Proof {
        Proof {
            date: verified.date.clone().map(String::from),
            by: verified.by.clone().map(String::from),
            with: self.book.config.products.list(&verified.with, self.page.strings),
            contradicted: false,
        }
    }

    fn deprecated(&mut self, deprecated: &Deprecated) -> DeprecatedView {
        let successor = deprecated.successor.as_ref().map(|name| match self.book.entry(name) {
            Some(entry) => Link::to_entry(entry),
            None => Link { title: name.to_string(), url: name.to_string() },
        });
        DeprecatedView {
            since: deprecated.since.clone().map(String::from),
            reason_html: deprecated.reason.as_ref().map(|text| self.page.prose(text)),
            successor,
        }
    }
}
