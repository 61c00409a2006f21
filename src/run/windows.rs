//! Starts the command with a pipe for each stream. The console gives Ctrl-C to both of us.

use std::ffi::{OsStr, OsString};
use std::io::{self, ErrorKind, Read, Write};
use std::process::{self, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{SyncSender, channel};
use std::thread;
use std::time::Duration;

use super::copy::{CHUNK_BYTES, Copy};
use super::{Ending, Event};

/// After the command's end, a pipe that stays open this long belongs to a process that was left behind.
const STRAGGLER: Duration = Duration::from_secs(1);

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
/// By stream. A slow reader of ours is waited for.
static IS_WRITING: [AtomicBool; 2] = [const { AtomicBool::new(false) }; 2];

pub fn start(program: &OsStr, arguments: &[OsString], events: SyncSender<Event>) -> io::Result<()> {
    // `Command` alone does not find `npm.cmd`.
    let found = which::which(program).unwrap_or_else(|_| program.into());
    let mut command = Command::new(found);
    let mut child =
        command.args(arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let _ = ctrlc::set_handler(|| IS_INTERRUPTED.store(true, Ordering::SeqCst));
    let (done, results) = channel();
    let pass = |at: usize, source: Box<dyn Read + Send>, real: Box<dyn Write + Send>| {
        let (done, mut copy) = (done.clone(), Copy::new(events.clone()));
        thread::Builder::new().spawn(move || {
            let failure = relay(source, real, &mut copy, &IS_WRITING[at]).err();
            done.send((copy.finish(), failure))
        })
    };
    if let (Some(stdout), Some(stderr)) = (child.stdout.take(), child.stderr.take()) {
        pass(0, Box::new(stdout), Box::new(io::stdout()))?;
        pass(1, Box::new(stderr), Box::new(io::stderr()))?;
    }
    drop(done);
    thread::Builder::new().spawn(move || {
        let mut ending = Ending { status: child.wait()?, ..Ending::default() };
        loop {
            match results.recv_timeout(STRAGGLER) {
                Ok((is_line_open, failure)) => {
                    ending.leaves_line_open |= is_line_open;
                    ending.was_cut_off |= failure.is_some();
                    let lost = failure.filter(|error| error.kind() != ErrorKind::BrokenPipe);
                    ending.lost_output = ending.lost_output.or(lost);
                }
                Err(_) if IS_WRITING.iter().any(|is| is.load(Ordering::SeqCst)) => {}
                Err(_) => break,
            }
        }
        ending.was_stopped |= IS_INTERRUPTED.load(Ordering::SeqCst);
        events.send(Event::Ended(ending)).map_err(|_| io::Error::from(ErrorKind::BrokenPipe))
    })?;
    Ok(())
}

fn relay(
    mut source: impl Read,
    mut real: impl Write,
    copy: &mut Copy,
    is_writing: &AtomicBool,
) -> io::Result<()> {
    let mut chunk = vec![0; CHUNK_BYTES];
    while let Ok(count @ 1..) = source.read(&mut chunk) {
        is_writing.store(true, Ordering::SeqCst);
        let written = real.write_all(&chunk[..count]).and_then(|()| real.flush());
        copy.add(&chunk[..count]);
        is_writing.store(false, Ordering::SeqCst);
        written?;
    }
    Ok(())
}

pub fn end_like(status: ExitStatus) -> ! {
    process::exit(status.code().unwrap_or(1))
}
