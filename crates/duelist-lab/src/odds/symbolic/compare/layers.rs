//! The looks that a comparison takes at one turn, and where each of them can find anything.

use duelist_lang::symbolic::{DieId, Op, Term, Terms};
use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Comparer;
use crate::odds::{
    Detail,
    symbolic::{memory::Remembered, observe::Aspect, turn::Run},
};

/// One look at a turn.
pub(super) struct Layer {
    pub aspect: Aspect,
    /// How closely `odds` must look to show what it finds.
    pub detail: Detail,
    /// What it looks at, in a few words.
    pub about: String,
    /// It looks at several things that have been looked at one by one.
    pub is_joint: bool,
}

impl Comparer<'_> {
    /// The decision in growing detail, then each variable, and then whatever must go together.
    pub(super) fn layers(&mut self, runs: &[Run; 2]) -> Vec<Layer> {
        let layer = |decision: Option<Detail>, memory, about: &str| Layer {
            aspect: Aspect { decision, memory },
            detail: decision.unwrap_or(Detail::Full),
            about: about.into(),
            is_joint: false,
        };
        let mut layers = Vec::new();
        // The name of a first decision leaves out what the `enter` blocks do at once.
        let is_deep = self.space.sides[0].setup.detail > Detail::Name || runs[0].is_first;
        if !is_deep {
            layers.push(layer(Some(Detail::Name), Vec::new(), "the decision"));
        }
        // The name of what a handler does lists its orders already.
        if is_deep || !runs[0].handlers_only {
            layers.push(layer(Some(Detail::Deep), Vec::new(), "the orders"));
        }
        let mut parts = vec![layer(Some(Detail::Full), Vec::new(), "the arguments of the orders")];
        for (name, words) in by_variable(self.space.memory(runs)) {
            parts.push(layer(None, words, &name));
        }

        let joint = self.tied_by_dice(runs, &parts);
        let joint: Vec<_> = joint.into_iter().map(|at| &parts[at].aspect).collect();
        let together = Layer {
            aspect: Aspect {
                decision: joint.iter().find_map(|aspect| aspect.decision),
                memory: joint.iter().flat_map(|aspect| aspect.memory.clone()).collect(),
            },
            is_joint: true,
            ..layer(None, Vec::new(), "the orders and the memory together")
        };
        let together = (joint.len() > 1).then_some(together);
        layers.into_iter().chain(parts).chain(together).collect()
    }

    /// The parts of a turn that may differ and depend on dice, and those that share dice with them.
    /// Each may have the same odds alone, and other odds together.
    fn tied_by_dice(&mut self, runs: &[Run; 2], parts: &[Layer]) -> Vec<usize> {
        let mut dice = Vec::new();
        let mut tied = Vec::new();
        for (at, part) in parts.iter().enumerate() {
            let terms = &mut self.space.terms;
            let looked_at = [0, 1].map(|side| part.aspect.terms(terms, side, &runs[side])).concat();
            let thrown = terms.parts(looked_at).into_iter().filter_map(|it| terms.op(it).die());
            dice.push(thrown.collect::<FxHashSet<DieId>>());
            if !dice[at].is_empty() && self.may_differ(runs, part) != Term::FALSE {
                tied.push(at);
            }
        }
        let mut next = 0;
        while let Some(&known) = tied.get(next) {
            let shares = |at: &usize| !tied.contains(at) && !dice[*at].is_disjoint(&dice[known]);
            let joined: Vec<_> = (0..parts.len()).filter(shares).collect();
            tied.extend(joined);
            next += 1;
        }
        tied.sort_unstable();
        tied
    }

    /// A condition outside which a layer sees the very same terms in both brains.
    pub(super) fn may_differ(&mut self, runs: &[Run; 2], layer: &Layer) -> Term {
        let messages = |run: &Run| Vec::from_iter(run.turn.faults.iter().map(ToString::to_string));
        let counts_alike = self.count_alike || layer.aspect.decision.is_none();
        if !counts_alike || messages(&runs[0]) != messages(&runs[1]) {
            return Term::TRUE;
        }
        let terms = &mut self.space.terms;
        let [first, second] = [0, 1].map(|side| layer.aspect.terms(terms, side, &runs[side]));
        let mut known = FxHashMap::default();
        let parts =
            first.into_iter().zip(second).map(|pair| unlike(terms, pair.into(), &mut known));
        let parts: Vec<_> = parts.collect();
        terms.any(&parts)
    }
}

/// The elements of an array go together, and so does all that is watched.
fn by_variable(words: Vec<Remembered>) -> IndexMap<String, Vec<Remembered>> {
    let mut variables = IndexMap::<String, Vec<Remembered>>::new();
    for word in words {
        let name = match word.name.split_once('[') {
            _ if word.name.starts_with("watching(") => "what it watches".into(),
            Some((array, _)) => format!("`{array}`"),
            None => format!("`{}`", word.name),
        };
        variables.entry(name).or_default().push(word);
    }
    variables
}

/// The most pairs of terms that are held together in the search for where two brains are unlike.
const MAX_PAIRS: usize = 200_000;

/// A condition on the unknowns, outside which two terms are built alike from the same dice.
fn unlike(terms: &mut Terms, pair: [Term; 2], known: &mut FxHashMap<[Term; 2], Term>) -> Term {
    let [first, second] = pair;
    if first == second {
        return Term::FALSE;
    }
    if let Some(&condition) = known.get(&pair) {
        return condition;
    }
    let operands = pair.map(|term| terms.operands(term).to_vec());
    let is_same_step =
        terms.op(first) == terms.op(second) && operands[0].len() == operands[1].len();
    if !is_same_step || known.len() > MAX_PAIRS {
        return Term::TRUE;
    }
    let parts = operands[0].iter().zip(&operands[1]).map(|(&a, &b)| unlike(terms, [a, b], known));
    let parts: Vec<_> = parts.collect();
    let condition = match (terms.op(first), &parts[..]) {
        (Op::If, &[Term::FALSE, yes, no]) if !terms.has_dice(operands[0][0]) => {
            terms.choose(operands[0][0], yes, no)
        }
        _ => terms.any(&parts),
    };
    known.insert(pair, condition);
    condition
}
