//! Generated brains and bodies, against a walk of every way that the real fight can go.

use std::collections::BTreeMap;

use duelist::{
    AnyBrain, Duel, Seat,
    brain::{AnyMind, Brain},
    schema::{CERTAIN, Value},
    world::{Dice, Entry, Kind, Orders, SeededDice, Site, Stage, View, World},
};
use num_rational::BigRational;

use super::{ask, fighter};

/// The move that a generated brain orders once its combo is over.
const MARKER: &str = "over";

/// The same piece of a brain in both languages.
struct Code {
    brain: String,
    lua: String,
}

fn code(brain: impl Into<String>, lua: impl Into<String>) -> Code {
    Code { brain: brain.into(), lua: lua.into() }
}

struct Generator(SeededDice);

impl Generator {
    fn between(&mut self, low: Value, high: Value) -> Value {
        self.0.range(Site(0), low, high)
    }

    fn one_in(&mut self, count: Value) -> bool {
        self.between(1, count) == 1
    }

    /// `reach` is that of every hit, and the rival is 10 m away.
    fn body(&mut self, reach: &str) -> String {
        let mut lines = vec![
            "[body]\nhealth = 9\nradius = '50cm'\nwalk_speed = '1m/s'\nturn_rate = '90deg/s'"
                .into(),
            format!("stamina = 10\nstamina_regen = {}", self.between(0, 1)),
            format!("[moves.{MARKER}]\nid = 3999\nlength = '1f'"),
        ];
        for effect in 0..3 {
            lines.push(format!("[effects.e{effect}]\nid = 10{effect}"));
            if !self.one_in(4) {
                lines.push(format!("lasts = '{}f'", self.between(1, 12)));
                lines.extend(
                    (effect < 2 && self.one_in(2)).then(|| format!("then = 'e{}'", effect + 1)),
                );
            }
            lines.extend(self.one_in(4).then(|| format!("replaces = ['e{}']", (effect + 2) % 3)));
        }
        for nth in 0..3 {
            let length = self.between(3, 9);
            lines.push(format!("[moves.m{nth}]\nid = 300{nth}\nlength = '{length}f'"));
            let combo = self.between(1, length);
            lines.push(format!("combo = '{combo}f'"));
            lines.push(format!("applies = {}", self.applies(length)));
            // Its goal is not over before it lands, so the rival's distance does not count.
            let at = self.between(1, combo);
            lines.push(format!("hits = [{{ at = '{at}f', damage = 1, reach = '{reach}' }}]"));
            match self.between(0, 5) {
                0 => lines.push(format!("stamina = {}", self.between(3, 7))),
                1 => lines.push("charges = 1".into()),
                2 => lines.push(format!("carries = ['e{}']", self.between(0, 2))),
                3 => lines.push(format!("when.e{nth} = {{ applies = {} }}", self.applies(length))),
                _ => {}
            }
        }
        lines.join("\n")
    }

    fn applies(&mut self, length: Value) -> String {
        format!("[{{ effect = 'e{}', at = '{}f' }}]", self.between(0, 2), self.between(1, length))
    }

    fn condition(&mut self) -> Code {
        let n = self.between(0, 2);
        match self.between(0, 5) {
            0 => code(format!("has(e{n})"), format!("ai:HasSpecialEffectId(TARGET_SELF, 10{n})")),
            1 => code("left > 0s", "ai:GetTimer(1) > 0"),
            2 => code(format!("mood == {n}"), format!("mood == {n}")),
            3 => {
                code(format!("since(m{n}) > 12f"), format!("ai:GetAttackPassedTime(300{n}) > 0.4"))
            }
            _ => code("chance 50%", "ai:GetRandam_Int(1, 2) == 1"),
        }
    }

    fn attack(&mut self) -> Code {
        let nth = self.between(0, 2);
        let (link, goal) = [
            ("solo", "AttackTunableSpin"),
            ("opener", "ComboAttackTunableSpin"),
            ("middle", "ComboRepeat"),
            ("finisher", "ComboFinal"),
        ][self.between(0, 3) as usize];
        let reach = if self.one_in(4) { 2 } else { 50 };
        let frames = if self.one_in(6) { 6 } else { 600 };
        code(
            format!("queue m{nth}({link}, reach: {reach}m) within {frames}f"),
            format!(
                "goal:AddSubGoal(GOAL_COMMON_{goal}, {frames} / 30, 300{nth}, TARGET_ENE_0, {reach}, 0, 0)"
            ),
        )
    }

