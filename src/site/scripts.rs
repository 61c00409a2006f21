//! Joins the modules in `web/` into classic scripts, because a browser refuses modules under
//! `file://`. It reads only named imports and exported declarations; ESLint forbids the rest.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result, bail, ensure};
use include_dir::{Dir, include_dir};
use serde_json::json;

use crate::book::address::{folder_of, join};
use crate::book::strings::{Strings, Wording};
use crate::text::regex;

static WEB: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");

/// The scripts of a site. `serve` adds `reload.js`.
pub const SCRIPTS: [&str; 5] =
    ["page.js", "search.js", "compatibility.js", "redirect.js", "embed.js"];

pub fn bundle(main: &str, strings: &Strings) -> Result<String> {
    let modules = join_modules(main, |path| WEB.get_file(path)?.contents_utf8())?;
    let phrases = phrases_of(&modules, strings)?;
    Ok(format!(
        "\"use strict\";\n{{\nconst phrases = {phrases};\nconst modules = {{}};\n{modules}}}\n"
    ))
}

/// As JSON, only the words that the script asks `web/say.js` for.
fn phrases_of(script: &str, strings: &Strings) -> Result<String> {
    let mut phrases = BTreeMap::new();
    for found in regex!(r#"\bsay(?:Nodes)?\(\s*"(\w+)""#).captures_iter(script) {
        let (_, [name]) = found.extract();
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
    let mut joiner = Joiner { read, script: String::new(), exports: HashMap::new() };
    joiner.add(main)?;
    Ok(joiner.script)
}

struct Joiner {
    read: fn(&str) -> Option<&'static str>,
    script: String,
    /// The names that each module exports; `None` while its own imports are being added.
    exports: HashMap<String, Option<Vec<String>>>,
}

impl Joiner {
    /// Adds a module after those that it imports, and gives its exports.
    fn add(&mut self, path: &str) -> Result<Vec<String>> {
        match self.exports.get(path) {
            Some(Some(names)) => return Ok(names.clone()),
            Some(None) => bail!("the script {path} imports itself, by way of others"),
            None => self.exports.insert(path.to_owned(), None),
        };
        let source = (self.read)(path).with_context(|| format!("there is no script {path}"))?;
        let import = regex!(r#"(?m)^import \{([^}]*)\} from "([^"]+)";"#);
        let mut lines = Vec::new();
        for found in import.captures_iter(source) {
            lines.push(self.import(path, &found[1], &found[2])?);
        }

        let export = regex!(r"^export ((?:async )?(?:function\*?|class|const) (\w+).*)");
        let mut names = Vec::new();
        let code = import.replace_all(source, "");
        let code = regex!(r"/\*\* @type .*?\*/ ?|/\* global \w+ \*/").replace_all(&code, "");
        for line in code.lines().map(str::trim) {
            if let Some(found) = export.captures(line) {
                names.push(found[2].to_owned());
                lines.push(found[1].to_owned());
            } else if line.starts_with("import ") || line.starts_with("export ") {
                bail!("the script {path} cannot be joined at: {line}");
            } else if !line.is_empty() && !is_comment(line) {
                lines.push(line.to_owned());
            }
        }
        lines.push(format!("return {{ {} }};", names.join(", ")));
        self.script += &format!("modules[\"{path}\"] = (() => {{\n{}\n}})();\n", lines.join("\n"));
        self.exports.insert(path.to_owned(), Some(names.clone()));
        Ok(names)
    }

    /// The line that stands for `import { names } from "relative"` in the module at `path`.
    fn import(&mut self, path: &str, names: &str, relative: &str) -> Result<String> {
        let other = join(folder_of(path), relative)
            .with_context(|| format!("the script {path} imports {relative}, outside web/"))?;
        let exported = self.add(&other).with_context(|| format!("cannot join {path}"))?;
        let names: Vec<_> = names.split(',').map(str::trim).filter(|n| !n.is_empty()).collect();
        for name in &names {
            ensure!(exported.iter().any(|known| known == name), "{other} has no {name} for {path}");
        }
        Ok(format!("const {{ {} }} = modules[\"{other}\"];", names.join(", ")))
    }
}

/// Whether a trimmed line is nothing but a comment, or a part of one.
fn is_comment(line: &str) -> bool {
    let opens = line == "*" || ["//", "/**", "* ", "*/"].iter().any(|mark| line.starts_with(mark));
    opens && !line.contains("*/ ")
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
            ("default.js", "cannot be joined at: export default 1;"),
        ] {
            let error = format!("{:#}", join_modules(main, read).unwrap_err());
            assert!(error.contains(expected), "{error}");
        }
    }
}
