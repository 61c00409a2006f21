//! The lines that open a container, in each generator's syntax.

use std::collections::VecDeque;

use super::tags::{Tag, attribute};
use crate::markdown::html::escape;
use crate::other_docs::read::alerts::alert_of;
use crate::text::regex;

/// A tag or an `import` that goes on for more lines than this is something else.
const STATEMENT_LINES: usize = 30;

#[derive(PartialEq)]
pub enum Shape {
    Alert(&'static str),
    Fold,
    /// With its language.
    Code(String),
    /// Only its title and its content are shown, as for a tab.
    Plain,
    /// By this Markdown.
    Replaced(String),
}

pub enum Closer {
    /// A line that is indented no further than the opener, which had this indent.
    IndentOf(usize),
    /// A row of at least so many of these signs.
    Fence(String),
    /// The end tag of this name.
    Tag(String),
}

pub struct Opener {
    pub shape: Shape,
    pub title: String,
    /// `None` if it has no content.
    pub ending: Option<Closer>,
    /// What follows it on its line.
    pub rest: String,
    /// Its name, if we can only guess what it does.
    pub unknown: Option<String>,
}

impl Closer {
    pub fn is(&self, line: &str) -> bool {
        match self {
            Self::IndentOf(_) => false,
            Self::Fence(fence) => {
                line.starts_with(fence) && line.chars().all(|c| fence.contains(c))
            }
            Self::Tag(_) => self.text_before(line) == Some(""),
        }
    }

    /// The text of a line that ends with the end tag.
    pub fn after_text<'a>(&self, line: &'a str) -> Option<&'a str> {
        self.text_before(line).filter(|before| !before.trim().is_empty())
    }

    fn text_before<'a>(&self, line: &'a str) -> Option<&'a str> {
        let Self::Tag(name) = self else { return None };
        let tag = Tag::all(line).last()?;
        let ends = tag.is_end && tag.name == name && tag.span.end == line.trim_end().len();
        ends.then(|| &line[..tag.span.start])
    }
}

impl Opener {
    pub fn new(shape: Shape, title: &str, ending: Option<Closer>) -> Self {
        let title = title.trim().trim_matches('"').to_owned();
        Self { shape, title, ending, rest: String::new(), unknown: None }
    }

    /// By the name that generators give it.
    pub fn named(name: &str, title: &str, ending: Option<Closer>) -> Self {
        let lower = name.to_lowercase().replace(['-', '_'], "");
        let shape = match &*lower {
            "details" | "dropdown" | "toggle" | "expand" | "collapse" | "collapsible"
            | "accordion" => Shape::Fold,
            "tab" | "tabs" | "tabitem" | "tabset" | "tabpane" | "codegroup" | "codetabs"
            | "steps" | "step" | "columns" | "raw" | "container" | "accordiongroup" => Shape::Plain,
            _ => match alert_of(&lower) {
                Some(alert) => Shape::Alert(alert),
                None => {
                    return Self {
                        unknown: Some(name.into()),
                        ..Self::new(Shape::Plain, title, ending)
                    };
                }
            },
        };
        let title = match &*lower {
            "versionadded" => format!("Added in version {title}"),
            "versionchanged" => format!("Changed in version {title}"),
            "versionremoved" => format!("Removed in version {title}"),
            "deprecated" if !title.is_empty() => format!("Deprecated since version {title}"),
            "example" | "deprecated" | "bug" | "details" if title.is_empty() => {
                lower[..1].to_uppercase() + &lower[1..]
            }
            _ => title.to_owned(),
        };
        Self::new(shape, &title, ending)
    }
}

/// `below` loses the lines that belong to the opener.
pub fn read(line: &str, below: &mut VecDeque<String>) -> Option<Opener> {
    indented(line)
        .or_else(|| directive(line, below))
        .or_else(|| fenced(line))
        .or_else(|| statement(line, below))
}

