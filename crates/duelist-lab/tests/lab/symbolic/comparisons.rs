//! Edits that change a brain, and edits that only look as if they do.

use duelist_lab::{Comparison, Detail};

use super::{at, yard};

fn compare(first: &str, second: &str) -> Comparison {
    let [first, second] = [first, second].map(yard);
    at(&first, &[], None).compare(&at(&second, &[], None)).unwrap()
}

/// `about on event where conditions`, for each difference.
fn differences(first: &str, second: &str) -> Vec<String> {
    let comparison = compare(first, second);
    assert_eq!(comparison.undecided, []);
    let described = comparison.differences.iter().map(|it| {
        let when: Vec<_> = it.cell.when.iter().map(|clause| clause.text.as_str()).collect();
        format!("{} on {} where {}", it.about, it.on.as_deref().unwrap_or("-"), when.join(", "))
    });
    described.collect()
}

#[test]
fn rewrites_that_keep_every_answer_are_the_same() {
    let pairs = [
        (
            "plan { pick { 1: queue jab, 3: queue hook } }",
            "plan { pick { 75: queue hook, 25: queue jab } }",
        ),
        (
            "plan { pick { 1: queue jab, 3: queue hook } }",
            "plan { if chance 25% { queue jab } else { queue hook } }",
        ),
        ("plan { if random(1..4) == 2 { queue jab } }", "plan { if chance 25% { queue jab } }"),
        (
            "plan { if abs(gap - 2m) <= 1m { queue jab } }",
            "plan { if gap in 1m..3m { queue jab } }",
        ),
        (
            "plan { if power < limit { queue jab } }",
            "plan { if not (limit <= power) { queue jab } }",
        ),
        ("plan { if power < limit { queue jab } }", "plan { if power + 1 <= limit { queue jab } }"),
        ("plan { queue jab(power * 2) }", "plan { queue jab(power + power) }"),
        (
            "plan { queue jab(min(limit, 5)) }",
            "plan { if limit < 5 { queue jab(limit) } else { queue jab(5) } }",
        ),
        (
            "plan { queue jab(random(1..4)) }",
            "plan { if chance 50% { queue jab(random(1..2)) } else { queue jab(random(3..4)) } }",
        ),
        ("plan { if gap > 30m { queue hook } else { queue jab } }", "plan { queue jab }"),
        (
            "var n = 0\nplan { n += 1; if n > 3 { queue jab } }",
            "var hits = 0\nplan { hits += 1; if hits > 3 { queue jab } }",
        ),
        (
            "enum Mood { calm, wild }\nvar mood = calm\nplan { if mood == calm { mood = wild; queue jab } }",
            "enum Mood { wild, calm }\nvar mood = calm\nplan { if mood == calm { mood = wild; queue jab } }",
        ),
        (
            "state A { when alert -> B }\nstate B { plan { queue jab } }",
            "state Asleep { when alert -> Awake }\nstate Awake { plan { queue jab } }",
        ),
        (
            "plan { pick { 2: queue jab cooldown 1s, 1: queue hook cooldown 2s, 1: queue kick } }",
            "plan { pick { 2: queue kick, 2: queue hook cooldown 2s, 4: queue jab cooldown 1s } }",
        ),
        (
            "plan { if chance hp { queue jab } else { queue hook } }",
            "plan { if not chance hp { queue hook } else { queue jab } }",
        ),
        (
            "var n = 0\non stun { n = 1 }\non hurt { queue jab }",
            "var n = 0\non hurt { queue jab }\non stun { n = 1 }",
        ),
    ];
    for (first, second) in pairs {
        let comparison = compare(first, second);
        assert_eq!(comparison.same(), Some(true), "{first}\n{second}\n{comparison:#?}");
    }
}

#[test]
fn two_cooldowns_differ_between_their_lengths() {
    let brain =
        |length| format!("plan {{ pick {{ 1: queue hook cooldown {length}, 1: queue jab }} }}");
    assert_eq!(
        differences(&brain("5s"), &brain("50s")),
        ["the decision on - where since(hook) > 5s and <= 50s"]
    );
}

