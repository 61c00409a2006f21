//! Changes the addresses in Markdown, and leaves the rest as it was typed.

use std::ops::Range;

use pulldown_cmark::{Event, LinkType, Tag, TagEnd};

use super::edits::Edits;
use super::html::Used;
use super::{html_tags, parser};

/// `resolve` gets each address with its offset. Where it gives none, the link becomes text that
/// still shows the address.
pub fn change(
    markdown: &str,
    mut resolve: impl FnMut(usize, &str, Used) -> Option<String>,
) -> Edits {
    let mut edits = Edits::default();
    for Link { kind, url, title, span, text } in links(markdown) {
        let title = match &*title {
            "" => title,
            _ => format!(" \"{}\"", title.replace('"', "\\\"")),
        };
        let tail = text.end..span.end;
        let used =
            if markdown[span.clone()].starts_with('!') { Used::AsImage } else { Used::AsLink };
        match resolve(span.start, &url, used) {
            Some(same) if same == url && kind == LinkType::Inline => {}
            Some(new) if new.contains([' ', '(', ')']) => {
                edits.replace(tail, format!("](<{new}>{title})"))
            }
            Some(new) => edits.replace(tail, format!("]({new}{title})")),
            None => {
                edits.replace(span.start..text.start, "");
                edits.replace(tail, format!(" (`{url}`{title})"));
            }
        }
    }
    for (mut tag, span) in html_tags(markdown) {
        let typed = tag.attributes.clone();
        let mut dead = None;
        tag.change_addresses(|url, used| {
            resolve(span.start, url, used).unwrap_or_else(|| dead.insert(url.to_owned()).clone())
        });
        if let Some(url) = dead {
            tag.attributes
                .retain(|(name, _)| !["href", "src", "srcset", "title"].contains(&&**name));
            tag.attributes.push(("title".to_owned(), url));
        }
        if tag.attributes != typed {
            edits.replace(span, tag.to_html());
        }
    }
    edits
}

/// A text for a place away from its page: each address is changed, and stands in its own link.
pub fn moved(markdown: &str, mut resolve: impl FnMut(&str, Used) -> String) -> String {
    let mut edits = change(markdown, |_, url, used| Some(resolve(url, used)));
    if markdown.contains("]:") {
        for (_, definition) in parser(markdown).reference_definitions().iter() {
            edits.replace(definition.span.clone(), "");
        }
    }
    edits.apply(markdown, &(0..markdown.len()))
}

/// A link or image in Markdown.
struct Link {
    kind: LinkType,
    url: String,
    title: String,
    span: Range<usize>,
    /// What stands between its square brackets.
    text: Range<usize>,
}

fn links(markdown: &str) -> Vec<Link> {
    let mut links = Vec::new();
    if !markdown.contains('[') {
        return links;
    }
    let mut open = Vec::new();
    // The end of the latest thing that was read, and so of the text of a link that ends next.
    let mut reached = 0;
    for (event, span) in parser(markdown).into_offset_iter() {
        match event {
            Event::Start(
                Tag::Link { link_type: kind, dest_url, title, .. }
                | Tag::Image { link_type: kind, dest_url, title, .. },
            ) => {
                reached = span.start + markdown[span.clone()].find('[').map_or(0, |at| at + 1);
                let text = reached..reached;
                open.push(Link {
                    kind,
                    url: dest_url.into_string(),
                    title: title.into_string(),
                    span,
                    text,
                });
            }
            Event::Start(_) => {}
            Event::End(TagEnd::Link | TagEnd::Image) => {
                let Some(mut link) = open.pop() else { continue };
                let text_end = reached.clamp(link.text.start, span.end);
                link.text.end = text_end + markdown[text_end..span.end].find(']').unwrap_or(0);
                // The parser leaves the `[]` of a collapsed reference out of the link.
                if link.kind == LinkType::Collapsed && markdown[span.end..].starts_with("[]") {
                    link.span.end += "[]".len();
                }
                links.push(link);
                reached = span.end;
            }
            _ => reached = span.end,
        }
    }
    links.retain(|link| !matches!(link.kind, LinkType::Autolink | LinkType::Email));
    links
}
