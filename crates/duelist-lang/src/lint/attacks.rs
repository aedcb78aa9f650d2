//! Finds the states of mind from which a fighter never attacks again.

use duelist_core::{Surroundings, Value};

use super::{
    Code, Remark,
    minds::{Answer, Graph, Minds, Node, Question, Slice},
};
use crate::{
    Program,
    source::Span,
    symbolic::{ValueSet, VisitKind},
};

/// The work that a graph may take, and the search for a way into a dead end that a smaller graph has.
const WORK_OF_A_GRAPH: u64 = 200_000;
const WORK_OF_A_WAY_IN: u64 = 1_000_000;

/// No more dead ends of one graph are described than this.
const MAX_DEAD_ENDS: usize = 32;

/// Every reachable mind that has these values never attacks again.
struct DeadEnd {
    /// Axes, each with its values.
    values: Vec<(usize, ValueSet)>,
    /// What leads into it.
    span: Span,
}

pub(super) fn dead_ends(minds: &mut Minds<'_>, around: &Surroundings) -> Vec<Remark> {
    let attacks = attacks(minds.space.program, around);
    let question = attacking(minds, attacks.as_ref().unwrap_or(&ValueSet::all()));
    minds.renew_budget();
    let read = minds.slice_of(question.conditions());
    // What a sense does is not a state of mind, so senses are left unknown.
    let mut slice = minds.closed(read);
    slice.retain(|&axis| minds.axes[axis].word().is_some());
    if question.is_empty() || slice.is_empty() {
        return Vec::new();
    }
    let mut graph = Graph::new(minds, &slice);
    if let Some(found) = search(minds, &mut graph, &question) {
        return found.iter().map(|it| remark(minds, it, attacks.is_some(), true)).collect();
    }
    // There are too many minds. Fewer axes still show a dead end, but not that it can be reached.
    let mut remarks = Vec::<Remark>::new();
    for smaller in smaller_slices(minds, &slice) {
        let found = search(minds, &mut Graph::new(minds, &smaller), &question);
        for dead_end in found.unwrap_or_default() {
            if remarks.iter().all(|remark| remark.span != dead_end.span) {
                let way_in = minds.within_budget(WORK_OF_A_WAY_IN, |minds, work| {
                    graph.search(minds, work, |graph, minds, node, _| {
                        graph.is_between_turns(minds, node)
                            && has(graph, &graph.nodes[node], &dead_end.values)
                    })
                });
                if way_in != Answer::Never {
                    remarks.push(remark(
                        minds,
                        &dead_end,
                        attacks.is_some(),
                        way_in == Answer::Possible,
                    ));
                }
            }
        }
    }
    remarks
}

/// The actions that are attacks, unless neither the world nor the schema says.
fn attacks(program: &Program, around: &Surroundings) -> Option<ValueSet> {
    match &around.attacks {
        Some(attacks) => Some(attacks.iter().map(|action| action.0 as Value).collect()),
        None => super::space::moves(program),
    }
}

fn attacking(minds: &mut Minds<'_>, attacks: &ValueSet) -> Question {
    let mut question = Question::default();
    for (step, visit) in minds.steps.visits() {
        if let VisitKind::Order(order) = &visit.kind {
            let is_attack = minds.space.terms.is_in(order.action, attacks);
            question.add(&mut minds.space, step, visit.guard, is_attack);
        }
    }
    question
}

/// The state alone, with the conditions and members, and with each counter that is never reset.
fn smaller_slices(minds: &Minds<'_>, whole: &Slice) -> Vec<Slice> {
    let is_counter = |&axis: &usize| {
        minds.axes[axis].word().is_some_and(|word| minds.space.words[word].ty.is_numeric())
    };
    let state = Slice::from_iter(minds.axes.state());
    let flags: Slice = whole.iter().copied().filter(|axis| !is_counter(axis)).collect();
    let one_way = whole.iter().filter(|&axis| is_counter(axis) && !minds.axes[*axis].is_reset);
    let mut slices = vec![state.clone(), flags];
    slices.extend(one_way.map(|&counter| &state | &Slice::from([counter])));
    slices.dedup();
    slices.retain(|slice| !slice.is_empty() && slice != whole);
    slices
}

