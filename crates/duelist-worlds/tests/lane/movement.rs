//! Steps, ranges, dashes and knockbacks.

use duelist_core::{ActionId, Entry, Goal, Kind, Order, Value};
use duelist_worlds::lane::{Range, action, event, sense, site};

use crate::bout::*;

#[test]
fn monsters_start_195_from_the_middle() {
    let state = Bout::new("", "").state;
    assert_eq!([state.position(LEFT), state.position(RIGHT)], [-195_000, 195_000]);
    assert_eq!([state.edge(LEFT), state.edge(RIGHT), state.gap()], [405_000, 405_000, 290_000]);
    assert_eq!(Bout::new("body.size = 60", "body.size = 65").state.gap(), 265_000);
}

#[test]
fn a_range_includes_only_its_near_edge() {
    let edges = [100_000, 180_000, 300_000, 460_000, 660_000];
    for (range, edges) in Range::ALL.into_iter().zip(edges.windows(2)) {
        assert_eq!(range.gaps(), edges[0]..edges[1]);
        assert_eq!([Range::at(edges[0]), Range::at(edges[1] - 100)], [Some(range); 2]);
    }
    assert_eq!(Range::at(660_000), None);
}

#[test]
fn out_of_range_reads_as_long() {
    let mut bout = Bout::new("body.walk_speed = 10", "");
    let read = |bout: &Bout| [sense::RANGE, sense::IN_RANGE].map(|at| bout.sense(RIGHT, at));
    assert_eq!(read(&bout), [1, 1]);
    bout.frames(36, &[BACK], &[]);
    assert_eq!((bout.state.gap(), read(&bout)), (650_000, [3, 1]));
    bout.frame(&[BACK], &[]);
    assert_eq!((bout.state.gap(), read(&bout)), (660_000, [3, 0]));
}

#[test]
fn steps_are_exact() {
    let mut bout = Bout::new("body.walk_speed = 2.2", "body.walk_speed = 'ultraman'");
    bout.frames(10, &[FORWARD], &[BACK]);
    assert_eq!([bout.state.position(LEFT), bout.state.position(RIGHT)], [-173_000, 215_000]);
    bout.frames(10, &[BACK], &[FORWARD]);
    assert_eq!([bout.state.position(LEFT), bout.state.position(RIGHT)], [-195_000, 163_000]);
    assert_eq!(bout.sense(LEFT, sense::RIVAL_EDGE), 437_000);
}

#[test]
fn the_wall_cuts_a_step_short() {
    let mut bout = Bout::new("body.back_speed = 100", "");
    bout.frames(6, &[BACK], &[]);
    assert_eq!([bout.state.position(LEFT), bout.state.gap()], [-600_000, 695_000]);
}

#[test]
fn the_rival_cuts_a_step_short_and_is_not_shoved() {
    let mut bout = Bout::at_gap(104.0);
    bout.frames(2, &[FORWARD], &[FORWARD]);
    assert_eq!([bout.state.edge(LEFT), bout.state.edge(RIGHT)], [408_000, 406_000]);
    assert_eq!(bout.state.gap(), 100_000);
}

#[test]
fn a_turn_has_one_step() {
    let mut bout = Bout::new("", "");
    bout.frame(&[FORWARD, FORWARD, BACK, RUSH], &[]);
    assert_eq!(bout.state.gap(), 287_000);
}

#[test]
fn orders_that_the_lane_does_not_offer_are_ignored() {
    let mut bout = Bout::new("", "");
    let as_a_goal = Order::Start(Goal::new(action::STEP_BACK, &[]));
    bout.frame(&[as_a_goal, Order::Cancel, order(ActionId(99), 0), FORWARD], &[]);
    assert_eq!(bout.state.gap(), 287_000);
}

#[test]
fn a_dash_costs_10_guts_and_triples_a_rush() {
    let mut bout = Bout::new("", "");
    bout.frame(&[DASH], &[]);
    assert_eq!((bout.state.guts(LEFT), bout.state.gap(), bout.clock()), (40, 290_000, 1));
    assert_eq!(bout.last.log, [Entry::new(LEFT, Kind::Move, 4)]);
    bout.frames(2, &[RUSH], &[]);
    assert_eq!(bout.state.gap(), 272_000);
}

