//! Sorts the words after `lookup` into options, files and text, before they are parsed.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::Path;

use crate::text::nearest;

/// People look up flags like `-lssl`. So for `lookup`, whatever is not one of its options, or a
/// slip for one, is moved behind `--`, where it is text. Words that name files get a `--file`.
pub fn sorted(mut command: clap::Command, arguments: Vec<OsString>) -> Vec<OsString> {
    command.build();
    let Some(lookup) = command.find_subcommand("lookup") else { return arguments };
    let options: HashMap<_, _> =
        lookup.get_arguments().filter_map(|option| Some((option.get_long()?, option))).collect();
    let mut kept = Vec::new();
    let mut text = Vec::new();
    let mut after_dashes = Vec::new();
    let mut in_lookup = false;
    let mut follows_file = false;
    let mut rest = arguments.iter().cloned();
    kept.extend(rest.next());
    while let Some(argument) = rest.next() {
        let typed = argument.to_string_lossy().into_owned();
        let name =
            typed.strip_prefix("--").and_then(|long| long.split('=').next()).unwrap_or_default();
        // Once the text has begun, `--size` is a word of it, and no slip for `--site`.
        let is_slip = text.is_empty() && nearest(name, options.keys().copied()).is_some();
        if typed == "--" && in_lookup {
            after_dashes.extend(rest.by_ref());
        } else if let Some(option) = options.get(name) {
            follows_file |= name == "file";
            kept.push(argument);
            if option.get_action().takes_values() && !typed.contains('=') {
                kept.extend(rest.next());
            }
        } else if typed == "-h" || is_slip {
            kept.push(argument);
        } else if in_lookup && follows_file && names_log(&argument) {
            kept.push(as_file(&argument));
        } else if in_lookup {
            text.push(argument);
        } else if typed == "lookup" {
            in_lookup = true;
            kept.push(argument);
        } else {
            return arguments;
        }
    }
    if text.len() >= 2 && text.iter().all(|word| Path::new(word).is_file()) {
        kept.extend(text.drain(..).map(|word| as_file(&word)));
    }
    text.extend(after_dashes);
    if !text.is_empty() {
        kept.push("--".into());
    }
    [kept, text].concat()
}

/// A bare word like `build` or `tests` may be a folder's name by chance.
fn names_log(word: &OsStr) -> bool {
    let path = Path::new(word);
    path.is_file() || (path.is_dir() && word.as_encoded_bytes().contains(&b'/'))
}

fn as_file(path: &OsStr) -> OsString {
    [OsStr::new("--file="), path].into_iter().collect()
}