/// The dead ends of a graph, unless it is too large.
fn search(minds: &mut Minds<'_>, graph: &mut Graph, question: &Question) -> Option<Vec<DeadEnd>> {
    let mut attackers = Vec::new();
    let answer = minds.within_budget(WORK_OF_A_GRAPH, |minds, work| {
        graph.search(minds, work, |graph, minds, node, work| {
            attackers.extend(graph.may_happen(minds, node, question, work).then_some(node));
            false
        })
    });
    if answer != Answer::Never {
        return None;
    }
    let mut predecessors = vec![Vec::new(); graph.nodes.len()];
    for (from, successors) in graph.successors.iter().enumerate() {
        successors.iter().for_each(|&to| predecessors[to].push(from));
    }
    let can_attack = reached(&predecessors, attackers);
    let at_rest = (0..graph.nodes.len()).filter(|&node| graph.is_between_turns(minds, node));
    let (live, dead): (Vec<_>, Vec<_>) = at_rest.partition(|&node| can_attack[node]);

    let mut found = Vec::<DeadEnd>::new();
    let mut is_covered = vec![false; graph.nodes.len()];
    let mut described = 0;
    for node in dead {
        if described == MAX_DEAD_ENDS {
            break;
        }
        if is_covered[node] || found.iter().any(|it| has(graph, &graph.nodes[node], &it.values)) {
            continue;
        }
        described += 1;
        let after = reached(&graph.successors, vec![node]);
        let values = describe(minds, graph, node, &live, &after);
        is_covered.iter_mut().zip(after).for_each(|(is_covered, is_after)| *is_covered |= is_after);
        if let Some(span) = way_in(minds, graph, node, &values)
            && found.iter().all(|other| other.span != span)
        {
            found.push(DeadEnd { values, span });
        }
    }
    Some(found)
}

/// For each node, whether `edges` lead to it from one of `starts`.
fn reached(edges: &[Vec<usize>], starts: Vec<usize>) -> Vec<bool> {
    crate::graph::flood(edges.len(), starts, |node| node, |node| edges[node].clone())
}

/// Whether a mind of this node can have all of these values.
fn has(graph: &Graph, node: &Node, values: &[(usize, ValueSet)]) -> bool {
    values.iter().all(|(axis, wanted)| {
        graph.axes.binary_search(axis).is_ok_and(|at| node.values[at].meets(wanted))
    })
}

/// The few values of a dead node that set it apart from the `live` ones. If a variable is among
/// them, so are the conditions and members that have changed for good.
fn describe(
    minds: &Minds<'_>,
    graph: &Graph,
    node: usize,
    live: &[usize],
    is_after: &[bool],
) -> Vec<(usize, ValueSet)> {
    let own = &graph.nodes[node].values;
    let all = || graph.axes.iter().copied().zip(own.iter().cloned());
    let mut needed: Vec<_> = all().collect();
    // Values that are still the first ones say the least, so they are dropped first.
    let mut candidates: Vec<_> = (0..own.len()).rev().collect();
    candidates.sort_by_key(|&at| own[at] != graph.nodes[0].values[at]);
    for at in candidates {
        let fewer: Vec<_> = needed.iter().filter(|it| it.0 != graph.axes[at]).cloned().collect();
        if !live.iter().any(|&other| has(graph, &graph.nodes[other], &fewer)) {
            needed = fewer;
        }
    }
    if needed.iter().all(|&(axis, _)| Some(axis) == minds.axes.state()) {
        return needed;
    }
    let is_stuck = |at: usize| {
        let word = minds.axes[graph.axes[at]].word().map(|word| &minds.space.words[word]);
        let mut later = graph.nodes.iter().zip(is_after).filter(|(_, is_after)| **is_after);
        word.is_some_and(|word| !word.ty.is_numeric() && !own[at].contains(word.initial))
            && later.all(|(other, _)| other.values[at] == own[at])
    };
    let kept = all().enumerate().filter(|(at, value)| needed.contains(value) || is_stuck(*at));
    kept.map(|(_, value)| value).collect()
}

