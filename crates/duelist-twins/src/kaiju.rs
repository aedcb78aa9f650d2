//! The battle AI of *Ultra Kaiju Monster Rancher*, for the lane.
//!
//! The letters in the comments are the steps of the published procedure.

use std::ops::RangeInclusive;

use duelist_core::{
    ActionId, Brain, Dice, Fault, Goal, MILLI, Order, Orders, Site, StateId, Trace, Value, View,
};
use duelist_worlds::lane::{Range, action, can_dash, can_knock_back, sense};

use crate::{PERCENT, Personality, wrong_world};

/// From this many guts on, the high attack chance applies.
const HIGH_GUTS: Value = 50;
/// The frames between techs.
const COOLDOWN: RangeInclusive<Value> = 35..=90;
/// A dash ends this close to its goal.
const DASH_SLACK: Value = 10 * MILLI;

/// The gaps that a monster travelling to each range settles for.
const BANDS: [RangeInclusive<Value>; 4] =
    [band(120, 160), band(210, 270), band(300, 420), band(510, 610)];

const fn band(low: Value, high: Value) -> RangeInclusive<Value> {
    low * MILLI..=high * MILLI
}

/// The gap that a dash begun at `gap` runs to. None begins in melee.
fn dash_goal(gap: Value) -> Value {
    match Range::at(gap) {
        Some(Range::Melee | Range::Close) => 140 * MILLI,
        Some(Range::Mid) => 240 * MILLI,
        Some(Range::Long) => 380 * MILLI,
        None => 560 * MILLI,
    }
}

/// The procedure that all monsters share, with one personality's numbers as the dice take them.
#[derive(Clone, Debug)]
pub struct Kaiju {
    forward: Walk,
    backward: Walk,
    knockback: Value,
    /// By range, with low guts and then with high.
    attack: [[Value; 4]; 2],
    prev_tech: Value,
    next_tech: Value,
    closer_range: Value,
    farther_range: Value,
    states: [String; 5],
}

#[derive(Clone, Copy, Debug)]
struct Walk {
    odds: Value,
    shortest: Value,
    longest: Value,
}

impl Kaiju {
    /// The brain of a monster with this personality.
    pub fn new(personality: &Personality) -> Kaiju {
        let p = personality;
        let odds = |percent: Value| percent.saturating_mul(PERCENT);
        let walk = |percent, shortest, longest| Walk { odds: odds(percent), shortest, longest };
        Kaiju {
            forward: walk(p.forward_pct, p.forward_min_frames, p.forward_max_frames),
            backward: walk(p.backward_pct, p.backward_min_frames, p.backward_max_frames),
            knockback: odds(p.knockback_pct),
            attack: [
                [p.melee_low_pct, p.close_low_pct, p.mid_low_pct, p.long_low_pct].map(odds),
                [p.melee_high_pct, p.close_high_pct, p.mid_high_pct, p.long_high_pct].map(odds),
            ],
            prev_tech: odds(p.prev_tech_pct),
            next_tech: odds(p.next_tech_pct),
            closer_range: odds(p.closer_range_pct),
            farther_range: odds(p.farther_range_pct),
            states: ["undecided", "forward", "backward", "to_range", "dash"].map(String::from),
        }
    }
}

/// What a monster is in the middle of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Waiting until it is due.
    #[default]
    Undecided,
    /// Walking toward the rival.
    Forward,
    /// Walking away.
    Backward,
    /// Walking to the band of this range.
    ToRange(Range),
    /// Running until the gap is near this goal.
    Dash(Value),
}

/// What a monster remembers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mind {
    /// What it is in the middle of.
    pub mode: Mode,
    /// Counts up each turn.
    pub timer: Value,
    /// It is due to decide once the timer is past this.
    pub limit: Value,
    /// Turns until it may use a tech.
    pub cooldown: Value,
    /// The chosen slot of each range.
    pub selection: [u8; 4],
    /// The range whose selection it is changing; `None` until it has seen the opening gap.
    pub cursor: Option<Range>,
}

impl Brain for Kaiju {
    type Mind = Mind;

    fn new_mind(&self) -> Mind {
        Mind::default()
    }

