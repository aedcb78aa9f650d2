//! Probabilities that depend on unknowns.

use duelist_core::{CERTAIN, Type};
use duelist_lang::symbolic::{Op, Term, ValueSet, Writer};
use rustc_hash::FxHashMap;

use super::{Factor, Fraction, Probabilities, Product};

/// A sum of products, of which no two have the same factors.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Formula {
    /// In the order of their factors, and none is 0.
    products: Vec<Product>,
}

impl Formula {
    pub(crate) fn add(&mut self, mut product: Product) {
        if product.constant == Fraction::ZERO {
            return;
        }
        product.factors.sort_unstable();
        match self.products.binary_search_by(|known| known.factors.cmp(&product.factors)) {
            Ok(at) => self.products[at].constant += &product.constant,
            Err(at) => self.products.insert(at, product),
        }
    }

    pub(crate) fn products(&self) -> &[Product] {
        &self.products
    }

    pub(crate) fn factors(&self) -> impl Iterator<Item = Factor> {
        self.products.iter().flat_map(|product| product.factors.iter().copied())
    }

    /// Its value, given that of each factor.
    pub(crate) fn value<'a>(&self, value_of: impl Fn(Factor) -> &'a Fraction) -> Fraction {
        let mut sum = Fraction::ZERO;
        for Product { constant, factors } in &self.products {
            let mut product = constant.clone();
            factors.iter().for_each(|&factor| product *= value_of(factor));
            sum += &product;
        }
        sum
    }

    /// Its value, if it depends on no unknown.
    pub(crate) fn constant(&self) -> Option<&Fraction> {
        match &self.products[..] {
            [] => Some(&Fraction::ZERO),
            [only] if only.factors.is_empty() => Some(&only.constant),
            _ => None,
        }
    }
}

/// Writes the formulas of one cell of a map.
pub(crate) struct FormulaWriter<'a> {
    writer: Writer<'a>,
    probabilities: &'a Probabilities,
    /// The pick whose total weight divides every product, and is left out.
    common_pick: Option<Term>,
    texts: FxHashMap<Factor, String>,
}

impl<'a> FormulaWriter<'a> {
    /// Formulas are written as weights, so a divisor that all of them have is left out.
    pub(crate) fn new(
        writer: Writer<'a>,
        probabilities: &'a Probabilities,
        formulas: &[&Formula],
    ) -> FormulaWriter<'a> {
        let mut this =
            FormulaWriter { writer, probabilities, common_pick: None, texts: FxHashMap::default() };
        let products = || formulas.iter().flat_map(|formula| formula.products());
        let picks = |product: &Product| {
            Vec::from_iter(product.factors.iter().filter_map(|&it| this.pick(it)))
        };
        let is_common = |pick: &Term| {
            products().all(|product| picks(product).iter().filter(|&own| own == pick).count() == 1)
        };
        this.common_pick = products().next().and_then(|it| picks(it).into_iter().find(is_common));
        this
    }

    pub(crate) fn write(&mut self, formula: &Formula) -> String {
        let products: Vec<_> = formula.products().iter().map(|it| self.product(it)).collect();
        match &products[..] {
            // A brain's products and quotients are rounded, and those outside brackets are not.
            [only]
                if let [factor] = &only[..]
                    && !factor.contains(['*', '/']) =>
            {
                unbracketed(factor).into()
            }
            _ => products.iter().map(|it| it.join(" * ")).collect::<Vec<_>>().join(" + "),
        }
    }

    fn product(&mut self, product: &Product) -> Vec<String> {
        let shows_constant = product.constant != Fraction::ONE || product.factors.is_empty();
        let mut parts = Vec::from_iter(shows_constant.then(|| product.constant.to_string()));
        for &factor in &product.factors {
            if !self.texts.contains_key(&factor) {
                self.texts.insert(factor, self.factor(factor));
            }
            parts.push(self.texts[&factor].clone());
        }
        parts
    }

    fn pick(&self, factor: Factor) -> Option<Term> {
        match self.probabilities.facts(factor) {
            [(die, _)] if matches!(self.writer.terms.op(*die), Op::Pick(_)) => Some(*die),
            _ => None,
        }
    }

    fn factor(&self, factor: Factor) -> String {
        let terms = self.writer.terms;
        match self.probabilities.facts(factor) {
            [(die, passes)] if matches!(terms.op(*die), Op::Chance(_)) => {
                let odds = self.share(terms.operands(*die)[0]);
                if passes.contains(1) { odds } else { format!("(100% - {odds})") }
            }
            [(die, arms)] if matches!(terms.op(*die), Op::Pick(_)) => {
                let drawn = self.total_weight(*die, arms);
                if self.common_pick == Some(*die) {
                    drawn
                } else {
                    format!("{drawn} / {}", self.total_weight(*die, terms.values(*die)))
                }
            }
            facts => {
                let tests =
                    facts.iter().map(|(subject, values)| self.writer.test(*subject, values));
                let tests: Vec<_> = tests.map(|test| format!("({test})")).collect();
                format!("odds({})", unbracketed(&tests.join(" and ")))
            }
        }
    }

    fn share(&self, odds: Term) -> String {
        if self.writer.terms.values(odds).is_within(&ValueSet::between(0, CERTAIN)) {
            self.writer.factor(odds, Some(Type::Percent))
        } else {
            format!("clamp({}, 0%, 100%)", self.writer.write(odds, Some(Type::Percent)))
        }
    }

    fn total_weight(&self, pick: Term, arms: &ValueSet) -> String {
        let terms = self.writer.terms;
        let ty = Some(self.writer.shared_type(terms.operands(pick)));
        let weights = arms.iter().map(|arm| terms.operands(pick)[arm as usize]).map(|weight| {
            if terms.values(weight).is_within(&ValueSet::at_least(0)) {
                self.writer.factor(weight, ty)
            } else {
                format!("max({}, 0)", self.writer.write(weight, ty))
            }
        });
        match &weights.collect::<Vec<_>>()[..] {
            [only] => only.clone(),
            several => format!("({})", several.join(" + ")),
        }
    }
}

/// The text without a pair of brackets that goes round the whole of it.
fn unbracketed(text: &str) -> &str {
    let Some(inner) = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) else {
        return text;
    };
    let mut depth = 0;
    let stays_inside = inner.chars().all(|letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth >= 0
    });
    if stays_inside { inner } else { text }
}
