//! Where things stand in the site, and which names and URLs are allowed there.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::limits::NAME_BYTES;
use crate::markdown::html::Used;
use crate::text::{nfc, regex, slug};

pub const RESERVED_IDS: [&str; 3] = ["index", "404", "compatibility"];

/// The one file of the browser's index whose name never changes.
pub const INDEX: &str = "fixbook/index.js";
/// Two builds into one folder take turns by this file.
pub const LOCK: &str = "fixbook/.lock";
/// Lists the files that a build wrote, which are the only ones that the next may remove.
pub const RECORD: &str = "fixbook/.files";

const ENCODED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~').remove(b'/');

pub fn url_of(path: &str) -> String {
    utf8_percent_encode(path, ENCODED).to_string()
}

pub fn decode(url: &str) -> String {
    percent_encoding::percent_decode_str(url).decode_utf8_lossy().into_owned()
}

pub fn entry_path(id: &str) -> String {
    format!("{id}.html")
}

pub fn entry_url(id: &str) -> String {
    url_of(&entry_path(id))
}

/// An alias is a former id, or a former path. A folder's page is its `index.html`.
pub fn alias_path(alias: &str) -> String {
    let path = nfc(&decode(alias.trim_start_matches('/')));
    if path.ends_with(".html") || path.ends_with(".htm") {
        path
    } else if alias.contains('/') {
        format!("{}/index.html", path.trim_end_matches('/')).trim_start_matches('/').to_owned()
    } else {
        entry_path(&path)
    }
}

/// Topics and tags are paged, so their addresses come without `.html`.
pub fn topic_stem(folder: &str) -> String {
    let parts: Vec<_> = folder.split('/').map(list_name).collect();
    format!("topics/{}", parts.join("/"))
}

pub fn tag_stem(tag: &str) -> String {
    format!("tags/{}", list_name(tag))
}

/// A slug that spells out symbols, so that `C`, `C++` and `C#` stay apart.
fn list_name(name: &str) -> String {
    let name = name.strip_prefix('.').map_or(name.to_owned(), |rest| format!("dot {rest}"));
    let spelt = slug(&name.replace('+', " plus ").replace('#', " sharp "));
    if spelt.is_empty() || spelt.len() > NAME_BYTES {
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64(name.as_bytes()))
    } else if spelt == "index" || unportable(&spelt).is_some() {
        format!("{spelt}_")
    } else {
        spelt
    }
}

/// The way from a page back to the site's root: empty, or some `../`.
pub fn root_from(path: &str) -> String {
    "../".repeat(path.matches('/').count())
}

/// Why `path` cannot be a file of the site on every system, if it cannot.
pub fn unportable(path: &str) -> Option<String> {
    path.split('/').find_map(|name| {
        let stem = name.split('.').next().unwrap_or_default().to_lowercase();
        let numbered = stem.strip_suffix(|c: char| c.is_ascii_digit());
        if matches!(name, "" | "." | "..") {
            Some("it does not name a file inside the site".to_owned())
        } else if let Some(c) = name.chars().find(|c| c.is_control() || r#"<>:"\|?*"#.contains(*c))
        {
            Some(format!("file names cannot hold {c:?} on every system"))
        } else if matches!(&*stem, "con" | "prn" | "aux" | "nul")
            || matches!(numbered, Some("com" | "lpt"))
        {
            Some(format!("Windows reserves the name `{stem}`"))
        } else if name.ends_with(['.', ' ']) {
            Some("Windows drops a dot or space at the end of a name".to_owned())
        } else if name.trim_end_matches(".html").len() > NAME_BYTES {
            Some(format!("it is over the limit of {NAME_BYTES} bytes"))
        } else {
            None
        }
    })
}

/// The scheme in lower case, as a browser would read it.
pub fn scheme(url: &str) -> Option<String> {
    let url = url.trim_start().replace(['\t', '\n'], "");
    let found = regex!(r"^[A-Za-z][A-Za-z0-9+.-]*:").find(&url)?;
    Some(url[..found.end() - 1].to_lowercase())
}

/// The one rule for addresses, in Markdown and in HTML. Gives the scheme if it could run a script
/// or read the reader's disk.
pub fn forbidden_scheme(url: &str, used: Used) -> Option<String> {
    let is_image = used == Used::AsImage && url.starts_with("data:image/");
    scheme(url).filter(|scheme| {
        !is_image && ["javascript", "vbscript", "data", "file"].contains(&scheme.as_str())
    })
}

pub fn is_web(url: &str) -> bool {
    matches!(scheme(url).as_deref(), Some("http" | "https"))
}

/// Resolves `.` and `..` in `relative` against `folder`. `None` if it climbs out of the top.
pub fn join(folder: &str, relative: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split('/')) {
        match part {
            "" | "." => {}
            ".." => {
                parts.pop()?;
            }
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

pub fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// The file's name, or its folder's where the file stands for the folder.
pub fn name_of(path: &str) -> String {
    let mut parts = path.rsplit('/');
    let file = parts.next().unwrap_or_default();
    let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
    let for_folder = ["index", "_index", "readme"].contains(&&*stem.to_lowercase());
    nfc(parts.next().filter(|_| for_folder).unwrap_or(stem))
}

/// The path from the book's root of `name`, which is relative to the file `from`.
pub fn beside(from: &str, name: &str) -> Option<String> {
    // The content folder may itself lie above the root, or be absolute.
    let folder = folder_of(from);
    let (above, rest) = folder
        .split_at(folder.len() - folder.trim_start_matches("../").trim_start_matches('/').len());
    Some(format!("{above}{}", join(rest, name)?))
}

/// No slug has a dot, so a later page cannot clash with another list.
pub fn page_path(stem: &str, number: usize) -> String {
    if number == 1 { format!("{stem}.html") } else { format!("{stem}.{number}.html") }
}

/// The address of `path` from a page in `folder`.
pub fn relative(folder: &str, path: &str) -> String {
    let from: Vec<_> = folder.split('/').filter(|part| !part.is_empty()).collect();
    let to: Vec<_> = path.split('/').collect();
    let shared = from.iter().zip(&to[..to.len() - 1]).take_while(|(a, b)| a == b).count();
    "../".repeat(from.len() - shared) + &url_of(&to[shared..].join("/"))
}