/// MkDocs: `!!! tip "Title"`, `??? note` and `=== "Tab"`.
fn indented(line: &str) -> Option<Opener> {
    let found = regex!(r#"^(?:(!!!|\?\?\?\+?) *([A-Za-z][\w-]*)[\w -]*?|===[+!]*)(?: +(".*"))?$"#)
        .captures(line)?;
    let title = found.get(3).map_or("", |title| title.as_str());
    let ending = Some(Closer::IndentOf(0));
    let Some(name) = found.get(2).map(|name| name.as_str()) else {
        return (!title.is_empty()).then(|| Opener::new(Shape::Plain, title, ending));
    };
    // `!!! note Some words` has a title too.
    let title = if title.is_empty() { line[found.get(2)?.end()..].trim() } else { title };
    let title = if ["inline", "inline end"].contains(&title) { "" } else { title };
    Some(match alert_of(name) {
        _ if &found[1] != "!!!" => {
            Opener::new(Shape::Fold, if title.is_empty() { name } else { title }, ending)
        }
        Some(_) => Opener::named(name, title, ending),
        None => {
            Opener::new(Shape::Alert("NOTE"), if title.is_empty() { name } else { title }, ending)
        }
    })
}

/// MyST: a fence that is tagged `{name}`, with its options below.
fn directive(line: &str, below: &mut VecDeque<String>) -> Option<Opener> {
    let found = regex!(r"^(```+|:::+|~~~+) ?\{([a-z][\w:-]*)\} *(.*)$").captures(line)?;
    let (name, argument) = (&found[2], &found[3]);
    let ending = Some(Closer::Fence(found[1].to_owned()));
    let option = regex!(r"^\s*:([\w-]+):(?: +(.*))?$");
    let mut caption = String::new();
    while let Some(found) = below.front().and_then(|next| option.captures(next)) {
        if ["caption", "alt"].contains(&&found[1]) {
            caption = found.get(2).map_or("", |text| text.as_str()).to_owned();
        }
        below.pop_front();
    }
    let opener = Opener::named(name, argument, ending);
    Some(match name {
        "code" | "code-block" | "sourcecode" | "code-cell" => {
            Opener::new(Shape::Code(fence_info(argument).0), &caption, opener.ending)
        }
        "image" | "figure" => {
            Opener::new(Shape::Replaced(format!("![{caption}](<{argument}>)")), "", opener.ending)
        }
        // A project's own directive mostly holds code, which is also the safe way to show it.
        _ if opener.unknown.is_some() && !line.starts_with(':') => {
            Opener { shape: Shape::Code(String::new()), ..opener }
        }
        // These have no title, so their text may start on this line.
        _ if alert_of(name).is_some()
            && !regex!("^(?:admonition|version|depre)").is_match(name) =>
        {
            Opener { title: String::new(), rest: argument.to_owned(), ..opener }
        }
        _ => opener,
    })
}

/// Docusaurus and VitePress: `:::tip Title`. Nuxt: `::tip{title="Title"}`. MkDocs: `/// tip | Title`.
fn fenced(line: &str) -> Option<Opener> {
    let found = regex!(r"^(:::+ *|::|///+ )([a-z][\w-]*)(?:\[(.*)\])?(\{.*\})?(?: +\|? *(.*))?$")
        .captures(line)?;
    let text = |group| found.get(group).map_or("", |text| text.as_str());
    let mut opener = Opener::named(&found[2], "", Some(Closer::Fence(found[1].trim().to_owned())));
    // Two colons or three slashes open other things too, like a line of C++ or Rust.
    if !line.starts_with(":::") && opener.unknown.is_some() && !text(5).is_empty() {
        return None;
    }
    let title = [text(3), text(5)].into_iter().find(|title| !title.is_empty());
    let title = title.or_else(|| attribute(text(4), &["title", "label"]));
    if let Some(title) = title {
        opener = Opener::named(&found[2], title, opener.ending);
    }
    if let Some(url) = attribute(text(4), &["to", "href"]).filter(|_| &found[2] == "read-more") {
        let link = format!("[{}](<{url}>)", title.unwrap_or("Read more"));
        return Some(Opener::new(Shape::Replaced(link), "", opener.ending));
    }
    Some(opener)
}

/// What shows nothing: MDX's `import` and `export`, MyST's `(target)=`, and a table of contents.
fn statement(line: &str, below: &mut VecDeque<String>) -> Option<Opener> {
    let replaced = |markdown: String| Some(Opener::new(Shape::Replaced(markdown), "", None));
    if let Some(found) = regex!(r"^\(([\w.:/ -]+)\)=$").captures(line) {
        return replaced(anchor(&found[1]));
    }
    if regex!(r"(?i)^(?:\[\[?_?toc_?\]?\]|\{:\s*[^}]*\})$").is_match(line) {
        return replaced(String::new());
    }
    let import = regex!(r#"^import (?:[\w{}\s,*]+ from )?['"][^'"]+['"];?$"#);
    if import.is_match(line) {
        return replaced(String::new());
    }
    if line == "import {" {
        joined(line, below, |text| import.is_match(text))?;
        return replaced(String::new());
    }
    None
}

pub fn anchor(id: &str) -> String {
    format!("<a id=\"{}\"></a>", escape(id))
}

/// `line` with as many from `below` as make it whole.
pub fn joined(
    line: &str,
    below: &mut VecDeque<String>,
    is_whole: impl Fn(&str) -> bool,
) -> Option<String> {
    let mut text = line.to_owned();
    for taken in 0..=below.len().min(STATEMENT_LINES) {
        if is_whole(&text) {
            below.drain(..taken);
            return Some(text);
        }
        text = format!("{text} {}", below.get(taken)?.trim());
    }
    None
}

/// The language and the title, from what follows a fence.
pub fn fence_info(info: &str) -> (String, Option<String>) {
    let bracketed = || Some(regex!(r" \[([^\]]+)\]").captures(info)?.get(1)?.as_str());
    let bare = || Some(regex!(r"^(?i:error)|^\w+ ([^={}]+)$").captures(info)?.get(1)?.as_str());
    let is_option = |title: &&str| regex!("^(?:[a-z]+[A-Z]\\w*|[a-z_-]+)$").is_match(title);
    let title = attribute(info, &["title", "filename"]).or_else(bracketed);
    let title = title.or_else(|| bare().filter(|title| !is_option(title)));
    let language = regex!(r"^[\s{.]*([\w+#-]+)(?:$|[\s{},:\[])").captures(info);
    // A message that was typed on the fence's own line stays there.
    let language = match language {
        Some(found) if found[1].eq_ignore_ascii_case("error") => info.to_owned(),
        found => found.map(|found| found[1].to_owned()).unwrap_or_default(),
    };
    (language, title.map(String::from))
}
