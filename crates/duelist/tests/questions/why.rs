use duelist::{
    Batch, Frames, Lineup, Seat,
    why::{Explanation, Reason},
    world::{Kind, World},
};

use crate::questions::ring;

/// `line: text -> result`
fn told(steps: &[Reason]) -> Vec<String> {
    let tell = |step: &Reason| {
        let source = step.source.as_ref().unwrap();
        format!("{}: {} -> {}", source.line, source.text, step.result)
    };
    steps.iter().map(tell).collect()
}

fn summaries(explanation: &Explanation) -> Vec<&str> {
    explanation.causes.iter().map(|cause| cause.summary.as_str()).collect()
}

#[test]
fn a_move_is_explained_by_its_tests_its_rolls_and_its_calls() {
    let bout = ring(
        "param far = 12m
         plan { if distance < far and chance 100% { pick { 0: queue guard, 3: Cut } } }
         act Cut { queue wait for 5f; queue heavy_slash }",
    );
    let recording = bout.fight(1).record(Seat(0)).unwrap();
    assert_eq!(recording.uses("heavy_slash").unwrap()[0], Frames(5));
    let why = recording.why(Frames(5)).unwrap();
    assert_eq!(why.summary, "knight began heavy_slash.");
    assert_eq!(
        (summaries(&why), why.causes[0].frame),
        (vec!["The plan, through act Cut, queued heavy_slash."], Frames(0))
    );
    assert_eq!(
        told(&why.causes[0].steps),
        [
            "3: distance < far -> yes (10m against 12m)",
            "3: chance 100% -> yes, on odds of 100%",
            "3: pick { 0: queue guard, 3: Cut } -> draws an arm with 3 of 3 in weight",
            "3: Cut -> ",
            "4: queue wait for 5f -> queues wait",
            "4: queue heavy_slash -> queues heavy_slash",
        ]
    );
    let later = recording.why(Frames(20)).unwrap();
    assert_eq!(
        later.summary,
        "knight decided nothing new. Last, on frame 5, it ordered heavy_slash."
    );
    assert!(recording.why(Frames(99_999)).unwrap_err().message().contains("no frame 99999"));
}

#[test]
fn a_reaction_is_traced_to_the_blow_that_caused_it() {
    let bout = ring("on damaged { queue heavy_slash }");
    let first_hit = bout
        .run(1)
        .unwrap()
        .events
        .into_iter()
        .find(|event| event.kind == Kind::Hit)
        .unwrap()
        .frame;
    let why = bout.fight(1).record(Seat(0)).unwrap().why(Frames(first_hit.0 + 1)).unwrap();
    let expected =
        ["The handler of damaged (10) queued heavy_slash.", "The slash of masher reached knight."];
    assert_eq!((summaries(&why), why.causes[1].frame), (expected.into(), first_hit));
}

#[test]
fn the_repeated_long_combo_is_traced_to_the_observer_that_the_roar_act_left() {
    let duel = Lineup::new("artorias").load().unwrap();
    let rules = duel.rules(&["never 3030 within 40s of 3030"]).unwrap();
    let witness = duel.verify(&rules, &Batch::new(100)).unwrap().rules.remove(0).witness.unwrap();
    let why = duel.fight(witness.seed).record(Seat(0)).unwrap().why(witness.breach.frame).unwrap();
    let story = summaries(&why);
    assert_eq!(story[0], "The handler of effect roared (5025) queued long_combo_1 (3030).");
    assert!(story[1].contains("act Act07_Roar, left the observer on roared (5025)"));
    assert!(story[2].starts_with("The effect roared (5025) came from roar (3006)"));
    assert!(
        story[3].contains("second_blow_cue (5027), through routine adjust_space")
            && story[3].ends_with("queued roar (3006).")
    );
    assert!(story.last().unwrap().starts_with("The plan of PhaseTwo"));
}

#[test]
fn every_move_of_every_boss_is_traced_to_the_statement_that_ordered_it() {
    for name in ["knight", "artorias", "kaiju", "warden"] {
        let duel = Lineup::new(name).load().unwrap();
        let recording = duel.fight(2).record(Seat(0)).unwrap();
        let own = duel
            .run(2)
            .unwrap()
            .events
            .into_iter()
            .filter(|e| e.kind == Kind::Move && e.fighter == name);
        for event in own {
            let why = recording.why(event.frame).unwrap();
            let order = told(&why.causes[0].steps).pop().unwrap();
            let is_queued =
                duel.world().cast()[0].schema.action(&event.name).is_some_and(|_| name != "kaiju");
            assert!(
                order.contains(&if is_queued {
                    format!("queues {}", event.name)
                } else {
                    "does ".into()
                }),
                "{order}"
            );
            assert!(why.causes.iter().all(|cause| cause.frame <= event.frame));
        }
    }
}

