//! The verdicts against a search that shares nothing with the prover: it plays the real machine frame
//! by frame, with every sense, event, roll and duration in turn, and judges each rule by its own means.

use std::collections::HashSet;

use duelist::{
    Program,
    brain::{ActId, Brain, Judge, Mind, Trace},
    game::Order,
    schema::{CERTAIN, Event, EventId, Value},
    world::{Dice, Orders, Progress, Site, View},
};

use super::{
    BUDGET, cave,
    grow::{CAVE, Grower, Rule},
    search, seeds,
};

/// A fight is frames 0 to 11.
const LENGTH: u32 = 12;

/// The least and the most frames that a goal takes, whether it can fail, and whether it commits.
type Course = (u32, u32, bool, bool);

const GOALS: [&str; 4] = ["bite", "claw", "walk", "wait"];

/// Gives every sequence of answers in turn.
#[derive(Default)]
struct EveryAnswer {
    answers: Vec<(usize, usize)>,
    asked: usize,
}

impl EveryAnswer {
    fn below(&mut self, count: usize) -> usize {
        if self.asked == self.answers.len() {
            self.answers.push((0, count));
        }
        self.asked += 1;
        self.answers[self.asked - 1].0
    }

    fn either(&mut self) -> bool {
        self.below(2) == 1
    }

    fn has_next(&mut self) -> bool {
        self.asked = 0;
        while self.answers.pop_if(|(answer, count)| *answer + 1 == *count).is_some() {}
        self.answers.last_mut().map(|(answer, _)| *answer += 1).is_some()
    }
}

impl Dice for EveryAnswer {
    fn chance(&mut self, _: Site, odds: Value) -> bool {
        odds >= CERTAIN || odds > 0 && self.either()
    }

    fn pick(&mut self, _: Site, weights: &[Value]) -> Option<usize> {
        let arms: Vec<_> = (0..weights.len()).filter(|&arm| weights[arm] > 0).collect();
        (!arms.is_empty()).then(|| arms[self.below(arms.len())])
    }

    fn range(&mut self, _: Site, low: Value, high: Value) -> Value {
        low + self.below((high - low + 1) as usize) as Value
    }
}

struct Acts(Vec<ActId>);

impl Trace for Acts {
    fn act(&mut self, _: Site, act: ActId) {
        self.0.push(act);
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Moment {
    mind: Mind,
    /// The running goal's position in `GOALS`, and the frames for which it has run.
    goal: Option<(usize, u32)>,
    is_armed: bool,
    was_committed: bool,
    count: u32,
    /// The frames of the last deed and of the cue that matters.
    deed: Option<u32>,
    cue: Option<u32>,
}

struct Referee<'a> {
    program: &'a Program,
    courses: &'a [Course],
    rule: &'a Rule,
}

impl Referee<'_> {
    fn can_break(&self) -> bool {
        let condition = match self.rule {
            Rule::NeverWhen(_, text) => Some(self.program.condition(text).unwrap()),
            _ => None,
        };
        let mind = self.program.new_mind();
        let first = Moment {
            mind,
            goal: None,
            is_armed: false,
            was_committed: false,
            count: 0,
            deed: None,
            cue: None,
        };
        let mut moments = HashSet::from([first]);
        for frame in 0..LENGTH {
            let mut next = HashSet::new();
            for moment in &moments {
                let mut answers = EveryAnswer::default();
                loop {
                    let mut after = moment.clone();
                    if let Some((log, senses)) = self.play(&mut after, frame, &mut answers) {
                        let holds =
                            condition.as_ref().is_some_and(|it| it(&after.mind, &senses).holds);
                        if self.is_broken(&mut after, frame, &log, holds) {
                            return true;
                        }
                        next.insert(after);
                    }
                    if !answers.has_next() {
                        break;
                    }
                }
            }
            moments = next;
        }
        false
    }

    /// One frame, as the manual's page on scenarios tells it. `None` after a fault.
    fn play(
        &self,
        now: &mut Moment,
        frame: u32,
        answers: &mut EveryAnswer,
    ) -> Option<(Vec<&str>, [Value; 3])> {
        let schema = self.program.schema();
        let mut progress = Progress::Running;
        let has_started = now.goal.is_some_and(|(_, frames)| frames == 0);
        if let Some((goal, frames)) = now.goal.take() {
            let (least, most, may_fail, _) = self.courses[goal];
            if frames + 1 < least || frames + 1 < most && answers.either() {
                now.goal = Some((goal, frames + 1));
            } else if may_fail && answers.either() {
                progress = Progress::Failed;
            } else {
                progress = Progress::Succeeded;
                now.is_armed &= GOALS[goal] != "walk";
            }
        }
        let senses = [answers.either().into(), now.is_armed.into(), CERTAIN];
        let events = (0..2).filter(|_| answers.either());
        let events: Vec<_> = events.map(|id| Event { id: EventId(id), value: 0 }).collect();
        now.was_committed = now.goal.is_some_and(|(goal, _)| self.courses[goal].3);
        let view = View::new(&senses).hearing(&events).reporting(has_started, progress);
        let before = self.program.state(&now.mind);
        let mut acts = Acts(Vec::new());
        let mut orders = Orders::new();
        self.program
            .think(
                &mut now.mind,
                &view.committed(now.was_committed),
                answers,
                &mut acts,
                &mut orders,
            )
            .ok()?;

        let mut log: Vec<_> =
            events.iter().map(|it| &*schema.events()[it.id.index()].name).collect();
        let entered = self.program.state(&now.mind).filter(|&it| frame == 0 || Some(it) != before);
        log.extend(entered.map(|state| &*self.program.states()[state.index()]));
        log.extend(acts.0.iter().map(|act| &*self.program.acts()[act.index()]));
        for order in orders.iter() {
            let name = order.action().map(|goal| &*schema.actions()[goal.action.index()].name);
            match order {
                Order::Do(_) => now.is_armed = true,
                _ => now.goal = GOALS.iter().position(|&it| Some(it) == name).map(|goal| (goal, 0)),
            }
            log.extend(name);
        }
        Some((log, senses))
    }

