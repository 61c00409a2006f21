//! Undoes what terminals, CI systems and chat programs do to a line of output.

use std::borrow::Cow;

use regex::Captures;
use unicode_normalization::UnicodeNormalization;

use crate::text::{printable, regex};

/// Most lines of a log need nothing done. This has no early exit so that it vectorises.
fn is_clean(line: &str) -> bool {
    let plain = |b: u8| ((b' '..=b'~').contains(&b) & (b != b'\\') & (b != b'&')) | (b == b'\t');
    line.bytes().fold(true, |all, b| all & plain(b))
        && !has_bare_colours(line)
        && !is_journal(line)
        && !is_clixml(line)
}

/// PowerShell writes its errors so when another program reads them.
fn is_clixml(line: &str) -> bool {
    line.starts_with('<') && line.contains("<S S=")
}

fn is_journal(line: &str) -> bool {
    line.starts_with('{') && line.contains("\"MESSAGE\"")
}

/// Colour codes whose escape character was lost, or spelt out, on the way.
fn has_bare_colours(line: &str) -> bool {
    memchr::memchr_iter(b'[', line.as_bytes()).any(|at| {
        ["[0m", "[00m", "[39m", "[m\\", "[m^"].iter().any(|reset| line[at..].starts_with(reset))
    })
}

/// One line of a paste, which may turn out to hold several, separated by `\n`.
pub fn clean(line: &str) -> Cow<'_, str> {
    let line = line.trim_end_matches('\r');
    if is_clean(line) {
        return Cow::Borrowed(line);
    }
    let text = if is_clixml(line) { clixml_text(line) } else { journal_text(line) };
    // Jenkins hides notes for its own web page in the log.
    let text = regex!(r"\x1b\[8mha:[A-Za-z0-9+/=]*\x1b\[0m").replace_all(&text, "");
    // A progress bar overwrites its line, but a message may stand on either side of it.
    let mut text = printable(&without_entities(&unescape(&text)).replace('\r', "\n")).into_owned();
    if has_bare_colours(&text) {
        let colour = regex!(r"(?:\^\[|\\033|\\x1[bB]|\\e|#033|␛|\u{fffd})?\[[0-9;]*[mK]");
        text = colour.replace_all(&text, "").into_owned();
    }
    if text.is_ascii() {
        return Cow::Owned(text);
    }
    // Some programs draw a panel around a message.
    let text = regex!(r"(?m)^ *[│┃║] ?| *[│┃║] *$").replace_all(&text, "");
    let plain = |c| match c {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '\u{a0}' | '\u{1680}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{205f}' | '\u{3000}' => {
            ' '
        }
        _ => c,
    };
    Cow::Owned(text.nfc().map(plain).collect())
}

/// systemd's journal writes a message that has colours as an array of its bytes.
fn journal_text(line: &str) -> Cow<'_, str> {
    regex!(r#""MESSAGE" ?: ?\[([0-9, ]+)\]"#).replace(line, |found: &Captures| {
        let bytes: Vec<u8> =
            found[1].split(',').filter_map(|byte| byte.trim().parse::<u8>().ok()).collect();
        format!("\"MESSAGE\":\"{}\"", String::from_utf8_lossy(&bytes))
    })
}

fn clixml_text(line: &str) -> Cow<'_, str> {
    regex!(r"_x000D_|(_x000A_)|<[^<>]*>")
        .replace_all(line, |found: &Captures| if found.get(1).is_some() { "\n" } else { "" })
}

/// Reads the entities that test reports and web pages write for a message's own signs.
fn without_entities(line: &str) -> Cow<'_, str> {
    let entity = regex!(r"&(?:(lt|gt|amp|quot|apos|nbsp)|#([0-9]{1,6})|#x([0-9A-Fa-f]{1,5}));");
    entity.replace_all(line, |found: &Captures| {
        let number = |group, radix| u32::from_str_radix(found.get(group)?.as_str(), radix).ok();
        let sign = match found.get(1).map(|name| name.as_str()) {
            Some("lt") => '<',
            Some("gt") => '>',
            Some("amp") => '&',
            Some("quot") => '"',
            Some("apos") => '\'',
            _ => number(2, 10).or(number(3, 16)).and_then(char::from_u32).unwrap_or(' '),
        };
        sign.to_string()
    })
}

/// Whether a line's backslashes are escapes. Those of `build\release` and `CORP\rsmith` are not, so
/// the line must be a record, or have an escape that no path has.
fn is_escaped(line: &str) -> bool {
    let sign = regex!(
        r#"": ?"|\w="|(?:^|[ (=])b['"]|\\["/]|\\u[0-9a-fA-F]{4}|(?:\\n|\W\\[rt])(?:\W|$)|(?:\\n[A-Z]|[.:,]\\n)"#
    );
    let drive = regex!(r#"(?:^|[ "'=(])[A-Za-z]:\\[A-Za-z]"#);
    line.contains('\\') && sign.is_match(line) && !drive.is_match(line)
}

/// Reads the escapes of JSON and of printed strings.
fn unescape(line: &str) -> Cow<'_, str> {
    if !is_escaped(line) {
        return Cow::Borrowed(line);
    }
    regex!(r#"\\+(?:u([0-9a-fA-F]{4})|([nrt"'/]))"#).replace_all(line, |found: &Captures| {
        let code = found.get(1).and_then(|hex| u32::from_str_radix(hex.as_str(), 16).ok());
        match found.get(2).map(|letter| letter.as_str()) {
            Some("n" | "r") => "\n".to_owned(),
            Some("t") => "\t".to_owned(),
            Some(itself) => itself.to_owned(),
            None => code.and_then(char::from_u32).unwrap_or(' ').to_string(),
        }
    })
}

pub fn clean_text(text: &str) -> String {
    let mut cleaned = String::with_capacity(text.len());
    for (at, line) in text.split('\n').enumerate() {
        let rest = continuation(line).filter(|_| at > 0);
        cleaned.push_str(if at > 0 && rest.is_none() { "\n" } else { "" });
        cleaned.push_str(&clean(rest.unwrap_or(line)));
    }
    cleaned
}

/// GitLab cuts a long line into pieces, and marks the stamp of each but the first with a `+`.
pub fn continuation(line: &str) -> Option<&str> {
    let (stamp, rest) = line.split_at_checked("2026-01-01T00:00:00.000000Z 00O+".len())?;
    matches!(stamp.as_bytes(), [b'0'..=b'9', .., b'Z', b' ', _, _, b'O' | b'E', b'+'])
        .then_some(rest)
}
