//! Takes what a model cannot tell apart out of a turn's lists, before any case is split on it.

use duelist_core::{Kind, Value};
use duelist_lang::symbolic::{NO_ACTION, Op, OpenOrder, OpenTurn, Term, Terms};
use rustc_hash::FxHashMap;

use crate::verify::prove::{claim::Claim, model::Model};

/// The item that stands for others which have been folded. No act has this number.
pub(super) const FOLDED: Value = -2;

#[derive(Clone, Copy)]
enum Treatment {
    Keep,
    Fold,
    Drop,
}

/// Slices the goals, the instant actions and the acts of a turn.
pub(super) fn lists(terms: &mut Terms, model: &Model<'_>, turn: &mut OpenTurn) {
    let claim = model.claim;
    let may_be_kept = |terms: &Terms, item| {
        terms.values(OpenOrder::action_of(terms, item)).meets(&model.kept_actions)
    };
    let goal = |terms: &Terms, item| match may_be_kept(terms, item) {
        true => Treatment::Keep,
        false => Treatment::Fold,
    };
    let instant = |terms: &Terms, item| {
        let is_replan = terms.value(OpenOrder::action_of(terms, item)) == Some(NO_ACTION);
        match claim {
            _ if may_be_kept(terms, item) => Treatment::Keep,
            Claim::NeverIdle(_) | Claim::NoFault if !is_replan => Treatment::Fold,
            _ => Treatment::Drop,
        }
    };
    let act = |terms: &Terms, item| match terms.value(item) {
        Some(act) if claim.is_row_ended_by(Kind::Act, act as u32) => Treatment::Fold,
        Some(act) if !claim.names(Kind::Act, act as u32) => Treatment::Drop,
        _ => Treatment::Keep,
    };
    let merges = !claim.is_about_faults();
    turn.goals = Slicer::new(terms, &goal, merges).slice(turn.goals);
    turn.instants = Slicer::new(terms, &instant, merges).slice(turn.instants);
    turn.acts = Slicer::new(terms, &act, merges).slice(turn.acts);
}

struct Slicer<'a> {
    terms: &'a mut Terms,
    treatment: &'a dyn Fn(&Terms, Term) -> Treatment,
    /// Folded items in a row become one.
    merges: bool,
    sliced: FxHashMap<Term, Term>,
    folded: FxHashMap<Term, Term>,
}

impl<'a> Slicer<'a> {
    fn new(
        terms: &'a mut Terms,
        treatment: &'a dyn Fn(&Terms, Term) -> Treatment,
        merges: bool,
    ) -> Slicer<'a> {
        Slicer {
            terms,
            treatment,
            merges,
            sliced: FxHashMap::default(),
            folded: FxHashMap::default(),
        }
    }

    fn slice(&mut self, list: Term) -> Term {
        if let Some(&known) = self.sliced.get(&list) {
            return known;
        }
        let sliced = match (self.terms.op(list), self.terms.operands(list)) {
            (Op::If, &[condition, yes, no]) => {
                let yes = self.slice(yes);
                let no = self.slice(no);
                self.terms.choose(condition, yes, no)
            }
            (Op::Push, &[before, item]) => {
                let before = self.slice(before);
                match (self.treatment)(self.terms, item) {
                    Treatment::Keep => self.terms.push(before, item),
                    Treatment::Fold => self.push_folded(before),
                    Treatment::Drop => before,
                }
            }
            _ => list,
        };
        self.sliced.insert(list, sliced);
        sliced
    }

    /// Adds a folded item to each list that `list` can be, so that those which become equal are joined.
    fn push_folded(&mut self, list: Term) -> Term {
        if let Some(&known) = self.folded.get(&list) {
            return known;
        }
        let marker = self.terms.constant(FOLDED);
        let longer = match (self.terms.op(list), self.terms.operands(list)) {
            (Op::If, &[condition, yes, no]) => {
                let yes = self.push_folded(yes);
                let no = self.push_folded(no);
                self.terms.choose(condition, yes, no)
            }
            (Op::Push, &[_, last]) if self.merges && last == marker => list,
            _ => self.terms.push(list, marker),
        };
        self.folded.insert(list, longer);
        longer
    }
}
