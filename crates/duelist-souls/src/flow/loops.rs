//! Runs loops: lap by lap if the laps can be counted, and otherwise until nothing new turns up.

use super::{
    condition::Side,
    interval::Interval,
    machine::Machine,
    tables::{Key, TableId},
    value::{Atom, Value},
};
use crate::syntax::{Block, Expr, For, LocalId, Over};

/// The most laps that are run one by one.
const MAX_LAPS: f64 = 512.0;

/// After this many laps, a variable that still changes is taken to hold anything.
const PATIENCE: u32 = 3;

impl<'a> Machine<'a> {
    pub(super) fn while_loop(&mut self, condition: &'a Expr, body: &'a Block) -> bool {
        self.looping(|this| {
            this.settle(|this| {
                let (stay, leave) = this.test(condition).sides(true);
                this.part(stay, leave) && this.run(&body.stmts)
            })
        })
    }

    pub(super) fn repeat_loop(&mut self, body: &'a Block, condition: &'a Expr) -> bool {
        self.looping(|this| {
            this.settle(|this| {
                this.run(&body.stmts) && {
                    let (stay, leave) = this.test(condition).sides(false);
                    this.part(stay, leave)
                }
            })
        })
    }

    pub(super) fn for_loop(&mut self, it: &'a For) -> bool {
        match &it.over {
            Over::Numbers { local, start, limit, step } => {
                let start = self.plain(start);
                let limit = self.plain(limit);
                let step = step.as_ref().map_or(Value::number(1.0), |step| self.plain(step));
                self.looping(|this| this.count(*local, [start, limit, step], &it.body))
            }
            Over::Iterator { locals, values } => {
                let values = self.values(values);
                let table = values.get(1).as_table().filter(|&table| self.is_listable(table));
                self.looping(|this| match (values.get(0), table) {
                    (Value::One(Atom::Named(by @ ("ipairs" | "next"))), Some(table)) => {
                        this.list(locals, table, by == "ipairs", &it.body)
                    }
                    (iterator, _) => {
                        this.escape(&iterator);
                        let item = this.index(&values.get(1), &Value::UNKNOWN);
                        let is_standard = matches!(iterator, Value::One(Atom::Named(_)));
                        let item = if is_standard { item } else { Value::UNKNOWN };
                        this.any_laps(locals, [Value::UNKNOWN, item], &it.body)
                    }
                })
            }
        }
    }

    /// Leaves the innermost loop, which the present way does not go on in.
    pub(super) fn break_loop(&mut self) -> bool {
        if let Some((mark, exits)) = self.frame.loops.last_mut() {
            exits.push(self.store.since(*mark));
        }
        false
    }

    /// `laps` says whether the loop can run to its end.
    fn looping(&mut self, laps: impl FnOnce(&mut Self) -> bool) -> bool {
        self.frame.loops.push((self.store.mark(), vec![]));
        if laps(self) {
            self.break_loop();
        }
        self.frame.loops.pop().is_some_and(|(mark, exits)| self.store.rejoin(mark, exits))
    }

    /// Leaves the loop by one side of a test, and stays by the other.
    fn part(&mut self, stay: Side<'a>, leave: Side<'a>) -> bool {
        if let Ok(path) = leave {
            let here = self.store.mark();
            self.store.follow(path);
            self.break_loop();
            self.store.undo(here);
        }
        stay.map(|path| self.store.follow(path)).is_ok()
    }

