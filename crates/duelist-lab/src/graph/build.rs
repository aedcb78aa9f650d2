//! Joins a brain's outline to its body's links.

use duelist_core::{
    ActionId, Deed, EnumId, Examine, Link, Outline, Outlined, Part, Role, Seat, StateId, Type,
    Value,
};
use indexmap::{IndexMap, IndexSet};

use super::{
    Edge, EdgeKind, Graph, Node, NodeKind,
    reach::{Digraph, components, digraph, reachable},
};
use crate::{Matchup, lint::effect_enum};

/// See [`Matchup::graph`].
pub(crate) fn of_fighter<W: Examine, B: Outlined>(matchup: &Matchup<W, B>, seat: Seat) -> Graph {
    let role = matchup.role(seat);
    let brain = &matchup.brains()[seat.index()];
    let outline = brain.outline();
    let mut builder = Builder {
        role,
        effects: effect_enum(role),
        states: brain.states(),
        parts: &outline.parts,
        nodes: IndexMap::new(),
        edges: IndexSet::new(),
    };
    builder.states(&outline, brain.state(&brain.new_mind()));
    builder.deeds(&outline);
    builder.triggers();
    matchup.world().links(seat).into_iter().for_each(|link| builder.link(link));
    builder.finish()
}

/// What a node stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Subject {
    State(Option<StateId>),
    Part(usize),
    Move(u32),
    /// `None` is a move that is chosen as the brain runs.
    Action(Option<ActionId>),
    Effect(u32),
}

struct Builder<'a> {
    role: &'a Role,
    effects: Option<EnumId>,
    states: &'a [String],
    parts: &'a [Part],
    /// Each with whether the fighter starts with it.
    nodes: IndexMap<Subject, bool>,
    edges: IndexSet<Edge>,
}

impl Builder<'_> {
    fn node(&mut self, thing: Subject) -> usize {
        let entry = self.nodes.entry(thing);
        let id = entry.index();
        entry.or_default();
        id
    }

    fn edge(&mut self, from: Subject, kind: EdgeKind, to: Subject, label: impl Into<String>) {
        let from = self.node(from);
        let to = self.node(to);
        self.edges.insert(Edge { from, to, kind, label: label.into(), in_loop: false });
    }

    fn states(&mut self, outline: &Outline, first: Option<StateId>) {
        let states = (0..self.states.len() as u32).map(|at| Some(StateId(at)));
        self.nodes.extend(states.map(|state| (Subject::State(state), state == first)));
        for change in &outline.transitions {
            let [from, to] = [change.from, change.to].map(Subject::State);
            self.edge(from, EdgeKind::Transition, to, &change.label);
        }
    }

    fn part(&self, at: usize) -> Subject {
        if let Part::State(state) = self.parts[at] {
            Subject::State(state)
        } else {
            Subject::Part(at)
        }
    }

    fn deeds(&mut self, outline: &Outline) {
        let acts = (0..self.parts.len()).filter(|&at| matches!(self.parts[at], Part::Act(_)));
        self.nodes.extend(acts.map(|at| (Subject::Part(at), false)));
        let hosts = hosts(outline);
        for &deed in &outline.deeds {
            let (by, kind, to, label) = match deed {
                Deed::Calls { by, part } if hosts[part] == Some(part) => {
                    (by, EdgeKind::Calls, self.part(part), "")
                }
                Deed::Orders { by, action } => (by, EdgeKind::Queues, self.action(action), ""),
                Deed::Watches { by, of, member } => match self.member(of, member) {
                    Some(watched) => (by, EdgeKind::Watches, watched, "watches"),
                    None => continue,
                },
                Deed::Calls { .. } => continue,
            };
            self.edge(self.part(hosts[by].unwrap_or(by)), kind, to, label);
        }
    }

    fn action(&self, action: Option<ActionId>) -> Subject {
        let first = self.role.schema.moves().map(|(_, first)| first);
        let nth = action.zip(first).and_then(|(action, first)| action.0.checked_sub(first.0));
        let nth = nth.filter(|&nth| (nth as usize) < self.role.moves.len());
        nth.map_or(Subject::Action(action), Subject::Move)
    }

    /// The effect or the move that a member of an enum names.
    fn member(&self, of: EnumId, member: Value) -> Option<Subject> {
        match self.role.schema.moves() {
            _ if Some(of) == self.effects => Some(Subject::Effect(member as u32)),
            Some((moves, first)) if moves == of => {
                Some(self.action(Some(ActionId(first.0 + member as u32))))
            }
            _ => None,
        }
    }

    fn triggers(&mut self) {
        for (at, part) in self.parts.iter().enumerate() {
            if let Part::Handler { takes: Some(event), .. } = part
                && let Some(Type::Enum(of)) = self.role.schema.events()[event.id.index()].carries
                && let Some(cause) = self.member(of, event.value)
            {
                self.edge(cause, EdgeKind::Triggers, Subject::Part(at), "");
            }
        }
    }

    fn link(&mut self, link: Link) {
        use Subject::{Effect, Move};
        match link {
            Link::Starts { effect } => self.nodes.extend([(Effect(effect), true)]),
            Link::Applies { by_move, effect, when } => {
                let when =
                    when.map(|when| format!("with {}", self.role.effects[when as usize].name));
                self.edge(
                    Move(by_move),
                    EdgeKind::Applies,
                    Effect(effect),
                    when.unwrap_or_default(),
                );
            }
            Link::Succeeds { effect, next } => {
                self.edge(Effect(effect), EdgeKind::Succeeds, Effect(next), "then");
            }
            Link::Replaces { effect, removed } => {
                self.edge(Effect(effect), EdgeKind::Replaces, Effect(removed), "replaces");
            }
            _ => {}
        }
    }

    fn describe(&self, thing: Subject) -> (NodeKind, String) {
        match thing {
            Subject::State(Some(state)) => (NodeKind::State, self.states[state.index()].clone()),
            Subject::State(None) if self.states.is_empty() => {
                (NodeKind::AnyState, self.role.name.clone())
            }
            Subject::State(None) => (NodeKind::AnyState, "any state".into()),
            Subject::Move(at) => (NodeKind::Move, self.role.moves[at as usize].to_string()),
            Subject::Effect(at) => (NodeKind::Effect, self.role.effects[at as usize].to_string()),
            Subject::Action(None) => (NodeKind::Action, "any move".into()),
            Subject::Action(Some(action)) => {
                (NodeKind::Action, self.role.schema.actions()[action.index()].name.clone())
            }
            Subject::Part(at) => match &self.parts[at] {
                Part::State(state) => self.describe(Subject::State(*state)),
                Part::Act(name) => (NodeKind::Act, name.clone()),
                Part::Routine(name) => (NodeKind::Routine, name.clone()),
                Part::Handler { title, state: None, .. } => (NodeKind::Handler, title.clone()),
                Part::Handler { title, state: Some(state), .. } => {
                    (NodeKind::Handler, format!("{}: {title}", self.states[state.index()]))
                }
            },
        }
    }

    fn finish(self) -> Graph {
        let nodes = self.nodes.iter().enumerate().map(|(id, (&thing, &starts))| {
            let (kind, label) = self.describe(thing);
            Node { id, kind, label, starts }
        });
        let nodes = nodes.collect();
        let mut edges = Vec::from_iter(self.edges);
        mark_loops(&mut edges);
        Graph { name: self.role.name.clone(), nodes, edges }
    }
}

