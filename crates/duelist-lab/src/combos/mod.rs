//! Every chain of moves that one decision can lead to.
//!
//! 1. A `Player` plays a brain frame by frame against the model in `body`. A `program` takes its
//!    turns in the symbolic executor. Any other brain is `replayed` for each fall of the dice.
//! 2. The `search` tries every fall, and joins the ways that come to the same state. That gives a
//!    `graph` whose edges have odds, and in which a cycle with a move on it is an endless combo.
//! 3. The `listing` adds up the odds of each chain of moves in that graph.

mod assumptions;
mod body;
mod budget;
mod forks;
mod graph;
mod listing;
mod program;
mod replayed;
mod search;

use std::collections::BTreeSet;

use duelist_core::{ActionId, BodyRules, Event, Examine, Inspect, Role, Schema, Value};
use duelist_lang::{Diagnostic, Staging};
use serde::{Deserialize, Serialize};

use crate::Situation;
use body::Model;
use graph::{End, Graph};

/// How combos are followed and listed.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ComboOptions {
    /// No blow lands, and each `reach` is held against the situation's distance. Otherwise all land.
    pub miss: bool,
    /// How many decisions in a row make one combo.
    pub decisions: u32,
    /// The moves to leave out of the chains, by name or id. They are still played.
    pub ignore: Vec<String>,
    /// Other actions to list as if they were moves, by name.
    pub include: Vec<String>,
    /// A chain that may have no end is listed up to this many moves.
    pub length: usize,
    /// The most steps of work. A step is about one frame of one way that the combo can go.
    pub budget: u64,
}

impl Default for ComboOptions {
    fn default() -> ComboOptions {
        ComboOptions {
            miss: false,
            decisions: 1,
            ignore: Vec::new(),
            include: Vec::new(),
            length: 12,
            budget: 10_000_000,
        }
    }
}

/// Every chain of moves that a decision can lead to.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Combos {
    /// The likeliest first. No two overlap, and their probabilities sum to 1.
    pub combos: Vec<Combo>,
    /// The most moves in one chain, or `None` if there is no most. Unless the answer is `whole`, a
    /// longer chain may exist.
    pub longest: Option<usize>,
    /// Whether a chain can go on for ever. `None` if that was not decided.
    pub endless: Option<bool>,
    /// If one can, some moves that it can repeat.
    #[serde(rename = "loop")]
    pub repeats: Vec<String>,
    /// Whether the search settled all of the above.
    pub whole: bool,
    /// If not, a sentence for each reason.
    pub missing: Vec<String>,
    /// The effects that the brain waits for and that nothing in its body brings. Their follow-ups
    /// are not among the combos.
    pub unapplied: Vec<String>,
    /// A sentence for each thing that is assumed.
    pub assumes: Vec<String>,
}

/// One chain of moves.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Combo {
    /// Their names, in order.
    pub moves: Vec<String>,
    /// From 0 to 1.
    pub probability: f64,
    /// The probability as a fraction in lowest terms.
    pub exact: String,
    /// What comes after the moves.
    pub ending: ComboEnding,
    /// The brain's first error, if that is its ending.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

/// What comes after the moves of a [`Combo`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ComboEnding {
    /// The brain decides afresh.
    Done,
    /// More moves follow, which are not listed.
    GoesOn,
    /// No move follows, and the brain never comes to decide afresh.
    Stalls,
    /// The brain has made an error.
    Error,
    /// The search did not get any further.
    Unknown,
}

/// What a [`Situation`] has set, for the first turn of a combo.
pub(crate) struct Opening<'a, B: Inspect> {
    pub brain: &'a B,
    pub role: &'a Role,
    pub senses: Vec<Value>,
    pub staging: &'a B::Staging,
    pub program_staging: &'a Staging,
    pub event: Option<Event>,
    /// The first turn is that of a handler, and not a decision.
    pub handlers_only: bool,
    pub is_committed: bool,
    pub body: BodyRules,
}

/// What a search has found.
struct Found {
    graph: Graph,
    /// Why it may have stopped short, apart from its budget.
    obstacles: BTreeSet<String>,
    /// The effects that the brain waited for at some time.
    awaited: BTreeSet<usize>,
}

