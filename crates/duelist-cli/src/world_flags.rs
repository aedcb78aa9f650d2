//! The flags that name a game to play the fights in.

use std::time::Duration;

use clap::{Args, ValueHint};
use duelist::{Diagnostic, Lineup, WorldCommand};

use crate::args;

/// The game to play the fights in, if any.
#[derive(Args)]
pub(crate) struct WorldFlags {
    /// Play the fights in your own headless game, as in 'python3 game.py'; a replay needs no game,
    /// and does not run it
    #[arg(long, value_name = "CMD", value_hint = ValueHint::CommandString)]
    world_command: Option<String>,

    /// The longest wait for one message of that game [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "world_command")]
    world_timeout: Option<Duration>,

    /// The most turns that it may give an agent in one fight [default: 200000]
    #[arg(long, value_name = "N", value_parser = args::count, requires = "world_command")]
    world_turns: Option<u64>,
}

impl WorldFlags {
    pub(crate) fn apply(&self, lineup: Lineup) -> Result<Lineup, Diagnostic> {
        let Some(line) = &self.world_command else { return Ok(lineup) };
        let command = WorldCommand::parse(line)?
            .timeout(self.world_timeout.unwrap_or(WorldCommand::DEFAULT_TIMEOUT))
            .max_turns(self.world_turns.unwrap_or(WorldCommand::DEFAULT_MAX_TURNS));
        Ok(lineup.world_command(command))
    }
}

/// `30`, `0.5` or `30s`.
fn seconds(text: &str) -> Result<Duration, String> {
    let text = text.trim();
    let number = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let duration = number.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let positive = duration.filter(|duration| !duration.is_zero());
    positive.ok_or("expected a number of seconds above 0, such as 30 or 0.5".into())
}
