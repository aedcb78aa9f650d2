//! From separate blocks to whole turns.
//!
//! The end of each block leads straight into the one that runs next. For speed, a turn is linked
//! once for each state that it can start in, and again for an agent with no goals. So every test
//! of the state, and most of the goal queue, are settled here.

use std::sync::Arc;

use duelist_core::{Site, StateId, Value};
use rustc_hash::FxHashMap;

use super::{Layout, lower::Lowering};
use crate::{
    op::{Blocks, Code, Fork, Handler, Op, Pc, Slot},
    step::{Exit, Hooks, Link, LinkedCode, Node, Nodes, Phase, Row, Slow, Step, Work},
};

/// A brain with more states times operations than this is linked once for all of its states.
const MAX_COPIES: usize = 20_000;

/// A brain with more operations than this is not linked for speed, which takes about 200 bytes for
/// each of them.
const MAX_LINKED_OPS: usize = 500_000;

/// The web that runs without a detailed trace, and the one that runs each block stepwise.
pub(super) fn link(code: &Code, layout: &Layout, states: usize) -> [LinkedCode; 2] {
    let plan = Plan {
        code,
        layout,
        is_stepwise: true,
        copies: false,
        any_own_frame: code.states.iter().any(|own| own.frame.is_some()),
        any_plan: code.all_blocks().any(|blocks| blocks.plan.is_some()),
    };
    let stepwise = linked(plan, states);
    if code.ops.len() + states > MAX_LINKED_OPS {
        return [stepwise.clone(), stepwise];
    }
    let copies = states.saturating_mul(code.ops.len()) <= MAX_COPIES;
    [linked(Plan { is_stepwise: false, copies, ..plan }, states), stepwise]
}

fn linked(plan: Plan<'_>, states: usize) -> LinkedCode {
    let end = node(Step::End(Exit::Done).into(), Site(0));
    let mut linker = Linker { plan, made: FxHashMap::default(), nodes: Nodes::default(), end };
    let mut rows = Vec::with_capacity(states);
    let mut idle = Vec::with_capacity(states + 1);
    for state in (0..states as u32).map(StateId) {
        rows.push(linker.row(Some(state), plan.code.states.get(state.index())));
        idle.push(linker.idle(Some(state)));
        linker.forget(state);
    }
    // A brain with no states keeps its agents at state 0.
    idle.push(linker.idle(None));
    let always = linker.row(None, Some(&plan.code.always)).into();
    LinkedCode { rows: rows.into(), always, idle: idle.into(), nodes: linker.nodes.into() }
}

fn node(work: Work, site: Site) -> Link {
    Arc::new(Node { overwrites_state: work.overwrites_state(), work, site })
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
    /// Each block becomes one step, which runs its operations as they are.
    is_stepwise: bool,
    /// Code may be linked again for each thing that can be [`Known`].
    copies: bool,
    /// Some state has a `frame` block.
    any_own_frame: bool,
    /// The brain or one of its states has a `plan`.
    any_plan: bool,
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

    fn idle(&mut self, state: Option<StateId>) -> Link {
        self.link(Spot::Phase(Phase::Rules, Known::idle(state)))
    }

    /// Drops the notes about a state that has been linked, unless another state's code may lead
    /// straight into it.
    fn forget(&mut self, state: StateId) {
        if self.plan.copies {
            return;
        }
        for phase in Phase::ALL {
            self.made.remove(&Spot::Phase(phase, Known::only(Some(state))));
            self.made.remove(&Spot::Phase(phase, Known::idle(Some(state))));
        }
    }

    /// A spot is tried once to learn its successors, and again when they have been made.
    fn link(&mut self, root: Spot) -> Link {
        let mut waiting = vec![root];
        while let Some(spot) = waiting.pop() {
            if self.made.contains_key(&spot) {
                continue;
            }
            let made = &self.made;
            let depth = waiting.len();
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
        let site = match spot {
            Spot::Op { at, .. } => self.plan.code.site(at),
            _ => Site(0),
        };
        let link = node(work, site);
        self.nodes.0.push(link.clone());
        link
    }
}

impl Plan<'_> {
    fn make(self, spot: Spot, resolve: Resolve<'_>) -> Made {
        let step = match spot {
            Spot::Op { at, then, known } if self.is_stepwise => {
                let [yes, no] = [true, false].map(|matched| resolve(then.spot(matched, known)));
                Slow::Block(at, Fork { yes, no }).into()
            }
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
        let always = &self.code.always;
        let state = known.state;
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
        match then {
            Then::Phase(Phase::CommittedOwnFrame) if !self.any_own_frame => Then::Finish,
            Then::Phase(Phase::OwnFrame) if !self.any_own_frame && !self.any_plan => Then::Finish,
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

    /// At the start of the turn of an agent with no goals.
    fn idle(state: Option<StateId>) -> Known {
        Known { state, is_idle: true, is_silent: true }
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
