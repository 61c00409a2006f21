//! The book as every template sees it, under the name `site`.

use serde::Serialize;

use super::theme::logo_path;
use crate::book::config::blank_report_url;
use crate::book::topics::Lists;
use crate::book::{Book, address};
use crate::site::files::Files;

#[derive(Serialize)]
pub struct SiteView<'a> {
    title: &'a str,
    description: Option<&'a str>,
    language: &'a str,
    extra: &'a serde_json::Map<String, serde_json::Value>,
    report_url: Option<String>,
    report_form: Option<&'a str>,
    stale_after_days: u64,
    logo: Option<String>,
    logo_dark: Option<String>,
    footer_html: Option<String>,
    has_custom_css: bool,
    has_tags: bool,
    has_versions: bool,
    count: usize,
    products: Vec<ProductView<'a>>,
    /// In the address of each script and style, so that a browser never keeps yesterday's.
    assets: String,
}

#[derive(Serialize)]
struct ProductView<'a> {
    key: &'a str,
    name: &'a str,
    versions: &'a [String],
    command: Option<&'a str>,
}

impl<'a> SiteView<'a> {
    pub fn new(
        book: &'a Book,
        lists: &Lists,
        statics: &Files,
        footer_html: Option<String>,
    ) -> Self {
        let config = &book.config;
        let products = config.products.0.iter().map(|(key, product)| ProductView {
            key,
            name: &product.name,
            versions: &product.versions,
            command: product.command.as_deref(),
        });
        let logo_url = |logo| address::url_of(logo_path(logo));
        let mut assets = xxhash_rust::xxh3::Xxh3::new();
        for (path, bytes) in statics {
            if path.ends_with(".js") || path.ends_with(".css") {
                assets.update(bytes);
            }
        }
        Self {
            title: &config.title,
            description: config.description.as_deref(),
            language: &config.language,
            extra: &config.extra,
            report_url: config.report_url.as_deref().map(blank_report_url),
            report_form: config.report_url.as_deref(),
            stale_after_days: config.stale_after_days,
            logo: config.theme.logo.as_deref().map(logo_url),
            logo_dark: config.theme.logo_dark.as_deref().map(logo_url),
            footer_html,
            has_custom_css: statics.contains_key("custom.css"),
            has_tags: !lists.tags.is_empty(),
            has_versions: book.entries.iter().any(|entry| !entry.affects.is_empty()),
            count: book.entries.len(),
            products: products.collect(),
            assets: format!("{:08x}", assets.digest() as u32),
        }
    }
}
