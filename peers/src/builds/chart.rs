//! `statig`: a flat chart of six states. Each one's handler is the rules, specialised to it when
//! they are inlined.

use duelist::world::SeededDice;
use statig::{blocking::InitializedStateMachine, prelude::*};

use crate::{
    knight::{
        GUARD_RANGE, GUARD_STAMINA, HEAVY_STAMINA, Knight, LEASH, NOTICE, REACH, SLASH_STAMINA,
        SLASHES_PER_CYCLE, TOO_NEAR, dares, flourish,
    },
    world::{Action, Senses},
};

pub(super) struct Chart;

#[derive(Default)]
pub(super) struct Machine {
    slashes: u8,
}

pub(super) struct Turn<'a> {
    dice: &'a mut SeededDice,
    action: Action,
}

#[state_machine(initial = "State::idle()")]
impl Machine {
    #[state]
    fn idle(&mut self, context: &mut Turn<'_>, event: &Senses) -> Outcome<State> {
        self.rules(State::idle(), event, context)
    }

    #[state]
    fn adjust(&mut self, context: &mut Turn<'_>, event: &Senses) -> Outcome<State> {
        self.rules(State::adjust(), event, context)
    }

    #[state]
    fn attack(&mut self, context: &mut Turn<'_>, event: &Senses) -> Outcome<State> {
        self.rules(State::attack(), event, context)
    }

    #[state]
    fn defend(&mut self, context: &mut Turn<'_>, event: &Senses) -> Outcome<State> {
        self.rules(State::defend(), event, context)
    }

    #[state]
    fn breaking(&mut self, context: &mut Turn<'_>, event: &Senses) -> Outcome<State> {
        self.rules(State::breaking(), event, context)
    }

    #[state]
    fn periodic(&mut self, context: &mut Turn<'_>, event: &Senses) -> Outcome<State> {
        self.rules(State::periodic(), event, context)
    }
}

impl Machine {
    #[inline(always)]
    fn rules(&mut self, from: State, senses: &Senses, turn: &mut Turn<'_>) -> Outcome<State> {
        let (distance, stamina) = (senses.distance(), senses.stamina());
        let far = if matches!(from, State::Idle {}) { NOTICE } else { LEASH };
        let is_breaking = matches!(from, State::Breaking {});
        let (to, action) = if distance > far {
            self.slashes = 0;
            (State::idle(), Action::Wait)
        } else if senses.rival_attacking() && distance <= GUARD_RANGE && stamina >= GUARD_STAMINA {
            (State::defend(), Action::Guard)
        } else if self.slashes >= SLASHES_PER_CYCLE && distance <= REACH {
            self.slashes = 0;
            (State::periodic(), flourish(turn.dice))
        } else if distance > REACH {
            (State::adjust(), Action::Approach)
        } else if distance < TOO_NEAR {
            (State::adjust(), Action::Retreat)
        } else if senses.rival_guarding() && (is_breaking || dares(turn.dice)) {
            (State::breaking(), if stamina >= HEAVY_STAMINA { Action::Heavy } else { Action::Rest })
        } else if stamina >= SLASH_STAMINA {
            self.slashes += 1;
            (State::attack(), Action::Slash)
        } else {
            (State::attack(), Action::Rest)
        };
        turn.action = action;
        Transition(to)
    }
}

impl Knight for Chart {
    type Mind = InitializedStateMachine<Machine>;

    fn load() -> Chart {
        Chart
    }

    fn new_mind(&self) -> Self::Mind {
        let mut unused = Turn { dice: &mut SeededDice::new(0, 0), action: Action::Wait };
        Machine::default().uninitialized_state_machine().init_with_context(&mut unused)
    }

    #[inline(always)]
    fn decide(&mut self, mind: &mut Self::Mind, senses: &Senses, dice: &mut SeededDice) -> Action {
        let mut turn = Turn { dice, action: Action::Wait };
        mind.handle_with_context(senses, &mut turn);
        turn.action
    }
}
