//! From separate blocks to whole turns.
//!
//! The end of each block leads straight into the one that runs next. For speed, a turn is linked
//! once for each state that it can start in, and so every test of the state is settled here.

use std::{collections::HashMap, sync::Arc};

use duelist_core::{Point, Site, StateId, Value};

use super::{Layout, lower::Lowering};
use crate::{
    op::{Blocks, Code, Fork, Handler, Op, Pc, Slot},
    step::{Exit, Hooks, Link, Node, Nodes, Phase, Row, Step, Web},
};

/// A brain with more states times operations than this is linked once for all of its states.
const MAX_COPIES: usize = 20_000;

/// Links `code` for a detailed trace, or else for speed.
pub(super) fn link(code: &Code, layout: &Layout, states: usize, is_detailed: bool) -> Web {
    let end = Node { step: Step::End(Exit::Done), site: Site(0), point: Point(0) };
    let plan = Plan {
        code,
        layout,
        is_detailed,
        tracks_state: !is_detailed && states.saturating_mul(code.ops.len()) <= MAX_COPIES,
    };
    let mut linker =
        Linker { plan, made: HashMap::new(), nodes: Nodes::default(), end: end.into() };
    let rows = (0..states as u32).map(StateId);
    let rows = rows.map(|state| linker.row(Some(state), code.states.get(state.index()))).collect();
    Web { rows, always: linker.row(None, Some(&code.always)), nodes: linker.nodes }
}

/// A place in a turn, with all that the rest of the turn depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Spot {
    Op {
        at: Pc,
        then: Then,
        known: Option<StateId>,
    },
    /// The start of a phase in a state's row.
    Phase(Phase, Option<StateId>),
    /// The same, in a state that only the running machine knows.
    Resume(Phase),
    /// After the own rules of `from`.
    Stay {
        from: StateId,
    },
    End(bool),
    Moved,
}

/// What follows the end of a block.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Then {
    Return,
    Phase(Phase),
    /// The frame if a rule applied, and otherwise the state's own rules.
    AfterRules,
    AfterOwnRules {
        from: StateId,
    },
}

/// What a spot comes to.
pub(super) enum Made {
    Step(Step),
    /// Nothing is done there.
    Same(Link),
}

/// Gives the node at a spot.
pub(super) type Resolve<'a> = &'a mut dyn FnMut(Spot) -> Link;

#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    pub code: &'a Code,
    pub layout: &'a Layout,
    pub is_detailed: bool,
    tracks_state: bool,
}

struct Linker<'a> {
    plan: Plan<'a>,
    made: HashMap<Spot, Link>,
    nodes: Nodes,
    /// Stands in for a node that is still to be made.
    end: Link,
}

impl Linker<'_> {
    fn row(&mut self, state: Option<StateId>, own: Option<&Blocks>) -> Row {
        let phases = Phase::ALL.map(|phase| self.link(Spot::Phase(phase, state)));
        let mut alone = |at| self.link(Spot::Op { at, then: Then::Return, known: None });
        let hooks = own.map(|own| Hooks {
            enter: own.enter.map(&mut alone),
            exit: own.exit.map(&mut alone),
            handlers: Vec::from_iter(own.handlers.iter().map(
                |&Handler { event, value, binds, entry }| Handler {
                    event,
                    value,
                    binds,
                    entry: alone(entry),
                },
            )),
        });
        Row { phases, hooks: hooks.unwrap_or_default() }
    }

    /// A spot is tried once to learn its successors, and again when they have been made.
    fn link(&mut self, root: Spot) -> Link {
        let mut waiting = vec![root];
        while let Some(spot) = waiting.pop() {
            if self.made.contains_key(&spot) {
                continue;
            }
            let (made, depth) = (&self.made, waiting.len());
            let result = self.plan.make(spot, &mut |next| {
                made.get(&next).cloned().unwrap_or_else(|| {
                    waiting.push(next);
                    self.end.clone()
                })
            });
            if waiting.len() > depth {
                waiting.insert(depth, spot);
            } else {
                let link = self.keep(spot, result);
                self.made.insert(spot, link);
            }
        }
        self.made[&root].clone()
    }

    fn keep(&mut self, spot: Spot, made: Made) -> Link {
        let step = match made {
            Made::Same(link) => return link,
            Made::Step(step) => step,
        };
        let (site, point) = match spot {
            Spot::Op { at, .. } => (self.plan.code.site(at), Point(at.0)),
            _ => (Site(0), Point(0)),
        };
        let link = Arc::new(Node { step, site, point });
        self.nodes.0.push(link.clone());
        link
    }
}

