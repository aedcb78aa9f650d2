//! A move from its order to its last frame.

use duelist_core::{ActionId, Course, Event, MoveRules, Timeline};

use super::{Body, Model};

/// The move that a body is in. It outlives a goal that is cancelled, or ends at the combo frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Playing {
    action: ActionId,
    /// Its position among the move's variants, unless it is played plain.
    variant: Option<usize>,
    /// The last frame that was played, counted from 1.
    frame: u32,
    leads: bool,
}

impl Playing {
    fn rules<'m>(&self, model: &'m Model<'_>) -> &'m MoveRules {
        match model.course(self.action) {
            Course::Move(rules) => rules,
            _ => unreachable!("only a move is played"),
        }
    }

    fn timeline<'m>(&self, model: &'m Model<'_>) -> &'m Timeline {
        let rules = self.rules(model);
        self.variant.map_or(&rules.plain, |at| &rules.variants[at].1)
    }

    fn is_in_combo_window(&self, model: &Model<'_>) -> bool {
        self.leads && self.timeline(model).combo.is_some_and(|combo| self.frame >= combo.0)
    }
}

impl Body {
    /// Begins or fails the move that is waiting, if the body is ready for it.
    pub(super) fn begin_move_if_due(&mut self, model: &Model<'_>, moves: &mut Vec<ActionId>) {
        let Some(task) = self.task.filter(|task| !task.has_begun) else { return };
        let Course::Move(rules) = model.course(task.action) else { return };
        if self.playing.is_some_and(|it| !(task.follows && it.is_in_combo_window(model))) {
            return;
        }
        let stamina = model.stamina.map(|stamina| stamina.sense);
        let can_pay = stamina.is_none_or(|sense| self.senses[sense] >= rules.cost)
            && rules.charges.is_none_or(|sense| self.senses[sense] > 0);
        if !can_pay || !task.has_target {
            return self.end_task(model, false);
        }
        if let Some(sense) = stamina {
            self.senses[sense] -= rules.cost;
        }
        if let Some(sense) = rules.charges {
            self.senses[sense] -= 1;
        }
        self.begin_task(model, moves);
        let is_held = |effect: usize| self.senses[model.effects[effect].sense] != 0;
        let variant = rules.variants.iter().position(|(effect, _)| is_held(*effect));
        let playing = Playing { action: task.action, variant, frame: 0, leads: task.leads };
        let before = self.playing.replace(playing);
        let carried = before.map_or(&[][..], |before| &before.timeline(model).carries);
        self.carry(model, carried, &playing.timeline(model).carries);
    }

    /// Plays the next frame of the move that the body is in.
    pub(super) fn play_move(&mut self, model: &Model<'_>) {
        let Some(playing) = &mut self.playing else { return };
        playing.frame += 1;
        let playing = *playing;
        let timeline = playing.timeline(model);
        for &(_, effect) in timeline.applies.iter().filter(|(at, _)| at.0 == playing.frame) {
            self.apply(model, effect);
        }
        if let Some((_, amount)) = timeline.restores.filter(|(at, _)| at.0 == playing.frame) {
            self.regain(model, amount);
        }
        if model.blows_land {
            let (id, value) = playing.rules(model).landed;
            let blows = timeline.blows.iter().filter(|(at, _)| at.0 == playing.frame);
            self.blows.extend(blows.map(|(_, delay)| (delay.0, Event { id, value })));
        }
    }

    pub(super) fn land_blows(&mut self) {
        let landed = self.blows.extract_if(.., |(delay, _)| *delay == 0);
        self.events.extend(landed.map(|(_, event)| event));
        self.blows.iter_mut().for_each(|(delay, _)| *delay -= 1);
    }

    /// Ends the goal and the move, each if this was its last frame.
    pub(super) fn finish_move(&mut self, model: &Model<'_>) {
        let Some(playing) = self.playing else { return };
        let timeline = playing.timeline(model);
        let is_over = playing.frame >= timeline.length.0;
        if let Some(task) = self.task
            && task.has_begun
            && task.action == playing.action
            && (is_over || playing.is_in_combo_window(model))
        {
            self.end_task(model, task.reaches);
        }
        if is_over {
            self.playing = None;
            self.carry(model, &timeline.carries, &[]);
        }
    }
}
