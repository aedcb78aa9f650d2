//! A process with everything that it starts, which all end together.

use std::{
    io,
    process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio},
    thread,
    time::{Duration, Instant},
};

use process_wrap::std::{ChildWrapper, CommandWrap};

const POLL_EVERY: Duration = Duration::from_millis(2);

/// How long a killed process is given to go.
const TIME_TO_DIE: Duration = Duration::from_secs(2);

/// A process group on Unix, and a job object on Windows. It is killed when it is dropped, and also
/// when this program ends without dropping it.
pub(super) struct Group {
    leader: Box<dyn ChildWrapper>,
    #[cfg(unix)]
    watchdog: Option<std::process::Child>,
    is_killed: bool,
}

pub(super) struct Pipes {
    pub stdin: ChildStdin,
    pub stdout: ChildStdout,
    pub stderr: ChildStderr,
}

impl Group {
    pub(super) fn spawn(mut command: Command) -> io::Result<(Group, Pipes)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::KillOnDrop).wrap(process_wrap::std::JobObject);
        let mut leader = command.spawn()?;
        let pipes = Pipes {
            stdin: leader.stdin().take().expect("it was piped"),
            stdout: leader.stdout().take().expect("it was piped"),
            stderr: leader.stderr().take().expect("it was piped"),
        };
        let group = Group {
            #[cfg(unix)]
            watchdog: spawn_watchdog(leader.id()).ok(),
            leader,
            is_killed: false,
        };
        Ok((group, pipes))
    }

    /// How the first process ended, if it does so by `deadline`.
    pub(super) fn wait_until(&mut self, deadline: Instant) -> Option<ExitStatus> {
        loop {
            let status = self.leader.try_wait().ok()?;
            if status.is_some() || Instant::now() >= deadline {
                return status;
            }
            thread::sleep(POLL_EVERY);
        }
    }

    pub(super) fn kill(&mut self) {
        // Once the group has gone, its id may be given to another.
        if std::mem::replace(&mut self.is_killed, true) {
            return;
        }
        // This fails if every process has ended already.
        self.leader.start_kill().ok();
        #[cfg(unix)]
        if let Some(mut watchdog) = self.watchdog.take() {
            watchdog.kill().ok();
            watchdog.wait().ok();
        }
        self.wait_until(Instant::now() + TIME_TO_DIE);
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.kill();
    }
}

/// Starts a shell that kills `group` once its own input closes. The system closes that pipe however
/// this program ends, even by `SIGKILL`, so a library needs no signal handlers. The shell has a group
/// of its own, which Ctrl-C does not reach.
#[cfg(unix)]
fn spawn_watchdog(group: u32) -> io::Result<std::process::Child> {
    use std::os::unix::process::CommandExt;

    Command::new("/bin/sh")
        .args(["-c", r#"read -r line; kill -s KILL -- "-$1""#, "watchdog", &group.to_string()])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .process_group(0)
        .spawn()
}
