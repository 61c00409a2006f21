//! Our copy of one stream. It goes on in whole lines, so that two streams never mix inside one.

use std::sync::mpsc::SyncSender;

use super::Event;
use crate::limits::PASTE_LINE_BYTES;
use crate::output::lines::looks_binary;

pub const CHUNK_BYTES: usize = 1 << 16;
/// Enough of a chunk to tell an archive from text.
pub const SAMPLE_BYTES: usize = 512;

pub struct Copy {
    events: SyncSender<Event>,
    pending: Vec<u8>,
    is_line_open: bool,
}

/// What `tar` writes to stdout must not hide its error on stderr.
pub fn is_binary(chunk: &[u8]) -> bool {
    chunk.get(..SAMPLE_BYTES).is_some_and(|start| looks_binary(&String::from_utf8_lossy(start)))
}

impl Copy {
    pub fn new(events: SyncSender<Event>) -> Self {
        Self { events, pending: Vec::new(), is_line_open: false }
    }

    pub fn add(&mut self, chunk: &[u8]) {
        self.is_line_open = !chunk.ends_with(b"\n");
        if is_binary(chunk) {
            return;
        }
        let (lines, rest) = chunk.split_at(memchr::memrchr(b'\n', chunk).map_or(0, |at| at + 1));
        self.pending.extend(lines);
        if !lines.is_empty() || self.pending.len() >= PASTE_LINE_BYTES {
            self.send();
        }
        self.pending.extend(rest);
    }

    /// Gives whether the stream's last line has no end.
    pub fn finish(&mut self) -> bool {
        if !self.pending.is_empty() {
            self.pending.push(b'\n');
            self.send();
        }
        self.is_line_open
    }

    fn send(&mut self) {
        // The command goes on, even if nobody wants the copy.
        let _ = self.events.send(Event::Lines(std::mem::take(&mut self.pending)));
    }
}
