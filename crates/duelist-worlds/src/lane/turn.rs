//! One monster's turn: its orders, and the rules of movement.

use duelist_core::{
    ActionId, Dice, Entry, Frames, Goal, Kind, MILLI, Order, Orders, Seat, Stage, Value,
};

use super::{Lane, Range, State, action, event, range::MIN_GAP, rival, site};

/// The guts that a dash costs.
pub const DASH_COST: Value = 10;
/// How many times faster than a walk a dash is.
const DASH_PACE: Value = 3;

const KNOCKBACK_ANIMATION: Frames = Frames(15);
/// How far a knockback can push.
const PUSHES: [Value; 3] = [230 * MILLI, 430 * MILLI, 630 * MILLI];
/// A push is possible only if it leaves the rival more than this far from its wall.
const PUSH_CLEARANCE: Value = 10 * MILLI;

/// Whether a monster with these guts may start a dash at this gap, in thousandths.
#[inline]
pub fn can_dash(guts: Value, gap: Value) -> bool {
    guts >= DASH_COST && gap >= Range::Melee.gaps().end
}

/// Whether a monster may knock its rival back. Both lengths are in thousandths.
#[inline]
pub fn can_knock_back(gap: Value, rival_edge: Value) -> bool {
    gap <= 110 * MILLI && rival_edge > 80 * MILLI
}

impl Lane {
    /// Gives a monster its turn. A tech or a knockback ends the frame, and returns its animation.
    #[inline(always)]
    pub(super) fn turn(
        &self,
        state: &mut State,
        seat: Seat,
        stage: &mut impl Stage,
    ) -> Option<Frames> {
        let mut orders = Orders::new();
        stage.think(seat, &state.view(seat), &mut orders);
        state.forget_events(seat);
        // Nearly every turn is a wait or one step of a walk.
        match orders[..] {
            [] => None,
            [
                Order::Do(Goal {
                    action: step @ (action::STEP_FORWARD | action::STEP_BACK), ..
                }),
            ] => {
                self.take_step(state, seat, step);
                None
            }
            _ => self.obey(state, seat, &orders, stage),
        }
    }

    #[inline(never)]
    fn obey(
        &self,
        state: &mut State,
        seat: Seat,
        orders: &Orders,
        stage: &mut impl Stage,
    ) -> Option<Frames> {
        let mut stepped = false;
        for order in orders.iter() {
            let Order::Do(goal) = order else { continue };
            match goal.action {
                action::STEP_FORWARD | action::STEP_BACK | action::RUSH if !stepped => {
                    self.take_step(state, seat, goal.action);
                    stepped = true;
                }
                action::START_DASH if can_dash(state.guts(seat), state.gap()) => {
                    self.start_dash(state, seat, stage);
                }
                action::KNOCKBACK if can_knock_back(state.gap(), state.edge(rival(seat))) => {
                    return Some(self.knock_back(state, seat, stage));
                }
                action::USE_TECH => {
                    if let Some(slot) = self.usable(state, seat, goal.args[0]) {
                        return Some(self.use_tech(state, seat, slot, stage));
                    }
                }
                _ => {}
            }
        }
        None
    }

    /// A step is cut short by the wall or the rival. Nobody is shoved.
    #[inline(always)]
    fn take_step(&self, state: &mut State, seat: Seat, step: ActionId) {
        let build = self.build(seat);
        let dashing = step == action::RUSH && state.is_dashing(seat);
        let distance = if step == action::STEP_BACK {
            -build.back_speed.min(state.edge(seat))
        } else {
            let pace = if dashing { DASH_PACE } else { 1 };
            (pace * build.walk_speed).min(state.gap() - MIN_GAP)
        };
        state.set_dashing(seat, dashing);
        state.advance(seat, distance);
    }

    #[cold]
    fn start_dash(&self, state: &mut State, seat: Seat, stage: &mut impl Stage) {
        state.add_guts(seat, -DASH_COST);
        state.set_dashing(seat, true);
        stage.log(Entry::new(seat, Kind::Move, self.build(seat).dash));
    }

    #[cold]
    fn knock_back(&self, state: &mut State, seat: Seat, stage: &mut impl Stage) -> Frames {
        let victim = rival(seat);
        let subject = self.build(seat).knockback;
        stage.log(Entry::new(seat, Kind::Move, subject));
        let distance = push(state.edge(victim), stage.dice());
        state.set_dashing(seat, false);
        state.advance(victim, -distance);
        state.tell(victim, event::KNOCKED_BACK, 0);
        stage.log(Entry::new(seat, Kind::Push, subject).on(victim).by(distance / MILLI, 0));
        KNOCKBACK_ANIMATION
    }
}

/// Any of the pushes that there is room for, or all the way to the wall if there is none.
fn push(edge: Value, dice: &mut impl Dice) -> Value {
    let weights = PUSHES.map(|push| Value::from(edge - push > PUSH_CLEARANCE));
    dice.pick(site::PUSH, &weights).map_or(edge, |drawn| PUSHES[drawn])
}
