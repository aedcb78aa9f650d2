use duelist_core::{
    Entry, Finish, Goal,
    Kind::{self, Blocked, Dodged, Grab, GuardBreak, Hit, Knockout, Miss, Parried, Stagger},
    Order,
    Progress::{Failed, Succeeded},
    Seat, Side, Verdict,
};
use duelist_worlds::ring::{action, event};

use crate::{
    bout::{Bout, DUMMY},
    walking::BLINKER,
};

/// A 5-frame `jab` that reaches 2m on its third frame, with more fields for its hit.
fn jabber(fields: &str) -> String {
    format!(
        "moves.jab = {{ length = '5f', track = '0f', hits = [{{ at = '3f', reach = 2, {fields} }}] }}\n"
    )
}

const DEFENDER: &str = "
    body.stagger = '4f'
    moves.roll = { length = '9f', untouchable = { from = '2f', to = '3f' } }
    moves.parry = { length = '9f', track = '0f', parry = { from = '1f', to = '3f', stun = '6f' } }
    moves.brace = { length = '9f', steady = true }
    moves.drink = { length = '9f', restore = { at = '5f', health = 50 } }";

fn exchange(hit: &str, answer: &str) -> Bout {
    let mut bout = Bout::apart("2m", &[&jabber(hit), DEFENDER]);
    bout.start(0, "jab").start(1, answer).run(12);
    bout
}

#[test]
fn a_hit_is_logged_and_told_to_both_sides() {
    let bout = exchange("damage = 10", "wait");
    assert_eq!(bout.script.log[1], (2, Entry::new(Seat(0), Hit, 0).on(Seat(1)).by(10, 90)));
    assert_eq!(bout.heard(0, event::LANDED), [(3, 0)]);
    assert_eq!(bout.heard(1, event::DAMAGED), [(3, 10)]);
    assert_eq!((bout.sense(1, "hp"), bout.sense(0, "rival.hp")), (900_000, 900_000));
}

#[test]
fn reach_is_inclusive() {
    for (distance, outcome) in [("2m", Hit), ("2.002m", Miss)] {
        let mut bout = Bout::apart(distance, &[&jabber("damage = 1"), DUMMY]);
        assert_eq!(bout.start(0, "jab").run(5).outcomes(), [outcome]);
    }
}

#[test]
fn a_hit_strikes_everyone_in_its_sector() {
    // The outer rivals are 56deg to either side; seat 1 is on the left.
    for (sector, healths) in [
        ("width = 120", [99, 99, 99]),
        ("width = 100", [100, 99, 100]),
        ("width = 60, aim = -60", [99, 100, 100]),
    ] {
        let file = jabber(&format!("damage = 1, {sector}"));
        let mut bout = Bout::apart("1m", &[&file, DUMMY, DUMMY, DUMMY]);
        bout.start(0, "jab").run(5);
        assert_eq!([1, 2, 3].map(|seat| bout.body(seat).health()), healths, "{sector}");
    }
}

#[test]
fn a_guard_pays_the_drain_or_breaks() {
    let held = exchange("damage = 10, drain = 100", "guard");
    assert_eq!((held.outcomes(), held.body(1).health()), (vec![Blocked], 100));
    assert_eq!((held.heard(1, event::BLOCKED), held.body(1).stamina()), (vec![(3, 0)], 0));

    let broken = exchange("damage = 10, drain = 101", "guard");
    assert_eq!(broken.outcomes(), [GuardBreak, Hit, Stagger]);
    assert_eq!((broken.body(1).health(), broken.body(1).stamina()), (90, 0));
    assert_eq!(broken.heard(1, event::GUARD_BROKEN), [(3, 0)]);

    let ignored = exchange("damage = 10, drain = 5, unblockable = true", "guard");
    assert_eq!((ignored.body(1).health(), ignored.body(1).stamina()), (90, 100));
}

#[test]
fn a_guard_breaking_hit_does_full_damage_to_a_guard_that_could_pay() {
    let broken = exchange("damage = 10, drain = 5, breaks_guard = true", "guard");
    assert_eq!(broken.outcomes(), [GuardBreak, Hit, Stagger]);
    assert_eq!(broken.body(1).health(), 90);
    assert_eq!(broken.body(1).stamina(), 95);
    assert_eq!(broken.heard(1, event::GUARD_BROKEN), [(3, 0)]);
    assert_eq!(broken.heard(1, event::BLOCKED), []);
}

#[test]
fn only_a_guard_that_is_met_can_be_broken() {
    let breaker = "damage = 10, breaks_guard = true";
    assert_eq!(exchange(breaker, "wait").outcomes(), [Hit, Stagger]);
    assert_eq!(exchange(breaker, "roll").outcomes(), [Dodged]);
    assert_eq!(exchange(breaker, "parry").outcomes(), [Parried]);
    let unblockable = format!("{breaker}, unblockable = true");
    assert_eq!(exchange(&unblockable, "guard").outcomes(), [Hit, Stagger]);
}

#[test]
fn guards_and_parries_leave_the_back_open() {
    for answer in ["guard", "parry"] {
        let mut bout = Bout::apart("2m", &[&(jabber("damage = 1") + BLINKER), DEFENDER]);
        bout.start(0, "blink").run(1).start(0, "jab").start(1, answer).run(5);
        assert_eq!(bout.outcomes(), [Hit, Stagger]);
    }
}