#[test]
fn a_dash_needs_the_guts_and_a_gap_of_180() {
    for (gap, guts) in [(180.0, 40), (179.9, 50)] {
        let mut bout = Bout::at_gap(gap);
        bout.frame(&[DASH], &[]);
        assert_eq!(bout.state.guts(LEFT), guts);
    }
    let mut bout = Bout::new("", "");
    bout.frame(&[DASH; 6], &[]);
    assert_eq!((bout.state.guts(LEFT), bout.last.log.len()), (0, 5));
}

#[test]
fn a_rush_outside_a_dash_is_an_ordinary_step() {
    let rush_after = |earlier: &[&[Order]]| {
        let mut bout = Bout::new("", "");
        earlier.iter().for_each(|orders| bout.frames(1, orders, &[]));
        let before = bout.state.gap();
        bout.frame(&[RUSH], &[]);
        before - bout.state.gap()
    };
    assert_eq!(rush_after(&[]), 3000);
    for breaker in [FORWARD, BACK, TECH] {
        assert_eq!(rush_after(&[&[DASH], &[breaker]]), 3000);
    }
    // Neither an idle turn nor an ignored order is a break.
    assert_eq!(rush_after(&[&[DASH], &[], &[KNOCKBACK]]), 9000);
}

#[test]
fn a_step_back_can_make_room_for_a_dash_on_the_same_turn() {
    let mut bout = Bout::at_gap(177.0);
    bout.frame(&[BACK, DASH], &[]);
    bout.frame(&[RUSH], &[]);
    assert_eq!((bout.state.guts(LEFT), bout.state.gap()), (40, 171_000));
}

/// The monsters stand 100 apart, and the right one is `edge` thousandths from its wall.
fn clinch(edge: Value) -> Bout {
    let mut bout = Bout::new(
        "body = { walk_speed = 100, back_speed = 100 }",
        "body = { walk_speed = 10, back_speed = 0.1 }\narena.time_limit = '600s'",
    );
    while bout.state.edge(RIGHT) < edge {
        bout.frame(&[BACK], &[FORWARD]);
    }
    while bout.state.edge(RIGHT) > edge {
        bout.frame(&[], &[BACK]);
    }
    bout.frames(12, &[FORWARD], &[]);
    assert_eq!([bout.state.gap(), bout.state.edge(RIGHT)], [100_000, edge]);
    bout
}

#[test]
fn a_knockback_is_free_and_takes_15_frames() {
    let mut bout = Bout::at_gap(110.0);
    bout.frame(&[KNOCKBACK, BACK], &[BACK]);
    assert_eq!([bout.state.edge(LEFT), bout.state.edge(RIGHT)], [405_000, 175_000]);
    assert_eq!((bout.state.guts(LEFT), bout.clock()), (50, 16));
    let push = Entry::new(LEFT, Kind::Push, 5).on(RIGHT).by(230, 0);
    assert_eq!(bout.last.log, [Entry::new(LEFT, Kind::Move, 5), push]);
    assert_eq!(bout.heard(), [vec![], vec![event(event::KNOCKED_BACK, 0)]]);
}

#[test]
fn a_knockback_needs_a_gap_of_110_at_most_and_an_edge_over_80() {
    for mut bout in [Bout::at_gap(110.1), clinch(80_000)] {
        bout.frame(&[KNOCKBACK], &[]);
        assert_eq!(bout.last.log, []);
    }
}

#[test]
fn a_rival_within_240_of_its_wall_slides_all_the_way() {
    for (edge, pushed) in [(80_100, 80), (240_000, 240)] {
        let mut bout = clinch(edge);
        bout.frame(&[KNOCKBACK], &[]);
        assert_eq!((bout.state.edge(RIGHT), bout.last.log[1].amount), (0, pushed));
    }
}

#[test]
fn more_room_allows_longer_pushes_at_equal_odds() {
    for (edge, weights, drawn, pushed) in [
        (240_100, [1, 0, 0], 0, 230_000),
        (440_000, [1, 0, 0], 0, 230_000),
        (440_100, [1, 1, 0], 1, 430_000),
        (640_000, [1, 1, 0], 0, 230_000),
        (640_100, [1, 1, 1], 2, 630_000),
    ] {
        let mut bout = clinch(edge);
        bout.load(site::PUSH, drawn);
        bout.frame(&[KNOCKBACK], &[]);
        assert_eq!(bout.asked(site::PUSH), Some(Question::Pick(weights.into())));
        assert_eq!(bout.state.edge(RIGHT), edge - pushed);
    }
}
