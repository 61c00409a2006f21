//! What other generators hide, as comments of ours, which stay in an entry's file and reach no site.

use pulldown_cmark::{Event, Tag};

use crate::markdown::edits::Edits;
use crate::markdown::{hidden, parser};
use crate::text::{one_line, regex};

pub fn convert(markdown: &str) -> String {
    let forms = regex!(concat!(
        // Liquid, kramdown, Hugo, MDX, Obsidian, and Jinja, where `{#name}` is a heading's id.
        r"(?s)\{%-? *comment *-?%\}(.*?)\{%-? *endcomment *-?%\}|\{%-? *#(.*?)%\}",
        r"|\{::comment\}(.*?)\{:/(?:comment)?\}",
        r"|\{\{[<%] *comment *[>%]\}\}(.*?)\{\{[<%] */ *comment *[>%]\}\}|\{\{-? */\*(.*?)\*/ *-?\}\}",
        r"|\{\s*/\*(.*?)\*/\s*\}|(?:^|\s)%%(\s.*?\s)%%|\{#-?(\s.*?)#\}",
        // What runs or styles, and is no text.
        r"|(?i:<script\b(.*?)</script>|<style\b(.*?)</style>)|(?m:^export (?:const|let|function|default) (.*?)\n$)",
        // MyST. A note to do is shown only in a draft of the site.
        r"|(?m)^(?:```|:::)\{todo\}(.*?)^(?:```|:::)$|^%( [^\n]*)"
    ));
    let is_myst =
        regex!(r"(?m)^(?:```+|:::+)\{[a-z-]+\}|^\([\w.:-]+\)=$|\{[a-z]+\}`").is_match(markdown);
    let is_code = |event: &Event| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_)));
    let events = parser(markdown).into_offset_iter();
    let code = Vec::from_iter(events.filter(|(event, _)| is_code(event)).map(|(_, span)| span));
    let mut edits = Edits::default();
    let mut from = 0;
    while let Some(found) = forms.captures_at(markdown, from) {
        let typed = found.get_match().as_str().trim_start();
        let span = found.get_match().end() - typed.len()..found.get_match().end();
        let before = code.partition_point(|code| code.start < span.start).checked_sub(1);
        if let Some(code) = before.map(|at| &code[at]).filter(|code| code.end > span.start) {
            from = code.end;
            continue;
        }
        from = span.end;
        let text = found.iter().skip(1).flatten().next().map_or("", |text| text.as_str());
        // Docusaurus gives a heading its id in a comment.
        let is_id = regex!(r"^ *#\S+ *$").is_match(text);
        if !is_id && (is_myst || !typed.starts_with("% ")) {
            edits.replace(span, comment(text));
        }
    }
    // A heading in a hidden element would otherwise start an entry.
    for span in hidden::html(markdown).filter(|span| !markdown[span.clone()].starts_with("<!--")) {
        edits.replace(span.clone(), comment(&markdown[span]));
    }
    edits.apply(markdown, &(0..markdown.len()))
}

/// On one line, so that no blank line can end it.
fn comment(text: &str) -> String {
    format!("<!-- {} -->", one_line(text).replace("--", "- -"))
}
