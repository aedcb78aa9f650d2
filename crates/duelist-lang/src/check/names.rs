//! What each name stands for.

use duelist_core::{ActionId, EnumId, Index, Param, Type, Value};

use super::{Checker, Typed};
use crate::{
    ir::{Expr, FunctionId, Home, LocalId, Role, VarId, Variable},
    syntax::ast::{self, Name},
};

const TYPES: [(&str, Type); 7] = [
    ("bool", Type::Bool),
    ("int", Type::Int),
    ("number", Type::Number),
    ("percent", Type::Percent),
    ("length", Type::Length),
    ("angle", Type::Angle),
    ("time", Type::Time),
];

#[derive(Clone, Debug)]
pub(super) enum Declaration {
    /// A position in `file.globals`.
    Global(usize),
    /// A position in `file.routines`.
    Routine(usize),
    /// A table's column, or `state`. `None` if it has an error.
    Known(Option<Binding>),
}

#[derive(Clone, Debug)]
pub(super) enum Progress<T> {
    Waiting,
    Checking,
    Done(Option<T>),
}

/// Something that has a value.
#[derive(Clone, Debug)]
pub(super) enum Binding {
    Const(Type, Value),
    Cell { ty: Type, home: Home, indices: Vec<Index>, writable: bool },
    Function { ty: Type, id: FunctionId, params: Vec<Param> },
}

impl<'a> Checker<'a> {
    pub(super) fn declare_all(&mut self) {
        let file = self.file;
        self.refuse_twins(file.enums.iter().map(|declared| &declared.name));
        for declared in &file.enums {
            if declared.members.is_empty() {
                let message = format!("the enum `{}` is empty", declared.name.text);
                self.fail::<()>(declared.name.span, message, "give it at least one member");
            }
            self.add_enum(&declared.name.text, declared.members.iter());
        }
        if !file.states.is_empty() {
            self.declare_states();
        }
        let globals = file.globals.iter().map(|global| &global.name);
        let routines = file.routines.iter().map(|routine| &routine.name);
        let tabled = file.tables.iter().flat_map(ast::Table::parameters);
        self.refuse_twins(globals.clone().chain(routines.clone()).chain(tabled));
        let globals = globals.zip((0..).map(Declaration::Global));
        for (name, declaration) in globals.chain(routines.zip((0..).map(Declaration::Routine))) {
            self.declared.entry(&name.text).or_insert(declaration);
        }
    }

    fn declare_states(&mut self) {
        let states = self.add_enum("State", self.file.states.iter().map(|state| &state.name));
        let (name, ty) = ("state".into(), Type::Enum(states));
        let id = self.add(Variable { name, role: Role::State, ty, index: None, initial: vec![0] });
        let cell = Binding::Cell { ty, home: Home::Variable(id), indices: vec![], writable: false };
        self.declared.insert("state", Declaration::Known(Some(cell)));
    }

    fn add_enum(&mut self, name: &str, members: impl Iterator<Item = &'a Name> + Clone) -> EnumId {
        self.refuse_twins(members.clone());
        self.brain.schema.add_enum(name, members.map(|member| member.text.as_str()))
    }

    pub(super) fn refuse_twins(&mut self, names: impl Iterator<Item = &'a Name>) {
        let mut names: Vec<_> = names.collect();
        names.sort_by_key(|name| (&name.text, name.span.start));
        for pair in names.windows(2).filter(|pair| pair[0].text == pair[1].text) {
            self.fail_with::<()>(|checker| {
                let message = format!("`{}` is declared twice", pair[1].text);
                let first = checker.source.place(pair[0].span).line;
                checker.source.error(pair[1].span, message).help(format!("see also line {first}"))
            });
        }
    }

    pub(super) fn add(&mut self, variable: Variable) -> VarId {
        if let (Role::State, Type::Enum(states)) = (variable.role, variable.ty) {
            self.brain.state_names = self.members(states).map(String::from).collect();
        }
        self.brain.variables.push(variable);
        VarId(self.brain.variables.len() as u32 - 1)
    }

    /// The one variable with a role that the brain does not declare, added on first use.
    pub(super) fn hidden(&mut self, role: Role, ty: Type, initial: Vec<Value>) -> VarId {
        match self.brain.variables.iter().rposition(|variable| variable.role == role) {
            Some(at) => VarId(at as u32),
            None => self.add(Variable { name: String::new(), role, ty, index: None, initial }),
        }
    }

    /// The time since `action` last started, which is for ever until it does.
    pub(super) fn since(&mut self, action: ActionId) -> Expr {
        Expr::variable(self.hidden(Role::Since(action), Type::Time, vec![Value::MAX]))
    }

    pub(super) fn members(&self, id: EnumId) -> impl Iterator<Item = &str> {
        self.schema().enums()[id.index()].members.iter().map(|member| member.name.as_str())
    }

    pub(super) fn find_enum(&self, name: &str) -> Option<EnumId> {
        let enums = self.schema().enums();
        let exact = enums.iter().rposition(|known| known.name == name);
        let any_case = || enums.iter().rposition(|known| known.name.eq_ignore_ascii_case(name));
        exact.or_else(any_case).map(|at| EnumId(at as u32))
    }

