//! What the brain wants, and the goals that are done on foot.

use duelist_core::{Goal, MILLI, Order, Progress, Seat, Stage, Value};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{
    Combatant, Flank, Link, action,
    geometry::{Line, TOLERANCE, millimetres},
    kit::{Kit, MoveId},
    motion::{Gaze, Intent},
    moves::Request,
    sense,
    step::Step,
};

/// An approach or an aim is done when the target is this near to straight ahead.
pub(super) const FACING: Value = 20 * MILLI;

/// The same for a turn.
const TURNED: Value = 15 * MILLI;

/// The goal that was ordered last, for as long as it has not ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Errand {
    pub(super) task: Task,
    pub(super) begun: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Task {
    Approach(Value, Gait),
    Retreat(Value, Gait),
    Strafe(Flank, Gait),
    Guard,
    Wait,
    Turn,
    GoHome,
    Move(Request),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Gait {
    run: bool,
    guard: bool,
}

impl Gait {
    #[inline]
    fn speed(self, kit: &Kit, walking: f32) -> f32 {
        if self.run { kit.run_speed } else { walking }
    }
}

impl Task {
    #[inline]
    fn gait(self) -> Gait {
        match self {
            Task::Approach(_, gait) | Task::Retreat(_, gait) | Task::Strafe(_, gait) => gait,
            Task::Guard => Gait { run: false, guard: true },
            _ => Gait::default(),
        }
    }
}

impl Combatant {
    #[inline]
    pub(super) fn begin_errand(&mut self) {
        if let Some(errand) = &mut self.errand
            && !errand.begun
        {
            errand.begun = true;
            self.started = true;
        }
    }

    #[inline]
    pub(super) fn end_errand(&mut self, succeeded: bool) {
        self.errand = None;
        self.progress = if succeeded { Progress::Succeeded } else { Progress::Failed };
    }

    /// Fails the goal that a stagger breaks off. One that still waits for its turn is unharmed.
    pub(super) fn interrupt(&mut self) {
        let Some(Errand { task, begun }) = self.errand else { return };
        let broken = match task {
            Task::Wait | Task::Turn => false,
            Task::Move(request) => begun || request.is_aiming(),
            _ => begun,
        };
        if broken {
            self.end_errand(false);
        }
    }
}

impl<S: Stage> Step<'_, S> {
    pub(super) fn obey(&mut self, seat: Seat, order: &Order) {
        match order {
            Order::Start(goal) => {
                let errand = self.read(seat, goal).map(|task| Errand { task, begun: false });
                let body = &mut self.state[seat];
                body.progress = if errand.is_some() { Progress::Running } else { Progress::Failed };
                body.errand = errand;
            }
            Order::Cancel => {
                let body = &mut self.state[seat];
                body.errand = None;
                body.progress = Progress::Running;
            }
            Order::Do(goal) if goal.action == action::REFILL => {
                let body = &mut self.state[seat];
                let kit = self.ring.kit(seat);
                body.change_health(kit, kit.health);
                body.stamina = kit.stamina;
            }
            Order::Do(_) => {}
        }
    }

    /// `None` for a goal that makes no sense, such as a move at an enemy who is not there.
    fn read(&self, seat: Seat, goal: &Goal) -> Option<Task> {
        let [first, run, guard, ..] = goal.args;
        let gait = Gait { run: run != 0, guard: guard != 0 };
        Some(match goal.action {
            action::APPROACH => Task::Approach(first, gait),
            action::RETREAT => Task::Retreat(first, gait),
            action::STRAFE => Task::Strafe(member([Flank::Left, Flank::Right], first)?, gait),
            action::GUARD => Task::Guard,
            action::WAIT => Task::Wait,
            action::TURN => Task::Turn,
            action::GO_HOME => Task::GoHome,
            _ => Task::Move(self.read_move(seat, goal)?),
        })
    }

    fn read_move(&self, seat: Seat, goal: &Goal) -> Option<Request> {
        let [link, reach, aim, at, face, ..] = goal.args;
        let nth = goal.action.0.checked_sub(action::FIRST_MOVE.0)?;
        self.ring.kit(seat).moves.get(nth as usize)?;
        let at = match usize::try_from(at).ok()? {
            0 => None,
            at => Some(self.ring.other_enemies(self.state, seat).nth(at - 1)?),
        };
        let link = member([Link::Solo, Link::Opener, Link::Middle, Link::Finisher], link)?;
        Some(Request { of: MoveId(nth), link, reach, aim: aim.max(0) as u32, aimed: 0, at, face })
    }

    /// A frame of a body that is free.
    #[inline]
    pub(super) fn pursue(&mut self, seat: Seat) -> Intent {
        let kit = self.ring.kit(seat);
        let Some(Errand { task, .. }) = self.state[seat].errand else {
            self.state[seat].regain_stamina(kit, kit.stamina_regen);
            return Intent::default();
        };
        let stride = self.stride(seat, task);
        let gait = task.gait();
        let body = &mut self.state[seat];
        // A move goal that gets here is still taking aim.
        if !matches!(task, Task::Move(_)) {
            body.begin_errand();
        }
        if !gait.guard && (!gait.run || stride == Vec2::ZERO) {
            body.regain_stamina(kit, kit.stamina_regen);
        }
        let gaze = if task == Task::GoHome { Gaze::Home } else { Gaze::Target };
        Intent { stride, turn: Some((gaze, kit.swivel)), guarding: gait.guard }
    }

    #[inline]
    fn stride(&self, seat: Seat, task: Task) -> Vec2 {
        let body = &self.state[seat];
        let kit = self.ring.kit(seat);
        let distance = body.senses[sense::DISTANCE];
        match task {
            Task::Approach(to, gait) if distance > to => {
                self.state.line_to_target(seat).direction * gait.speed(kit, kit.walk_speed)
            }
            Task::Retreat(to, gait) if distance < to => {
                self.state.line_to_target(seat).direction * -gait.speed(kit, kit.back_speed)
            }
            Task::Strafe(flank, gait) => {
                chord(self.state.line_to_target(seat), flank, gait.speed(kit, kit.strafe_speed))
            }
            Task::GoHome => (kit.home - body.position).clamp_length_max(kit.walk_speed),
            _ => Vec2::ZERO,
        }
    }

    /// Judged on the senses of the coming turn, so that the brain reads what made its goal succeed.
    #[inline]
    pub(super) fn settle_walk(&mut self, seat: Seat) {
        let body = &mut self.state[seat];
        let kit = self.ring.kit(seat);
        let Some(Errand { task, begun: true }) = body.errand else { return };
        let distance = body.senses[sense::DISTANCE];
        let angle = body.senses[sense::ANGLE].abs();
        let arrived = match task {
            Task::Approach(to, _) => {
                let touching = millimetres(kit.radius + self.ring.kit(body.target).radius);
                distance <= to.max(touching) && angle <= FACING
            }
            Task::Retreat(to, _) => distance >= to || body.senses[sense::AT_WALL] != 0,
            Task::Turn => angle <= TURNED,
            Task::GoHome => body.position.distance(kit.home) <= TOLERANCE,
            _ => false,
        };
        if arrived {
            body.end_errand(true);
        }
    }
}

fn member<T: Copy, const N: usize>(members: [T; N], value: Value) -> Option<T> {
    members.get(usize::try_from(value).ok()?).copied()
}

/// A sideways stride that ends as far from the target as it began.
#[inline]
fn chord(to_target: Line, flank: Flank, length: f32) -> Vec2 {
    let length = length.min(to_target.length);
    let inward = length * length / (2.0 * to_target.length).max(TOLERANCE);
    let aside = (length * length - inward * inward).sqrt();
    let leftward = if flank == Flank::Left { aside } else { -aside };
    Vec2::new(inward, leftward).rotate(to_target.direction)
}
