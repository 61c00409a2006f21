//! HTML typed into Markdown. Harmless tags work; any other `<word>` is shown as the text it is.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::LazyLock;

use super::html::{HtmlTag, Piece, Used, pieces, push_escaped};

const VOID: [&str; 4] = ["br", "hr", "img", "wbr"];
/// The next of their kind ends these, so they do not nest.
const SELF_ENDING: [&str; 4] = ["p", "li", "td", "tr"];
const PAIRED: &str = "a abbr b blockquote caption center cite code dd del details div dl dt em figcaption \
    figure h1 h2 h3 h4 h5 h6 i ins kbd li mark ol p picture pre q s samp small span strong sub summary sup \
    table tbody td tfoot th thead tr tt u ul var";

fn is_allowed(name: &str) -> bool {
    VOID.contains(&name) || PAIRED.split(' ').any(|tag| tag == name)
}

impl HtmlTag {
    /// `<source>` alone is a word, as in `cp <source> <target>`.
    pub fn is_void(&self) -> bool {
        VOID.contains(&&*self.name) || (self.name == "source" && self.attribute("srcset").is_some())
    }

    /// Leaves those that [`sanitise`] would.
    pub fn drop_unused_attributes(&mut self) {
        type Names = HashSet<&'static str>;
        static KEPT: LazyLock<(Names, HashMap<&str, Names>)> = LazyLock::new(|| {
            (cleaner().clone_generic_attributes(), cleaner().clone_tag_attributes())
        });
        let (of_all, by_tag) = &*KEPT;
        let own = by_tag.get(&*self.name);
        self.attributes.retain(|(name, _)| {
            of_all.contains(&**name) || own.is_some_and(|own| own.contains(&**name))
        });
    }
}

/// What a reader sees of a piece of raw HTML.
pub fn visible_text(html: &str) -> String {
    let shown = |(piece, span): (Piece, Range<usize>)| match piece {
        Piece::Comment => " ",
        Piece::Tag(tag) if is_allowed(&tag.name) || tag.is_void() => " ",
        Piece::Tag(_) | Piece::Text => &html[span],
    };
    pieces(html).into_iter().map(shown).collect()
}

/// The raw HTML of one text.
pub struct RawHtml {
    /// `<table>` in "drop <table> first" is a word, since nothing closes it.
    closed: HashSet<String>,
    open: usize,
    /// Whether any tag was let through, so that the result must be sanitised.
    pub used: bool,
    pub deepest: usize,
    /// Inside a link or code, where a web address is only text.
    pub is_verbatim: bool,
}

impl RawHtml {
    pub fn new(markdown: &str) -> Self {
        let mut closed = HashSet::new();
        if markdown.contains("</") {
            let ends = super::html_tags(markdown).into_iter().filter(|(tag, _)| tag.is_end);
            closed.extend(ends.map(|(tag, _)| tag.name));
        }
        Self { closed, open: 0, used: false, deepest: 0, is_verbatim: false }
    }

    /// Escapes what is not a harmless tag, drops comments, and passes addresses through `resolve`.
    pub fn filter(&mut self, html: &str, mut resolve: impl FnMut(&str, Used) -> String) -> String {
        let mut filtered = String::new();
        for (piece, span) in pieces(html) {
            match piece {
                Piece::Comment => {}
                // Character references in it stay as they are.
                Piece::Text => filtered.push_str(&html[span].replace('<', "&lt;")),
                Piece::Tag(mut tag) if self.is_meant(&tag) => {
                    self.count(&tag);
                    tag.change_addresses(&mut resolve);
                    filtered.push_str(&tag.to_html());
                }
                Piece::Tag(_) => push_escaped(&mut filtered, &html[span]),
            }
        }
        filtered
    }

    pub fn is_meant(&self, tag: &HtmlTag) -> bool {
        tag.is_void() || (is_allowed(&tag.name) && self.closed.contains(&tag.name))
    }

    fn count(&mut self, tag: &HtmlTag) {
        self.used = true;
        if ["a", "code", "pre", "samp"].contains(&&*tag.name) {
            self.is_verbatim = !tag.is_end;
        }
        if tag.is_end {
            self.open = self.open.saturating_sub(1);
        } else if !tag.is_void() && !SELF_ENDING.contains(&&*tag.name) {
            self.open += 1;
        }
        self.deepest = self.deepest.max(self.open);
    }
}

/// Balances tags, and removes handlers and styles. An address stays only with one of `schemes`,
/// which are those of the links that were found fit.
pub fn sanitise(html: &str, schemes: &HashSet<String>) -> String {
    cleaner().url_schemes(schemes.iter().map(String::as_str).collect()).clean(html).to_string()
}

fn cleaner<'a>() -> ammonia::Builder<'a> {
    let mut cleaner = ammonia::Builder::default();
    cleaner
        .add_tags(["tfoot", "picture", "source"])
        .add_generic_attributes(["id", "class", "role", "aria-label"])
        .add_tag_attributes("a", ["name"])
        .add_tag_attributes("div", ["tabindex"])
        .add_tag_attributes("details", ["open"])
        .add_tag_attributes("img", ["srcset"])
        .add_tag_attributes("source", ["srcset", "media", "type"])
        .link_rel(None);
    cleaner
}
