//! The knight answers what the player does, and so obliges the player to change tactics.

use duelist::{
    Batch, Duel, Lineup, Matchup, Script, Settings,
    exploit::Exploit,
    question::{Control, ExploitRequest, Question},
    sim::FighterReport,
    world::World,
};

use crate::knight::{DUELS, FIXED, against};

/// A strategy that wins more often than this dominates.
const DOMINANT: f64 = 0.4;

/// The frames of a search: a tenth of the command's default.
const BUDGET: u64 = 10_000_000;

fn player(duel: &Duel) -> FighterReport {
    duel.sim(&Batch::new(DUELS)).unwrap().fighters.remove(1)
}

#[test]
fn the_knight_reacts() {
    let blind = Lineup::new("knight").rival("masher").set("blind", "true").load().unwrap();
    let [usual, unanswered] = [against("masher"), blind].map(|duel| player(&duel).damage["slash"]);
    println!("the masher deals {usual}, and {unanswered} to a blind knight");
    assert!(usual > 0 && 4 * unanswered >= 5 * usual, "{usual} rose only to {unanswered}");
}

#[test]
fn no_named_strategy_dominates_and_adapting_pays() {
    let reader = player(&against("reader")).win_rate;
    assert!(reader >= 0.7, "the reader wins {reader}");
    for name in FIXED {
        let fixed = player(&against(name)).win_rate;
        assert!(fixed <= DOMINANT && reader >= fixed + 0.3, "{name} wins {fixed}");
    }
}

/// The best pattern that `exploit` finds in this many frames, and its rate in fresh duels.
fn best_pattern(duel: &Duel, budget: u64, seed: u64) -> (f64, String) {
    let mut request = ExploitRequest::default();
    request.budget = Some(budget);
    request.fights = Some(DUELS);
    request.seed = seed;
    let mut found = request.ask(duel, &Control::default()).unwrap().found;
    let Exploit { brain, score, .. } = found.patterns.remove(0);
    println!("the best of {} patterns wins {}:\n{brain}", found.tried, score.win_rate());
    assert!(found.tried >= 500);
    (score.win_rate(), brain)
}

/// How often the rival of `duel` wins with this brain in place of its own.
fn rate_of(source: &str, duel: &Duel) -> f64 {
    let schema = &duel.world().cast()[1].schema;
    let player = Script::parse("loop.brain", source).unwrap().compile(schema, &Settings::new());
    let brains = vec![duel.brains()[0].clone(), player.unwrap().into()];
    let report = Matchup::new(duel.world().clone(), brains).sim(&Batch::new(DUELS));
    report.unwrap().fighters[1].win_rate
}

#[test]
fn no_repeated_pattern_dominates() {
    let reader = player(&against("reader")).win_rate;
    for seed in 1..=3 {
        let (rate, _) = best_pattern(&against("masher"), BUDGET, seed);
        assert!(rate <= DOMINANT && reader >= rate + 0.3, "seed {seed} found {rate}");
    }
}

/// A knight whose moves and blocks cost so much that it often has to rest. One more weakness is
/// enough to let a loop beat it, which shows that these tests can fail.
fn tiring() -> Lineup {
    let mut knight = Lineup::new("knight").rival("masher");
    for (slash, stamina) in [("normal", "8"), ("heavy", "20"), ("combo", "20"), ("charged", "25")] {
        knight = knight.set(&format!("moves.{slash}_slash.stamina"), stamina);
    }
    knight.set_rival("moves.slash.hits.0.drain", "15")
}

fn with_no_advance() -> Duel {
    let mut rooted = tiring();
    for slash in ["normal", "heavy", "combo", "charged"] {
        rooted = rooted.set(&format!("moves.{slash}_slash.advance.until"), "100m");
    }
    rooted.load().unwrap()
}

#[test]
fn the_search_finds_the_pattern_that_beats_a_knight_with_no_advance() {
    let (rate, source) = best_pattern(&with_no_advance(), 2 * BUDGET, 1);
    assert!(rate > DOMINANT && source.contains("retreat"));
    assert!(rate_of(&source, &against("masher")) <= DOMINANT);
}

#[test]
#[ignore = "two searches of the command's full budget"]
fn a_full_search_routs_a_knight_with_no_advance_and_no_other() {
    assert!(best_pattern(&with_no_advance(), 10 * BUDGET, 1).0 > 0.7);
    assert!(best_pattern(&against("masher"), 10 * BUDGET, 1).0 <= DOMINANT);
}

/// `exploit` found this one, which a short search can miss.
#[test]
fn hugging_beats_only_a_tiring_knight_that_backs_off_slowly() {
    let source = "world ring\nplan {
        try slash; try wait for 1f; try approach(50cm); try guard for 1f; try wait for 6f
        try strafe(left, guard: true) for 1f; try approach(50cm)
    }";
    let slow = tiring().set("back_speed", "8cm/f");
    assert!(rate_of(source, &slow.load().unwrap()) > 0.5);
    assert!(rate_of(source, &against("masher")) <= DOMINANT);
}

/// These hill-climbed loops each win over half their duels against a tiring knight with 160
/// health, a normal slash of 30 frames and a back step of 6cm.
#[test]
fn no_loop_falls_into_step_with_the_knight() {
    for plan in [
        "if distance > 53cm { queue approach(53cm, guard: true) }
         try slash; try strafe(left) for 11f",
        "if distance > 125cm { queue approach(125cm, guard: true) }
         try slash; try wait for 10f; try approach(74cm, guard: true) for 53f
         try approach(216cm) for 18f",
    ] {
        let source = format!("world ring\nplan {{ {plan} }}");
        let rate = |duel: &Duel| rate_of(&source, duel);
        let weaker = tiring().set("health", "160");
        let weaker = weaker.set("moves.normal_slash.length", "30f").set("back_speed", "6cm/f");
        assert!(rate(&weaker.load().unwrap()) > 0.5, "{plan}");
        assert!(rate(&against("masher")) <= DOMINANT, "{plan}");
    }
}

#[test]
fn both_bosses_are_an_even_match_for_their_default_rival() {
    for boss in ["knight", "starter"] {
        let report = Lineup::new(boss).load().unwrap().sim(&Batch::new(DUELS)).unwrap();
        let boss = &report.fighters[0];
        assert!((0.3..=0.7).contains(&boss.win_rate), "{} wins {}", boss.name, boss.win_rate);
        assert!(boss.moves.values().chain(boss.states.values()).all(|&count| count > 0));
    }
}