    pub(super) fn ty(&mut self, name: &Name) -> Option<Type> {
        let plain = TYPES.iter().find(|(known, _)| *known == name.text).map(|&(_, ty)| ty);
        plain.or_else(|| self.find_enum(&name.text).map(Type::Enum)).or_else(|| {
            self.unknown("type", name, |checker| {
                let enums = checker.schema().enums().iter().map(|known| known.name.as_str());
                TYPES.iter().map(|(known, _)| *known).chain(enums).collect()
            })
        })
    }

    pub(super) fn params(&mut self, params: &'a [ast::Typed]) -> Option<Vec<Param>> {
        self.refuse_twins(params.iter().map(|param| &param.name));
        self.each(params, |checker, param| {
            let ty = checker.ty(&param.ty);
            checker.scope.locals.push((&param.name.text, ty));
            Some(Param::required(&param.name.text, ty?))
        })
    }

    /// Reports that no `kind` of thing has this name.
    pub(super) fn unknown<T>(
        &mut self,
        kind: &str,
        name: &Name,
        known: impl for<'c> FnOnce(&'c Checker<'a>) -> Vec<&'c str>,
    ) -> Option<T> {
        self.fail_with(|checker| {
            let message = format!("no {kind} is called `{}`", name.text);
            checker.source.error(name.span, message).suggest(&name.text, known(checker))
        })
    }

    /// The member of `of` with this name or id.
    pub(super) fn member(&mut self, of: EnumId, name: &Name) -> Option<Value> {
        let found = &self.schema().enums()[of.index()];
        let kind = found.name.to_lowercase();
        found.find(&name.text).or_else(|| self.unknown(&kind, name, |c| c.members(of).collect()))
    }

    /// The action with this name, or the move with this id.
    pub(super) fn action(&mut self, name: &Name) -> Option<ActionId> {
        self.schema().action(&name.text).or_else(|| {
            let kind = if self.schema().moves().is_some() { "move or action" } else { "action" };
            self.unknown(kind, name, |checker| {
                checker.schema().actions().iter().map(|action| action.name.as_str()).collect()
            })
        })
    }

    pub(super) fn local(&self, name: &str) -> Option<Option<Typed>> {
        let at = self.scope.locals.iter().rposition(|(local, _)| *local == name)?;
        Some(self.scope.locals[at].1.map(|ty| Typed { expr: Expr::Local(LocalId(at as u32)), ty }))
    }

    /// Whether the name has a value of its own, whatever type is expected of it.
    pub(super) fn has_value(&self, name: &str) -> bool {
        match self.declared.get(name) {
            _ if self.local(name).is_some() => true,
            Some(Declaration::Global(_) | Declaration::Known(_)) => true,
            Some(Declaration::Routine(_)) | None => self.schema().sense(name).is_some(),
        }
    }

    /// A global, a sense, or a member of whichever enum has one by this name.
    pub(super) fn binding(&mut self, name: &Name) -> Option<Binding> {
        match self.declared.get(name.text.as_str()) {
            Some(&Declaration::Global(at)) => return self.global(at, name),
            Some(Declaration::Known(binding)) => return binding.clone(),
            Some(Declaration::Routine(_)) | None => {}
        }
        if let Some(sense) = self.schema().sense(&name.text) {
            let (ty, home, indices) = (sense.ty, Home::Sense(sense.offset), sense.indices.clone());
            return Some(Binding::Cell { ty, home, indices, writable: false });
        }
        let qualified = name.text.split_once('.');
        if let Some((of, member)) = qualified.and_then(|(of, m)| Some((self.find_enum(of)?, m))) {
            let member = self.member(of, &Name { text: member.into(), span: name.span })?;
            return Some(Binding::Const(Type::Enum(of), member));
        }
        self.lone_member(name)
    }

    fn lone_member(&mut self, name: &Name) -> Option<Binding> {
        let enums = (0..).map(EnumId).zip(self.schema().enums());
        let found: Vec<_> = enums
            .filter_map(|(id, of)| Some((id, of.name.clone(), of.find(&name.text)?)))
            .collect();
        let text = &name.text;
        match found.as_slice() {
            [(id, _, member)] => Some(Binding::Const(Type::Enum(*id), *member)),
            [(_, first, _), (_, second, _), ..] => self.fail(
                name.span,
                format!("both `{first}` and `{second}` have a member called `{text}`"),
                format!("write `{first}.{text}` or `{second}.{text}`"),
            ),
            [] if self.declared.contains_key(text.as_str()) => self.fail(
                name.span,
                format!("`{text}` is a routine, and has no value"),
                "a top-level `let` can name a calculation",
            ),
            [] => self.unknown("sense or variable", name, Checker::value_names),
        }
    }

    fn value_names(&self) -> Vec<&str> {
        let senses = self.schema().senses().iter().map(|sense| sense.name.as_str());
        let locals = self.scope.locals.iter().map(|(name, _)| *name);
        let mut declared: Vec<_> = self.declared.keys().copied().collect();
        declared.retain(|name| self.has_value(name));
        declared.sort_unstable();
        let members = self.schema().enums().iter().flat_map(|of| &of.members);
        let members = members.map(|member| member.name.as_str());
        locals.chain(declared).chain(senses).chain(super::call::BUILTINS).chain(members).collect()
    }
}
