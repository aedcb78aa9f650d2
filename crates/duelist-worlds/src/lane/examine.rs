//! What the lane tells the test bench about its senses.

use duelist_core::{
    ActionId, Axis, BodyPromise, CERTAIN, Domain, Examine, MILLI, Pace, Promises, Seat, Survey,
    Trend, Value,
};

use super::{Lane, Range, SLOTS, State, TechEffect, action, range::MIN_GAP, sense};

/// Between two bodies of the usual size, each with its back to the wall.
const WIDEST_GAP: Value = 1100 * MILLI;

/// From wall to wall.
const LANE_LENGTH: Value = 1200 * MILLI;

impl Examine for Lane {
    #[inline]
    fn senses<'a>(&self, state: &'a State, seat: Seat) -> &'a [Value] {
        state.senses(seat)
    }

    fn derive(&self, _: Seat, senses: &mut [Value]) {
        let range = Range::at(senses[sense::GAP]);
        senses[sense::RANGE] = range.unwrap_or(Range::Long).index() as Value;
        senses[sense::IN_RANGE] = range.is_some().into();
        senses[sense::UNHURT] = (senses[sense::HP] >= CERTAIN).into();
    }

    fn range(&self, _: Seat, offset: usize) -> Option<(Value, Value)> {
        Some(match offset {
            sense::GAP => (MIN_GAP, LANE_LENGTH),
            sense::OWN_EDGE | sense::RIVAL_EDGE => (0, LANE_LENGTH - MIN_GAP),
            sense::GUTS | sense::RIVAL_GUTS => (0, 99),
            sense::HP | sense::RIVAL_HP => (0, CERTAIN),
            sense::CLOCK => (0, self.time_limit.0 as Value),
            sense::TECHS..sense::COST => (0, SLOTS as Value),
            // The rest are speeds and costs.
            _ => (0, Value::MAX),
        })
    }

    fn domain(&self, seat: Seat, offset: usize) -> Domain {
        let steps = |source, edges: &[Value], values: &[Value]| Domain::Steps {
            source,
            edges: edges.to_vec(),
            values: values.to_vec(),
        };
        let ends = Range::ALL.map(|range| range.gaps().end);
        match offset {
            sense::RANGE => steps(sense::GAP, &ends[..3], &Range::ALL.map(|range| range as Value)),
            sense::IN_RANGE => steps(sense::GAP, &ends[3..], &[1, 0]),
            sense::UNHURT => steps(sense::HP, &[CERTAIN], &[0, 1]),
            sense::WALK_SPEED | sense::BACK_SPEED | sense::TECHS.. => Domain::Fixed,
            _ => self
                .range(seat, offset)
                .map_or(Domain::Any, |(low, high)| Domain::Between(low, high)),
        }
    }

    fn trend(&self, seat: Seat, offset: usize) -> Trend {
        match offset {
            sense::HP | sense::UNHURT => {
                let mut slots = Range::ALL.iter().flat_map(|&range| self.build(seat).slots(range));
                let heals = slots.any(|slot| slot.tech.effect != TechEffect::None);
                Trend::Falls { unless: Vec::from_iter(heals.then_some(action::USE_TECH)) }
            }
            // Whether the rival can heal depends on who it is.
            sense::RIVAL_HP => Trend::Unknown,
            sense::CLOCK => Trend::Rises,
            _ => Trend::Free,
        }
    }

    fn attacks(&self, _: Seat) -> Option<Vec<ActionId>> {
        Some(vec![action::USE_TECH])
    }

    fn survey(&self, _: Seat) -> Survey {
        let axes = vec![
            Axis { sense: sense::HP, low: 0, high: CERTAIN },
            Axis { sense: sense::GUTS, low: 0, high: 99 },
            Axis { sense: sense::GAP, low: MIN_GAP, high: WIDEST_GAP },
        ];
        Survey::new(axes, vec![sense::CONFUSED, sense::RIVAL_CONFUSED])
    }

    fn promises(&self, seat: Seat) -> Promises {
        let build = self.build(seat);
        let techs = Range::ALL.iter().flat_map(|&range| build.slots(range));
        let mut promises = Promises::default();
        promises.summary =
            vec!["The monster keeps to the lane's rules, with the techs of its file.".into()];
        promises.pace = Pace::Skipping;
        promises.body = Some(BodyPromise::default());
        promises.logged_as = techs.map(|slot| (action::USE_TECH, slot.subject)).collect();
        promises.logged_as.push((action::START_DASH, build.dash));
        promises.longest_fight = Some(self.time_limit);
        promises
    }
}
