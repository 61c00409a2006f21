//! One `bash -e` in a process group of its own, which ends whole at a time-out or Ctrl-C.

use std::collections::{BTreeSet, VecDeque};
use std::fs;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::bash;
use super::not_found::Listener;
use super::processes::{GRACE, MARK, POLL, end_all};
use super::workspace::Workspace;
use crate::encoding::TextReader;
use crate::text::{one_line, regex};

/// All output streams through the matcher; only this much of its end is kept to show.
const TAIL_BYTES: usize = 16 << 10;
/// Printed between `setup` and the commands, so that only their output is judged.
const SET_UP: &str = "fixbook: setup is done";
const WATCH: &str = include_str!("watch.sh");
/// The status of a command that was not found.
const NOT_FOUND: i32 = 127;

/// A line between a step and the failing command. `exit` or `exec` in the step never gets there.
pub const STEP_IS_OVER: &str = ": > \"$FIXBOOK_TEST/step-is-over\"\n";

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C, and a request to end, make the current run fail with an error.
pub fn catch_interrupts() -> Result<()> {
    Ok(ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))?)
}

pub fn is_installed(program: &str) -> bool {
    which::which(program).is_ok()
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ending {
    Status(i32),
    Signal,
    /// After so many seconds.
    TimedOut(u64),
}

impl std::fmt::Display for Ending {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Status(status) => write!(formatter, "status {status}"),
            Self::Signal => formatter.write_str("a signal"),
            Self::TimedOut(_) => formatter.write_str("a time-out"),
        }
    }
}

pub struct Run {
    pub ending: Ending,
    pub was_set_up: bool,
    /// The commands have [`STEP_IS_OVER`], and ended before it.
    pub ended_in_step: bool,
    /// Of a command that failed before a pipe whose last command did not.
    pub hidden_status: Option<i32>,
    /// A command that failed before `&&` or in a subshell, where `bash -e` goes on.
    pub passed_over: Option<String>,
    /// The commands that were not found. An empty name is one that only its status shows.
    pub not_found: BTreeSet<String>,
    /// The end of the commands' output, or of `setup`'s if that failed.
    pub tail: String,
}

/// `commands` is asked once `setup` is done. `read` gets both streams of the commands, as they come.
pub fn run<T>(
    setup: &str,
    commands: impl FnOnce() -> String,
    folder: &Path,
    workspace: &Workspace,
    seconds: u64,
    read: impl FnOnce(&mut dyn Read) -> io::Result<T>,
) -> Result<(Run, T)> {
    ensure!(!INTERRUPTED.load(Ordering::Relaxed), "interrupted");
    // The mark goes to a copy of stdout, in case `setup` redirects its own. The shell then waits
    // for the end of its first stdin, which says that the commands are written.
    let script = format!(
        "exec 9>&1 8<&0 < /dev/null\n{setup}\n\nprintf '\\n%s\\n' '{SET_UP}' >&9\n\
         read -r _ <&8 || :\nexec 9>&- 8<&-\n. \"${MARK}/commands.sh\"\n"
    );
    fs::write(workspace.script(), script)?;
    let mut output =
        BufReader::new(Output::start(folder, workspace, seconds).context("cannot start bash")?);
    let mut line = Vec::new();
    let mut was_set_up = false;
    while !was_set_up && output.by_ref().take(TAIL_BYTES as u64).read_until(b'\n', &mut line)? > 0 {
        was_set_up = line.trim_ascii_end() == SET_UP.as_bytes();
        line.clear();
    }
    let commands = commands();
    if was_set_up {
        output.get_mut().tail = output.buffer().iter().copied().collect();
        // The last pipe is only seen by a command after it.
        fs::write(workspace.root().join("commands.sh"), format!("{WATCH}\n{commands}\n\nexit\n"))?;
    }
    drop(output.get_mut().child.stdin.take());
    let mut listener = Listener::new(&mut output);
    let result = read(&mut listener)?;
    let mut not_found = listener.names;
    ensure!(!INTERRUPTED.load(Ordering::Relaxed), "interrupted");
    let mut output = output.into_inner();
    let mut tail = String::new();
    TextReader::new(&mut output.tail).fill(&mut tail, usize::MAX)?;
    let noted = |name| fs::read_to_string(workspace.root().join(name)).unwrap_or_default();
    let ending = output.ending.unwrap_or(Ending::Signal);
    let ended_in_step =
        commands.contains(STEP_IS_OVER) && !workspace.root().join("step-is-over").exists();
    not_found.extend(noted("not-found").lines().map(String::from));
    not_found.extend((ending == Ending::Status(NOT_FOUND)).then(String::new));
    let (outside, inside) = (noted("failed"), noted("failed-inside"));
    let failed = outside.lines().filter(|failed| breaks_chain(failed, &commands));
    let passed_over =
        failed.chain(inside.lines()).find(|failed| !is_question(failed)).map(String::from);
    let hidden_status = noted("hidden-status").trim().parse().ok();
    Ok((
        Run { ending, was_set_up, ended_in_step, hidden_status, passed_over, not_found, tail },
        result,
    ))
}

