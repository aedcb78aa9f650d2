//! Players that repeat a few steps whatever the knight does, drawn at random.

use duelist::{
    Batch, Dice, Duel, FighterReport, Matchup, Script, SeededDice, Settings, Site, World,
};

use crate::DUELS;

const DRAWN: u64 = 600;
const FINALISTS: usize = 5;

fn step(dice: &mut SeededDice) -> String {
    let mut roll = |low, high| dice.range(Site(0), low, high);
    let gait = ["", "", ", run: true", ", guard: true"][roll(0, 3) as usize];
    let time = if roll(0, 1) == 0 { roll(1, 12) } else { roll(1, 45) };
    match roll(0, 9) {
        0 => "dodge".into(),
        1 => format!("guard for {time}f"),
        2 => format!("wait for {time}f"),
        3 => format!("approach({}cm{gait}) for {time}f", roll(50, 200)),
        4 | 5 => format!("retreat(20m{gait}) for {time}f"),
        6 => format!("strafe(left{gait}) for {time}f"),
        7 => format!("strafe(right{gait}) for {time}f"),
        _ => "slash".into(),
    }
}

/// A brain that closes in to `reach` and takes the steps, over and over.
fn source(reach: &str, steps: &[String]) -> String {
    let steps: String = steps.iter().map(|step| format!("; try {step}")).collect();
    let close_in = format!("if distance > {reach} {{ queue approach({reach}) }}");
    format!("world ring\nplan {{ {close_in}{steps} }}")
}

/// One slash, so that it can win at all, among one to five other steps.
fn draw(seed: u64) -> String {
    let mut dice = SeededDice::new(seed, 0);
    let others = dice.range(Site(0), 1, 5);
    let mut steps: Vec<_> = (0..others).map(|_| step(&mut dice)).collect();
    steps.insert(dice.range(Site(0), 0, others) as usize, "slash".into());
    source(["60cm", "1.2m", "2m", "2m"][dice.range(Site(0), 0, 3) as usize], &steps)
}

/// How the rival of `duel` does with this brain in place of its own.
pub(crate) fn measure(duel: &Duel, source: &str, batch: &Batch<'_>) -> FighterReport {
    let schema = &duel.world().cast()[1].schema;
    let player = Script::parse("loop.brain", source).unwrap().compile(schema, &Settings::new());
    let brains = vec![duel.brains()[0].clone(), player.unwrap().into()];
    Matchup::new(duel.world().clone(), brains).sim(batch).unwrap().fighters.remove(1)
}

/// The best win rate among the random loops, and the loop that has it.
///
/// The finalists are measured again on other duels, since the luckiest of many looks too good.
pub(crate) fn best(duel: &Duel) -> (f64, String) {
    let mut loops: Vec<_> = (0..DRAWN).map(draw).collect();
    loops.sort_by_cached_key(|source| {
        let screened = measure(duel, source, &Batch::new(16).seed(1).threads(1));
        std::cmp::Reverse((screened.wins, screened.damage["slash"]))
    });
    let finalists = loops.into_iter().take(FINALISTS);
    let fresh = Batch::new(DUELS).seed(2);
    let rates = finalists.map(|source| (measure(duel, &source, &fresh).win_rate, source));
    rates.max_by(|one, other| one.0.total_cmp(&other.0)).unwrap()
}
