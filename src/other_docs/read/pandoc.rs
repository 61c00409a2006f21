//! Has pandoc turn the formats that we do not read into HTML, which we do.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use zip::ZipArchive;

use crate::encoding::decode;
use crate::limits::IMPORT_BYTES;
use crate::text::{one_line, regex};

const OR_HTML: &str = "or build the docs and import their HTML";
/// pandoc's status for a format that it does not know.
const UNKNOWN_READER: i32 = 21;
const UNKNOWN_OPTION: i32 = 6;
const TEMPLATE: &str = "<main>$if(title)$<h1>$title$</h1>$endif$\n$body$</main>";

pub struct Converted {
    pub html: String,
    pub warnings: Vec<String>,
}

pub fn format_of(extension: &str) -> Option<&'static str> {
    Some(match extension {
        "rst" | "rest" => "rst",
        "adoc" | "asciidoc" => "asciidoc",
        "wiki" | "mediawiki" => "mediawiki",
        "dbk" | "docbook" => "docbook",
        "tex" => "latex",
        "typ" => "typst",
        _ => ["org", "textile", "pod", "ipynb", "rtf", "docx", "odt", "epub"]
            .into_iter()
            .find(|format| *format == extension)?,
    })
}

pub fn is_text(format: &str) -> bool {
    !["docx", "odt", "epub"].contains(&format)
}

pub fn text_to_html(text: &str, format: &str) -> Result<Converted> {
    // In its sandbox, pandoc refuses a whole page for one of these.
    let include = match format {
        "asciidoc" => Some(regex!(r"^include::(\S+)\[.*\]\s*$")),
        "rst" => Some(regex!(r"^\s+:(?:file|url): +(\S+)\s*$")),
        _ => None,
    };
    // By default, Org makes a dash of `--force` and a subscript of `CACHE_DIR`.
    let mut kept = String::from(if format == "org" { "#+OPTIONS: ^:{} -:nil\n" } else { "" });
    let mut notes = Vec::new();
    let mut in_table = false;
    for line in text.split_inclusive('\n') {
        let included = include.and_then(|include| include.captures(line));
        notes.extend(
            included.iter().map(|file| format!("it includes {}, which was left out", &file[1])),
        );
        // pandoc takes a comment in a table of AsciiDoc for more cells.
        in_table ^= format == "asciidoc" && line.starts_with("|===");
        let is_dropped = included.is_some() || (in_table && line.starts_with("//"));
        kept.push_str(if is_dropped { "\n" } else { line });
    }
    let mut converted = to_html(kept.as_bytes(), format)?;
    converted.warnings.extend(notes);
    Ok(converted)
}

/// A picture inside a Word, ODT or EPUB file, by the address that pandoc gives it.
pub fn picture(document: &Path, address: &str) -> Option<Vec<u8>> {
    let is_picture = mime_guess::from_path(address).first()?.type_() == "image";
    let mut archive = ZipArchive::new(fs::File::open(document).ok()?).ok()?;
    let member = archive
        .file_names()
        .flatten()
        .find(|name| is_picture && Path::new(&**name).ends_with(address))?
        .into_owned();
    let mut bytes = Vec::new();
    archive.by_name(&member).ok()?.take(IMPORT_BYTES as u64 + 1).read_to_end(&mut bytes).ok()?;
    (bytes.len() <= IMPORT_BYTES).then_some(bytes)
}

pub fn to_html(document: &[u8], format: &str) -> Result<Converted> {
    let Ok(pandoc) = which::which("pandoc") else {
        bail!("this format needs pandoc, which is not installed; install it, {OR_HTML}")
    };
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("page"), document)?;
    fs::write(folder.path().join("template.html"), TEMPLATE)?;
    let mut command = Command::new(pandoc);
    // Textile too would make a dash of `--force`.
    let reader = if format == "textile" { "textile-smart" } else { format };
    // The sandbox keeps a document from including other files, or fetching any.
    command.args(["--sandbox", "--from", reader, "--to", "html5", "--wrap", "none", "page"]);
    // Most formats give their title only to a template. With one, a list of definitions at the top
    // of reStructuredText would be taken for metadata, and lost.
    if format != "rst" {
        command.args(["--template", "template.html", "--shift-heading-level-by", "1"]);
        command.args(["--metadata", "pagetitle=page"]);
    }
    let output = command.current_dir(folder.path()).output().context("cannot run pandoc")?;
    let complaints = decode(&output.stderr).text;
    ensure!(
        output.status.code() != Some(UNKNOWN_OPTION),
        "this release of pandoc is too old to read a page safely; install 2.15 or newer, {OR_HTML}"
    );
    ensure!(
        output.status.code() != Some(UNKNOWN_READER),
        "this release of pandoc does not read {format}; install a newer one, {OR_HTML}"
    );
    ensure!(
        output.status.success(),
        "pandoc says: {}; mend that, {OR_HTML}",
        one_line(&complaints)
    );
    // The same trouble on many lines is one note.
    let warnings =
        regex!(r"(?m)^\[WARNING\] (.*?)(?: at \S+ line .*)?$").captures_iter(&complaints);
    let mut warnings: Vec<_> =
        warnings.map(|found| format!("pandoc says: {}", &found[1])).collect();
    warnings.sort();
    warnings.dedup();
    Ok(Converted { html: decode(&output.stdout).text.into_owned(), warnings })
}
