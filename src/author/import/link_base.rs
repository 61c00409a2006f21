//! Where the source's pages are on the web, given `--link-base`.

use unicode_normalization::UnicodeNormalization;
use url::Url;

use super::sources::Sources;
use crate::book::address::{name_of, url_of};
use crate::markdown::{headings, plain};
use crate::other_docs::Page;
use crate::other_docs::questions::Part;
use crate::text::regex;

/// How far above the sources its `conf.py` is looked for.
const SPHINX_DEPTH: usize = 3;

pub struct LinkBase {
    /// The address of the sources' folder.
    folder: Url,
    /// That of the one page, if it was given.
    page: Option<Url>,
    /// What a page's address has in place of `.md`. `None` on a site that shows sources.
    ending: Option<&'static str>,
    is_sphinx: bool,
    is_built: bool,
}

impl LinkBase {
    /// `base` is the address of the imported file or of its folder.
    pub fn new(base: &Url, sources: &Sources) -> Self {
        let path = base.path().trim_end_matches('/');
        let last = path.rsplit('/').next().unwrap_or_default();
        let first = sources.pages.first().map_or("", |page| &page.path);
        let names_page = sources.is_file
            && (regex!(r"\.[a-z]{2,4}$").is_match(last)
                || last.eq_ignore_ascii_case(&name_of(first)));
        let mut folder = base.clone();
        folder.set_path(&if names_page {
            path[..path.len() - last.len()].to_owned()
        } else {
            format!("{path}/")
        });
        let is_sphinx =
            sources.top.ancestors().take(SPHINX_DEPTH).any(|up| up.join("conf.py").is_file())
                || sources.pages.iter().any(|page| page.is_myst);
        let ending = if regex!(r"/(?:blob|tree|src)/|\.(?:md|rst|adoc)$").is_match(path) {
            None
        } else if is_sphinx || path.ends_with(".html") || regex!(r"\.(?:rst|adoc)$").is_match(first)
        {
            Some(".html")
        } else {
            Some("")
        };
        let page = names_page.then(|| base.clone());
        let is_sphinx = is_sphinx && ending.is_some();
        Self { folder, page, ending, is_sphinx, is_built: first.ends_with(".html") }
    }

    /// Only a built page, or a site that shows sources, leaves no doubt about an address.
    pub fn is_guess(&self) -> bool {
        self.ending.is_some() && !self.is_built
    }

    /// Of a link in the page at `from`.
    pub fn of_link(&self, from: &str, link: &str) -> Option<String> {
        let mut url = self.folder.join(&url_of(from)).ok()?.join(link).ok()?;
        if let Some(ending) = self.ending {
            let index = regex!(r"(?i)/(?:_?index|readme)\.(?:mdx?|markdown)$");
            let source = regex!(r"\.(?:mdx?|markdown|rst|adoc)$");
            let path = source.replace(&index.replace(url.path(), "/"), ending).into_owned();
            url.set_path(&path);
        }
        Some(url.into())
    }

    pub fn of_part(&self, page: &Page, part: &Part) -> Option<String> {
        // Sphinx's pages have an ending, unless each is a folder.
        let given = self.page.as_ref().map(Url::as_str);
        let given =
            given.filter(|url| !self.is_sphinx || url.ends_with('/') || url.ends_with(".html"));
        let address = given.map(String::from).or_else(|| self.of_link(&page.path, ""));
        let mut url = Url::parse(&address?).ok()?;
        let heading = part.heading.as_ref().filter(|_| part.topic.is_some());
        let id_of = if self.is_sphinx { id_in_sphinx } else { headings::id_of };
        let guess = heading.map(|heading| id_of(&plain(&format!("# {heading}"))));
        let has_own_ids = !regex!(r"\.(?:mdx?|markdown)$").is_match(&page.path);
        let is_own = |id: &&String| {
            has_own_ids || page.markdown[part.span.start..part.body.start].contains(id.as_str())
        };
        url.set_fragment(
            part.anchor.as_ref().filter(is_own).or(guess.as_ref()).map(String::as_str),
        );
        Some(url.into())
    }
}

/// Letters and digits of ASCII, from the first letter, with a dash for each run of anything else.
fn id_in_sphinx(heading: &str) -> String {
    let ascii = String::from_iter(heading.nfkd().filter(char::is_ascii)).to_lowercase();
    let dashed = regex!("[^a-z0-9]+").replace_all(&ascii, "-");
    dashed.trim_start_matches(|c: char| !c.is_alphabetic()).trim_end_matches('-').to_owned()
}
