//! Lets each signal reach the command once, and makes us stop and end as the command does.

use std::io::{self, IsTerminal, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{self, Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitOptions, getpgid, getpgrp, kill_current_process_group,
    kill_process, kill_process_group, setrlimit, waitpid,
};
use signal_hook::consts::*;
use signal_hook::iterator::{self, Handle};
use signal_hook::{flag, low_level};

use super::terminal::{TICK, Window};

/// These ask a program to end. The others are those that batch systems and Ctrl-Z send.
const ENDING: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];
const OTHERS: [i32; 6] = [SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU, SIGABRT, SIGTSTP];
/// A batch system signals the processes of a job one after the other.
const SPREAD: Duration = Duration::from_millis(10);
/// How long a program gets to answer a change of the window.
const REDRAW: Duration = Duration::from_millis(80);
/// What shells add to a signal's number.
const SIGNALLED: i32 = 128;

#[derive(Clone)]
pub struct Signals {
    handle: Handle,
    has_ended: Arc<AtomicBool>,
    is_asked_to_end: Arc<AtomicBool>,
    /// The later of SIGTSTP and SIGCONT.
    job_control: Arc<AtomicUsize>,
}

pub struct Waiter {
    signals: Signals,
    passing: JoinHandle<()>,
}

pub fn prepare(windows: Vec<Window>, child: Arc<OnceLock<Pid>>) -> io::Result<(Signals, Waiter)> {
    // If our parent ignores SIGCHLD, so would we, and the command's status would be thrown away.
    let mut arrivals = iterator::Signals::new([SIGCHLD, SIGWINCH, SIGCONT])?;
    let signals = Signals {
        handle: arrivals.handle(),
        has_ended: Arc::default(),
        is_asked_to_end: Arc::default(),
        job_control: Arc::default(),
    };
    let witness = Witness::start();
    let passing = thread::Builder::new().spawn(move || {
        let child = *child.wait();
        let mut witness = witness.map(|witness| witness.of(child));
        while !arrivals.is_closed() {
            let mut all = Vec::from_iter(arrivals.wait());
            // The command may have asked for the size before the stand-in had it. It is told again,
            // once it has redrawn: a pager misses a signal that comes on the heels of another.
            if windows.iter().filter(|window| window.fit()).count() > 0 {
                thread::sleep(REDRAW);
                let _ = kill_current_process_group(Signal::WINCH);
            }
            let is_passed = |signal: &i32| ENDING.contains(signal) || OTHERS.contains(signal);
            if all.iter().any(is_passed) {
                thread::sleep(SPREAD);
                all.extend(arrivals.pending());
                all.retain(is_passed);
                pass(&all, child, &mut witness);
            }
        }
    })?;
    Ok((signals.clone(), Waiter { signals, passing }))
}

fn pass(signals: &[i32], child: Pid, witness: &mut Option<Witness>) {
    let reached_all = witness.as_mut().is_some_and(|witness| !witness.answers(child));
    if reached_all {
        *witness = Witness::start().map(|witness| witness.of(child));
    }
    for signal in signals.iter().filter_map(|&number| Signal::from_named_raw(number)) {
        // It may have just ended.
        let _ = match getpgid(Some(child)) {
            _ if !reached_all => kill_process(child, signal),
            // `timeout` makes a group of its own, which would have been ours.
            Ok(group) if group != getpgrp() => kill_process_group(group, signal),
            _ => Ok(()),
        };
    }
}

impl Signals {
    /// Only once the command has started, so that it has inherited those that `nohup` ignores.
    /// That fails only for signals that cannot be caught.
    pub fn catch(&self) -> io::Result<()> {
        for signal in ENDING.into_iter().chain(OTHERS) {
            self.handle.add_signal(signal)?;
            flag::register_conditional_default(signal, Arc::clone(&self.has_ended))?;
        }
        // Under `nohup`, a hang-up asks nothing of the command.
        for signal in [SIGINT, SIGQUIT, SIGTERM] {
            flag::register(signal, Arc::clone(&self.is_asked_to_end))?;
        }
        for signal in [SIGTSTP, SIGCONT] {
            flag::register_usize(signal, Arc::clone(&self.job_control), signal as usize)?;
        }
        Ok(())
    }

    /// A shell waits for us, so we stop with its job. A debugger that stops the command will go on with it.
    fn pause_with(&self, child: Pid, stopped_by: Option<i32>) {
        let is_suspended = stopped_by == Some(SIGTSTP) && io::stdin().is_terminal();
        if is_suspended || self.job_control.load(Ordering::SeqCst) == SIGTSTP as usize {
            let _ = low_level::emulate_default_handler(SIGTSTP);
            let _ = kill_process(child, Signal::CONT);
        }
    }
}

impl Waiter {
    /// The command's status, and whether it was asked to end.
    pub fn wait(self, child: Pid) -> (ExitStatus, bool) {
        let Self { signals, passing } = self;
        let mut stopped_by = None;
        let status = loop {
            let mut options = WaitOptions::UNTRACED | WaitOptions::CONTINUED;
            if stopped_by.is_some() {
                // A pager first puts the screen back, and that must get through.
                thread::sleep(2 * TICK);
                options |= WaitOptions::NOHANG;
            }
            match retry_on_intr(|| waitpid(Some(child), options)) {
                Ok(Some((_, it))) if it.stopped() || it.continued() => {
                    stopped_by = it.stopping_signal()
                }
                Ok(Some((_, status))) => break ExitStatus::from_raw(status.as_raw()),
                Ok(None) => signals.pause_with(child, stopped_by),
                Err(_) => break ExitStatus::from_raw(SIGKILL),
            }
        };
        signals.handle.close();
        let _ = passing.join();
        signals.has_ended.store(true, Ordering::SeqCst);
        let was_ended = status.signal().is_some_and(|it| it == SIGPIPE || ENDING.contains(&it));
        (status, was_ended || signals.is_asked_to_end.load(Ordering::SeqCst))
    }
}

/// An idle process beside the command. A signal does not say whether it was sent to us alone or to
/// the whole job, and `mpirun` takes a second Ctrl-C as an order to give up at once.
///
/// It also kills the command if we are killed, since that was meant for the command.
struct Witness(Child);

impl Witness {
    fn start() -> Option<Self> {
        let script = "trap exit HUP INT QUIT TERM USR1 USR2 ALRM XCPU ABRT TSTP; \
            while read -r line; do command=$line; echo; done; kill -KILL \"$command\"";
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", script]).env_clear();
        shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        shell.spawn().ok().map(Self)
    }

    /// Tells it the command.
    fn of(mut self, command: Pid) -> Self {
        self.answers(command);
        self
    }

    /// It does so only if no signal has reached it.
    fn answers(&mut self, command: Pid) -> bool {
        let Child { stdin: Some(stdin), stdout: Some(stdout), .. } = &mut self.0 else {
            return false;
        };
        stdin
            .write_all(format!("{}\n", command.as_raw_nonzero()).as_bytes())
            .and_then(|()| stdout.read_exact(&mut [0]))
            .is_ok()
    }
}

impl Drop for Witness {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// A shell stops a loop only for a command that died of Ctrl-C, so a status of 130 is not enough.
pub fn end_like(status: ExitStatus) -> ! {
    if let Some(signal) = status.signal() {
        // Our core would replace the command's.
        let _ = setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
        let _ = low_level::emulate_default_handler(signal);
    }
    process::exit(status.code().unwrap_or(SIGNALLED + status.signal().unwrap_or(0)))
}
