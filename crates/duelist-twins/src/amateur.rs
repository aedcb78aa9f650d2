//! The knight's default rival with its default numbers, for the ring.

use duelist_core::{
    ActionId, Brain, Dice, Fault, Goal, Order, Orders, Progress, Site, Trace, Value, View,
};
use duelist_worlds::ring::{Link, action, event, sense};

use crate::{PERCENT, wrong_world};

/// In millimetres.
const REACH: Value = 2000;

// Frames.
const WINDUP: Value = 10;
const DODGE_LEAD: Value = 4;
const SHORTEST_GUARD: Value = 15;
const LONGEST_GUARD: Value = 45;

// Stamina.
const CHEAP_BLOCK: Value = 15;
const SLASH_AND_DODGE: Value = 20 + 25;

const LAPSE_CHANCE: Value = 8 * PERCENT;
const HASTE_CHANCE: Value = 30 * PERCENT;
const GREED_CHANCE: Value = 20 * PERCENT;
const CAUTION_CHANCE: Value = PERCENT;

// The moves, in the order of `masher.toml`.
const SLASH: u32 = 0;
const DODGE: u32 = 1;

// The questions that it puts to its dice.
const LAPSE: Site = Site(0);
const GREED: Site = Site(1);
const CAUTION: Site = Site(2);
const GUARD_TIME: Site = Site(3);
const HASTE: Site = Site(4);

/// A player who reads the boss but makes mistakes: the twin of `amateur.brain`.
#[derive(Clone, Copy, Debug)]
pub struct Amateur;

/// What an [`Amateur`] remembers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mind {
    doing: Doing,
    /// It has failed to react to the latest attack.
    lapsed: bool,
    /// It will strike back after that attack, even if the boss will recover first.
    hasty: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Doing {
    #[default]
    Nothing,
    /// Walking, guarding or waiting, with the frames left.
    For(u8),
    Move,
    FirstOfTwoSlashes,
}

type Senses = [Value; sense::HAS];

impl Brain for Amateur {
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
        let senses = view.senses.first_chunk().ok_or_else(|| wrong_world("ring"))?;
        if view.events.iter().any(|it| it.id == event::RIVAL_ATTACKS) {
            mind.lapsed = dice.chance(LAPSE, LAPSE_CHANCE);
            mind.hasty = dice.chance(HASTE, HASTE_CHANCE);
        }
        mind.doing = carry_on(mind.doing, view.progress, orders);
        if mind.doing == Doing::Nothing && !view.committed {
            let (doing, goal) = choose(senses, *mind, dice);
            mind.doing = doing;
            orders.push(Order::Start(goal));
        }
        Ok(())
    }
}

#[inline]
fn carry_on(doing: Doing, progress: Progress, orders: &mut Orders) -> Doing {
    match (doing, progress) {
        (Doing::FirstOfTwoSlashes, Progress::Succeeded) => {
            orders.push(Order::Start(action::play(SLASH, Link::Solo)));
            Doing::Move
        }
        (_, Progress::Succeeded | Progress::Failed) => Doing::Nothing,
        (Doing::For(1), _) => {
            orders.push(Order::Cancel);
            Doing::Nothing
        }
        (Doing::For(left), _) => Doing::For(left - 1),
        _ => doing,
    }
}

#[inline]
fn choose(senses: &Senses, mind: Mind, dice: &mut impl Dice) -> (Doing, Goal) {
    let distance = senses[sense::DISTANCE];
    let stamina = senses[sense::STAMINA];
    let time_wanted = if mind.hasty { 1 } else { WINDUP };
    if distance <= senses[sense::RIVAL_REACH] && !mind.lapsed {
        defend(senses)
    } else if distance > REACH {
        (Doing::For(1), Goal::new(action::APPROACH, &[REACH]))
    } else if senses[sense::RIVAL_FREE_IN] >= time_wanted && stamina >= SLASH_AND_DODGE {
        let greedy = dice.chance(GREED, GREED_CHANCE);
        let doing = if greedy { Doing::FirstOfTwoSlashes } else { Doing::Move };
        (doing, action::play(SLASH, Link::Solo))
    } else if dice.chance(CAUTION, CAUTION_CHANCE) {
        hold(action::GUARD, dice.range(GUARD_TIME, SHORTEST_GUARD, LONGEST_GUARD) as u8)
    } else {
        hold(action::WAIT, 1)
    }
}

#[inline]
fn defend(senses: &Senses) -> (Doing, Goal) {
    let affordable = CHEAP_BLOCK.min(senses[sense::STAMINA]);
    if senses[sense::RIVAL_BLOCKABLE] != 0 && senses[sense::RIVAL_DRAIN] <= affordable {
        hold(action::GUARD, 1)
    } else if senses[sense::RIVAL_HIT_IN] <= DODGE_LEAD {
        (Doing::Move, action::play(DODGE, Link::Solo))
    } else {
        hold(action::WAIT, 1)
    }
}

#[inline]
fn hold(action: ActionId, frames: u8) -> (Doing, Goal) {
    (Doing::For(frames), Goal::new(action, &[]))
}
