//! The Markdown of MkDocs, Docusaurus, VitePress, MyST, Nuxt, Hugo and Jekyll into ours.
//! They all add containers to it, so this goes through the lines with a stack of those.

mod comments;
mod components;
mod html_headings;
mod inline;
mod openers;
mod tags;

use std::collections::{BTreeSet, VecDeque};

use super::alerts::is_plain_title;
use crate::limits::MARKDOWN_DEPTH;
use crate::markdown::inline_html;
use crate::text::regex;
use openers::{Closer, Opener, Shape};
use tags::Tags;

/// A container whose end has not yet come.
struct Open {
    ending: Closer,
    /// How far its lines are indented. It is not known until the first of them.
    indent: Option<usize>,
    /// What our Markdown has there instead.
    prefix: String,
    is_fold: bool,
}

/// A block of code, whose lines stay as they are.
struct Code {
    ending: Closer,
    /// The fence that we write to end it.
    fence: String,
    indent: usize,
    prefix: String,
}

struct Converter<'a> {
    lines: VecDeque<String>,
    open: Vec<Open>,
    code: Option<Code>,
    tags: Tags<'a>,
    written: Vec<String>,
    unknown: BTreeSet<String>,
}

/// Syntax that has no counterpart keeps its text, and gets a note.
pub fn convert(markdown: &str, notes: &mut Vec<String>) -> String {
    let markdown = &html_headings::convert(&comments::convert(markdown));
    let mut converter = Converter {
        lines: markdown.lines().map(String::from).collect(),
        open: Vec::new(),
        code: None,
        tags: Tags::new(markdown),
        written: Vec::new(),
        unknown: BTreeSet::new(),
    };
    while let Some(line) = converter.lines.pop_front() {
        converter.line(&line);
    }
    converter.end_code();
    converter.close_from(0);
    let note = |name| format!("`{name}` has no counterpart here; see that its text reads well");
    notes.extend(converter.unknown.into_iter().map(note));
    converter.written.join("\n") + "\n"
}

fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

