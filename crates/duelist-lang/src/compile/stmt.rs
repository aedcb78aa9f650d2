//! Compiles statements. Each is told where to go next, so a call at the end of a block costs
//! nothing to return from.

use duelist_core::Value;

use super::{
    Layout,
    emitter::{Emitted, Emitter, Expansion},
    expr::Location,
};
use crate::{
    ir::{Arm, Block, Cell, Cooldown, Expr, Goal, Life, RoutineId, Stmt, StmtKind, VarId},
    op::{
        Arith, Choice, Compare, Element, Fork, Mark, NO_SCORE, Op, Operand, Pc, Slot, Subscript,
        Template,
    },
};

impl<'a> Emitter<'a> {
    pub(super) fn block(&mut self, block: &Block, next: Pc) -> Emitted<()> {
        self.scoped(|emitter| {
            let Some((last, before)) = block.split_last() else { return emitter.jump(next) };
            for stmt in before {
                let after = emitter.label();
                // Only calls that go on to one place can share code, and only this statement's go
                // on to `after`.
                let outer = std::mem::take(&mut emitter.expansions);
                let outer_bytes = emitter.expansion_bytes;
                emitter.stmt(stmt, after)?;
                emitter.expansions = outer;
                emitter.expansion_bytes = outer_bytes;
                emitter.place(after);
            }
            emitter.stmt(last, next)
        })
    }

    fn stmt(&mut self, stmt: &Stmt, next: Pc) -> Emitted<()> {
        self.reach(stmt.site)?;
        match &stmt.kind {
            StmtKind::Let(value) => {
                let local = self.lasting(value)?;
                self.locals.push(local);
            }
            StmtKind::If(branches, otherwise) => return self.branches(branches, otherwise, next),
            StmtKind::Pick(arms) => return self.choice(arms, 0, Op::Pick, next),
            StmtKind::Best(arms) => return self.choice(arms, NO_SCORE, Op::Best, next),
            StmtKind::Call(routine, args) => return self.scoped(|e| e.call(*routine, args, next)),
            StmtKind::Return => return self.jump(self.after_routine),
            StmtKind::Stop => return self.jump(Emitter::DONE),
            StmtKind::Assign(cell, op, value) => self.scoped(|e| e.assign(cell, *op, value))?,
            StmtKind::Queue { goal, life, optional } => {
                let template = self.template(goal, life.as_deref(), *optional)?;
                self.emit(Op::Queue(template))?;
            }
            StmtKind::Do(goal) => {
                let template = self.template(goal, None, false)?;
                self.emit(Op::Do(template))?;
            }
            StmtKind::Watch { bits, member, on } => self.watch(*bits, *member, *on)?,
            StmtKind::Act(act) => self.emit(Op::Act(*act))?,
            StmtKind::Become(state) => self.emit(Op::Become(*state))?,
            StmtKind::Outcome(outcome) => self.emit(Op::Mark(Mark::Outcome(*outcome)))?,
            StmtKind::Nothing => {}
            StmtKind::Replan => self.emit(Op::Replan)?,
        }
        self.jump(next)
    }

    /// A value that later assignments do not change.
    fn lasting(&mut self, expr: &Expr) -> Emitted<Operand> {
        match self.value(expr)? {
            variable @ Operand::Slot(slot) if slot.index() < self.layout.kept => {
                let copy = self.scratch();
                self.emit(Op::Set(copy, variable)).map(|()| Operand::Slot(copy))
            }
            value => Ok(value),
        }
    }

    fn assign(&mut self, cell: &Cell, op: Option<Arith>, value: &Expr) -> Emitted<()> {
        let location = self.locate(cell)?;
        let slot =
            if let Location::Fixed(Operand::Slot(slot)) = location { Some(slot) } else { None };
        let value = match (op, slot) {
            (None, Some(slot)) => return self.value_into(slot, value),
            (None, None) => self.value(value)?,
            (Some(op), _) => {
                let held = self.read(&location)?;
                let value = self.value(value)?;
                self.arith(op, held, value, slot)?
            }
        };
        match location {
            Location::Indexed(element) => {
                let site = element.site.filter(|_| op.is_none());
                self.emit(Op::Store(Box::new(Element { site, ..element }), value))
            }
            Location::Fixed(_) => Ok(()),
        }
    }

    fn branches(&mut self, branches: &[(Expr, Block)], otherwise: &Block, next: Pc) -> Emitted<()> {
        let site = self.site;
        for (condition, body) in branches {
            let fork = Fork { yes: self.label(), no: self.label() };
            self.site = site;
            self.branch(condition, fork)?;
            self.place(fork.yes);
            self.block(body, next)?;
            self.place(fork.no);
        }
        self.block(otherwise, next)
    }

    /// `barred` is the weight or score of an arm whose guard fails.
    fn choice(
        &mut self,
        arms: &[Arm],
        barred: Value,
        op: fn(Box<Choice>) -> Op,
        next: Pc,
    ) -> Emitted<()> {
        let site = self.site;
        let weights = self.free;
        let labels = self.scoped(|emitter| {
            let weigh = |arm| emitter.weigh(arm, barred).map(|live| live.then(|| emitter.label()));
            arms.iter().map(weigh).collect::<Emitted<Vec<_>>>()
        })?;
        let targets = labels.iter().map(|label| label.unwrap_or(next)).collect();
        self.emit_at(site, op(Box::new(Choice { weights, arms: targets, none: next })))?;
        for (arm, label) in arms.iter().zip(labels) {
            if let Some(label) = label {
                self.place(label);
                if let Some(clock) = self.cooldown(arm).and_then(|cooldown| cooldown.own_clock) {
                    let clock = self.layout.variables[clock.0 as usize];
                    self.emit_at(arm.site, Op::Set(clock, Operand::Const(0)))?;
                }
                self.block(&arm.body, next)?;
            }
        }
        Ok(())
    }

