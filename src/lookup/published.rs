//! Reads a site's `entries.json`, for a lookup that has no sources.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;

use crate::book::{Entry, FORMAT, Message, Products, address};
use crate::limits::MESSAGE_BYTES;
use crate::text::printable;

pub const FILE: &str = "entries.json";

/// Keys that a later release adds are ignored.
#[derive(Deserialize)]
pub struct Published {
    #[serde(default)]
    pub base_url: Option<String>,
    #[serde(default)]
    pub report_url: Option<String>,
    #[serde(default)]
    pub language: String,
    #[serde(default)]
    pub products: Products,
    #[serde(default)]
    pub noise: Vec<Message>,
    pub entries: Vec<Entry>,
}

/// The file may be anyone's, so its text is cleaned and its limits held as for a book's own.
pub fn read(bytes: &[u8]) -> Result<Published> {
    let not_ours = "it is not the entries.json of a fixbook site";
    let text = crate::encoding::decode(bytes).text;
    let mut json: Value = serde_json::from_str(&text).context(not_ours)?;
    let format = json["format"].as_u64().context(not_ours)?;
    ensure!(
        format <= FORMAT,
        "it has format {format}, and this fixbook reads up to format {FORMAT}; upgrade fixbook"
    );
    clean(&mut json);
    let mut published: Published = serde_json::from_value(json).context(not_ours)?;
    published.base_url.take_if(|url| !address::is_web(url));
    published.report_url.take_if(|url| !address::is_web(url) && !url.starts_with("mailto:"));
    let is_short = |message: &Message| {
        let translations = message.translations.iter().map(|translation| &translation.text);
        translations.chain([&message.text.text]).all(|text| text.len() <= MESSAGE_BYTES)
    };
    let mut messages =
        published.entries.iter().flat_map(|entry| &entry.errors).chain(&published.noise);
    ensure!(messages.all(is_short), "a message in it is over the limit of {MESSAGE_BYTES} bytes");
    for entry in &mut published.entries {
        entry.documented_at.take_if(|url| address::scheme(url).is_some() && !address::is_web(url));
        if !entry.is_elsewhere() {
            entry.url = address::entry_url(&entry.id);
        }
    }
    Ok(published)
}

fn clean(json: &mut Value) {
    match json {
        Value::String(text) => *text = printable(text).into_owned(),
        Value::Array(items) => items.iter_mut().for_each(clean),
        Value::Object(map) => {
            map.values_mut().for_each(clean);
            *map = std::mem::take(map)
                .into_iter()
                .map(|(key, value)| (printable(&key).into_owned(), value))
                .collect();
        }
        _ => {}
    }
}