impl Converter<'_> {
    fn line(&mut self, line: &str) {
        if self.code.is_some() {
            return self.code_line(line);
        }
        if line.trim().is_empty() {
            return self.blank();
        }
        // Where containers go by indentation, a tab counts as four spaces.
        let tabs =
            if self.open.is_empty() { 0 } else { line.bytes().take_while(|b| *b == b'\t').count() };
        let line = "    ".repeat(tabs) + &line[tabs..];
        let typed = line.trim();
        let ended = self.open.iter().rposition(|open| open.ending.is(typed));
        if let Some(at) = ended {
            return self.close_from(at);
        }
        let rest = self.without_indents(&line);
        let margin = &rest[..indent_of(rest)];
        if let Some(before) = self.open.last().and_then(|open| open.ending.after_text(typed)) {
            self.lines.push_front(typed[before.len()..].to_owned());
            return self.lines.push_front(format!("{}{before}", &line[..indent_of(&line)]));
        }
        let opener = (self.open.len() < MARKDOWN_DEPTH).then(|| {
            openers::read(typed, &mut self.lines)
                .or_else(|| components::opener(typed, &mut self.lines, &self.tags))
        });
        match opener.flatten() {
            Some(opener) => self.start(opener, margin, indent_of(&line)),
            None => self.text(rest, line.len() - rest.len()),
        }
    }

    /// Ends the containers that a line has left, and takes the indents of the others off it.
    fn without_indents<'l>(&mut self, line: &'l str) -> &'l str {
        let mut rest = line;
        for at in 0..self.open.len() {
            let found = indent_of(rest);
            let open = &mut self.open[at];
            if matches!(open.ending, Closer::IndentOf(opener) if indent_of(line) <= opener) {
                self.close_from(at);
                break;
            }
            rest = &rest[found.min(*open.indent.get_or_insert(found))..];
        }
        rest
    }

    fn text(&mut self, text: &str, indent: usize) {
        // A fence may open a list's item, or stand in a quote.
        let fence = regex!(r"^((?:\s|>|[-*+] |[0-9]+[.)] )*)(```+|~~~+)([^`]*)$").captures(text);
        let Some(found) = fence else {
            let converted = inline::convert(text, &self.tags, &mut self.unknown);
            return self.write(&converted);
        };
        let (language, title) = openers::fence_info(&found[3]);
        if let Some(title) = title.filter(|_| found[1].trim().is_empty()) {
            self.write(&format!("{}{}:", &found[1], crate::markdown::fences::span(&title)));
        }
        self.write(&format!("{}{}{language}", &found[1], &found[2]));
        let ending = Closer::Fence(found[2].to_owned());
        self.code = Some(Code { ending, fence: String::new(), indent, prefix: self.prefix() });
    }

    fn code_line(&mut self, line: &str) {
        let Some(code) = &self.code else { return };
        let rest = &line[indent_of(line).min(code.indent)..];
        let is_end = code.ending.is(line.trim_start_matches(['>', ' ', '\t']).trim_end());
        let before = code.ending.after_text(rest);
        // Our own fence ends what a tag opened.
        if !is_end || code.fence.is_empty() {
            self.written.push(format!("{}{}", code.prefix, before.unwrap_or(rest)));
        }
        if is_end || before.is_some() {
            self.end_code();
        }
    }

    fn end_code(&mut self) {
        if let Some(code) = self.code.take().filter(|code| !code.fence.is_empty()) {
            self.written.push(code.prefix + &code.fence);
        }
    }

    /// `margin` is the opener's indent inside its container, and `indent` that in the file.
    fn start(&mut self, opener: Opener, margin: &str, indent: usize) {
        let Opener { shape, title, ending, rest, unknown } = opener;
        self.unknown.extend(unknown);
        if !rest.is_empty() {
            self.lines.push_front(" ".repeat(indent) + &rest);
        }
        self.blank();
        let title = inline::convert(&title, &self.tags, &mut self.unknown);
        let bold = if title.is_empty() { String::new() } else { format!("**{title}**") };
        let mut prefix = margin.to_owned();
        let head = match &shape {
            Shape::Alert(alert) => {
                prefix.push_str("> ");
                let title = if is_plain_title(&title) { "" } else { &bold };
                format!("[!{alert}]\n{title}")
            }
            Shape::Fold => format!("<details>\n<summary>{}</summary>", inline_html(&title)),
            Shape::Plain | Shape::Code(_) => bold,
            Shape::Replaced(markdown) => markdown.clone(),
        };
        for line in head.lines() {
            self.write(&format!("{prefix}{line}"));
        }
        let is_fold = shape == Shape::Fold;
        let ending = match ending {
            Some(Closer::IndentOf(_)) => Closer::IndentOf(indent),
            Some(ending) => ending,
            None => return self.blank(),
        };
        if let Shape::Code(language) = shape {
            // No backticks in the code may end it, and few pages have so many.
            let fence = "`".repeat(if self.holds_fence(&ending) { 8 } else { 3 });
            self.write(&format!("{margin}{fence}{language}"));
            self.code = Some(Code { ending, fence, indent, prefix: self.prefix() + margin });
            return;
        }
        self.open.push(Open { ending, indent: None, prefix, is_fold });
        if !title.is_empty() {
            self.blank();
        }
    }

    fn holds_fence(&self, ending: &Closer) -> bool {
        let mut code = self.lines.iter().take_while(|line| !ending.is(line.trim()));
        code.any(|line| line.contains("```"))
    }

    fn close_from(&mut self, at: usize) {
        while self.open.len() > at {
            if self.open.last().is_some_and(|open| open.is_fold) {
                self.blank();
                self.write("</details>");
            }
            if self.written.last() == Some(&self.prefix().trim_end().to_owned()) {
                self.written.pop();
            }
            self.open.pop();
            self.blank();
        }
    }

    fn prefix(&self) -> String {
        self.open.iter().map(|open| open.prefix.as_str()).collect()
    }

    fn write(&mut self, text: &str) {
        self.written.push(self.prefix() + text);
    }

    /// One blank line is as good as several, and an alert needs none below its mark.
    fn blank(&mut self) {
        let blank = self.prefix().trim_end().to_owned();
        let is_mark = |last: &String| regex!(r"> \[![A-Z]+\]$").is_match(last);
        if self.written.last().is_some_and(|last| *last != blank && !is_mark(last)) {
            self.written.push(blank);
        }
    }
}
