//! `fixbook check`

use anyhow::Result;

use super::Status;
use crate::check::{addresses, drift, messages, missing, trust};
use crate::cli::arguments::{Check, Common};
use crate::cli::print;
use crate::cli::print::faults::Purpose;
use crate::cli::print::faults::{print, tally};
use crate::fault;
use crate::load::{self, program};
use crate::lookup::remote;
use crate::site;
use crate::text::count;

pub fn run(common: &Common, options: &Check) -> Result<Status> {
    let root = common.find_root()?;
    let mut faults = Vec::new();
    let published = options.against.as_deref().map(remote::read).transpose()?;
    let mut entries = 0;
    if let Some(book) = load::book(&root, &mut faults) {
        entries = book.entries.len() + book.unreadable.len();
        site::build(
            &book,
            &site::Highlighter::default(),
            &print::progress("Checking", book.entries.len()),
            &mut faults,
        )?;
        faults.extend(messages::look_up_all(&book)?);
        if let Some(strings) = program::all(&book, &mut faults) {
            faults.extend(drift::all(&book, &strings, &common.root_option()));
        }
        faults.extend(trust::evidence(&book, jiff::ZonedDateTime::now().date()));
        if let Some(published) = &published {
            faults.extend(addresses::lost(&book, published));
            faults.extend(missing::lost(&book, published)?);
        }
    }
    print(&faults, &root, common.format, Purpose::Result)?;
    print::note(format!(
        "Checked {}: {}.",
        count(entries, "entry"),
        tally(&faults).unwrap_or("no faults".into())
    ));
    Ok(if fault::any_from(options.strictness.failing_level(), &faults) {
        Status::Failure
    } else {
        Status::Success
    })
}
