//! From a syntax tree to a checked brain: names, types and units.
//!
//! A check that fails reports its error and returns `None`. Whatever depends on it then gives up in
//! silence, so one mistake makes one error.

mod behaviour;
mod call;
mod cooldown;
mod expr;
mod global;
mod lookup;
mod names;
mod orders;
mod param;
mod ranges;
mod stmt;
mod transitions;
mod units;

use std::collections::{BTreeMap, HashMap, HashSet};

use duelist_core::{ActId, ActionId, OutcomeId, Place, Schema, Site, StateId, Type};

use crate::{
    Diagnostic, Diagnostics, MAX_NESTING, Setting, Settings, ir,
    source::{Source, Span},
    syntax::ast,
    tree::Lines,
};
use lookup::{Enums, Locals};
use names::{Binding, Declaration, Progress};

/// The most values that a brain declares: one line can ask for a thousand.
const MAX_VALUES: usize = 1_000_000;

/// The most statements and arithmetic operators. One for every two bytes of 8 MiB is within it.
const MAX_PARTS: usize = 4_200_000;

/// The most bytes in the names that go with those values. A saved mind spells out the name of every
/// element, and each parameter lists its choices.
const MAX_NAME_BYTES: usize = 96 << 20;

pub(crate) fn check(
    source: &Source,
    file: &ast::File,
    schema: &Schema,
    settings: &Settings,
) -> Result<ir::CheckedBrain, Diagnostics> {
    if file.world.text != schema.world() {
        let wanted = &file.world.text;
        let given = schema.world();
        let message = format!("this brain is for the world `{wanted}`, but is run in `{given}`");
        let help = format!("run it in `{wanted}`, or write `world {given}`");
        return Err(source.error(file.world.span, message).help(help).coded("invalid").into());
    }
    let mut checker = Checker::new(source, file, schema, settings);
    checker.name_scopes();
    checker.declare_all();
    checker.read_tables();
    checker.resolve_all();
    checker.behaviours();
    checker.time_arms();
    checker.refuse_unknown_settings();
    checker.read_queue_size();
    checker.refuse_endless_transitions();
    checker.errors.or(checker.brain).map_err(|errors| errors.coded("invalid"))
}

struct Checker<'a> {
    source: &'a Source,
    file: &'a ast::File,
    settings: &'a Settings,
    /// The settings of each parameter, in their order.
    settings_by_name: HashMap<&'a str, Vec<&'a Setting>>,
    /// For each column of a table, where the chosen row's cell is.
    cells: HashMap<&'a str, Option<Place>>,
    errors: Diagnostics,
    brain: ir::CheckedBrain,
    /// The brain's own names. They hide the world's, so a new sense never breaks an old brain.
    declared: HashMap<&'a str, Declaration>,
    states: HashMap<&'a str, StateId>,
    /// By position in `file.routines`.
    acts: HashMap<usize, ActId>,
    outcomes: HashMap<&'a str, OutcomeId>,
    enums: Enums,
    /// The variables that the brain uses without declaring them.
    hidden: BTreeMap<ir::Role, ir::VarId>,
    /// The cooldowns with no `of`, by position. They get their clocks when all else is checked.
    untimed: HashMap<u32, cooldown::Untimed>,
    /// For each routine that has been checked, which of its parameters are moves.
    move_params: Vec<Box<[bool]>>,
    lines: Lines,
    /// The site of each kind of mistake, by its line and by the array that it is about.
    mistakes: HashMap<(u32, ir::Mistake, &'a str), Site>,
    /// The rules whose body may `become` another state than their target.
    diverted: HashSet<Site>,
    /// What each of `file.globals` and `file.routines` has come to. Each is checked on first use.
    globals: Vec<Progress<Binding>>,
    routines: Vec<Progress<call::Signature>>,
    scope: Scope<'a>,
    depth: u32,
    values: usize,
    name_bytes: usize,
    parts: usize,
    /// How often a parameter, or something worked out from one, has been declared or read.
    tunings: u32,
    /// A limit has been passed, and nothing more is checked.
    overrun: bool,
}

/// What is known about the block that is being checked.
#[derive(Default)]
struct Scope<'a> {
    locals: Locals<'a>,
    /// The first move that it names, or in a world with no moves the first action.
    first_move: Option<ActionId>,
    /// Where it changes state, if it does.
    becomes: Option<Span>,
}

/// An expression with its type.
struct Typed {
    expr: ir::Expr,
    ty: Type,
}

