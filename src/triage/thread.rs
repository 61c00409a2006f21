//! The texts of an issue that are looked up. Each starts like the one before, so a line keeps its number.

use std::collections::HashSet;

use pulldown_cmark::{Event, Tag};

use super::export::Issue;
use crate::markdown::parser;
use crate::output::{table, usage};
use crate::prose::messages::lines::is_sure_complaint;
use crate::text::{one_line, regex};

pub struct Thread {
    /// The title and the body, as the workflow for new issues reads them.
    pub opening: String,
    /// With what people have added in comments.
    pub whole: String,
    /// Only what programs printed, with nobody's name. Other lines are empty.
    pub output: String,
}

impl Thread {
    pub fn of(issue: &Issue) -> Self {
        let lines = |text: &str| String::from_iter(text.lines().flat_map(|line| [line, "\n"]));
        let mut posts = vec![format!("{}\n\n", issue.title), lines(&issue.body)];
        let opening = posts.concat();
        let mut earlier = words(&opening);
        for comment in &issue.comments {
            // People also set an error off as a quote, so only a repeat is left out.
            let is_repeat =
                |line: &&str| line.trim_start().starts_with('>') && earlier.contains(&words(line));
            if !comment.is_aside {
                let own = comment.body.lines().filter(|line| !is_repeat(line));
                posts.push(format!("\n{}\n", Vec::from_iter(own).join("\n")));
            }
            earlier += &words(&comment.body);
        }
        let output = String::from_iter(posts.iter().map(|post| printed(post)));
        Self { opening, whole: posts.concat(), output: without_names(&output, issue) }
    }
}

fn words(text: &str) -> String {
    one_line(&text.replace('>', " "))
}

/// The lines of its blocks of code, and those outside them that can only be a program's.
fn printed(post: &str) -> String {
    let blocks = parser(post)
        .into_offset_iter()
        .filter(|(event, _)| matches!(event, Event::Start(Tag::CodeBlock(_))));
    let mut blocks = blocks.map(|(_, span)| span).peekable();
    let is_personal =
        regex!(r"(?i)(?:^|\s)(?:I|I'm|I've|my|me|we|our|thanks|anyone|@\w+)(?:$|[\s,.!])|\?$");
    let mut output = String::new();
    let mut end = 0;
    for typed in post.split_inclusive('\n') {
        let start = end;
        end += typed.len();
        while blocks.next_if(|block| block.end <= start).is_some() {}
        let line = regex!(r"^(?:> ?)+").replace(typed.trim_end(), "");
        if blocks.peek().is_some_and(|block| block.start < end) {
            output += if regex!(r"^\s*(?:```|~~~)").is_match(&line) { "" } else { &line };
        } else {
            let line = line.trim_matches('`');
            let kind = table::kind(table::unstamped(line));
            // "Error in the log every day" may be anybody's words.
            let is_printed = (is_sure_complaint(line) && line.contains([':', ']']))
                || (kind.is_detail() && line.starts_with([' ', '\t']));
            output += if is_printed && !is_personal.is_match(line) { line } else { "" };
        }
        output.push('\n');
    }
    output
}

/// A login is often a part of a path or a prompt too. One that is a word of messages must stay.
fn without_names(output: &str, issue: &Issue) -> String {
    let authors = issue.comments.iter().map(|comment| &comment.author).chain([&issue.author]);
    let names: HashSet<_> =
        authors.map(|name| name.to_lowercase()).filter(|name| !usage::is_known(name)).collect();
    let hide = |word: &regex::Captures| match names.contains(&word[0].to_lowercase()) {
        true => "<user>".to_owned(),
        false => word[0].to_owned(),
    };
    regex!(r"[\w-]+").replace_all(output, hide).into_owned()
}
