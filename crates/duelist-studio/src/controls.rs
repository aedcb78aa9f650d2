//! From a person's buttons to a fighter's orders. A replay keeps the orders, not the buttons.

use duelist::{
    Frames,
    picture::{Figure, Stance},
    replay::Command,
    schema::Value,
    world::{Progress, Role},
};
use serde::Serialize;

/// A press waits this long for the body to come free.
const PATIENCE: u32 = 10;

/// The lane's actions that are pressed, each with its label and its argument.
const LANE_MOVES: [(&str, &str, &[Value]); 7] = [
    ("use_tech", "First tech of this range", &[0]),
    ("use_tech", "Second tech", &[1]),
    ("use_tech", "Third tech", &[2]),
    ("knockback", "Knockback", &[]),
    ("use_tech", "Fourth tech", &[3]),
    ("use_tech", "Fifth tech", &[4]),
    ("use_tech", "Sixth tech", &[5]),
];

#[derive(Serialize)]
pub(crate) struct Button {
    id: String,
    label: String,
    held: bool,
    #[serde(skip)]
    command: Option<Command>,
}

fn is_ring(role: &Role) -> bool {
    role.schema.world() == "ring"
}

pub(crate) fn buttons(role: &Role) -> Vec<Button> {
    let (held, moves): (&[&str], Vec<_>) = if is_ring(role) {
        let moves = role.moves.iter().map(|it| (it.name.as_str(), Command::new(&it.name, &[])));
        (&["forward", "back", "left", "right", "run", "guard"], moves.collect())
    } else {
        let moves = LANE_MOVES.map(|(action, label, args)| (label, Command::new(action, args)));
        (&["forward", "back", "dash"], moves.into())
    };
    let held = held.iter().map(|&id| Button {
        id: id.into(),
        label: id.into(),
        held: true,
        command: None,
    });
    let pressed = moves.into_iter().enumerate().map(|(at, (label, command))| Button {
        id: format!("move{at}"),
        label: label.into(),
        held: false,
        command: Some(command),
    });
    held.chain(pressed).collect()
}

#[derive(Default)]
pub(crate) struct Controls {
    held: Vec<String>,
    /// What has gone down since the last frame, so that the briefest tap counts.
    tapped: Vec<String>,
    /// A move that was pressed, and when.
    buffered: Option<(Command, Frames)>,
    /// The goal that the ring is carrying out.
    errand: Option<Command>,
}

impl Controls {
    pub(crate) fn hear(
        &mut self,
        held: Vec<String>,
        pressed: Vec<String>,
        role: &Role,
        now: Frames,
    ) {
        let moves = buttons(role).into_iter().filter(|button| pressed.contains(&button.id));
        if let Some(command) = moves.filter_map(|button| button.command).next_back() {
            self.buffered = Some((command, now));
        }
        self.tapped.extend(pressed);
        self.held = held;
    }

    /// The orders of one frame. `progress` is what the fighter was told on its last turn.
    pub(crate) fn orders(
        &mut self,
        role: &Role,
        figure: &Figure,
        progress: Progress,
        now: Frames,
    ) -> Vec<Command> {
        let is_free = figure.playing.is_none() && figure.stance != Stance::Staggered;
        self.buffered.take_if(|(_, pressed)| pressed.0 + PATIENCE < now.0);
        let pressed = self.buffered.take_if(|_| is_free).map(|(command, _)| command);
        let orders = if is_ring(role) {
            let wanted = pressed.clone().unwrap_or_else(|| self.walk(now));
            let is_new = self.errand.replace(wanted.clone()).is_none_or(|last| last != wanted);
            Vec::from_iter(
                (is_new || pressed.is_some() || progress != Progress::Running).then_some(wanted),
            )
        } else {
            pressed.map_or_else(|| self.step(figure), |command| vec![command])
        };
        self.tapped.clear();
        orders
    }

    fn is_down(&self, id: &str) -> bool {
        self.held.iter().chain(&self.tapped).any(|own| own == id)
    }

    /// Which of two opposite buttons is down alone: `true` for the first.
    fn either(&self, first: &str, second: &str) -> Option<bool> {
        (self.is_down(first) != self.is_down(second)).then(|| self.is_down(first))
    }

    /// The ring has no diagonals, so two directions take turns.
    fn walk(&self, now: Frames) -> Command {
        let [run, guard] = ["run", "guard"].map(|id| Value::from(self.is_down(id)));
        let along = self.either("forward", "back").map(|is_forward| match is_forward {
            true => Command::new("approach", &[0, run, guard]),
            false => Command::new("retreat", &[Value::MAX, run, guard]),
        });
        let aside = self
            .either("left", "right")
            .map(|is_left| Command::new("strafe", &[(!is_left).into(), run, guard]));
        let walk = if now.0.is_multiple_of(2) { along.or(aside) } else { aside.or(along) };
        walk.unwrap_or_else(|| Command::new(if guard != 0 { "guard" } else { "wait" }, &[]))
    }

    fn step(&self, figure: &Figure) -> Vec<Command> {
        let actions: &[&str] = match (self.is_down("dash"), self.either("forward", "back")) {
            (true, _) if figure.stance == Stance::Dashing => &["rush"],
            (true, _) => &["start_dash", "rush"],
            (false, Some(true)) => &["step_forward"],
            (false, Some(false)) => &["step_back"],
            (false, None) => &[],
        };
        actions.iter().map(|action| Command::new(action, &[])).collect()
    }
}
