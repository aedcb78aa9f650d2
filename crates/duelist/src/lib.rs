//! Duelist is a combat-AI engine with a test bench.
//!
//! # In a game
//!
//! [`game`] declares what a brain can read and order from the game's own structs and enums, and gives
//! each agent its turns. With `default-features = false`, that is all that is compiled.
//!
//! # On the bench
//!
//! A [`Lineup`] loads a [`Duel`], which answers every question. Each question's types are in a module
//! of its name.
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
//!
//! [`question`] has a request and an answer for each command, with the command's defaults and checks.
//! An answer serializes to the command's `--json`.
//!
//! ```
//! # #[cfg(feature = "fighters")] {
//! use duelist::{
//!     Lineup,
//!     question::{Answer, Control, Question, Status, VerifyRequest},
//! };
//!
//! let mut request = VerifyRequest::default();
//! request.rules = vec!["never slash".into()];
//! request.fights = Some(10);
//! let answer = request.ask(&Lineup::new("masher").load()?, &Control::default())?;
//! assert_eq!(answer.status(), Status::Found);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # What is promised
//!
//! A program that uses what these pages show keeps working in every later release. Types that may
//! grow are `non_exhaustive`. The crates behind this one, such as `duelist-core`, promise nothing.

pub mod game;
#[cfg(feature = "fighters")]
mod standard;

#[cfg(feature = "fighters")]
pub use duelist_bench::{
    AnyBrain, Arena, Checkup, DefaultFighters, Duel, Lineup, Profile, Provisos, Scaffold,
    WorldCommand, bundled_names, bundled_path, check, default_fighters, scaffold,
};
pub use duelist_core::{Fault, Frames, Place, Seat, Severity, is_hidden, visible};
#[cfg(feature = "lab")]
pub use duelist_lab::{Batch, FightError, FightHash, Matchup, Report, Story};
#[cfg(feature = "text")]
pub use duelist_lang::text::{decode_text, parse_table};
pub use duelist_lang::{
    Diagnostic, Diagnostics, Parameter, ParameterValue, Program, Row, Script, Settings, Table,
    TableUse,
};

#[cfg(feature = "fighters")]
#[doc(inline)]
pub use duelist_bench::{question, wording};

/// What a world offers a brain, and the integers that pass between them.
pub mod schema {
    pub use duelist_core::{
        Action, ActionId, CERTAIN, Enum, EnumId, Event, EventId, EventKind, Goal, Index, MAX_ARGS,
        MILLI, Member, Param, Quantity, Schema, Sense, Type, Value, ValueError,
    };
    pub use duelist_lang::parse_schema;
}

/// What a game implements, so that the test bench can play its fights.
pub mod world {
    #[cfg(feature = "fighters")]
    pub use duelist_bench::{
        Fighter, Flaw, MoveRows, MoveTable, Playable, RosterColumns, RosterRemarks, Section,
        VerbatimTable, WorldKind, register_world as register,
    };
    pub use duelist_core::{
        ActionRules, Axis, BodyPromise, BodyRules, Course, Dice, Digest, Domain, Drift,
        EffectRules, Entry, Examine, Finish, Kind, Link, MoveArgs, MoveRules, Orders, Pace,
        Progress, Promises, Role, SeededDice, SensePromise, Side, Site, Stage, Stamina, Survey,
        Timeline, Trend, Verdict, View, World,
    };
    #[cfg(feature = "lab")]
    pub use duelist_lab::SchemaWorld;
}

/// A brain on its own: its turns, its mind, and the trace of its reasoning.
pub mod brain {
    #[cfg(feature = "fighters")]
    pub use duelist_bench::{
        AnyMind, BrainKind, BrainSource, FileChecker, GameRules, LoadedBrain, OtherBrain,
        register_brain_kind as register,
    };
    pub use duelist_core::{
        ActId, Brain, CodeSummary, ComboProgress, ComboStaging, Cooldown, Deed, DrawArm, Finding,
        Fingerprint, Harm, HeardEvent, Input, InputKind, Inspect, Judge, LaterCode, Lifetime, Lint,
        Memory, Note, OutcomeId, Outline, Outlined, Passage, Pending, Remember, Scope, ScopeKind,
        StageError, StateId, Study, Surroundings, Trace, Weight,
    };
    pub use duelist_lang::Mind;
}

/// What there is to see of a fight: [`Arena::scene`].
#[cfg(feature = "fighters")]
pub mod picture {
    pub use duelist_bench::{Band, Figure, Floor, Plane, Scene, Stance, Threat, ThreatKind};
}

/// How a person or a learner plays a fighter: [`Arena::controls`].
#[cfg(feature = "fighters")]
pub mod controls {
    pub use duelist_bench::{Controls, Held, Key, LearnerAction};
}

/// Is there a cheap trick that beats it? [`question::ExploitRequest`] asks.
#[cfg(feature = "fighters")]
pub mod exploit {
    pub use duelist_bench::RivalFiles;
    pub use duelist_lab::{Blank, Exploit, Exploits, Step};
}

