//! Runs the reader's own command as if we were not there, and keeps a copy of what it prints.
//!
//! The command stays in our process group and keeps our stdin, so prompts, typed-ahead keys and job
//! control never pass through us. Only its stdout and stderr do.

mod copy;
#[cfg(unix)]
mod unix;
#[cfg(not(unix))]
mod windows;

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::io::{self, Cursor, Read};
use std::process::ExitStatus;
use std::sync::mpsc::{Receiver, sync_channel};

use crate::limits::HELD_OUTPUT_BYTES;
#[cfg(unix)]
use unix as system;
#[cfg(not(unix))]
use windows as system;

const CHUNKS_AHEAD: usize = 64;
/// Our own status for trouble.
const OUTPUT_LOST: i32 = 2;

enum Event {
    Lines(Vec<u8>),
    Ended(Ending),
}

#[derive(Default)]
pub struct Ending {
    status: ExitStatus,
    /// Someone asked it to end. That is no failure of its own.
    was_stopped: bool,
    /// One of its streams was closed under it, which may be all that it failed of.
    pub was_cut_off: bool,
    /// What it wrote straight to files.
    in_files: VecDeque<Box<dyn Read + Send>>,
    /// Its last line on stderr has no end.
    pub leaves_line_open: bool,
    /// Why some of its output could not be written.
    pub lost_output: Option<io::Error>,
}

/// A command that has started. Reading this gives the lines of both its streams.
pub struct Running {
    events: Receiver<Event>,
    unread: Cursor<Vec<u8>>,
    ending: Option<Ending>,
}

/// Fails only if the command itself cannot be started.
pub fn start(program: &OsStr, arguments: &[OsString]) -> io::Result<Running> {
    let (sender, events) = sync_channel(CHUNKS_AHEAD);
    system::start(program, arguments, sender)?;
    Ok(Running { events, unread: Cursor::default(), ending: None })
}

impl Running {
    /// Holds the output until the command ends, or has printed too much for that. So most
    /// commands that succeed cost no lookup at all.
    pub fn wait_briefly(&mut self) -> Option<&Ending> {
        while self.unread.get_ref().len() < HELD_OUTPUT_BYTES
            && let Some(lines) = self.next_lines()
        {
            self.unread.get_mut().extend(lines);
        }
        self.ending.as_ref()
    }

    pub fn has_output(&self) -> bool {
        !self.unread.get_ref().is_empty() || self.ending.iter().any(|it| !it.in_files.is_empty())
    }

    /// Passes over the output that has not been read.
    pub fn wait(mut self) -> Ending {
        while self.next_lines().is_some() {}
        self.ending.unwrap_or_default()
    }

    fn next_lines(&mut self) -> Option<Vec<u8>> {
        if self.ending.is_none() {
            match self.events.recv().ok()? {
                Event::Lines(lines) => return Some(lines),
                Event::Ended(ending) => self.ending = Some(ending),
            }
        }
        None
    }
}

impl Read for Running {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64 {
            self.unread = Cursor::new(self.next_lines().unwrap_or_default());
        }
        if let Some(Ending { in_files, .. }) = &mut self.ending {
            while let Some(file) = in_files.front_mut() {
                match file.read(buffer)? {
                    0 => drop(in_files.pop_front()),
                    count => return Ok(count),
                }
            }
        }
        self.unread.read(buffer)
    }
}

impl Ending {
    pub fn has_failed(&self) -> bool {
        !self.status.success() && !self.was_stopped
    }

    /// Ends this process in the same way.
    pub fn repeat(&self) -> ! {
        // The command could not know that its output was lost.
        if self.lost_output.is_some() && !self.has_failed() {
            std::process::exit(OUTPUT_LOST);
        }
        system::end_like(self.status)
    }
}
