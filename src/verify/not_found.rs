//! Hears when a shell other than bash, or a program that starts another, does not find a command.

use std::collections::BTreeSet;
use std::io::{self, Read};

use crate::text::regex;

/// Such a line is short, and no run has reason to name many commands.
const LINE_BYTES: usize = 1024;
const NAMES: usize = 64;

/// Passes a run's output on.
pub struct Listener<R> {
    output: R,
    line: Vec<u8>,
    pub names: BTreeSet<String>,
}

impl<R> Listener<R> {
    pub fn new(output: R) -> Self {
        Self { output, line: Vec::new(), names: BTreeSet::new() }
    }
}

impl<R: Read> Read for Listener<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.output.read(buffer)?;
        for part in buffer[..length].split_inclusive(|&byte| byte == b'\n') {
            self.line.extend(part.iter().take(LINE_BYTES - self.line.len()));
            if part.ends_with(b"\n") {
                let line = String::from_utf8_lossy(&self.line);
                let name = name_in(&line).filter(|_| self.names.len() < NAMES);
                self.names.extend(name.map(String::from));
                self.line.clear();
            }
        }
        Ok(length)
    }
}

/// The command that a line of output says was not found.
pub fn name_in(line: &str) -> Option<&str> {
    let said = regex!(concat!(
        r"(\S+): [Cc]ommand not found|command not found: (\S+)",
        r"|^\S*(?:sh|: (?:line )?[0-9]+): (?:exec: )?(\S+): not found",
        r"|^\S+: line [0-9]+: (\S*/\S+): (?:No such file|cannot execute: required file)",
        r"|^(?:\S*/)?(?:env|xargs|find|nohup|nice|timeout|make\S*): ",
        r"(?:failed to run command )?['‘]?([^\s'’]+)['’]?: No such file"
    ));
    let found = said.captures(line)?;
    found.iter().skip(1).flatten().next().map(|name| name.as_str())
}
