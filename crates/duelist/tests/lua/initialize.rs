//! `Initialize` runs once in a battle. A placeholder attack takes 60 frames.

use duelist::{Batch, Lineup};

use crate::lua::{at, kept, load, opening, table};

fn ids(body: &str, rest: &str) -> Vec<u32> {
    opening(body, rest, "", 4).into_iter().map(|(_, id)| id).collect()
}

#[test]
fn an_opener_plays_once_in_every_fight() {
    let duel = Lineup::new(&kept("opener_battle.lua")).load().unwrap();
    let moves = &duel.sim(&Batch::new(5).threads(1)).unwrap().fighters[0].moves;
    assert!(moves["3000"] == 5 && moves["3001"] > 5);
    let odds = |settings| table(&at(&duel, settings).odds().unwrap());
    assert_eq!([odds(""), odds("number.0=1")], ["3000 1", "3001 1"]);
}

#[test]
fn its_timer_runs_out_even_across_replanning() {
    let rest = "function Goal.Initialize(self, ai) ai:SetTimer(0, 3) end";
    let body = "play(ai:IsFinishTimer(0) and 3001 or 3000)";
    assert_eq!(ids(body, rest), [3000, 3000, 3001, 3001]);
    let replans = format!(
        "{rest} function Goal.Update(self, ai) if ai:IsStartAttack() then ai:Replaning() end end"
    );
    assert_eq!(ids(body, &replans), [3000, 3000, 3001, 3001]);
}

#[test]
fn a_sub_goal_is_initialized_when_it_first_runs() {
    let rest = "RegisterTableGoal(2, 'Counting')
        function Goal.Initialize(self, ai, goal, battles) ai:SetNumber(0, battles) end
        function Goal.Activate(self, ai, goal)
            own = goal play(ai:GetNumber(0) == 1 and 3001 or 3002) ai:SetNumber(0, 2) end";
    assert_eq!(ids("goal:AddSubGoal(2, -1)", rest), [3001, 3002, 3002, 3002]);
}

#[test]
fn at_stands_for_a_moment_after_it() {
    let rest = "function Goal.Initialize(self, ai)
            ai:SetTimer(2, 20) ai:SetStringIndexedNumber('Heals', 3) ai:SetNumber(1, ai:GetNumber(0))
        end
        function Goal.Interrupt(self, ai, goal) own = goal play(ai:IsFinishTimer(2) and 3001 or 3000) return true end";
    let body = "if ai:GetNumber(1) > 0 then play(3003) elseif ai:IsFinishTimer(2) then play(3001)
        elseif ai:GetStringIndexedNumber('Heals') == 0 then play(3002) else play(3000) end";
    let duel = load(body, rest, "");
    let odds = |settings| table(&at(&duel, settings).odds().unwrap());
    assert_eq!(
        ["", "timer.2=0", "number.Heals=0", "number.0=1"].map(odds),
        ["3000 1", "3001 1", "3002 1", "3000 1"]
    );
    let on_damage = |settings| table(&at(&duel, settings).on("Damaged").unwrap().odds().unwrap());
    assert_eq!(["", "timer.2=0"].map(on_damage), ["3000 1", "3001 1"]);
}
