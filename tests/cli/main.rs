//! Tests of the real binary, each in a fresh folder. `support` has the driver.

// A test reports a failure by panicking, in its helpers too.
#![allow(clippy::unwrap_used, clippy::panic)]

#[cfg(unix)]
mod action;
mod addresses;
mod archives;
mod build;
mod check;
mod comments;
mod dialects;
mod docs_properties;
mod drift;
mod encodings;
mod follow;
mod formats;
mod front_matter;
mod highlighting;
mod import;
mod import_messages;
mod index;
mod languages;
mod layers;
mod likely;
mod limits;
mod links;
mod llms;
mod lookup;
mod loopback;
mod manual;
mod markdown;
mod matching;
mod output;
#[cfg(unix)]
mod own_files;
mod pastes;
mod plain_entries;
mod private;
mod properties;
mod prose_answers;
mod ranking;
mod reading;
mod replay;
mod rules;
#[cfg(unix)]
mod run;
mod search;
mod serve;
mod shared_machines;
mod show;
mod site_lookup;
mod sites_variable;
mod starting;
mod support;
mod table;
mod teach;
mod transcripts;
mod translations;
mod triage;
mod triage_files;
mod unexplained;
mod upkeep;
mod values;
#[cfg(unix)]
mod verify;
mod whole_values;
#[cfg(unix)]
mod workflows;
