//! Finds known messages in a passage of a paste. Search is turned around: each message is a query,
//! and the paste is the document, so the answer can be "none" and a long log does not drown it.
//!
//! `search` takes each `pattern` whose `anchors` the passage has through `prefilter`, `align`, `judge`
//! and `values`. Those have twins in `web/engine/matcher/`, take their numbers from `rules`, use
//! integers only, and are held equal by a differential test.

mod align;
pub mod anchors;
pub mod contrast;
pub mod findings;
pub mod judge;
mod occurrence;
pub mod passage;
pub mod pattern;
mod phrases;
mod prefilter;
pub mod quotes;
pub mod rules;
pub mod search;
pub mod values;
