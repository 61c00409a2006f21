//! Shares work among the threads.
//!
//! rayon's iterators are compiled anew for each place that uses them, which came to a tenth of this
//! crate. So all parallel loops go through one.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

/// Items differ in size, so a thread takes no more than this share of them at a time.
const SHARES: usize = 1024;

/// The results are in the order of the items.
pub fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    // The one loop knows only positions. The locks, which no two threads share, let it move values.
    let slots: Vec<_> = items.into_iter().map(|item| Mutex::new((Some(item), None))).collect();
    for_each_position(slots.len(), &|at| {
        let (item, result) = &mut *slots[at].lock().unwrap_or_else(PoisonError::into_inner);
        *result = item.take().map(&work);
    });
    let mut results = Vec::with_capacity(slots.len());
    results.extend(slots.into_iter().filter_map(|slot| slot.into_inner().ok()?.1));
    results
}

pub fn for_each<T: Send>(items: impl IntoIterator<Item = T>, work: impl Fn(T) + Sync) {
    map(items, work);
}

/// All results, or the error of the first item that failed. A failure does not stop the others.
pub fn try_map<T: Send, R: Send, E: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    map(items, work).into_iter().collect()
}

fn for_each_position(count: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().with_max_len(count / SHARES + 1).for_each(work);
}