    #[inline]
    fn think(
        &self,
        mind: &mut Mind,
        view: &View<'_>,
        dice: &mut impl Dice,
        _: &mut impl Trace,
        orders: &mut Orders,
    ) -> Result<(), Fault> {
        orders.clear();
        let senses = view.senses.try_into().map_err(|_| wrong_world("lane"))?;
        mind.timer += view.elapsed.0 as Value;
        mind.cooldown = (mind.cooldown - view.elapsed.0 as Value).max(0);
        let mut turn = Turn { kaiju: self, mind, senses, dice, orders };
        if turn.mind.cursor.is_none() {
            turn.mind.cursor = Some(turn.range());
        }
        if turn.play() == Then::Reselect {
            turn.reselect();
        }
        Ok(())
    }

    #[inline]
    fn state(&self, mind: &Mind) -> Option<StateId> {
        Some(StateId(match mind.mode {
            Mode::Undecided => 0,
            Mode::Forward => 1,
            Mode::Backward => 2,
            Mode::ToRange(_) => 3,
            Mode::Dash(_) => 4,
        }))
    }

    fn states(&self) -> &[String] {
        &self.states
    }
}

/// The questions that a monster puts to its dice. Each is its own [`Site`].
#[derive(Clone, Copy)]
enum Ask {
    Attack,
    Cornered,
    Knockback,
    Forward,
    Backward,
    Direction,
    Limit,
    Whim,
    Look,
    Target,
    Cooldown,
    PrevTech,
    NextTech,
    CloserRange,
    FartherRange,
}

impl Ask {
    fn site(self) -> Site {
        Site(self as u32)
    }
}

/// How a turn ends.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Then {
    Stop,
    Reselect,
}

struct Turn<'a, D> {
    kaiju: &'a Kaiju,
    mind: &'a mut Mind,
    senses: &'a [Value; sense::WORDS],
    dice: &'a mut D,
    orders: &'a mut Orders,
}