    fn statement(&mut self, depth: u32) -> Code {
        let n = self.between(0, 2);
        match self.between(0, if depth == 0 { 8 } else { 11 }) {
            0 => code(
                "queue wait for random(2f..4f)",
                "goal:AddSubGoal(GOAL_COMMON_Wait, ai:GetRandam_Int(2, 4) / 30, TARGET_ENE_0)",
            ),
            1 => code("replan", "goal:ClearSubGoal()"),
            2 => code(format!("left = {}f", 6 * n + 6), format!("ai:SetTimer(1, {} / 5)", n + 1)),
            3 => code("mood = random(1..2)", "mood = ai:GetRandam_Int(1, 2)"),
            4..=8 => self.attack(),
            _ => {
                let condition = self.condition();
                let yes = self.block(depth - 1);
                let no = self.statement(depth - 1);
                code(
                    format!("if {} {{ {} }} else {{ {} }}", condition.brain, yes.brain, no.brain),
                    format!("if {} then {} else {} end", condition.lua, yes.lua, no.lua),
                )
            }
        }
    }

    fn block(&mut self, depth: u32) -> Code {
        let first = self.statement(depth);
        let second = self.statement(depth);
        code(format!("{}\n{}", first.brain, second.brain), format!("{}\n{}", first.lua, second.lua))
    }

    /// Its handlers act three times at most, and its plan orders the marker after `decisions`.
    fn brain(&mut self, decisions: u32) -> Code {
        let [heads, tails] = [self.attack(), self.attack()];
        let opener = code(
            format!("if chance 50% {{ {} }} else {{ {} }}", heads.brain, tails.brain),
            format!("if ai:GetRandam_Int(1, 2) == 1 then {} else {} end", heads.lua, tails.lua),
        );
        let plan = self.block(1);
        let mut brain = format!(
            "world ring\ngoals 32\nvar made = 0\nvar acted = 0\nvar mood = 0\ncountdown left\n\
             plan {{ if made == {decisions} {{ queue {MARKER}; stop }}\n\
             made += 1; watch e0, e1, e2\n{}\n{} }}\n",
            opener.brain, plan.brain
        );
        let mut handlers = String::new();
        for (event, interrupt) in [
            ("effect(e0)", "ai:GetSpecialEffectActivateInterruptId(100)"),
            ("effect(e1)", "ai:GetSpecialEffectActivateInterruptId(101)"),
            ("effect_ended(e2)", "ai:IsInterupt(INTERUPT_DeActivateSpecialEffect)"),
            ("landed(m0)", "ai:GetSpecialEffectActivateInterruptId(102)"),
        ] {
            let body = self.block(1);
            brain += &format!("on {event} if acted < 3 {{ acted += 1\n{} }}\n", body.brain);
            handlers += &format!(
                "if {interrupt} and ai:GetNumber(0) < 3 then ai:SetNumber(0, ai:GetNumber(0) + 1)\n\
                 {}\nreturn true end\n",
                body.lua
            );
        }
        let frame = self.statement(0).brain;
        brain += &format!(
            "frame {{ if doing(m1) and left == 3f and acted < 3 {{ acted += 1; {frame} }} }}"
        );
        let lua = format!(
            "RegisterTableGoal(1, 'Battle') made = 0 mood = 0\nfunction Goal.Activate(self, ai, goal)\n\
             if made == {decisions} then\n\
             return goal:AddSubGoal(GOAL_COMMON_AttackTunableSpin, 9, 3999, TARGET_ENE_0, 99, 0, 0) end\n\
             made = made + 1\n\
             for id = 100, 102 do ai:AddObserveSpecialEffectAttribute(TARGET_SELF, id) end\n\
             {}\n{}\nend\nfunction Goal.Interrupt(self, ai, goal)\n{handlers}end",
            opener.lua, plan.lua
        );
        Code { brain, lua }
    }
}

