//! The files that a product's `sources` name, into [`FormatStrings`].

pub mod catalogue;
pub mod literals;
mod mo;

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::walk;
use crate::book::config::{self, Config, language_tag};
use crate::book::{Book, Text, records};
use crate::fault::{self, Fault, Level};
use crate::format_strings::{FileStrings, FormatStrings, Origin};
use crate::limits::FILE_BYTES;
use crate::real_path::RealPath;
use crate::text::regex;
use crate::{encoding, source};

#[derive(Debug, Clone)]
pub struct ProgramFile {
    pub file: PathBuf,
    /// From the book's root.
    path: String,
    origin: Origin,
    /// The key of the product that names it.
    product: String,
}

/// Those that may have translations. Only `check` needs the others.
pub fn catalogues(root: &Path, config: &Config, faults: &mut Vec<Fault>) -> Vec<ProgramFile> {
    let mut files = files(root, config, faults);
    files.retain(|file| file.origin == Origin::Catalogue);
    files
}

/// With those of the code. `None` if the book has no sources, or some cannot be read.
pub fn all(book: &Book, faults: &mut Vec<Fault>) -> Option<FormatStrings> {
    let mut found = Vec::new();
    let files = files(&book.root, &book.config, &mut found);
    let strings = read(&files, &book.config, &mut found);
    let is_whole = !files.is_empty() && !fault::has_errors(&found);
    // Loading the book has met those of the catalogues.
    found.retain(|fault| !faults.contains(fault));
    faults.extend(found);
    is_whole.then_some(strings)
}

fn files(root: &Path, config: &Config, faults: &mut Vec<Fault>) -> Vec<ProgramFile> {
    let mut files = Vec::new();
    for (key, product) in &config.products.0 {
        for source in &product.sources {
            match below(root, config, source) {
                Ok(found) => files.extend(found.into_iter().map(|(file, path)| ProgramFile {
                    origin: origin(&file),
                    product: key.clone(),
                    file,
                    path,
                })),
                Err(fault) => faults.push(fault),
            }
        }
    }
    files
}

/// Each file, and its path from the book's root.
fn below(root: &Path, config: &Config, source: &Text) -> Result<Vec<(PathBuf, String)>, Fault> {
    let fault = |message: String| config.source.error("sources", &source.span, message);
    let typed = source.replace('\\', "/");
    let top = root.join(&typed).real().map_err(|error| {
        fault(format!("cannot open `{source}`: {error}")).help(
            "give a file or a folder, relative to fixbook.toml; in CI, check the program out too",
        )
    })?;
    if !top.is_dir() {
        return Ok(vec![(top, typed)]);
    }
    let mut own = Vec::from([config::FILE, records::FILE].map(|name| root.join(name)));
    own.extend(root.join(&config.content).real());
    let mut walk = ignore::WalkBuilder::new(&top);
    walk.ignore(false).git_global(false).require_git(false).sort_by_file_name(Ord::cmp);
    walk.filter_entry(move |item| !own.iter().any(|own| own == item.path()) && !only_quotes(item));
    let mut found = Vec::new();
    for item in walk.build() {
        let file = item.map_err(|why| fault(format!("cannot list `{source}`: {why}")))?.into_path();
        let parts =
            file.strip_prefix(&top).into_iter().flatten().map(|part| part.to_string_lossy());
        let path = format!("{}/{}", typed.trim_end_matches('/'), Vec::from_iter(parts).join("/"));
        found.extend(file.is_file().then_some((file, path)));
    }
    if found.is_empty() {
        return Err(fault(format!("`{source}` has no files, or only those that git ignores"))
            .help("a file that git ignores is read if you name it itself"));
    }
    Ok(found)
}

/// Docs, changelogs, patches and tests quote messages, also those that the program no longer has.
fn only_quotes(item: &ignore::DirEntry) -> bool {
    let name = item.file_name().to_string_lossy();
    if item.file_type().is_some_and(|it| it.is_dir()) {
        return regex!("^(?:t|tests?|testdata|docs?|Documentation)$").is_match(&name)
            || walk::is_built_site(item.path());
    }
    let quoting = regex!(concat!(
        r"^(?:README|NEWS|CHANGES|CHANGELOG|ChangeLog|changelog$)|",
        r"\.(?:mdx|rst|adoc|patch|diff)$|[._](?:test|spec)\.[a-z]+$"
    ));
    walk::is_markdown(&name) || quoting.is_match(&name)
}

fn origin(file: &Path) -> Origin {
    match &*file.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
        "po" | "mo" | "gmo" => Origin::Catalogue,
        "pot" => Origin::Template,
        _ => Origin::Code,
    }
}

pub fn read(files: &[ProgramFile], config: &Config, faults: &mut Vec<Fault>) -> FormatStrings {
    let mut all = Vec::new();
    let mut met = Vec::new();
    for (file, result) in files.iter().zip(Vec::from_par_iter(files.par_iter().map(read_one))) {
        let Ok(mut strings) = result.map_err(|fault| faults.push(fault)) else { continue };
        let wanted = config.products.0.get(&file.product).map_or(&[][..], |it| &it.languages);
        met.extend(strings.language.clone().map(|language| (&file.product, language)));
        strings
            .language
            .take_if(|its| !wanted.is_empty() && !wanted.iter().any(|it| covers(it, its)));
        all.push(strings);
    }
    // One that cannot be read may be the one.
    for (key, product) in config.products.0.iter().filter(|_| all.len() == files.len()) {
        let is_met = |wanted: &&Text| met.iter().any(|(of, its)| *of == key && covers(wanted, its));
        for wanted in product.languages.iter().filter(|wanted| !is_met(wanted)) {
            let message = format!("no catalogue in this product's `sources` is for `{wanted}`");
            let fault = config.source.fault(Level::Warning, "sources", &wanted.span, message);
            faults.push(fault.help("write a code like `de` or `pt_BR`, or add its catalogue"));
        }
    }
    FormatStrings::new(all)
}

/// `pt` covers `pt-BR`, and `de_DE` the catalogue `de`.
fn covers(wanted: &str, language: &str) -> bool {
    let [wanted, language] = [wanted, language].map(|it| language_tag(it).to_lowercase() + "-");
    language.starts_with(&wanted) || wanted.starts_with(&language)
}

fn read_one(ProgramFile { file, path, origin, .. }: &ProgramFile) -> Result<FileStrings, Fault> {
    let mut read = FileStrings {
        path: path.as_str().into(),
        origin: *origin,
        language: None,
        strings: Vec::new(),
    };
    if *origin != Origin::Code {
        let bytes = source::read_bytes(file, path, FILE_BYTES)?;
        let catalogue = catalogue::read(&bytes, path)?;
        read.language = catalogue.language.filter(|_| *origin == Origin::Catalogue).map(Into::into);
        read.strings = catalogue.strings;
    // No program's code is that large.
    } else if file.metadata().is_ok_and(|it| it.len() <= FILE_BYTES as u64) {
        let bytes = source::read_bytes(file, path, FILE_BYTES)?;
        let text = encoding::decode(&bytes).text;
        read.strings = if text.contains('\0') { Vec::new() } else { literals::all(&text) };
    }
    Ok(read)
}
