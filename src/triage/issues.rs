//! Replays a tracker: looks up each issue of its exports, and keeps the comment that it would have got.

use std::collections::HashSet;
use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::export::{self, Issue};
use super::read::{LogContents, ScannedLog, contents};
use super::thread::Thread;
use crate::book::version::Versions;
use crate::logs;
use crate::lookup::answer::Answer;
use crate::lookup::{self, Catalog};
use crate::scan::{self, Beside};

/// Enough to share among threads.
const ISSUES_AT_ONCE: usize = 256;

#[derive(Default)]
pub struct Replay {
    pub logs: Vec<ScannedLog>,
    pub issues: usize,
    pub replies: Vec<Reply>,
    /// They are left out, since a report is passed around and a draft is published.
    pub confidential: usize,
}

pub struct Reply {
    pub address: String,
    /// As Markdown. Many issues get the same.
    pub comment: Arc<str>,
    /// The workflow for new issues reads no comments, so it would not have posted this.
    pub needs_comments: bool,
}

type Write = fn(&Answer) -> String;

/// An issue that several exports have counts once. `write` words an answer as a comment.
pub fn replay(
    files: &[PathBuf],
    books: &[Catalog],
    write: Write,
    progress: &ProgressBar,
) -> Replay {
    let mut replay = Replay::default();
    let (mut seen, mut comments) = (HashSet::new(), HashSet::new());
    let mut answer_all = |waiting: &mut Vec<Issue>, replay: &mut Replay| {
        let answers =
            waiting.par_drain(..).map(|issue| (look_up(&issue, books, write), issue.address));
        for (outcome, name) in Vec::from_par_iter(answers) {
            let (contents, reply) = outcome.map_or_else(
                |error| (Err(io::Error::other(error)), None),
                |(it, reply)| (Ok(it), reply),
            );
            if let Some(mut reply) = reply {
                reply.comment = comments.get(&reply.comment).map_or(reply.comment, Arc::clone);
                comments.insert(Arc::clone(&reply.comment));
                replay.replies.push(reply);
            }
            replay.issues += 1;
            replay.logs.push(ScannedLog { name, contents });
            progress.inc(1);
        }
    };
    let mut waiting = Vec::new();
    for file in files.iter().flat_map(|path| logs::files(path)) {
        file.visit(&mut |name, input| {
            let take = |issue: Issue| {
                if issue.is_confidential {
                    replay.confidential += 1;
                } else if seen.insert(issue.address.clone()) {
                    progress.inc_length(1);
                    waiting.push(issue);
                }
                if waiting.len() == ISSUES_AT_ONCE {
                    answer_all(&mut waiting, &mut replay);
                }
            };
            let outcome = input.and_then(|input| export::read(input, take));
            answer_all(&mut waiting, &mut replay);
            replay.logs.extend(
                outcome.err().map(|error| ScannedLog { name: name.into(), contents: Err(error) }),
            );
        });
    }
    replay
}

fn look_up(issue: &Issue, books: &[Catalog], write: Write) -> Result<(LogContents, Option<Reply>)> {
    let Thread { opening, whole, output } = Thread::of(issue);
    let scan = |text: &str| scan::scan(text.as_bytes(), books, Beside::unexplained());
    let read = |text: &str, needs_comments| -> Result<_> {
        let scanned = scan::Scanned { is_binary: false, ..scan(text)? };
        let contents = contents(&scanned, books)?;
        if contents.hits.is_empty() {
            return Ok((contents, None));
        }
        let answer =
            lookup::answer(books, &issue.address, scanned, &vec![Versions::new(); books.len()])?;
        let reply = Reply {
            address: issue.address.clone(),
            comment: write(&answer).into(),
            needs_comments,
        };
        Ok((contents, Some(reply)))
    };
    let (mut found, mut reply) = read(&opening, false)?;
    if whole != opening {
        let (later, later_reply) = read(&whole, true)?;
        // A discussion strays, so the reporter's own words say best what is likely.
        found.likely = if found.likely.is_empty() { later.likely } else { found.likely };
        found.likely.retain(|entry| !later.hits.contains(entry));
        found.nearest = found.nearest.or(later.nearest);
        (found.hits, found.error, reply) = (later.hits, later.error, reply.or(later_reply));
    }
    // Words of failure in a person's prose are no error to make an entry of.
    if found.error.is_some() || found.hits.is_empty() {
        found.error = scan(&output)?.unexplained.into_iter().next();
    }
    Ok((found, reply))
}
