//! `duelist studio`

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use duelist::{
    Batch, Diagnostic, Diagnostics, Lineup, question::Status, replay::open_replay,
    tournament::Signup,
};

use crate::{
    args::Changes,
    output::{self, Outcome, Output},
    world_flags::WorldFlags,
};

#[derive(Args)]
pub(crate) struct Studio {
    /// A bundled name, a .toml, .brain or .lua file, a folder made by `duelist new`, or a .replay
    #[arg(value_name = "FIGHTER | REPLAY", value_hint = ValueHint::AnyPath)]
    #[arg(default_value = duelist::default_fighters().showcase)]
    fighter: String,

    /// Its rivals [default: the one that the fighter names]
    #[arg(value_name = "RIVAL", value_hint = ValueHint::AnyPath)]
    rivals: Vec<String>,

    #[command(flatten)]
    changes: Changes,

    #[command(flatten)]
    world: WorldFlags,

    /// The seed of the first fight
    #[arg(long, value_name = "N", default_value_t = Batch::DEFAULT_SEED)]
    seed: u64,

    /// The entrants of the tournament [default: the fighter and the bundled ones of its world]
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    roster: Option<String>,

    /// Where a replay's Lua scripts are, if they are neither where they were nor beside it
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    scripts: Vec<PathBuf>,

    /// The port to listen on; 0 takes any [default: 7373, or any if that is in use]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Print the address, and open no browser
    #[arg(long)]
    no_open: bool,
}

impl Studio {
    pub(super) fn run(self, output: Output) -> Outcome {
        let mut studio = self.subject()?;
        if let Some(roster) = &self.roster {
            let tables = self.changes.tables();
            let signup = tables.fold(Signup::new(roster), |it, (name, file)| it.table(name, file));
            studio = studio.roster(signup.load()?);
        }
        let server = studio.bind(self.port)?;
        let url = server.url();
        output.print(&serde_json::json!({ "url": url }), || {
            format!("The studio is at {url} until you press Ctrl-C.")
        })?;
        if !self.no_open && open::that_detached(&url).is_err() {
            output::warn("no browser would start; open that address yourself");
        }
        server.run()?;
        Ok(Status::Passed)
    }

    fn subject(&self) -> Result<duelist_studio::Studio, Diagnostics> {
        let path = Path::new(&self.fighter);
        let is_named_as_replay =
            path.extension().is_some_and(|it| it.eq_ignore_ascii_case("replay"));
        if Lineup::is_fighter_file(&self.fighter) || !path.is_file() && !is_named_as_replay {
            let lineup = self.world.apply(self.changes.lineup(&self.fighter, &self.rivals))?;
            return duelist_studio::Studio::of_fighters(lineup, self.seed);
        }
        if !(self.rivals.is_empty()
            && self.changes.set.is_empty()
            && self.changes.set_rival.is_empty())
        {
            let error = Diagnostic::new("a replay has its own fighters and settings");
            return Err(error.help("change them with the studio's sliders").into());
        }
        let folders = self.scripts.iter().cloned().chain(path.parent().map(PathBuf::from));
        duelist_studio::Studio::of_replay(&open_replay(path)?, folders.collect())
    }
}
