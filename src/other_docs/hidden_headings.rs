//! Gives headings to the questions that have none: folds, `Q:` lines, lines in bold, and the rows
//! of a table of messages.

use pulldown_cmark::{Event, Tag, TagEnd};

use super::asking::asks;
use crate::book::Span;
use crate::book::labels::SectionKind;
use crate::markdown::edits::Edits;
use crate::markdown::fences;
use crate::markdown::{headings, html_tags, parser, plain};
use crate::prose::messages::as_printed;
use crate::text::{one_line, regex};

/// One such line may be anything. So many are a list of questions.
const FEWEST: usize = 2;

/// What to write at `span`: a heading, and perhaps text below it.
struct Hidden {
    span: Span,
    title: String,
    below: String,
    /// A fold's end tag.
    closing: Option<Span>,
    /// It is in bold, but asks nothing.
    is_sentence: bool,
}

impl Hidden {
    fn new(span: Span, title: &str) -> Self {
        Self {
            span,
            title: one_line(title),
            below: String::new(),
            closing: None,
            is_sentence: false,
        }
    }
}

pub fn reveal(markdown: &str) -> String {
    if !regex!(r"<details|\*\*|(?m:^ *Q)|\|[ :]*-|-[ :]*\|").is_match(markdown) {
        return markdown.to_owned();
    }
    let levels: Vec<_> = headings::all(markdown).map(|one| (one.span.start, one.level)).collect();
    let mut folds = folds(markdown);
    // Among real headings, a fold is mostly an aside.
    folds.retain(|fold| levels.len() < FEWEST || asks(&fold.title));
    let (mut lines, rows) = lines_and_rows(markdown);
    // Among questions in bold, a sentence in bold is one too.
    let has_questions = lines.iter().filter(|line| !line.is_sentence).count() >= FEWEST;
    lines.retain(|_| has_questions);
    let mut edits = Edits::default();
    for hidden in [folds, lines, rows].into_iter().filter(|all| all.len() >= FEWEST).flatten() {
        let above =
            levels[..levels.partition_point(|(start, _)| *start < hidden.span.start)].last();
        let marks = "#".repeat(above.map_or(2, |(_, level)| level + 1).min(6));
        edits.replace(hidden.span, format!("\n\n{marks} {}\n\n{}", hidden.title, hidden.below));
        if let Some(closing) = hidden.closing {
            edits.replace(closing, "");
        }
    }
    edits.apply(markdown, &(0..markdown.len()))
}

fn folds(markdown: &str) -> Vec<Hidden> {
    let mut folds = Vec::new();
    let mut open: Vec<Hidden> = Vec::new();
    let mut summary_start = 0;
    let tags = if markdown.contains("<details") { html_tags(markdown) } else { Vec::new() };
    for (tag, span) in tags {
        match (&*tag.name, tag.is_end, open.last_mut()) {
            ("details", false, _) => open.push(Hidden::new(span, "")),
            ("details", true, _) => {
                let fold = open.pop().filter(|fold| open.is_empty() && !fold.title.is_empty());
                folds.extend(fold.map(|fold| Hidden { closing: Some(span), ..fold }));
            }
            ("summary", false, _) => summary_start = span.end,
            ("summary", true, Some(fold)) if summary_start >= fold.span.end => {
                let title =
                    regex!("</?code>").replace_all(&markdown[summary_start..span.start], "`");
                *fold = Hidden::new(fold.span.start..span.end, &title);
            }
            _ => {}
        }
    }
    folds
}

/// Those that stand outside lists and quotes.
fn lines_and_rows(markdown: &str) -> (Vec<Hidden>, Vec<Hidden>) {
    let mut lines = Vec::new();
    let mut rows = Vec::new();
    let mut depth = 0usize;
    for (event, span) in parser(markdown).into_offset_iter() {
        match event {
            Event::Start(Tag::Paragraph) if depth == 0 => lines.extend(questions(markdown, &span)),
            Event::Start(Tag::Table(_)) if depth == 0 => rows.extend(table(markdown, &span)),
            _ => {}
        }
        depth += usize::from(matches!(event, Event::Start(_)));
        depth -= usize::from(matches!(event, Event::End(_)));
    }
    (lines, rows)
}

fn questions(markdown: &str, paragraph: &Span) -> Vec<Hidden> {
    let question = regex!(
        r"(?m)^(?:\*\*)?Q[0-9]*[:.](?:\*\*)? *(.+?)(?:\*\*)? *$|\A\*\*((?:\*?[^*\n])+\*?)\*\* *$"
    );
    let hidden = |found: regex::Captures| {
        let title = found.get(1).or(found.get(2))?.as_str();
        let is_sentence = found.get(2).is_some() && !asks(title);
        let may_be_question =
            !is_sentence || (title.ends_with('.') && title.split(' ').count() > 3);
        let line = found.get_match();
        let span = paragraph.start + line.start()..paragraph.start + line.end();
        (may_be_question && SectionKind::opening(title).is_none())
            .then(|| Hidden { is_sentence, ..Hidden::new(span, title) })
    };
    question.captures_iter(&markdown[paragraph.clone()]).filter_map(hidden).collect()
}

/// The rows of a table whose first column names a problem.
fn table(markdown: &str, span: &Span) -> Vec<Hidden> {
    let text = &markdown[span.clone()];
    let mut rows: Vec<(Span, Vec<String>)> = Vec::new();
    for (event, at) in parser(text).into_offset_iter() {
        match (event, rows.last_mut()) {
            (Event::Start(Tag::TableHead | Tag::TableRow), _) => {
                rows.push((span.start + at.start..span.start + at.end, Vec::new()));
            }
            (Event::End(TagEnd::TableCell), Some((_, cells))) => {
                cells.push(text[at].trim().replace("\\|", "|"));
            }
            _ => {}
        }
    }
    let [(_, head), rows @ ..] = &rows[..] else { return Vec::new() };
    let head: Vec<_> = head.iter().map(|cell| plain(cell)).collect();
    let names_problem = head.first().is_some_and(|first| {
        matches!(SectionKind::of(first), Some(SectionKind::Error | SectionKind::Symptom))
            || first.eq_ignore_ascii_case("error code")
    });
    let is_whole =
        rows.iter().all(|(_, cells)| cells.first().is_some_and(|first| !first.is_empty()));
    if !names_problem || !is_whole || head.len() < 2 {
        return Vec::new();
    }
    let mut hidden: Vec<_> = rows.iter().map(|(span, cells)| row(span, &head, cells)).collect();
    if let Some(first) = hidden.first_mut() {
        first.span.start = span.start;
    }
    hidden
}

fn row(span: &Span, head: &[String], cells: &[String]) -> Hidden {
    let mut blocks = Vec::new();
    for (at, (name, cell)) in head.iter().zip(cells).enumerate().filter(|(_, (_, c))| !c.is_empty())
    {
        let label = SectionKind::of(name);
        let message = as_printed(&plain(cell));
        if label == Some(SectionKind::Error) && message.contains(' ') {
            blocks.push(fences::block(&message, "error"));
        } else if at > 0 && (head.len() > 2 || label.is_some_and(SectionKind::is_answer)) {
            blocks.push(format!("**{name}:** {cell}"));
        } else if at > 0 {
            blocks.push(cell.clone());
        }
    }
    let title = cells[0].replace(['‘', '’'], "'");
    Hidden { below: blocks.join("\n\n") + "\n\n", ..Hidden::new(span.clone(), &title) }
}