/// Its status is only an answer, as in `[ -e x ] && y` and `kill $(pgrep x)`.
fn is_question(command: &str) -> bool {
    regex!(r"^(?:$|[\[(!]|(?:test|p?grep|pidof|lsof|fuser|diff|cmp|command|which|type|hash) )")
        .is_match(command)
}

/// In `x && y || z`, a failure is only a choice.
fn breaks_chain(failed: &str, commands: &str) -> bool {
    let is_choice = regex!(r"\|\||^\s*(?:if|elif|while|until|!) ");
    let mut chains = commands.lines().filter(|line| !is_choice.is_match(line));
    chains.any(|line| one_line(line).contains(&format!("{} &&", one_line(failed))))
}

/// A running shell, read like a file that ends when the shell has.
struct Output {
    child: Child,
    root: PathBuf,
    chunks: Receiver<Vec<u8>>,
    unread: VecDeque<u8>,
    tail: VecDeque<u8>,
    started: Instant,
    timeout: Duration,
    ending: Option<Ending>,
}

impl Output {
    fn start(folder: &Path, workspace: &Workspace, seconds: u64) -> io::Result<Self> {
        let (mut reader, writer) = io::pipe()?;
        let mut command = Command::new(bash::find().map_err(io::Error::other)?);
        command
            .arg("-e")
            .arg(workspace.script())
            .current_dir(folder)
            .env("TMPDIR", workspace.temporary())
            .env(MARK, workspace.root());
        command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        // A thread does the blocking reads, so that the clock can be watched meanwhile.
        let (sender, chunks) = sync_channel(16);
        std::thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                if sender.send(buffer[..length].to_vec()).is_err() {
                    break;
                }
            }
        })?;
        Ok(Self {
            child: command.spawn()?,
            root: workspace.root().to_owned(),
            chunks,
            unread: VecDeque::new(),
            tail: VecDeque::new(),
            started: Instant::now(),
            timeout: Duration::from_secs(seconds),
            ending: None,
        })
    }

    /// Once the shell has ended or must end, stops all that it started.
    fn watch(&mut self) -> io::Result<()> {
        if self.ending.is_some() {
            return Ok(());
        }
        let is_over = self.started.elapsed() > self.timeout || INTERRUPTED.load(Ordering::Relaxed);
        self.ending = match self.child.try_wait()? {
            Some(status) => Some(status.code().map_or(Ending::Signal, Ending::Status)),
            None => is_over.then_some(Ending::TimedOut(self.timeout.as_secs())),
        };
        if self.ending.is_some() {
            end_all(&mut self.child, &self.root);
            self.started = Instant::now();
        }
        Ok(())
    }
}

impl Read for Output {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.is_empty() {
            self.watch()?;
            // A process that left the group may hold the pipe open for ever.
            if self.ending.is_some() && self.started.elapsed() > GRACE {
                return Ok(0);
            }
            match self.chunks.recv_timeout(POLL) {
                Ok(chunk) => self.unread = chunk.into(),
                Err(RecvTimeoutError::Disconnected) if self.ending.is_some() => return Ok(0),
                Err(RecvTimeoutError::Disconnected) => std::thread::sleep(POLL / 10),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
        let length = self.unread.read(buffer)?;
        self.tail.extend(&buffer[..length]);
        self.tail.drain(..self.tail.len().saturating_sub(TAIL_BYTES));
        Ok(length)
    }
}

impl Drop for Output {
    fn drop(&mut self) {
        if self.ending.is_none() {
            end_all(&mut self.child, &self.root);
        }
    }
}
