//! The kaiju twin against odds that were worked out from the published procedure.

use duelist_core::{Brain, MILLI, Order, Orders, Value, View};
use duelist_twins::{
    Kaiju, Personality,
    kaiju::{Mind, Mode},
};
use duelist_worlds::lane::{Range, SLOTS, action, sense};

use crate::kaiju::odds::{self, Path};

const PLAIN: Personality = Personality {
    forward_pct: 50,
    backward_pct: 20,
    forward_min_frames: 15,
    forward_max_frames: 45,
    backward_min_frames: 16,
    backward_max_frames: 50,
    knockback_pct: 40,
    melee_low_pct: 10,
    close_low_pct: 10,
    mid_low_pct: 10,
    long_low_pct: 10,
    melee_high_pct: 50,
    close_high_pct: 50,
    mid_high_pct: 50,
    long_high_pct: 50,
    prev_tech_pct: 11,
    next_tech_pct: 12,
    closer_range_pct: 13,
    farther_range_pct: 14,
};

/// A monster that is due, with 50 guts, full life, and a tech of cost 20 at melee and at close.
#[derive(Clone)]
struct Case {
    senses: [Value; sense::WORDS],
    mind: Mind,
}

fn at_gap(gap: Value) -> Case {
    let range = Range::at(gap * MILLI);
    let mut senses = [0; sense::WORDS];
    senses[sense::COST..][..4 * SLOTS].fill(Value::MAX);
    Case { senses, mind: Mind::default() }
        .with(sense::GAP, gap * MILLI)
        .with(sense::RANGE, range.unwrap_or(Range::Long) as Value)
        .with(sense::IN_RANGE, range.is_some().into())
        .with(sense::OWN_EDGE, 300 * MILLI)
        .with(sense::RIVAL_EDGE, 300 * MILLI)
        .with(sense::BACK_SPEED, 3 * MILLI)
        .with(sense::GUTS, 50)
        .with(sense::UNHURT, 1)
        .knowing(Range::Melee)
        .knowing(Range::Close)
}

impl Case {
    fn with(mut self, sense: usize, value: Value) -> Case {
        self.senses[sense] = value;
        self
    }

    fn knowing(self, range: Range) -> Case {
        let slot = self.senses[sense::techs(range)];
        self.with(sense::techs(range), slot + 1).with(sense::cost(range, slot as usize), 20)
    }

    /// The timer is as it will read after the turn's tick, against a limit of 30.
    fn during(self, mode: Mode, timer: Value) -> Case {
        Case { mind: Mind { mode, timer: timer - 1, limit: 30, ..self.mind }, ..self }
    }

    fn think(&self, path: &mut Path) -> (Mind, Orders) {
        let (mut mind, mut orders) = (self.mind, Orders::new());
        let view = View::new(&self.senses);
        Kaiju::new(&PLAIN).think(&mut mind, &view, path, &mut (), &mut orders).unwrap();
        (mind, orders)
    }

    fn turn(&self, answers: &[usize]) -> (Mind, Orders, Path) {
        let mut path = Path::new(answers);
        let (mind, orders) = self.think(&mut path);
        (mind, orders, path)
    }

    fn outcome(&self, mind: &Mind, orders: &Orders) -> &'static str {
        let last = orders.last().map(|order| match order {
            Order::Do(goal) => goal.action,
            _ => panic!("the lane has only instant actions"),
        });
        match (last, mind.mode) {
            (Some(action::USE_TECH), _) => "use_tech",
            (Some(action::KNOCKBACK), _) => "knockback",
            (Some(action::START_DASH), _) => "dash",
            (Some(_), mode) if mode == self.mind.mode => "keep_moving",
            (None, Mode::Forward) if mind.timer == 0 => "start_forward",
            (None, Mode::Backward) if mind.timer == 0 => "start_backward",
            (None, Mode::ToRange(_)) if mind.timer == 0 => "start_to_range",
            _ => "wait",
        }
    }

    /// Walks every branch of one turn, and compares the odds with `name n/d, ...`.
    #[track_caller]
    fn has_odds(&self, expected: &str) {
        let found = odds::enumerate(|path| {
            let (mind, orders) = self.think(path);
            self.outcome(&mind, &orders)
        });
        let expected = expected.split(", ").map(|outcome| outcome.split_once(' ').unwrap());
        assert_eq!(found, expected.map(|(name, odds)| (name, odds.parse().unwrap())).collect());
    }
}

const ONLY_WALKS: &str = "start_forward 9/20, start_backward 3/20, wait 2/5";

