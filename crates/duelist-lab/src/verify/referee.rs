//! Holds one fight against rules while someone else plays it.

use duelist_core::{Brain, Entry, Frames, Orders, Seat, View, World};

use super::{Rule, history::History, rule::FIGHTER, ruling::Violation, witness::breach};
use crate::{Breach, Matchup, Observer};

/// An [`Observer`] of what the first fighter does. Call [`Referee::end_step`] after each step.
pub struct Referee<'a, W, B: Brain> {
    matchup: &'a Matchup<W, B>,
    rules: Vec<Rule<B::Mind>>,
    history: History,
}

impl<'a, W: World, B: Brain> Referee<'a, W, B> {
    /// `rules` were read by `matchup`.
    pub fn new(matchup: &'a Matchup<W, B>, rules: Vec<Rule<B::Mind>>) -> Self {
        Referee { matchup, history: History::new(matchup, FIGHTER, &rules), rules }
    }

    /// Takes the first fighter's mind, and the frame that is played next.
    pub fn end_step(&mut self, mind: &B::Mind, frame: Frames) {
        let brain = &self.matchup.brains()[FIGHTER.index()];
        self.history.end_step(&self.rules, brain, mind, frame);
    }

    /// The first breach of each rule. Too few of something is one only if it `saw_all` of the fight.
    pub fn breaches(&self, saw_all: bool) -> Vec<Breach> {
        let breaches = self.rules.iter().enumerate().filter_map(|(at, rule)| {
            let violation = self.history.ruling(&self.rules, at).violation?;
            let is_sure = saw_all || !matches!(violation, Violation::TooFew { .. });
            is_sure.then(|| breach(self.matchup, rule, &violation))
        });
        breaches.collect()
    }
}

impl<W, B: Brain> Observer for Referee<'_, W, B> {
    fn entry(&mut self, frame: Frames, entry: Entry) {
        self.history.entry(frame, entry);
    }

    fn turn(&mut self, frame: Frames, seat: Seat, view: &View<'_>, orders: &Orders) {
        self.history.turn(frame, seat, view, orders);
    }
}
