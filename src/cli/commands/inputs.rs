//! Tells the files among the arguments of `lookup` from its text.

use std::io::{self, Read};
use std::path::Path;

use crate::cli::arguments::Lookup;
use crate::cli::print;
use crate::cli::stdin::{self, Pauses};
use crate::logs::{self, Visit};
use crate::text::printable;

pub const STDIN: &str = "stdin";

pub enum Input<'a> {
    Text(String),
    /// A file or a folder.
    Path(&'a Path),
    Stdin,
}

pub fn of(options: &Lookup) -> Vec<Input<'_>> {
    let words: Vec<_> = options.text.iter().map(|word| word.to_string_lossy()).collect();
    let text = match &words[..] {
        [] if options.file.is_empty() => Some(Input::Stdin),
        [] => None,
        [only] if only == "-" => Some(Input::Stdin),
        [only]
            if Path::new(&**only).is_file()
                || (only.contains('/') && Path::new(&**only).is_dir()) =>
        {
            print::note(format!(
                "Looking up the words \"{only}\". To read that file, use --file {only}"
            ));
            Some(Input::Text(only.to_string()))
        }
        _ => Some(Input::Text(words.join(" "))),
    };
    let files = options
        .file
        .iter()
        .map(|path| if path == Path::new("-") { Input::Stdin } else { Input::Path(path) });
    text.into_iter().chain(files).collect()
}

impl Input<'_> {
    pub fn name(&self) -> String {
        match self {
            Self::Text(_) => "text".into(),
            Self::Path(path) => printable(&path.to_string_lossy()).into_owned(),
            Self::Stdin => STDIN.into(),
        }
    }

    pub fn visit(&self, visit: &mut Visit) {
        match self {
            Self::Text(text) => visit(&self.name(), Ok(&mut text.as_bytes())),
            Self::Path(path) => logs::files(path).iter().for_each(|file| file.visit(visit)),
            Self::Stdin => {
                stdin::announce();
                let mut input: Box<dyn Read> = match stdin::endless(Pauses::Awaited) {
                    Ok(endless) => Box::new(endless),
                    Err(_) => Box::new(io::stdin().lock()),
                };
                logs::in_stream(&mut input, STDIN, visit);
            }
        }
    }
}
