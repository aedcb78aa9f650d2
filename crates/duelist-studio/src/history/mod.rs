//! Every step of one fight, kept so that the page can look at any frame without playing it again.

mod curves;
mod moment;
mod observer;
mod tracks;
mod writer;

use std::{cmp::Reverse, sync::Arc};

use duelist::{
    Diagnostic, Duel, Frames, Seat,
    brain::{AnyMind, Mind, StateId},
    game::Glimpse,
    picture::Scene,
    replay::Take,
    verify::{Breach, Rule},
    world::Progress,
};
use indexmap::IndexMap;

use crate::protocol::{FightResult, Mark, Timeline};
use observer::TurnLog;
use tracks::Tracks;
pub(crate) use writer::HistoryWriter;

#[derive(Default)]
pub(crate) struct History {
    /// In order. A world may skip the frames on which nobody decides, so a step can last several.
    steps: Vec<Step>,
    tracks: Tracks,
    marks: Vec<Mark>,
    breaches: Vec<Breach>,
    /// How often the first fighter read each sense, by its name.
    sense_reads: IndexMap<String, u64>,
    /// `None` while the fight goes on.
    ending: Option<Result<FightResult, Diagnostic>>,
}

/// The fight after one step of its world.
struct Step {
    frame: Frames,
    /// The frame of the next step.
    until: Frames,
    /// The fighters as they were then. An edit changes them.
    duel: Arc<Duel>,
    scene: Option<Scene>,
    /// By seat.
    fighters: Vec<FighterStep>,
}

/// One fighter's part of a [`Step`].
struct FighterStep {
    turn: TurnLog,
    state: Option<StateId>,
    /// The act that it began last.
    act: Option<u32>,
    mind: KeptMind,
}

enum KeptMind {
    /// A program's mind is small, so it is copied, and put into words only if it is looked at.
    Copied(Mind),
    /// Any other cannot be copied, so it is put into words at once.
    InWords(Glimpse),
}

impl History {
    /// Plays `take` to its end, holding the first fighter to its own rules and to `rules`.
    pub(crate) fn of(take: &Take, rules: &[String]) -> History {
        let mut history = History::default();
        let mut writer = HistoryWriter::new(take, rules);
        while !history.is_over() {
            writer.step(&mut history);
        }
        history
    }

    pub(crate) fn is_over(&self) -> bool {
        self.ending.is_some()
    }

    /// The error that stopped the fight, if one did.
    pub(crate) fn failure(&self) -> Option<Diagnostic> {
        self.ending.clone()?.err()
    }

    pub(crate) fn last_frame(&self) -> Frames {
        Frames(self.steps.last().map_or(0, |step| step.until.0.saturating_sub(1)))
    }

    pub(crate) fn mark_count(&self) -> usize {
        self.marks.len()
    }

    pub(crate) fn first_breach(&self) -> Option<&Breach> {
        self.breaches.iter().min_by_key(|breach| breach.frame)
    }

    /// The step that `frame` is in.
    fn step_at(&self, frame: Frames) -> Option<&Step> {
        let begun = self.steps.partition_point(|step| step.frame <= frame);
        self.steps[..begun].last()
    }

    /// The frame after the step that `frame` is in.
    pub(crate) fn end_of_step(&self, frame: Frames) -> Frames {
        self.step_at(frame).map_or(Frames(0), |step| step.until)
    }

    /// The fighters as they were on a frame.
    pub(crate) fn duel_at(&self, frame: Frames) -> Option<&Duel> {
        self.step_at(frame).map(|step| &*step.duel)
    }

    /// What a fighter was told of its goal on its latest turn.
    pub(crate) fn progress(&self, seat: Seat) -> Progress {
        self.steps.last().map(|step| step.fighters[seat.index()].turn.progress).unwrap_or_default()
    }

    /// The nearest frame, after `from` or before it, on which a line of a fighter's brain ran.
    pub(crate) fn find(
        &self,
        seat: Seat,
        line: u32,
        from: Frames,
        backward: bool,
    ) -> Option<Frames> {
        let has_run = |step: &&Step| step.fighters[seat.index()].turn.lines.contains(&line);
        let mut frames = self.steps.iter().filter(has_run).map(|step| step.frame);
        if backward {
            frames.rfind(|&frame| frame < from)
        } else {
            frames.find(|&frame| frame > from)
        }
    }

    /// What the page needs of the whole fight. `take` and `rules` are what it was played from.
    pub(crate) fn timeline(&self, take: &Take, rules: &[String]) -> Timeline {
        let latest = take.latest();
        Timeline {
            seed: take.seed(),
            frames: self.last_frame().0,
            tick_rate: latest.tick_rate(),
            result: self.ending.clone().and_then(Result::ok),
            failure: self.failure().map(|error| error.to_string()),
            tracks: self.tracks.in_order(),
            marks: self.marks.clone(),
            curves: self.curves(),
            senses_read: self.senses_read(),
            rules: all_rules(latest, rules).iter().map(|rule| rule.text().into()).collect(),
            breaches: self.breaches.iter().map(Into::into).collect(),
            start: None,
            witness: None,
        }
    }

    fn senses_read(&self) -> Vec<String> {
        let mut names: Vec<String> = self.sense_reads.keys().cloned().collect();
        names.sort_by_key(|name| Reverse(self.sense_reads[name]));
        names
    }
}

/// The first fighter's own rules, and those of `added` that still make sense for it.
fn all_rules(duel: &Duel, added: &[String]) -> Vec<Rule<AnyMind>> {
    let mut rules = duel.own_rules().unwrap_or_default();
    for text in added {
        if rules.iter().all(|rule| rule.text() != text) {
            rules.extend(duel.rule(text));
        }
    }
    rules
}

/// Every seat of a fight, in order.
pub(crate) fn seats(duel: &Duel) -> impl Iterator<Item = Seat> + use<> {
    (0..=u8::MAX).map(Seat).take(duel.brains().len())
}
