//! Questions about any brain in any world.
//!
//! Everything here starts from a [`Matchup`]: a world and one brain for each of its seats. The lab
//! loads nothing itself and knows no particular world.
//!
//! Depend on `duelist`, which exports the part of this crate that is promised to stay.

mod balance;
mod combos;
mod coverage;
mod exploit;
mod fight;
mod graph;
mod hash;
mod input;
mod lint;
mod matchup;
mod measure;
mod mishap;
mod odds;
mod paired;
mod play;
mod pool;
mod probability;
mod replay;
mod schema_world;
mod score;
mod shard;
mod sim;
mod snapshot;
mod stage;
mod steer;
mod story;
mod tape;
mod tournament;
mod verify;
mod why;

pub use balance::{Aim, Attainment, Grain, Knob, Reading, Sweep, Tuning, Turn};
pub use combos::{Combo, ComboEnding, ComboOptions, Combos};
pub use coverage::{Coverage, Gap};
pub use exploit::{Blank, Exploit, Exploits, Repertoire, Step};
pub use fight::{Fight, FightError, Observer, Summary};
pub use graph::{Edge, EdgeKind, Graph, Layer, Node, NodeKind};
pub use hash::FightHash;
pub use input::{Command, Input};
pub use matchup::Matchup;
pub use measure::{Estimate, Measure, Subject};
pub use mishap::Mishap;
pub use odds::{
    Bound, Cell, Clause, Comparison, Detail, Difference, Dimension, Map, Mistake, Odds, Outcome,
    Situation, Stretch, Undecided,
};
pub use paired::Paired;
pub use play::{PlainLoop, PlainStage, Played};
pub use pool::with_pool;
pub use replay::{Breach, Definitions, Entrant, Replay, ReplayError};
pub use schema_world::SchemaWorld;
pub use score::Score;
pub use shard::{Shard, Slice};
pub use sim::{
    Batch, Extreme, Extremes, FighterReport, Lengths, Precision, Report, Stop, wilson_interval,
};
pub use snapshot::{Snapshot, SnapshotError};
pub use steer::Steered;
pub use story::{Divergence, Happening, Story};
pub use tape::Tape;
pub use tournament::{Bout, Bracket, Cup, Match, Placing, Prospect, RoundRobin};
pub use verify::{
    Audit, Hunt, Judgement, Proof, ProofVerdict, Proofs, Referee, Remedy, ReplayBreach, Rule,
    RuleError, RuleReport, Verification, Witness,
};
pub use why::{Arm, Blocked, Blocker, Cause, Explanation, Reason, ReasonKind, Recording, Source};
