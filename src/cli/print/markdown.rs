//! An answer as a comment on an issue. It quotes nothing of the paste, which may hold secrets.

use pulldown_cmark::{Event, Tag, TagEnd};

use crate::book::address::is_web;
use crate::limits::COMMENT_CHARACTERS;
use crate::lookup::answer::{Advice, Answer, Match};
use crate::markdown::{PlainBlock, fences, parser, plain_blocks};
use crate::text::{count, one_line, printable, regex};

/// Left for the last sentence.
const SPARE_CHARACTERS: usize = 100;

pub fn comment(answer: &Answer) -> String {
    let mut comment = String::new();
    let mut left_out = 0;
    for found in answer.matches.iter().chain(answer.likely()) {
        let fits = |section: &String| {
            comment.len() + section.len() + SPARE_CHARACTERS <= COMMENT_CHARACTERS
        };
        let choices =
            [section(found, None), format!("{}\n\n{}\n\n", heading(found), link(&found.url))];
        match choices.into_iter().find(fits) {
            Some(section) => comment.push_str(&section),
            None => left_out += 1,
        }
    }
    if left_out > 0 {
        comment.push_str(&format!(
            "This comment has no room for {}.",
            count(left_out, "more problem")
        ));
    }
    if comment.is_empty() {
        "No known problem matches.".to_owned()
    } else {
        comment.trim_end().to_owned()
    }
}

pub fn section(found: &Match, place: Option<String>) -> String {
    let mut blocks = vec![heading(found)];
    let facts: Vec<_> = place.into_iter().chain(caveats(found)).collect();
    blocks.push(escape(&facts.join(" ")));
    blocks.extend(found.cause.iter().map(|cause| prose(cause)));
    for (number, step) in found.best_fix().into_iter().enumerate() {
        blocks.extend(instructions(step, if number == 0 { "Fix" } else { "Then" }));
    }
    blocks.extend(plain_blocks(&found.fix_in_body).iter().map(|block| match block {
        PlainBlock::Prose(text) => escape(text),
        PlainBlock::Code(code) => fenced(code),
    }));
    let in_vain = found.doesnt_work.iter().filter(|step| step.applies != Some(false));
    let in_vain = in_vain.filter_map(|step| step.title.as_ref());
    blocks.extend(in_vain.map(|title| format!("**Does not work:** {}", prose(title))));
    blocks.push(format!("More: {}", link(&found.url)));
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n\n"
}

pub fn level_name(found: &Match) -> &'static str {
    if found.likely { "Probably this" } else { "Known problem" }
}

/// What to know before trying the fix.
pub fn caveats(found: &Match) -> Vec<String> {
    let mut sentences = Vec::new();
    if found.grounds.is_none() {
        sentences.push("It was found by its words, so it may be another problem.".into());
    } else if found.likely {
        sentences.push(
            "The log's wording differs from this entry's, so it may be another problem.".into(),
        );
    }
    if found.applies == Some(false) {
        sentences.push("This entry is for other versions.".to_owned());
    }
    if found.deprecated.is_some() {
        sentences.push("This entry is deprecated.".to_owned());
    }
    let fixes = found.products.fixes(&found.fixed_in);
    sentences.extend(fixes.iter().map(|releases| format!("Fixed in {releases}.")));
    sentences
}

fn heading(found: &Match) -> String {
    format!("### {}: {}", level_name(found), escape(&found.title))
}

fn instructions(step: &Advice, label: &str) -> Vec<String> {
    let mut blocks = Vec::new();
    blocks.extend(step.title.iter().map(|title| format!("**{label}:** {}", prose(title))));
    blocks.extend(step.danger.iter().map(|danger| format!("**Danger:** {}", prose(danger))));
    blocks.extend(step.unfilled.iter().map(|run| fenced(run)));
    blocks
}

/// One paragraph with the text and the inline code of some Markdown, and nothing else of it.
fn prose(markdown: &str) -> String {
    let mut paragraph = String::new();
    let mut text = String::new();
    for event in parser(markdown) {
        match event {
            Event::Text(part) | Event::InlineHtml(part) | Event::Html(part) => text.push_str(&part),
            Event::Code(code) => {
                paragraph.push_str(&escape_signs(&std::mem::take(&mut text)));
                paragraph.push_str(&fences::span(&printable(&code)));
            }
            Event::SoftBreak
            | Event::HardBreak
            | Event::Start(Tag::Item)
            | Event::End(
                TagEnd::Paragraph | TagEnd::CodeBlock | TagEnd::Heading(_) | TagEnd::TableCell,
            ) => text.push(' '),
            _ => {}
        }
    }
    one_line(&(paragraph + &escape_signs(&text)))
}

pub fn escape(text: &str) -> String {
    one_line(&escape_signs(text))
}

/// GitHub finds `@name` and `#12` even after a backslash, but not across a space of no width.
fn escape_signs(text: &str) -> String {
    let escaped = regex!(r"[\\`*_\[\]<>&#|~!$]").replace_all(&printable(text), r"\$0").into_owned();
    regex!(r"([@#])(\w)").replace_all(&escaped, "$1&#8203;$2").into_owned()
}

fn fenced(code: &str) -> String {
    fences::block(printable(code).trim_end(), "")
}

fn link(url: &str) -> String {
    if is_web(url) && !url.contains(['<', '>', ' ', '\n']) {
        format!("<{}>", printable(url))
    } else {
        escape(url)
    }
}
