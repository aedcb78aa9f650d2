//! The requests of `duelist::question`, as a program other than the command line uses them.

use std::{
    fmt::Debug,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

use duelist::{
    Duel, Lineup, Row, Table,
    cluster::Slice,
    question::{
        Answer, Control, DiffRequest, ExploitRequest, OddsRequest, Question, Reasons,
        ReplayRequest, RunRequest, SavedFight, Sharded, SimRequest, Status, SweepRequest,
        TournamentRequest, TuneRequest, VerifyRequest, Versions, WhyRequest,
    },
    tournament::{Roster, Signup},
};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// Its fights are short.
fn lineup() -> Lineup {
    Lineup::new("masher").rival("masher").set_rival("stamina", "50")
}

fn duel() -> Duel {
    lineup().load().unwrap()
}

fn roster() -> Arc<Roster> {
    let rows = [["A", "20"], ["B", "30"], ["C", "40"]].map(Row::new).into();
    let table = Table { header: Row::new(["name", "health"]), rows };
    Arc::new(Signup::of_table(table).fighter("masher").load().unwrap())
}

fn request<Q: DeserializeOwned>(options: Value) -> Q {
    serde_json::from_value(options).unwrap()
}

fn ask<Q: Question + DeserializeOwned>(options: Value, subject: &Q::Subject) -> Q::Answer {
    request::<Q>(options).ask(subject, &Control::default()).unwrap()
}

fn refusal<Q>(options: Value, subject: &Q::Subject) -> String
where
    Q: Question<Answer: Debug> + DeserializeOwned,
{
    request::<Q>(options).ask(subject, &Control::default()).unwrap_err().to_string()
}

fn saved_fight() -> SavedFight {
    SavedFight::new(ask::<RunRequest>(json!({}), &duel()).replay, &[])
}

#[test]
fn an_option_that_is_left_out_has_its_default_and_a_misspelt_one_is_refused() {
    let sweep: SweepRequest = request(json!({ "seed": 7 }));
    assert_eq!((sweep.fights, sweep.seed), (1000, 7));
    let error = serde_json::from_value::<SimRequest>(json!({ "fihgts": 1 })).unwrap_err();
    assert!(error.to_string().contains("fihgts"), "{error}");
}

#[test]
fn a_request_refuses_what_no_face_has_checked() {
    let duel = duel();
    let varied = |key: &str| json!({ "vary": { "fighter": [key] }, "fights": 1 });
    let refusals = [
        (refusal::<SimRequest>(json!({ "fights": 0 }), &duel), "1 or more"),
        (refusal::<SimRequest>(json!({ "precision": 0.0 }), &duel), "from 0.00001 to 0.5"),
        (refusal::<OddsRequest>(json!({ "map": true, "sample": 9 }), &duel), "no `sample`"),
        (refusal::<OddsRequest>(json!({ "sample": 0 }), &duel), "1 decision or more"),
        (refusal::<SweepRequest>(json!({}), &duel), "something to vary"),
        (refusal::<SweepRequest>(varied("rival.stamina=1,2"), &duel), "both set and varied"),
        (refusal::<TuneRequest>(json!({}), &duel), "give one of"),
        (refusal::<VerifyRequest>(json!({}), &duel), "no rules to verify"),
        (refusal::<ExploitRequest>(json!({ "fail_above": 40.0 }), &duel), "from 0 to 1"),
        (refusal::<ExploitRequest>(json!({ "budget": 0 }), &duel), "1 frame or more"),
        (refusal::<WhyRequest>(json!({ "used": "slash", "nth": 0 }), &saved_fight()), "from 1"),
        (refusal::<WhyRequest>(json!({}), &saved_fight()), "say what to explain"),
        (refusal::<TournamentRequest>(json!({ "rules": { "best_of": 0 } }), &roster()), "odd"),
        (refusal::<TournamentRequest>(json!({ "rules": { "best_of": 3 } }), &roster()), "need"),
    ];
    for (error, cause) in refusals {
        assert!(error.contains(cause), "no `{cause}` in {error}");
    }
}

#[test]
fn an_answer_says_whether_it_passed_or_found_something() {
    let verify =
        |rule: &str| ask::<VerifyRequest>(json!({ "rules": [rule], "fights": 2 }), &duel());
    assert_eq!(verify("never slash").status(), Status::Found);
    assert_eq!(verify("never dodge").status(), Status::Passed);
    // A rule that nothing put to the test has not held.
    assert_eq!(verify("never idle for 60s").status(), Status::Found);

    let mut replay = saved_fight().replay().clone();
    assert_eq!(ask::<ReplayRequest>(json!({}), &saved_fight()).status(), Status::Passed);
    replay.story.events.pop();
    let tampered = SavedFight::new(replay, &[]);
    assert_eq!(ask::<ReplayRequest>(json!({}), &tampered).status(), Status::Found);
}

#[test]
fn an_interrupted_question_says_so() {
    fn status<Q: Question + DeserializeOwned>(options: Value, subject: &Q::Subject) -> Status {
        let flag = AtomicBool::new(true);
        request::<Q>(options).ask(subject, &Control::default().interrupt(&flag)).unwrap().status()
    }
    let duel = duel();
    let vary = json!({ "fighter": ["health=10..20"] });
    let versions = Versions::open(&lineup(), None, &[("health".into(), "5".into())]).unwrap();
    let statuses = [
        status::<SimRequest>(json!({}), &duel),
        status::<VerifyRequest>(json!({ "rules": ["never slash"] }), &duel),
        status::<SweepRequest>(json!({ "vary": vary }), &duel),
        status::<TuneRequest>(json!({ "vary": vary, "maximise": "length" }), &duel),
        status::<DiffRequest>(json!({}), &versions),
        status::<TournamentRequest>(json!({}), &roster()),
    ];
    assert_eq!(statuses, [Status::Interrupted; 6]);
}

#[test]
fn a_hunt_is_counted_on_from_the_sampled_fights() {
    let options =
        json!({ "rules": ["never idle for 60s"], "fights": 3, "hunt": true, "hunt_fights": 2 });
    let most = AtomicU64::new(0);
    let report = |done, expected| {
        assert!(done <= expected);
        most.fetch_max(expected, Relaxed);
    };
    request::<VerifyRequest>(options).ask(&duel(), &Control::default().progress(&report)).unwrap();
    assert_eq!(most.into_inner(), 3 + 2);
}

#[test]
fn why_explains_the_use_that_is_asked_for() {
    let saved = saved_fight();
    let frame_of = |options| match ask::<WhyRequest>(options, &saved).reasons {
        Reasons::Did(explanation) => explanation.frame,
        Reasons::DidNot(_) => panic!("nothing was blocked"),
    };
    let first = frame_of(json!({ "used": "slash" }));
    let second = frame_of(json!({ "used": "slash", "nth": 2 }));
    assert!(first < second);
    assert_eq!(frame_of(json!({ "used": "slash", "frame": first.0 + 1 })), second);
}

#[test]
fn shards_merge_into_the_whole_answer() {
    fn check<Q: Sharded + DeserializeOwned>(options: Value, subject: &Q::Subject, fights: u64) {
        let request: Q = request(options);
        let control = Control::default();
        assert_eq!(request.total_fights(subject).unwrap(), fights);
        let shard = |nth| request.shard(subject, Slice::new(nth, 3).unwrap(), &control).unwrap();
        let merged = request.merge(subject, [2, 0, 1].map(shard).into()).unwrap();
        assert_eq!(json!(merged), json!(request.ask(subject, &control).unwrap()));
    }
    check::<SimRequest>(json!({ "fights": 5 }), &duel(), 5);
    let vary = json!({ "fighter": ["health=10,20"] });
    let sweep = json!({ "vary": vary, "measures": ["per_minute.slash"], "fights": 2 });
    check::<SweepRequest>(sweep, &duel(), 2 * 2);
    let tournament = json!({ "fights": 2, "bracket": true, "play": true });
    check::<TournamentRequest>(tournament, &roster(), 3 * 2);
}
