//! Compares addresses in the docs.

use crate::book::address::{decode, scheme};
use crate::text::regex;

/// A page and a heading, in a form that is the same however its address was typed.
pub struct Place {
    page: String,
    fragment: String,
}

impl Place {
    pub fn of(url: &str) -> Self {
        let url =
            if scheme(url).is_some() { url.splitn(4, '/').nth(3).unwrap_or_default() } else { url };
        let (path, fragment) = url.split_once('#').unwrap_or((url, ""));
        let page = regex!(r"(?:(?:^|/)index)?(?:\.html?)?/?(?:\?.*)?$").replace(path, "");
        Self { page: format!("/{}", decode(&page)), fragment: decode(fragment) }
    }

    /// The docs may be published below any path, so only the end of a page's address can be compared.
    pub fn names(&self, section: &Self) -> bool {
        let is_home = section.page == "/" && !section.fragment.is_empty();
        self.fragment == section.fragment && (is_home || self.is_on_page_of(section))
    }

    pub fn is_on_page_of(&self, section: &Self) -> bool {
        self.page.ends_with(&section.page)
    }
}
