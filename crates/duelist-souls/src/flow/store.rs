//! Every variable's value on the way that is being followed.
//!
//! A branch is followed by changing the one store and then undoing the changes, so that it costs
//! what it writes and not what exists.

use std::mem;

use super::{
    interval::Interval,
    story::{Branching, Edge, Event, Moment, Story},
    value::{Atom, Value},
};

/// A variable, a table's field or a reading. Later cells are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cell(u32);

/// What gave a reading.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    Roll(Interval),
    Distance,
    /// A share of full health.
    Health,
    /// The id of the effect that raised the interrupt.
    Arrival,
    /// Something that the fighter's own acts can change: an effect, a timer or a number.
    Memory,
    Other,
}

struct Content<'a> {
    value: Value<'a>,
    /// The first cell that is as young as what this one is a part of.
    birth: Cell,
    source: Option<Source>,
}

/// A state to go back to.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    trail: usize,
    moment: Moment,
}

/// How one way through the code leaves the store, compared with a [`Mark`].
#[derive(Clone)]
pub(super) struct Path<'a> {
    /// Each cell once.
    pub changes: Vec<(Cell, Value<'a>)>,
    moment: Moment,
    pub turn: Option<Branching>,
}

#[derive(Default)]
pub(super) struct Store<'a> {
    cells: Vec<Content<'a>>,
    /// Each write, with the value that it replaced.
    trail: Vec<(Cell, Value<'a>)>,
    pub story: Story<'a>,
    pub moment: Moment,
    /// The work done so far, by the store and by its user.
    pub steps: usize,
}

impl<'a> Store<'a> {
    /// The cell that will be made next.
    pub(super) fn horizon(&self) -> Cell {
        Cell(self.cells.len() as u32)
    }

    pub(super) fn fresh(&mut self, value: Value<'a>) -> Cell {
        self.backdated(value, self.horizon())
    }

    /// A cell that is taken to have held `value` since `birth`.
    pub(super) fn backdated(&mut self, value: Value<'a>, birth: Cell) -> Cell {
        self.cells.push(Content { value, birth, source: None });
        Cell(self.cells.len() as u32 - 1)
    }

    pub(super) fn reading(&mut self, value: Value<'a>, source: Source) -> Value<'a> {
        let birth = self.horizon();
        self.cells.push(Content { value, birth, source: Some(source) });
        Atom::Reading(birth).into()
    }

    fn content(&self, cell: Cell) -> &Content<'a> {
        &self.cells[cell.0 as usize]
    }

    pub(super) fn get(&self, cell: Cell) -> &Value<'a> {
        &self.content(cell).value
    }

    /// What a cell held at `mark`.
    pub(super) fn before(&mut self, cell: Cell, mark: Mark) -> &Value<'a> {
        self.steps += (self.trail.len() - mark.trail) / 8;
        let first_write = self.trail[mark.trail..].iter().find(|write| write.0 == cell);
        first_write.map_or(self.get(cell), |write| &write.1)
    }

    pub(super) fn source(&self, cell: Cell) -> Option<Source> {
        self.content(cell).source
    }

    pub(super) fn is_older(&self, cell: Cell, horizon: Cell) -> bool {
        self.content(cell).birth < horizon
    }

    pub(super) fn set(&mut self, cell: Cell, value: Value<'a>) {
        self.steps += value.atoms().len();
        let old = mem::replace(&mut self.cells[cell.0 as usize].value, value);
        self.trail.push((cell, old));
    }

    /// Gives a new cell its first value, which no undoing takes back.
    pub(super) fn initialise(&mut self, cell: Cell, value: Value<'a>) {
        self.cells[cell.0 as usize].value = value;
    }

    /// With a reading replaced by what it can still be.
    pub(super) fn plain<'v>(&'v self, value: &'v Value<'a>) -> &'v Value<'a> {
        if let Value::One(Atom::Reading(cell)) = *value { self.get(cell) } else { value }
    }

    pub(super) fn either(&mut self, one: &Value<'a>, other: &Value<'a>) -> Value<'a> {
        if one == other || other.is_never() {
            return one.clone();
        } else if one.is_never() {
            return other.clone();
        }
        let value = self.plain(one).with(self.plain(other));
        self.steps += value.atoms().len().pow(2) / 16;
        value
    }

    pub(super) fn tell(&mut self, event: Event) {
        self.moment = self.story.after(self.moment, event);
    }

    pub(super) fn mark(&self) -> Mark {
        Mark { trail: self.trail.len(), moment: self.moment }
    }

    pub(super) fn undo(&mut self, mark: Mark) {
        for (cell, old) in self.trail.drain(mark.trail..).rev() {
            self.cells[cell.0 as usize].value = old;
        }
        self.moment = mark.moment;
    }

    pub(super) fn since(&mut self, mark: Mark) -> Path<'a> {
        let written = self.trail[mark.trail..].iter();
        let mut changes: Vec<_> =
            written.map(|&(cell, _)| (cell, self.get(cell).clone())).collect();
        self.steps += changes.len();
        changes.sort_unstable_by_key(|change| change.0);
        changes.dedup_by_key(|change| change.0);
        Path { changes, moment: self.moment, turn: None }
    }

    pub(super) fn follow(&mut self, path: Path<'a>) {
        for (cell, value) in path.changes {
            if *self.get(cell) != value {
                self.set(cell, value);
            }
        }
        self.moment = path.moment;
    }

    /// One path that allows whatever any of them does. The store must be where they began.
    pub(super) fn merge(&mut self, mut paths: Vec<Path<'a>>) -> Option<Path<'a>> {
        if paths.len() < 2 {
            return paths.pop();
        }
        let count = paths.len();
        let moment = self.confluence(&paths);
        let mut all: Vec<_> = paths.into_iter().flat_map(|path| path.changes).collect();
        all.sort_by_key(|change| change.0);
        let changes = all.chunk_by(|one, other| one.0 == other.0).map(|writes| {
            let cell = writes[0].0;
            let kept = if writes.len() < count { self.get(cell).clone() } else { Value::Never };
            (cell, writes.iter().fold(kept, |sum, (_, value)| self.either(&sum, value)))
        });
        Some(Path { changes: changes.collect(), moment, turn: None })
    }

    /// Goes back to `mark`, and on along all of `paths`. False if there are none.
    pub(super) fn rejoin(&mut self, mark: Mark, paths: Vec<Path<'a>>) -> bool {
        self.undo(mark);
        self.merge(paths).map(|path| self.follow(path)).is_some()
    }

    fn confluence(&mut self, paths: &[Path<'a>]) -> Moment {
        if paths.iter().all(|path| path.moment == paths[0].moment) {
            return paths[0].moment;
        }
        let edge = |path: &Path<'a>| {
            let facts = path.changes.iter().filter(|(cell, _)| self.source(*cell).is_some());
            Edge { from: path.moment, facts: facts.cloned().collect(), turn: path.turn }
        };
        let edges = paths.iter().map(edge).collect();
        self.story.join(edges)
    }
}
