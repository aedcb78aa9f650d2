//! A game that implements `World` has the whole bench. Its numbers can be worked out by hand: the
//! archer has three arrows, and wins if any of them hits.

use duelist::{
    Batch, Diagnostics, Frames, Matchup, Program, Script, Seat, Settings,
    balance::{Aim, Grain, Knob, Measure},
    game::{self, Actions, Game, News, NoEvents, Order, Senses},
    world::{Digest, Entry, Finish, Kind, Role, Side, Stage, Verdict, World},
};

#[derive(Senses)]
struct Quiver {
    arrows: u8,
}

#[derive(Actions)]
enum Shot {
    #[duelist(instant)]
    Hit,
    #[duelist(instant)]
    Miss,
}

struct Range([Role; 1]);

impl Game for Range {
    const WORLD: &str = "range";
    type Senses = Quiver;
    type Action = Shot;
    type Event = NoEvents;
}

#[derive(Clone, Default)]
struct State {
    frame: u8,
    news: News<Range>,
}

impl World for Range {
    type State = State;

    fn cast(&self) -> &[Role] {
        &self.0
    }

    fn start(&self) -> State {
        State::default()
    }

    fn clock(&self, state: &State) -> Frames {
        Frames(state.frame.into())
    }

    fn step(&self, state: &mut State, stage: &mut impl Stage) -> Option<Verdict> {
        let mut orders = state.news.think_on(stage, Seat(0), &Quiver { arrows: 3 - state.frame });
        state.frame += 1;
        if orders.any(|order| matches!(order, Order::Do(Shot::Hit))) {
            stage.log(Entry::new(Seat(0), Kind::Hit, Shot::Hit.id().0).by(1, 0));
            return Some(Verdict { winner: Some(Side::Fighter), finish: Finish::Knockout });
        }
        (state.frame == 3).then_some(Verdict { winner: None, finish: Finish::Time })
    }

    fn digest(&self, state: &State, digest: &mut Digest) {
        digest.add(state.frame.into());
    }

    fn accepts(&self, state: &State) -> bool {
        state.frame < 3
    }
}

fn range(settings: &[(&str, &str)]) -> Result<Matchup<Range, Program>, Diagnostics> {
    let source =
        "world range\nparam skill = 50%\nframe { if chance skill { do hit } else { do miss } }";
    let settings = settings.iter().fold(Settings::new(), |all, (key, value)| all.set(key, value));
    let schema = game::schema::<Range>(1);
    let archer = Script::parse("archer.brain", source)?.compile(&schema, &settings)?;
    Ok(Matchup::new(Range([Role::new("archer", Seat(0), schema)]), vec![archer]))
}

fn is_near(rate: f64, expected: f64) -> bool {
    (rate - expected).abs() < 0.02
}

#[test]
fn sim_and_verify() {
    let (range, batch) = (range(&[]).unwrap(), Batch::new(10_000));
    let archer = range.sim(&batch).unwrap().fighters.remove(0);
    assert!(is_near(archer.win_rate, 7.0 / 8.0));
    assert_eq!((archer.moves["hit"], archer.hits["hit"]), (archer.wins, archer.wins));

    let rules = ["at most 3 miss in a row", "never miss when arrows == 2"]
        .map(|rule| range.rule(rule).unwrap());
    let found = range.verify(&rules, &batch).unwrap();
    assert!(found.rules[0].held && is_near(found.rules[1].broken_in as f64 / 10_000.0, 0.25));
}

#[test]
fn sweep_and_tune() {
    let knob = |values, grain| [Knob::new("skill", values, Some("50%"), grain, 1).unwrap()];
    let sweep = Batch::new(10_000).sweep(&knob("10,20", Grain::Coarse), range).unwrap();
    assert!(
        is_near(sweep.points[0].score.win_rate(), 0.271)
            && is_near(sweep.points[1].score.win_rate(), 0.488)
    );

    let tuning = Batch::new(10_000)
        .tune(&knob("0..100", Grain::Fine), &Aim::target(Measure::WinRate, 0.657), range)
        .unwrap();
    let skill: f64 = tuning.keys[0].to.trim_end_matches('%').parse().unwrap();
    assert!((skill - 30.0).abs() < 2.0, "{skill}");
}