/// What last changed one of `values` on the way to a node: an assignment, or else a state's name.
/// `None` if the fighter starts so, or if it is a state with nothing in it, which is plainly an end.
fn way_in(
    minds: &mut Minds<'_>,
    graph: &mut Graph,
    mut node: usize,
    values: &[(usize, ValueSet)],
) -> Option<Span> {
    let program = minds.space.program;
    let (parent, step, (axis, wanted)) = loop {
        let (parent, step) = graph.parents[node]?;
        let is_new = |value: &&(usize, ValueSet)| {
            !has(graph, &graph.nodes[parent], std::slice::from_ref(value))
        };
        if let Some(changed) = values.iter().rfind(is_new) {
            break (parent, step?, changed);
        }
        node = parent;
    };
    if Some(*axis) == minds.axes.state() && !program.tree.states.is_empty() {
        let state = wanted.single()? as usize;
        let own = &program.tree.states[state];
        let has_plan = own.plan.is_none() && program.tree.always.plan.is_some();
        let is_blank = !has_plan && own.rules.is_empty() && own.bodies().all(Vec::is_empty);
        return (!is_blank).then(|| program.tree.annotations.states[state]);
    }
    let mut assignments = Vec::new();
    for visit in &minds.steps[step].visits {
        if let VisitKind::Assign { origin, word, after, .. } = visit.kind
            && Some(word) == minds.axes[*axis].word()
        {
            let mut question = Question::default();
            let is_wanted = minds.space.terms.is_in(after, wanted);
            question.add(&mut minds.space, step, visit.guard, is_wanted);
            assignments.push((origin, question));
        }
    }
    let (site, _) =
        assignments.iter().find(|(_, it)| graph.may_happen(minds, parent, it, &mut 0))?;
    Some(program.span(*site))
}

fn remark(minds: &Minds<'_>, dead_end: &DeadEnd, knows_attacks: bool, is_reached: bool) -> Remark {
    let values = dead_end.values.iter().map(|(axis, values)| in_words(minds, *axis, values));
    let values = values.collect::<Vec<_>>().join(" and ");
    let never = if knows_attacks { "never attacks again" } else { "never orders anything again" };
    if !is_reached {
        let message = format!(
            "the fighter {never} once {values}, and this brain has too many states of mind to tell whether that can happen"
        );
        return Remark::new(Code::PartlyChecked, dead_end.span, message, "give it a way back");
    }
    let message = format!("once {values}, the fighter {never}");
    let help = "give it a way back; or if it is meant to end here, add `# allow(never-attacks)`";
    Remark::new(Code::NeverAttacks, dead_end.span, message, help)
}

fn in_words(minds: &Minds<'_>, axis: usize, values: &ValueSet) -> String {
    let program = minds.space.program;
    let word = &minds.space.words[minds.axes[axis].word().unwrap_or_default()];
    let name = &word.name;
    let show = |value| program.schema.show(word.ty, value);
    match values.ends().unwrap_or_default() {
        (state, _) if Some(axis) == minds.axes.state() => {
            format!("it is in `{}`", program.states[state as usize])
        }
        (low, high) if low == high => format!("`{name}` is {}", show(low)),
        (low, Value::MAX) => format!("`{name}` is {} or more", show(low)),
        (Value::MIN, high) => format!("`{name}` is {} or less", show(high)),
        (low, high) => format!("`{name}` is from {} to {}", show(low), show(high)),
    }
}
