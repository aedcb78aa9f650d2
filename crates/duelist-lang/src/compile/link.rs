//! From separate blocks to whole turns.
//!
//! The end of each block leads straight into the one that runs next. For speed, a turn is linked
//! once for each state that it can start in, and again for an agent with no goals. So every test
//! of the state, and most of the goal queue, are settled here.

use std::sync::Arc;

use duelist_core::{Point, Site, StateId, Value};
use rustc_hash::FxHashMap;

use super::{Layout, lower::Lowering};
use crate::{
    op::{Blocks, Code, Fork, Handler, Op, Pc, Slot},
    step::{Exit, Hooks, Link, Node, Nodes, Phase, Row, Step, Web, Work},
};

/// A brain with more states times operations than this is linked once for all of its states.
const MAX_COPIES: usize = 20_000;

/// Links `code` for a detailed trace, or else for speed.
pub(super) fn link(code: &Code, layout: &Layout, states: usize, is_detailed: bool) -> Web {
    let end = node(Step::End(Exit::Done).into(), Site(0), Point(0));
    let plan = Plan {
        code,
        layout,
        is_detailed,
        copies: !is_detailed && states.saturating_mul(code.ops.len()) <= MAX_COPIES,
    };
    let mut linker = Linker { plan, made: FxHashMap::default(), nodes: Nodes::default(), end };
    let each = || (0..states as u32).map(StateId);
    let rows =
        each().map(|state| linker.row(Some(state), code.states.get(state.index()))).collect();
    // A brain with no states keeps its agents at state 0.
    let idle =
        each().map(Some).chain([None]).map(|state| Known { state, is_idle: true, is_silent: true });
    let idle = idle.map(|known| linker.link(Spot::Phase(Phase::Rules, known))).collect();
    let always = linker.row(None, Some(&code.always)).into();
    Web { rows, always, idle, nodes: linker.nodes.into() }
}

fn node(work: Work, site: Site, point: Point) -> Link {
    Arc::new(Node { overwrites_state: work.overwrites_state(), work, site, point })
}

/// A place in a turn, with all that the rest of the turn depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Spot {
    Op {
        at: Pc,
        then: Then,
        known: Known,
    },
    /// The start of a phase in the row of the known state, or in the row for none.
    Phase(Phase, Known),
    /// The same, in a state that only the running machine knows.
    Resume(Phase),
    /// After the own rules of `from`.
    Stay {
        from: StateId,
    },
    End(Exit),
    /// The end of the turn of an agent with no goals.
    Rest,
    /// The end of any other.
    Finish,
}

/// What must be true of an agent at a spot.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Known {
    pub state: Option<StateId>,
    /// Its goal queue is empty.
    pub is_idle: bool,
    /// It has given no order in this turn.
    pub is_silent: bool,
}

/// What follows the end of a block.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Then {
    /// It was run on its own, in the middle of a turn.
    Return,
    Finish,
    Phase(Phase),
    /// The frame if a rule applied, and otherwise the state's own rules.
    AfterRules,
    AfterOwnRules {
        from: StateId,
    },
}

/// What a spot comes to.
pub(super) enum Made {
    New(Work),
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
    /// Code may be linked again for each thing that can be [`Known`].
    copies: bool,
}

struct Linker<'a> {
    plan: Plan<'a>,
    made: FxHashMap<Spot, Link>,
    nodes: Nodes,
    /// Stands in for a node that is still to be made.
    end: Link,
}

impl Linker<'_> {
    fn row(&mut self, state: Option<StateId>, own: Option<&Blocks>) -> Row {
        let phases = Phase::ALL.map(|phase| self.link(Spot::Phase(phase, Known::only(state))));
        let mut alone =
            |at| self.link(Spot::Op { at, then: Then::Return, known: Known::default() });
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
        let work = match made {
            Made::Same(link) => return link,
            Made::New(work) => work,
        };
        let (site, point) = match spot {
            Spot::Op { at, .. } => (self.plan.code.site(at), Point(at.0)),
            _ => (Site(0), Point(0)),
        };
        let link = node(work, site, point);
        self.nodes.0.push(link.clone());
        link
    }
}