#[test]
fn only_the_untouchable_frames_dodge() {
    for (roll_on, outcome) in [(0, Hit), (1, Dodged), (2, Dodged), (3, Hit)] {
        let mut bout = Bout::apart("2m", &[&jabber("damage = 1"), DEFENDER]);
        for frame in 0..5 {
            if frame == 1 {
                bout.start(0, "jab");
            }
            if frame == roll_on {
                bout.start(1, "roll");
            }
            bout.run(1);
        }
        assert_eq!(bout.outcomes()[0], outcome, "rolling on frame {roll_on}");
    }
}

#[test]
fn a_parry_staggers_even_an_attacker_who_never_flinches() {
    let bout = exchange("damage = 10", "parry");
    assert_eq!(bout.outcomes(), [Parried]);
    assert_eq!(bout.endings(0), [(3, Failed)]);
    assert_eq!(bout.turns(0, |turn| turn.committed), Vec::from_iter(1..3 + 6));
    assert_eq!(bout.heard(0, event::WAS_PARRIED), [(3, 0)]);
    assert_eq!(bout.heard(1, event::PARRIED), [(3, 0)]);
}

#[test]
fn a_grab_holds_through_everything_but_a_dodge() {
    for answer in ["guard", "parry", "brace"] {
        let bout = exchange("damage = 10, grab = '7f'", answer);
        assert_eq!(bout.outcomes(), [Hit, Grab]);
        assert_eq!(bout.turns(1, |turn| turn.committed).last(), Some(&(2 + 7)));
    }
    assert_eq!(exchange("damage = 10, grab = '7f'", "roll").outcomes(), [Dodged]);
}

#[test]
fn a_stagger_fails_a_move_a_walk_or_a_guard() {
    for answer in ["drink", "approach to=1m", "guard"] {
        let bout = exchange("damage = 10, unblockable = true", answer);
        assert_eq!(bout.endings(1), [(3, Failed)], "{answer}");
        assert_eq!(bout.heard(1, event::STAGGERED), [(3, 0)]);
        assert_eq!(bout.turns(1, |turn| turn.committed).last(), Some(&(2 + 4)));
        assert_eq!(bout.body(1).health(), 90);
    }
    assert_eq!(exchange("damage = 10", "wait").endings(1), []);
    assert_eq!(exchange("damage = 10", "brace").endings(1), [(9, Succeeded)]);
}

#[test]
fn a_goal_that_is_still_waiting_outlasts_a_stagger() {
    let mut bout = Bout::apart("2m", &[&jabber("damage = 10"), DEFENDER]);
    bout.start(0, "jab").start(1, "drink").run(1).start(1, "brace").run(20);
    assert_eq!(bout.endings(1), [(7 + 9, Succeeded)]);
}

#[test]
fn damage_adds_up_against_poise() {
    let mut bout =
        Bout::apart("2m", &[&jabber("damage = 10"), "body = { stagger = '1f', poise = 30 }"]);
    for _ in 0..7 {
        bout.start(0, "jab").run(5);
    }
    assert_eq!(bout.logged(Stagger), [12, 27]);
}

#[test]
fn knockback_throws_the_victim_away() {
    exchange("damage = 1, knockback = 3", "wait").assert_at(1, -5.0, 0.0);
    exchange("damage = 1, knockback = 30", "wait").assert_at(1, -9.75, 0.0);
    exchange("damage = 1, knockback = 3", "guard").assert_at(1, -2.0, 0.0);
}

#[test]
fn hits_of_one_frame_are_simultaneous() {
    let file = jabber("damage = 60, knockback = 5") + "body.stagger = '1f'";
    let mut bout = Bout::apart("2m", &[&file, &file]);
    bout.start(0, "jab").start(1, "jab").run(3);
    let hitters = bout.script.log.iter().filter(|(_, it)| it.kind == Hit).map(|(_, it)| it.seat.0);
    assert_eq!(Vec::from_iter(hitters), [1, 0]);

    let file = jabber("damage = 100");
    let mut bout = Bout::apart("2m", &[&file, &file]);
    bout.start(0, "jab").start(1, "jab").run(3);
    assert_eq!(bout.verdict, Some(Verdict { winner: None, finish: Finish::Knockout }));
}

#[test]
fn a_knockout_removes_only_the_health_that_was_left() {
    for (seat, winner) in [(0, Side::Fighter), (1, Side::Rivals)] {
        let file = jabber("damage = 999");
        let mut bout = Bout::apart("2m", &[&file, &file]);
        assert_eq!(bout.start(seat, "jab").run(3).outcomes(), [Hit, Knockout]);
        assert_eq!(bout.script.log[1].1.amount, 100);
        assert_eq!(bout.verdict, Some(Verdict { winner: Some(winner), finish: Finish::Knockout }));
    }
}

#[test]
fn the_fight_goes_on_while_a_rival_stands() {
    let file = jabber("damage = 100, width = 10");
    let mut bout = Bout::apart("2m", &[&file, DUMMY, DUMMY, DUMMY]);
    assert_eq!(bout.start(0, "jab").run(8).verdict, None);
    assert_eq!((bout.body(0).target().0, bout.sense(0, "enemies")), (1, 2));
    assert_eq!(bout.turns(2, |_| true), [0, 1, 2]);
}

#[test]
fn healing_stops_at_full_health() {
    let mut bout = exchange("damage = 30", "wait");
    bout.start(1, "drink").run(9);
    assert_eq!(bout.script.log.last(), Some(&(16, Entry::new(Seat(1), Kind::Heal, 3).by(30, 100))));
}

#[test]
fn a_refill_is_instant() {
    let mut bout = exchange("damage = 30, drain = 200", "guard");
    bout.order(1, Order::Do(Goal::new(action::REFILL, &[]))).run(1);
    assert_eq!((bout.sense(1, "health"), bout.sense(1, "stamina")), (100, 100));
}
