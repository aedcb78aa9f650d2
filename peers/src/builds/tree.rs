//! `bonsai-bt`: one selector over six leaves, each a rule with its state's plan.
//!
//! The crate clones a child every time that it visits one, so anything deeper would allocate on
//! every tick. The selector has no memory, so one tree serves every agent and is never reset.

use bonsai_bt::{ActionArgs, BT, Behavior, Event, RUNNING, Status};
use duelist::world::SeededDice;

use crate::{
    knight::*,
    world::{Action, Senses},
};

pub(super) struct Tree(BT<State, ()>);

impl Knight for Tree {
    type Mind = Mind;

    fn load() -> Tree {
        use State::*;
        let leaves = [Idle, Defend, Periodic, Adjust, Break, Attack].map(Behavior::Action);
        Tree(BT::new(Behavior::Select(leaves.into()).memory(false), ()))
    }

    fn new_mind(&self) -> Mind {
        Mind::default()
    }

    #[inline(always)]
    fn decide(&mut self, mind: &mut Mind, senses: &Senses, dice: &mut SeededDice) -> Action {
        let mut chosen = Action::Wait;
        self.0.tick(&Event::zero_dt_args(), &mut |args: ActionArgs<Event, State>, ()| {
            let Some(action) = leaf(*args.action, mind, senses, dice) else {
                return (Status::Failure, args.dt);
            };
            (mind.state, chosen) = (*args.action, action);
            RUNNING
        });
        chosen
    }
}

/// The action of a state, if the rule that leads to it applies.
#[inline(always)]
fn leaf(state: State, mind: &mut Mind, senses: &Senses, dice: &mut SeededDice) -> Option<Action> {
    let (distance, stamina) = (senses.distance(), senses.stamina());
    match state {
        State::Idle if distance > if mind.state == State::Idle { NOTICE } else { LEASH } => {
            mind.slashes = 0;
            Some(Action::Wait)
        }
        State::Defend if senses.rival_attacking() => {
            (distance <= GUARD_RANGE && stamina >= GUARD_STAMINA).then_some(Action::Guard)
        }
        State::Periodic if mind.slashes >= SLASHES_PER_CYCLE && distance <= REACH => {
            mind.slashes = 0;
            Some(flourish(dice))
        }
        State::Adjust if distance > REACH => Some(Action::Approach),
        State::Adjust if distance < TOO_NEAR => Some(Action::Retreat),
        State::Break if senses.rival_guarding() && (mind.state == State::Break || dares(dice)) => {
            Some(if stamina >= HEAVY_STAMINA { Action::Heavy } else { Action::Rest })
        }
        State::Attack if stamina >= SLASH_STAMINA => {
            mind.slashes += 1;
            Some(Action::Slash)
        }
        State::Attack => Some(Action::Rest),
        _ => None,
    }
}