#[test]
fn an_argument_or_a_lifetime_is_a_difference() {
    let expected = ["the arguments of the orders on - where "];
    assert_eq!(
        differences("plan { queue walk(gap / 2) }", "plan { queue walk(gap / 3) }"),
        expected
    );
    assert_eq!(
        differences("plan { queue wait for 1s }", "plan { queue wait within 1s }"),
        expected
    );
    assert_eq!(differences("plan { queue jab }", "plan { try jab }"), expected);
    assert_eq!(
        differences(
            "plan { queue walk(random(1m..900m)) }",
            "plan { queue walk(random(1m..900.001m)) }"
        ),
        expected
    );
}

#[test]
fn a_change_of_memory_alone_is_a_difference() {
    let dropped = compare(
        "plan { watch fog }\non omen(fog) { queue jab }",
        "plan { watch fog }\non omen(fog) { unwatch all; queue jab }",
    );
    let [difference] = &dropped.differences[..] else { panic!("{dropped:#?}") };
    assert_eq!(difference.on.as_deref(), Some("omen(fog)"));
    assert_eq!(difference.detail, Detail::Full);
    assert_eq!(difference.cell.beside.as_ref().unwrap()[0].name, "watching(fog) = false");

    let capped = compare("var n = 0\nplan { n += 1 }", "var n = 0\nplan { n = min(n + 1, 1000) }");
    assert_eq!(capped.differences[0].cell.at, ["n=1000"]);
}

#[test]
fn values_that_agree_one_by_one_can_differ_together() {
    let brain = |second| format!("var a = 0\nvar b = 0\nplan {{ a = random(0..1); b = {second} }}");
    assert_eq!(
        differences(&brain("a"), &brain("1 - a")),
        ["the orders and the memory together on - where "]
    );
}

#[test]
fn a_first_value_is_a_difference_on_the_first_turn() {
    let brain = |first| format!("var n = {first}\nplan {{ if n > 0 {{ queue jab }} }}");
    assert_eq!(differences(&brain(0), &brain(1)), ["the orders on the first turn on - where "]);
}

#[test]
fn turns_with_a_goal_under_way_are_compared_too() {
    let brain = |rule| {
        format!(
            "state A {{ when {rule} -> B; plan {{ queue wait }} }}\nstate B {{ plan {{ queue jab }} }}"
        )
    };
    let comparison = compare(&brain("doing(wait)"), &brain("doing(kick)"));
    assert!(
        comparison.differences.iter().any(|it| it.cell.at == ["doing=wait"]),
        "{comparison:#?}"
    );

    let moved = compare("var n = 0\nframe { n = 1 }", "var n = 0\notherwise -> stay { n = 1 }");
    assert_eq!(moved.differences[0].cell.at, ["committed=true"]);
}

#[test]
fn an_event_is_compared_for_every_quantity_that_it_carries() {
    let brain = |least| format!("on hurt(amount) if amount > {least} {{ queue jab }}");
    let comparison = compare(&brain(20), &brain(21));
    assert_eq!(
        Vec::from_iter(comparison.differences.iter().map(|it| it.on.as_deref())),
        [Some("hurt(21)")]
    );
}

#[test]
fn handlers_in_another_order_are_not_called_the_same_if_that_matters() {
    let comparison = compare(
        "var n = 0\non stun { n = 1 }\non hurt { n = 2 }",
        "var n = 0\non hurt { n = 2 }\non stun { n = 1 }",
    );
    assert_eq!(comparison.same(), None);
    assert_eq!(comparison.undecided[0].when, "hurt comes on the same turn");
}

#[test]
fn a_variable_that_only_one_brain_has_gets_words_of_its_own() {
    let comparison = compare(
        "plan { queue jab }",
        "var n = 0\nplan { if n > 2 { queue hook } else { queue jab } }",
    );
    let [difference] = &comparison.differences[..] else { panic!("{comparison:#?}") };
    assert!(difference.cell.at.is_empty());
    assert_eq!(difference.at_b.as_deref(), Some(&["n=3".to_owned()][..]));
}
