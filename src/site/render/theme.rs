//! The built-in templates and static files, with the book's own laid over them.

use std::collections::BTreeMap;
use std::sync::Arc;

use include_dir::{Dir, include_dir};
use tera::{Context, ErrorKind, Tera};

use super::words;
use crate::book::Book;
use crate::book::strings::Strings;
use crate::fault::{Fault, Level};
use crate::limits;
use crate::load::walk;
use crate::site::files::Files;
use crate::site::{embed, scripts};
use crate::source::{Source, read_bytes};
use crate::text::regex;

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
static STATIC: Dir = include_dir!("$CARGO_MANIFEST_DIR/static");

/// Under this prefix a book's template can extend the built-in one that it replaces.
const BUILT_IN: &str = "fixbook/";
const STYLE: &str = "fixbook/style.css";

pub struct Templates {
    pub tera: Tera,
    sources: BTreeMap<String, Source>,
}

fn embedded_files(dir: &'static Dir) -> Vec<(String, &'static [u8])> {
    let here =
        dir.files().map(|file| (file.path().to_string_lossy().replace('\\', "/"), file.contents()));
    here.chain(dir.dirs().flat_map(embedded_files)).collect()
}

pub fn static_files(book: &Book, strings: &Strings, faults: &mut Vec<Fault>) -> Files {
    let mut files: Files =
        embedded_files(&STATIC).into_iter().map(|(path, bytes)| (path, bytes.to_vec())).collect();
    if let Err(error) =
        compact_styles(&mut files).and_then(|()| add_scripts(book, strings, &mut files))
    {
        let fault = Fault::in_file(Level::Error, "file", "fixbook", format!("{error:#}"));
        faults.push(fault.help("this is a fault of fixbook, not of the book"));
    }
    for found in walk::files(&book.root, "static", faults) {
        match read_bytes(&found.file, &format!("static/{}", found.path), limits::FILE_BYTES) {
            Ok(bytes) => {
                files.insert(found.path, bytes);
            }
            Err(fault) => faults.push(fault),
        }
    }
    if let (Some(color), Some(style)) = (&book.config.theme.color, files.get_mut(STYLE)) {
        style.extend(format!("\n:root {{ --brand: {color}; }}\n").bytes());
    }
    let logos = book.config.theme.logo.iter().chain(&book.config.theme.logo_dark);
    for logo in logos.filter(|logo| !files.contains_key(logo_path(logo))) {
        let fault = book.config.source.error(
            "link",
            &logo.span,
            format!("the logo `{logo}` does not exist"),
        );
        faults.push(fault.help("put the file in `static/`, and give its name"));
    }
    files
}

/// Our style sheets lose the comments and spaces that every first visit would download.
fn compact_styles(files: &mut Files) -> anyhow::Result<()> {
    for (_, bytes) in files.iter_mut().filter(|(path, _)| path.ends_with(".css")) {
        let style = minifier::css::minify(str::from_utf8(bytes)?).map_err(anyhow::Error::msg)?;
        *bytes = style.to_string().into_bytes();
    }
    Ok(())
}

fn add_scripts(book: &Book, strings: &Strings, files: &mut Files) -> anyhow::Result<()> {
    for name in scripts::SCRIPTS {
        files.insert(format!("fixbook/{name}"), scripts::bundle(name, strings)?.into_bytes());
    }
    let file = |path| files.get(path).map_or(&[][..], Vec::as_slice);
    let style = crate::encoding::decode(file(STYLE)).text;
    let engine = [file("fixbook/search.js"), file("fixbook/redact.js")].concat();
    let element = embed::script(&book.config, strings, &style, &engine)?;
    files.insert(embed::PATH.into(), element.into_bytes());
    Ok(())
}

pub fn logo_path(typed: &str) -> &str {
    typed.trim_start_matches('/').trim_start_matches("static/")
}

impl Templates {
    pub fn load(book: &Book, strings: Arc<Strings>, faults: &mut Vec<Fault>) -> Option<Self> {
        let mut sources = BTreeMap::new();
        for (name, bytes) in embedded_files(&TEMPLATES) {
            let text = crate::encoding::decode(bytes).text;
            let source = || Source::new(&format!("templates/{name}"), &text);
            // A component may be defined only once.
            if name != "components.html" {
                sources.insert(format!("{BUILT_IN}{name}"), source());
            }
            sources.insert(name.clone(), source());
        }
        for found in walk::files(&book.root, "templates", faults) {
            let path = format!("templates/{}", found.path);
            sources.extend(
                Source::read(&found.file, &path, limits::SOURCE_BYTES, faults)
                    .map(|source| (found.path, source)),
            );
        }
        let mut templates = Self { tera: Tera::new(), sources };
        templates.tera.register_function("t", words::function(strings));
        match templates
            .tera
            .add_raw_templates(templates.sources.iter().map(|(name, source)| (name, &source.text)))
        {
            Ok(()) => Some(templates),
            Err(error) => {
                faults.push(
                    templates
                        .fault(&error, "base.html")
                        .help("correct the template, or delete it to use the built-in one"),
                );
                None
            }
        }
    }

    /// `subject` names what the page is for, should it fail.
    pub fn render(&self, name: &str, context: &Context, subject: &str) -> Result<String, Fault> {
        self.tera.render(name, context).map_err(|error| {
            self.fault(&error, name).help(format!("this came up while rendering {subject}"))
        })
    }

    fn fault(&self, error: &tera::Error, fallback: &str) -> Fault {
        let text = error.to_string();
        let name = match error.kind() {
            ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) => {
                if let Some(source) = self.sources.get(report.filename()) {
                    return source.error("template", &report.span().range, report.message());
                }
                fallback
            }
            ErrorKind::CircularExtend { tpl: name, .. }
            | ErrorKind::CircularInclude { tpl: name, .. }
            | ErrorKind::MissingParent { current: name, .. } => name,
            // Unknown filters and the like come as a finished report.
            _ => match regex!(r"--> (\S+):([0-9]+):([0-9]+)").captures(&text) {
                Some(place) => {
                    let message =
                        text.lines().next().unwrap_or_default().trim_start_matches("error: ");
                    let fault = Fault::in_file(
                        Level::Error,
                        "template",
                        &format!("templates/{}", &place[1]),
                        message,
                    );
                    return Fault {
                        line: place[2].parse().unwrap_or(1),
                        column: place[3].parse().unwrap_or(1),
                        ..fault
                    };
                }
                None => fallback,
            },
        };
        Fault::in_file(Level::Error, "template", &format!("templates/{name}"), &text)
    }
}
