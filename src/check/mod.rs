//! Faults that only show when entries are seen together, or against the world outside the book.

pub mod addresses;
mod consistency;
pub mod messages;
pub mod trust;

use crate::book::Book;
use crate::fault::Fault;
use crate::parallel;

/// The checks of every build. They are quick, and do not read the clock.
pub fn book(book: &Book) -> Vec<Fault> {
    let mut faults = addresses::clashes(book);
    let of_entries = parallel::map(&book.entries, |entry| consistency::entry(book, entry));
    faults.extend(of_entries.into_iter().flatten());
    faults
}
