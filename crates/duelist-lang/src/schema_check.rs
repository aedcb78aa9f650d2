//! Checks a schema that was built in code. The parser holds a `.schema` file to the same rules as it
//! reads it, so a schema that passes here can be written to a file and read back.

use std::collections::HashSet;

use duelist_core::{Action, Enum, Index, Schema, Sense, Type, Value};

use crate::{Diagnostic, Diagnostics, syntax};

pub(crate) const MAX_TICK_RATE: u32 = 100_000;

/// The most values that a world's senses have in all, and the most members, actions or events.
pub(crate) const MAX_COUNT: u32 = 65_536;

/// The most bytes in the names of the arguments of all moves. Each move has its own copy.
pub(crate) const MAX_MOVE_NAMES: usize = 32 << 20;

/// A way in which a schema breaks the rules.
pub(crate) enum Flaw<'a> {
    /// What kind of thing it is, and its name.
    DeclaredTwice(&'static str, &'a str),
    BuiltInType(&'a str),
    SameMember(&'a str),
    SameArgument(&'a str),
    TooManyMembers,
    TooManyActionsOrEvents,
    TooManySenses,
    LongArguments,
    EmptyEnum,
    BadRange,
}

impl From<Flaw<'_>> for Diagnostic {
    fn from(flaw: Flaw<'_>) -> Diagnostic {
        match flaw {
            Flaw::DeclaredTwice(kind, name) => {
                Diagnostic::new(format!("the {kind} `{name}` is declared twice"))
                    .help("rename or remove one of them")
            }
            Flaw::BuiltInType(name) => Diagnostic::new(format!("`{name}` is a type already")),
            Flaw::SameMember(name) => Diagnostic::new(format!("two members are `{name}`")),
            Flaw::SameArgument(name) => {
                Diagnostic::new(format!("two arguments are called `{name}`"))
            }
            Flaw::TooManyMembers => Diagnostic::new("an enum has at most 65,536 members"),
            Flaw::TooManyActionsOrEvents => {
                Diagnostic::new("a world has at most 65,536 actions, and as many events")
            }
            Flaw::TooManySenses => {
                Diagnostic::new("the senses pass the limit of 65,536 values here")
            }
            Flaw::LongArguments => Diagnostic::new(
                "the names of these arguments, once for each move, pass the limit of 32 MiB",
            )
            .help("shorten them"),
            Flaw::EmptyEnum => Diagnostic::new("this sense's enum has no member for it to be"),
            Flaw::BadRange => Diagnostic::new("a range runs from a quantity up to a greater one"),
        }
    }
}

type Checked = Result<(), Diagnostic>;

/// Refuses a schema that no `.schema` file could declare: one with a name that is reserved or is
/// there twice, for example.
pub fn check_schema(schema: &Schema) -> Result<(), Diagnostics> {
    let mut checker = Checker { schema, taken: HashSet::new(), errors: Diagnostics::default() };
    checker.declaration("world", schema.world(), check_world(schema));
    for of in schema.enums() {
        checker.declaration("enum", &of.name, check_enum(of));
    }
    for sense in schema.senses() {
        checker.declaration("sense", &sense.name, checker.sense(sense));
    }
    for (at, action) in schema.actions().iter().enumerate() {
        checker.declaration("action", &action.name, checker.action(at, action));
    }
    for event in schema.events() {
        let carries = event.carries.map_or(Ok(()), |ty| checker.ty(ty));
        checker.declaration("event", &event.name, syntax::check_name(&event.name).and(carries));
    }
    checker.errors.or(())
}

fn check_world(schema: &Schema) -> Checked {
    syntax::check_word(schema.world())?;
    if schema.tick_rate() > MAX_TICK_RATE {
        return Err(Diagnostic::new(format!("a second has from 1 to {MAX_TICK_RATE} frames")));
    }
    if schema.actions().len().max(schema.events().len()) > MAX_COUNT as usize {
        return Err(Flaw::TooManyActionsOrEvents.into());
    }
    Ok(())
}

fn check_enum(of: &Enum) -> Checked {
    syntax::check_name(&of.name)?;
    if Type::NAMED.iter().any(|(plain, _)| *plain == of.name) {
        return Err(Flaw::BuiltInType(&of.name).into());
    }
    if of.members.len() > MAX_COUNT as usize {
        return Err(Flaw::TooManyMembers.into());
    }
    let mut seen = HashSet::new();
    for member in &of.members {
        let is_id = member.name.parse::<u32>().is_ok() && !member.name.starts_with('+');
        if !is_id {
            syntax::check_name(&member.name)?;
        }
        let id = member.distinct_id().map(|id| id.to_string());
        for name in [member.name.clone()].into_iter().chain(id) {
            if let Some(twin) = seen.replace(name) {
                return Err(Flaw::SameMember(&twin).into());
            }
        }
    }
    Ok(())
}

struct Checker<'a> {
    schema: &'a Schema,
    /// The names so far, each with what it names.
    taken: HashSet<(&'static str, &'a str)>,
    errors: Diagnostics,
}