/// Fighter files as a kind of brain reads them, and writing files so that a failure loses nothing.
#[cfg(feature = "fighters")]
pub mod files {
    pub use duelist_bench::{Files, Node, check_writable, is_replaceable, save_file, save_stream};
}

/// One fight, a step at a time: [`Matchup::fight`].
#[cfg(feature = "lab")]
pub mod fight {
    pub use duelist_lab::{Fight, Happening, Mishap, Observer, Snapshot, SnapshotError, Summary};

    #[cfg(feature = "fighters")]
    pub use duelist_bench::ArenaState;
}

/// The parts of what many fights come to: [`Matchup::sim`].
#[cfg(feature = "lab")]
pub mod sim {
    pub use duelist_core::PassageKind;
    pub use duelist_lab::{
        Coverage, Extreme, Extremes, FighterReport, Gap, Lengths, Paired, Precision, Score, Stop,
    };
}

/// What will it do here? [`Matchup::situation`] asks.
#[cfg(feature = "lab")]
pub mod odds {
    pub use duelist_lab::{
        Bound, Cell, Clause, Comparison, Detail, Difference, Dimension, Map, Mistake, Odds,
        Outcome, Situation, Stretch, Undecided,
    };
}

/// What can one decision lead to? [`Situation::combos`](odds::Situation::combos) asks.
#[cfg(feature = "lab")]
pub mod combos {
    pub use duelist_lab::{Combo, ComboEnding, ComboOptions, Combos};
}

/// Why did it do that? [`Fight::record`](fight::Fight::record) asks.
#[cfg(feature = "lab")]
pub mod why {
    pub use duelist_lab::{
        Arm, Blocked, Blocker, Cause, Explanation, Reason, ReasonKind, Recording, Source,
    };
}

/// Can it ever do this? [`Matchup::verify`] asks.
#[cfg(feature = "lab")]
pub mod verify {
    pub use duelist_lab::{
        Audit, Breach, Hunt, Judgement, Proof, ProofVerdict, Proofs, Referee, Remedy, ReplayBreach,
        Rule, RuleError, RuleReport, Verification, Witness,
    };

    #[cfg(feature = "fighters")]
    pub use duelist_bench::witness_path;
}

/// How does it hang together? [`Matchup::graph`] draws it.
#[cfg(feature = "lab")]
pub mod graph {
    pub use duelist_lab::{Edge, EdgeKind, Graph, Layer, Node, NodeKind};
}

/// How results depend on values: [`Batch::sweep`] and [`Batch::tune`].
#[cfg(feature = "lab")]
pub mod balance {
    pub use duelist_lab::{
        Aim, Attainment, Estimate, Grain, Knob, Measure, Reading, Subject, Sweep, Tuning, Turn,
    };
}

/// Rosters, round robins and brackets.
///
/// ```
/// # #[cfg(feature = "fighters")] {
/// use duelist::{Batch, tournament::Signup};
///
/// let roster = Signup::of_choices().load()?; // one kaiju of each personality
/// let results = roster.round_robin(&Batch::new(2))?;
/// assert_eq!(results.standings().len(), 18);
///
/// // The fights behind one cell of the matrix.
/// for (seats, seed) in results.fights(0, 5) {
///     println!("{:?}", roster.replay(seats, seed)?.story.winner);
/// }
/// # }
/// # Ok::<(), duelist::Diagnostics>(())
/// ```
#[cfg(feature = "lab")]
pub mod tournament {
    pub use duelist_lab::{Bout, Bracket, Cup, Match, Placing, Prospect, RoundRobin};

    #[cfg(feature = "fighters")]
    pub use duelist_bench::{Contender, Peers, Roster, Signup};
    #[cfg(feature = "fighters")]
    pub use duelist_worlds::lane::StatScale;
}

/// Saved fights, and what reached them from outside.
#[cfg(feature = "lab")]
pub mod replay {
    pub use duelist_lab::{
        Command, Definitions, Divergence, Entrant, Input, Replay, ReplayError, Steered,
    };

    #[cfg(feature = "fighters")]
    pub use duelist_bench::{Take, is_replay, open_replay, save_replay};
}

/// One job, split among machines: [`Matchup::sim_shard`] and its like.
#[cfg(feature = "lab")]
pub mod cluster {
    pub use duelist_lab::{Shard, Slice};

    #[cfg(feature = "fighters")]
    pub use duelist_bench::Parcel;
}

/// FromSoftware's battle scripts as brains, and what is assumed in running them.
#[cfg(feature = "fighters")]
pub mod lua {
    pub use duelist_bench::{Assumed, Assumption, AssumptionKind, GuessedGame};
    pub use duelist_souls::{
        AsLua, Exports, Game, LuaBrain, LuaScript, Standing, Trial, scaffold_script, survey,
    };
}

/// The manual's example is run as it is written.
#[cfg(all(doctest, feature = "fighters"))]
#[doc = include_str!("../../../docs/embedding.md")]
struct Manual;
