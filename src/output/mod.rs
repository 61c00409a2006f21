//! Reads what a program printed.

pub mod alarm;
mod automaton;
pub mod clean;
pub mod kinds;
pub mod lines;
mod names;
pub mod prefix;
pub mod shapes;
pub mod tokens;
pub mod usage;
pub mod values;
pub mod versions;
pub mod vocabulary;
