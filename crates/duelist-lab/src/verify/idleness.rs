//! Finds the stretches of a fight in which a fighter does nothing.

use duelist_core::{ActionId, Frames, Order, Orders, Progress, Schema, View};

/// The names of a goal that does nothing, in any world that has one.
const WAITS: [&str; 2] = ["wait", "idle"];

/// A wait with a longer time limit than this is as good as one with none.
pub(super) const LONGEST_PAUSE_SECONDS: u32 = 60;

/// A fighter that has stood for this long and waits again is waiting for ever, a piece at a time.
pub(super) const LAST_PAUSE_SECONDS: u32 = 10;

/// Whether an action is a goal that does nothing. A move is never one, whatever its name.
pub(super) fn is_wait(schema: &Schema, id: ActionId) -> bool {
    let action = &schema.actions()[id.index()];
    WAITS.contains(&action.name.as_str()) && !action.instant && !schema.is_move(id)
}

/// An unbroken stretch of idleness, from one turn to another.
#[derive(Clone, Copy)]
pub(super) struct IdlePeriod {
    pub first: Frames,
    pub last: Frames,
    /// By the fighter's own timers, which stand still while a world skips an animation.
    pub length: Frames,
}

/// What the goal that was ordered last amounts to.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) enum GoalKind {
    /// Any goal but a wait.
    #[default]
    Work,
    /// A wait that the brain has given a time limit, and so means as a pause.
    Pause,
    /// Any other wait.
    Idling,
}

/// Whether the time after a turn was idle shows only on the next turn, when the world says whether
/// the goal has started.
pub(super) struct Idleness {
    /// The turns on which the fighter was not committed.
    pub free_turns: u64,
    /// The length of the fight, by the fighter's own timers.
    pub lived: Frames,
    /// The record for the longest idle period, each time that it was broken.
    pub records: Vec<IdlePeriod>,
    period: Option<IdlePeriod>,
    /// The frame of the last turn, if the fighter was free and ordered nothing instant.
    quiet_turn: Option<Frames>,
    goal_under_way: bool,
    purpose: GoalKind,
    /// A wait has just been ordered, and [`Idleness::limit_wait`] has yet to hear of its time limit.
    pub has_new_wait: bool,
    /// The time since the fighter last did anything but wait.
    standing: Frames,
    waits: [Option<ActionId>; WAITS.len()],
    tick_rate: u32,
}

impl Idleness {
    pub(super) fn new(schema: &Schema) -> Idleness {
        Idleness {
            free_turns: 0,
            lived: Frames(0),
            records: Vec::new(),
            period: None,
            quiet_turn: None,
            goal_under_way: false,
            purpose: GoalKind::Work,
            has_new_wait: false,
            standing: Frames(0),
            waits: WAITS.map(|name| schema.action(name).filter(|&id| is_wait(schema, id))),
            tick_rate: schema.tick_rate(),
        }
    }

    #[inline]
    pub(super) fn turn(&mut self, frame: Frames, view: &View<'_>, orders: &Orders) {
        self.lived.0 = self.lived.0.saturating_add(view.elapsed.0);
        self.goal_under_way |= view.started;
        self.judge_time_since_last_turn(view.elapsed);

        self.goal_under_way &= view.progress == Progress::Running;
        let mut acts_at_once = false;
        for order in orders.iter() {
            match order {
                Order::Do(_) => acts_at_once = true,
                Order::Cancel => self.goal_under_way = false,
                Order::Start(goal) => {
                    self.goal_under_way = false;
                    self.has_new_wait = self.waits.contains(&Some(goal.action));
                    self.purpose =
                        if self.has_new_wait { GoalKind::Idling } else { GoalKind::Work };
                }
            }
        }
        self.quiet_turn = (!view.committed && !acts_at_once).then_some(frame);
        self.free_turns += u64::from(!view.committed);
    }

    /// Takes the time limit of the wait that has just been ordered.
    pub(super) fn limit_wait(&mut self, limit: Option<Frames>) {
        let frames = |seconds: u32| Frames(seconds.saturating_mul(self.tick_rate));
        let is_short = limit.is_some_and(|limit| limit <= frames(LONGEST_PAUSE_SECONDS));
        if is_short && self.standing < frames(LAST_PAUSE_SECONDS) {
            self.purpose = GoalKind::Pause;
        }
        self.has_new_wait = false;
    }

    fn judge_time_since_last_turn(&mut self, elapsed: Frames) {
        let purpose = if self.goal_under_way { self.purpose } else { GoalKind::Idling };
        let Some(last_turn) = self.quiet_turn.filter(|_| purpose != GoalKind::Work) else {
            self.standing = Frames(0);
            self.period = None;
            return;
        };
        self.standing.0 = self.standing.0.saturating_add(elapsed.0);
        match purpose {
            GoalKind::Pause => self.period = None,
            _ => self.lengthen_lull(last_turn, elapsed),
        }
    }

    fn lengthen_lull(&mut self, last: Frames, by: Frames) {
        let (first, so_far) =
            self.period.map_or((last, 0), |period| (period.first, period.length.0));
        let period = IdlePeriod { first, last, length: Frames(so_far.saturating_add(by.0)) };
        if self.records.last().is_none_or(|longest| period.length > longest.length) {
            self.records.push(period);
        }
        self.period = Some(period);
    }
}
