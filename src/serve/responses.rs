//! What the preview answers. A path is only ever a key into the built site.

use hyper::{StatusCode, Uri};

use super::preview::{Edition, Preview, State};
use crate::book::address::{decode, url_of};
use crate::book::strings::Strings;
use crate::lookup::published;
use crate::markdown::html::escape;
use crate::site::scripts;

const RELOAD_SCRIPT: &str = "fixbook/preview/reload.js";
const CHANGES: &str = "fixbook/preview/changes/";
const NOT_FOUND: &str = "404.html";
/// Carries the errors of a book that has never built.
const BLANK_PAGE: &str =
    "<!doctype html><html lang=\"en\"><meta charset=\"utf-8\"><title>fixbook</title><body></body>";

pub struct Reply {
    pub status: StatusCode,
    pub content_type: String,
    pub location: Option<String>,
    pub body: Vec<u8>,
}

impl Reply {
    fn file(status: StatusCode, path: &str, body: impl Into<Vec<u8>>) -> Self {
        let kind = mime_guess::from_path(path).first_or_text_plain();
        let charset = if kind.type_() == "text" { "; charset=utf-8" } else { "" };
        Self { status, content_type: format!("{kind}{charset}"), location: None, body: body.into() }
    }

    fn text(status: StatusCode, text: &str) -> Self {
        Self::file(status, "", text)
    }
}

pub fn reply(host: &str, uri: &Uri, preview: &Preview) -> Reply {
    if !is_this_machine(host) {
        let why = "The preview answers only to 127.0.0.1 and localhost.\n";
        return Reply::text(StatusCode::FORBIDDEN, why);
    }
    let mut path = decode(uri.path().strip_prefix('/').unwrap_or(uri.path()));
    if path.is_empty() || path.ends_with('/') {
        path.push_str("index.html");
    }
    if path == RELOAD_SCRIPT {
        return match scripts::bundle("reload.js", Strings::english()) {
            Ok(script) => Reply::file(StatusCode::OK, &path, script),
            Err(error) => Reply::text(StatusCode::INTERNAL_SERVER_ERROR, &format!("{error:#}")),
        };
    }
    if let Some(page) = path.strip_prefix(CHANGES) {
        let build = |state: &State| state.edition(page).build.to_string();
        let state = preview.when(|state| build(state) != uri.query().unwrap_or_default());
        return Reply::text(StatusCode::OK, &build(&state));
    }
    // A page that came early must not be answered from the index of the build before.
    let is_data = path.starts_with("fixbook/index")
        || path.starts_with("fixbook/bodies")
        || path == published::FILE;
    file(&path, &preview.when(|state| !is_data || state.early.is_none()))
}

/// Another site could point its own name at this address, and so read an unpublished book.
fn is_this_machine(host: &str) -> bool {
    let name = host.rsplit_once(':').map_or(host, |(name, _)| name);
    ["127.0.0.1", "localhost", "[::1]"].contains(&name) || name.ends_with(".localhost")
}

fn file(path: &str, state: &State) -> Reply {
    let bytes_of =
        |edition: &Edition, path| Some(edition.site.get(path)?.bytes().ok()?.into_owned());
    if let Some(bytes) = bytes_of(state.edition(path), path) {
        let is_page = path.ends_with(".html");
        let body = if is_page { with_preview(&bytes, path, state) } else { bytes };
        return Reply::file(StatusCode::OK, path, body);
    }
    // As hosts do. The address is relative to the last slash, so it cannot name another host.
    if state.whole.site.contains_key(&format!("{path}/index.html")) {
        let location = format!("./{}/", url_of(path.rsplit('/').next().unwrap_or(path)));
        return Reply { location: Some(location), ..Reply::text(StatusCode::FOUND, "") };
    }
    let (status, page) = match bytes_of(&state.whole, NOT_FOUND) {
        Some(page) => (StatusCode::NOT_FOUND, page),
        None => (StatusCode::INTERNAL_SERVER_ERROR, BLANK_PAGE.into()),
    };
    Reply::file(status, NOT_FOUND, with_preview(&page, path, state))
}

/// Adds any errors or warnings, how an entry is read, and the script that reloads the page.
fn with_preview(page: &[u8], path: &str, state: &State) -> Vec<u8> {
    let mut added = String::new();
    if let Some(errors) = &state.errors {
        let shown = if state.whole.site.is_empty() { "" } else { " This is the last good site." };
        added += &format!(
            "<div class=\"preview-faults\" role=\"alert\"><strong>The book has errors.{shown}\
             </strong><pre>{}</pre></div>",
            escape(errors)
        );
    } else if !state.warnings.is_empty() {
        added += &format!(
            "<details class=\"preview-faults warnings\"><summary>The book has warnings.</summary>\
             <pre>{}</pre></details>",
            escape(&state.warnings)
        );
    }
    added += &format!(
        "<script src=\"/{RELOAD_SCRIPT}\" data-changes=\"/{CHANGES}{}\" data-build=\"{}\"></script>",
        url_of(path),
        state.edition(path).build
    );
    let reading = state.edition(path).readings.get(path).map(|reading| {
        format!("<aside class=\"preview-reading\"><strong>Only in this preview</strong><pre tabindex=\"0\">{}</pre></aside>", escape(reading))
    });
    let end = memchr::memmem::rfind(page, b"</body>").unwrap_or(page.len());
    let main = memchr::memmem::rfind(&page[..end], b"</main>").unwrap_or(end);
    let reading = reading.unwrap_or_default();
    [&page[..main], reading.as_bytes(), &page[main..end], added.as_bytes(), &page[end..]].concat()
}
