use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

/// Nested tests of `roll`, a branch to a line. `Mark(@)` stands for marking that line.
fn branches() -> impl Strategy<Value = String> {
    let comparison =
        (prop::sample::select(&["<", "<=", ">", ">=", "==", "~="][..]), 0..12, any::<bool>())
            .prop_map(
                |(op, n, flipped)| {
                    if flipped { format!("{n} {op} roll") } else { format!("roll {op} {n}") }
                },
            );
    let condition = comparison.prop_recursive(2, 4, 2, |it| {
        (it.clone(), prop::sample::select(&["and", "or", "and not"][..]), it)
            .prop_map(|(a, op, b)| format!("({a}) {op} ({b})"))
    });
    let leaf = prop::sample::select(&["", "", "roll = roll + 1", "do return end"][..])
        .prop_map(String::from);
    leaf.prop_recursive(3, 16, 3, move |block| {
        ([condition.clone(), condition.clone()], [block.clone(), block.clone(), block]).prop_map(
            |([a, b], [x, y, z])| {
                format!(
                    "\nif {a} then Mark(@) {x}\nelseif {b} then Mark(@) {y}\nelse Mark(@) end {z}"
                )
            },
        )
    })
}

const MUTATIONS: &str = "w run ai goal nil true 0 -1 1e308 0/0 w[1] {} {w} 'x' ... strike strike(w) \
    Goal.Activate _G pairs(_G) ai:GetNumber(0) Common_Battle_Activate SetCoolTime GOAL_COMMON_If";

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn no_roll_reaches_a_branch_that_is_called_dead(body in branches()) {
        let text = format!("function Run(ai) local roll = ai:GetRandam_Int(1, 10) {body} end");
        let lines = text.lines().zip(1..).map(|(line, number)| line.replace('@', &number.to_string()) + "\n");
        let text = String::from_iter(lines);
        let enumerate = "local seen = {} function Mark(line) table.insert(seen, line) end
            for roll = 1, 10 do Run {GetRandam_Int = function() return roll end} end return seen";
        let reached: Vec<u32> = mlua::Lua::new().load(format!("{text}{enumerate}")).eval().unwrap();
        let chunk = Chunk::parse("a.lua", &*text).unwrap();
        let analysis = flow::analyse(&chunk, &Scope::new(Game::EldenRing, None));
        for dead in analysis.record.branches.values().flatten() {
            prop_assert!(!reached.contains(&chunk.line(dead.span)), "{:?} in {}", dead, text);
        }
    }

    #[test]
    fn mutated_scripts_are_survived(
        case in prop::sample::select(&CASES[..]),
        game in prop::sample::select(&Game::ALL[..]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(Vec::from_iter(MUTATIONS.split(' ')))), 1..8),
    ) {
        let mut text = format!("local function main(...) {case} end main()");
        for (at, replacement) in edits {
            let Ok(chunk) = Chunk::parse("a.lua", &*text) else { break };
            let mut spans = vec![];
            chunk.each(|node| if let crate::syntax::Node::Expr(expr) = node { spans.push(expr.span) });
            let mut mutant = text.clone();
            mutant.replace_range(at.get(&spans).range(), &format!("({replacement})"));
            if Chunk::parse("a.lua", &*mutant).is_ok() {
                text = mutant;
            }
        }
        check(game, &SPENT, &text);
    }
}
