//! Notes what happens during one step of a fight.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use duelist::{
    AnyBrain, Arena, Duel, Frames, Seat,
    brain::{Brain, Inspect, Note, ScopeKind},
    fight::Observer,
    game::Order,
    schema::{ActionId, Value},
    verify::Referee,
    world::{Entry, Orders, Progress, Site, View},
};

use super::all_rules;

/// What was seen of a fighter's turns in one step.
#[derive(Clone, Default)]
pub(super) struct TurnLog {
    pub senses: Vec<Value>,
    pub progress: Progress,
    /// The lines of its source that ran.
    pub lines: Vec<u32>,
    /// The move that the world logged it as beginning.
    pub move_begun: Option<u32>,
    /// The goal that it ordered last, until that ends.
    pub goal: Option<ActionId>,
    /// It ordered `goal` in this step.
    pub is_goal_new: bool,
    /// It has had a turn, in this step or an earlier one. An agent can join a recording late.
    pub has_joined: bool,
}

impl TurnLog {
    /// The log to begin the next step with. A fighter that has no turn keeps its senses and its goal.
    pub(super) fn carried_over(&self) -> TurnLog {
        TurnLog {
            senses: self.senses.clone(),
            goal: self.goal,
            has_joined: self.has_joined,
            ..TurnLog::default()
        }
    }
}

/// Observes the steps of one set of fighters. After an edit, another takes its place.
pub(super) struct StepObserver<'a> {
    pub duel: &'a Arc<Duel>,
    pub referee: Referee<'a, Arena, AnyBrain>,
    /// By seat.
    pub turns: Vec<TurnLog>,
    pub entries: Vec<Entry>,
    /// How often the first fighter has read each sense, by its offset.
    pub sense_reads: BTreeMap<u32, u64>,
    /// The answers of [`line_of`] so far.
    lines: HashMap<(Seat, Site), Option<Line>>,
}

#[derive(Clone, Copy)]
struct Line {
    number: u32,
    /// It is the first line of a `when` rule or of a handler.
    is_heading: bool,
}

impl<'a> StepObserver<'a> {
    pub(super) fn new(duel: &'a Arc<Duel>, rules: &[String]) -> StepObserver<'a> {
        StepObserver {
            duel,
            referee: Referee::new(duel, all_rules(duel, rules)),
            turns: vec![TurnLog::default(); duel.brains().len()],
            entries: Vec::new(),
            sense_reads: BTreeMap::new(),
            lines: HashMap::new(),
        }
    }

    /// A heading is reached on every turn that asks it, so it counts as run only if it has applied.
    fn note_line(&mut self, seat: Seat, site: Site, has_applied: bool) {
        let brain = &self.duel.brains()[seat.index()];
        let line = self.lines.entry((seat, site)).or_insert_with(|| line_of(brain, site));
        let Some(Line { number, is_heading }) = *line else { return };
        let lines = &mut self.turns[seat.index()].lines;
        if (has_applied || !is_heading) && !lines.contains(&number) {
            lines.push(number);
        }
    }
}

fn line_of(brain: &AnyBrain, site: Site) -> Option<Line> {
    let number = brain.place(site)?.line;
    let is_heading = brain.scope(site).is_some_and(|scope| {
        matches!(scope.kind, ScopeKind::Rule | ScopeKind::Handler)
            && brain.place(scope.site).is_some_and(|place| place.line == number)
    });
    Some(Line { number, is_heading })
}

impl Observer for StepObserver<'_> {
    const DETAILED: bool = true;

    fn entry(&mut self, frame: Frames, entry: Entry) {
        self.referee.entry(frame, entry);
        self.entries.push(entry);
    }

    fn note(&mut self, _: Frames, seat: Seat, note: Note<'_>) {
        match note {
            Note::Reached { site } => self.note_line(seat, site, false),
            Note::Applied { site } | Note::Handled { site, .. } => self.note_line(seat, site, true),
            Note::Sensed { offset } if seat == Seat(0) => {
                *self.sense_reads.entry(offset).or_default() += 1;
            }
            _ => {}
        }
    }

    fn turn(&mut self, frame: Frames, seat: Seat, view: &View<'_>, orders: &Orders) {
        self.referee.turn(frame, seat, view, orders);
        let turn = &mut self.turns[seat.index()];
        view.senses.clone_into(&mut turn.senses);
        turn.progress = view.progress;
        turn.has_joined = true;
        if view.progress != Progress::Running {
            turn.goal = None;
        }
        for order in orders.iter() {
            match order {
                Order::Start(goal) => {
                    turn.goal = Some(goal.action);
                    turn.is_goal_new = true;
                }
                Order::Cancel => turn.goal = None,
                Order::Do(_) => {}
            }
        }
    }
}
