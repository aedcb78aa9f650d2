//! A compiled brain.

use std::{
    collections::HashMap,
    sync::{Arc, OnceLock},
};

use duelist_core::{
    Brain, Dice, Fault, GoalQueue, Lifetime, Orders, Parameter, Place, Schema, Scope, Site,
    StateId, Trace, Value, View,
};

use crate::{
    Mind,
    compile::Layout,
    inspect::Wait,
    ir::{ArmClock, Detail, Variable},
    judge::Inputs,
    machine::{Turn, fault},
    op::{Code, Slot},
    source::{Source, Span},
    step::LinkedCode,
    tree::Tree,
};

/// A checked and compiled brain. It never changes, so any number of agents and threads can share it.
#[derive(Clone, Debug)]
pub struct Program {
    /// What a stepwise run follows, and what questions about the brain read.
    pub(crate) code: Code,
    /// What runs: the code linked for speed, and its blocks as they are, for a detailed trace.
    pub(crate) lean: LinkedCode,
    pub(crate) stepwise: LinkedCode,
    pub(crate) layout: Layout,
    pub(crate) constants: Vec<Value>,
    /// A mind that has not had a turn.
    pub(crate) first_words: Box<[Value]>,
    pub(crate) schema: Schema,
    pub(crate) source: Source,
    /// Kept for reading conditions. A program that is itself a condition has none.
    pub(crate) compiled_with: Option<Arc<Inputs>>,
    pub(crate) sites: Vec<Span>,
    pub(crate) details: HashMap<Site, Detail>,
    pub(crate) scopes: Vec<(Span, Scope)>,
    pub(crate) parameters: Vec<Parameter>,
    pub(crate) remarks: Vec<String>,
    pub(crate) variables: Vec<Variable>,
    pub(crate) arm_clocks: Vec<ArmClock>,
    pub(crate) states: Vec<String>,
    pub(crate) acts: Vec<String>,
    pub(crate) outcomes: Vec<String>,
    pub(crate) tree: Arc<Tree>,
    /// These are found when they are first asked for.
    pub(crate) waits: OnceLock<Vec<Wait>>,
}

impl Program {
    /// The world's schema, with the brain's own enums after the world's.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The parameters, table columns included.
    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    /// The names of the arms that have a cooldown clock of their own, as the key `cooling` takes them.
    pub fn arm_labels(&self) -> impl Iterator<Item = &str> {
        self.arm_clocks.iter().map(|clock| clock.label.as_str())
    }

    /// Sentences on settings that are allowed, but probably not meant.
    pub fn remarks(&self) -> &[String] {
        &self.remarks
    }

    /// The most goals that its queue holds.
    pub fn queue_capacity(&self) -> u32 {
        self.layout.queue.capacity()
    }

    /// The harmless mistake that a trace or the symbolic executor reports at `site`.
    pub fn mistake(&self, site: Site) -> Fault {
        fault::mistake(self, site)
    }

    /// The size of one agent's [`Mind`], in bytes.
    pub fn mind_bytes(&self) -> usize {
        size_of_val(&*self.first_words)
    }

    /// The name of its file, and the text.
    pub fn source(&self) -> (&str, &str) {
        (&self.source.file, &self.source.text)
    }

    #[inline(always)]
    pub(crate) fn check_fit(&self, mind: &Mind, senses: &[Value]) -> Result<(), Fault> {
        if mind.words.len() != self.first_words.len() {
            return Err(fault::foreign_mind());
        }
        if senses.len() != self.schema.sense_words() {
            return Err(fault::wrong_senses(senses.len(), self.schema.sense_words()));
        }
        // This spares the checks of each of the fixed slots.
        assert!(
            mind.words.len() >= Slot::QUEUE.index() + GoalQueue::MIN_WORDS,
            "every mind has a goal queue"
        );
        Ok(())
    }
}

impl Brain for Program {
    type Mind = Mind;

    fn new_mind(&self) -> Mind {
        Mind { words: self.first_words.clone(), kept: self.layout.kept }
    }

    #[inline(always)]
    fn think(
        &self,
        mind: &mut Mind,
        view: &View<'_>,
        dice: &mut impl Dice,
        trace: &mut impl Trace,
        orders: &mut Orders,
    ) -> Result<(), Fault> {
        orders.clear();
        self.check_fit(mind, view.senses)?;
        Turn::new(self, &mut mind.words, view.senses, dice, trace, orders).take(view)
    }

    #[inline]
    fn state(&self, mind: &Mind) -> Option<StateId> {
        let state = *mind.words.get(Slot::STATE.index())? as u32;
        ((state as usize) < self.states.len()).then_some(StateId(state))
    }

    fn goal_lifetime(&self, mind: &Mind) -> Lifetime {
        let head = self.layout.queue.iter(&mind.words[Slot::QUEUE.index()..]).next();
        head.map_or(Lifetime::Unlimited, |goal| goal.life)
    }

    fn states(&self) -> &[String] {
        &self.states
    }

    fn acts(&self) -> &[String] {
        &self.acts
    }

    fn outcomes(&self) -> &[String] {
        &self.outcomes
    }

    fn place(&self, site: Site) -> Option<Place> {
        self.sites.get(site.index()).map(|&span| self.source.place(span))
    }
}
