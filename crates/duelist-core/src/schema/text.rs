//! Writes a schema as the text of a `.schema` file.

use std::fmt::{self, Display, Formatter};

use super::{Action, Index, Member, Param, Schema, Sense};
use crate::Type;

/// An enum with a longer list than this has a line for each member.
const LONGEST_LIST: usize = 72;

impl Display for Schema {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "world {}\ntick_rate {}", self.world, self.tick_rate)?;
        let enums = self.enums.iter().map(|of| match joined(of.members.iter().map(member)) {
            members if members.is_empty() => format!("enum {} {{}}", of.name),
            members if members.len() > LONGEST_LIST => {
                format!("enum {} {{\n    {}\n}}", of.name, members.replace(", ", "\n    "))
            }
            members => format!("enum {} {{ {members} }}", of.name),
        });
        paragraph(f, enums)?;
        paragraph(f, self.senses.iter().map(|sense| self.sense_line(sense)))?;
        let actions = self.actions.iter().enumerate();
        paragraph(f, actions.filter_map(|(at, action)| self.action_line(at, action)))?;
        let events = self.events.iter().map(|event| {
            let carries = event.carries.map(|ty| format!(": {}", self.type_name(ty)));
            let watched = if event.watched { " watched" } else { "" };
            format!("event {}{}{watched}", event.name, carries.unwrap_or_default())
        });
        paragraph(f, events)
    }
}

impl Schema {
    fn type_name(&self, ty: Type) -> &str {
        match ty {
            Type::Enum(id) => &self.enums[id.index()].name,
            _ => Type::NAMED.iter().find(|(_, own)| *own == ty).map_or("", |(name, _)| name),
        }
    }

    fn sense_line(&self, sense: &Sense) -> String {
        let indices = sense.indices.iter().map(|&index| match index {
            Index::Count(count) => count.to_string(),
            Index::Enum(_) => self.type_name(index.ty()).into(),
        });
        let show = |value| self.show(sense.ty, value);
        let name = &sense.name;
        let ty = self.type_name(sense.ty);
        let mut line = format!("sense {name}{}: {ty}", bracketed(indices));
        line.extend((sense.default != 0).then(|| format!(" = {}", show(sense.default))));
        line.extend(sense.range.map(|(low, high)| format!(" in {}..{}", show(low), show(high))));
        line
    }

    /// One line stands for all of the moves.
    fn action_line(&self, at: usize, action: &Action) -> Option<String> {
        let param = |Param { name, ty, default }: &Param| {
            let default = default.map(|value| format!(" = {}", self.show(*ty, value)));
            format!("{name}: {}{}", self.type_name(*ty), default.unwrap_or_default())
        };
        let params = bracketed(action.params.iter().map(param));
        let among_moves = self.moves.and_then(|(of, first)| {
            let of = &self.enums[of.index()];
            let nth = at.checked_sub(first.index())?;
            (nth < of.members.len()).then_some((&of.name, nth))
        });
        match among_moves {
            Some((moves, 0)) => Some(format!("moves {moves}{params}")),
            Some(_) => None,
            None if action.instant => Some(format!("instant {}{params}", action.name)),
            None => Some(format!("goal {}{params}", action.name)),
        }
    }
}

fn member(member: &Member) -> String {
    member.distinct_id().map_or(member.name.clone(), |id| format!("{} = {id}", member.name))
}

fn joined(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

fn bracketed(items: impl Iterator<Item = String>) -> String {
    Some(joined(items))
        .filter(|all| !all.is_empty())
        .map_or(String::new(), |all| format!("({all})"))
}

fn paragraph(f: &mut Formatter<'_>, lines: impl Iterator<Item = String>) -> fmt::Result {
    lines
        .enumerate()
        .try_for_each(|(at, line)| writeln!(f, "{}{line}", if at == 0 { "\n" } else { "" }))
}
