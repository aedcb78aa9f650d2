//! Watches a fight, and keeps what rules can ask about the first fighter.

use duelist_core::{
    Brain, Dice, Entry, Frames, Kind, Order, Orders, Progress, Seat, Value, View, World,
};

use super::rule::{FIGHTER, Form, Rule, Sign};
use crate::{Fight, FightError, Observer};

#[derive(Clone, Copy)]
pub(super) struct Sighting {
    pub frame: Frames,
    pub sign: Sign,
}

/// What the first fighter did and met in one fight.
#[derive(Default)]
pub(super) struct Conduct {
    pub sightings: Vec<Sighting>,
    /// By rule: the first deed that began while the rule's condition was true.
    pub caught: Vec<Option<Sighting>>,
    pub idleness: Idleness,
    /// How many sightings have been held against the rules' conditions.
    judged: usize,
    /// The length of the fight so far.
    pub frames: Frames,
    /// Those of its latest turn, if a rule has a condition.
    senses: Option<Vec<Value>>,
}

impl Conduct {
    /// Plays `fight` to its end.
    pub(super) fn watch<W: World, B: Brain, D: Dice>(
        fight: &mut Fight<'_, W, B, D>,
        rules: &[Rule<B::Mind>],
    ) -> Result<Conduct, FightError> {
        let mut conduct = Conduct::new(rules);
        loop {
            let summary = fight.step(&mut conduct)?;
            conduct.end_step(rules, fight.mind(FIGHTER), fight.frame());
            if summary.is_some() {
                return Ok(conduct);
            }
        }
    }

    pub(super) fn new<Mind>(rules: &[Rule<Mind>]) -> Conduct {
        let has_conditions = rules.iter().any(|rule| matches!(rule.form, Form::NeverWhen(..)));
        let (caught, senses) = (vec![None; rules.len()], has_conditions.then(Vec::new));
        Conduct { caught, senses, ..Conduct::default() }
    }

    #[inline]
    pub(super) fn end_step<Mind>(&mut self, rules: &[Rule<Mind>], mind: &Mind, frames: Frames) {
        let earlier = std::mem::replace(&mut self.judged, self.sightings.len());
        if self.judged > earlier {
            self.test_conditions(earlier, rules, mind);
        }
        self.frames = frames;
    }

    fn test_conditions<Mind>(&mut self, from: usize, rules: &[Rule<Mind>], mind: &Mind) {
        let Some(senses) = &self.senses else { return };
        for (rule, caught) in rules.iter().zip(&mut self.caught) {
            if let (Form::NeverWhen(deed, holds), None) = (&rule.form, *caught) {
                let begun = self.sightings[from..].iter().find(|seen| deed.covers(seen.sign));
                *caught = begun.filter(|_| holds(mind, senses)).copied();
            }
        }
    }

    /// A turn's state and acts are logged before the turn is reported, but they answer its events.
    fn hear(&mut self, frame: Frames, view: &View<'_>) {
        let is_answer = |seen: &&Sighting| {
            seen.frame == frame && matches!(seen.sign.kind(), Some(Kind::State | Kind::Act))
        };
        let at = self.sightings.len() - self.sightings.iter().rev().take_while(is_answer).count();
        let signs = view.events.iter().map(|event| Sign::Heard(event.id, Some(event.value)));
        self.sightings.splice(at..at, signs.map(|sign| Sighting { frame, sign }));
    }
}

impl Observer for Conduct {
    #[inline]
    fn entry(&mut self, frame: Frames, Entry { seat, kind, subject, .. }: Entry) {
        if seat == FIGHTER && matches!(kind, Kind::Move | Kind::Act | Kind::Effect | Kind::State) {
            self.sightings.push(Sighting { frame, sign: Sign::Logged(kind, subject) });
        }
    }

    #[inline]
    fn turn(&mut self, frame: Frames, seat: Seat, view: &View<'_>, orders: &Orders) {
        if seat != FIGHTER {
            return;
        }
        if !view.events.is_empty() {
            self.hear(frame, view);
        }
        if let Some(senses) = &mut self.senses {
            view.senses.clone_into(senses);
        }
        self.idleness.turn(frame, view, orders);
    }
}

/// An unbroken stretch of idleness, from one turn to another.
#[derive(Clone, Copy)]
pub(super) struct Lull {
    pub first: Frames,
    pub last: Frames,
    /// By the fighter's own timers, which stand still while a world skips an animation.
    pub length: Frames,
}

/// Whether the time after a turn was idle shows only on the next, when the world says whether the
/// goal has started.
#[derive(Default)]
pub(super) struct Idleness {
    /// The turns on which the fighter was not committed.
    pub free_turns: u64,
    /// Each lull as it stood whenever it became the longest so far.
    pub records: Vec<Lull>,
    lull: Option<Lull>,
    /// The frame of the last turn, if the fighter was free and ordered nothing instant.
    quiet_turn: Option<Frames>,
    goal_under_way: bool,
}

impl Idleness {
    #[inline]
    fn turn(&mut self, frame: Frames, view: &View<'_>, orders: &Orders) {
        self.goal_under_way |= view.started;
        match self.quiet_turn.filter(|_| !self.goal_under_way) {
            Some(last) => self.lengthen_lull(last, view.elapsed),
            None => self.lull = None,
        }
        let instant = orders.iter().filter(|order| matches!(order, Order::Do(_))).count();
        self.goal_under_way &= view.progress == Progress::Running && instant == orders.len();
        self.quiet_turn = (!view.committed && instant == 0).then_some(frame);
        self.free_turns += u64::from(!view.committed);
    }

    fn lengthen_lull(&mut self, last: Frames, by: Frames) {
        let (first, so_far) = self.lull.map_or((last, 0), |lull| (lull.first, lull.length.0));
        let lull = Lull { first, last, length: Frames(so_far.saturating_add(by.0)) };
        if self.records.last().is_none_or(|longest| lull.length > longest.length) {
            self.records.push(lull);
        }
        self.lull = Some(lull);
    }
}
