//! What players see him do. None of it is written in the brain: it follows from the rules.

use duelist::Lineup;

use crate::artorias::{
    SECOND,
    record::{
        Deed::{Act, Effect, Move},
        FIXED, Moment, PLAIN, Record, record,
    },
};

const ROAR: u32 = 3006;
const LONG_COMBO: [u32; 3] = [3030, 3031, 3032];

/// Where the target stood whenever he chose the act that played this move.
fn chosen_from(id: u32) -> Vec<[f64; 2]> {
    let sights = PLAIN.iter().flat_map(|it| it.all(Move(id)).map(|played| it.sight(played.act.1)));
    sights.flatten().collect()
}

#[test]
fn the_backstep_spin_answers_a_near_target_outside_his_front() {
    let sights = chosen_from(3008);
    assert!(sights.iter().all(|&[metres, angle]| metres <= 3.0 && angle.abs() > 60.0));
    assert!(sights.iter().any(|&[_, angle]| angle > 0.0), "never from the right");
    assert!(sights.iter().any(|&[_, angle]| angle < 0.0), "never from the left");
}

#[test]
fn the_water_splash_answers_only_a_target_on_his_left() {
    let sights = chosen_from(3012);
    assert!(sights.len() > 100);
    assert!(sights.iter().all(|[metres, angle]| *metres <= 3.0 && (-150.0..-60.0).contains(angle)));
}

fn roars(phase: u32) -> impl Iterator<Item = (&'static Record, &'static Moment)> {
    let roars = PLAIN.iter().flat_map(|fight| fight.all(Move(ROAR)).map(move |roar| (fight, roar)));
    roars.filter(move |(_, roar)| roar.phase == phase)
}

#[test]
fn he_opens_with_one_roar() {
    for fight in PLAIN.iter() {
        assert_eq!(fight.moves()[0].deed, Move(ROAR));
        assert_eq!(fight.all(Act(7)).filter(|act| act.phase == 1).count(), 1);
    }
}

#[test]
fn a_phase_one_roar_never_leads_to_the_long_combo() {
    assert!(roars(1).any(|(_, roar)| roar.act.0 == 7) && roars(1).any(|(_, roar)| roar.act.0 != 7));
    for fight in PLAIN.iter() {
        assert!(fight.all(Effect(5025)).chain(fight.all(Move(3030))).all(|it| it.phase == 2));
    }
}

#[test]
fn a_phase_two_roar_from_act_07_leads_to_the_long_combo() {
    let mut whole = 0;
    for (fight, roar) in roars(2).filter(|(_, roar)| roar.act.0 == 7) {
        // Only the end of the fight cuts it short: he has 5039, and the arena is under 40 m across.
        let next: Vec<_> = fight.moves_after(roar.frame).take(3).collect();
        assert!(LONG_COMBO.starts_with(&next), "{next:?}");
        whole += usize::from(next == LONG_COMBO);
    }
    assert!(whole > PLAIN.len());
}

#[test]
fn a_roar_after_another_act_has_no_observer_so_he_can_roar_twice() {
    let mut twice = 0;
    for (fight, roar) in roars(2).filter(|(_, roar)| roar.act.0 != 7) {
        let next: Vec<_> = fight.moves_after(roar.frame).take(2).collect();
        assert_ne!(next.first(), Some(&3030));
        if next == [ROAR, 3030] {
            let again = fight.all(Move(ROAR)).find(|it| it.frame > roar.frame).unwrap();
            let during_the_act = roar.act.1..=again.act.1;
            assert_eq!(again.act.0, 7);
            assert!(fight.all(Effect(60781)).any(|it| during_the_act.contains(&it.frame)));
            twice += 1;
        }
    }
    assert!(twice > 0);
}

/// For each 5027 that he lived to act on: the distance that its handler read, and the moves after.
fn second_blows(fights: &[Record]) -> Vec<(f64, [u32; 3])> {
    let cues = fights.iter().flat_map(|fight| fight.all(Effect(5027)).map(move |it| (fight, it)));
    let read = |(fight, cue): (&Record, &Moment)| {
        let next: Vec<_> = fight.moves_after(cue.frame).take(3).collect();
        Some((fight.sight(cue.frame + 1)?[0], next.try_into().ok()?))
    };
    cues.filter_map(read).collect()
}

#[test]
fn the_long_combo_repeats_as_often_as_adjust_space_roars() {
    let blows = second_blows(&PLAIN);
    for (band, odds) in [(0.0..2.0, 0.0), (2.0..5.0, 0.1), (5.0..40.0, 0.2)] {
        let in_band = || blows.iter().filter(|(metres, _)| band.contains(metres));
        let repeats = in_band().filter(|(_, next)| *next == [3032, ROAR, 3030]).count() as f64;
        let tries = in_band().count() as f64;
        assert!(tries >= 50.0, "the hunter was at {band:?} m only {tries} times");
        let allowed = 4.0 * (tries * odds * (1.0 - odds)).sqrt();
        assert!((repeats - tries * odds).abs() <= allowed, "{repeats} of {tries} at {band:?} m");
    }
}

#[test]
fn the_long_combo_can_come_three_times_running_inside_its_cooldown() {
    let thrice = [ROAR, 3030, 3031, 3032].repeat(3);
    let is_thrice = |run: &[Moment]| {
        run.iter().map(|it| it.deed).eq(thrice.iter().copied().map(Move))
            && run[0].act == run[11].act
            && run[9].frame - run[1].frame < 40 * SECOND
    };
    assert!(PLAIN.iter().any(|fight| fight.moves().windows(12).any(is_thrice)));
}

#[test]
fn dropping_the_observers_closes_the_leak() {
    let gaps = |fights: &[Record]| fights.iter().flat_map(|it| it.gaps(3030)).collect::<Vec<_>>();
    assert!(gaps(&PLAIN).iter().any(|&gap| gap < 40 * SECOND));
    let fixed = gaps(&FIXED);
    assert!(fixed.len() > FIXED.len() && fixed.iter().all(|&gap| gap >= 40 * SECOND));
    let idle_roars = second_blows(&FIXED).iter().filter(|(_, next)| next[1] == ROAR).count();
    assert!(idle_roars > 0, "the roar that would have leaked never came");
}

#[test]
fn aura_bursts_are_80_seconds_apart() {
    // Both must last long enough for several bursts.
    let lineup = Lineup::new("artorias").set("health", "6000").set_rival("health", "100000");
    let fights = record(lineup, 40);
    let gaps: Vec<_> = fights.iter().flat_map(|fight| fight.gaps(3013)).collect();
    assert!(gaps.len() >= fights.len());
    assert!(gaps.iter().all(|&gap| gap >= 80 * SECOND));
    assert!(gaps.iter().any(|&gap| gap < 83 * SECOND), "something else holds them apart");
    for fight in &fights {
        let first = |id| fight.all(Move(id)).next().unwrap().frame;
        assert!(first(3013) - first(3016) >= 80 * SECOND);
    }
}
