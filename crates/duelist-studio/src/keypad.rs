//! Turns a person's buttons into a fighter's orders, by the controls of its world.

use duelist::{
    Frames,
    controls::{Controls, Held},
    picture::{Figure, Stance},
    replay::Command,
    schema::Schema,
    world::Progress,
};

use crate::protocol::Button;

/// A press waits this many frames for the body to come free.
const BUFFER_FRAMES: u32 = 10;

/// The buttons, as the page shows them.
pub(crate) fn buttons(controls: &Controls) -> Vec<Button> {
    let mut buttons = Vec::new();
    for &(name, key) in &controls.held {
        buttons.push(Button { id: name.into(), label: name.into(), key: Some(key) });
    }
    for (position, (label, _)) in controls.pressed.iter().enumerate() {
        buttons.push(Button { id: pressed_id(position), label: label.clone(), key: None });
    }
    buttons
}

fn pressed_id(position: usize) -> String {
    format!("move{position}")
}

/// What a person is holding and has pressed.
pub(crate) struct Keypad {
    pub controls: Controls,
    held: Vec<String>,
    /// What has gone down since the last frame, so that the briefest tap counts.
    tapped: Vec<String>,
    /// The order of a button that was pressed and is waiting for the body, and when that was.
    buffered: Option<(Command, Frames)>,
    /// The goal that was ordered last.
    goal: Option<Command>,
}

impl Keypad {
    pub(crate) fn new(controls: Controls) -> Keypad {
        Keypad { controls, held: Vec::new(), tapped: Vec::new(), buffered: None, goal: None }
    }

    /// Takes the ids of the buttons that are down, and of those that have just gone down.
    pub(crate) fn update(&mut self, held: Vec<String>, pressed: Vec<String>, now: Frames) {
        for (position, (_, command)) in self.controls.pressed.iter().enumerate() {
            if pressed.contains(&pressed_id(position)) {
                self.buffered = Some((command.clone(), now));
            }
        }
        self.tapped.extend(pressed);
        self.held = held;
    }

    /// The orders of one frame. `progress` is what the fighter was told on its last turn.
    pub(crate) fn orders(
        &mut self,
        schema: &Schema,
        figure: Option<&Figure>,
        progress: Progress,
        now: Frames,
    ) -> Vec<Command> {
        let mut down = std::mem::take(&mut self.tapped);
        down.extend_from_slice(&self.held);
        let pressed = self.take_press(figure, now);
        if pressed.is_some() || progress != Progress::Running {
            self.goal = None;
        }
        let mut orders = match pressed {
            Some(command) => vec![command],
            None => (self.controls.steer)(&Held::new(&down, now, figure.map(|it| it.stance))),
        };
        // To order the goal that is under way would begin it again.
        orders.retain(|order| self.goal.as_ref() != Some(order));
        if let Some(goal) = orders.iter().rfind(|order| is_goal(schema, order)) {
            self.goal = Some(goal.clone());
        }
        orders
    }

    /// The press that is waiting, if it is recent and the body is free.
    fn take_press(&mut self, figure: Option<&Figure>, now: Frames) -> Option<Command> {
        let is_busy =
            figure.is_some_and(|it| it.playing.is_some() || it.stance == Stance::Staggered);
        if is_busy {
            return None;
        }
        let (command, pressed_at) = self.buffered.take()?;
        (now.0 <= pressed_at.0 + BUFFER_FRAMES).then_some(command)
    }
}

fn is_goal(schema: &Schema, command: &Command) -> bool {
    schema.action(&command.action).is_some_and(|id| !schema.actions()[id.index()].instant)
}