    fn count(&mut self, local: LocalId, bounds: [Value<'a>; 3], body: &'a Block) -> bool {
        let [start, limit, step] = bounds.map(|it| it.hull().unwrap_or(Interval::ANY));
        // Lua 5.0 lets the body steer the loop by assigning to its variable.
        if self.frame.chunk.local(local).reassigned {
            return self.any_laps(&[local], [Value::ANY_NUMBER, Value::NIL], body);
        }
        let laps = |(start, step): (f64, f64)| {
            let ends = [limit.low, limit.high].map(|limit| ((limit - start) / step).floor() + 1.0);
            let sure = ends[0].min(ends[1]);
            let most = ends[0].max(ends[1]);
            (step != 0.0 && most <= MAX_LAPS).then_some((start, step, sure, most))
        };
        let Some((first, step, sure, most)) = start.as_point().zip(step.as_point()).and_then(laps)
        else {
            let range = Interval { whole: start.whole && step.whole, ..start.hull(limit) };
            return self.any_laps(&[local], [Atom::Number(range).into(), Value::NIL], body);
        };
        (0..most as u32).map(f64::from).all(|lap| {
            if lap >= sure {
                self.break_loop();
            }
            self.lap(&[local], [Value::number(first + lap * step), Value::NIL], body)
        })
    }

    fn is_listable(&self, table: TableId) -> bool {
        let it = self.table(table);
        table != TableId::GLOBALS
            && it.fields.len() as f64 <= MAX_LAPS
            && self.store.get(it.rest).is_never()
    }

    fn list(
        &mut self,
        locals: &[LocalId],
        table: TableId,
        in_order: bool,
        body: &'a Block,
    ) -> bool {
        if !in_order {
            let keys = self.table(table).fields.keys().map(|key| key.value());
            let key = keys.fold(Value::Never, |sum, key| sum.with(&key));
            let item = self.index(&Atom::Table(table).into(), &key);
            let item: Value =
                self.store.plain(&item).atoms().filter(|&it| it != Atom::Nil).collect();
            return item.is_never() || self.any_laps(locals, [key, item], body);
        }
        for key in (1..).map(Key::Index) {
            let item = self.field(table, key);
            let present: Value = item.atoms().filter(|&atom| atom != Atom::Nil).collect();
            if present != item || item.has(Atom::Unknown) {
                self.break_loop();
            }
            if present.is_never()
                || self.is_spent()
                || !self.lap(locals, [key.value(), present], body)
            {
                break;
            }
        }
        false
    }

    fn lap(&mut self, locals: &[LocalId], values: [Value<'a>; 2], body: &'a Block) -> bool {
        for (at, &local) in locals.iter().enumerate() {
            self.declare(local, values.get(at).cloned().unwrap_or(Value::UNKNOWN));
        }
        self.run(&body.stmts)
    }

    fn any_laps(&mut self, locals: &[LocalId], values: [Value<'a>; 2], body: &'a Block) -> bool {
        self.settle(|this| {
            this.break_loop();
            this.lap(locals, values.clone(), body)
        })
    }

    /// Does `lap` any number of times, or not at all.
    pub(super) fn perhaps_repeatedly(&mut self, lap: impl Fn(&mut Self) -> bool) {
        self.looping(|this| {
            this.settle(|this| {
                this.break_loop();
                lap(this)
            })
        });
    }

    /// Repeats `lap`, each time from a state that allows all the earlier ones, until that state
    /// stops growing. Only a break leads out.
    fn settle(&mut self, lap: impl Fn(&mut Self) -> bool) -> bool {
        let horizon = self.store.horizon();
        for round in 1.. {
            self.stored_answers.clear();
            let mark = self.store.mark();
            if self.is_spent() || !lap(self) {
                break;
            }
            let lapped = self.store.since(mark);
            self.store.undo(mark);
            let is_news = |(cell, value): &&(_, Value<'a>)| {
                let known = self.store.get(*cell);
                self.store.is_older(*cell, horizon) && !known.covers(value)
            };
            let grown: Vec<_> = lapped.changes.iter().filter(is_news).map(|it| it.0).collect();
            let paths = vec![self.store.since(mark), lapped];
            self.store.rejoin(mark, paths);
            // The second round is for the story, which must show a lap before a break.
            if grown.is_empty() && round > 1 {
                break;
            } else if round >= PATIENCE {
                grown.into_iter().for_each(|cell| self.admit(cell, &Value::UNKNOWN));
            }
        }
        false
    }
}
