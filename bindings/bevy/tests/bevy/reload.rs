//! Edits, good and bad, that arrive through the `AssetServer`.

use duelist_bevy::Notice;

use crate::rig::Rig;

const ONE: &str = "frame { do say(1) }";
const TWO: &str = "frame { do say(2) }";

/// Bevy's loader refuses the first, and the game's schema the second.
const BROKEN: [(&str, &str); 2] =
    [("frame { do say(2 }", "a.brain:2:"), ("frame { do say(numbr) }", "did you mean `number`")];

#[test]
fn an_edit_keeps_what_an_agent_remembers_and_names_what_it_cannot() {
    let mut rig = Rig::hall("var n = 0; var old = 0\nframe { n += 1; old = n; do say(old) }");
    let agent = rig.spawn(0);
    assert_eq!([rig.loaded(), rig.step(), rig.step()], [[1], [2], [3]]);

    rig.edit("var n = 0\nframe { do say(-n) }");
    let [Notice::Loaded { entity, forgotten, .. }] = &rig.notices()[..] else { panic!() };
    assert_eq!((*entity, forgotten.len()), (agent, 1));
    assert!(forgotten[0].to_string().contains("old"));
    assert!(rig.step()[0] <= -3);
}

#[test]
fn a_broken_edit_is_reported_once_and_the_old_brain_runs_on() {
    for (broken, why) in BROKEN {
        let mut rig = Rig::hall(ONE);
        rig.spawn(0);
        rig.spawn(1);
        assert_eq!(rig.loaded(), [1, 1]);

        rig.edit(broken);
        let report = rig.rejected();
        assert!(report.contains(why), "{report}");
        assert_eq!(rig.step(), [1, 1]);
        rig.spawn(2);
        assert_eq!(rig.loaded(), [1, 1, 1]);

        rig.edit(TWO);
        assert_eq!(rig.loaded(), [2, 2, 2]);
    }
}

#[test]
fn an_agent_waits_for_a_bad_brain_to_be_mended() {
    for (broken, why) in BROKEN {
        let mut rig = Rig::hall(broken);
        let agent = rig.spawn(0);
        assert!(rig.rejected().contains(why));
        assert!(rig.step().is_empty() && rig.get(agent).running().is_none());

        rig.edit(ONE);
        assert_eq!(rig.loaded(), [1]);
    }
}

#[test]
fn a_missing_file_and_another_world_are_named() {
    let mut rig = Rig::hall(ONE);
    rig.add(rig.agent("b.brain", 0));
    assert!(rig.rejected().contains("b.brain"));
    rig.write("b.brain", "world ring\nplan { queue wait }");
    let report = rig.rejected();
    assert!(report.contains("`ring`") && report.contains("`hall`"), "{report}");
}

#[test]
fn a_table_is_found_beside_its_brain_and_followed() {
    let mut rig = Rig::hall("");
    let brain = "world hall\nparam mood = Calm from \"m.csv\" { n: int }\nframe { do say(n) }";
    rig.write("boss/b.brain", brain);
    rig.add(rig.agent("boss/b.brain", 0));
    let report = rig.rejected();
    assert!(report.contains("boss/m.csv") && report.contains("b.brain:2:"), "{report}");

    rig.write("boss/m.csv", "mood,n\nCalm,5\n");
    assert_eq!(rig.loaded(), [5]);
    rig.write("boss/m.csv", "mood,n\nCalm,many\n");
    assert!(rig.rejected().contains("m.csv:2:"));
    assert_eq!(rig.step(), [5]);
    rig.write("boss/m.csv", "mood,n\nCalm,6\n");
    assert_eq!(rig.loaded(), [6]);
}

#[test]
fn a_table_outside_the_assets_is_refused() {
    let mut rig = Rig::hall("param mood = Calm from \"../m.csv\" { n: int }");
    rig.spawn(0);
    let report = rig.rejected();
    assert!(report.contains("`../m.csv` is not among the game's assets"), "{report}");
}

#[test]
fn a_parameter_is_one_agents_own_and_outlasts_an_edit() {
    let mut rig = Rig::hall("param n = 1\nframe { do say(n) }");
    rig.spawn(0);
    rig.add(rig.agent("a.brain", 1).with_param("n", "7"));
    assert_eq!(rig.loaded(), [1, 7]);
    rig.edit("param n = 2\nframe { do say(10 * n) }");
    assert_eq!(rig.loaded(), [20, 70]);

    rig.add(rig.agent("a.brain", 2).with_param("n", "far"));
    assert!(rig.rejected().contains("far"));
    assert_eq!(rig.step(), [20, 70]);
}
