//! Starts the command, with a thread for each stream, one for signals and one that waits for it.

mod file;
mod relay;
mod signals;
mod terminal;

use std::ffi::{OsStr, OsString};
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};

use rustix::io::Errno;
use rustix::process::{Pid, Signal};

use super::copy::Copy;
use super::{Ending, Event};
use file::Redirected;
use relay::{Relay, Relayed};
use signals::Signals;
pub use signals::end_like;

/// A shell says this of a command that a signal has killed, so books have it among their messages.
const CRASHES: [(Signal, &str); 6] = [
    (Signal::SEGV, "Segmentation fault"),
    (Signal::BUS, "Bus error"),
    (Signal::ILL, "Illegal instruction"),
    (Signal::FPE, "Floating point exception"),
    (Signal::ABORT, "Aborted"),
    (Signal::KILL, "Killed"),
];

enum Stream {
    File(Redirected),
    Relay(JoinHandle<Relayed>),
}

/// All that must be ready before the command starts.
struct Prepared {
    stdout: OwnedFd,
    stderr: OwnedFd,
    signals: Signals,
    /// The threads wait for this, so nobody sees output before a signal would be passed on.
    started: Arc<OnceLock<Pid>>,
}

pub fn start(program: &OsStr, arguments: &[OsString], events: SyncSender<Event>) -> io::Result<()> {
    let mut command = Command::new(program);
    command.args(arguments);
    // Where threads or terminals have run out, the command matters more than its answer.
    let Ok(Prepared { stdout, stderr, signals, started }) = prepare(events) else {
        return Err(command.exec());
    };
    let spawn = |command: &mut Command| {
        command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?).spawn()
    };
    let child = match spawn(&mut command) {
        // A shell runs a script that has no `#!` line itself.
        Err(error) if Errno::from_io_error(&error) == Some(Errno::NOEXEC) => {
            spawn(Command::new("sh").args(["-c", r#"exec "$0" "$@""#]).arg(program).args(arguments))
        }
        child => child,
    };
    drop((command, stdout, stderr));
    let child = Pid::from_child(&child?);
    signals.catch()?;
    started.get_or_init(|| child);
    Ok(())
}

fn prepare(events: SyncSender<Event>) -> io::Result<Prepared> {
    let started = Arc::new(OnceLock::new());
    let (end, ender) = io::pipe()?;
    let (mut streams, mut windows) = (Vec::new(), Vec::new());
    let mut stand_in = |real: BorrowedFd| -> io::Result<OwnedFd> {
        if let Some(file) = Redirected::open(real) {
            streams.push(Stream::File(file));
            return real.try_clone_to_owned();
        }
        let (relay, stand_in) = Relay::new(real, Copy::new(events.clone()))?;
        windows.extend(relay.window());
        let (end, started) = (end.try_clone()?, Arc::clone(&started));
        streams.push(Stream::Relay(thread::Builder::new().spawn(move || {
            started.wait();
            relay.run(end.as_fd())
        })?));
        Ok(stand_in)
    };
    let (real_out, real_err) = (io::stdout(), io::stderr());
    let stdout = stand_in(real_out.as_fd())?;
    // Two streams to one place keep their order only in one channel.
    let is_one = identity(real_out.as_fd())? == identity(real_err.as_fd())?;
    let stderr = if is_one { stdout.try_clone()? } else { stand_in(real_err.as_fd())? };

    let (signals, waiter) = signals::prepare(windows, Arc::clone(&started))?;
    let child = Arc::clone(&started);
    thread::Builder::new().spawn(move || {
        let (status, was_stopped) = waiter.wait(*child.wait());
        drop(ender);
        let mut ending = Ending { status, was_stopped, ..Ending::default() };
        streams.into_iter().for_each(|stream| stream.finish(&mut ending));
        let crash = crash(status).map(|words| Event::Lines(format!("{words}\n").into()));
        let _ = crash.into_iter().chain([Event::Ended(ending)]).try_for_each(|it| events.send(it));
    })?;
    Ok(Prepared { stdout, stderr, signals, started })
}

impl Stream {
    fn finish(self, ending: &mut Ending) {
        match self {
            Self::File(file) => {
                let (text, is_line_open) = file.added().unwrap_or_default();
                ending.leaves_line_open = is_line_open;
                ending.in_files.extend(text);
            }
            Self::Relay(relay) => {
                let Ok(Relayed { is_line_open, failure }) = relay.join() else { return };
                ending.leaves_line_open = is_line_open;
                ending.was_cut_off |= failure.is_some();
                if let Some(errno) = failure.filter(|errno| *errno != Errno::PIPE) {
                    ending.lost_output = Some(errno.into());
                }
            }
        }
    }
}

fn identity(stream: BorrowedFd) -> io::Result<impl PartialEq + use<>> {
    let file = rustix::fs::fstat(stream)?;
    Ok((file.st_dev, file.st_ino))
}

fn crash(status: ExitStatus) -> Option<&'static str> {
    let is_it = |(signal, _): &(Signal, _)| status.signal() == Some(signal.as_raw());
    CRASHES.into_iter().find(is_it).map(|(_, words)| words)
}
