//! Finds the ranges that a setting or a table has made run backward, as a shortest walk of 45 frames
//! beside a longest of 15 does.

use std::collections::HashSet;

use duelist_core::{Place, Type, Value};

use super::{Checker, names::Declaration};
use crate::{
    Diagnostic,
    ir::{Cell, Expr, Home},
    source::Span,
    syntax::ast::{self, ExprKind},
};

/// A brain with more than this many says no more about them.
const MAX_REMARKS: usize = 10;

/// The two ends of a range, as they are written and as they have been checked.
pub(super) struct Ends<'a, 'e> {
    pub ty: Type,
    pub written: [&'a ast::Expr; 2],
    pub checked: [&'e Expr; 2],
}

/// A range that runs backward.
struct Backward {
    /// As a sentence without its full stop.
    what: String,
    /// Where the value that did it was written, if that was in any file.
    cause: Option<Place>,
}

impl<'a> Checker<'a> {
    /// A roll in such a range would always give its first end, so it is refused.
    pub(super) fn check_range_of_roll(&mut self, ends: &Ends<'a, '_>) -> Option<()> {
        let Some(Backward { what, cause }) = self.backward(ends) else { return Some(()) };
        if self.settings.is_recorded {
            return Some(());
        }
        self.fail_with(|checker| {
            let roll = checker.source.place(ends.span());
            let error = Diagnostic::new(what).note(format!("{roll} rolls in that range"));
            error.at(cause.unwrap_or(roll)).help("are its two ends swapped?")
        })
    }

    /// Nothing is in such a range. That can be meant, so it is only remarked on.
    pub(super) fn check_range_of_test(&mut self, ends: &Ends<'a, '_>) {
        if self.brain.remarks.len() < MAX_REMARKS
            && let Some(Backward { what, .. }) = self.backward(ends)
        {
            let test = self.source.place(ends.span());
            self.brain.remarks.push(format!("At {test}, {what}, so nothing is in it."));
        }
    }

    fn backward(&self, ends: &Ends<'a, '_>) -> Option<Backward> {
        let [low, high] = self.values_of(ends).into_iter().find(|[low, high]| high < low)?;
        let cause = self.value_from_outside(ends.written)?;
        let [low, high] = [low, high].map(|value| self.schema().show(ends.ty, value));
        let range = self.source.slice(ends.span());
        Some(Backward {
            what: format!("`{range}` runs backward, from {low} down to {high}"),
            cause,
        })
    }

    /// The values of the two ends, if they are constants. Two arrays with one index have several.
    fn values_of(&self, ends: &Ends<'a, '_>) -> Vec<[Value; 2]> {
        let constants = &self.brain.constants;
        if let [Some(low), Some(high)] = ends.checked.map(|end| end.constant(constants)) {
            return vec![[low, high]];
        }
        let elements = ends.checked.map(|end| match end {
            Expr::Read(Cell { home: Home::Constant(start), indices }) => {
                constants.get(*start as usize..)?.get(..indices.first()?.count as usize)
            }
            _ => None,
        });
        let indices = ends.written.map(|end| match &end.kind {
            ExprKind::Element(_, index) => Some(self.source.slice(index.span)),
            _ => None,
        });
        match (elements, indices) {
            ([Some(lows), Some(highs)], [Some(one), Some(other)]) if one == other => {
                lows.iter().zip(highs).map(|(&low, &high)| [low, high]).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Looks for a setting, or else a table's cell, that these expressions are worked out from, and
    /// gives its place. A range with neither is the brain's own affair.
    fn value_from_outside(&self, ends: [&'a ast::Expr; 2]) -> Option<Option<Place>> {
        let mut waiting = vec![ends[1], ends[0]];
        let mut seen = HashSet::new();
        let mut cell = None;
        while let Some(expr) = waiting.pop() {
            let name = match &expr.kind {
                ExprKind::Name(name) => name.text.as_str(),
                ExprKind::Element(name, _) => name.text.as_str(),
                ExprKind::Negate(inner) => {
                    waiting.push(inner);
                    continue;
                }
                ExprKind::Binary(_, sides) => {
                    waiting.extend(sides.iter());
                    continue;
                }
                ExprKind::List(items) => {
                    waiting.extend(items);
                    continue;
                }
                _ => continue,
            };
            if let Some(setting) = self.settings_of(name).last() {
                return Some(setting.place.clone());
            }
            cell = cell.or_else(|| self.cells.get(name).cloned());
            if let Some(&Declaration::Global(at)) = self.declared.get(name)
                && seen.insert(at)
            {
                waiting.extend(&self.file.globals[at].value);
            }
        }
        cell
    }
}

impl Ends<'_, '_> {
    fn span(&self) -> Span {
        self.written[0].span.to(self.written[1].span)
    }
}
