//! What the command line, the studio and the bindings are built from, beside the public API. Any
//! release may change it.

pub use duelist_core::{
    ActId, Brain, Deed, Harm, Inspect, Lifetime, Memory, Note, OutcomeId, Outlined, Pending,
    Quantity, Remember, Scope, ScopeKind, SeededDice, StateId, Trace, is_hidden, visible,
};
#[cfg(feature = "lab")]
pub use duelist_lab::{Exploit, Exploits, Referee, SchemaWorld};
pub use duelist_lang::Mind;
#[cfg(feature = "fighters")]
pub use duelist_souls::LuaScript;
#[cfg(feature = "fighters")]
pub use duelist_worlds::{Band, Figure, Scene, Stance, Threat};

#[cfg(feature = "fighters")]
pub use crate::fighters::{
    AnyMind, Contest, Exports, Knockout, RivalFiles, Rules, Scaffold, Standing, Trial,
    check_writable, is_replaceable, is_replay, save_file, save_stream, scaffold, scaffold_script,
    survey, witness_path,
};
