//! Which lines of a snippet are commands. Copying, highlighting and `verify` all ask here.

mod prompts;
pub mod syntax;

use super::Step;
use crate::limits::COMMAND_LINES;
use crate::output::table;

const SHELLS: [&str; 6] = ["sh", "bash", "shell", "zsh", "ksh", "shellscript"];
const CONSOLES: [&str; 5] = ["console", "shell-session", "shellsession", "sh-session", "terminal"];

#[derive(Debug, PartialEq)]
pub enum SnippetLine<'a> {
    /// The prompt is empty on a continuation line, and outside a transcript.
    Command {
        prompt: &'a str,
        text: &'a str,
    },
    Output(&'a str),
}

/// Languages are lower case here.
pub fn is_shell(language: &str) -> bool {
    SHELLS.contains(&language) || CONSOLES.contains(&language)
}

/// A transcript may open with remarks, which a script has too. No script goes on with a prompt.
pub fn is_transcript(code: &str, language: &str) -> bool {
    let is_remark = |line: &&str| line.trim().is_empty() || line.starts_with('#');
    let first = code.lines().find(|line| !is_remark(line));
    CONSOLES.contains(&language) || first.and_then(table::prompt).is_some()
}

pub fn lines<'a>(code: &'a str, language: &str) -> Vec<SnippetLine<'a>> {
    if !is_transcript(code, language) {
        return code.lines().map(|text| SnippetLine::Command { prompt: "", text }).collect();
    }
    let typed: Vec<_> = code.lines().collect();
    // `# ` is a prompt only where the transcript has no other, or after a command that makes it one.
    let mut is_root = typed.iter().all(|line| table::prompt(line).is_none());
    let mut lines = Vec::new();
    while let Some(&line) = typed.get(lines.len()) {
        let is_roots =
            is_root && line.strip_prefix("# ").is_some_and(|text| !prompts::is_remark(text));
        let Some(prompt) = table::prompt(line).or(is_roots.then_some("# ")) else {
            lines.push(SnippetLine::Output(line));
            continue;
        };
        let text = &line[prompt.len()..];
        is_root =
            prompts::becomes_root(text) || (is_roots && !matches!(text.trim(), "exit" | "logout"));
        let below = &typed[lines.len() + 1..];
        lines.push(SnippetLine::Command { prompt, text });
        lines.extend(continuation(text, below));
    }
    lines
}

/// The lines from `below` that a shell would take for the rest of the command `first`.
fn continuation<'a>(first: &str, below: &[&'a str]) -> Vec<SnippetLine<'a>> {
    let below = &below[..below.len().min(COMMAND_LINES)];
    let read = |prompt_of: fn(&str) -> Option<&str>| {
        let mut command = syntax::OpenCommand::default();
        command.read(first);
        let mut lines = Vec::new();
        while !command.is_complete() {
            let line = *below.get(lines.len())?;
            let prompt = prompt_of(line)?;
            command.read(&line[prompt.len()..]);
            lines.push(SnippetLine::Command { prompt, text: &line[prompt.len()..] });
        }
        Some(lines)
    };
    // A shell prompts for every line or for none. So `> ` on some of them is the script's own.
    read(prompts::continuation)
        .or_else(|| read(|_| Some("")))
        .unwrap_or_else(|| joined(first, below))
}

/// For a command that never ends, like one that is abridged: only the lines that are plainly its own.
fn joined<'a>(first: &str, below: &[&'a str]) -> Vec<SnippetLine<'a>> {
    let mut lines = Vec::new();
    let mut above = first;
    for line in below {
        let prompt = prompts::continuation(line);
        if prompt.is_none() && !above.ends_with('\\') {
            break;
        }
        let prompt = prompt.unwrap_or_default();
        lines.push(SnippetLine::Command { prompt, text: &line[prompt.len()..] });
        above = line;
    }
    lines
}

/// The snippet without its prompts and output.
pub fn commands(code: &str, language: &str) -> String {
    let commands = lines(code, language).into_iter().filter_map(|line| match line {
        SnippetLine::Command { text, .. } => Some(text),
        SnippetLine::Output(_) => None,
    });
    commands.collect::<Vec<_>>().join("\n")
}

/// The language that a fence's tag names: its first word, in lower case.
pub fn language_of(tag: &str) -> String {
    let words = tag.trim_start_matches(['{', '.', ' ']);
    words.split([' ', '\t', ',', '{', '}', ':']).next().unwrap_or_default().to_lowercase()
}

impl Step {
    pub fn language(&self) -> String {
        let language = language_of(self.lang.as_deref().unwrap_or("sh"));
        // A step is something to run, so with no prompt at all it cannot be only output.
        let is_output = |run: &str| commands(run, &language).is_empty();
        let is_script =
            CONSOLES.contains(&&*language) && self.run.as_deref().is_some_and(is_output);
        if is_script { "sh".to_owned() } else { language }
    }

    /// What a shell should be given, if this is a shell step.
    pub fn commands(&self) -> Option<String> {
        let language = self.language();
        self.run.as_ref().filter(|_| is_shell(&language)).map(|run| commands(run, &language))
    }
}
