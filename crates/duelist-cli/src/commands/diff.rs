//! `duelist diff`

use clap::{Args, ValueHint};
use duelist::question::{Answer, DiffRequest, Versions};

use crate::{
    args::{self, Changes, Moment, Playing},
    output::{self, Outcome, Output},
    show,
    world_flags::WorldFlags,
};

#[derive(Args)]
pub(crate) struct Diff {
    /// The fighter before the edit
    #[arg(value_hint = ValueHint::AnyPath)]
    a: String,

    /// The fighter after it [default: the same, changed by --set-b]
    #[arg(value_hint = ValueHint::AnyPath, required_unless_present = "set_b")]
    b: Option<String>,

    /// The rivals of both [default: the one that A names]
    #[arg(value_name = "RIVAL", value_hint = ValueHint::AnyPath)]
    rivals: Vec<String>,

    /// Set a parameter or a stat of B alone; --set changes both
    #[arg(long, value_name = "KEY=VALUE", value_parser = args::key_and_value)]
    set_b: Vec<(String, String)>,

    #[command(flatten)]
    changes: Changes,

    #[command(flatten)]
    world: WorldFlags,

    #[command(flatten)]
    moment: Moment,

    /// How many seeds each of them plays
    #[arg(long, value_name = "N", value_parser = args::count)]
    #[arg(default_value_t = DiffRequest::default().fights)]
    fights: u64,

    #[command(flatten)]
    playing: Playing,
}

impl Diff {
    pub(super) fn run(self, output: Output) -> Outcome {
        let mut request = DiffRequest::default();
        request.moment = self.moment.into();
        request.fights = self.fights;
        request.seed = self.playing.seed;

        let lineup = self.world.apply(self.changes.lineup(&self.a, &self.rivals))?;
        let versions = Versions::open(&lineup, self.b.as_deref(), &self.set_b)?;
        output::warn_of(&versions.a);
        output::warn_of(&versions.b);
        let answer = self.playing.ask(&request, &versions, "fights")?;
        output.print(&answer, || show::diff::page(&answer, &versions, &request.moment))?;
        Ok(answer.status())
    }
}