    fn is_broken(&self, now: &mut Moment, frame: u32, log: &[&str], condition: bool) -> bool {
        let count = |deed: &str| log.iter().filter(|&&name| name == deed).count() as u32;
        match self.rule {
            Rule::Never(deed) => count(deed) > 0,
            Rule::NeverWhen(deed, _) => count(deed) > 0 && condition,
            Rule::AtMost(most, deed) => {
                now.count += count(deed);
                now.count > *most
            }
            Rule::AtLeast(least, deed) => {
                now.count = (now.count + count(deed)).min(*least);
                frame == LENGTH - 1 && now.count < *least
            }
            Rule::InARow(most, deed) => log.iter().any(|&name| {
                let enders: &[_] = match &**deed {
                    "Big" | "Small" => &["Big", "Small"],
                    "shout" | "walk" => &["bite", "claw", "walk"],
                    _ => &["bite", "claw"],
                };
                if name == deed {
                    now.count += 1;
                } else if enders.contains(&name) {
                    now.count = 0;
                }
                now.count > *most
            }),
            Rule::NeverNear(deed, time, cue) => log.iter().any(|&name| {
                let is_near = |earlier: Option<u32>| earlier.is_some_and(|it| frame - it < *time);
                let is_broken =
                    name == deed && is_near(now.cue) || name == cue && is_near(now.deed);
                now.deed = (name == deed).then_some(frame).or(now.deed);
                now.cue = (name == cue).then_some(frame).or(now.cue);
                is_broken
            }),
            Rule::Follows(deed, time, cue) => {
                for &name in log {
                    now.cue = now.cue.filter(|_| name != deed).or((name == cue).then_some(frame));
                }
                now.cue.is_some_and(|cue| frame >= cue + time)
            }
            Rule::NeverIdle(time) => {
                // Every wait here has a short limit, and no fight is long enough for a pause to be idleness.
                let is_idle = now.goal.is_none() && count("shout") == 0 && !now.was_committed;
                now.count = if is_idle { now.count + 1 } else { 0 };
                now.count >= *time && frame < LENGTH - 1
            }
        }
    }
}

#[test]
fn the_verdicts_are_those_of_a_search_of_the_real_machine() {
    let mut unbreakable = 0;
    let mut proved = 0;
    let mut breakable = 0;
    for seed in seeds(10) {
        let mut grower = Grower::new(seed, &CAVE);
        let mut table = format!(
            "length = '{LENGTH}f'\nsenses.armed = false\ninstants.shout.sets.armed = true\n"
        );
        let mut courses = Vec::new();
        for goal in GOALS {
            let least = grower.number(1, 4);
            let most = least + grower.number(0, 1);
            let fails = grower.number(0, 1) * 30;
            let commits = grower.number(0, 2) == 0;
            let sets = if goal == "walk" { ", sets.armed = false" } else { "" };
            table += &format!(
                "goals.{goal} = {{ takes = '{least}f..{most}f', fails = '{fails}%', committed = {commits}{sets} }}\n"
            );
            courses.push((least, most, fails > 0, commits));
        }
        let brain = grower.brain();
        let duel = cave(&brain, &table);
        let rules: Vec<_> = (0..6).map(|_| grower.rule()).collect();
        let texts: Vec<_> = rules.iter().map(Rule::text).collect();
        let program = duel.brains()[0].program().unwrap();
        for (rule, report) in rules.iter().zip(search(&duel, &texts, BUDGET).rules) {
            if (Referee { program, courses: &courses, rule }).can_break() {
                assert!(!report.is_proved(), "seed {seed}: {}\n{brain}\n{table}", report.rule);
                breakable += 1;
            } else {
                assert!(!report.is_broken(), "seed {seed}: {}\n{brain}\n{table}", report.rule);
                unbreakable += 1;
                proved += u32::from(report.is_proved());
                if !report.is_proved() {
                    println!("seed {seed}: {}\n{brain}\n{table}{:#?}", report.rule, report.proof);
                }
            }
        }
    }
    println!("{breakable} can break; of {unbreakable} that cannot, {proved} are proved");
    assert!(breakable > 0 && proved * 100 >= unbreakable * 97, "{proved} of {unbreakable}");
}
