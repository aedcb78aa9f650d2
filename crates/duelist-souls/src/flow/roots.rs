//! Loads the files, and makes each call that the game would.

use std::collections::HashSet;

use super::{
    call::ClosureId,
    goals::Job,
    machine::{Context, Frame, Machine},
    record::Record,
    store::Cell,
    tables::{Key, TableId},
    value::{Atom, Value, Values},
};
use crate::syntax::{Chunk, FunctionId, Node};

/// How often the callbacks are run in search of all that they can leave for each other.
const MAX_PASSES: usize = 4;

impl<'a> Machine<'a> {
    /// Says whether every way was followed.
    pub(super) fn explore(&mut self) -> bool {
        let library = self.scope.library.files().iter();
        library.chain(self.common_files()).chain([self.script]).for_each(|file| self.load(file));
        self.loosen_globals();
        let loaded = self.record.clone();
        let horizon = self.store.horizon();
        let jobs = std::mem::take(&mut self.jobs);
        let is_settled = (0..MAX_PASSES).any(|_| {
            self.begin_pass(loaded.clone());
            self.jobs.clone_from(&jobs);
            !self.run_goals(horizon)
        });
        self.run_the_rest(horizon);
        self.run_dead_branches();
        is_settled && !self.is_spent() && !self.record.is_cut_short
    }

