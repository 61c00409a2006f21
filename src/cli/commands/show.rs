//! `fixbook show`

use anyhow::{Result, bail};

use super::Status;
use super::books::{Books, Wants};
use crate::book::Entry;
use crate::cli::arguments::{Common, Show};
use crate::cli::print::{self, Format, entry, reading};
use crate::lookup::named;

pub fn run(common: &Common, options: &Show) -> Result<Status> {
    if common.format == Format::Github {
        bail!("show has no --format github; use text, json or markdown");
    }
    let books = Books::gather(common, &options.books.sites, Wants::ANSWERS).reported()?;
    let found = match named::find(&books.catalogs, &options.id) {
        Err(error) if error.is::<named::Missing>() && !books.are_incomplete() => {
            print::error(&error);
            return Ok(Status::Failure);
        }
        found => found?,
    };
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
            print::explanation(
                &reading::text(named.entry, &named.readings()?, &[]),
                common.format,
            )?;
        }
    }
    Ok(Status::Success)
}
