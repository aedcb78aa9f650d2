//! Plain Rust, with every number a constant.

use duelist::world::SeededDice;

use crate::{
    Workload,
    knight::*,
    world::{Action, Senses, Yard},
};

pub(super) struct Hand;

impl Knight for Hand {
    type Mind = Mind;

    fn load() -> Hand {
        Hand
    }

    fn new_mind(&self) -> Mind {
        Mind::default()
    }

    #[inline(always)]
    fn decide(&mut self, mind: &mut Mind, senses: &Senses, dice: &mut SeededDice) -> Action {
        let (distance, stamina) = (senses.distance(), senses.stamina());
        let (state, action) = if distance > if mind.state == State::Idle { NOTICE } else { LEASH } {
            mind.slashes = 0;
            (State::Idle, Action::Wait)
        } else if senses.rival_attacking() && distance <= GUARD_RANGE && stamina >= GUARD_STAMINA {
            (State::Defend, Action::Guard)
        } else if mind.slashes >= SLASHES_PER_CYCLE && distance <= REACH {
            mind.slashes = 0;
            (State::Periodic, flourish(dice))
        } else if distance > REACH {
            (State::Adjust, Action::Approach)
        } else if distance < TOO_NEAR {
            (State::Adjust, Action::Retreat)
        } else if senses.rival_guarding() && (mind.state == State::Break || dares(dice)) {
            (State::Break, if stamina >= HEAVY_STAMINA { Action::Heavy } else { Action::Rest })
        } else if stamina >= SLASH_STAMINA {
            mind.slashes += 1;
            (State::Attack, Action::Slash)
        } else {
            (State::Attack, Action::Rest)
        };
        mind.state = state;
        action
    }
}

/// Each state's name, and the share of the decisions that are made in it.
pub fn state_shares(workload: Workload) -> [(String, f64); 6] {
    let mut counts = [0_u64; State::ALL.len()];
    for seed in 0..workload.agents {
        let (mut yard, mut mind) = (Yard::new(seed), Mind::default());
        for _ in 0..workload.ticks {
            let action = Hand.decide(&mut mind, &yard.senses, &mut yard.dice);
            yard.step(action);
            counts[mind.state as usize] += 1;
        }
    }
    let decisions = counts.iter().sum::<u64>() as f64;
    State::ALL.map(|state| (format!("{state:?}"), counts[state as usize] as f64 / decisions))
}