impl Plan<'_> {
    fn make(self, spot: Spot, resolve: Resolve<'_>) -> Made {
        let step = match spot {
            Spot::Op { at, then, known } => {
                return match self.code.ops[at.0 as usize] {
                    Op::End(matched) => Made::Same(resolve(then.spot(matched, known))),
                    _ => Lowering { plan: self, at, then, known, resolve }.lower(),
                };
            }
            Spot::Phase(phase, known) => return self.phase(phase, known, resolve),
            Spot::Resume(phase) => Step::Resume(phase),
            Spot::Stay { from } => Step::Unless(
                Slot::STATE,
                from.0 as Value,
                Fork {
                    yes: resolve(Spot::End(Exit::Moved)),
                    no: resolve(Spot::Phase(Phase::Frame, Known::only(Some(from)))),
                },
            ),
            Spot::End(exit) => Step::End(exit),
            Spot::Rest => Step::Rest,
            Spot::Finish => Step::End(Exit::Done),
        };
        Made::New(step.into())
    }

    /// The order of a turn's blocks is here, and nowhere else.
    fn phase(self, phase: Phase, known: Known, resolve: Resolve<'_>) -> Made {
        let (always, state) = (&self.code.always, known.state);
        let own = |block: fn(&Blocks) -> Option<Pc>| block(self.code.states.get(state?.index())?);
        let (block, then) = match phase {
            Phase::Rules => (always.rules, Then::AfterRules),
            Phase::OwnRules => match (own(|own| own.rules), state) {
                (Some(rules), Some(from)) => (Some(rules), Then::AfterOwnRules { from }),
                _ => (None, Then::Phase(Phase::Frame)),
            },
            Phase::Frame => (always.frame, Then::Phase(Phase::OwnFrame)),
            Phase::OwnFrame => (own(|own| own.frame), Then::Phase(Phase::Plan)),
            Phase::Plan => (own(|own| own.plan).or(always.plan), Then::Finish),
            Phase::CommittedFrame => (always.frame, Then::Phase(Phase::CommittedOwnFrame)),
            Phase::CommittedOwnFrame => (own(|own| own.frame), Then::Finish),
        };
        if let Some(at) = block
            && phase == Phase::Plan
            && !known.is_idle
        {
            let known = self.keeping(Known { is_idle: true, ..known });
            let fork =
                Fork { yes: resolve(Spot::Finish), no: resolve(Spot::Op { at, then, known }) };
            return Made::New(Step::Unless(Slot::QUEUE, 0, fork).into());
        }
        Made::Same(resolve(match (block, then) {
            (Some(at), _) => {
                Spot::Op { at, then: self.shortened(then), known: self.keeping(known) }
            }
            (None, Then::Phase(next)) => Spot::Phase(next, known),
            (None, Then::AfterRules) => Spot::Phase(Phase::OwnRules, known),
            (None, _) => Then::Finish.spot(true, known),
        }))
    }

    /// Ends the turn at once if no state has anything left to run in it.
    fn shortened(self, then: Then) -> Then {
        let has = |block: fn(&Blocks) -> Option<Pc>| {
            self.code.states.iter().any(|own| block(own).is_some())
        };
        match then {
            Then::Phase(Phase::CommittedOwnFrame) if !has(|own| own.frame) => Then::Finish,
            Then::Phase(Phase::OwnFrame)
                if !has(|own| own.frame.or(own.plan)) && self.code.always.plan.is_none() =>
            {
                Then::Finish
            }
            _ => then,
        }
    }

    /// As much of `known` as is worth a copy of the code that follows.
    pub(super) fn keeping(self, known: Known) -> Known {
        if self.copies { known } else { Known::default() }
    }
}

impl Known {
    fn only(state: Option<StateId>) -> Known {
        Known { state, ..Known::default() }
    }
}

impl Then {
    fn spot(self, matched: bool, known: Known) -> Spot {
        let enter = |phase| known.state.map_or(Spot::Resume(phase), |_| Spot::Phase(phase, known));
        match self {
            Then::Return => Spot::End(if matched { Exit::Done } else { Exit::Unmatched }),
            Then::Finish if known.is_idle => Spot::Rest,
            Then::Finish => Spot::Finish,
            Then::Phase(phase) => enter(phase),
            Then::AfterRules => enter(if matched { Phase::Frame } else { Phase::OwnRules }),
            Then::AfterOwnRules { from } => match known.state {
                Some(state) if state == from => enter(Phase::Frame),
                Some(_) => Spot::End(Exit::Moved),
                None => Spot::Stay { from },
            },
        }
    }
}
