//! Scripts on disk: encodings, the common folder, fighter files and replays.

use std::{fs, path::Path};

use duelist::{
    Duel, Lineup,
    lua::{Exports, Standing, scaffold_script, survey},
    replay::Replay,
};

use crate::lua::{Desk, at, script, table};

fn odds(lineup: Lineup) -> String {
    table(
        &at(&lineup.load().unwrap_or_else(|errors| panic!("{errors}")), "").deep().odds().unwrap(),
    )
}

#[test]
fn every_encoding_reads_alike() {
    // In Shift-JIS the second byte of the first sign is a backslash.
    let (desk, text) = (Desk::new(), script("local name = '表' -- 攻撃\nplay(3000)", ""));
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved = [
        text.replace('\n', "\r\n").into_bytes(),
        format!("\u{feff}{text}").into_bytes(),
        encoding_rs::SHIFT_JIS.encode(&text).0.into(),
        encoding_rs::GBK.encode(&text).0.into(),
        [b"-- \xff\x81\n", text.as_bytes()].concat(),
        utf16,
    ];
    for bytes in saved {
        assert_eq!(odds(Lineup::new(&desk.write("boss.lua", bytes))), "3000 1");
    }
}

#[test]
fn a_compiled_chunk_is_sent_to_the_decompiler() {
    let desk = Desk::new();
    let errors = Lineup::new(&desk.write("boss.lua", b"\x1bLuaP\x01\x04\x08")).load().unwrap_err();
    assert!(errors.to_string().contains("DSLuaDecompiler"));
}

#[test]
fn a_common_folder_adds_names_but_replaces_no_built_in_helper() {
    let desk = Desk::new();
    desk.write("aicommon/define.lua", "RARE_ANIM = 3007 GOAL_COMMON_Rare = 77");
    desk.write(
        "aicommon/rare.lua",
        "local calls = 0
        function Rare(ai) calls = calls + 1 return calls == 1 and ai:GetRandam_Int(1, 4) == 1 end
        function Common_Clear_Param() error('broken') end
        RegisterTableGoal(GOAL_COMMON_Rare, 'Rare')
        function Goal.Activate(self, ai, goal) goal:AddSubGoal(GOAL_COMMON_Wait, 1) end",
    );
    let body = "if Rare(ai) then play(RARE_ANIM) else goal:AddSubGoal(GOAL_COMMON_Rare, 5) end Common_Clear_Param({}, {}, {})";
    let boss = desk.write("boss.lua", script(body, ""));
    let common = desk.0.path().join("aicommon");
    assert_eq!(
        odds(Lineup::new(&boss).set("common", common.to_str().unwrap())),
        "3007 1/4; wait 3/4"
    );
}

#[test]
fn a_fighter_file_names_moves_and_the_rest_are_made_up() {
    let desk = Desk::new();
    desk.write(
        "boss.lua",
        format!(
            "PCT = 50 {}",
            script("play(ai:GetRandam_Int(1, 100) <= PCT and 3000 or 3001)", "")
        ),
    );
    let file =
        "brain = 'boss.lua'\n[params]\nPCT = 25\n[body]\n[moves.slam]\nid = 3000\nlength = '1s'";
    let lineup = Lineup::new(&desk.write("ogre.toml", file));
    assert_eq!(odds(lineup.clone()), "3001 3/4; slam 1/4");
    assert!(
        lineup.load().unwrap().provisos().caveats[0]
            .starts_with("Placeholders stand in for the move 3001 of")
    );
}

#[test]
fn a_new_fighter_file_fights_as_the_bare_script_does() {
    let desk = Desk::new();
    let boss =
        desk.write("scripts/boss.lua", fs::read(crate::lua::kept("772000_battle.lua")).unwrap());
    let made =
        scaffold_script(&desk.0.path().join("mods/wolf"), &boss, &[], &Exports::default()).unwrap();
    let text = fs::read_to_string(&made.files[0]).unwrap();
    assert!(
        ["brain = \"../../scripts/boss.lua\"", "[moves.3030]", "60781"]
            .iter()
            .all(|it| text.contains(it))
    );
    let hash = |fighter: &str| Lineup::new(fighter).load().unwrap().run(3).unwrap().hash;
    assert_eq!(hash(made.files[0].to_str().unwrap()), hash(&boss));
}

#[test]
fn a_replay_holds_a_scripts_hash_and_none_of_its_text() {
    let (desk, elsewhere, text) = (Desk::new(), Desk::new(), script("play(3000) -- secret", ""));
    let boss = desk.write("boss.lua", &text);
    let duel = Lineup::new(&boss).load().unwrap();
    let replay = Replay::new(duel.definitions().clone(), duel.run(1).unwrap());
    assert!(!replay.to_json().contains("secret") && !replay.to_json().contains("AddSubGoal"));

    let again = |folders: &[&Path]| Duel::from_definitions_in(&replay.definitions, folders);
    assert_eq!(again(&[]).unwrap().run(1).unwrap(), replay.story);
    desk.write("boss.lua", script("play(3001)", ""));
    assert!(again(&[]).unwrap_err()[0].message().contains("has changed since the fight"));
    elsewhere.write("boss.lua", &text);
    assert_eq!(again(&[elsewhere.0.path()]).unwrap().run(1).unwrap(), replay.story);
}

#[test]
fn a_survey_tells_a_scripts_own_faults_from_the_hosts() {
    let desk = Desk::new();
    let never = "goal:AddSubGoal(GOAL_COMMON_Guard, 0.1, 9910) play(3000)";
    for (name, body) in [
        ("1", "play(3000)"),
        ("2", "nothing()"),
        ("3", ""),
        ("4", "ai:IsMoonFull()"),
        ("5", never),
        ("6", "if"),
    ] {
        desk.write(&format!("{name}_battle.lua"), script(body, ""));
    }
    desk.write("copies/1_battle.lua", script("play(3000)", ""));
    desk.write("1_logic.lua", "function Logic() end");
    let trials = survey(desk.0.path(), &[("game".into(), "er".into())], 2, &|_, _| {}).unwrap();
    let standings: Vec<_> = trials.iter().map(|it| it.standing).collect();
    use Standing::{Fights, GivesOdds, Unparsed};
    assert_eq!(standings, [Fights, Fights, Fights, GivesOdds, GivesOdds, Unparsed]);
    assert_eq!((&trials[1].error_lines()[..], trials[2].can_idle), (&[3][..], true));
}
