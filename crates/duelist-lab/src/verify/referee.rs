//! Holds one fight against rules while someone else plays it.

use duelist_core::{Brain, Entry, Frames, Orders, Seat, View, World};

use super::{Rule, conduct::Conduct, rule::FIGHTER, ruling::Offence};
use crate::{Breach, Matchup, Observer};

/// An [`Observer`] of the first fighter's conduct. Call [`Referee::end_step`] after each step.
pub struct Referee<'a, W, B: Brain> {
    matchup: &'a Matchup<W, B>,
    rules: Vec<Rule<B::Mind>>,
    conduct: Conduct,
}

impl<'a, W: World, B: Brain> Referee<'a, W, B> {
    /// `rules` were read by `matchup`.
    pub fn new(matchup: &'a Matchup<W, B>, rules: Vec<Rule<B::Mind>>) -> Self {
        Referee { matchup, conduct: Conduct::new(matchup, FIGHTER, &rules), rules }
    }

    /// Takes the first fighter's mind, and the frame that is played next.
    pub fn end_step(&mut self, mind: &B::Mind, frame: Frames) {
        let brain = &self.matchup.brains()[FIGHTER.index()];
        self.conduct.end_step(&self.rules, brain, mind, frame);
    }

    /// The first breach of each rule. Too few of something is one only if it `saw_all` of the fight.
    pub fn breaches(&self, saw_all: bool) -> Vec<Breach> {
        let breaches = self.rules.iter().enumerate().filter_map(|(at, rule)| {
            let offence = self.conduct.ruling(&self.rules, at).offence?;
            let is_sure = saw_all || !matches!(offence, Offence::TooFew { .. });
            is_sure.then(|| self.matchup.breach(rule, &offence))
        });
        breaches.collect()
    }
}

impl<W, B: Brain> Observer for Referee<'_, W, B> {
    fn entry(&mut self, frame: Frames, entry: Entry) {
        self.conduct.entry(frame, entry);
    }

    fn turn(&mut self, frame: Frames, seat: Seat, view: &View<'_>, orders: &Orders) {
        self.conduct.turn(frame, seat, view, orders);
    }
}