    /// Puts an arm's weight in the next scratch word. False if the arm can never be chosen.
    fn weigh(&mut self, arm: &Arm, barred: Value) -> Emitted<bool> {
        let to = self.scratch();
        let done = self.label();
        self.site = arm.site;
        if !matches!(arm.guard, Expr::Const(1)) {
            let fork = Fork { yes: self.label(), no: self.label() };
            self.branch(&arm.guard, fork)?;
            self.place(fork.no);
            self.emit(Op::Set(to, Operand::Const(barred)))?;
            self.jump(done)?;
            self.place(fork.yes);
        }
        let weight = self.scoped(|emitter| emitter.value(&arm.weight))?;
        self.emit(Op::Set(to, weight))?;
        let live = !matches!(weight, Operand::Const(weight) if weight <= barred);
        if let Some(cooldown) = self.cooldown(arm).filter(|_| live) {
            // A cooldown never gives weight to an arm that has none.
            let weighted = self.label();
            let cooled = self.label();
            if !matches!(weight, Operand::Const(_)) {
                let sides = [Operand::Slot(to), Operand::Const(barred)];
                self.compare(arm.site, Compare::Greater, sides, Fork { yes: weighted, no: done })?;
            }
            self.place(weighted);
            self.scoped(|emitter| emitter.cooling(cooldown, Fork { yes: cooled, no: done }))?;
            self.place(cooled);
            self.value_into(to, &cooldown.weight)?;
        }
        self.place(done);
        Ok(live)
    }

    fn cooldown(&self, arm: &Arm) -> Option<&'a Cooldown> {
        arm.cooldown.map(|id| &self.brain.cooldowns[id.0 as usize])
    }

    /// Goes to `fork.yes` if any of the cooldown's clocks is still running.
    fn cooling(&mut self, cooldown: &Cooldown, fork: Fork) -> Emitted<()> {
        // The moves after `of` each have a time of their own. An arm's other clocks share one.
        let shared_time = cooldown.own_clock.map(|_| self.value(&cooldown.time)).transpose()?;
        for &(clock, site) in &cooldown.clocks {
            let clock = Operand::Slot(self.layout.variables[clock.0 as usize]);
            let fork = Fork { no: self.label(), ..fork };
            self.scoped(|emitter| match shared_time {
                Some(time) => emitter.compare(site, Compare::AtMost, [clock, time], fork),
                None => emitter.compare_with(site, Compare::AtMost, clock, &cooldown.time, fork),
            })?;
            self.place(fork.no);
        }
        self.jump(fork.no)
    }

    fn call(&mut self, routine: RoutineId, args: &[Expr], next: Pc) -> Emitted<()> {
        let args = args.iter().map(|arg| self.lasting(arg)).collect::<Emitted<Vec<_>>>()?;
        let expansion = Expansion { routine, args: args.clone(), next, free: self.free };
        if let Some(&written) = self.expansions.get(&expansion) {
            return self.jump(written);
        }
        let start = self.here();
        self.expansion_bytes += expansion.bytes();
        self.expansions.insert(expansion, start);
        let locals = std::mem::replace(&mut self.locals, args);
        let after = std::mem::replace(&mut self.after_routine, next);
        let emitted = self.block(&self.brain.routines[routine.0 as usize], next);
        self.locals = locals;
        self.after_routine = after;
        emitted
    }

    fn template(
        &mut self,
        goal: &Goal,
        life: Option<&Life>,
        optional: bool,
    ) -> Emitted<Box<Template>> {
        let schema = &self.brain.schema;
        let moves = schema.moves().map_or(1, |(of, _)| schema.enums()[of.index()].members.len());
        self.scoped(|emitter| {
            let index = goal.offset.as_ref().map_or(Ok(Operand::Const(0)), |e| emitter.value(e))?;
            let offset = Subscript { index, last: moves as Value - 1, stride: 1 };
            let args =
                goal.args.iter().map(|arg| emitter.value(arg)).collect::<Emitted<Vec<_>>>()?;
            let life = life.map(|life| emitter.value(&life.time).map(|time| (time, life.succeeds)));
            Ok(Box::new(Template {
                first: goal.first,
                offset,
                args: args.as_slice().into(),
                life: life.transpose()?,
                optional,
            }))
        })
    }

    fn watch(&mut self, bits: VarId, member: Option<Value>, on: bool) -> Emitted<()> {
        let first = self.layout.variables[bits.0 as usize];
        if let Some(member) = member {
            let (slot, mask) = Layout::watch_bit(first, member);
            return self.emit(Op::Watch { slot, mask, member: Some(member), on });
        }
        let words = self.brain.variables[bits.0 as usize].initial.len() as u32;
        (0..words).try_for_each(|word| {
            self.emit(Op::Watch { slot: Slot(first.0 + word), mask: !0, member: None, on })
        })
    }
}
