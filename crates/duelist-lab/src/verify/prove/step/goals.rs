//! The goal at the head of the queue, from its order to its end.

use std::ops::RangeInclusive;

use duelist_core::{ActionId, Course, Kind, Value};

use super::{Flow, Happening, Step};
use crate::verify::prove::{
    model::{Clock, Detail},
    state::{Body, Progress, Queued},
    zone::Readings,
};

impl Step<'_, '_> {
    /// Takes in the world's word on the running goal, or ends it if its time is up.
    pub(super) fn settle_goal(&mut self) -> Flow {
        let Some(&head) = self.state.queue.first() else { return Ok(()) };
        let has_succeeded = match (self.state.progress, head.action.zip(head.life)) {
            (Progress::Succeeded, _) => true,
            (Progress::Failed, _) => false,
            (Progress::Waiting | Progress::Aiming | Progress::Started, Some((action, life))) => {
                if !self.has_reached(Clock::Lifetime, 0)? {
                    return Ok(());
                }
                self.note(Happening::TimedOut(action));
                life.succeeds
            }
            _ => return Ok(()),
        };
        self.state.progress = Progress::Unordered;
        let is_folded = head.action.is_none();
        if is_folded && !self.model.claim.is_about_faults() && self.either() {
            // Another folded goal is up next.
            return Ok(());
        }
        if has_succeeded || head.is_optional || is_folded && self.either() {
            self.state.queue.remove(0);
        } else {
            self.state.queue.clear();
        }
        Ok(())
    }

    /// Orders the head of the queue, and lets the world play one frame.
    pub(super) fn play_frame(&mut self, can_pay: bool) -> Flow {
        self.order_head()?;
        self.is_under_way = self.state.progress == Progress::Started;
        let was_folded = self.running_goal().is_some_and(|goal| goal.action.is_none());
        if self.state.body == Body::Staggered {
            if self.either() {
                self.state.body = Body::Free;
            }
        } else {
            let has_begun_move = self.start_goal(can_pay)?;
            self.play_move(has_begun_move)?;
        }
        self.expire_effects()?;
        if self.model.fighter.hazards.can_stagger && self.either() {
            self.stagger()?;
        }
        self.end_goal_if_due()?;
        self.leave_move_if_over()?;
        self.state.is_committed = self.is_committed(was_folded);
        Ok(())
    }

    fn order_head(&mut self) -> Flow {
        let head = self.state.queue.first().copied();
        let Some(head) = head.filter(|_| self.state.progress == Progress::Unordered) else {
            return Ok(());
        };
        self.state.progress = Progress::Waiting;
        if let Some(life) = head.life {
            let readings = Readings { low: -i64::from(life.most), high: -i64::from(life.least) };
            self.set_clock(Clock::Lifetime, readings);
        }
        self.classify_goal(head)?;
        if head.manner.may_lack_target && self.either() {
            self.end_goal(false);
        }
        match head.action {
            Some(action) if self.model.fighter.promises.logs_orders => self.log_move(action),
            _ => Ok(()),
        }
    }

    /// The goal that the world has been given, and has not ended.
    pub(super) fn running_goal(&self) -> Option<Queued> {
        let is_running =
            matches!(self.state.progress, Progress::Waiting | Progress::Aiming | Progress::Started);
        is_running.then(|| self.state.queue[0])
    }

    /// Starts the goal that is waiting, if it starts now. Says whether a kept move has begun.
    fn start_goal(&mut self, can_pay: bool) -> Flow<bool> {
        let Some(goal) = self.running_goal() else { return Ok(false) };
        let Some(action) = goal.action else { return self.pursue_folded_goal().map(|()| false) };
        if self.state.progress == Progress::Started {
            return Ok(false);
        }
        match self.model.fighter.course(action) {
            Course::Move(rules) => return self.attempt_move(action, rules, goal.manner, can_pay),
            Course::Timed { .. } => {
                self.set_clock(Clock::Body, Readings::only(1));
                self.report_start(action)?;
            }
            Course::OnFoot { .. } if self.state.body == Body::Free => self.report_start(action)?,
            Course::OnFoot { .. } => {}
            Course::Unknown => {
                if self.either() {
                    self.report_start(action)?;
                }
            }
        }
        Ok(false)
    }

    pub(super) fn report_start(&mut self, action: ActionId) -> Flow {
        self.state.progress = Progress::Started;
        self.is_under_way = true;
        if let Some(since) = self.model.since(action) {
            self.set_clock(since, Readings::only(0));
        }
        if self.model.fighter.promises.logs_orders { Ok(()) } else { self.log_move(action) }
    }

    fn log_move(&mut self, action: ActionId) -> Flow {
        let moves = &self.model.fighter.logged_as[action.index()];
        moves.iter().try_for_each(|&subject| self.log(Kind::Move, subject))
    }

    fn end_goal_if_due(&mut self) -> Flow {
        let Some(goal) = self.running_goal() else { return Ok(()) };
        let is_started = self.state.progress == Progress::Started;
        let course = goal.action.map_or(&Course::Unknown, |it| self.model.fighter.course(it));
        let (is_due, may_fail) = match course {
            Course::Unknown => (self.either(), true),
            Course::Timed { takes: Some(takes), fails, .. }
                if self.model.has(Detail::Durations) =>
            {
                (self.has_taken(takes)?, *fails > 0)
            }
            Course::Timed { .. } => (self.either(), true),
            Course::OnFoot { arrives, .. } => (is_started && *arrives && self.either(), false),
            Course::Move(_) if is_started => (self.is_move_goal_over(), goal.manner.may_fall_short),
            Course::Move(_) => (false, false),
        };
        if is_due {
            let has_failed = may_fail && self.either();
            self.end_goal(!has_failed);
        }
        Ok(())
    }

    fn has_taken(&mut self, takes: &RangeInclusive<Value>) -> Flow<bool> {
        let is_due = self.either();
        let readings = match is_due {
            true => Readings::at_least((*takes.start()).into()),
            false => Readings::at_most(i64::from(*takes.end()) - 1),
        };
        self.require(Clock::Body, readings).map(|()| is_due)
    }

    pub(super) fn end_goal(&mut self, has_succeeded: bool) {
        let action = self.state.queue[0].action;
        self.state.progress = if has_succeeded { Progress::Succeeded } else { Progress::Failed };
        self.note(Happening::GoalEnded { action, has_succeeded });
        if let Some(action) = action.filter(|_| has_succeeded) {
            self.note_sets(action);
        }
    }

    /// Whether the running goal is one that ends after a stated time.
    pub(super) fn is_goal_timed(&self) -> bool {
        matches!(self.running_course(), Some(Course::Timed { takes: Some(_), .. }))
    }

    fn running_course(&self) -> Option<&Course> {
        Some(self.model.fighter.course(self.running_goal()?.action?))
    }

    /// `was_folded` says that the frame began with a folded goal. One that has run out of time is
    /// taken to have ended on this frame, though it still commits the body on the next turn.
    fn is_committed(&mut self, was_folded: bool) -> bool {
        if self.state.body != Body::Free {
            return true;
        }
        let is_unknown = match self.running_course() {
            Some(&Course::Timed { commits, .. }) => return commits,
            Some(Course::Unknown) => true,
            _ => was_folded && self.model.may_folded_goals_commit(),
        };
        (is_unknown || self.model.fighter.promises.body.is_none()) && self.either()
    }
}
