//! One request and one answer for each question.
//!
//! A request holds the question's options, with their defaults and checks. The command line, the
//! studio and Python each build one, [ask](Question::ask) it, and show the answer.

mod check;
mod combos;
mod control;
mod diff;
mod exploit;
mod graph;
mod list;
mod moment;
mod odds;
mod replay;
mod replay_files;
mod run;
mod saved;
mod sim;
mod sweep;
mod tournament;
mod tune;
mod varying;
mod verify;
mod verify_replays;
mod why;

use duelist_lab::{Shard, Slice};
use duelist_lang::Diagnostics;
use serde::Serialize;

use crate::Parcel;
pub use check::{CheckAnswer, CheckRequest};
pub use combos::{CombosAnswer, CombosRequest};
pub use control::Control;
pub use diff::{DiffAnswer, DiffRequest, Versions};
pub use exploit::{ExploitAnswer, ExploitRequest};
pub use graph::{GraphAnswer, GraphRequest};
pub use list::{Card, CardKey, CardMember, ListRequest};
pub use moment::Moment;
pub use odds::{OddsAnswer, OddsRequest, Variant};
pub use replay::{ReplayAnswer, ReplayRequest};
pub use replay_files::ReplayFiles;
pub use run::{RunAnswer, RunRequest};
pub use saved::SavedFight;
pub use sim::{SimAnswer, SimRequest};
pub use sweep::{SweepAnswer, SweepRequest};
pub use tournament::{BracketRules, Knockout, TournamentAnswer, TournamentRequest};
pub use tune::{Edit, FileEdit, TuneAnswer, TuneRequest};
pub use varying::Varying;
pub use verify::{VerifyAnswer, VerifyRequest};
pub use verify_replays::VerifyReplaysRequest;
pub use why::{Reasons, WhyAnswer, WhyRequest};

/// A request that the bench can answer.
///
/// Start from its `default()` and set the fields that you need, or deserialize it.
pub trait Question {
    /// What it is asked about. For most questions that is a [`Duel`](crate::Duel).
    type Subject;
    /// What comes back.
    type Answer: Answer;

    /// Checks the request, and answers it. No file is written.
    ///
    /// An interrupted job is no error: its answer covers the fights that were played.
    fn ask(
        &self,
        subject: &Self::Subject,
        control: &Control<'_>,
    ) -> Result<Self::Answer, Diagnostics>;
}

/// The answer to a [`Question`]. It serializes to the document that its command prints with `--json`.
pub trait Answer: Serialize {
    /// How the question came out.
    fn status(&self) -> Status {
        Status::Passed
    }
}

/// How a question came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It was answered in full, and nothing that it looks for is wrong.
    Passed,
    /// It found something wrong, such as a broken rule or a target that is out of reach.
    Found,
    /// It was stopped early.
    Interrupted,
}

/// A question whose fights can be split among machines. The merged answer is exactly the one that
/// [`Question::ask`] gives.
pub trait Sharded: Question {
    /// How many fights there are to split.
    fn total_fights(&self, subject: &Self::Subject) -> Result<u64, Diagnostics>;

    /// Every file that a worker needs to load the subject and play its share.
    fn parcel(&self, subject: &Self::Subject, control: &Control<'_>)
    -> Result<Parcel, Diagnostics>;

    /// Plays one slice of the fights.
    fn shard(
        &self,
        subject: &Self::Subject,
        slice: Slice,
        control: &Control<'_>,
    ) -> Result<Shard, Diagnostics>;

    /// The answer, from a shard of each slice.
    fn merge(
        &self,
        subject: &Self::Subject,
        shards: Vec<Shard>,
    ) -> Result<Self::Answer, Diagnostics>;
}
