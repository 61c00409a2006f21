//! `fixbook show`

use anyhow::{Result, bail};

use super::Status;
use super::books::{Books, Wants};
use crate::book::Entry;
use crate::cli::arguments::{Common, Show};
use crate::cli::print::{self, Format, entry};
use crate::lookup::named;

pub fn run(common: &Common, options: &Show) -> Result<Status> {
    if common.format == Format::Github {
        bail!("show has no --format github; use text, json or markdown");
    }
    let books = Books::gather(common, &options.books.sites, Wants::ANSWERS).reported()?;
    let found = named::find(&books.catalogs, &options.id)?;
    if found.is_empty() {
        print::error(&missing(&books, &options.id));
        return Ok(if books.are_incomplete() { Status::Trouble } else { Status::Failure });
    }
    for (at, named) in found.iter().enumerate() {
        let (card, gap) = (named.card(), if at == 0 { "" } else { "\n" });
        match common.format {
            Format::Json => print::json(&Entry { url: card.url, ..named.entry.clone() })?,
            Format::Markdown => {
                print::result(&format!("{gap}{}", entry::markdown(named.entry, &card)))?
            }
            _ => print::result(&format!("{gap}{}", entry::text(named.entry, &card)))?,
        }
        if options.explain {
            print::explanation(&entry::readings(named.entry, &named.readings()?), common.format)?;
        }
    }
    Ok(Status::Success)
}

pub fn missing(books: &Books, id: &str) -> anyhow::Error {
    match named::meant(&books.catalogs, id) {
        Some(meant) => anyhow::anyhow!("there is no entry `{id}`; did you mean `{meant}`?"),
        None => anyhow::anyhow!("there is no entry `{id}`; `lookup` finds one by its words"),
    }
}