impl<W: Examine, B: Inspect> Situation<'_, W, B> {
    /// Every chain of moves that the next decision can lead to, through the goals that it queues and
    /// the handlers that those set off.
    ///
    /// # Errors
    /// If an option is wrong, if the brain breaks a limit on its first turn, or if it is of a kind
    /// that cannot say where a decision ends.
    pub fn combos(&self, options: &ComboOptions) -> Result<Combos, Diagnostic> {
        options.check()?;
        let opening = self.opening();
        if opening.is_committed {
            return Err(Diagnostic::new("a combo begins with a body that is free")
                .help("leave out `committed`; `doing=MOVE` begins with that move"));
        }
        let schema = &opening.role.schema;
        let model = Model::new(&opening.body, schema, counted(schema, options)?, !options.miss);
        let found = match opening.brain.as_program().and_then(|it| it.downcast_ref()) {
            Some(program) => program::search(program, &opening, &model, options)?,
            None => replayed::search(&opening, &model, options)?,
        };
        let unapplied = found.awaited.iter().filter(|&&effect| !model.can_bring(effect));
        let unapplied = unapplied.filter_map(|&effect| opening.role.effects.get(effect));
        Ok(Combos {
            unapplied: unapplied.map(|effect| effect.name.clone()).collect(),
            assumes: assumptions::sentences(&model, schema, options),
            ..answer(found, schema, options)
        })
    }
}

impl ComboOptions {
    fn check(&self) -> Result<(), Diagnostic> {
        let counts = [
            ("decisions", u64::from(self.decisions)),
            ("length", self.length as u64),
            ("budget", self.budget),
        ];
        match counts.into_iter().find(|&(_, count)| count == 0) {
            Some((name, _)) => Err(Diagnostic::new(format!("`{name}` must be 1 or more"))),
            None => Ok(()),
        }
    }
}

/// For each action, whether it counts as a move.
fn counted(schema: &Schema, options: &ComboOptions) -> Result<Vec<bool>, Diagnostic> {
    let actions = schema.actions();
    let moves = match schema.moves() {
        Some((of, first)) => {
            first.index()..first.index() + schema.enums()[of.index()].members.len()
        }
        None => 0..actions.len(),
    };
    let mut counted: Vec<_> = (0..actions.len()).map(|at| moves.contains(&at)).collect();
    for (names, counts) in [(&options.include, true), (&options.ignore, false)] {
        for name in names {
            let Some(action) = schema.action(name) else {
                let error = Diagnostic::new(format!("no move or other action is called `{name}`"));
                return Err(error.suggest(name, actions.iter().map(|action| &action.name)));
            };
            counted[action.index()] = counts;
        }
    }
    Ok(counted)
}

fn answer(found: Found, schema: &Schema, options: &ComboOptions) -> Combos {
    let names = |moves: &[ActionId]| -> Vec<String> {
        moves.iter().map(|id| schema.actions()[id.index()].name.clone()).collect()
    };
    let shape = found.graph.shape();
    let is_complete = !shape.has_unknown;
    let chains = listing::list(found.graph, &shape.is_open, options);
    let mut combos = Vec::new();
    for chain in chains {
        let (ending, error) = match chain.end {
            None => (ComboEnding::GoesOn, None),
            Some(End::Done) => (ComboEnding::Done, None),
            Some(End::Stalls) => (ComboEnding::Stalls, None),
            Some(End::Error(error)) => (ComboEnding::Error, Some(error)),
            Some(End::Unknown) => (ComboEnding::Unknown, None),
        };
        let probability = chain.odds.to_f64();
        let exact = chain.odds.to_string();
        combos.push(Combo { moves: names(&chain.moves), probability, exact, ending, error });
    }
    combos.sort_by(|a, b| {
        let by_odds = b.probability.total_cmp(&a.probability);
        by_odds.then_with(|| (&a.moves, a.ending).cmp(&(&b.moves, b.ending)))
    });

    let repeats = as_first_played(names(&shape.repeats), &combos);
    let has_loop = !shape.repeats.is_empty();
    let is_decided = has_loop || is_complete;
    let whole = is_decided && combos.iter().all(|combo| combo.ending != ComboEnding::Unknown);
    let mut missing = Vec::new();
    if !whole {
        missing.push(format!(
            "Not every way was followed to its end, within the budget of {} steps.",
            options.budget
        ));
        missing.extend(found.obstacles);
    }
    Combos {
        combos,
        longest: (!has_loop).then_some(shape.longest),
        endless: is_decided.then_some(has_loop),
        repeats,
        whole,
        missing,
        unapplied: Vec::new(),
        assumes: Vec::new(),
    }
}

/// The moves of a loop, turned round to begin where the likeliest chain that plays them does.
fn as_first_played(mut repeats: Vec<String>, combos: &[Combo]) -> Vec<String> {
    let length = repeats.len().max(1);
    let twice = [&repeats[..], &repeats[..]].concat();
    let mut stretches = combos.iter().flat_map(|combo| combo.moves.windows(length));
    let start = stretches.find_map(|played| twice.windows(length).position(|lap| lap == played));
    repeats.rotate_left(start.unwrap_or(0));
    repeats
}
