//! A script's faults, given what its fighter's file says about effects.

use duelist_core::{Finding, Link, Lint, Surroundings, Value};

use super::LuaBrain;
use crate::lint::Fact;

impl Lint for LuaBrain {
    fn findings(&self, surroundings: &Surroundings) -> Vec<Finding> {
        self.0
            .script
            .findings_given(surroundings.links.iter().filter_map(|&it| self.fact(it)).collect())
    }
}

impl LuaBrain {
    /// The same in a script's own terms.
    fn fact(&self, link: Link) -> Option<Fact> {
        let setup = &self.0;
        let (_, first_move) = self.0.schema.moves()?;
        // An effect that has no id can still carry a chain on.
        let id = |effect: u32| {
            let own = setup.effects.iter().find(|(_, member)| **member == effect as Value);
            own.map_or(Fact::NAMELESS + effect, |(&id, _)| id)
        };
        Some(match link {
            Link::Starts { effect } => Fact::HeldFromStart(id(effect)),
            Link::Applies { by_move, effect, .. } => {
                let (&animation, _) =
                    setup.moves.iter().find(|(_, it)| it.0 == first_move.0 + by_move)?;
                Fact::Applies { animation, effect: id(effect) }
            }
            Link::Succeeds { effect, next } => {
                Fact::Succeeds { effect: id(effect), successor: id(next) }
            }
            Link::Replaces { effect, removed } => {
                Fact::Replaces { effect: id(effect), replaced: id(removed) }
            }
            Link::RunsOut { effect } => Fact::Lasts(id(effect)),
            _ => return None,
        })
    }
}
