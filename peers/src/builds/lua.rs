//! Lua 5.1 or LuaJIT through `mlua`: one call a decision, on a cached handle, with plain values in
//! and out. Integers go in and a float comes out, because those are its shortest conversions.

use duelist::{
    schema::Value,
    world::{Dice, SeededDice, Site},
};
use mlua::{Function, Lua};

use crate::{
    knight::Knight,
    world::{Action, Senses},
};

/// A multiple of the million of a chance and the three of the pick, so that one roll answers either
/// exactly as the dice would.
const ROLLS: Value = 3_000_000;
/// Added to an action's number if the script used its roll.
const ROLLED: usize = 16;

pub(super) struct Scripted {
    new_agent: Function,
    /// Handles do not keep their state alive.
    _lua: Lua,
}

impl Knight for Scripted {
    type Mind = Function;

    const LOADS: bool = true;
    /// `mlua` keeps every handle on one Lua stack, which has 8,000 slots.
    const MOST_AGENTS: u32 = 7900;

    fn load() -> Scripted {
        let lua = Lua::new();
        let script = lua.load(include_str!("../../brains/knight.lua"));
        Scripted { new_agent: script.eval().expect("the script loads"), _lua: lua }
    }

    fn new_mind(&self) -> Function {
        self.new_agent.call(()).expect("the script makes an agent")
    }

    /// A decision needs one roll at most, and to offer it costs far less than a call back to Rust.
    #[inline(always)]
    fn decide(&mut self, mind: &mut Function, senses: &Senses, dice: &mut SeededDice) -> Action {
        let mut ahead = dice.clone();
        let args = (
            senses.distance(),
            senses.stamina(),
            senses.rival_attacking(),
            senses.rival_guarding(),
            ahead.range(Site(0), 0, ROLLS - 1),
        );
        let answer = mind.call::<f64>(args).expect("no errors") as u32 as usize;
        if answer >= ROLLED {
            *dice = ahead;
        }
        Action::ALL[answer % ROLLED]
    }
}
