//! What a script is made of, for its graph and its coverage.

use std::collections::BTreeSet;

use duelist_core::{Deed, Event, Outline, Outlined, Part, Passage, PassageKind, ScopeKind, Sign};
use duelist_worlds::ring::event;

use super::LuaBrain;
use crate::{
    inventory::{self, What},
    sites::{Kind, Spot},
    syntax::Span,
};

impl Outlined for LuaBrain {
    fn outline(&self) -> Outline {
        let setup = &self.0;
        let mut parts = Vec::new();
        let mut deeds = BTreeSet::new();
        let mut position = |part: Part| {
            parts.iter().position(|own| *own == part).unwrap_or_else(|| {
                parts.push(part);
                parts.len() - 1
            })
        };
        let effects = setup.schema.events()[event::EFFECT.index()].carries;
        for deed in &setup.script.inventory().deeds {
            let mut by = position(self.root_of(deed));
            if let Some(slot) = deed.slot {
                let part = position(Part::Act(slot.to_string()));
                deeds.insert(Deed::Calls { by: std::mem::replace(&mut by, part), part });
            }
            deeds.extend(match (deed.what, effects) {
                (What::Queues(goal, animation), _) => setup
                    .action(goal, animation)
                    .map(|action| Deed::Orders { by, action: Some(action) }),
                (What::Observes(effect), Some(duelist_core::Type::Enum(of))) => {
                    setup.effects.get(&effect).map(|&member| Deed::Watches { by, of, member })
                }
                _ => None,
            });
        }
        Outline { parts, deeds: deeds.into_iter().collect(), transitions: Vec::new() }
    }

    fn passages(&self) -> Vec<Passage> {
        let sites = &self.0.sites;
        let chunk = self.0.sites.chunk();
        let passage = |(site, &Spot { kind, span, depth })| {
            let kind = match kind {
                Kind::Entry => PassageKind::Routine,
                Kind::Statement => PassageKind::Statement,
                Kind::Test => return None,
            };
            let lines = [chunk.line(span), chunk.line(Span { start: span.end, ..span })];
            let text = chunk.slice(span).lines().next().unwrap_or_default().trim().into();
            Some(Passage { kind, sign: Sign::Reached(site), depth, lines, text })
        };
        sites.spots().filter_map(passage).collect()
    }
}

impl LuaBrain {
    /// One `Interrupt` takes every kind, so it is drawn as a handler for each effect that it tests.
    fn root_of(&self, deed: &inventory::Deed) -> Part {
        let setup = &self.0;
        let sites = &self.0.sites;
        let entry = sites.find(Kind::Entry, deed.root);
        let scope = entry.and_then(|entry| setup.scope(sites.function(entry)?));
        let Some(handler) = scope.filter(|scope| scope.kind == ScopeKind::Handler) else {
            return Part::State(None);
        };
        let effect = deed.calls.first().and_then(|&call| self.effect_around(call));
        let takes = effect
            .and_then(|id| Some(Event { id: event::EFFECT, value: *setup.effects.get(&id)? }));
        let title = effect.map_or(handler.title, |id| format!("on effect {id}"));
        Part::Handler { title, state: None, takes }
    }

    /// The effect that the innermost condition round a call asks the interrupt about.
    fn effect_around(&self, call: Span) -> Option<u32> {
        use crate::syntax::{FunctionId, Node, StmtKind};
        let asked = self.0.script.inventory().deeds.iter().filter_map(|deed| match deed.what {
            What::Handles(effect) => Some((effect, *deed.calls.last()?)),
            _ => None,
        });
        let mut found = None;
        self.0.sites.chunk().walk(Node::Function(FunctionId::MAIN), &mut |node| {
            let Node::Stmt(stmt) = node else { return true };
            if let StmtKind::If { arms, .. } = &stmt.kind
                && let Some(arm) = arms.iter().find(|arm| arm.body.span.contains(call))
            {
                let within = asked.clone().find(|(_, test)| arm.condition.span.contains(*test));
                found = within.map(|(effect, _)| effect).or(found);
            }
            stmt.span.contains(call)
        });
        found
    }
}