impl<'a> Checker<'a> {
    /// Takes a name, and reports the first thing that is wrong with its declaration.
    fn declaration(&mut self, kind: &'static str, name: &'a str, checked: Checked) {
        let error = match self.taken.insert((kind, name)) {
            true => checked.err(),
            false => Some(Flaw::DeclaredTwice(kind, name).into()),
        };
        if let Some(error) = error {
            let world = self.schema.world();
            self.errors.push(error.note(format!("in the {kind} `{name}` of the schema `{world}`")));
        }
    }

    fn sense(&self, sense: &Sense) -> Checked {
        // A sense may have dots, as in `rival.attacking`.
        match sense.name.contains('.') {
            true => syntax::check_word(&sense.name)?,
            false => syntax::check_name(&sense.name)?,
        }
        self.ty(sense.ty)?;
        if self.schema.bound(sense.ty) == Some(0) {
            return Err(Flaw::EmptyEnum.into());
        }
        self.value(sense.ty, sense.default)?;
        if sense.range.is_some_and(|(low, high)| !sense.ty.is_numeric() || low >= high) {
            return Err(Flaw::BadRange.into());
        }
        if sense.indices.contains(&Index::Count(0)) {
            return Err(Diagnostic::new("an index picks among at least one element"));
        }
        if !has_room(self.schema, sense.offset, &sense.indices) {
            return Err(Flaw::TooManySenses.into());
        }
        Ok(())
    }

    fn action(&self, at: usize, action: &Action) -> Checked {
        let (first_move, moves) = match self.schema.moves() {
            Some((of, first)) => (first.index(), self.schema.extent(Index::Enum(of)) as usize),
            None => (0, 0),
        };
        // The names of the moves are those of an enum's members, and their arguments are all alike.
        if !(first_move..first_move + moves).contains(&at) {
            syntax::check_name(&action.name)?;
        } else if at > first_move {
            return Ok(());
        } else if action.params.iter().map(|it| it.name.len()).sum::<usize>()
            > MAX_MOVE_NAMES / moves
        {
            return Err(Flaw::LongArguments.into());
        }
        let mut seen = HashSet::new();
        for param in &action.params {
            syntax::check_name(&param.name)?;
            if !seen.insert(&param.name) {
                return Err(Flaw::SameArgument(&param.name).into());
            }
            self.ty(param.ty)?;
            param.default.map_or(Ok(()), |default| self.value(param.ty, default))?;
        }
        Ok(())
    }

    fn ty(&self, ty: Type) -> Checked {
        match ty {
            Type::Enum(id) if id.index() >= self.schema.enums().len() => {
                Err(Diagnostic::new("its type is an enum of another schema"))
            }
            _ => Ok(()),
        }
    }

    fn value(&self, ty: Type, value: Value) -> Checked {
        match (ty, self.schema.bound(ty)) {
            (Type::Enum(_), Some(members)) if value as u32 >= members => {
                Err(Diagnostic::new(format!("the default {value} is no member of its enum")))
            }
            _ => Ok(()),
        }
    }
}

/// Whether a sense with these indices, at this offset, is within the limit on all the senses.
pub(crate) fn has_room(schema: &Schema, offset: u32, indices: &[Index]) -> bool {
    // An empty enum counts as one here, so that no product of the others can overflow.
    let extents = indices.iter().map(|&index| schema.extent(index).max(1));
    extents.fold(1, u32::saturating_mul).saturating_add(offset) <= MAX_COUNT
}
