//! The one place where bytes become text.

use std::borrow::Cow;
use std::io::{self, Cursor, ErrorKind, Read};
use std::sync::LazyLock;

use encoding_rs::{Decoder, Encoding, UTF_8, WINDOWS_1252};
use regex::bytes::Regex;

const CHUNK_BYTES: usize = 1 << 16;

pub const NOT_UTF8: &str = "it is not valid UTF-8, so some of its letters were lost and a message may be missed; convert it, as with `iconv -f CP1252 -t UTF-8`";

pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// The line of the first byte that is not UTF-8, unless the file is UTF-16.
    pub not_utf8_at: Option<usize>,
    pub is_windows_1252: bool,
}

/// A file is what its byte order mark says, or else UTF-8. Format 1 promised Windows-1252 for the rest.
pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    let valid = &bytes[..Encoding::utf8_valid_up_to(bytes)];
    let is_valid = valid.len() == bytes.len();
    let (text, used, _) = if is_valid { UTF_8 } else { WINDOWS_1252 }.decode(bytes);
    let line = || memchr::memchr_iter(b'\n', valid).count() + 1;
    let not_utf8_at = (!is_valid && used.is_ascii_compatible()).then(line);
    Decoded { text, not_utf8_at, is_windows_1252: used == WINDOWS_1252 }
}

/// A web page as UTF-8, if it is not that already and declares what it is.
pub fn as_declared(html: &[u8]) -> Cow<'_, [u8]> {
    static CHARSET: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r#"(?i-u)<meta[^>]*charset *= *["']?([\w-]+)"#).ok());
    let label = || Some(CHARSET.as_ref()?.captures(html)?.get(1)?.as_bytes());
    let declared = str::from_utf8(html).err().and_then(|_| Encoding::for_label(label()?));
    match declared.map(Encoding::output_encoding).filter(|&declared| declared != UTF_8) {
        Some(declared) => declared.decode(html).0.into_owned().into_bytes().into(),
        None => html.into(),
    }
}

/// What the header of a gettext catalogue declares, or else UTF-8.
pub fn of_catalogue(bytes: &[u8]) -> &'static Encoding {
    static CHARSET: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r"(?i-u)Content-Type:[^\n]*charset=([\w-]+)").ok());
    let label = || Some(CHARSET.as_ref()?.captures(bytes)?.get(1)?.as_bytes());
    label().and_then(Encoding::for_label).map_or(UTF_8, Encoding::output_encoding)
}

/// A log, which may be endless. It is UTF-8, or UTF-16 by its byte order mark, and a stray byte
/// in it costs only that character.
pub struct TextReader<R> {
    input: R,
    decoder: Decoder,
    chunk: Vec<u8>,
    has_ended: bool,
    has_lost_bytes: bool,
    /// For a caller that reads bytes.
    unread: Cursor<Vec<u8>>,
}

impl<R: Read> TextReader<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            decoder: UTF_8.new_decoder(),
            chunk: vec![0; CHUNK_BYTES],
            has_ended: false,
            has_lost_bytes: false,
            unread: Cursor::default(),
        }
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub fn has_lost_bytes(&self) -> bool {
        self.has_lost_bytes
    }

    /// Adds to `text` until it has at least `length` bytes, or the input ends.
    pub fn fill(&mut self, text: &mut String, length: usize) -> io::Result<()> {
        while text.len() < length && !self.has_ended {
            let count = match self.input.read(&mut self.chunk) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                count => count?,
            };
            self.has_ended = count == 0;
            text.reserve(self.decoder.max_utf8_buffer_length(count).unwrap_or(count));
            // With that much room, all of the chunk is taken.
            let (_, _, has_lost) =
                self.decoder.decode_to_string(&self.chunk[..count], text, self.has_ended);
            self.has_lost_bytes |= has_lost;
        }
        Ok(())
    }
}

/// Gives UTF-8.
impl<R: Read> Read for TextReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64 {
            let mut text = String::new();
            self.fill(&mut text, 1)?;
            self.unread = Cursor::new(text.into_bytes());
        }
        self.unread.read(buffer)
    }
}