#[test]
fn odds_when_due() {
    at_gap(290)
        .has_odds("use_tech 1/2, dash 1/250, start_forward 9/40, start_backward 3/40, wait 49/250");
    at_gap(110).with(sense::GUTS, 49).has_odds(
        "use_tech 3/50, knockback 2/5, start_forward 243/1000, start_backward 81/1000, wait 27/125",
    );
    let mut cooling = at_gap(110).with(sense::RIVAL_EDGE, 80 * MILLI);
    cooling.mind.cooldown = 2;
    cooling.has_odds(ONLY_WALKS);
    at_gap(660).has_odds(
        "dash 1/125, start_forward 9/20, start_backward 3/20, start_to_range 147/500, wait 49/500",
    );
    at_gap(105).with(sense::CONFUSED, 1).has_odds(ONLY_WALKS);
}

#[test]
fn odds_while_walking_or_dashing() {
    at_gap(290).during(Mode::Forward, 30).has_odds("keep_moving 1");
    at_gap(290).during(Mode::Forward, 30).with(sense::CONFUSED, 1).has_odds("wait 1");
    let dash = Mode::Dash(240 * MILLI);
    at_gap(251).during(dash, 31).has_odds("keep_moving 1");
    at_gap(250).during(dash, 31).with(sense::GUTS, 9).has_odds(ONLY_WALKS);
}

#[test]
fn odds_while_travelling() {
    let to_melee = Mode::ToRange(Range::Melee);
    at_gap(290).during(to_melee, 5).has_odds("use_tech 1/2, keep_moving 1/2");
    at_gap(290).during(to_melee, 31).has_odds(
        "use_tech 1/4, dash 1/500, start_forward 9/80, start_backward 3/80, keep_moving 1/2, \
         wait 49/500",
    );
    let to_long = at_gap(400).knowing(Range::Long).during(Mode::ToRange(Range::Long), 5);
    to_long.with(sense::OWN_EDGE, 2 * MILLI).has_odds("dash 1/10, wait 9/10");
    let arrived = at_gap(240).during(Mode::ToRange(Range::Close), 5);
    arrived.with(sense::heals(Range::Close, 0), 1).has_odds("wait 1");
}

#[test]
fn the_dice_are_asked_in_the_order_of_the_steps() {
    let asked = |case: Case, answers: &[usize]| case.turn(answers).2.asked.join(" ");
    assert_eq!(asked(at_gap(110), &[]), "40% 50% 50% 20% 2% 75% 11% 12% 13% 14%");
    assert_eq!(asked(at_gap(290), &[1]), "50% 35..=90");
    assert_eq!(asked(at_gap(400), &[1, 1, 1]), "50% 20% 50% 15..=45 11% 12% 13% 14%");
    assert_eq!(asked(at_gap(400), &[1, 1, 0]), "50% 20% 50% 16..=50 11% 12% 13% 14%");
    let no_techs = at_gap(700).with(sense::TECHS, 0).with(sense::TECHS + 1, 0);
    assert_eq!(asked(no_techs, &[0, 0, 0, 1]), "50% 20% 2% 75% [0, 0, 0, 0] 11% 12% 13% 14%");
}

#[test]
fn a_cornered_dash_goes_by_the_gap_after_the_step() {
    let mode = |gap, edge| {
        let case = at_gap(gap).with(sense::GUTS, 10).with(sense::OWN_EDGE, edge * MILLI);
        case.during(Mode::ToRange(Range::Long), 5).turn(&[1]).0.mode
    };
    assert_eq!(mode(177, 2), Mode::Undecided);
    assert_eq!(mode(177, 3), Mode::Dash(140 * MILLI));
    assert_eq!(mode(298, 2), Mode::Dash(240 * MILLI));
    assert_eq!(mode(460, 0), Mode::Dash(380 * MILLI));
    assert_eq!(mode(298, 4), Mode::ToRange(Range::Long));
}

#[test]
fn slots_stop_at_their_ends_and_the_cursor_wraps() {
    let mut case = at_gap(150).knowing(Range::Melee).during(Mode::Undecided, 1);
    for (rolls, slot, cursor) in [
        ([1, 0, 0, 0], 0, Range::Melee),
        ([0, 1, 0, 0], 1, Range::Melee),
        ([0, 1, 1, 0], 1, Range::Long),
        ([1, 1, 0, 1], 1, Range::Melee),
        ([1, 0, 0, 1], 0, Range::Close),
    ] {
        case.mind = case.turn(&rolls).0;
        assert_eq!((case.mind.selection, case.mind.cursor), ([slot, 0, 0, 0], Some(cursor)));
    }
}

#[test]
fn a_heal_is_withheld_only_at_full_life() {
    let mut case = at_gap(240).knowing(Range::Close).with(sense::heals(Range::Close, 1), 1);
    case.mind.selection = [0, 1, 0, 0];
    let (mind, orders, _) = case.turn(&[1]);
    assert_eq!((mind.selection, mind.cooldown, orders.len()), ([0; 4], 0, 0));
    let (mind, orders, _) = case.with(sense::UNHURT, 0).turn(&[1]);
    assert_eq!(mind.cooldown, 90);
    assert!(matches!(orders[..], [Order::Do(goal)] if goal.args[0] == 1));
}
