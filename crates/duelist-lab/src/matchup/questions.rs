//! The questions that a [`Matchup`] answers. Each has a module of its own that does the work.

use duelist_core::{Brain, Examine, Inspect, Judge, Lint, Outlined, Seat, World};
use duelist_lang::{Diagnostic, Diagnostics};

use super::Matchup;
use crate::{
    Batch, Coverage, FightError, Graph, Mishap, Paired, Report, Rule, RuleError, Shard, Situation,
    Slice, Verification, graph, lint, odds, paired, sim,
    verify::{self, FIGHTER, read_rule},
};

impl<W: World + Sync, B: Brain + Sync> Matchup<W, B> {
    /// Plays a batch of fights. The report is the same on any number of threads.
    ///
    /// If a brain has a fault, the error is that of the earliest fight that shows it.
    pub fn sim(&self, batch: &Batch<'_>) -> Result<Report, FightError> {
        sim::run(self, batch)
    }

    /// Like [`Matchup::sim`], with the same report, and also what the first fighter left untried.
    pub fn sim_with_coverage(&self, batch: &Batch<'_>) -> Result<(Report, Coverage), FightError>
    where
        B: Outlined,
    {
        sim::run_with_coverage(self, batch)
    }

    /// Plays one slice of a batch's fights, whatever its precision.
    pub fn sim_shard(&self, batch: &Batch<'_>, slice: Slice) -> Result<Shard, Diagnostics> {
        sim::run_slice(self, batch, slice)
    }

    /// The report of [`Matchup::sim`], from a shard of each slice.
    pub fn sim_from(&self, batch: &Batch<'_>, shards: Vec<Shard>) -> Result<Report, Diagnostic> {
        sim::merge_shards(self, batch, shards)
    }

    /// Plays each seed of `batch` in this matchup and in `edited`.
    pub fn paired(&self, edited: &Self, batch: &Batch<'_>) -> Result<Paired, FightError> {
        self.paired_with_errors(edited, batch).map(|(paired, _)| paired)
    }

    /// Like [`Matchup::paired`], and also what the brains raised and fought on after. The
    /// [`Mishap::matchup`] of each is `A` for this matchup, and `B` for the edited one.
    pub fn paired_with_errors(
        &self,
        edited: &Self,
        batch: &Batch<'_>,
    ) -> Result<(Paired, Vec<Mishap>), FightError> {
        paired::compare(self, edited, batch)
    }

    /// Holds a batch of fights against `rules`. The result is the same on any number of threads.
    ///
    /// The fights are those of [`Matchup::sim`] with the same batch, whose precision is not used.
    pub fn verify(
        &self,
        rules: &[Rule<B::Mind>],
        batch: &Batch<'_>,
    ) -> Result<Verification, FightError> {
        verify::sample(self, rules, batch)
    }

    /// Tries to break those of `rules` that are unbroken in `found`, with at most the fights of `batch`.
    ///
    /// A rule that breaks gets a steered witness, and keeps its numbers. The result is the same on
    /// any number of threads.
    pub fn hunt(
        &self,
        rules: &[Rule<B::Mind>],
        found: &mut Verification,
        batch: &Batch<'_>,
    ) -> Result<(), FightError> {
        verify::hunt(self, rules, found, batch)
    }
}

impl<W: Examine + Sync, B: Inspect + Sync> Matchup<W, B> {
    /// Tries to prove those of `rules` that are unbroken in `found`, for every roll and every rival,
    /// and gives each rule its [`Proof`](crate::Proof). It searches at most `budget` states for each.
    ///
    /// `batch` gives the seed of the fights that are steered along a counterexample, the interrupt
    /// flag, and the progress report, which counts states.
    pub fn prove(
        &self,
        rules: &[Rule<B::Mind>],
        found: &mut Verification,
        budget: u64,
        batch: &Batch<'_>,
    ) -> Result<(), FightError> {
        verify::prove(self, rules, found, budget, batch)
    }
}

impl<W: World, B: Judge> Matchup<W, B> {
    /// Reads a rule about the first fighter, in one of [`RuleError::FORMS`].
    pub fn rule(&self, text: &str) -> Result<Rule<B::Mind>, RuleError> {
        read_rule(self, FIGHTER, text)
    }

    /// Why `text` is not a rule about the fighter in `seat`, if it is not.
    pub fn check_rule(&self, seat: Seat, text: &str) -> Result<(), RuleError> {
        read_rule(self, seat, text).map(drop)
    }
}

impl<W: Examine, B: Inspect> Matchup<W, B> {
    /// The fighter in `seat` at the start of a fight, with nothing cooling.
    pub fn situation(&self, seat: Seat) -> Situation<'_, W, B> {
        odds::first_situation(self, seat)
    }
}

impl<W: Examine, B: Outlined> Matchup<W, B> {
    /// What can lead to what for one fighter, as far as its files tell.
    pub fn graph(&self, seat: Seat) -> Graph {
        graph::of_fighter(self, seat)
    }
}

impl<W: Examine, B: Lint> Matchup<W, B> {
    /// What the fighter's brain finds wrong with itself, given the effects that its body can have.
    pub fn findings(&self, seat: Seat) -> Vec<Diagnostic> {
        lint::findings(self, seat)
    }
}