/// For each part, the one whose node shows its deeds. A routine with one caller is part of that
/// caller, and one that leads to nothing worth drawing has no node.
fn hosts(outline: &Outline) -> Vec<Option<usize>> {
    let mut calls = Vec::new();
    let mut doers = Vec::new();
    for &deed in &outline.deeds {
        match deed {
            Deed::Calls { by, part } => calls.push((part, by)),
            Deed::Orders { by, .. } | Deed::Watches { by, .. } => doers.push(by),
        }
    }
    let mut callers = Digraph::new();
    // A routine that is called from two places has two callers, even if both are in one part.
    let mut call_counts = vec![0; outline.parts.len()];
    for (part, by) in calls {
        callers.add_edge(part, by, ());
        call_counts[part] += 1;
    }
    let all = 0..outline.parts.len();
    let is_routine = |at: usize| matches!(outline.parts[at], Part::Routine(_));
    let drawn = reachable(&callers, all.clone().filter(|&at| !is_routine(at)).chain(doers));
    let is_guest = |&at: &usize| is_routine(at) && call_counts[at] == 1;
    let guests: Digraph = all
        .clone()
        .filter(is_guest)
        .flat_map(|at| callers.neighbors(at).map(move |by| (by, at)))
        .collect();
    let mut hosts = vec![None; all.len()];
    for host in all.filter(|at| drawn.contains(at) && !is_guest(at)) {
        reachable(&guests, [host]).into_iter().for_each(|at| hosts[at] = Some(host));
    }
    hosts
}

/// Marks the loops that pass through a handler.
fn mark_loops(edges: &mut [Edge]) {
    let causes = |edge: &Edge| {
        !matches!(edge.kind, EdgeKind::Transition | EdgeKind::Watches | EdgeKind::Replaces)
    };
    let component = components(&digraph(edges.iter().filter(|edge| causes(edge))));
    let loop_of = |edge: &Edge| {
        component
            .get(&edge.from)
            .filter(|&own| causes(edge) && component.get(&edge.to) == Some(own))
    };
    let triggers = edges.iter().filter(|edge| edge.kind == EdgeKind::Triggers);
    let handled: IndexSet<_> = triggers.filter_map(loop_of).collect();
    for edge in edges {
        edge.in_loop = loop_of(edge).is_some_and(|own| handled.contains(own));
    }
}
