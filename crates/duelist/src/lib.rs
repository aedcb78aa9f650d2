//! Duelist is a combat-AI engine with a test bench.
//!
//! # In a game
//!
//! [`game`] declares what a brain can read and order from the game's own structs and enums, and gives
//! each agent its turns. With `default-features = false`, that is all that is compiled.
//!
//! # On the bench
//!
//! ```
//! # #[cfg(feature = "fighters")] {
//! use duelist::{Batch, Lineup};
//!
//! let duel = Lineup::new("knight").rival("masher").set("health", "200").load()?;
//! let report = duel.sim(&Batch::new(100))?;
//! assert_eq!(report.fighters[0].wins + report.fighters[1].wins + report.draws, 100);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "fighters")]
mod fighters;
pub mod game;
#[cfg(feature = "text")]
mod text;

pub use duelist_core::{
    ActId, Action, ActionId, Axis, Brain, CERTAIN, Condition, ConditionError, Deed, Dice, Digest,
    Ending, Entry, Enum, EnumId, Event, EventId, EventKind, Examine, Fault, Finding, Finish,
    Forgotten, Frames, Glimpse, Goal, Harm, Index, Inspect, Judge, Kind, Lifetime, Link, Lint,
    MAX_ARGS, MILLI, Member, Memory, MemoryError, Note, Order, Orders, OutcomeId, Outline,
    Outlined, Param, Part, Passage, PassageKind, Pending, Place, Point, Progress, Quantity,
    Remember, Role, Routes, SavedGoal, Schema, Scope, ScopeKind, Seat, SeededDice, Sense, Severity,
    Side, Sign, Site, Stage, StageError, StateId, Surroundings, Survey, Trace, Transition, Type,
    Unit, Value, ValueError, Verdict, View, World,
};
#[cfg(feature = "lab")]
pub use duelist_lab::{
    Aim, Arm, Attainment, Batch, Blocked, Blocker, Bound, Bout, Bracket, Breach, Cause, Cell,
    Clause, Command, Coverage, Cup, Definitions, Dimension, Divergence, Edge, EdgeKind, Entrant,
    Estimate, Explanation, Extreme, Extremes, Fight, FightError, FightHash, FighterReport, Gap,
    Grain, Graph, Happening, Hunt, Input, Knob, Layer, Lengths, Map, Match, Matchup, Measure,
    Mishap, Node, NodeKind, Observer, Odds, Outcome, Paired, Placing, Prospect, Reading, Reason,
    ReasonKind, Recording, Referee, Remedy, Replay, ReplayError, Report, RoundRobin, Rule,
    RuleError, RuleReport, SchemaWorld, Score, Shard, Situation, Slice, Snapshot, SnapshotError,
    Source, Steered, Stop, Story, Stretch, Summary, Sweep, Tape, Tuning, Turn, Verification,
    Witness,
};
#[cfg(feature = "lab")]
pub use duelist_lab::{Exploit, Exploits, Ploy, Repertoire};
pub use duelist_lang::{
    Diagnostic, Diagnostics, Mind, Parameter, Program, Row, Script, Setting, Settings, Staging,
    Table, TableUse, parse_schema,
};
#[cfg(feature = "lua")]
pub use duelist_souls::{
    Assumption, AssumptionKind, Common, Game, LuaBrain, LuaMind, LuaScript, LuaStaging, Stature,
};
#[cfg(feature = "fighters")]
pub use duelist_worlds::{Band, Figure, Scene, Stance, Threat, ThreatKind};
#[cfg(feature = "fighters")]
pub use fighters::RivalFiles;
#[cfg(feature = "fighters")]
pub use fighters::{
    AnyBrain, AnyMind, AnyStaging, Arena, ArenaState, Checkup, Contender, Duel, Exports, Lineup,
    Parcel, Profile, Roster, Scaffold, Signup, Standing, StatScale, Take, Trial, bundled_names,
    check, open_replay, save_file, save_replay, scaffold, scaffold_script, survey,
};
#[cfg(feature = "text")]
pub use text::{decode_text, parse_table};

/// The manual's example is run as it is written.
#[cfg(all(doctest, feature = "lab"))]
#[doc = include_str!("../../../docs/embedding.md")]
struct Manual;
