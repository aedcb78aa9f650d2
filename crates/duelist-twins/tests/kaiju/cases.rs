//! `kaiju.brain` itself, against twelve turns whose odds were worked out from the procedure.

use duelist::{
    Frames, Lineup, Program,
    brain::{Brain, Mind, Note, OutcomeId, Remember, Trace},
    schema::{MILLI, Value},
    world::{Orders, View},
};
use duelist_worlds::lane::{Range, SLOTS};
use serde_json::Value as Json;

use crate::kaiju::odds;

#[derive(Default)]
struct LastOutcome(Option<OutcomeId>);

impl Trace for LastOutcome {
    const DETAILED: bool = true;

    fn note(&mut self, note: Note<'_>) {
        if let Note::Outcome { outcome, .. } = note {
            self.0 = Some(outcome);
        }
    }
}

fn text(json: &Json) -> String {
    json.as_str().map_or_else(|| json.to_string(), String::from)
}

fn brain(personality: &Json) -> Program {
    let mut lineup = Lineup::new("kaiju");
    for (column, percent) in personality.as_object().unwrap() {
        lineup = lineup.set(column, &format!("{percent}%"));
    }
    lineup.load().unwrap().brains()[0].program().unwrap().clone()
}

fn senses(program: &Program, situation: &Json) -> Vec<Value> {
    let schema = program.schema();
    let mut senses = vec![0; schema.sense_words()];
    let mut set = |name: &str, element: usize, text: &str| {
        let sense = schema.sense(name).unwrap();
        senses[sense.offset as usize + element] = schema.read(sense.ty, text, None).unwrap();
    };
    for name in ["gap", "guts", "confused", "own_edge", "rival_edge", "back_speed"] {
        set(name, 0, &text(&situation[name]));
    }
    set("unhurt", 0, &text(&situation["full_life"]));
    let range = Range::at(situation["gap"].as_i64().unwrap() as Value * MILLI);
    set("range", 0, range.unwrap_or(Range::Long).name());
    set("in_range", 0, &range.is_some().to_string());
    for range in Range::ALL {
        let techs = situation["techs"][range.name()].as_array().map_or(&[][..], Vec::as_slice);
        set("techs", range.index(), &techs.len().to_string());
        for slot in 0..SLOTS {
            let (tech, at) = (techs.get(slot), range.index() * SLOTS + slot);
            set("cost", at, &tech.map_or(Value::MAX.to_string(), |tech| text(&tech["cost"])));
            set("heals", at, &tech.map_or("false".into(), |tech| text(&tech["heals"])));
        }
    }
    senses
}

fn mind(program: &Program, situation: &Json) -> Mind {
    let mut memory = program.save(&program.new_mind());
    memory.begun = true;
    memory.state = Some(text(&situation["state"]));
    for (name, unit) in
        [("timer", "f"), ("limit", "f"), ("cooldown", "f"), ("target", ""), ("dash_goal", "")]
    {
        if !situation[name].is_null() {
            memory.variables.insert(name.into(), text(&situation[name]) + unit);
        }
    }
    let (mind, forgotten) = program.restore(&memory).unwrap();
    assert_eq!(forgotten, []);
    mind
}

#[test]
fn the_worked_cases_have_their_exact_odds() {
    let data: Json = serde_json::from_str(include_str!("../data/kaiju-cases.json")).unwrap();
    let (program, cases) = (brain(&data["personality"]), data["cases"].as_array().unwrap());
    assert_eq!(cases.len(), 12);
    for case in cases {
        let situation = &case["situation"];
        let (senses, mind) = (senses(&program, situation), mind(&program, situation));
        // The cases give the timers as they read after the tick.
        let view = View::new(&senses).after(Frames(0));
        let found = odds::enumerate(|path| {
            let mut trace = LastOutcome::default();
            program.think(&mut mind.clone(), &view, path, &mut trace, &mut Orders::new()).unwrap();
            &program.outcomes()[trace.0.unwrap().index()]
        });
        let expected = case["odds"].as_object().unwrap().iter();
        let expected = expected.map(|(name, odds)| (name, text(odds).parse().unwrap()));
        assert_eq!(found, expected.collect(), "case {}", case["case"]);
    }
}
