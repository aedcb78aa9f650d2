//! What each name stands for.

use duelist_core::{ActionId, EnumId, Index, Param, Type, Value};

use super::{Checker, Typed};
use crate::{
    ir::{Expr, FunctionId, Home, Role, VarId, Variable},
    syntax::ast::{self, Name},
};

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
    /// A constant that depends on a parameter, with its number.
    Tuned(Type, Value, u32),
    /// One of those two, and the function that divided by zero to work it out.
    Flawed(Box<Binding>, FunctionId),
    Cell {
        ty: Type,
        home: Home,
        indices: Vec<Index>,
        writable: bool,
    },
    Function {
        ty: Type,
        id: FunctionId,
        params: Vec<Param>,
    },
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
            self.declare_enum(&declared.name.text, declared.members.iter());
        }
        if !file.states.is_empty() {
            self.declare_states();
        }
        let globals = file.globals.iter().map(|global| &global.name);
        let routines = file.routines.iter().map(|routine| &routine.name);
        let tabled: Vec<_> = file.tables.iter().flat_map(ast::Table::parameters).collect();
        let names = globals.clone().chain(routines.clone()).chain(tabled);
        self.refuse_twins(names.clone());
        if let Some(name) = names.filter(|_| !file.states.is_empty()).find(|n| n.text == "state") {
            let message = "`state` already names the state that this brain is in".into();
            self.fail::<()>(name.span, message, "choose another name");
        }
        let globals = globals.zip((0..).map(Declaration::Global));
        for (name, declaration) in globals.chain(routines.zip((0..).map(Declaration::Routine))) {
            self.declared.entry(&name.text).or_insert(declaration);
        }
    }

    fn declare_states(&mut self) {
        let states = self.declare_enum("State", self.file.states.iter().map(|state| &state.name));
        self.brain.annotations.states = self.file.states.iter().map(|s| s.name.span).collect();
        let name = "state".into();
        let ty = Type::Enum(states);
        let id = self.add(Variable { name, role: Role::State, ty, index: None, initial: vec![0] });
        let cell = Binding::Cell { ty, home: Home::Variable(id), indices: vec![], writable: false };
        self.declared.insert("state", Declaration::Known(Some(cell)));
    }

    fn declare_enum(
        &mut self,
        name: &str,
        members: impl Iterator<Item = &'a Name> + Clone,
    ) -> EnumId {
        self.refuse_twins(members.clone());
        self.add_enum(name, members.map(|member| member.text.as_str()))
    }

    pub(super) fn add_enum<'m>(
        &mut self,
        name: &str,
        members: impl Iterator<Item = &'m str>,
    ) -> EnumId {
        let id = self.brain.schema.add_enum(name, members);
        self.enums.add(&self.brain.schema.enums()[id.index()]);
        id
    }

    pub(super) fn refuse_twins(&mut self, names: impl Iterator<Item = &'a Name>) {
        let mut names: Vec<_> = names.collect();
        names.sort_by_key(|name| (&name.text, name.span.start));
        for pair in names.windows(2).filter(|pair| pair[0].text == pair[1].text) {
            self.fail_with::<()>(|checker| {
                let message = format!("`{}` is declared twice", pair[1].text);
                let first = checker.source.place(pair[0].span).line;
                let error = checker.source.error(pair[1].span, message);
                error
                    .note(format!("the first is on line {first}"))
                    .help("rename or remove one of them")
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
        if let Some(&id) = self.hidden.get(&role) {
            return id;
        }
        let id = self.add(Variable { name: String::new(), role, ty, index: None, initial });
        self.hidden.insert(role, id);
        id
    }

    /// The time since `action` last started, which is for ever until it does.
    pub(super) fn since(&mut self, action: ActionId) -> VarId {
        self.hidden(Role::Since(action), Type::Time, vec![Value::MAX])
    }

    pub(super) fn members(&self, id: EnumId) -> impl ExactSizeIterator<Item = &str> {
        self.schema().enums()[id.index()].members.iter().map(|member| member.name.as_str())
    }

    pub(super) fn ty(&mut self, name: &Name) -> Option<Type> {
        let plain = Type::NAMED.iter().find(|(known, _)| *known == name.text).map(|&(_, ty)| ty);
        plain.or_else(|| self.enums.find(&name.text).map(Type::Enum)).or_else(|| {
            self.unknown("type", name, |checker| {
                let enums = checker.schema().enums().iter().map(|known| known.name.as_str());
                Type::NAMED.iter().map(|(known, _)| *known).chain(enums).collect()
            })
        })
    }

    pub(super) fn params(&mut self, params: &'a [ast::Typed]) -> Option<Vec<Param>> {
        self.refuse_twins(params.iter().map(|param| &param.name));
        self.each(params, |checker, param| {
            let ty = checker.ty(&param.ty);
            checker.scope.locals.push(&param.name.text, ty);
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
            checker
                .source
                .error(name.span, message)
                .suggest(&name.text, known(checker))
                .coded("undefined-name")
        })
    }

    /// The member of `of` with this name or id.
    pub(super) fn member(&mut self, of: EnumId, name: &Name) -> Option<Value> {
        self.enums.member(of, &name.text).or_else(|| {
            let kind = self.schema().enums()[of.index()].name.to_lowercase();
            self.unknown(&kind, name, |checker| checker.members(of).collect())
        })
    }

    /// The action with this name, or the move with this id.
    pub(super) fn action(&mut self, name: &Name) -> Option<ActionId> {
        self.schema().action(&name.text).or_else(|| {
            if let Some(Declaration::Routine(_)) = self.declared.get(name.text.as_str()) {
                let message = format!("`{}` is a routine, not a move or an action", name.text);
                return self.fail(name.span, message, "to run it, write its name alone");
            }
            let kind = if self.schema().moves().is_some() { "move or action" } else { "action" };
            self.unknown(kind, name, |checker| {
                checker.schema().actions().iter().map(|action| action.name.as_str()).collect()
            })
        })
    }

    pub(super) fn local(&self, name: &str) -> Option<Option<Typed>> {
        let (id, ty) = self.scope.locals.find(name)?;
        Some(ty.map(|ty| Typed { expr: Expr::Local(id), ty }))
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
            let ty = sense.ty;
            let home = Home::Sense(sense.offset);
            let indices = sense.indices.clone();
            return Some(Binding::Cell { ty, home, indices, writable: false });
        }
        let qualified = name.text.split_once('.');
        if let Some((of, member)) = qualified.and_then(|(of, m)| Some((self.enums.find(of)?, m))) {
            let member = self.member(of, &Name { text: member.into(), span: name.span })?;
            return Some(Binding::Const(Type::Enum(of), member));
        }
        self.lone_member(name)
    }

    fn lone_member(&mut self, name: &Name) -> Option<Binding> {
        let text = &name.text;
        match self.enums.owners(text) {
            Some((of, None)) => Some(Binding::Const(Type::Enum(of), self.member(of, name)?)),
            Some((first, Some(second))) => {
                let [first, second] =
                    [first, second].map(|of| &self.schema().enums()[of.index()].name);
                let message =
                    format!("both `{first}` and `{second}` have a member called `{text}`");
                self.fail(
                    name.span,
                    message,
                    format!("write `{first}.{text}` or `{second}.{text}`"),
                )
            }
            None if self.declared.contains_key(text.as_str()) => self.fail(
                name.span,
                format!("`{text}` is a routine, and has no value"),
                "a top-level `let` can name a calculation",
            ),
            None if super::call::BUILTINS.contains(&text.as_str()) => self.fail(
                name.span,
                format!("`{text}` is a function, and needs its arguments"),
                super::call::usage(text),
            ),
            None => self.unknown("sense or variable", name, Checker::value_names),
        }
    }

    fn value_names(&self) -> Vec<&str> {
        let senses = self.schema().senses().iter().map(|sense| sense.name.as_str());
        let locals = self.scope.locals.names();
        let mut declared: Vec<_> = self.declared.keys().copied().collect();
        declared.retain(|name| self.has_value(name));
        declared.sort_unstable();
        let members = self.schema().enums().iter().flat_map(|of| &of.members);
        let members = members.map(|member| member.name.as_str());
        locals.chain(declared).chain(senses).chain(super::call::BUILTINS).chain(members).collect()
    }
}
