//! Finds known messages in a paste. Search is turned around: each message is a query, and the
//! paste is the document, so the answer can be "none" and a long log does not drown it.
//!
//! At build time, `reading` and `compile` turn messages into `pattern`s and pick their `anchors`.
//! A paste goes through `clean`, `tokens`, `passage`, `align`, `judge` and `values`, driven by
//! `scan`, and `unexplained` finds what is left. Those have twins in `web/engine/`, take their numbers from `rules`, use integers only,
//! and are held equal by a differential test.

pub mod alarm;
mod align;
pub mod anchors;
pub mod clean;
pub mod compile;
pub mod contrast;
pub mod detect;
pub mod findings;
mod footing;
mod gist;
pub mod judge;
pub mod lines;
mod occurrence;
mod passage;
pub mod pattern;
mod phrases;
pub mod quotes;
pub mod reading;
pub mod rules;
pub mod scan;
pub mod shapes;
pub mod stream;
pub mod tokens;
pub mod unexplained;
pub mod values;
pub mod vocabulary;
