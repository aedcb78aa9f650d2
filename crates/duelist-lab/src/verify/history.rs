//! Watches a fight, and keeps what rules can ask about one fighter.

use duelist_core::{
    Brain, Dice, Entry, Evaluation, Frames, Kind, Orders, Seat, Value, View, World,
};

use super::{
    idleness::Idleness,
    rule::{FIGHTER, Form, Rule, Signal},
};
use crate::{
    Fight, FightError, Matchup, Observer, Played,
    fight::Runtime,
    mishap::{RaisedError, at_line},
    play::Watcher,
    stage::FightStage,
};

/// A signal, and the frame on which it happened.
#[derive(Clone, Copy)]
pub(super) struct Occurrence {
    pub frame: Frames,
    pub signal: Signal,
}

/// What one fighter did and met in one fight.
pub(crate) struct History {
    seat: Seat,
    /// What came before this frame has been judged by the rules as they were before an edit.
    pub since: Frames,
    pub(super) occurrences: Vec<Occurrence>,
    /// By rule: the first deed that began while the rule's condition was true.
    pub(super) caught: Vec<Option<Occurrence>>,
    /// What went wrong in the rules' conditions.
    pub mistakes: Vec<RaisedError>,
    pub(super) idleness: Idleness,
    /// How many occurrences have been held against the rules' conditions.
    judged: usize,
    /// The length of the fight so far.
    pub frames: Frames,
    /// Those of its latest turn, if a rule has a condition.
    senses: Option<Vec<Value>>,
}

impl History {
    /// Plays `fight` to its end.
    pub(super) fn watch<W: World, B: Brain, D: Dice>(
        fight: &mut Fight<'_, W, B, D>,
        rules: &[Rule<B::Mind>],
    ) -> Result<History, FightError> {
        let mut history = History::new(fight.matchup, FIGHTER, rules);
        let played = fight.play_plainly(Watcher::Rules(&mut history, rules)).unwrap_or_else(|| {
            let Fight { matchup, state, runtime, .. } = fight;
            history.play(matchup.world(), state, matchup.brains(), runtime, rules)
        });
        fight.outcome(played)?;
        Ok(history)
    }

    /// Plays to the end of the fight or to a fault, and looks at the mind after each step.
    #[inline(never)]
    pub(crate) fn play<W: World, B: Brain, D: Dice>(
        &mut self,
        world: &W,
        state: &mut W::State,
        brains: &[B],
        runtime: &mut Runtime<B::Mind, D>,
        rules: &[Rule<B::Mind>],
    ) -> Played {
        let seat = self.seat;
        let brain = &brains[seat.index()];
        let mut stage = FightStage::new(brains, runtime, self);
        loop {
            stage.begin(world.clock(state));
            let verdict = world.step(state, &mut stage);
            let (history, mind) = stage.observer_and_mind(seat);
            history.end_step(rules, brain, mind, world.clock(state));
            if verdict.is_some() || stage.has_fault() {
                return Played { verdict, fault: stage.into_fault() };
            }
        }
    }

    pub(super) fn new<W: World, B: Brain>(
        matchup: &Matchup<W, B>,
        seat: Seat,
        rules: &[Rule<B::Mind>],
    ) -> History {
        let has_conditions = rules.iter().any(|rule| matches!(rule.form, Form::NeverWhen(..)));
        History {
            seat,
            since: Frames(0),
            occurrences: Vec::new(),
            caught: vec![None; rules.len()],
            idleness: Idleness::new(&matchup.role(seat).schema),
            mistakes: Vec::new(),
            judged: 0,
            frames: Frames(0),
            senses: has_conditions.then(Vec::new),
        }
    }

    /// Goes on after an edit, with `rules` that were read for the edited fighter.
    pub(super) fn carry_over<W: World, B: Brain>(
        &mut self,
        before: &Matchup<W, B>,
        after: &Matchup<W, B>,
        rules: &[Rule<B::Mind>],
    ) {
        for seen in &mut self.occurrences {
            seen.signal = seen.signal.after_edit(self.seat, before, after);
        }
        self.since = self.frames;
        self.caught = vec![None; rules.len()];
        self.idleness.records.clear();
        let words = after.role(self.seat).schema.sense_words();
        self.senses.get_or_insert_default().resize(words, 0);
    }

    #[inline]
    pub(super) fn end_step<B: Brain>(
        &mut self,
        rules: &[Rule<B::Mind>],
        brain: &B,
        mind: &B::Mind,
        frames: Frames,
    ) {
        if self.idleness.has_new_wait {
            self.idleness.limit_wait(brain.goal_time_left(mind));
        }
        let earlier = std::mem::replace(&mut self.judged, self.occurrences.len());
        if self.judged > earlier {
            self.test_conditions(earlier, rules, mind);
        }
        self.frames = frames;
    }

    fn test_conditions<Mind>(&mut self, from: usize, rules: &[Rule<Mind>], mind: &Mind) {
        let Some(senses) = &self.senses else { return };
        for (rule, caught) in rules.iter().zip(&mut self.caught) {
            let (Form::NeverWhen(deed, condition, _), None) = (&rule.form, *caught) else {
                continue;
            };
            let begun = self.occurrences[from..].iter().find(|seen| deed.covers(seen.signal));
            let Some(&begun) = begun else { continue };
            let Evaluation { holds, mistake } = condition(mind, senses);
            *caught = holds.then_some(begun);
            let Some(fault) = mistake else { continue };
            let is_same = |known: &&mut RaisedError| at_line(&known.fault) == at_line(&fault);
            match self.mistakes.iter_mut().find(is_same) {
                Some(known) => known.times += 1,
                None => self.mistakes.push(RaisedError {
                    seat: self.seat,
                    fault,
                    first: begun.frame,
                    times: 1,
                }),
            }
        }
    }

    /// A turn's state and acts are logged before the turn is reported, but they answer its events.
    fn hear(&mut self, frame: Frames, view: &View<'_>) {
        let is_answer = |seen: &&Occurrence| {
            seen.frame == frame && matches!(seen.signal.kind(), Some(Kind::State | Kind::Act))
        };
        let at =
            self.occurrences.len() - self.occurrences.iter().rev().take_while(is_answer).count();
        let signals = view.events.iter().map(|event| Signal::Heard(event.id, Some(event.value)));
        self.occurrences.splice(at..at, signals.map(|signal| Occurrence { frame, signal }));
    }
}

impl Observer for History {
    #[inline]
    fn entry(&mut self, frame: Frames, Entry { seat, kind, subject, .. }: Entry) {
        if seat == self.seat && matches!(kind, Kind::Move | Kind::Act | Kind::Effect | Kind::State)
        {
            self.occurrences.push(Occurrence { frame, signal: Signal::Logged(kind, subject) });
        }
    }

    #[inline]
    fn turn(&mut self, frame: Frames, seat: Seat, view: &View<'_>, orders: &Orders) {
        if seat != self.seat {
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
