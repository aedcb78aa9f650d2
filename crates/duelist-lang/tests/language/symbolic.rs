//! Sets of values, terms and the solver, against plain arithmetic on each value.

use std::collections::BTreeSet;

use duelist_core::{Type, Value};
use duelist_lang::symbolic::{
    Arith, Compare, Example, Facts, Search, Term, Terms, Unknown, ValueSet,
};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

const MAX: i64 = Value::MAX as i64;

const OPERATIONS: [Arith; 12] = [
    Arith::Add,
    Arith::Sub,
    Arith::Mul,
    Arith::Div,
    Arith::MulNumber,
    Arith::MulPercent,
    Arith::DivNumber,
    Arith::DivRounded,
    Arith::Apart,
    Arith::Min,
    Arith::Max,
    Arith::Wrap,
];

/// The manual's arithmetic, written again.
fn calculate(op: Arith, left: Value, right: Value) -> Value {
    let left = i64::from(left);
    let right = i64::from(right);
    let over = |top: i64, bottom: i64| if bottom == 0 { 0 } else { top / bottom };
    let exact = match op {
        Arith::Add => left + right,
        Arith::Sub => left - right,
        Arith::Mul => left * right,
        Arith::Div => over(left, right),
        Arith::MulNumber => left * right / 1000,
        Arith::MulPercent => left * right / 1_000_000,
        Arith::DivNumber => over(left * 1000, right),
        Arith::DivRounded => over(left + left.signum() * right / 2, right),
        Arith::Apart => (left - right).abs(),
        Arith::Min => left.min(right),
        Arith::Max => left.max(right),
        Arith::Wrap if right == 0 => 0,
        Arith::Wrap => left.rem_euclid(right),
    };
    exact.clamp(-MAX, MAX) as Value
}

fn unknown(terms: &mut Terms, domain: &ValueSet) -> Term {
    terms.unknown(Unknown { name: "x".into(), ty: Type::Int, domain: domain.clone(), usual: 0 })
}

/// Forty values, round zero, a scale or an end.
fn stretch() -> impl Strategy<Value = ValueSet> {
    let starts = [-20, 0, 3, 990, -1030, 46_320, 999_980, -Value::MAX, Value::MAX - 39];
    select(starts.to_vec()).prop_map(|low| ValueSet::between(low, low + 39))
}

fn small_set() -> impl Strategy<Value = BTreeSet<Value>> {
    prop::collection::btree_set(-6..6, 0..9)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn sets_of_values_are_sets(first in small_set(), second in small_set()) {
        let [a, b] = [&first, &second].map(|set| set.iter().copied().collect::<ValueSet>());
        let listed = |set: ValueSet| set.iter().collect::<BTreeSet<_>>();
        prop_assert_eq!(listed(a.or(&b)), &first | &second);
        prop_assert_eq!(listed(a.and(&b)), &first & &second);
        prop_assert_eq!(listed(a.without(&b)), &first - &second);
        prop_assert_eq!(a.meets(&b), !first.is_disjoint(&second));
        prop_assert_eq!(a.is_within(&b), first.is_subset(&second));
        prop_assert_eq!(a.nth(2), first.iter().nth(2).copied());
        prop_assert_eq!(a.complement().count(), (1 << 32) - first.len() as u64);
    }

    #[test]
    fn a_result_is_found_exactly_when_some_values_give_it(
        op in select(OPERATIONS.to_vec()),
        lefts in stretch(),
        rights in stretch(),
        nth in 0..1600_usize,
        off in -1..=1,
    ) {
        let pairs = lefts.iter().flat_map(|a| rights.iter().map(move |b| (a, b)));
        let results: Vec<_> = pairs.map(|(a, b)| calculate(op, a, b)).collect();
        let wanted = results[nth].saturating_add(off);

        let terms = &mut Terms::default();
        let left = unknown(terms, &lefts);
        let right = unknown(terms, &rights);
        let result = terms.arith(op, left, right);
        prop_assert!(results.iter().all(|&value| terms.values(result).contains(value)));
        let is_wanted = terms.is(result, wanted);
        match Facts::default().example_where(terms, is_wanted) {
            Search::Found(example) => {
                let [a, b] = [left, right].map(|it| example.value(terms, it));
                prop_assert_eq!(calculate(op, a, b), wanted);
            }
            Search::Impossible => prop_assert!(!results.contains(&wanted)),
            Search::Undecided => prop_assert!(false, "it gave up"),
        }
    }

    #[test]
    fn a_test_of_one_unknown_is_solved_to_the_last_value(
        op in select(OPERATIONS.to_vec()),
        values in stretch(),
        constant in select(vec![-1000, -3, 0, 1, 7, 1000, 250_000]),
        is_on_the_left in any::<bool>(),
        nth in 0..40_u64,
    ) {
        let expected = |value| if is_on_the_left { calculate(op, value, constant) } else { calculate(op, constant, value) };
        let bound = expected(values.nth(nth).unwrap());
        let terms = &mut Terms::default();
        let x = unknown(terms, &ValueSet::at_least(-Value::MAX));
        let fixed = terms.constant(constant);
        let result = if is_on_the_left { terms.arith(op, x, fixed) } else { terms.arith(op, fixed, x) };
        let is_low = terms.is_in(result, &ValueSet::at_most(bound));
        for value in values.iter() {
            let mut example = Example::default();
            example.set(x, value);
            prop_assert_eq!(example.value(terms, is_low) == 1, expected(value) <= bound);
        }
    }
}

#[test]
fn three_unknowns_cannot_each_be_below_the_next() {
    let terms = &mut Terms::default();
    let [a, b, c] = [(); 3].map(|()| unknown(terms, &ValueSet::all()));
    let mut facts = Facts::default();
    for (left, right) in [(a, b), (b, c)] {
        let is_below = terms.compare(Compare::Less, left, right);
        facts.assume(terms, is_below, true);
    }
    let closes = terms.compare(Compare::AtMost, c, a);
    assert!(facts.search_where(terms, closes).is_impossible());
    let stays_open = terms.not(closes);
    assert!(facts.search_where(terms, stays_open).found().is_some());
}
