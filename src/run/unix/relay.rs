//! Passes one stream of the command on to ours, as it is written.

use std::io::{self, IsTerminal};
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, retry_on_intr};

use super::terminal::{TICK, Terminal, Window, is_readable};
use crate::run::copy::{CHUNK_BYTES, Copy};

/// No pipe holds more, so whatever comes after it was written by a process that was left behind.
const PIPE_BYTES: usize = 1 << 20;

pub struct Relay {
    source: OwnedFd,
    real: OwnedFd,
    terminal: Option<Terminal>,
    copy: Copy,
    chunk: Vec<u8>,
}

pub struct Relayed {
    pub is_line_open: bool,
    /// Why our own stream took no more.
    pub failure: Option<Errno>,
}

impl Relay {
    /// With the end that the command gets in place of `real`.
    pub fn new(real: BorrowedFd, copy: Copy) -> io::Result<(Self, OwnedFd)> {
        let (terminal, source, stand_in) = if real.is_terminal() {
            let (terminal, source, stand_in) = Terminal::open(real)?;
            (Some(terminal), source, stand_in)
        } else {
            let (source, stand_in) = io::pipe()?;
            (None, source.into(), stand_in.into())
        };
        let real = real.try_clone_to_owned()?;
        Ok((Self { source, real, terminal, copy, chunk: vec![0; CHUNK_BYTES] }, stand_in))
    }

    pub fn window(&self) -> Option<Window> {
        self.terminal.as_ref().map(Terminal::window)
    }

    /// `end` is closed when the command has ended. After a failure the source is closed, so that
    /// the command finds its pipe broken.
    pub fn run(mut self, end: BorrowedFd) -> Relayed {
        let is_open = self.until(end).and_then(|()| self.drain());
        let relayed = Relayed { is_line_open: self.copy.finish(), failure: is_open.err() };
        if is_open == Ok(true) {
            self.hand_over();
        }
        relayed
    }

    fn until(&mut self, end: BorrowedFd) -> Result<(), Errno> {
        let tick = self.terminal.as_ref().and(Timespec::try_from(TICK).ok());
        loop {
            let keyboard = self.terminal.as_ref().and_then(Terminal::keyboard);
            let mut waits = vec![
                PollFd::new(&end, PollFlags::IN),
                PollFd::new(&self.source, PollFlags::IN),
                PollFd::new(&self.real, PollFlags::empty()),
            ];
            waits.extend(keyboard.iter().map(|keyboard| PollFd::new(keyboard, PollFlags::IN)));
            retry_on_intr(|| poll(&mut waits, tick.as_ref()))?;
            let [has_ended, has_output] = [0, 1].map(|at| !waits[at].revents().is_empty());
            if waits[2].revents().intersects(PollFlags::ERR | PollFlags::HUP) {
                return Err(Errno::PIPE);
            }
            self.terminal.iter_mut().for_each(Terminal::follow);
            if has_ended || (has_output && self.pass()? == 0) {
                return Ok(());
            }
        }
    }

    /// Passes on what has been written already. Gives whether the source is still open.
    fn drain(&mut self) -> Result<bool, Errno> {
        self.terminal = None;
        let mut passed = 0;
        while passed <= PIPE_BYTES && is_readable(&self.source) {
            match self.pass()? {
                0 => return Ok(false),
                count => passed += count,
            }
        }
        Ok(true)
    }

    /// One chunk, and its length. A pseudo-terminal gives an error at its end.
    fn pass(&mut self) -> Result<usize, Errno> {
        let count = retry_on_intr(|| rustix::io::read(&self.source, &mut self.chunk)).unwrap_or(0);
        let mut rest = &self.chunk[..count];
        while !rest.is_empty() {
            match rustix::io::write(&self.real, rest) {
                Ok(written) => rest = &rest[written..],
                // Another program that shares the stream may have made it non-blocking.
                Err(Errno::AGAIN | Errno::INTR) => {
                    retry_on_intr(|| poll(&mut [PollFd::new(&self.real, PollFlags::OUT)], None))?;
                }
                Err(errno) => return Err(errno),
            }
        }
        if count > 0 {
            self.copy.add(&self.chunk[..count]);
        }
        Ok(count)
    }

    /// A daemon that the command left behind would die of a broken pipe, so `cat` takes our place.
    fn hand_over(self) {
        let mut cat = Command::new("cat");
        cat.stdin(self.source).stdout(self.real).stderr(Stdio::null());
        let _ = cat.current_dir("/").process_group(0).spawn();
    }
}
