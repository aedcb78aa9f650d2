//! Registers goals, and queues them.

use super::{
    machine::{Context, Machine},
    story::Event,
    tables::{Key, TableId},
    value::{Atom, Value, Values},
};
use crate::{
    catalogue::{Deed, Native, SAFE_STEPS},
    inventory::{AnimationKind, What},
};
use duelist_worlds::ring::Link;

/// The ways to dodge, in the order in which the games number their animations.
const DIRECTIONS: [&str; 4] = ["AI_DIR_TYPE_F", "AI_DIR_TYPE_B", "AI_DIR_TYPE_L", "AI_DIR_TYPE_R"];

/// The first of each run of four dodges that the games have.
const DODGES: [u32; 3] = [700, 5200, 6000];

/// A goal that is written in Lua.
#[derive(Clone, Copy)]
pub(super) struct Goal<'a> {
    pub id: Atom<'a>,
    pub callbacks: Callbacks<'a>,
    pub is_scripts: bool,
    /// Its callbacks have been run, or put down to be.
    pub is_reached: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Callbacks<'a> {
    Table(TableId),
    /// Globals such as `<prefix>_Activate`.
    Prefix(&'a str),
}

/// A call that the game will make.
#[derive(Clone, PartialEq)]
pub(super) struct Job<'a> {
    pub callee: Value<'a>,
    pub args: Values<'a>,
    pub context: Context<'a>,
}

impl<'a> Machine<'a> {
    pub(super) fn register_table(&mut self, id: Value<'a>) -> Value<'a> {
        let table = self.new_table();
        let global = self.cell(TableId::GLOBALS, Key::Text("Goal"));
        self.store.set(global, Atom::Table(table).into());
        self.register(&id, Callbacks::Table(table));
        Value::NIL
    }

    pub(super) fn register_prefix(&mut self, id: Value<'a>, name: &Value<'a>) -> Value<'a> {
        name.as_text().into_iter().for_each(|name| self.register(&id, Callbacks::Prefix(name)));
        Value::NIL
    }

    fn register(&mut self, id: &Value<'a>, callbacks: Callbacks<'a>) {
        let id = id.atoms().next().unwrap_or(Atom::Unknown);
        let is_scripts = self.in_script();
        self.record.has_goal |= is_scripts;
        self.goals.push(Goal { id, callbacks, is_scripts, is_reached: false });
    }

    /// Each callback of a goal: its kind, the function and its arguments.
    pub(super) fn callbacks(
        &mut self,
        goal: Callbacks<'a>,
    ) -> Vec<(&'a str, Value<'a>, Values<'a>)> {
        let (table, prefix, mut known) = match goal {
            Callbacks::Table(table) => (table, None, vec![Atom::Table(table).into()]),
            Callbacks::Prefix(prefix) => (TableId::GLOBALS, Some(prefix), vec![]),
        };
        known.extend([Atom::Ai, Atom::Goal].map(Value::from));
        let fields = self.table(table).fields.range(Key::Text(prefix.unwrap_or(""))..);
        let named = fields.map_while(|(key, &cell)| match *key {
            Key::Text(name) => Some((name.strip_prefix(prefix.unwrap_or(""))?, cell)),
            Key::Index(_) => None,
        });
        let found: Vec<_> = named.collect();
        self.store.steps += found.len();
        let callbacks = found.into_iter().filter_map(|(name, cell)| {
            let kind = match prefix {
                // A goal in the older style has no `Initialize`.
                Some(_) => callback_kind(name.strip_prefix('_').filter(|&it| it != "Initialize")?)?,
                None => callback_kind(name)?,
            };
            let args = Values { known: known.clone(), is_open: true };
            Some((kind, self.store.get(cell).clone(), args))
        });
        callbacks.collect()
    }

    /// Notes a call that will be made on behalf of what is running now.
    fn put_off(&mut self, callee: Value<'a>, args: Values<'a>, params: Values<'a>) {
        self.store.steps += 1 + self.context.calls.len();
        self.jobs.push(Job { callee, args, context: Context { params, ..self.context.clone() } });
    }

