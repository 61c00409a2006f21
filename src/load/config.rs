//! `fixbook.toml` into a [`Config`].

use std::path::Path;
use std::sync::Arc;

use super::fields::{Reader, items};
use super::node::Node;
use super::{keys, toml};
use crate::book::config::{COLOR, FILE, Product, Theme, language_tag};
use crate::book::{Config, FORMAT, Products, Text, address};
use crate::fault::Fault;
use crate::limits;
use crate::source::Source;
use crate::text::regex;

/// `None` if the file cannot be understood, since nothing else can be read without it.
pub fn read(root: &Path, faults: &mut Vec<Fault>) -> Option<Config> {
    let file = root.join(FILE);
    if file.symlink_metadata().is_err() {
        return Some(Config::default());
    }
    let source = Arc::new(Source::read(&file, FILE, limits::SOURCE_BYTES, faults)?);
    let node =
        toml::parse(&source, 0..source.text.len()).map_err(|fault| faults.push(fault)).ok()?;
    let mut reader = Reader { source: &source, faults };
    reader.known_format(&node)?;
    Some(Config { source: Arc::clone(&source), ..reader.config(&node) })
}

impl Reader<'_> {
    /// Comes before all else: a newer format's keys would only be noise.
    pub fn known_format(&mut self, root: &Node) -> Option<()> {
        let quiet = &mut Reader { source: self.source, faults: &mut Vec::new() };
        let Some(node) = quiet.open_fields(root, &["format"]).get("format") else {
            return Some(());
        };
        let format = self.number(Some(node))?;
        if format > FORMAT {
            let message = format!(
                "this file has format {format}, and this fixbook reads up to format {FORMAT}"
            );
            return self.error(&node.span, message, "upgrade fixbook");
        }
        Some(())
    }

    fn config(&mut self, node: &Node) -> Config {
        let fields = self.open_fields(node, keys::CONFIG);
        for key in &fields.foreign {
            let fault =
                self.source.warning("key", &key.span, format!("unknown key `{key}` is ignored"));
            self.faults.push(fault.help("keys of your own go under `[extra]`"));
        }
        let get = |key| fields.get(key);
        let defaults = Config::default();
        let retired = self.pairs(get("retired"), "`\"old-name\" = \"new-name\"` under `[retired]`");
        let products = self.pairs(get("products"), "`[products.mytool]`");
        Config {
            title: self.line(get("title")).map_or(defaults.title, String::from),
            description: self.line(get("description")).map(String::from),
            language: self
                .word(get("language"))
                .map_or(defaults.language, |typed| language_tag(&typed)),
            base_url: self.base_url(get("base_url")),
            content: self.content(get("content")).unwrap_or(defaults.content),
            output: self
                .word(get("output"))
                .map_or(defaults.output, |path| path.replace('\\', "/")),
            edit_url: self.url(get("edit_url")).map(String::from),
            report_url: self.url(get("report_url")).map(String::from),
            stale_after_days: self
                .number(get("stale_after_days"))
                .unwrap_or(defaults.stale_after_days),
            max_entry_bytes: self
                .number(get("max_entry_bytes"))
                .map_or(defaults.max_entry_bytes, |n| n as usize),
            declared_products: products.iter().map(|(key, _)| key.text.clone()).collect(),
            products: Products(
                products
                    .into_iter()
                    .map(|(key, node)| (key.text.clone(), self.product(key, node)))
                    .collect(),
            ),
            noise: self.messages(get("noise")),
            retired: (retired.into_iter())
                .filter_map(|(word, node)| Some((word.text.clone(), self.line(Some(node))?.text)))
                .collect(),
            theme: get("theme").map(|node| self.theme(node)).unwrap_or_default(),
            strings: self.strings(get("strings")),
            extra: self.extra(get("extra")),
            publish_extra: self.lines(get("publish_extra")).into_iter().map(String::from).collect(),
            source: defaults.source,
        }
    }

    /// With `/` between folders, and empty for the root itself.
    fn content(&mut self, node: Option<&Node>) -> Option<String> {
        let path = self.word(node)?.replace('\\', "/");
        if Path::new(&path).is_absolute() {
            return Some(path);
        }
        Some(address::join("", &path).unwrap_or_else(|| path.trim_end_matches('/').to_owned()))
    }

    fn base_url(&mut self, node: Option<&Node>) -> Option<String> {
        let url = self.word(node)?;
        if !regex!(r"^https?://[^/ ?#][^ ?#]*$").is_match(&url) {
            let help = "write it like \"https://example.org/faq/\", or leave it out";
            return self.error(&url.span, "`base_url` is not a full web address", help);
        }
        Some(format!("{}/", url.trim_end_matches('/')))
    }

    fn product(&mut self, key: &str, node: &Node) -> Product {
        let fields = self.fields(node, keys::PRODUCT);
        let mut detect = Vec::new();
        for pattern in self.lines(fields.get("detect")) {
            if pattern.matches("<version>").count() == 1 && pattern.len() > "<version>".len() {
                detect.push(pattern.text);
            } else {
                let message = "this needs `<version>` once, and some text beside it";
                self.error::<()>(&pattern.span, message, "write it like \"MyTool v<version>\"");
            }
        }
        Product {
            name: self.line(fields.get("name")).map_or(key.to_owned(), String::from),
            versions: items(fields.get("versions"))
                .filter_map(|v| self.version(Some(v)))
                .map(String::from)
                .collect(),
            detect,
            command: self.text(fields.get("command")).map(String::from),
            sources: self.lines(fields.get("sources")),
            languages: self.words(fields.get("languages")),
        }
    }

    fn theme(&mut self, node: &Node) -> Theme {
        let fields = self.fields(node, keys::THEME);
        let color = self.word(fields.get("color")).and_then(|color| {
            if regex!(COLOR).is_match(&color) {
                return Some(color.text);
            }
            self.error(&color.span, "expected a colour", "write it like \"#0b5cad\"")
        });
        Theme {
            logo: self.word(fields.get("logo")),
            logo_dark: self.word(fields.get("logo_dark")),
            color,
            footer: self.text(fields.get("footer")).map(Text::markdown),
        }
    }
}
