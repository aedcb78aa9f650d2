//! Moves and staggers.

use duelist_core::{ActionId, Frames, MoveRules, Timeline, Value};

use super::{Flow, Happening, Step};
use crate::verify::prove::{
    model::{Clock, Detail},
    state::{Body, Manner, Playing, Progress},
    zone::Readings,
};

impl<'a> Step<'_, 'a> {
    /// Begins, aims or fails a move, if the body is ready for it. Says whether it has begun.
    pub(super) fn attempt_move(
        &mut self,
        action: ActionId,
        rules: &MoveRules,
        manner: Manner,
        can_pay: bool,
    ) -> Flow<bool> {
        let is_free = self.state.body == Body::Free;
        if !(is_free || manner.follows && self.allows_cut_in()) {
            return Ok(false);
        }
        let needs_room = self.model.fighter.hazards.need_room.contains(&action);
        if (!can_pay || needs_room || manner.may_lack_target) && self.either() {
            self.end_goal(false);
            return Ok(false);
        }
        if is_free && manner.aim > 0 && self.either() {
            self.aim(manner.aim)?;
            return Ok(false);
        }
        let variant = rules.variants.iter().position(|&(effect, _)| self.has_effect(effect));
        let timeline = variant.unwrap_or(rules.variants.len());
        let playing = Playing { action, timeline, passed: Frames(0), leads: manner.leads };
        self.report_start(action)?;
        self.set_clock(Clock::Body, Readings::only(1));
        self.change_body(Body::InMove(playing))?;
        Ok(true)
    }

    /// Spends one more frame of a move's aim, of which it has `most`.
    fn aim(&mut self, most: Value) -> Flow {
        if self.state.progress == Progress::Aiming {
            return self.require(Clock::Body, Readings::at_most(most.into()));
        }
        self.state.progress = Progress::Aiming;
        self.set_clock(Clock::Body, Readings::only(1));
        Ok(())
    }

    /// A folded goal may begin a move on any frame on which the body allows one.
    pub(super) fn pursue_folded_goal(&mut self) -> Flow {
        let fighter = self.model.fighter;
        let mut folded = self.model.folded_goals.iter().map(|action| ActionId(action as u32));
        let is_ready = match self.state.body {
            Body::InMove(playing) => self.is_past_combo(playing),
            body => body == Body::Free,
        };
        if is_ready && folded.any(|action| fighter.move_rules(action).is_some()) && self.either() {
            self.change_body(Body::InFoldedMove)?;
        }
        Ok(())
    }

    fn allows_cut_in(&mut self) -> bool {
        match self.state.body {
            Body::InMove(playing) => self.is_past_combo(playing),
            Body::InFoldedMove => self.either(),
            Body::Free | Body::Staggered => false,
        }
    }

    fn is_past_combo(&self, playing: Playing) -> bool {
        playing.leads && self.timeline(playing).combo.is_some_and(|combo| playing.passed >= combo)
    }

    fn timeline(&self, playing: Playing) -> &'a Timeline {
        let mut timelines = self.model.fighter.timelines(playing.action);
        timelines.nth(playing.timeline).expect("a move is played by one of its timelines")
    }

    /// Plays the next frame of a kept move. Without its duration, the frames that matter come in
    /// their order, any time apart.
    pub(super) fn play_move(&mut self, is_first_frame: bool) -> Flow {
        let Body::InMove(playing) = self.state.body else { return Ok(()) };
        let timeline = self.timeline(playing);
        let model = self.model;
        let applies =
            timeline.applies.iter().filter(|(_, effect)| model.has(Detail::Effect(*effect)));
        let frames = applies.clone().map(|&(frame, _)| frame);
        let frames = frames.chain(timeline.combo.filter(|_| playing.leads));
        let next =
            frames.filter(|&frame| frame > playing.passed).fold(timeline.length, Frames::min);
        let is_due = match is_first_frame {
            true => next <= Frames(1),
            false => self.has_reached(Clock::Body, next.0.into())?,
        };
        if is_due {
            self.state.body = Body::InMove(Playing { passed: next, ..playing });
            for &(_, effect) in applies.filter(|&&(frame, _)| frame == next) {
                self.apply_effect(effect)?;
            }
        }
        Ok(())
    }

    pub(super) fn is_move_goal_over(&self) -> bool {
        let Body::InMove(playing) = self.state.body else { return true };
        playing.passed >= self.timeline(playing).length || self.is_past_combo(playing)
    }

    pub(super) fn leave_move_if_over(&mut self) -> Flow {
        let is_over = match self.state.body {
            Body::InMove(playing) => playing.passed >= self.timeline(playing).length,
            Body::InFoldedMove => self.either(),
            Body::Free | Body::Staggered => false,
        };
        if is_over { self.change_body(Body::Free) } else { Ok(()) }
    }

    pub(super) fn stagger(&mut self) -> Flow {
        if self.state.body != Body::Staggered {
            self.note(Happening::Staggered);
        }
        if let Some(goal) = self.running_goal()
            && let Some(action) = goal.action
            && !self.model.fighter.hazards.outlast_staggers.contains(&action)
            && self.state.progress != Progress::Waiting
        {
            self.end_goal(false);
        }
        self.change_body(Body::Staggered)
    }

    /// Swaps the effects that the body carries, as it goes from one move to another or to none.
    fn change_body(&mut self, body: Body) -> Flow {
        let carried = |body| match body {
            Body::InMove(playing) => &self.timeline(playing).carries[..],
            _ => &[],
        };
        let before = carried(self.state.body);
        let now = carried(body);
        self.state.body = body;
        self.carry_effects(before, now)
    }

    /// An effect that the model leaves out may or may not be held.
    fn has_effect(&mut self, effect: usize) -> bool {
        if let Some(position) = self.model.effect(effect) {
            return self.state.effects[position].is_held();
        }
        self.note(Happening::Suspect(Detail::Effect(effect)));
        self.either()
    }
}
