//! How a person or a learner plays a fighter, in place of its brain.

use duelist_core::Frames;
use duelist_lab::Command;

use super::Stance;

/// The buttons of one fighter, and the orders that they give. A replay keeps the orders.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Controls {
    /// The buttons that act for as long as they are down. Each has a name, and a place on the keyboard.
    pub held: Vec<(&'static str, Key)>,
    /// Gives the orders of one frame from the buttons that are down. A goal that is already under way
    /// is not begun again, so this can give the same one on every frame.
    pub steer: fn(&Held<'_>) -> Vec<Command>,
    /// The buttons that give one order when they are pressed, each with its label. They take the keys
    /// that are left, in order.
    pub pressed: Vec<(String, Command)>,
    /// What a learner in the gym chooses from.
    pub learner_actions: Vec<LearnerAction>,
}

impl Controls {
    /// Controls with these buttons to hold, and no others yet.
    pub fn new(held: &[(&'static str, Key)], steer: fn(&Held<'_>) -> Vec<Command>) -> Controls {
        Controls { held: held.into(), steer, pressed: Vec::new(), learner_actions: Vec::new() }
    }
}

/// A place on a keyboard and a gamepad, for a button that is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Key {
    /// `W`, or the up arrow.
    Up,
    /// `S`, or the down arrow.
    Down,
    /// `A`, or the left arrow.
    Left,
    /// `D`, or the right arrow.
    Right,
    /// The left `Shift`.
    Sprint,
    /// `Space`.
    Guard,
}

/// The buttons that are down on one frame.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Held<'a> {
    /// Their names.
    pub buttons: &'a [String],
    /// The frame that is played next.
    pub frame: Frames,
    /// What the fighter is doing, if the world has a picture.
    pub stance: Option<Stance>,
}

impl<'a> Held<'a> {
    /// These buttons are down on `frame`.
    pub fn new(buttons: &'a [String], frame: Frames, stance: Option<Stance>) -> Held<'a> {
        Held { buttons, frame, stance }
    }

    /// Whether the button with this name is down.
    pub fn has(&self, name: &str) -> bool {
        self.buttons.iter().any(|own| own == name)
    }

    /// Whether the button `name` is down, and its opposite is not.
    pub fn has_alone(&self, name: &str, opposite: &str) -> bool {
        self.has(name) && !self.has(opposite)
    }
}

/// One of a learner's choices. It lasts for a step, which is several of the fighter's turns.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LearnerAction {
    /// What the gym calls it.
    pub name: String,
    /// The orders of the step's first turn.
    pub first: Vec<Command>,
    /// The orders of each of its other turns.
    pub later: Vec<Command>,
    /// A stance in which the action is under way already, so that `later` serves for the first turn too.
    pub under_way_in: Option<Stance>,
}

impl LearnerAction {
    /// An action that gives these orders on every turn.
    pub fn held(name: &str, orders: &[Command]) -> LearnerAction {
        LearnerAction { later: orders.into(), ..LearnerAction::pressed(name, orders) }
    }

    /// An action that gives these orders on its first turn, and none after.
    pub fn pressed(name: &str, orders: &[Command]) -> LearnerAction {
        let first = orders.into();
        LearnerAction { name: name.into(), first, later: Vec::new(), under_way_in: None }
    }
}
