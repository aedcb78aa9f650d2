//! Maps whose rows follow from their brains by arithmetic.

use duelist_lab::{Cell, Map, Outcome};

use super::{at, yard};

fn map(source: &str) -> Map {
    at(&yard(source), &[], None).map().unwrap()
}

/// `group | label: outcome odds, ...`
fn rows(map: &Map) -> Vec<String> {
    let odds =
        |it: &Outcome| format!("{} {}", it.name, it.exact.as_ref().or(it.weight.as_ref()).unwrap());
    let row = |cell: &Cell| {
        let outcomes: Vec<_> = cell.outcomes.iter().map(odds).collect();
        format!("{} | {}: {}", cell.group, cell.label, outcomes.join(", ")).trim_start().to_owned()
    };
    map.cells.iter().map(row).collect()
}

#[test]
fn a_band_of_one_millimetre_is_found() {
    let map = map("plan { if abs(gap - 7.3m) < 1mm { queue hook } else { queue jab } }");
    assert_eq!(rows(&map), ["| gap != 7.3m: jab 1", "| gap == 7.3m: hook 1"]);
}

#[test]
fn a_test_that_uses_one_sense_twice_is_solved() {
    let map = map("plan { if power * power > 3 * power + 4 { queue hook } else { queue jab } }");
    assert_eq!(rows(&map), ["| power < 5: jab 1", "| power >= 5: hook 1"]);
}

#[test]
fn a_comparison_of_two_unknowns_stays_in_words() {
    let map = map("plan { if power < limit / 2 { queue hook } else { queue jab } }");
    assert_eq!(rows(&map), ["| power < limit / 2: hook 1", "| power >= limit / 2: jab 1"]);
}

#[test]
fn conditions_that_cannot_hold_together_have_no_row() {
    let source = "plan { if gap < near(0) and near(0) < near(1) and near(1) < gap { queue hook } else { queue jab } }";
    assert!(map(source).cells.iter().all(|cell| cell.outcomes[0].name == "jab"));
}

