//! Holds the fighters of a saved fight to rules, across its live edits.

use duelist_core::{Entry, Frames, Judge, Orders, Remember, Seat, View, World};

use super::{
    history::History,
    read::read_rule,
    rule::{Form, Rule},
    witness::breach,
};
use crate::{Breach, FightError, Input, Matchup, Observer, Steered, Story, mishap};

/// One fight, played to its end and held against rules.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audit {
    /// What happened.
    pub story: Story,
    /// The inputs that did not fit.
    pub misfits: Vec<Input>,
    /// One for each fighter and each rule that could be read for it, before or after an edit.
    pub judgements: Vec<Judgement>,
}

/// What one fight showed about one rule, for one fighter.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// The fighter that it is about.
    pub seat: Seat,
    /// The position of the rule among those that were given.
    pub rule: usize,
    /// How many times the rule was put to the test.
    pub tested: u64,
    /// The first time that it broke.
    pub breach: Option<Breach>,
    /// The rule could not be read for a part of the fight, because of an edit.
    pub is_partial: bool,
}

impl<W: World, B: Judge + Remember> Steered<'_, W, B> {
    /// Plays to the end, and holds the fighter in each of `seats` to `rules`. They are read again
    /// after each edit, and what the fighter did before it still counts.
    pub fn audit(mut self, seats: &[Seat], rules: &[String]) -> Result<Audit, FightError> {
        let mut matchup = self.matchup();
        let watch = |seat| seats.contains(&seat).then(|| Watch::new(matchup, seat, rules));
        let mut watches = Watches(matchup.seats().map(watch).collect());
        let summary = loop {
            if self.catch_up() {
                watches.each().for_each(|it| it.carry_over(matchup, self.matchup(), rules));
                matchup = self.matchup();
            }
            let summary = self.step(&mut watches)?;
            for watch in watches.each() {
                // An agent's recording can end before the others', and it owes nothing after that.
                let frames = if self.is_recording() { watch.after_last_turn } else { self.frame() };
                let brain = &matchup.brains()[watch.seat.index()];
                watch.history.end_step(&watch.rules, brain, self.mind(watch.seat), frames);
            }
            if let Some(summary) = summary {
                break summary;
            }
        };
        let (mut story, misfits) = self.tell(summary);
        let mut judgements = Vec::new();
        for mut watch in watches.0.into_iter().flatten() {
            watch.judge(matchup, true);
            let mistakes = watch.history.mistakes.iter();
            story
                .errors
                .extend(mistakes.map(|raised| mishap::to_mishap(matchup, story.seed, raised)));
            let read = watch.judgements.into_iter().zip(watch.was_read);
            judgements.extend(read.filter_map(|(it, was_read)| was_read.then_some(it)));
        }
        Ok(Audit { story, misfits, judgements })
    }
}

/// One fighter under watch.
struct Watch<Mind> {
    seat: Seat,
    history: History,
    after_last_turn: Frames,
    /// The rules that can be read for the fighter as it now is.
    rules: Vec<Rule<Mind>>,
    /// The position of each of those among all the rules.
    positions: Vec<usize>,
    /// One for each of all the rules.
    judgements: Vec<Judgement>,
    was_read: Vec<bool>,
}

impl<Mind> Watch<Mind> {
    fn new<W: World, B: Judge<Mind = Mind>>(
        matchup: &Matchup<W, B>,
        seat: Seat,
        texts: &[String],
    ) -> Watch<Mind> {
        let (positions, rules) = read_rules(matchup, seat, texts);
        let blank = |rule| Judgement { seat, rule, tested: 0, breach: None, is_partial: false };
        Watch {
            seat,
            history: History::new(matchup, seat, &rules),
            after_last_turn: Frames(0),
            rules,
            positions,
            judgements: (0..texts.len()).map(blank).collect(),
            was_read: vec![false; texts.len()],
        }
    }

    fn carry_over<W: World, B: Judge<Mind = Mind>>(
        &mut self,
        before: &Matchup<W, B>,
        after: &Matchup<W, B>,
        texts: &[String],
    ) {
        self.judge(before, false);
        (self.positions, self.rules) = read_rules(after, self.seat, texts);
        self.history.carry_over(before, after, &self.rules);
    }

    /// Judges the fight so far by the rules as they now are.
    fn judge<W: World, B: Judge<Mind = Mind>>(&mut self, matchup: &Matchup<W, B>, is_over: bool) {
        for judgement in &mut self.judgements {
            let Ok(at) = self.positions.binary_search(&judgement.rule) else {
                judgement.is_partial = true;
                continue;
            };
            self.was_read[judgement.rule] = true;
            let rule = &self.rules[at];
            if !is_over && matches!(rule.form, Form::AtLeastPerFight(..)) {
                continue;
            }
            let ruling = self.history.ruling(&self.rules, at);
            // A ruling counts from the start of the fight.
            judgement.tested = judgement.tested.max(ruling.tested);
            if judgement.breach.is_none() {
                judgement.breach =
                    ruling.violation.map(|violation| breach(matchup, rule, &violation));
            }
        }
    }
}

/// The positions of the `texts` that are rules about the fighter in `seat`, and those rules.
fn read_rules<W: World, B: Judge>(
    matchup: &Matchup<W, B>,
    seat: Seat,
    texts: &[String],
) -> (Vec<usize>, Vec<Rule<B::Mind>>) {
    let read = |(at, text): (usize, &String)| Some((at, read_rule(matchup, seat, text).ok()?));
    texts.iter().enumerate().filter_map(read).unzip()
}

/// By seat. A fighter that is not held to the rules has none.
struct Watches<Mind>(Vec<Option<Watch<Mind>>>);

impl<Mind> Watches<Mind> {
    fn each(&mut self) -> impl Iterator<Item = &mut Watch<Mind>> {
        self.0.iter_mut().flatten()
    }
}

impl<Mind> Observer for Watches<Mind> {
    fn entry(&mut self, frame: Frames, entry: Entry) {
        if let Some(watch) = &mut self.0[entry.seat.index()] {
            watch.history.entry(frame, entry);
        }
    }

    fn turn(&mut self, frame: Frames, seat: Seat, view: &View<'_>, orders: &Orders) {
        if let Some(watch) = &mut self.0[seat.index()] {
            watch.after_last_turn = Frames(frame.0.saturating_add(1));
            watch.history.turn(frame, seat, view, orders);
        }
    }
}
