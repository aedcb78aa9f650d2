//! The map and the comparison of a brain that is no program, and takes no study.

use duelist_core::{
    ActId, Brain, Dice, Event, Fault, Inspect, Note, Orders, Seat, Site, StageError, Trace, Value,
    View,
};
use duelist_lab::{Map, Matchup, SchemaWorld};
use duelist_lang::parse_schema;

const SCHEMA: &str = "world gate
tick_rate 10
sense alert: bool
sense guards: int = 0 in 0..5
sense gap: length = 5m in 0m..20m
goal wait
";

/// Once alert, it charges if there are `enough` guards, or if `reach` is given and the gap is within.
#[derive(Clone)]
struct Sentry {
    enough: Value,
    reach: Option<Value>,
    reports_bounds: bool,
    acts: [String; 2],
}

impl Brain for Sentry {
    type Mind = ();

    fn new_mind(&self) {}

    fn think(
        &self,
        (): &mut (),
        view: &View<'_>,
        _: &mut impl Dice,
        trace: &mut impl Trace,
        _: &mut Orders,
    ) -> Result<(), Fault> {
        let mut sense = |offset: u32| {
            trace.note(Note::Sensed { offset });
            view.senses[offset as usize]
        };
        let is_bold = sense(0) != 0 && sense(1) >= self.enough;
        let is_near = self.reach.is_some_and(|reach| sense(2) <= reach);
        if let Some(reach) = self.reach.filter(|_| self.reports_bounds) {
            let (low, high) = if is_near { (0, reach) } else { (reach + 1, Value::MAX) };
            trace.note(Note::Bounded { offset: 2, low, high, loosely: false });
        }
        trace.act(Site(0), ActId((is_bold || is_near).into()));
        Ok(())
    }

    fn acts(&self) -> &[String] {
        &self.acts
    }
}

impl Inspect for Sentry {
    type Staging = ();

    fn staging_keys(&self) -> Vec<String> {
        Vec::new()
    }

    fn stage(&self, (): &mut (), _: &str, _: &str) -> Result<(), StageError> {
        Err(StageError::UnknownKey)
    }

    fn stage_watch(&self, (): &mut (), _: Event) {}

    fn staged_mind(
        &self,
        (): &(),
        _: &View<'_>,
        _: &mut impl Dice,
        _: &mut impl Trace,
    ) -> Result<(), Fault> {
        Ok(())
    }

    fn reports_bounds(&self) -> bool {
        self.reports_bounds
    }
}

fn gate(enough: Value, reach: Option<Value>, reports_bounds: bool) -> Matchup<SchemaWorld, Sentry> {
    let schema = parse_schema("gate.schema", SCHEMA).unwrap();
    let sentry =
        Sentry { enough, reach, reports_bounds, acts: ["stand", "charge"].map(String::from) };
    Matchup::new(SchemaWorld::new([("sentry", &schema)]), vec![sentry])
}

/// The clauses of each cell in which it charges.
fn charges(map: &Map) -> Vec<String> {
    let cells = map.cells.iter().filter(|cell| cell.outcomes[0].name == "charge");
    cells.map(|cell| Vec::from_iter(cell.when.iter().map(|it| &*it.text)).join(", ")).collect()
}

#[test]
fn conditions_and_small_ranges_are_tried_value_by_value() {
    let map = gate(3, None, false).situation(Seat(0)).map().unwrap();
    assert!(map.whole, "{:?}", map.missing);
    assert_eq!(charges(&map), ["alert, guards >= 3"]);
}

#[test]
fn a_quantity_needs_its_bounds_or_is_missing() {
    let map = |reports_bounds| {
        let gate = gate(3, Some(1500), reports_bounds);
        gate.situation(Seat(0)).at("alert", "false").unwrap().map().unwrap()
    };
    assert!(map(true).whole);
    assert_eq!(charges(&map(true)), ["gap <= 1.5m"]);
    assert!(!map(false).whole && map(false).missing[0].contains("--at gap=VALUE"));
}

#[test]
fn two_such_brains_can_differ_but_are_never_the_same() {
    let compare = |enough| {
        let [a, b] = [3, enough].map(|enough| gate(enough, None, false));
        a.situation(Seat(0)).compare(&b.situation(Seat(0))).unwrap()
    };
    assert_eq!(compare(4).differences[0].cell.at, ["alert=true", "guards=3"]);
    assert_eq!(compare(3).same(), None);
}