    pub(super) fn param(&self, index: &Value<'a>) -> Value<'a> {
        let Some(index) = index.as_number() else { return Value::ANY_NUMBER };
        let stored = |atom| match atom {
            Atom::Nil => Value::number(0.0),
            Atom::Unknown => Value::ANY_NUMBER,
            Atom::Bool(truth) => Value::number(u8::from(truth).into()).with(&atom.into()),
            _ => atom.into(),
        };
        let given = self.context.params.get(index as usize);
        given.atoms().fold(Value::Never, |sum, atom| sum.with(&stored(atom)))
    }

    /// `AddSubGoal(id, life, ...)`
    pub(super) fn queue(&mut self, args: &Values<'a>) -> Value<'a> {
        self.store.tell(Event::Queued);
        let mut params = args.after(2);
        params.known.iter_mut().for_each(|param| *param = self.store.plain(param).clone());
        for id in args.get(0).atoms() {
            let native = if let Atom::Named(name) = id { Native::named(name) } else { None };
            match (native, id) {
                (Some(native), _) => self.queue_native(native, &params),
                _ if !self.context.is_live => {}
                (None, Atom::Named("GOAL_COMMON_If")) => self.queue_branch(&params),
                (None, _) => self.queue_scripted(id, &params),
            }
        }
        Atom::Goal.into()
    }

    fn queue_branch(&mut self, params: &Values<'a>) {
        let fields =
            self.table(TableId::GLOBALS).fields.range(Key::Text("OnIf_")..Key::Text("OnIf`"));
        for callee in fields.map(|(_, &cell)| self.store.get(cell).clone()).collect::<Vec<_>>() {
            let known = vec![Atom::Ai.into(), Atom::Goal.into(), params.get(0)];
            self.put_off(callee, Values { known, is_open: false }, params.clone());
        }
    }

    fn queue_scripted(&mut self, id: Atom<'a>, params: &Values<'a>) {
        let is_built_in = matches!(id, Atom::Named(name) if self.scope.library.has_goal(name));
        self.store.steps += self.goals.len();
        let mut matching = (0..self.goals.len()).filter(|&at| self.goals[at].id == id);
        let Some(at) = (if is_built_in { matching.next() } else { matching.next_back() }) else {
            // An id that was computed may be that of any attack.
            if matches!(id, Atom::Unknown | Atom::Number(_)) {
                self.note_play(Deed::Attack(Link::Solo), &params.get(0), |_| AnimationKind::Attack);
            }
            return;
        };
        self.goals[at].is_reached = true;
        for (kind, callee, args) in self.callbacks(self.goals[at].callbacks) {
            self.put_off(callee, args, params.clone());
            if let Some(job) = self.jobs.last_mut().filter(|_| kind.starts_with("Interrupt")) {
                job.context.callback = kind;
                job.context.act = None;
            }
        }
    }

    fn queue_native(&mut self, native: &Native, params: &Values<'a>) {
        let param = |name| match native.position(name) {
            Some(at) => params.get(at),
            None => native.fixed(name).map_or(Value::NIL, Value::number),
        };
        match native.deed {
            Deed::Attack(_) => {
                self.note_play(native.deed, &param("anim"), |_| AnimationKind::Attack)
            }
            Deed::Step => {
                let named = DIRECTIONS.map(|name| self.scope.constant(name));
                let given =
                    named.iter().position(|&it| it.is_some() && it == param("dir").as_number());
                self.note_play(native.deed, &param("anim"), |animation| dodge(animation, given));
            }
            Deed::SafeStep => {
                for (way, animation, _) in SAFE_STEPS {
                    if param(way).hull().is_none_or(|priority| priority.high >= 0.0) {
                        let id = Value::number(animation.into());
                        self.note_play(native.deed, &id, |animation| dodge(animation, None));
                    }
                }
            }
            deed => self.note_deed(What::Queues(deed, None)),
        }
    }
}

/// A dodge goes the way that its id says, or else the way that the script checks for room.
fn dodge(animation: u32, checked: Option<usize>) -> AnimationKind {
    let mut ways = DODGES.into_iter().filter_map(|first| animation.checked_sub(first));
    let way = ways.find(|&way| way < 4).map(|way| way as usize).or(checked).unwrap_or(1);
    AnimationKind::Step { bearing: SAFE_STEPS[way].2 as i16 }
}

fn callback_kind(name: &str) -> Option<&str> {
    match name {
        "Initialize" | "Activate" | "Update" | "Terminate" | "Interrupt" => Some(name),
        "Interupt" => Some("Interrupt"),
        _ => name.starts_with("Interrupt_").then_some(name),
    }
}