#[test]
fn what_blocks_a_move_is_the_last_place_that_could_have_led_to_it() {
    let bout = ring(
        "plan {
            if clock >= 30f { queue wait }
            else { pick { 1: queue wait for 10f, 5 if hp < 50%: queue heavy_slash } }
         }
         on parried { queue heavy_slash }",
    );
    let recording = bout.fight(1).record(Seat(0)).unwrap();
    let blocked = recording.why_not("heavy_slash", None).unwrap();
    let found: Vec<_> = blocked
        .blockers
        .iter()
        .map(|each| (each.times, each.frame.0, told(&each.steps)[0].clone()))
        .collect();
    let expected = [
        (3, 20, "4: hp < 50% -> no (100%)".into()),
        (1, 30, "3: clock >= 30f -> yes (30f)".to_owned()),
    ];
    assert_eq!(found, expected);
    assert_eq!(Vec::from_iter(blocked.never_ran.iter().map(|source| source.line)), [6]);
    assert_eq!((blocked.ordered_at.len(), blocked.ordered_on.len()), (2, 0));

    let early = recording.why_not("heavy_slash", Some(Frames(15))).unwrap();
    assert_eq!(
        Vec::from_iter(early.blockers.iter().map(|each| (each.times, each.frame.0))),
        [(1, 10)]
    );
    assert!(recording.why_not("combo_slash", None).unwrap().ordered_at.is_empty());
}

#[test]
fn a_move_can_be_blocked_by_a_rule_or_lost_from_the_queue() {
    let first_blocker = |source| {
        let bout = ring(source);
        let blocked = bout.fight(1).record(Seat(0)).unwrap().why_not("heavy_slash", None).unwrap();
        (blocked.blockers[0].summary.clone(), told(&blocked.blockers[0].steps).remove(0))
    };
    let by_rule = first_blocker(
        "when clock > 900s -> B\nstate A { }\nstate B { plan { queue heavy_slash } }",
    );
    assert!(by_rule.1.starts_with("2: clock > 900s -> no"), "{by_rule:?}");
    let by_failure = first_blocker("plan { queue wait within 3f; queue heavy_slash }");
    assert_eq!(by_failure.1, "2: queue wait within 3f -> fails");
    let by_replan = first_blocker("plan { queue wait; queue heavy_slash }\non damaged { replan }");
    assert_eq!(by_replan.0, "The handler of damaged (10) dropped it from the queue.");
}

#[test]
fn a_move_that_an_if_chooses_is_no_route_to_other_moves() {
    let bout = ring(
        "plan { use(if hp < 50% then heavy_slash else normal_slash) }\nroutine use(m: Move) { queue m }",
    );
    let recording = bout.fight(1).record(Seat(0)).unwrap();
    assert_eq!(
        ["heavy_slash", "combo_slash"].map(|m| recording
            .why_not(m, None)
            .unwrap()
            .ordered_at
            .len()),
        [1, 0]
    );
}

#[test]
fn a_condition_that_is_used_in_two_places_blocks_only_where_it_does() {
    let bout = ring(
        "let near = distance < 1m
         plan { if near { queue guard for 1f }; if near { queue heavy_slash }; queue wait }",
    );
    let blocked = bout.fight(1).record(Seat(0)).unwrap().why_not("heavy_slash", None).unwrap();
    assert_eq!(Vec::from_iter(blocked.blockers.iter().map(|each| each.times)), [1]);

    let kaiju = Lineup::new("kaiju").load().unwrap();
    let blocked = kaiju.fight(1).record(Seat(0)).unwrap().why_not("use_tech", None).unwrap();
    assert!(
        blocked.blockers.iter().any(|each| told(&each.steps)[0].contains("cooldown == 0f -> no"))
    );
}

#[test]
fn a_detour_through_other_states_is_no_route() {
    let bout = ring(
        "when clock > 900s -> Home
         state Near { when clock > 800s -> Strike; otherwise -> Near; plan { queue wait } }
         state Home { when clock > 0f -> Near }
         state Strike { plan { queue heavy_slash } }",
    );
    let blocked = bout.fight(1).record(Seat(0)).unwrap().why_not("heavy_slash", None).unwrap();
    let found: Vec<_> = blocked.blockers.iter().flat_map(|each| told(&each.steps)).collect();
    assert!(matches!(&found[..], [only] if only.starts_with("3: clock > 800s -> no")), "{found:?}");
}

#[test]
fn staying_in_a_state_that_has_the_move_is_no_obstacle() {
    let bout = ring(
        "when clock > 900s -> Late
         state Early { plan { if clock > 800s { queue heavy_slash }; queue wait } }
         state Late { plan { queue heavy_slash } }",
    );
    let blocked = bout.fight(1).record(Seat(0)).unwrap().why_not("heavy_slash", None).unwrap();
    let found: Vec<_> = blocked.blockers.iter().flat_map(|each| told(&each.steps)).collect();
    assert_eq!(found, ["3: clock > 800s -> no (0f)"]);
}
