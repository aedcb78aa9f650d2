//! The command that starts a game, and its idle processes.

use std::{
    fmt,
    process::Command,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use duelist_core::Schema;
use duelist_lang::Diagnostic;

use super::{message::Hello, process::Process};

/// How long a game is given to exit after its input closes.
const TIME_TO_EXIT: Duration = Duration::from_secs(1);

/// A command that starts a headless game, for [`Lineup::world_command`](crate::Lineup::world_command).
///
/// A process plays one fight at a time, and is kept for the next, so there are as many processes as
/// there are threads. Clones share them, and they end when the last clone is dropped.
#[derive(Clone)]
pub struct WorldCommand {
    program: String,
    args: Vec<String>,
    pub(super) timeout: Duration,
    pub(super) max_turns: u64,
    idle: Arc<Idle>,
}

/// A game that has said hello.
pub(super) struct Game {
    pub process: Process,
    pub hello: Hello,
}

/// The games that are between fights.
#[derive(Default)]
struct Idle(Mutex<Vec<Game>>);

impl WorldCommand {
    /// The longest wait for a message, unless [`WorldCommand::timeout`] gives another.
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);

    /// The most turns in a fight, unless [`WorldCommand::max_turns`] gives another number.
    pub const DEFAULT_MAX_TURNS: u64 = 200_000;

    /// Splits `line` into a program and its arguments, with quotes as a POSIX shell reads them. No
    /// shell runs it, and nothing is started yet.
    pub fn parse(line: &str) -> Result<WorldCommand, Diagnostic> {
        // On Windows a backslash is a part of a path.
        let escaped = if cfg!(windows) { line.replace('\\', r"\\") } else { line.into() };
        let Some(words) = shlex::split(&escaped) else {
            return Err(Diagnostic::new(format!("the game's command has an open quote: {line}")));
        };
        let Some((program, args)) = words.split_first() else {
            let error = Diagnostic::new("the game's command is empty");
            return Err(error.help("give a program and its arguments, as in 'python3 game.py'"));
        };
        Ok(WorldCommand::new(program, args))
    }

    /// A program with these arguments.
    pub fn new(program: &str, args: &[impl AsRef<str>]) -> WorldCommand {
        WorldCommand {
            program: program.into(),
            args: args.iter().map(|arg| arg.as_ref().into()).collect(),
            timeout: WorldCommand::DEFAULT_TIMEOUT,
            max_turns: WorldCommand::DEFAULT_MAX_TURNS,
            idle: Arc::default(),
        }
    }

    /// Sets the longest wait for any one message of the game, its first included.
    pub fn timeout(self, timeout: Duration) -> WorldCommand {
        WorldCommand { timeout, ..self }
    }

    /// Sets the most turns of one agent in a fight. A game that goes on after them has failed.
    pub fn max_turns(self, max_turns: u64) -> WorldCommand {
        WorldCommand { max_turns, ..self }
    }

    /// An idle game, or else a new one. It must be of the world that `schema` describes.
    pub(super) fn take_game(&self, schema: &Schema) -> Result<Game, Diagnostic> {
        let idle = self.idle.lock().pop();
        let game = match idle {
            Some(game) => game,
            None => self.start_game()?,
        };
        match game.hello.check(schema) {
            Ok(()) => Ok(game),
            Err(error) => Err(game.process.fail(error)),
        }
    }

    /// Keeps a game that is between fights for the next.
    pub(super) fn keep_game(&self, game: Game) {
        self.idle.lock().push(game);
    }

    fn start_game(&self) -> Result<Game, Diagnostic> {
        let mut command = Command::new(&self.program);
        command.args(&self.args);
        let mut process = Process::spawn(command).map_err(|error| {
            Diagnostic::new(format!("cannot start the game `{}`: {error}", self.program)).help(
                "name a program, as in 'python3 game.py' or './game'; no shell runs the command, \
                 so put `cd`, pipes and variables inside `sh -c '...'`",
            )
        })?;
        match process.exchange(None, self.timeout).and_then(|line| Hello::read(&line)) {
            Ok(hello) => Ok(Game { process, hello }),
            Err(error) => Err(process.fail(error.note("it had not said a valid `hello` yet"))),
        }
    }
}

impl fmt::Debug for WorldCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("WorldCommand");
        fields.field("program", &self.program).field("args", &self.args).finish_non_exhaustive()
    }
}

impl Idle {
    fn lock(&self) -> MutexGuard<'_, Vec<Game>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Idle {
    fn drop(&mut self) {
        let mut games = std::mem::take(&mut *self.lock());
        for game in &mut games {
            game.process.close_input();
        }
        let deadline = Instant::now() + TIME_TO_EXIT;
        for game in games {
            game.process.end_by(deadline);
        }
    }
}
