//! The knight with its default numbers, for the ring.
//!
//! `knight.brain` gives each state its own exits. This twin has the one order of decisions that
//! those exits must add up to, so the two check each other.

use duelist_core::{
    ActId, ActionId, Brain, Dice, Fault, Goal, Order, Orders, Progress, Site, StateId, Trace,
    Value, View,
};
use duelist_worlds::ring::{Link, action, sense};

use crate::{PERCENT, wrong_world};

// Millimetres.
const NOTICE: Value = 8000;
const LEASH: Value = 12_000;
const REACH: Value = 2000;
const TOO_NEAR: Value = 1000;
const GUARD_RANGE: Value = 2600;

// Frames.
const LONGEST_PAUSE: Value = 30;
const PATIENCE: u8 = 15;

const GUARD_STAMINA: Value = 15;
const SLASHES_PER_CYCLE: u32 = 5;
const BREAK_CHANCE: Value = 70 * PERCENT;
const ENCORE_CHANCE: Value = 20 * PERCENT;

// The questions that it puts to its dice.
const ENCORE: Site = Site(0);
const BREAK: Site = Site(1);
const MOVE: Site = Site(2);
const PAUSE: Site = Site(3);

// Its one act, and where that begins.
const CATCH_BREATH: ActId = ActId(0);
const BREATH: Site = Site(4);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Idle,
    Adjust,
    Attack,
    Defend,
    Break,
    Periodic,
}

/// In the order of `knight.toml`.
#[derive(Clone, Copy)]
enum Move {
    NormalSlash,
    HeavySlash,
    ComboSlash,
    ChargedSlash,
    RecoverStamina,
}

impl Move {
    fn cost(self) -> Value {
        match self {
            Move::NormalSlash => 1,
            Move::HeavySlash | Move::ComboSlash => 2,
            Move::ChargedSlash => 3,
            Move::RecoverStamina => 0,
        }
    }
}

/// The order that the world is carrying out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Doing {
    #[default]
    Nothing,
    /// A walk or a guard, which lasts until the world ends it or the state changes.
    Errand,
    BackStep,
    Move,
    Pause,
}

/// A sword-and-shield boss of six states.
#[derive(Clone, Debug)]
pub struct Knight {
    states: [String; 6],
    acts: [String; 1],
}

/// What a [`Knight`] remembers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mind {
    state: State,
    doing: Doing,
    /// The frames of pause that are left, or that will follow the move.
    pause: u8,
    backed_off: u8,
    slashes: u32,
    /// Periodic may go once more.
    encore: bool,
}

impl Knight {
    /// The twin of `knight.brain`.
    pub fn new() -> Knight {
        let states = ["Idle", "Adjust", "Attack", "Defend", "Break", "Periodic"];
        Knight { states: states.map(String::from), acts: ["CatchBreath".into()] }
    }
}

impl Default for Knight {
    fn default() -> Knight {
        Knight::new()
    }
}

impl Brain for Knight {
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
        trace: &mut impl Trace,
        orders: &mut Orders,
    ) -> Result<(), Fault> {
        orders.clear();
        let senses = view.senses.first_chunk().ok_or_else(|| wrong_world("ring"))?;
        let mut turn = Turn { mind, senses, dice, trace, orders };
        turn.settle(view.progress);
        if !view.committed {
            let state = turn.choose_state();
            turn.enter(state);
        }
        if turn.mind.state == State::Idle {
            turn.orders.push(Order::Do(Goal::new(action::REFILL, &[])));
            turn.mind.slashes = 0;
        }
        if !view.committed && turn.mind.doing == Doing::Nothing {
            turn.act();
        }
        Ok(())
    }

    #[inline]
    fn state(&self, mind: &Mind) -> Option<StateId> {
        Some(StateId(mind.state as u32))
    }

    fn states(&self) -> &[String] {
        &self.states
    }

    fn acts(&self) -> &[String] {
        &self.acts
    }
}

struct Turn<'a, D, T> {
    mind: &'a mut Mind,
    senses: &'a [Value; sense::HAS],
    dice: &'a mut D,
    trace: &'a mut T,
    orders: &'a mut Orders,
}

