//! A pseudo-terminal that stands in for the real one as the command's stdout or stderr.
//!
//! Most programs set modes and read keys on stdin or `/dev/tty`, which are the real terminal. curses
//! sets its modes on stdout, and pagers also read their keys from stderr. So the stand-in's modes are
//! copied to the real terminal, and while they are changed it is offered the keys that nobody reads.

use std::io;
use std::ops::{BitOr, Sub};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{Mode, OFlags};
use rustix::io::{ioctl_fionread, retry_on_intr};
use rustix::termios::{
    OptionalActions, OutputModes, SpecialCodeIndex, Termios, tcgetattr, tcgetwinsize, tcsetattr,
    tcsetwinsize, ttyname,
};

/// Nothing announces a change of modes, so they are looked at this often.
pub const TICK: Duration = Duration::from_millis(40);
/// How long a key lies unread before the stand-in is offered it. A program that draws its own lines
/// nearly always reads stdin, and is only busy.
const PAGER_PATIENCE: Duration = Duration::from_millis(80);
const CURSES_PATIENCE: Duration = Duration::from_secs(5);
const KEY_BYTES: usize = 256;

/// The real terminal and its stand-in.
#[derive(Clone)]
pub struct Window(Arc<(OwnedFd, OwnedFd)>);

pub struct Terminal {
    window: Window,
    /// The end that the command has.
    stand_in: OwnedFd,
    /// The real terminal's modes at first, and the stand-in's now.
    original: Termios,
    modes: Termios,
    /// While the real terminal has the command's modes.
    lent: Option<Lent>,
}

struct Lent {
    keyboard: Option<OwnedFd>,
    keys: Keys,
}

/// Where the command reads its keys is found out with one key.
#[derive(Clone, Copy, PartialEq)]
enum Keys {
    Unknown,
    /// So many bytes have been waiting on the real terminal since then.
    Unread(u64, Instant),
    Offered,
    Wanted,
}

pub fn is_readable(source: impl AsFd) -> bool {
    let mut wait = [PollFd::new(&source, PollFlags::IN)];
    retry_on_intr(|| poll(&mut wait, Some(&Timespec::default()))) == Ok(1)
}

impl Window {
    /// Gives the stand-in the real size. False if it had that already.
    pub fn fit(&self) -> bool {
        let (real, controller) = &*self.0;
        let Ok(size) = tcgetwinsize(real) else { return false };
        tcgetwinsize(controller) != Ok(size) && tcsetwinsize(controller, size).is_ok()
    }
}

impl Terminal {
    /// With the end to read from, and the end for the command.
    pub fn open(real: BorrowedFd) -> io::Result<(Self, OwnedFd, OwnedFd)> {
        let original = tcgetattr(real)?;
        let mut modes = original.clone();
        // The real terminal turns line feeds into its own, so the stand-in leaves each byte alone.
        modes.output_modes.remove(OutputModes::OPOST);
        let pair = rustix_openpty::openpty(Some(&modes), Some(&tcgetwinsize(real)?))?;
        let terminal = Self {
            window: Window(Arc::new((real.try_clone_to_owned()?, pair.controller.try_clone()?))),
            stand_in: pair.user.try_clone()?,
            original,
            modes,
            lent: None,
        };
        Ok((terminal, pair.controller, pair.user))
    }

    pub fn window(&self) -> Window {
        self.window.clone()
    }

    /// What to wait on, if a key should be passed on as soon as it comes.
    pub fn keyboard(&self) -> Option<BorrowedFd<'_>> {
        let lent = self.lent.as_ref().filter(|it| matches!(it.keys, Keys::Unknown | Keys::Wanted));
        Some(lent?.keyboard.as_ref()?.as_fd())
    }

    pub fn follow(&mut self) {
        if let Ok(modes) = tcgetattr(&self.stand_in)
            && !are_alike(&modes, &self.modes)
        {
            if are_alike(&modes, &self.original) {
                self.take_back();
            } else {
                // Without the modes, a pager only wants Enter after each key.
                let _ = self.lend(&modes);
            }
            self.modes = modes;
        }
        if let Some(Lent { keyboard: Some(keyboard), keys, .. }) = &mut self.lent {
            let is_pager = self.modes.output_modes.contains(OutputModes::ONLCR);
            let patience = if is_pager { PAGER_PATIENCE } else { CURSES_PATIENCE };
            *keys = pass_keys(*keys, patience, keyboard, &self.window.0.1, &self.stand_in);
        }
    }

    /// Only what has changed is copied, since an editor may set other modes on stdin as well.
    fn lend(&mut self, new: &Termios) -> io::Result<()> {
        let (real, old) = (&self.window.0.0, &self.modes);
        self.lent
            .get_or_insert_with(|| Lent { keyboard: open_keyboard(real), keys: Keys::Unknown });
        let mut modes = tcgetattr(real)?;
        modes.input_modes = changed(modes.input_modes, old.input_modes, new.input_modes);
        modes.output_modes = changed(modes.output_modes, old.output_modes, new.output_modes);
        modes.local_modes = changed(modes.local_modes, old.local_modes, new.local_modes);
        modes.special_codes = new.special_codes.clone();
        Ok(tcsetattr(real, OptionalActions::Now, &modes)?)
    }

    fn take_back(&mut self) {
        if self.lent.take().is_some() {
            let _ = tcsetattr(&self.window.0.0, OptionalActions::Now, &self.original);
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.take_back();
    }
}

/// `flags`, with those set and cleared that `new` sets and clears against `old`.
fn changed<F: Copy + BitOr<Output = F> + Sub<Output = F>>(flags: F, old: F, new: F) -> F {
    (flags | (new - old)) - (old - new)
}

fn are_alike(a: &Termios, b: &Termios) -> bool {
    let essence = |modes: &Termios| {
        let codes =
            [SpecialCodeIndex::VMIN, SpecialCodeIndex::VTIME].map(|at| modes.special_codes[at]);
        (modes.input_modes, modes.output_modes | OutputModes::OPOST, modes.local_modes, codes)
    };
    essence(a) == essence(b)
}

/// Opened anew, so that it can be non-blocking for us alone. After `su` its own name is forbidden.
fn open_keyboard(real: &OwnedFd) -> Option<OwnedFd> {
    let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::NOCTTY | OFlags::CLOEXEC;
    let by_name = ttyname(real, []).and_then(|name| rustix::fs::open(name, flags, Mode::empty()));
    by_name.or_else(|_| rustix::fs::open("/dev/tty", flags, Mode::empty())).ok()
}

fn pass_keys(
    keys: Keys,
    patience: Duration,
    keyboard: &OwnedFd,
    controller: &OwnedFd,
    stand_in: &OwnedFd,
) -> Keys {
    let pass = |most: usize| {
        let mut typed = [0; KEY_BYTES];
        let count = rustix::io::read(keyboard, &mut typed[..most]).unwrap_or(0);
        count > 0 && rustix::io::write(controller, &typed[..count]).is_ok()
    };
    match (keys, ioctl_fionread(keyboard).unwrap_or(0)) {
        (Keys::Offered, _) if is_readable(stand_in) => Keys::Offered,
        (Keys::Offered | Keys::Wanted, _) => {
            pass(KEY_BYTES);
            Keys::Wanted
        }
        (_, 0) => Keys::Unknown,
        (Keys::Unread(before, since), waiting) if waiting >= before => {
            if since.elapsed() >= patience && pass(1) { Keys::Offered } else { keys }
        }
        (_, waiting) => Keys::Unread(waiting, Instant::now()),
    }
}