impl<'a> Checker<'a> {
    fn new(
        source: &'a Source,
        file: &'a ast::File,
        schema: &Schema,
        settings: &'a Settings,
    ) -> Checker<'a> {
        let acts = || file.routines.iter().enumerate().filter(|(_, routine)| routine.is_act);
        let mut brain = ir::CheckedBrain::new(schema.clone());
        brain.acts = acts().map(|(_, act)| act.name.text.to_string()).collect();
        Checker {
            source,
            file,
            settings,
            settings_by_name: param::by_name(settings),
            cells: HashMap::new(),
            errors: Diagnostics::default(),
            brain,
            acts: acts().map(|(at, _)| at).zip((0..).map(ActId)).collect(),
            declared: HashMap::new(),
            states: file
                .states
                .iter()
                .map(|s| s.name.text.as_str())
                .zip((0..).map(StateId))
                .collect(),
            outcomes: HashMap::new(),
            enums: schema.enums().iter().collect(),
            hidden: BTreeMap::new(),
            untimed: HashMap::new(),
            move_params: Vec::new(),
            mistakes: HashMap::new(),
            lines: Lines::of(&source.text),
            diverted: HashSet::new(),
            globals: vec![Progress::Waiting; file.globals.len()],
            routines: vec![Progress::Waiting; file.routines.len()],
            scope: Scope::default(),
            depth: 0,
            values: 0,
            name_bytes: 0,
            parts: 0,
            tunings: 0,
            overrun: false,
        }
    }

    fn schema(&self) -> &Schema {
        &self.brain.schema
    }

    fn site(&mut self, span: Span) -> Site {
        self.brain.sites.push(span);
        Site(self.brain.sites.len() as u32 - 1)
    }

    /// A site whose values a trace can show in their units.
    fn measured_site(&mut self, span: Span, ty: Type, names_bound: bool) -> Site {
        let site = self.site(span);
        if ty != Type::Bool {
            self.brain.details.insert(site, ir::Detail::Measure { ty, names_bound });
        }
        site
    }

    /// The site at which a mistake in the text at `span` is reported.
    fn mistake_site(&mut self, span: Span, mistake: ir::Mistake) -> Site {
        let array =
            if mistake == ir::Mistake::IndexOutOfRange { self.source.slice(span) } else { "" };
        let key = (self.lines.at(span.start), mistake, array);
        if let Some(&site) = self.mistakes.get(&key) {
            return site;
        }
        let site = self.site(span);
        self.brain.details.insert(site, ir::Detail::Mistake(mistake));
        self.mistakes.insert(key, site);
        site
    }

    fn add_function(&mut self, body: ir::Expr) -> ir::FunctionId {
        self.brain.functions.push(body);
        ir::FunctionId(self.brain.functions.len() as u32 - 1)
    }

    fn name_scopes(&mut self) {
        self.brain.scopes.reserve_exact(self.file.scopes.len());
        for ast::Scope { kind, title, span } in &self.file.scopes {
            let scope =
                duelist_core::Scope { site: self.site(*span), kind: *kind, title: title.clone() };
            self.brain.scopes.push((*span, scope));
        }
    }

    /// Reports an error. It is only worked out if there is still room for it.
    fn fail_with<T>(&mut self, error: impl FnOnce(&Self) -> Diagnostic) -> Option<T> {
        if !self.errors.is_full() {
            let error = error(self);
            self.errors.push(error);
        }
        None
    }

    fn fail<T>(&mut self, span: Span, message: String, help: impl Into<String>) -> Option<T> {
        self.fail_with(|checker| checker.source.error(span, message).help(help))
    }

    fn mismatch<T>(&mut self, span: Span, message: String, help: &str) -> Option<T> {
        self.fail_with(|checker| checker.source.error(span, message).help(help).coded("type"))
    }

    /// A number that tells one constant that depends on a parameter from every other.
    fn tuning(&mut self) -> u32 {
        self.tunings += 1;
        self.tunings
    }

    /// Runs `check` one level deeper. The parser has bounded the nesting of the text, but one
    /// declaration can lead into another.
    fn nested<T>(&mut self, span: Span, check: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.overrun || self.errors.is_full() {
            return None;
        }
        if self.depth > 2 * MAX_NESTING {
            self.overrun = true;
            return self.fail_with(|checker| checker.source.too_deep(span));
        }
        self.depth += 1;
        let checked = check(self);
        self.depth -= 1;
        checked
    }

    /// Makes room for `count` more values.
    fn reserve(&mut self, count: usize, span: Span) -> Option<()> {
        self.values += count;
        if self.values > MAX_VALUES && !std::mem::replace(&mut self.overrun, true) {
            let message = "this brain declares more than the limit of a million values".into();
            let help = "each element of an array counts, and each choice of a parameter";
            return self.fail(span, message, help);
        }
        (!self.overrun).then_some(())
    }

    /// Counts `count` more statements or arithmetic operators.
    fn count_parts(&mut self, count: usize, span: Span) {
        self.parts += count;
        if self.parts > MAX_PARTS && !std::mem::replace(&mut self.overrun, true) {
            let message =
                "this brain has more than the limit of 4.2 million statements and operators";
            let help = "each whole number that serves as a `number` counts as an operator too";
            self.fail::<()>(span, message.into(), help);
        }
    }

    /// Makes room for `bytes` more of the names that go with values.
    fn reserve_names(&mut self, bytes: usize, span: Span) -> Option<()> {
        self.name_bytes = self.name_bytes.saturating_add(bytes);
        if self.name_bytes > MAX_NAME_BYTES && !std::mem::replace(&mut self.overrun, true) {
            let message = "the names of this brain's values pass the limit of 96 MiB".into();
            let help = "a name counts again for each element of an array, and for each choice of \
                        a parameter; shorten the longest";
            return self.fail(span, message, help);
        }
        (!self.overrun).then_some(())
    }

    /// Runs `check` in a scope of its own, and returns that scope too.
    fn apart<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> (T, Scope<'a>) {
        let outer = std::mem::take(&mut self.scope);
        let checked = check(self);
        (checked, std::mem::replace(&mut self.scope, outer))
    }

    /// Checks every item, so that each reports its errors, and succeeds if all did.
    fn each<I, T>(
        &mut self,
        items: impl IntoIterator<Item = I>,
        mut check: impl FnMut(&mut Self, I) -> Option<T>,
    ) -> Option<Vec<T>> {
        let items = items.into_iter();
        let mut checked = Vec::with_capacity(items.size_hint().0);
        let mut is_sound = true;
        for item in items {
            match check(self, item) {
                Some(item) => checked.push(item),
                None => is_sound = false,
            }
        }
        is_sound.then_some(checked)
    }
}
