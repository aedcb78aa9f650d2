//! What a [`Program`] is made of, for graphs and for coverage.

use std::collections::{BTreeSet, HashMap};

use duelist_core::{
    Deed, Event, Outline, Outlined, Part, Passage, PassageKind, Sign, Site, StateId, Transition,
};

use crate::{
    Program,
    ir::{Block, Rule, StmtKind},
    lint::{self, Seen, Spot},
    source::Span,
    tree::Lines,
};

/// The most characters that a passage quotes.
const QUOTED: usize = 200;

impl Outlined for Program {
    fn outline(&self) -> Outline {
        let seen = lint::outline(self);
        let (parts, by_scope) = self.parts();
        let first_routine = 1 + self.states.len();
        let by = |(site, state): Spot| {
            let own = by_scope.get(&self.scope_around(self.span(site))).copied();
            own.unwrap_or(state.map_or(0, |state| 1 + state.index()))
        };
        let calls = seen.calls.iter().map(|&(spot, routine)| Deed::Calls {
            by: by(spot),
            part: first_routine + routine as usize,
        });
        let orders =
            seen.orders.iter().map(|&(spot, action)| Deed::Orders { by: by(spot), action });
        let watches = seen.watches.iter().map(|&(spot, of, member)| Deed::Watches {
            by: by(spot),
            of,
            member,
        });
        let deeds: BTreeSet<_> = calls.chain(orders).chain(watches).collect();
        Outline { parts, deeds: Vec::from_iter(deeds), transitions: self.transitions(&seen) }
    }

    fn passages(&self) -> Vec<Passage> {
        let mut list = List { program: self, lines: Lines::of(&self.source.text), found: vec![] };
        for (_, behaviour) in self.tree.behaviours() {
            for rule in &behaviour.rules {
                list.scope(PassageKind::Rule, Some(rule.site), &rule.body);
            }
            for handler in &behaviour.handlers {
                list.scope(PassageKind::Handler, Some(handler.site), &handler.body);
            }
            behaviour.blocks().for_each(|block| list.scope(PassageKind::Block, None, block));
        }
        self.tree.routines.iter().for_each(|body| list.scope(PassageKind::Routine, None, body));
        list.found.sort_by_key(|(start, passage)| (*start, passage.depth));
        list.found.into_iter().map(|(_, passage)| passage).collect()
    }
}

impl Program {
    /// Every state together, each state, each routine and each handler; and which of them stands
    /// for the scope of a routine or a handler.
    fn parts(&self) -> (Vec<Part>, HashMap<usize, usize>) {
        let states = (0..self.states.len() as u32).map(|at| Some(StateId(at)));
        let mut parts: Vec<_> = [None].into_iter().chain(states).map(Part::State).collect();
        let routines = self.tree.annotations.routines.iter().map(|&(span, is_act)| {
            let name = self.source.slice(span).into();
            (span, if is_act { Part::Act(name) } else { Part::Routine(name) })
        });
        let handlers = self.tree.behaviours().flat_map(|(state, behaviour)| {
            behaviour.handlers.iter().map(move |handler| {
                let span = self.span(handler.site);
                let takes = handler.event.zip(handler.value).map(|(id, value)| Event { id, value });
                (span, Part::Handler { title: self.on_one_line(span), state, takes })
            })
        });
        let mut by_scope = HashMap::new();
        for (span, part) in routines.chain(handlers) {
            by_scope.insert(self.scope_around(span), parts.len());
            parts.push(part);
        }
        (parts, by_scope)
    }

    fn transitions(&self, seen: &Seen) -> Vec<Transition> {
        let ruled = self.tree.behaviours().flat_map(|(from, behaviour)| {
            let can_apply = |rule: &&Rule| seen.signs.contains(&Sign::Taken(rule.site));
            behaviour.rules.iter().filter(can_apply).map(move |rule| Transition {
                from,
                to: rule.target.or(from),
                label: self.condition_of(rule),
            })
        });
        let made = seen.changes.iter().filter(|((_, from), to)| *from != Some(*to));
        let made = made.map(|&((site, from), to)| {
            let (_, scope) = &self.scopes[self.scope_around(self.span(site))];
            Transition { from, to: Some(to), label: format!("in {}", scope.title) }
        });
        ruled.chain(made).collect()
    }

    fn condition_of(&self, rule: &Rule) -> String {
        let text = self.on_one_line(self.span(rule.site));
        let text = text.rsplit_once("->").map_or(text.as_str(), |(before, _)| before);
        text.strip_prefix("when").unwrap_or(text).trim().into()
    }

    /// The text, without its comments and line breaks.
    fn on_one_line(&self, span: Span) -> String {
        let code = self.source.slice(span).lines().filter_map(|line| line.split('#').next());
        code.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
    }
}

/// The passages so far, each with where it starts.
struct List<'a> {
    program: &'a Program,
    lines: Lines,
    found: Vec<(u32, Passage)>,
}

impl List<'_> {
    fn add(&mut self, kind: PassageKind, sign: Sign, span: Span, depth: u32) {
        let text = self.program.source.slice(span).chars().take_while(|&c| c != '\n');
        let text = text.take(QUOTED).collect::<String>();
        let text = text.split('#').take(1).flat_map(str::split_whitespace).collect::<Vec<_>>();
        let lines = [span.start, span.end.saturating_sub(1)].map(|at| self.lines.at(at));
        self.found.push((span.start, Passage { kind, sign, depth, lines, text: text.join(" ") }));
    }

    /// Something that is entered as a whole. Without a `guard`, its first statement shows that.
    fn scope(&mut self, kind: PassageKind, guard: Option<Site>, body: &Block) {
        let Some(site) = guard.or(body.first().map(|first| first.site)) else { return };
        let (span, _) = self.program.scopes[self.program.scope_around(self.program.span(site))];
        self.add(kind, guard.map_or(Sign::Reached(site), Sign::Taken), span, 0);
        self.block(body, 1);
    }

    fn block(&mut self, block: &Block, depth: u32) {
        // A `watch` of several members is several statements with one site.
        for stmt in block.chunk_by(|one, next| one.site == next.site).map(|same| &same[0]) {
            let span = self.program.span(stmt.site);
            self.add(PassageKind::Statement, Sign::Reached(stmt.site), span, depth);
            match &stmt.kind {
                StmtKind::If(branches, otherwise) => {
                    let bodies = branches.iter().map(|(_, body)| body).chain([otherwise]);
                    bodies.for_each(|body| self.block(body, depth + 1));
                }
                StmtKind::Pick(arms) | StmtKind::Best(arms) => {
                    for (at, arm) in (0..).zip(arms) {
                        let span = self.program.span(arm.site);
                        self.add(PassageKind::Arm, Sign::Chosen(stmt.site, at), span, depth + 1);
                        self.block(&arm.body, depth + 2);
                    }
                }
                _ => {}
            }
        }
    }
}
