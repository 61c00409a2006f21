//! Ends all that a test has started.

use std::path::Path;
use std::process::Child;
use std::time::Duration;

/// Names the test's folder in the environment of all its processes.
pub const MARK: &str = "FIXBOOK_TEST";
pub const POLL: Duration = Duration::from_millis(10);
/// A launcher gets this long to stop the processes that it put in other groups.
pub const GRACE: Duration = Duration::from_secs(2);

#[cfg(unix)]
pub fn end_all(shell: &mut Child, folder: &Path) {
    use rustix::process::{self, Pid, Signal};
    let group = Pid::from_child(shell);
    let send = |signal: Signal| {
        let others = marked(folder).into_iter();
        let others = others.filter(|&other| process::kill_process(other, signal).is_ok());
        (others.count() > 0) | process::kill_process_group(group, signal).is_ok()
    };
    let asked = std::time::Instant::now();
    let mut is_alive = send(Signal::TERM);
    while is_alive && asked.elapsed() < GRACE {
        std::thread::sleep(POLL);
        // The shell counts as a member until it has been waited for.
        let _ = shell.try_wait();
        is_alive = process::test_kill_process_group(group).is_ok()
            || marked(folder).into_iter().any(|other| process::test_kill_process(other).is_ok());
    }
    if is_alive {
        send(Signal::KILL);
    }
    let _ = shell.wait();
}

/// `timeout` and daemons leave the shell's group, but keep its environment. Only Linux shows that.
#[cfg(unix)]
fn marked(folder: &Path) -> Vec<rustix::process::Pid> {
    let mark = [MARK.as_bytes(), b"=", folder.as_os_str().as_encoded_bytes()].concat();
    let if_marked = |process: std::fs::DirEntry| {
        let id = process.file_name().to_str()?.parse().ok()?;
        let environment = std::fs::read(process.path().join("environ")).ok()?;
        let is_marked = environment.split(|&byte| byte == 0).any(|setting| setting == mark);
        rustix::process::Pid::from_raw(id).filter(|_| is_marked)
    };
    std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(if_marked).collect()
}

#[cfg(not(unix))]
pub fn end_all(shell: &mut Child, _folder: &Path) {
    if matches!(shell.try_wait(), Ok(None)) {
        let arguments = ["/F", "/T", "/PID", &shell.id().to_string()];
        let _ = std::process::Command::new("taskkill").args(arguments).output();
    }
    let _ = shell.wait();
}
