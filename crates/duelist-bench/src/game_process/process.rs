//! One running game, and the lines that pass to and from it.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use duelist_lang::Diagnostic;

use super::{
    group::{Group, Pipes},
    tail::Tail,
};

/// The most that a game may print up to the end of its next message.
const MAX_OUTPUT_BYTES: u64 = 4 << 20;

/// How often a wait for a message looks whether the game is still there.
const LOOK_EVERY: Duration = Duration::from_millis(50);

/// How long the pipes of a game that has ended are given to drain, and it to follow them.
const GRACE: Duration = Duration::from_millis(500);

/// A running game. Its pipes are served by threads of their own, so that nothing which the game does
/// or leaves undone can block the fight beyond its timeout.
pub(super) struct Process {
    group: Group,
    /// Each asks for one message, and may have a line to send first. `None` once the input is closed.
    requests: Option<Sender<Option<String>>>,
    replies: Receiver<Reply>,
    stdout: Tail,
    stderr: Tail,
    /// Disconnects when the standard error has been read to its end.
    stderr_end: Receiver<()>,
}

enum Reply {
    Message(Vec<u8>),
    Flooded,
    Closed,
}

impl Process {
    pub(super) fn spawn(command: Command) -> io::Result<Process> {
        let (group, Pipes { stdin, stdout, stderr }) = Group::spawn(command)?;
        let (requests, asked) = mpsc::channel();
        let (answer, replies) = mpsc::channel();
        let (stderr_open, stderr_end) = mpsc::channel();
        let process = Process {
            group,
            requests: Some(requests),
            replies,
            stdout: Tail::default(),
            stderr: Tail::default(),
            stderr_end,
        };
        let tail = process.stdout.clone();
        thread::Builder::new().spawn(move || converse(stdin, stdout, &tail, &asked, &answer))?;
        let tail = process.stderr.clone();
        thread::Builder::new().spawn(move || {
            keep_tail(stderr, &tail);
            drop(stderr_open);
        })?;
        Ok(process)
    }

    /// Sends `line`, if there is one, and returns the game's next message.
    pub(super) fn exchange(
        &mut self,
        line: Option<String>,
        timeout: Duration,
    ) -> Result<Vec<u8>, Diagnostic> {
        if let Some(requests) = &self.requests {
            // If the thread has gone, so have its replies.
            requests.send(line).ok();
        }
        match self.await_reply(timeout) {
            Some(Reply::Message(message)) => Ok(message),
            Some(Reply::Closed) => Err(ended(self.group.wait_until(Instant::now() + GRACE))),
            Some(Reply::Flooded) => Err(Diagnostic::new(format!(
                "the game printed over {} MiB with no whole message in it",
                MAX_OUTPUT_BYTES >> 20
            ))
            .help("a message is one line that starts with `{`; print logs on standard error")),
            None => Err(Diagnostic::new(format!(
                "the game sent no message for {}s",
                timeout.as_secs_f64()
            ))
            .help(
                "put each message on a line of its own and flush it, or raise `--world-timeout`",
            )),
        }
    }

    /// `None` if the time runs out. It is counted in looks, so a job that was suspended goes on.
    fn await_reply(&mut self, timeout: Duration) -> Option<Reply> {
        let mut left = timeout;
        while !left.is_zero() {
            let wait = left.min(LOOK_EVERY);
            match self.replies.recv_timeout(wait) {
                Ok(reply) => return Some(reply),
                Err(RecvTimeoutError::Disconnected) => return Some(Reply::Closed),
                Err(RecvTimeoutError::Timeout) => left -= wait,
            }
            // A child of the game can keep the pipe open after the game has gone.
            if self.group.wait_until(Instant::now()).is_some() {
                self.group.kill();
                return Some(self.replies.recv_timeout(GRACE).unwrap_or(Reply::Closed));
            }
        }
        None
    }

    /// Kills the game, and adds its last words to `error`.
    pub(super) fn fail(mut self, error: Diagnostic) -> Diagnostic {
        self.group.kill();
        self.stderr_end.recv_timeout(GRACE).ok();
        // A line with no end is taken in only when the pipe closes.
        self.requests = None;
        self.replies.recv_timeout(GRACE).ok();
        let mut lines = self.stdout.quote("its last lines on standard output:", 5);
        lines.extend(self.stderr.quote("its last lines on standard error:", 15));
        if lines.is_empty() {
            lines.push("it printed nothing".into());
        }
        error.note(lines.join("\n"))
    }

    /// Closes the game's input, which tells it to exit.
    pub(super) fn close_input(&mut self) {
        self.requests = None;
    }

    /// Gives the game until `deadline` to exit, and then kills what is left of it.
    pub(super) fn end_by(mut self, deadline: Instant) {
        self.group.wait_until(deadline);
    }
}

fn ended(status: Option<ExitStatus>) -> Diagnostic {
    let message = match status.map(|status| (status, status.code())) {
        Some((_, Some(code))) => format!("the game exited with status {code}"),
        Some((status, None)) => format!("the game was ended by {status}"),
        None => "the game closed its standard output".into(),
    };
    Diagnostic::new(message)
        .help("a game says `hello`, and then plays one fight after another until its input closes")
}

/// Answers each request with the game's next message.
fn converse(
    mut stdin: ChildStdin,
    stdout: ChildStdout,
    tail: &Tail,
    requests: &Receiver<Option<String>>,
    replies: &Sender<Reply>,
) {
    let mut stdout = BufReader::new(stdout);
    for request in requests {
        if let Some(line) = request {
            // If the game has gone, reading shows that, and its last words too.
            stdin.write_all((line + "\n").as_bytes()).ok();
        }
        if replies.send(next_message(&mut stdout, tail)).is_err() {
            return;
        }
    }
    drop(stdin);
    // The game may still print as it exits.
    io::copy(&mut stdout, &mut io::sink()).ok();
}

/// Passes over the lines that are no messages, such as an engine's banner.
fn next_message(stdout: &mut impl BufRead, tail: &Tail) -> Reply {
    const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
    let mut stdout = stdout.take(MAX_OUTPUT_BYTES);
    let mut line = Vec::new();
    loop {
        line.clear();
        let read = stdout.read_until(b'\n', &mut line);
        let text = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&line);
        tail.add(text);
        if stdout.limit() == 0 {
            return Reply::Flooded;
        }
        if !matches!(read, Ok(1..)) {
            return Reply::Closed;
        }
        if text.trim_ascii_start().starts_with(b"{") {
            return Reply::Message(text.into());
        }
    }
}

fn keep_tail(mut stderr: ChildStderr, tail: &Tail) {
    let mut buffer = [0; 8 << 10];
    loop {
        match stderr.read(&mut buffer) {
            Ok(count @ 1..) => tail.add(&buffer[..count]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}
