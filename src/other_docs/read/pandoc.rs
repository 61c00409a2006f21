//! Has pandoc turn the formats that we do not read into HTML, which we do.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::encoding::decode;
use crate::text::{one_line, regex};

const OR_HTML: &str = "or build the docs and import their HTML";
/// pandoc's status for a format that it does not know.
const UNKNOWN_READER: i32 = 21;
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

/// pandoc takes a comment in a table of AsciiDoc for more cells.
pub fn prepared(text: &str, format: &str) -> String {
    let mut in_table = false;
    let mut kept = String::new();
    for line in text.split_inclusive('\n') {
        in_table ^= format == "asciidoc" && line.starts_with("|===");
        kept.push_str(if in_table && line.starts_with("//") { "\n" } else { line });
    }
    kept
}

pub fn to_html(document: &[u8], format: &str) -> Result<Converted> {
    let Ok(pandoc) = which::which("pandoc") else {
        bail!("this format needs pandoc, which is not installed; install it, {OR_HTML}")
    };
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("page"), document)?;
    fs::write(folder.path().join("template.html"), TEMPLATE)?;
    let mut command = Command::new(pandoc);
    // The sandbox keeps a document from including other files, or fetching any.
    command.args(["--sandbox", "--from", format, "--to", "html5", "--wrap", "none", "page"]);
    // Most formats give their title only to a template. With one, a list of definitions at the top
    // of reStructuredText would be taken for metadata, and lost.
    if format != "rst" {
        command.args(["--template", "template.html", "--shift-heading-level-by", "1"]);
        command.args(["--metadata", "pagetitle=page"]);
    }
    let output = command.current_dir(folder.path()).output().context("cannot run pandoc")?;
    let complaints = decode(&output.stderr).text;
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
