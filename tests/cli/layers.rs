//! The code is arranged as `docs/architecture.md` says.

use std::collections::BTreeMap;
use std::path::Path;

use regex::Regex;

use crate::support::*;

/// Each module's row in the page's table of layers, counted from the top.
fn layers() -> BTreeMap<String, usize> {
    let page = std::fs::read_to_string(Path::new(REPOSITORY).join("docs/architecture.md")).unwrap();
    let row = Regex::new(r"(?m)^\| ([0-9]+) \| `(\w+)` \|").unwrap();
    row.captures_iter(&page).map(|row| (row[2].to_owned(), row[1].parse().unwrap())).collect()
}

/// By path below `src/`.
fn sources() -> Vec<(String, String)> {
    let mut files = files_in(&Path::new(REPOSITORY).join("src"));
    files.retain(|path, _| path != "main.rs" && path != "lib.rs");
    files.into_iter().map(|(path, bytes)| (path, String::from_utf8(bytes).unwrap())).collect()
}

/// The top-level modules that the file at `path` names, by way of `crate` or of enough `super`.
fn imports(path: &str, code: &str) -> Vec<String> {
    let depth = path.trim_end_matches("/mod.rs").split('/').count();
    let root = Regex::new(&format!(r"\b(?:crate::|(?:super::){{{depth}}})")).unwrap();
    let code: Vec<_> = code.lines().take_while(|line| *line != "#[cfg(test)]").collect();
    let code = code.join("\n");
    root.find_iter(&code).flat_map(|found| first_names(&code[found.end()..])).collect()
}

/// `a` of `a::b`, and `a` and `c` of `{a::{b}, c}`.
fn first_names(path: &str) -> Vec<String> {
    let name = |path: &str| {
        path.trim_start().chars().take_while(|c| c.is_alphanumeric() || "_*".contains(*c)).collect()
    };
    if !path.starts_with('{') {
        return vec![name(path)];
    }
    let mut names: Vec<String> = Vec::new();
    let mut depth = 0;
    for (at, c) in path.char_indices() {
        depth += i32::from(c == '{') - i32::from(c == '}');
        match (c, depth) {
            (_, 0) => break,
            ('{' | ',', 1) => names.push(name(&path[at + 1..])),
            _ => {}
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

fn upward_imports(path: &str, code: &str) -> Vec<String> {
    let layers = layers();
    let module = path.trim_end_matches(".rs").split('/').next().unwrap();
    let own = layers.get(module).unwrap_or_else(|| panic!("{module} has no layer on the page"));
    let mut imports = imports(path, code);
    imports.retain(|other| other != module && layers.get(other).is_none_or(|layer| layer <= own));
    imports
}

#[test]
fn a_module_imports_only_from_the_layers_below_it() {
    for (path, code) in sources() {
        assert_eq!(upward_imports(&path, &code), [""; 0], "src/{path} imports upwards");
    }
}

#[test]
fn an_upward_import_is_seen_however_it_is_written() {
    for (path, code) in [
        ("load/walk.rs", "use crate::site::Site;"),
        ("load/walk.rs", "use crate::{\n    text::{a, b},\n    site,\n};"),
        ("load/walk.rs", "fn f() { super::super::site::build() }"),
        ("load/mod.rs", "use super::site;"),
        ("text.rs", "use super::site;"),
    ] {
        assert_eq!(upward_imports(path, code), ["site"], "{code}");
    }
    assert_eq!(upward_imports("matcher/search.rs", "use crate::book::Entry;"), ["book"]);
    assert_eq!(upward_imports("serve/mod.rs", "use crate::verify;"), ["verify"]);
}