#[test]
fn a_best_of_many_scores_has_one_row_for_each_winner() {
    let map = map("let score(i: int) = if alert then near(i) else 9m - near(i)
        plan { best { score(0): queue jab, score(1): queue hook, score(2): queue kick } }");
    let expected = [
        "score(0) >= score(1) and score(0) >= score(2) | : jab 1",
        "score(1) > score(0) and score(1) >= score(2) | : hook 1",
        "score(2) > score(0) and score(2) > score(1) | : kick 1",
    ];
    assert_eq!(rows(&map), expected);
}

#[test]
fn odds_that_vary_stay_formulas() {
    let smooth = map("plan { if chance hp { queue hook } else { queue jab } }");
    assert_eq!(rows(&smooth), ["| : hook hp, jab 100% - hp"]);
    let weighted = map("plan { pick { 10 + power: queue hook, 6: queue jab } }");
    assert_eq!(rows(&weighted), ["| : hook 10 + power, jab 6"]);
    // The sense is 4 unless it is set, so the weights are 14 and 6.
    assert_eq!(weighted.cells[0].outcomes[0].probability, 0.7);
    let rolled = map("plan { if random(0..9) < power { queue hook } else { queue jab } }");
    assert_eq!(
        rows(&rolled),
        ["| : jab odds(random(0..9) >= power), hook odds(random(0..9) < power)"]
    );
}

#[test]
fn a_roll_with_a_million_faces_is_not_tried_face_by_face() {
    let map = map(
        "plan { let roll = random(1..1000000); if roll <= 7 { queue hook } else if roll * 2 > 1000000 { queue kick } }",
    );
    assert_eq!(rows(&map), ["| : kick 1/2, nothing 499993/1000000, hook 7/1000000"]);
}

#[test]
fn one_cooldown_has_its_own_rows_and_many_have_one_formula() {
    let one = map("plan { pick { 1: queue hook cooldown 5s, 1: queue jab } }");
    assert_eq!(rows(&one), ["| since(hook) > 5s: hook 1/2, jab 1/2", "| since(hook) <= 5s: jab 1"]);
    let many = map(
        "plan { pick { 3: queue jab cooldown 1s else 1, 2: queue hook cooldown 2s, 5: queue kick cooldown 3s } }",
    );
    let expected = [
        "| nothing cooling: kick 1/2, jab 3/10, hook 1/5",
        "| something cooling: kick if since(kick) <= 3s then 0 else 5, hook if since(hook) <= 2s then 0 else 2, \
         jab if since(jab) <= 1s then 1 else 3",
    ];
    assert_eq!(rows(&many), expected);
}

#[test]
fn each_state_has_its_whole_table_and_the_first_turn_its_own() {
    let map = map("state Calm { enter { queue wait }; plan { if gap > 2m { queue walk(1m) } else { queue jab } } }
        state Wild { plan { if gap > 2m { queue walk(1m) } else { queue kick } } }");
    let expected = [
        "not first_turn, state is Calm | gap <= 2m: jab 1",
        "not first_turn, state is Calm | gap > 2m: walk 1",
        "not first_turn, state is Wild | gap <= 2m: kick 1",
        "not first_turn, state is Wild | gap > 2m: walk 1",
        "first_turn | : wait 1",
    ];
    assert_eq!(rows(&map), expected);
}

#[test]
fn a_handler_is_mapped_over_what_its_event_carries_and_the_running_goal() {
    let yard = yard("on hurt(amount) if amount > 20 and not doing(kick) { queue wait }");
    let map = at(&yard, &[], Some("hurt")).map().unwrap();
    let handled: Vec<_> = map.cells.iter().filter(|cell| cell.outcomes[0].name == "wait").collect();
    let [cell] = handled[..] else { panic!("{map:?}") };
    assert_eq!(cell.label, "carried > 20, doing is nothing or jab or hook or wait or walk");
    assert_eq!(cell.at, ["carried=21"]);
}

#[test]
fn a_count_of_many_conditions_is_one_condition_and_not_a_million_rows() {
    let flags = (0..20).map(|at| format!("var flag{at} = false\n"));
    let counts = (0..20).map(|at| format!("if flag{at} {{ total += 1 }}\n"));
    let source = format!(
        "{}var total = 0\nplan {{ total = 0\n{}if total > 10 {{ queue hook }} else {{ queue jab }} }}",
        String::from_iter(flags),
        String::from_iter(counts)
    );
    let map = map(&source);
    assert!(map.whole);
    assert!(map.cells.len() <= 4, "{:#?}", rows(&map));
    assert!(
        map.cells[0].label.ends_with("+ (if flag19 then 1 else 0) < 10")
            || map.cells[0].label.ends_with("+ (if flag19 then 1 else 0) <= 10"),
        "{:#?}",
        rows(&map)
    );
}

#[test]
fn a_table_that_is_too_large_says_what_it_leaves_out() {
    let flags = (0..16).map(|at| format!("var flag{at} = false\n"));
    let orders = (0..16).map(|at| format!("if flag{at} {{ queue jab }} else {{ queue hook }}\n"));
    let source = format!(
        "{}plan {{ if gap > 2m {{ stop }}\n{} }}",
        String::from_iter(flags),
        String::from_iter(orders)
    );
    let map = at(&yard(&source), &[], None).deep().map().unwrap();
    assert!(!map.whole);
    assert!(map.missing[0].contains("flag15"), "{:?}", map.missing);
    assert!(
        map.cells
            .iter()
            .all(|cell| cell.when.iter().any(|it| it.text == "not flag0")
                || cell.label == "gap > 2m")
    );
}

#[test]
fn a_mistake_in_any_situation_is_listed() {
    let map = map("plan { if gap > 19m { queue jab(6 / (power - 7)) } }");
    assert_eq!(map.errors.iter().map(|it| it.line).collect::<Vec<_>>(), [Some(2)]);
}