/// Dice that give every face in turn, over many fights.
#[derive(Default)]
struct Odometer {
    /// Each face that was taken, with how many there were.
    faces: Vec<(Value, Value)>,
    asked: usize,
}

impl Odometer {
    fn advance(&mut self) -> bool {
        self.asked = 0;
        while self.faces.pop_if(|(face, count)| *face + 1 == *count).is_some() {}
        self.faces.last_mut().map(|(face, _)| *face += 1).is_some()
    }

    fn odds(&self) -> BigRational {
        self.faces.iter().map(|(_, count)| BigRational::new(1.into(), (*count).into())).product()
    }
}

impl Dice for Odometer {
    fn chance(&mut self, site: Site, odds: Value) -> bool {
        assert_eq!(odds, CERTAIN / 2);
        self.range(site, 0, 1) == 1
    }

    fn pick(&mut self, _: Site, _: &[Value]) -> Option<usize> {
        unreachable!("no generated brain has a pick")
    }

    fn range(&mut self, _: Site, low: Value, high: Value) -> Value {
        if self.asked == self.faces.len() {
            self.faces.push((0, high - low + 1));
        }
        self.asked += 1;
        low + self.faces[self.asked - 1].0
    }
}

/// Gives the first fighter its turns, and lists its moves.
struct Watcher<'a> {
    brain: &'a AnyBrain,
    mind: AnyMind,
    dice: &'a mut Odometer,
    moves: Vec<u32>,
}

impl Stage for Watcher<'_> {
    fn think(&mut self, seat: Seat, view: &View<'_>, orders: &mut Orders) {
        if seat == Seat(0) {
            self.brain.think(&mut self.mind, view, self.dice, &mut (), orders).unwrap();
        }
    }

    fn dice(&mut self) -> &mut impl Dice {
        self.dice
    }

    fn log(&mut self, entry: Entry) {
        self.moves.extend((entry.kind == Kind::Move).then_some(entry.subject));
    }
}

/// The odds of the moves before the marker, in the real ring.
fn walk(duel: &Duel) -> BTreeMap<Vec<String>, BigRational> {
    let world = duel.world();
    let brain = &duel.brains()[0];
    let name = |nth: &u32| world.cast()[0].moves[*nth as usize].name.clone();
    let mut found = BTreeMap::<_, BigRational>::new();
    let mut dice = Odometer::default();
    loop {
        let mut state = world.start();
        let mut watcher = Watcher { brain, mind: brain.new_mind(), dice: &mut dice, moves: vec![] };
        while watcher.moves.pop_if(|last| name(last) == MARKER).is_none() {
            assert_eq!(world.step(&mut state, &mut watcher), None);
        }
        let moves = watcher.moves.iter().map(name).collect();
        *found.entry(moves).or_default() += dice.odds();
        if !dice.advance() {
            return found;
        }
    }
}

#[test]
fn combos_are_those_of_the_real_fight_in_both_languages() {
    let mut chains = 0;
    for seed in 0..30 {
        let mut generator = Generator(SeededDice::new(seed, 0));
        let miss = generator.one_in(3);
        let decisions = if generator.one_in(4) { 2 } else { 1 };
        let body = generator.body(if miss { "1m" } else { "30m" });
        let Code { brain, lua } = generator.brain(decisions);
        for (file, source) in [("boss.brain", brain), ("boss.lua", lua)] {
            let duel = fighter(&body, file, &source, &[]);
            let found = ask(&duel, "", |options| {
                options.miss = miss;
                options.decisions = decisions;
            });
            let odds = found.combos.iter().map(|it| (it.moves.clone(), it.exact.parse().unwrap()));
            let expected = walk(&duel);
            assert_eq!(BTreeMap::from_iter(odds), expected, "seed {seed}\n{body}\n{source}");
            assert_eq!(found.longest, expected.keys().map(Vec::len).max());
            assert_eq!(found.endless, Some(false));
            chains += expected.len();
        }
    }
    assert!(chains > 120, "only {chains} chains were compared");
}
