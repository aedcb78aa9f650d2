//! `duelist graph`

use serde_json::Value;

use crate::shell::Shell;

/// The edges that `wanted` keeps, as `from -> to: label`, in alphabetical order.
fn edges(graph: &Value, wanted: impl Fn(&Value) -> bool) -> Vec<String> {
    let nodes = graph["nodes"].as_array().unwrap();
    let name = |id| nodes.iter().find(|node| node["id"] == id).unwrap()["label"].as_str().unwrap();
    let shown = |edge: &Value| {
        let [from, to] = ["from", "to"].map(|end| name(edge[end].as_u64().unwrap()));
        format!("{from} -> {to}: {}", edge["label"].as_str().unwrap()).trim_end_matches(": ").into()
    };
    let all = graph["edges"].as_array().unwrap().iter();
    let mut edges: Vec<String> = all.filter(|edge| wanted(edge)).map(shown).collect();
    edges.sort();
    edges
}

#[test]
fn states_and_acts() {
    let shell = Shell::new();
    let brain = "world ring
        when hp < 10%   # nearly dead
            and stamina > 5 -> Flee
        state Press { when distance > 9m -> Flee; plan { Cut; rest } }
        state Flee { plan { rest; if at_wall { become Press } } }
        act Cut { hit(normal_slash); alone }
        routine hit(attack: Move) { queue attack }
        routine alone { queue guard }
        routine rest { queue wait for 1s }
        on staggered { hit(heavy_slash) }";
    shell.write("a.brain", brain);
    let only = |layer| edges(&shell.json(&format!("graph a.brain --only {layer}")), |_| true);
    let states = [
        "Flee -> Press: in the plan of Flee",
        "Press -> Flee: distance > 9m",
        "any state -> Flee: hp < 10% and stamina > 5",
    ];
    assert_eq!(only("states"), states);
    let acts = [
        "Cut -> guard",
        "Cut -> normal_slash",
        "Flee -> rest",
        "Press -> Cut",
        "Press -> rest",
        "on staggered -> heavy_slash",
        "rest -> wait",
    ];
    assert_eq!(only("acts"), acts);
}

#[test]
fn artorias_s_long_combo_leads_back_to_his_roar() {
    let graph = Shell::new().json("graph artorias --only effects");
    let expected = [
        "adjust_space -> roar (3006)",
        "first_blow_cue (5026) -> on effect(first_blow_cue) if distance <= 40m",
        "long_combo_1 (3030) -> first_blow_cue (5026)",
        "long_combo_2 (3031) -> second_blow_cue (5027)",
        "on effect(first_blow_cue) if distance <= 40m -> long_combo_2 (3031)",
        "on effect(roared) if distance <= 40m -> long_combo_1 (3030)",
        "on effect(second_blow_cue) if distance <= 40m -> adjust_space",
        "roar (3006) -> roared (5025): with phase_two",
        "roared (5025) -> on effect(roared) if distance <= 40m",
        "second_blow_cue (5027) -> on effect(second_blow_cue) if distance <= 40m",
    ];
    assert_eq!(edges(&graph, |edge| edge["in_loop"] == true), expected);
    let others = edges(&graph, |edge| edge["in_loop"] == false);
    for edge in [
        "Act07_Roar -> roared (5025): watches",
        "combo_cooling (60780) -> combo_ready (60781): replaces",
        "combo_cooling (60780) -> combo_ready (60781): then",
    ] {
        assert!(others.contains(&edge.into()), "{edge} is not in {others:#?}");
    }
}

#[test]
fn a_user_s_text_stays_text() {
    let shell = Shell::new();
    shell.write("a.brain", "world ring\nplan { queue wait }");
    shell.write(
        "a.toml",
        r#"extends = "knight"
brain = "a.brain"
name = 'end "<b>#1;&lt;\'"#,
    );
    let (mermaid, dot) = (shell.ok("graph a.toml"), shell.ok("graph a.toml --format dot"));
    assert!(mermaid.contains(r#"(["end #34;#60;b#62;#35;1#59;#38;lt#59;#92;"])"#), "{mermaid}");
    assert!(dot.contains(r#"[label="end \"<b>#1;&amp;lt;\\","#), "{dot}");
    let both = shell.json("graph a.toml");
    assert_eq!((both["mermaid"].as_str(), both["dot"].as_str()), (Some(&*mermaid), Some(&*dot)));
}

#[test]
fn a_drawing_is_saved_in_the_language_of_its_extension() {
    let shell = Shell::new();
    shell.write("a.brain", "world ring");
    for (file, format) in [("a.dot", "dot"), ("a.GV", "dot"), ("a.mmd", "mermaid")] {
        assert_eq!(shell.json(&format!("graph a.brain -o {file}"))["file"], file);
        assert_eq!(shell.read(file), shell.ok(&format!("graph a.brain --format {format}")));
    }
    assert_eq!(shell.run("graph a.brain -o a.brain").status, 2);
    assert_eq!(shell.read("a.brain"), "world ring");
}