    /// The user's files that the script needs, each after those that it needs.
    fn common_files(&self) -> Vec<&'a Chunk> {
        let scope = self.scope;
        let mut files = vec![self.script];
        let mut next = 0;
        let mut asked = HashSet::new();
        while let Some(&file) = files.get(next).filter(|_| scope.common.is_some()) {
            file.each(|node| {
                let Node::Expr(expr) = node else { return };
                let Some(name) = expr.as_global().filter(|&name| asked.insert(name)) else {
                    return;
                };
                for needed in
                    scope.file_defining(name).into_iter().chain(scope.file_registering(name))
                {
                    if !files.iter().any(|&file| std::ptr::eq(file, needed)) {
                        files.push(needed);
                    }
                }
            });
            next += 1;
        }
        files.into_iter().skip(1).rev().collect()
    }

    /// Whether the running file is one of the user's, and may not redefine this global.
    pub(super) fn is_protected(&self, name: &str) -> bool {
        let is_users = !self.in_script() && !self.scope.library.owns(self.frame.chunk);
        is_users && (self.scope.library.defines(name) || self.scope.constant(name).is_some())
    }

    fn load(&mut self, file: &'a Chunk) {
        self.frame = Frame::new(file, vec![], self.store.mark());
        self.context.is_live = true;
        if !self.run(&file.body().stmts) {
            let paths = self.frame.exits.drain(..).map(|exit| exit.path).collect();
            self.store.rejoin(self.frame.entry, paths);
        }
    }

    /// Any global that a function assigns may hold anything when a callback begins. A later pass
    /// would find that out, but nearly every script has one.
    fn loosen_globals(&mut self) {
        let script = self.script;
        let mut names = HashSet::new();
        for (id, _) in script.functions().filter(|(_, it)| it.parent == Some(FunctionId::MAIN)) {
            script.walk(Node::Function(id), &mut |node| {
                if let Node::Target(target) = node {
                    names.extend(target.as_global().map(|name| &**name));
                }
                !matches!(node, Node::Expr(_))
            });
        }
        let mut names = Vec::from_iter(names);
        names.sort_unstable();
        for name in names {
            let cell = self.cell(TableId::GLOBALS, Key::Text(name));
            self.admit(cell, &Value::UNKNOWN);
        }
    }

    fn begin_pass(&mut self, loaded: Record) {
        self.record = loaded;
        self.goals.iter_mut().for_each(|goal| goal.is_reached = false);
    }

    /// Runs the callbacks of each of the script's goals that no earlier one queues. Says whether
    /// they leave something new in a cell that is older than `horizon`.
    fn run_goals(&mut self, horizon: Cell) -> bool {
        let mut has_grown = self.run_jobs(horizon);
        for at in 0..self.goals.len() {
            let goal = self.goals[at];
            if goal.is_scripts && !goal.is_reached {
                for (kind, callee, args) in self.callbacks(goal.callbacks) {
                    has_grown |= self.run_root(kind, callee, args, true, horizon);
                }
            }
        }
        has_grown
    }

    /// Runs each function that nothing has called. The game may call it if the script has no goal
    /// or makes a call that could not be followed.
    fn run_the_rest(&mut self, horizon: Cell) {
        let is_live = self.record.calls_blindly || !self.record.has_goal;
        let mut made = vec![None; self.script.functions().len()];
        for (at, closure) in
            self.closures.iter().enumerate().filter(|it| self.is_script(it.1.chunk))
        {
            made[closure.function.0 as usize] = Some(ClosureId(at as u32));
        }
        for (id, function) in self.script.functions().skip(1) {
            let is_done = !self.record.calls_blindly && self.record.entered.contains_key(&id);
            if !is_done && !self.is_spent() {
                self.frame = Frame::new(self.script, vec![], self.store.mark());
                let made = made[id.0 as usize].map(|closure| Atom::Closure(closure).into());
                let callee = made.unwrap_or_else(|| self.closure(id));
                let name = function.name.as_deref().unwrap_or("a function");
                self.run_root(name, callee, Values::UNKNOWN, is_live, horizon);
            }
        }
    }

    /// A branch that is never taken has faults of its own, which show when it is brought back.
    fn run_dead_branches(&mut self) {
        let mut done = HashSet::new();
        while let Some((span, body)) = self.skipped.pop() {
            if matches!(self.record.branches.get(&span), Some(Some(_))) && done.insert(span) {
                let mark = self.store.mark();
                self.begin_callback(Context::default());
                self.frame = Frame::new(self.script, vec![], mark);
                self.run(&body.stmts);
                self.store.undo(mark);
            }
        }
    }

    fn begin_callback(&mut self, context: Context<'a>) {
        self.answers.clear();
        self.stored_answers.clear();
        self.context = context;
        self.offer = None;
        self.dawn = self.store.horizon();
    }

    fn run_root(
        &mut self,
        callback: &'a str,
        callee: Value<'a>,
        args: Values<'a>,
        is_live: bool,
        horizon: Cell,
    ) -> bool {
        let root = callee.atoms().find_map(|atom| {
            let Atom::Closure(id) = atom else { return None };
            let closure = self.closure_at(id);
            self.is_script(closure.chunk).then(|| self.script.function(closure.function).span)
        });
        let root = root.unwrap_or_default();
        let params = Values::UNKNOWN;
        let context = Context { root, callback, is_live, params, ..Context::default() };
        self.jobs.push(Job { callee, args, context });
        self.run_jobs(horizon)
    }

    /// A goal that queues itself is run once for each set of parameters.
    fn run_jobs(&mut self, horizon: Cell) -> bool {
        let mut done = Vec::<Job>::new();
        let mut has_grown = false;
        while let Some(job) = self.jobs.pop() {
            self.store.steps += done.len() / 8;
            if !self.is_spent() && !done.iter().any(|earlier| earlier.stands_for(&job)) {
                has_grown |= self.run_job(&job, horizon);
                done.push(job);
            }
        }
        has_grown
    }

    fn run_job(&mut self, job: &Job<'a>, horizon: Cell) -> bool {
        self.begin_callback(job.context.clone());
        let exits = self.dispatch(&job.callee, &job.args, self.store.mark());
        let mut has_grown = false;
        for (cell, value) in exits.into_iter().flat_map(|exit| exit.path.changes) {
            let is_news = !self.store.get(cell).covers(self.store.plain(&value));
            if job.context.is_live && self.store.is_older(cell, horizon) && is_news {
                self.admit(cell, &value);
                self.admit(cell, &Value::UNKNOWN);
                has_grown = true;
            }
        }
        has_grown
    }
}

impl Job<'_> {
    /// Whether `later` would do the same, for the same act, and by the same last call.
    fn stands_for(&self, later: &Self) -> bool {
        let own = &self.context;
        let other = &later.context;
        (own.act, own.calls.last()) == (other.act, other.calls.last())
            && (&self.callee, &self.args, &own.params)
                == (&later.callee, &later.args, &other.params)
    }
}
