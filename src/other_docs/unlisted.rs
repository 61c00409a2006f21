//! Which pages their own site would not show, or would not list.

use std::collections::HashSet;
use std::path::Path;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use jiff::civil::Date;
use pulldown_cmark::{Event, Tag};
use serde_json::{Map, Value};

use super::Page;
use crate::book::address::{decode, folder_of, join};
use crate::encoding;
use crate::markdown::parser;
use crate::text::regex;

/// Generators keep unfinished pages in these, and parts that other pages include.
const PRIVATE_FOLDERS: [&str; 6] =
    ["_drafts", "_includes", "_layouts", "_partials", "_snippets", "_templates"];

/// For each page of a folder of sources, the reason why its site leaves it out.
pub fn reasons(pages: &[Page], top: &Path, today: Date) -> Vec<Option<&'static str>> {
    let noindex_tells = noindex_tells(pages.iter().map(|page| page.is_noindex));
    let chapters = pages.iter().find(|page| page.path == "SUMMARY.md").map(chapters);
    let excluded = excluded_by_mkdocs(top);
    let hides_below = |page: &&Page| {
        let inherited = page.front_matter.get("cascade").and_then(Value::as_object);
        inherited.is_some_and(|keys| is_withheld(keys, today))
    };
    let sections = Vec::from_iter(pages.iter().filter(hides_below).map(|page| &page.path));
    let reason = |page: &Page| {
        let is_below = |index: &&String| Path::new(&page.path).starts_with(folder_of(index));
        let is_chapter = |listed: &HashSet<String>| listed.contains(&page.path);
        let is_excluded =
            |rules: &Gitignore| rules.matched_path_or_any_parents(&page.path, false).is_ignore();
        if is_withheld(&page.front_matter, today) {
            Some("its front matter says so")
        } else if sections.iter().any(is_below) {
            Some("its section's front matter says so")
        } else if has_private_name(&page.path) {
            Some("its name, or its folder's, starts with `_`")
        } else if page.is_noindex && noindex_tells {
            Some("it is marked `noindex`")
        } else if chapters.as_ref().is_some_and(|listed| !is_chapter(listed)) {
            Some("SUMMARY.md does not list it")
        } else {
            excluded.iter().any(is_excluded).then_some("mkdocs.yml excludes it")
        }
    };
    pages.iter().map(reason).collect()
}

/// A private site, or a preview, marks every page so.
pub fn noindex_tells(mut marks: impl Iterator<Item = bool>) -> bool {
    marks.any(|is_noindex| !is_noindex)
}

fn is_withheld(keys: &Map<String, Value>, today: Date) -> bool {
    keys.iter().any(|(key, value)| {
        let text = value.as_str().map_or(value.to_string(), str::to_owned).to_lowercase();
        let date = || text.get(..10)?.parse::<Date>().ok();
        match &*key.to_lowercase() {
            "draft" | "unlisted" | "hidden" | "private" | "headless" | "noindex" => {
                ["true", "yes"].contains(&&*text)
            }
            "published" | "publish" => ["false", "no"].contains(&&*text),
            "status" | "visibility" => ["draft", "hidden", "private"].contains(&&*text),
            "robots" => text.contains("noindex"),
            "build" | "_build" => regex!(r#""(?:list|render)":(?:"never"|false)"#).is_match(&text),
            "date" | "publishdate" => date().is_some_and(|date| date > today),
            "expirydate" => date().is_some_and(|date| date < today),
            _ => false,
        }
    })
}

/// Jekyll's collections are folders like `_docs`, and Hugo's sections have an `_index.md`.
fn has_private_name(path: &str) -> bool {
    regex!(r"(?:^|/)_[^/]*\.mdx?$").is_match(path) && !regex!(r"(?:^|/)_index\.").is_match(path)
        || folder_of(path).split('/').any(|folder| PRIVATE_FOLDERS.contains(&folder))
}

/// mdBook and GitBook build only the pages that their summary links to, and a home page.
fn chapters(summary: &Page) -> HashSet<String> {
    let target = |event| match event {
        Event::Start(Tag::Link { dest_url, .. }) => join("", &decode(dest_url.split('#').next()?)),
        _ => None,
    };
    let always = [summary.path.clone(), "README.md".to_owned()];
    parser(&summary.markdown).filter_map(target).chain(always).collect()
}

/// The file may have Python's tags in it, so only these keys are read. Each holds a `.gitignore`.
fn excluded_by_mkdocs(top: &Path) -> Vec<Gitignore> {
    let bytes = std::fs::read(top.with_file_name("mkdocs.yml")).unwrap_or_default();
    let text = encoding::decode(&bytes).text;
    let keys = regex!(r"(?m)^(?:exclude_docs|draft_docs): *\|?(.*(?:\n(?:[ \t].*|\r?$))*)");
    let rules = |found: regex::Captures| {
        let mut builder = GitignoreBuilder::new("");
        for line in found[1].lines() {
            let rule = line.split(" #").next().unwrap_or_default().trim().trim_matches(['"', '\'']);
            // MkDocs would have refused a pattern that is not valid.
            let _ = builder.add_line(None, rule);
        }
        builder.build().ok()
    };
    keys.captures_iter(&text).filter_map(rules).collect()
}
