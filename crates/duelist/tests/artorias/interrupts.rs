//! What he does about damage, and about the cues that his own moves apply.

use duelist::{schema::Value, world::Progress};

use crate::artorias::{
    AURA, COMBO_READY,
    desk::{Branch, Desk, percent},
};

const CUES: [&str; 6] = ["5025", "5026", "5027", "5028", "5029", "5030"];

/// In phase 2, with this act just queued.
fn during(slot: u32) -> Desk {
    let desk = Desk::new(2, 4.0).holding(AURA, true).holding(COMBO_READY, slot == 7);
    desk.act(slot).remove(0).then.holding(COMBO_READY, false)
}

fn is_ignored(branches: &[Branch]) -> bool {
    branches.iter().all(|branch| branch.queued.is_empty() && !branch.cleared)
}

fn watched(desk: &Desk) -> Vec<&'static str> {
    CUES.into_iter().filter(|cue| !is_ignored(&desk.hear(&[cue]))).collect()
}

#[test]
fn an_act_watches_only_its_own_cues() {
    assert_eq!(watched(&during(7)), ["5025", "5026", "5027"]);
    assert_eq!(watched(&during(5)), ["5028"]);
    assert_eq!(watched(&during(3)), ["5029"]);
    assert_eq!(watched(&during(4)), ["5030"]);
    for slot in [1, 2, 6, 8, 13] {
        assert!(watched(&during(slot)).is_empty(), "Act{slot:02}");
    }
}

#[test]
fn a_decision_drops_the_observers() {
    for slot in [3, 4, 5, 7] {
        let over = during(slot).enemies(&[12.0]);
        let over = (0..2).fold(over, |it, _| it.later(1, false, Progress::Succeeded));
        assert!(!watched(&over).is_empty(), "the end of Act{slot:02} drops nothing");
        assert!(watched(&over.act(8)[0].then).is_empty(), "after Act{slot:02}");
    }
}

#[test]
fn a_cue_appends_its_move_within_its_range() {
    let handlers = [
        (7, "5025", "3030", "middle", 40.0, 100.0, false),
        (7, "5026", "3031", "middle", 40.0, 100.0, false),
        (7, "5027", "3032", "finisher", 40.0, 100.0, true),
        (5, "5028", "3028", "finisher", 30.0, 100.0, true),
        (3, "5029", "3033", "finisher", 20.0, 70.0, true),
        (4, "5030", "3034", "finisher", 20.0, 70.0, true),
    ];
    for (slot, cue, id, link, range, odds, spaces) in handlers {
        let branches = during(slot).enemies(&[range]).hear(&[cue]);
        let appends = |it: &Branch| if spaces { it.spaces_after(id) } else { it.goals() == id };
        assert_eq!(percent(&branches, appends), odds, "{cue}");
        assert_eq!(percent(&branches, |it| it.queued.is_empty()), 100.0 - odds, "{cue}");
        assert!(branches.iter().all(|it| !it.cleared), "{cue} cleared the queue");
        for attack in branches.iter().filter_map(|it| it.queued.first()) {
            assert_eq!((attack.word("link").as_str(), attack.arg("reach")), (link, Value::MAX));
        }
        assert!(is_ignored(&during(slot).enemies(&[range + 0.001]).hear(&[cue])), "{cue}");
    }
}

#[test]
fn the_second_leap_prefers_the_other_enemies() {
    let aimed_at =
        |metres: &[f64]| during(5).enemies(metres).hear(&["5028"])[0].queued[0].arg("at");
    assert_eq!(aimed_at(&[2.0, 30.0, 5.0]), 1);
    assert_eq!(aimed_at(&[2.0, 30.001, 30.0]), 2);
    assert_eq!(aimed_at(&[2.0, 30.001, 30.001]), 0);
}

#[test]
fn damage_makes_him_replan_35_times_in_100_unless_he_has_5039() {
    let branches = during(5).hear(&["damaged"]);
    assert_eq!(percent(&branches, |it| it.cleared), 35.0);
    assert!(branches.iter().all(|it| watched(&it.then).is_empty() == it.cleared));
    assert!(is_ignored(&during(5).holding("5039", true).hear(&["damaged"])));
}

#[test]
fn damage_comes_before_a_cue_of_the_same_frame() {
    let branches = during(5).hear(&["5028", "damaged"]);
    assert_eq!(percent(&branches, |it| it.cleared && it.queued.is_empty()), 35.0);
    assert_eq!(percent(&branches, |it| !it.cleared && it.spaces_after("3028")), 65.0);
}

#[test]
fn asleep_he_ignores_everything() {
    for slot in [3, 4, 5, 7] {
        let asleep = during(slot).holding("5110", true);
        assert!(watched(&asleep).is_empty());
        assert!(is_ignored(&asleep.hear(&["damaged"])));
    }
}
