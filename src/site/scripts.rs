//! Joins the modules in `web/` into classic scripts, because a browser refuses modules under
//! `file://`. It reads only named imports and exported declarations; ESLint forbids the rest.
//! All modules of a script share one scope, so no two may declare the same name.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, bail, ensure};
use include_dir::{Dir, include_dir};
use serde_json::json;

use crate::book::address::{folder_of, join};
use crate::book::strings::{Strings, Wording};
use crate::text::regex;

static WEB: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");

/// The scripts of a site. `serve` adds `reload.js`.
pub const SCRIPTS: [&str; 6] =
    ["page.js", "search.js", "redact.js", "compatibility.js", "redirect.js", "embed.js"];

/// A script before it has its words.
struct Joined {
    code: String,
    /// Those that it asks `web/say.js` for.
    phrase_names: Vec<String>,
}

pub fn bundle(main: &'static str, strings: &Strings) -> Result<String> {
    // `serve` asks again at each save.
    static JOINED: Mutex<BTreeMap<&str, Joined>> = Mutex::new(BTreeMap::new());
    let mut known = JOINED.lock().unwrap_or_else(PoisonError::into_inner);
    let Joined { code, phrase_names } = match known.entry(main) {
        Entry::Occupied(slot) => slot.into_mut(),
        Entry::Vacant(slot) => slot.insert(joined(main)?),
    };
    let phrases = phrases_of(phrase_names, strings)?;
    Ok(format!("\"use strict\";\n(() => {{\nconst phrases = {phrases};\n{code}\n}})();\n"))
}

fn joined(main: &str) -> Result<Joined> {
    let modules = join_modules(main, |path| WEB.get_file(path)?.contents_utf8())?;
    let code = minifier::js::minify(&modules).map_err(anyhow::Error::msg)?.to_string();
    let asked = regex!(r#"(?-u:\b)say(?:Nodes)?\("([a-z0-9_]+)""#).captures_iter(&code);
    Ok(Joined { phrase_names: asked.map(|found| found[1].to_owned()).collect(), code })
}

/// As JSON.
fn phrases_of(names: &[String], strings: &Strings) -> Result<String> {
    let mut phrases = BTreeMap::new();
    for name in names {
        let phrase = strings.phrase(name).with_context(|| format!("there is no string {name}"))?;
        let json = match &phrase.wording {
            Wording::Fixed(text) => json!(text),
            Wording::Counted(forms) => json!({ "forms": forms, "language": phrase.language }),
        };
        phrases.insert(name, json);
    }
    // A page that names no encoding would read the script in its own.
    let escaped = |found: &regex::Captures| {
        String::from_iter(found[0].encode_utf16().map(|unit| format!("\\u{unit:04x}")))
    };
    Ok(regex!(r"[^ -~]").replace_all(&serde_json::to_string(&phrases)?, escaped).into_owned())
}

fn join_modules(main: &str, read: fn(&str) -> Option<&'static str>) -> Result<String> {
    let mut joiner =
        Joiner { read, script: String::new(), exports: HashMap::new(), homes: HashMap::new() };
    joiner.add(main)?;
    Ok(joiner.script)
}

struct Joiner {
    read: fn(&str) -> Option<&'static str>,
    script: String,
    /// The names that each module exports; `None` while its own imports are being added.
    exports: HashMap<String, Option<Vec<&'static str>>>,
    /// The module that declares each name.
    homes: HashMap<&'static str, String>,
}

impl Joiner {
    /// Adds a module after those that it imports, and gives its exports.
    fn add(&mut self, path: &str) -> Result<Vec<&'static str>> {
        match self.exports.get(path) {
            Some(Some(names)) => return Ok(names.clone()),
            Some(None) => bail!("the script {path} imports itself, by way of others"),
            None => self.exports.insert(path.to_owned(), None),
        };
        let source = (self.read)(path).with_context(|| format!("there is no script {path}"))?;
        let import = regex!(r#"(?m)^import \{([^}]*)\} from "([^"]+)";"#);
        for found in import.captures_iter(source) {
            self.import(path, &found[1], &found[2])?;
        }

        let declaration =
            regex!(r"^(export )?(?:async )?(?:function\*?|class|const|let) ([A-Za-z0-9_]+)");
        let mut exported = Vec::new();
        for line in import.split(source).flat_map(str::lines) {
            let Some(found) = declaration.captures(line) else {
                let is_module_syntax = line.starts_with("import ") || line.starts_with("export ");
                ensure!(!is_module_syntax, "the script {path} cannot be joined at: {line}");
                self.script.extend([line, "\n"]);
                continue;
            };
            let name = found.get(2).map_or("", |name| name.as_str());
            if let Some(other) = self.homes.insert(name, path.to_owned()) {
                bail!("{other} and {path} both declare {name}");
            }
            exported.extend(found.get(1).map(|_| name));
            self.script.extend([line.trim_start_matches("export "), "\n"]);
        }
        self.exports.insert(path.to_owned(), Some(exported.clone()));
        Ok(exported)
    }

    /// Adds what `import { names } from "relative"` asks for in the module at `path`.
    fn import(&mut self, path: &str, names: &str, relative: &str) -> Result<()> {
        let other = join(folder_of(path), relative)
            .with_context(|| format!("the script {path} imports {relative}, outside web/"))?;
        let exported = self.add(&other).with_context(|| format!("cannot join {path}"))?;
        for name in names.split(',').map(str::trim).filter(|name| !name.is_empty()) {
            ensure!(exported.contains(&name), "{other} has no {name} for {path}");
        }
        Ok(())
    }
}

/// The scripts are part of the binary, so no run of it can show these failures.
#[cfg(test)]
mod tests {
    use super::join_modules;

    fn read(path: &str) -> Option<&'static str> {
        Some(match path {
            "one.js" => "export const one = 1;",
            "lost-file.js" => r#"import { one } from "./gone.js";"#,
            "lost-name.js" => r#"import { two } from "./one.js";"#,
            "circle.js" => r#"import { one } from "./circle.js";"#,
            "twice.js" => "import { one } from \"./one.js\";\nfunction one() {}",
            "default.js" => "export default 1;",
            _ => return None,
        })
    }

    #[test]
    fn what_cannot_be_joined_is_refused_by_name() {
        for (main, expected) in [
            ("lost-file.js", "there is no script gone.js"),
            ("lost-name.js", "one.js has no two for lost-name.js"),
            ("circle.js", "circle.js imports itself"),
            ("twice.js", "one.js and twice.js both declare one"),
            ("default.js", "cannot be joined at: export default 1;"),
        ] {
            let error = format!("{:#}", join_modules(main, read).unwrap_err());
            assert!(error.contains(expected), "{error}");
        }
    }
}
