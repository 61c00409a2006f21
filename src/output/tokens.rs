//! Cuts text into runs of letters and digits, so that case, wrapping and punctuation stop mattering.

/// A word, known by a hash of its lower-case form.
#[derive(Debug, Clone, Copy)]
pub struct Token {
    pub id: u32,
    pub start: u32,
    pub end: u32,
}

impl Token {
    pub fn span(&self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The id of no text.
pub const START: u32 = 0x811c_9dc5;

fn fnv(hash: u32, code: u32) -> u32 {
    (hash ^ code).wrapping_mul(0x0100_0193)
}

/// Each ASCII letter and digit in lower case; 0 for every other byte.
const LOWER: [u8; 256] = {
    let mut table = [0; 256];
    let mut byte = 0u8;
    while byte < 128 {
        if byte.is_ascii_alphanumeric() {
            table[byte as usize] = byte.to_ascii_lowercase();
        }
        byte += 1;
    }
    table
};

/// Scripts that are written without spaces, where each character is a token.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}' | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}'
        | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}')
}

/// The id that `text` has when it is read straight after the token `id`.
pub fn extend(id: u32, text: &str) -> u32 {
    text.chars().fold(id, |id, c| fnv(id, c.to_lowercase().next().unwrap_or(c).into()))
}

/// Gives `push` the id, the start and the end of each token.
fn each_token(text: &str, mut push: impl FnMut(u32, usize, usize)) {
    if text.is_ascii() {
        let (bytes, mut at) = (text.as_bytes(), 0);
        while at < bytes.len() {
            let (start, mut id) = (at, START);
            while let Some(lower @ 1..) = bytes.get(at).map(|&byte| LOWER[usize::from(byte)]) {
                id = fnv(id, lower.into());
                at += 1;
            }
            if at > start {
                push(id, start, at);
            }
            at += 1;
        }
        return;
    }
    let joins = |c: char| c.is_alphanumeric() && !is_unspaced(c);
    let mut chars = text.char_indices().peekable();
    while let Some((start, first)) = chars.next() {
        let mut end = start + first.len_utf8();
        while let Some((at, c)) = chars.next_if(|(_, c)| joins(first) && joins(*c)) {
            end = at + c.len_utf8();
        }
        if first.is_alphanumeric() {
            push(extend(START, &text[start..end]), start, end);
        }
    }
}

/// Appends the tokens of `text`, which starts at `offset` in some longer text.
pub fn tokenize(text: &str, offset: usize, tokens: &mut Vec<Token>) {
    each_token(text, |id, start, end| {
        tokens.push(Token { id, start: (offset + start) as u32, end: (offset + end) as u32 });
    });
}

pub fn tokens(text: &str) -> Vec<Token> {
    let mut tokens = Vec::with_capacity(text.len() / 5 + 1);
    tokenize(text, 0, &mut tokens);
    tokens
}

pub fn ids(text: &str) -> Vec<u32> {
    let mut ids = Vec::with_capacity(text.len() / 5 + 1);
    each_token(text, |id, _, _| ids.push(id));
    ids
}

/// Whether the ids of `inner` stand in `outer`, side by side and in order.
pub fn holds(outer: &[u32], inner: &[u32]) -> bool {
    inner.is_empty() || outer.windows(inner.len()).any(|part| part == inner)
}

/// The key of two adjacent tokens. A token alone is the pair that starts with 0.
pub fn pair(first: u32, second: u32) -> u32 {
    let mixed =
        (first.wrapping_mul(0x9e37_79b1).rotate_left(15) ^ second).wrapping_mul(0x85eb_ca6b);
    mixed ^ (mixed >> 15)
}
