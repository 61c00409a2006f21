//! Standard input that may never end, as from `tail -f`. Ctrl-C ends it, so that what was read gets its answer.

use std::io::{self, Cursor, ErrorKind, IsTerminal, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};
use std::{process, thread};

use super::print;

const CHUNK_BYTES: usize = 1 << 16;
const CHUNKS_AHEAD: usize = 4;
/// A program writes the lines of one message with shorter gaps than this.
const PAUSE: Duration = Duration::from_millis(200);
/// An input that never pauses is looked at this often.
const LONGEST_WAIT: Duration = Duration::from_secs(1);
/// What a shell reports for a program that Ctrl-C has stopped.
const INTERRUPTED: i32 = 130;

enum Arrival {
    Bytes(io::Result<Vec<u8>>),
    Interrupt,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pauses {
    Awaited,
    /// As the error `WouldBlock`.
    Reported,
}

pub struct Endless {
    arrivals: Option<Receiver<Arrival>>,
    chunk: Cursor<Vec<u8>>,
    pauses: Pauses,
    has_begun: bool,
    /// When the first bytes since the last reported pause came.
    busy_since: Option<Instant>,
}

/// A word to a person who may not know that we are waiting.
pub fn announce() {
    if io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
        print::note(format!(
            "Waiting for an error message: paste it here, then press {end} on an empty line."
        ));
    }
}

/// Fails where the system refuses another thread.
pub fn endless(pauses: Pauses) -> io::Result<Endless> {
    let (sender, arrivals) = sync_channel(CHUNKS_AHEAD);
    let interrupter = sender.clone();
    thread::Builder::new().spawn(move || forward(&sender))?;
    let mut is_first = true;
    // Without the handler, Ctrl-C only stops the program as usual.
    let _ = ctrlc::set_handler(move || {
        if !std::mem::take(&mut is_first) || interrupter.send(Arrival::Interrupt).is_err() {
            process::exit(INTERRUPTED);
        }
    });
    Ok(Endless {
        arrivals: Some(arrivals),
        chunk: Cursor::default(),
        pauses,
        has_begun: false,
        busy_since: None,
    })
}

fn forward(sender: &SyncSender<Arrival>) {
    loop {
        let mut chunk = vec![0; CHUNK_BYTES];
        let count = match io::stdin().read(&mut chunk) {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            count => count,
        };
        let is_last = !matches!(count, Ok(1..));
        chunk.truncate(*count.as_ref().unwrap_or(&0));
        if sender.send(Arrival::Bytes(count.map(|_| chunk))).is_err() || is_last {
            return;
        }
    }
}

impl Endless {
    /// Empty at the end.
    fn next_chunk(&mut self) -> io::Result<Vec<u8>> {
        let Some(arrivals) = &self.arrivals else { return Ok(Vec::new()) };
        let arrival = match self.busy_since.filter(|_| self.pauses == Pauses::Reported) {
            Some(since) if since.elapsed() > LONGEST_WAIT => Err(RecvTimeoutError::Timeout),
            Some(_) => arrivals.recv_timeout(PAUSE),
            None => arrivals.recv().map_err(RecvTimeoutError::from),
        };
        let chunk = match arrival {
            Ok(Arrival::Bytes(bytes)) => bytes?,
            Ok(Arrival::Interrupt) if !self.has_begun => process::exit(INTERRUPTED),
            Ok(Arrival::Interrupt) | Err(RecvTimeoutError::Disconnected) => Vec::new(),
            Err(RecvTimeoutError::Timeout) => {
                self.busy_since = None;
                return Err(ErrorKind::WouldBlock.into());
            }
        };
        self.has_begun = true;
        self.busy_since.get_or_insert_with(Instant::now);
        if chunk.is_empty() {
            self.arrivals = None;
        }
        Ok(chunk)
    }
}

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            self.chunk = Cursor::new(self.next_chunk()?);
        }
        self.chunk.read(buffer)
    }
}
