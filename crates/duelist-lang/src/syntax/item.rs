//! Parses declarations and states.

use duelist_core::ScopeKind;

use super::{
    ast::{
        Behaviour, Enum, File, Global, GlobalKind, Handler, Routine, Rule, Scope, State, Table,
        Typed,
    },
    parser::{Parsed, Parser, trimmed},
    stmt::STATEMENTS,
    token::Kind,
};

pub(super) const DECLARATIONS: [&str; 10] =
    ["param", "let", "var", "countdown", "stopwatch", "enum", "state", "act", "routine", "goals"];
pub(super) const BEHAVIOURS: [&str; 7] =
    ["when", "otherwise", "on", "plan", "frame", "enter", "exit"];

/// Every scope in a state has the state's name in its title, so a longer name is cut to this.
const TITLED_CHARS: usize = 60;

const IN_A_BLOCK: &str = "a statement belongs in a block, such as `plan { ... }`";

impl Parser<'_> {
    pub(super) fn file(&mut self) -> File {
        let mut file = File::default();
        if self.eat("world") {
            file.world = self.line(";", |parser| parser.name("a world's name")).unwrap_or_default();
        } else {
            let help = "a brain starts by naming its world, as in `world ring`";
            let error = self.expected("`world`").help(help);
            if DECLARATIONS.contains(&self.text(0)) || BEHAVIOURS.contains(&self.text(0)) {
                self.errors.push(error);
            } else {
                self.line(";", |_| Err::<(), _>(error));
            }
        }
        while !self.at_end() {
            self.line(";", |parser| parser.item(&mut file));
        }
        file.globals.shrink_to_fit();
        file.routines.shrink_to_fit();
        file.states.shrink_to_fit();
        file.always.rules.shrink_to_fit();
        file.always.handlers.shrink_to_fit();
        File { scopes: trimmed(std::mem::take(&mut self.scopes)), ..file }
    }

    /// Parses something that a trace should know by name, perhaps within `state`.
    fn scope<T>(
        &mut self,
        state: Option<&str>,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let start = self.peek().span;
        let [word, name] = [0, 1].map(|ahead| self.text(ahead));
        let pattern =
            if self.text(2) == "(" { format!("({})", self.text(3)) } else { String::new() };
        let (kind, title) = match word {
            "let" => (ScopeKind::Value, format!("let {name}")),
            "act" | "routine" => (ScopeKind::Routine, format!("{word} {name}")),
            "on" => (ScopeKind::Handler, format!("the handler on {name}{pattern}")),
            "when" | "otherwise" => (ScopeKind::Rule, "a rule".into()),
            "enter" | "exit" => (ScopeKind::Threshold, format!("the {word} block")),
            "frame" => (ScopeKind::Block, "the frame block".into()),
            _ => (ScopeKind::Block, format!("the {word}")),
        };
        let title =
            state.map_or(title.clone(), |state| format!("{title} of {state:.TITLED_CHARS$}"));
        let parsed = parse(self)?;
        self.scopes.push(Scope { kind, title, span: self.since(start) });
        Ok(parsed)
    }

    fn item(&mut self, file: &mut File) -> Parsed<()> {
        match self.text(0) {
            "param" if self.text(4) == "from" => file.tables.push(self.table()?),
            "param" => file.globals.push(self.global(GlobalKind::Param)?),
            "let" => file.globals.push(self.scope(None, |p| p.global(GlobalKind::Let))?),
            "var" => file.globals.push(self.global(GlobalKind::Var)?),
            "countdown" => file.globals.push(self.global(GlobalKind::Countdown)?),
            "stopwatch" => file.globals.push(self.global(GlobalKind::Stopwatch)?),
            "state" if matches!(self.text(2), ":" | "=") => {
                file.globals.push(self.global(GlobalKind::State)?);
            }
            "state" => file.states.push(self.state()?),
            "enum" => file.enums.push(self.enumeration()?),
            "act" | "routine" => file.routines.push(self.scope(None, Self::routine)?),
            "goals" if file.goals.is_some() => {
                let error = self.source.error(self.peek().span, "this is a second `goals`");
                return Err(error.help("a brain has one goal queue; remove one of the two"));
            }
            "goals" => file.goals = self.after_keyword(Self::expr).map(Some)?,
            "exit" => {
                let error = self.source.error(self.peek().span, "`exit` belongs inside a state");
                return Err(
                    error.help("move it into a `state` block; it runs when that state is left")
                );
            }
            word if BEHAVIOURS.contains(&word) => {
                self.scope(None, |p| p.behaviour(&mut file.always))?
            }
            word if STATEMENTS.contains(&word) => {
                return Err(self.expected("a declaration").help(IN_A_BLOCK));
            }
            word => {
                let known = DECLARATIONS.iter().chain(&BEHAVIOURS);
                return Err(self.expected("a declaration").suggest(word, known));
            }
        }
        Ok(())
    }

    pub(super) fn after_keyword<T>(&mut self, parse: fn(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.bump();
        parse(self)
    }

    fn global(&mut self, kind: GlobalKind) -> Parsed<Global> {
        let name = self.after_keyword(Self::new_name)?;
        let index = self.goes_on("[").then(|| self.brackets(["[", "]"], Self::expr)).transpose()?;
        let params =
            if kind == GlobalKind::Let && index.is_none() { self.params()? } else { vec![] };
        let ty = self.after(":", |parser| parser.name("a type"))?;
        let value = self.after("=", Self::expr)?;
        if value.is_none() && !matches!(kind, GlobalKind::Countdown | GlobalKind::Stopwatch) {
            let error = self.source.error(name.span, format!("`{}` needs a value", name.text));
            return Err(error.help(format!("write `{} = ...`", name.text)));
        }
        Ok(Global { kind, name, index, params, ty, value })
    }

    fn table(&mut self) -> Parsed<Table> {
        let name = self.after_keyword(Self::new_name)?;
        self.expect("=")?;
        let row = self.take();
        self.expect("from")?;
        if self.peek().kind != Kind::Text {
            return Err(self.expected("a file's name in quotes"));
        }
        let path = self.take();
        let columns = self.braces(",", Self::typed_names)?.into_iter().flatten().collect();
        Ok(Table { name, row, path, columns })
    }

    /// `a, b: type`
    fn typed_names(&mut self) -> Parsed<Vec<Typed>> {
        let mut names = vec![self.new_name()?];
        while self.eat(",") {
            names.push(self.new_name()?);
        }
        self.expect(":").map_err(|error| error.help("give the type, as in `gap: length`"))?;
        let ty = self.name("a type")?;
        Ok(names.into_iter().map(|name| Typed { name, ty: ty.clone() }).collect())
    }

    fn params(&mut self) -> Parsed<Vec<Typed>> {
        match self.goes_on("(") {
            true => {
                let groups = self.list(["(", ")"], Self::typed_names)?;
                Ok(trimmed(groups.into_iter().flatten().collect()))
            }
            false => Ok(Vec::new()),
        }
    }

    fn enumeration(&mut self) -> Parsed<Enum> {
        let name = self.after_keyword(Self::new_name)?;
        Ok(Enum { name, members: self.braces(",", Self::new_name)? })
    }

    fn routine(&mut self) -> Parsed<Routine> {
        let is_act = self.text(0) == "act";
        let name = self.after_keyword(Self::new_name)?;
        Ok(Routine { is_act, name, params: self.params()?, body: self.block()? })
    }

    fn state(&mut self) -> Parsed<State> {
        let name = self.after_keyword(Self::new_name)?;
        let mut behaviour = Behaviour::default();
        self.braces(";", |parser| parser.scope(Some(&name.text), |p| p.behaviour(&mut behaviour)))?;
        behaviour.rules = trimmed(behaviour.rules);
        behaviour.handlers = trimmed(behaviour.handlers);
        Ok(State { name, behaviour })
    }

    fn behaviour(&mut self, behaviour: &mut Behaviour) -> Parsed<()> {
        let word = self.text(0);
        let block = match word {
            "when" | "otherwise" => return self.rule().map(|rule| behaviour.rules.push(rule)),
            "on" => return self.handler().map(|handler| behaviour.handlers.push(handler)),
            "plan" => &mut behaviour.plan,
            "frame" => &mut behaviour.frame,
            "enter" => &mut behaviour.enter,
            "exit" => &mut behaviour.exit,
            _ => {
                let error = self.expected("a rule, a handler or a block");
                return Err(match word {
                    _ if DECLARATIONS.contains(&word) => error.help("declare it outside the state"),
                    _ if STATEMENTS.contains(&word) => error.help(IN_A_BLOCK),
                    _ => error.suggest(word, BEHAVIOURS),
                });
            }
        };
        if block.is_some() {
            let error = self.source.error(self.peek().span, format!("this is a second `{word}`"));
            return Err(error.help("join the two into one"));
        }
        *block = Some(self.after_keyword(Self::block)?);
        Ok(())
    }

    fn rule(&mut self) -> Parsed<Rule> {
        let start = self.peek().span;
        let condition = match self.eat("otherwise") {
            true => None,
            false => Some(self.after_keyword(Self::condition)?),
        };
        self.expect("->").map_err(|error| error.help("a rule reads `when CONDITION -> State`"))?;
        let target = if self.eat("stay") { None } else { Some(self.name("a state or `stay`")?) };
        let span = self.since(start);
        let body = if self.goes_on("{") { self.block()? } else { Vec::new() };
        Ok(Rule { condition, target, body, span })
    }

    fn handler(&mut self) -> Parsed<Handler> {
        let start = self.bump();
        let event = self.name("an event")?;
        let pattern = self
            .goes_on("(")
            .then(|| self.brackets(["(", ")"], |parser| parser.name_or_id("a name")))
            .transpose()?;
        let guard = self.after("if", Self::condition)?;
        Ok(Handler { event, pattern, guard, span: self.since(start), body: self.block()? })
    }
}
