//! Faults that only show when entries are seen together, or against the world outside the book.

pub mod addresses;
mod consistency;
pub mod drift;
pub mod messages;
pub mod missing;
pub mod trust;

use rayon::prelude::*;

use crate::book::Book;
use crate::fault::Fault;

/// The checks of every build. They are quick, and do not read the clock.
pub fn book(book: &Book) -> Vec<Fault> {
    let mut faults = addresses::clashes(book);
    faults.par_extend(book.entries.par_iter().flat_map_iter(|one| consistency::entry(book, one)));
    faults
}
