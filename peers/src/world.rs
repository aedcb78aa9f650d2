//! The least world that gives a knight something to decide on every tick.

use duelist::{
    schema::Value,
    world::{Digest, SeededDice},
};

/// What a knight does for one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Wait,
    Approach,
    Retreat,
    Slash,
    Guard,
    Heavy,
    Combo,
    Charged,
    Rest,
}

impl Action {
    /// Every action, by its number.
    pub(crate) const ALL: [Action; 9] = {
        use Action::*;
        [Wait, Approach, Retreat, Slash, Guard, Heavy, Combo, Charged, Rest]
    };
}

/// What each action adds to the distance and to the stamina. The rival walks up to a knight that
/// waits.
const EFFECTS: [[Value; 2]; Action::ALL.len()] =
    [[-1500, 20], [-1500, 5], [700, 5], [0, -15], [0, -5], [0, -30], [0, -25], [0, -35], [0, 60]];

/// Distance in millimetres, stamina, and whether the rival attacks and whether it guards.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Senses(pub(crate) [Value; 4]);

impl Senses {
    pub(crate) fn distance(&self) -> Value {
        self.0[0]
    }

    pub(crate) fn stamina(&self) -> Value {
        self.0[1]
    }

    pub(crate) fn rival_attacking(&self) -> bool {
        self.0[2] != 0
    }

    pub(crate) fn rival_guarding(&self) -> bool {
        self.0[3] != 0
    }
}

/// One knight and its rival.
pub(crate) struct Yard {
    pub(crate) senses: Senses,
    /// The knight's dice.
    pub(crate) dice: SeededDice,
    /// The FNV-1a hash of the knight's actions.
    pub(crate) actions: u64,
    /// The rival is a linear congruential generator.
    rival: u64,
}

impl Yard {
    pub(crate) fn new(seed: u32) -> Yard {
        let seed = u64::from(seed);
        Yard {
            senses: Senses([1500, 100, 0, 0]),
            dice: SeededDice::new(seed, 0),
            actions: 0xcbf2_9ce4_8422_2325,
            rival: Digest::of([seed]),
        }
    }

    /// Carries out the knight's action and the rival's. Every action costs the same instructions.
    #[inline(always)]
    pub(crate) fn step(&mut self, action: Action) {
        self.actions = (self.actions ^ action as u64).wrapping_mul(0x0100_0000_01b3);
        let [stride, effort] = EFFECTS[action as usize];
        self.rival = self.rival.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let roll = (self.rival >> 48) as Value;
        let (stance, footwork) = (roll & 0xff, roll >> 8);
        // On one tick in 32 the rival runs off. On the others it shuffles by up to a quarter metre.
        let rival_stride = if footwork < 8 { 12_000 } else { 2 * footwork - 263 };
        self.senses = Senses([
            (self.senses.distance() + stride + rival_stride).clamp(0, 13_000),
            (self.senses.stamina() + effort).clamp(0, 100),
            Value::from(stance < 52),
            Value::from(stance >= 166),
        ]);
    }
}
