//! What themes build from plain elements: boxes of advice, tabs and folds.

use scraper::ElementRef;

use super::blocks::prefixed;
use super::inline::Inline;
use super::{Converter, has_class, selector, text_of};
use crate::markdown::inline_html;
use crate::other_docs::read::alerts::{alert_of, is_plain_title};

/// Beside one of these, another class gives the kind of the box.
const BOXES: [&str; 10] = [
    "admonition",
    "admonitionblock",
    "theme-admonition",
    "alert",
    "markdown-alert",
    "callout",
    "custom-block",
    "book-hint",
    "notice",
    "starlight-aside",
];

impl Converter {
    pub fn widget(&mut self, element: ElementRef) -> Option<String> {
        if element.value().name() == "details" {
            return Some(self.fold(element));
        }
        if let Some(alert) = alert(element) {
            return Some(self.advice(element, alert));
        }
        let label = self.bold_line(tab_label(element)?);
        Some([vec![label], self.blocks(element)].concat().join("\n\n"))
    }

    fn fold(&mut self, details: ElementRef) -> String {
        let summary = details.child_elements().find(|child| child.value().name() == "summary");
        let title = summary.map(|summary| self.one_line(summary, Inline::in_heading()));
        format!(
            "<details>\n<summary>{}</summary>\n\n{}\n\n</details>",
            inline_html(&title.unwrap_or_default()),
            self.blocks_without(details, summary).join("\n\n")
        )
    }

    fn advice(&mut self, element: ElementRef, alert: &str) -> String {
        let is_title = |first: &ElementRef| {
            let class = first.attr("class").unwrap_or_default().to_lowercase();
            class.contains("title") || class.contains("heading")
        };
        let title = element.child_elements().next().filter(is_title);
        let mut blocks = self.blocks_without(element, title);
        if let Some(title) = title.filter(|title| !is_plain_title(&text_of(*title))) {
            blocks.insert(0, self.bold_line(title));
        }
        prefixed(&format!("[!{alert}]\n{}", blocks.join("\n\n")), "> ", "> ")
    }
}

fn alert(element: ElementRef) -> Option<&'static str> {
    let classes = || element.value().classes();
    if has_class(element, &BOXES) {
        // `alert-warning`, `theme-admonition-tip`
        let kinds = classes().filter_map(|class| alert_of(class.rsplit('-').next()?));
        return kinds.min_by_key(|alert| *alert == "NOTE").or(Some("NOTE"));
    }
    let is_box = element.value().name() == "div" && classes().count() == 1;
    let is_layout =
        has_class(element, &["summary", "abstract", "question", "faq", "help", "example"]);
    classes().next().filter(|_| is_box && !is_layout).and_then(alert_of)
}

/// The label of a panel whose tabs stand in a row above it.
fn tab_label(panel: ElementRef<'_>) -> Option<ElementRef<'_>> {
    let is_panel = |element: &ElementRef| {
        element.attr("role") == Some("tabpanel")
            || has_class(*element, &["tabbed-block", "tab-pane"])
    };
    Some(panel).filter(is_panel)?;
    let position = panel.prev_siblings().filter_map(ElementRef::wrap).filter(is_panel).count();
    let mut sets = panel.ancestors().filter_map(ElementRef::wrap).take(2);
    let row = sets.find_map(|set| {
        set.select(selector!("[role=tablist], .tabbed-labels, .nav-tabs")).next()
    })?;
    row.child_elements().filter(|label| !text_of(*label).is_empty()).nth(position)
}