impl Plan<'_> {
    fn make(self, spot: Spot, resolve: Resolve<'_>) -> Made {
        Made::Step(match spot {
            Spot::Op { at, then, known } => {
                return match self.code.ops[at.0 as usize] {
                    Op::End(matched) => Made::Same(resolve(then.spot(matched, known))),
                    _ => Lowering { plan: self, at, then, known, resolve }.lower(),
                };
            }
            Spot::Phase(phase, state) => return self.phase(phase, state, resolve),
            Spot::Resume(phase) => Step::Resume(phase),
            Spot::Stay { from } => Step::Unless(
                Slot::STATE,
                from.0 as Value,
                Fork {
                    yes: resolve(Spot::Moved),
                    no: resolve(Spot::Phase(Phase::Frame, Some(from))),
                },
            ),
            Spot::End(matched) => Step::End(if matched { Exit::Done } else { Exit::Unmatched }),
            Spot::Moved => Step::End(Exit::Moved),
        })
    }

    /// The order of a turn's blocks is here, and nowhere else.
    fn phase(self, phase: Phase, state: Option<StateId>, resolve: Resolve<'_>) -> Made {
        let always = &self.code.always;
        let own = |block: fn(&Blocks) -> Option<Pc>| block(self.code.states.get(state?.index())?);
        let (block, then) = match phase {
            Phase::Rules => (always.rules, Then::AfterRules),
            Phase::OwnRules => match (own(|own| own.rules), state) {
                (Some(rules), Some(from)) => (Some(rules), Then::AfterOwnRules { from }),
                _ => (None, Then::Phase(Phase::Frame)),
            },
            Phase::Frame => (always.frame, Then::Phase(Phase::OwnFrame)),
            Phase::OwnFrame => (own(|own| own.frame), Then::Phase(Phase::Plan)),
            Phase::Plan => (own(|own| own.plan).or(always.plan), Then::Return),
            Phase::CommittedFrame => (always.frame, Then::Phase(Phase::CommittedOwnFrame)),
            Phase::CommittedOwnFrame => (own(|own| own.frame), Then::Return),
        };
        let known = self.knowing(state);
        let start = resolve(match (block, then) {
            (Some(at), _) => Spot::Op { at, then: self.shortened(then), known },
            (None, Then::Phase(next)) => Spot::Phase(next, state),
            (None, Then::AfterRules) => Spot::Phase(Phase::OwnRules, state),
            (None, _) => Spot::End(true),
        });
        match phase {
            Phase::Plan if block.is_some() => {
                let fork = Fork { yes: resolve(Spot::End(true)), no: start };
                Made::Step(Step::Unless(Slot::QUEUE, 0, fork))
            }
            _ => Made::Same(start),
        }
    }

    /// Ends the turn at once if no state has anything left to run in it.
    fn shortened(self, then: Then) -> Then {
        let has = |block: fn(&Blocks) -> Option<Pc>| {
            self.code.states.iter().any(|own| block(own).is_some())
        };
        match then {
            Then::Phase(Phase::CommittedOwnFrame) if !has(|own| own.frame) => Then::Return,
            Then::Phase(Phase::OwnFrame)
                if !has(|own| own.frame.or(own.plan)) && self.code.always.plan.is_none() =>
            {
                Then::Return
            }
            _ => then,
        }
    }

    pub(super) fn knowing(self, state: Option<StateId>) -> Option<StateId> {
        state.filter(|_| self.tracks_state)
    }
}

impl Then {
    fn spot(self, matched: bool, known: Option<StateId>) -> Spot {
        let enter = |phase| known.map_or(Spot::Resume(phase), |_| Spot::Phase(phase, known));
        match self {
            Then::Return => Spot::End(matched),
            Then::Phase(phase) => enter(phase),
            Then::AfterRules => enter(if matched { Phase::Frame } else { Phase::OwnRules }),
            Then::AfterOwnRules { from } => match known {
                Some(state) if state == from => enter(Phase::Frame),
                Some(_) => Spot::Moved,
                None => Spot::Stay { from },
            },
        }
    }
}