impl<D: Dice> Turn<'_, D> {
    /// A: a dash runs its course, and a confused monster only picks directions.
    #[inline]
    fn play(&mut self) -> Then {
        let mode = self.mind.mode;
        match mode {
            Mode::Dash(goal) if self.gap() > goal + DASH_SLACK => {
                self.order(action::RUSH);
                return Then::Stop;
            }
            Mode::Dash(_) => self.mind.mode = Mode::Undecided,
            _ if self.is(sense::CONFUSED) => {
                if self.is_due() {
                    self.choose_walk();
                }
                return Then::Reselect;
            }
            Mode::ToRange(target) if self.travel(target) => return Then::Stop,
            _ => {}
        }
        self.carry_on_or_decide()
    }

    /// B: says whether travelling used up the turn.
    #[inline]
    fn travel(&mut self, target: Range) -> bool {
        let band = &BANDS[target.index()];
        if self.wants_to_attack() {
            if self.is_due() {
                return false;
            }
            self.mind.mode = Mode::Undecided;
            self.fire();
        } else if self.gap() > *band.end() {
            self.order(action::STEP_FORWARD);
        } else if self.gap() < *band.start() {
            self.back_off();
        } else {
            self.mind.mode = Mode::Undecided;
            return false;
        }
        true
    }

    /// B4: the step is taken only after the turn, so its result is worked out here.
    #[inline]
    fn back_off(&mut self) {
        self.order(action::STEP_BACK);
        let edge = self.senses[sense::OWN_EDGE];
        if edge <= self.senses[sense::BACK_SPEED] {
            self.mind.mode = Mode::Undecided;
            if self.roll(Ask::Cornered, 10 * PERCENT) {
                self.try_dash(self.gap() + edge);
            }
        }
    }

    /// C and D.
    #[inline]
    fn carry_on_or_decide(&mut self) -> Then {
        if !self.is_due() {
            match self.mind.mode {
                Mode::Forward => self.order(action::STEP_FORWARD),
                Mode::Backward => self.order(action::STEP_BACK),
                _ => {}
            }
        } else if can_knock_back(self.gap(), self.senses[sense::RIVAL_EDGE])
            && self.roll(Ask::Knockback, self.kaiju.knockback)
        {
            self.begin(Mode::Undecided);
            self.order(action::KNOCKBACK);
        } else if self.wants_to_attack() {
            self.begin(Mode::Undecided);
            self.fire();
            return Then::Stop;
        } else if !self.choose_walk() && !self.is(sense::CONFUSED) {
            self.idle();
        }
        Then::Reselect
    }

    /// E: says whether a walk began.
    #[inline]
    fn choose_walk(&mut self) -> bool {
        let forward = self.roll(Ask::Forward, self.kaiju.forward.odds);
        let backward = self.roll(Ask::Backward, self.kaiju.backward.odds);
        let (mode, walk) = if forward && (!backward || self.roll(Ask::Direction, 50 * PERCENT)) {
            (Mode::Forward, self.kaiju.forward)
        } else if backward {
            (Mode::Backward, self.kaiju.backward)
        } else {
            return false;
        };
        self.begin(mode);
        self.mind.limit = self.dice.range(Ask::Limit.site(), walk.shortest, walk.longest);
        true
    }

    /// F and G: dash on a whim, or look for a range that it has a tech for.
    #[inline]
    fn idle(&mut self) {
        self.mind.mode = Mode::Undecided;
        if self.roll(Ask::Whim, 2 * PERCENT) {
            self.try_dash(self.gap());
        } else if self.roll(Ask::Look, 75 * PERCENT)
            && !(self.is(sense::IN_RANGE) && self.is(sense::techs(self.range())))
        {
            let weights = Range::ALL.map(|range| Value::from(self.is(sense::techs(range))));
            if let Some(target) = self.dice.pick(Ask::Target.site(), &weights) {
                self.begin(Mode::ToRange(Range::ALL[target]));
            }
        }
    }

    #[inline]
    fn try_dash(&mut self, gap: Value) {
        if can_dash(self.senses[sense::GUTS], gap) {
            self.mind.mode = Mode::Dash(dash_goal(gap));
            self.order(action::START_DASH);
        }
    }

    /// Rolls the attack chance, but only if the monster is ready.
    #[inline]
    fn wants_to_attack(&mut self) -> bool {
        let range = self.range();
        let guts = self.senses[sense::GUTS];
        self.mind.cooldown == 0
            && self.is(sense::IN_RANGE)
            && guts >= self.senses[sense::cost(range, self.selected(range))]
            && self
                .roll(Ask::Attack, self.kaiju.attack[usize::from(guts >= HIGH_GUTS)][range.index()])
    }

    /// Launches the selected tech, unless it would heal a monster that is unhurt.
    #[inline]
    fn fire(&mut self) {
        let range = self.range();
        let slot = self.selected(range);
        if self.is(sense::heals(range, slot)) && self.is(sense::UNHURT) {
            self.select_previous(range);
        } else {
            let (shortest, longest) = COOLDOWN.into_inner();
            self.mind.cooldown = self.dice.range(Ask::Cooldown.site(), shortest, longest);
            self.orders.push(Order::Do(Goal::new(action::USE_TECH, &[slot as Value])));
        }
    }

    /// Slots do not wrap, and ranges do.
    #[inline]
    fn reselect(&mut self) {
        if self.roll(Ask::PrevTech, self.kaiju.prev_tech) {
            self.select_previous(self.cursor());
        }
        if self.roll(Ask::NextTech, self.kaiju.next_tech) {
            self.select_next(self.cursor());
        }
        if self.roll(Ask::CloserRange, self.kaiju.closer_range) {
            self.turn_cursor(Range::ALL.len() - 1);
        }
        if self.roll(Ask::FartherRange, self.kaiju.farther_range) {
            self.turn_cursor(1);
        }
    }

    fn select_previous(&mut self, range: Range) {
        let slot = &mut self.mind.selection[range.index()];
        *slot = slot.saturating_sub(1);
    }

    fn select_next(&mut self, range: Range) {
        let slot = &mut self.mind.selection[range.index()];
        *slot += u8::from(Value::from(*slot) + 1 < self.senses[sense::techs(range)]);
    }

    fn turn_cursor(&mut self, by: usize) {
        self.mind.cursor = Some(Range::ALL[(self.cursor().index() + by) % Range::ALL.len()]);
    }

    fn begin(&mut self, mode: Mode) {
        self.mind.mode = mode;
        self.mind.timer = 0;
    }

    fn order(&mut self, action: ActionId) {
        self.orders.push(Order::Do(Goal::new(action, &[])));
    }

    #[inline]
    fn roll(&mut self, ask: Ask, odds: Value) -> bool {
        self.dice.chance(ask.site(), odds)
    }

    fn is_due(&self) -> bool {
        self.mind.timer > self.mind.limit
    }

    fn selected(&self, range: Range) -> usize {
        self.mind.selection[range.index()].into()
    }

    fn cursor(&self) -> Range {
        self.mind.cursor.unwrap_or_else(|| self.range())
    }

    fn is(&self, sense: usize) -> bool {
        self.senses[sense] != 0
    }

    fn gap(&self) -> Value {
        self.senses[sense::GAP]
    }

    fn range(&self) -> Range {
        Range::ALL[self.senses[sense::RANGE] as usize % Range::ALL.len()]
    }
}
