//! Finds locals, enums and members by name in constant time, so that a generated brain with tens of
//! thousands of them still checks in time proportional to its size.

use std::collections::{HashMap, hash_map::Entry};

use duelist_core::{Enum, EnumId, Type, Value};
use smol_str::{SmolStr, StrExt, ToSmolStr};

use crate::ir::LocalId;

/// The parameters and `let`s in scope, innermost last.
#[derive(Default)]
pub(super) struct Locals<'a> {
    stack: Vec<Local<'a>>,
    visible: HashMap<&'a str, LocalId>,
}

struct Local<'a> {
    name: &'a str,
    /// `None` if its value had an error.
    ty: Option<Type>,
    /// The outer local of the same name.
    hides: Option<LocalId>,
}

impl<'a> Locals<'a> {
    pub(super) fn len(&self) -> usize {
        self.stack.len()
    }

    pub(super) fn push(&mut self, name: &'a str, ty: Option<Type>) {
        let hides = self.visible.insert(name, LocalId(self.stack.len() as u32));
        self.stack.push(Local { name, ty, hides });
    }

    pub(super) fn truncate(&mut self, len: usize) {
        for local in self.stack.drain(len..).rev() {
            match local.hides {
                Some(outer) => self.visible.insert(local.name, outer),
                None => self.visible.remove(local.name),
            };
        }
    }

    pub(super) fn find(&self, name: &str) -> Option<(LocalId, Option<Type>)> {
        self.visible.get(name).map(|&id| (id, self.stack[id.0 as usize].ty))
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.stack.iter().map(|local| local.name)
    }
}

/// The enums of a schema. Of two with one name, the later hides the earlier.
#[derive(Default)]
pub(super) struct Enums {
    by_name: HashMap<SmolStr, EnumId>,
    by_lower_case: HashMap<SmolStr, EnumId>,
    /// For each enum, its members by name and by numeric id.
    members: Vec<HashMap<SmolStr, Value>>,
    /// For each enum, the bytes in the longest name of a member.
    longest: Vec<usize>,
    /// For each name of a member, the first enum that has one, and the second if there is one.
    owners: HashMap<SmolStr, (EnumId, Option<EnumId>)>,
}

impl Enums {
    /// Enums must be added in the order of their ids.
    pub(super) fn add(&mut self, added: &Enum) {
        let id = EnumId(self.members.len() as u32);
        self.by_name.insert(added.name.as_str().into(), id);
        self.by_lower_case.insert(added.name.to_ascii_lowercase_smolstr(), id);
        let mut members = HashMap::with_capacity(added.members.len());
        for (member, value) in added.members.iter().zip(0..) {
            let name = SmolStr::new(&member.name);
            if let Entry::Vacant(unseen) = members.entry(name.clone()) {
                unseen.insert(value);
                let note_second = |(_, second): &mut (_, Option<_>)| *second = second.or(Some(id));
                self.owners.entry(name).and_modify(note_second).or_insert((id, None));
            }
            if let Some(number) = member.id {
                members.entry(number.to_smolstr()).or_insert(value);
            }
        }
        self.members.push(members);
        self.longest.push(added.members.iter().map(|member| member.name.len()).fold(0, usize::max));
    }

    /// The bytes in the longest name that a value of this type can have. A quantity has none.
    pub(super) fn longest_member(&self, ty: Type) -> usize {
        if let Type::Enum(of) = ty { self.longest[of.index()] } else { 0 }
    }

    /// The enum with this name, in any case.
    pub(super) fn find(&self, name: &str) -> Option<EnumId> {
        let any_case = || self.by_lower_case.get(&name.to_ascii_lowercase_smolstr());
        self.by_name.get(name).or_else(any_case).copied()
    }

    pub(super) fn member(&self, of: EnumId, name_or_id: &str) -> Option<Value> {
        self.members[of.index()].get(name_or_id).copied()
    }

    pub(super) fn owners(&self, member: &str) -> Option<(EnumId, Option<EnumId>)> {
        self.owners.get(member).copied()
    }
}

impl<'e> FromIterator<&'e Enum> for Enums {
    fn from_iter<I: IntoIterator<Item = &'e Enum>>(enums: I) -> Enums {
        let mut all = Enums::default();
        enums.into_iter().for_each(|each| all.add(each));
        all
    }
}