impl<D: Dice, T: Trace> Turn<'_, D, T> {
    /// Takes in how the last order went.
    #[inline]
    fn settle(&mut self, progress: Progress) {
        match (self.mind.doing, progress) {
            (Doing::Move, Progress::Succeeded) => self.mind.doing = Doing::Nothing,
            (_, Progress::Succeeded | Progress::Failed) => {
                self.mind.doing = Doing::Nothing;
                self.mind.pause = 0;
            }
            (Doing::BackStep, _) => self.cancel(),
            (Doing::Pause, _) if self.mind.pause == 1 => self.cancel(),
            (Doing::Pause, _) => self.mind.pause -= 1,
            _ => {}
        }
    }

    /// The first rule that applies decides.
    #[inline]
    fn choose_state(&mut self) -> State {
        let state = self.mind.state;
        let distance = self.senses[sense::DISTANCE];
        if distance > if state == State::Idle { NOTICE } else { LEASH } {
            State::Idle
        } else if self.is(sense::RIVAL_ATTACKING)
            && distance <= GUARD_RANGE
            && self.can_pay(GUARD_STAMINA)
        {
            State::Defend
        } else if self.mind.pause > 0 {
            state
        } else if distance > REACH {
            State::Adjust
        } else {
            self.choose_within_reach(distance < TOO_NEAR)
        }
    }

    #[inline]
    fn choose_within_reach(&mut self, too_near: bool) -> State {
        if self.mind.encore && !too_near && self.dice.chance(ENCORE, ENCORE_CHANCE) {
            self.mind.encore = false;
            State::Periodic
        } else if self.mind.slashes >= SLASHES_PER_CYCLE {
            self.mind.slashes = 0;
            self.mind.encore = true;
            State::Periodic
        } else if too_near && !self.is(sense::AT_WALL) && self.mind.backed_off < PATIENCE {
            State::Adjust
        } else if self.is(sense::RIVAL_GUARDING)
            && (self.mind.state == State::Break || self.dice.chance(BREAK, BREAK_CHANCE))
        {
            State::Break
        } else {
            State::Attack
        }
    }

    #[inline]
    fn enter(&mut self, state: State) {
        if state != self.mind.state {
            self.cancel();
            self.mind.state = state;
            self.mind.encore &= state == State::Periodic;
        }
    }

    #[inline]
    fn act(&mut self) {
        use Move::*;
        match self.mind.state {
            _ if self.mind.pause > 0 => self.start(Doing::Pause, action::WAIT, &[]),
            State::Idle => self.start(Doing::Errand, action::GO_HOME, &[]),
            State::Adjust if self.senses[sense::DISTANCE] > REACH => {
                self.start(Doing::Errand, action::APPROACH, &[REACH]);
            }
            State::Adjust => {
                self.mind.backed_off += 1;
                self.start(Doing::BackStep, action::RETREAT, &[TOO_NEAR]);
            }
            State::Attack => {
                self.mind.slashes += u32::from(self.can_pay(NormalSlash.cost()));
                self.perform(NormalSlash);
            }
            State::Defend => self.start(Doing::Errand, action::GUARD, &[]),
            State::Break => self.perform_one_of([HeavySlash, ComboSlash]),
            State::Periodic => self.perform_one_of([ComboSlash, ChargedSlash, RecoverStamina]),
        }
    }

    fn perform_one_of<const N: usize>(&mut self, moves: [Move; N]) {
        if let Some(at) = self.dice.pick(MOVE, &[1; N]) {
            self.perform(moves[at]);
        }
    }

    /// A move that it cannot pay for becomes a rest, in the same state.
    fn perform(&mut self, mut chosen: Move) {
        if !self.can_pay(chosen.cost()) {
            self.trace.act(BREATH, CATCH_BREATH);
            self.mind.encore = false;
            chosen = Move::RecoverStamina;
        }
        self.mind.pause = self.dice.range(PAUSE, 0, LONGEST_PAUSE) as u8;
        self.mind.doing = Doing::Move;
        self.mind.backed_off = 0;
        self.orders.push(Order::Start(action::play(chosen as u32, Link::Solo)));
    }

    #[inline]
    fn start(&mut self, doing: Doing, action: ActionId, args: &[Value]) {
        self.mind.doing = doing;
        self.orders.push(Order::Start(Goal::new(action, args)));
    }

    #[inline]
    fn cancel(&mut self) {
        if self.mind.doing != Doing::Nothing {
            self.orders.push(Order::Cancel);
        }
        self.mind.doing = Doing::Nothing;
        self.mind.pause = 0;
    }

    fn can_pay(&self, cost: Value) -> bool {
        self.senses[sense::STAMINA] >= cost
    }

    fn is(&self, sense: usize) -> bool {
        self.senses[sense] != 0
    }
}
