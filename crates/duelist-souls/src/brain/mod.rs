//! A script as a [`Brain`].

mod inspect;
mod lint;
mod outline;
mod routes;
mod setup;
mod staging;
mod summary;

use std::sync::Arc;

use duelist_core::{
    Brain, Dice, Fault, Frames, Harm, Orders, Place, Role, Schema, SeededDice, Site, Trace, View,
};
use duelist_lang::{Diagnostic, Diagnostics, Parameter};

use crate::{
    Assumption, Game, LuaScript, Stature,
    host::{Character, Turn},
    vm::{Machine, Mode},
};
pub(crate) use setup::Setup;
pub use staging::LuaStaging;

/// A FromSoftware battle script, ready to fight in the ring. Clones share everything.
///
/// An error in the script is a [`Fault`] that ends only the turn.
#[derive(Clone)]
pub struct LuaBrain(Arc<Setup>);

/// What one script's character remembers. It is no plain data, so it has no snapshots: a fight is
/// rewound by playing it again.
pub struct LuaMind {
    setup: Arc<Setup>,
    /// Taken on the first turn, which shows what the script must be prepared for.
    machine: Option<Machine>,
    own: Character,
}

impl Drop for LuaMind {
    fn drop(&mut self) {
        self.machine.take().into_iter().for_each(|machine| self.setup.pool.give_back(machine));
    }
}

impl std::fmt::Debug for LuaBrain {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("LuaBrain").field(&self.0.script.chunk.path).finish()
    }
}

impl LuaBrain {
    pub(crate) fn new(
        script: LuaScript,
        role: &Role,
        stature: Stature,
    ) -> Result<LuaBrain, Diagnostics> {
        let brain = LuaBrain(Arc::new(Setup::new(script, role, stature)?));
        brain.try_loading(role)?;
        Ok(brain)
    }

    fn try_loading(&self, role: &Role) -> Result<(), Diagnostic> {
        let mut mind = self.new_mind();
        let senses = vec![0; role.schema.sense_words()];
        let dice = &mut SeededDice::new(0, 0);
        mind.turn(&View::new(&senses), dice, &mut (), |_| {})?;
        if mind.own.tree.battle.is_none() {
            let error = Diagnostic::new(
                "this script has no goal with an `Activate`, so it is no battle script",
            );
            let help = "give the `*_battle.lua`; logic and platoon scripts are not run";
            return Err(error.at(self.place(Site(0))).help(help));
        }
        Ok(())
    }

    /// The line on which the `Activate` of its battle goal begins.
    fn line_of_activate(&self) -> Option<u32> {
        let senses = vec![0; self.0.schema.sense_words()];
        let dice = &mut SeededDice::new(0, 0);
        let mut line = None;
        let find = |turn: &mut Turn<'_>| line = turn.line_of_activate();
        self.new_mind().turn(&View::new(&senses), dice, &mut (), find).ok()?;
        line
    }

    /// The script that it runs.
    pub fn script(&self) -> &LuaScript {
        &self.0.script
    }

    /// What its fighter can read and order.
    pub fn schema(&self) -> &Schema {
        &self.0.schema
    }

    /// The game whose rules it runs by.
    pub fn game(&self) -> Game {
        self.0.game
    }

    /// The script's file-level numeric constants, as they are set.
    pub fn parameters(&self) -> &[Parameter] {
        &self.0.parameters
    }

    /// What its results rest on, as that is set.
    pub fn assumptions(&self) -> &[Assumption] {
        &self.0.assumptions
    }
}

impl LuaMind {
    fn turn<T: Trace>(
        &mut self,
        view: &View<'_>,
        dice: &mut dyn Dice,
        trace: &mut T,
        play: impl FnOnce(&mut Turn<'_>),
    ) -> Result<(), Fault> {
        let setup = &*self.setup;
        let is_first = self.machine.is_none();
        let machine = match &mut self.machine {
            Some(machine) => machine,
            empty => empty.insert(setup.machine(match () {
                _ if dice.enumerates() => Mode::Lazy,
                _ if T::STEPWISE && self.own.rehearsal.is_none() => Mode::Traced,
                _ => Mode::Plain,
            })?),
        };
        let own = &mut self.own;
        let is_heard =
            T::DETAILED && !own.rehearsal.as_ref().is_some_and(|it| it.study.tells_inputs);
        let mut turn = Turn { setup, machine, own, view, dice, trace, is_heard, fault: None };
        if is_first {
            turn.begin();
            turn.fault.take().map_or(Ok(()), |fault| Err(fault.ending(Harm::Brain)))?;
        }
        play(&mut turn);
        turn.fault.map_or(Ok(()), Err)
    }
}

impl Brain for LuaBrain {
    type Mind = LuaMind;

    fn new_mind(&self) -> LuaMind {
        LuaMind { setup: self.0.clone(), machine: None, own: Character::default() }
    }

    fn think(
        &self,
        mind: &mut LuaMind,
        view: &View<'_>,
        dice: &mut impl Dice,
        trace: &mut impl Trace,
        orders: &mut Orders,
    ) -> Result<(), Fault> {
        orders.clear();
        mind.turn(view, dice, trace, |turn| turn.play(orders))
    }

    fn goal_time_left(&self, mind: &LuaMind) -> Option<Frames> {
        mind.own.tree.time_left()
    }

    fn acts(&self) -> &[String] {
        &self.0.act_names
    }

    fn place(&self, site: Site) -> Option<Place> {
        self.0.sites.place(site)
    }
}
