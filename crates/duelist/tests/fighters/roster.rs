//! A roster's rows are the fighters that the same settings would make.

use duelist::{
    Batch, Duel, FightHash, Lineup,
    tournament::{Roster, Signup, StatScale},
};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::fighters::folder::{Folder, bundled, fingerprint};

pub(crate) fn signup(folder: &Folder) -> Signup {
    Signup::new(&folder.path("roster.csv"))
}

pub(crate) fn enrolled(signup: Signup) -> Roster {
    signup.load().unwrap_or_else(|errors| panic!("{errors}"))
}

/// What [`fingerprint`] gives for a lineup of the same two.
pub(crate) fn print_of(roster: &Roster, pair: [usize; 2]) -> FightHash {
    roster.matchup(pair).unwrap().sim(&Batch::new(20).threads(1)).unwrap().hash
}

fn roster(text: &str) -> Roster {
    enrolled(signup(&Folder::with(&[("roster.csv", text)])))
}

fn refusal(text: &str, change: impl Fn(Signup) -> Signup) -> String {
    let folder = Folder::with(&[("roster.csv", text)]);
    change(signup(&folder)).load().unwrap_err().to_string().replace(&folder.path(""), "")
}

#[test]
fn a_column_sets_its_key_and_an_empty_cell_sets_nothing() {
    let text =
        "name,personality,life,Walk Speed,evasion,owner\nA,Calm,2000,fast,,Ann\nB,,,,7000,Bo\n";
    let folder = Folder::with(&[("roster.csv", text)]);
    let roster = enrolled(signup(&folder).set("life", "1800"));
    let own = Lineup::new("kaiju").set("personality", "Calm").set("life", "2000");
    let same = own.set("walk_speed", "fast").set_rival("life", "1800").set_rival("evasion", "7000");
    assert_eq!(print_of(&roster, [0, 1]), fingerprint(same));
    assert_eq!(roster.labels(), ["owner"]);
    assert_eq!(roster.contenders()[1].labels, ["Bo"]);
}

#[test]
fn fighters_of_the_ring_meet_in_either_seat_as_they_would_in_a_lineup() {
    let names = ["knight", "reader", "artorias", "warden", "hunter"];
    let rows = names.map(|name| format!("{name},{name}\n")).concat();
    let roster = roster(&format!("name,fighter\n{rows}"));
    for [own, other] in (0..5).flat_map(|it| [[it, (it + 1) % 5], [(it + 1) % 5, it]]) {
        assert_eq!(
            print_of(&roster, [own, other]),
            fingerprint(Lineup::new(names[own]).rival(names[other]))
        );
    }
}

#[test]
fn a_script_is_found_beside_the_roster_and_fitted_to_each_rival() {
    let script = include_str!("../lua/scripts/772000_battle.lua");
    let text = "name,fighter\nBoss,ai/772000_battle.lua\nKnight,knight\n";
    let folder = Folder::with(&[("roster.csv", text), ("ai/772000_battle.lua", script)]);
    let same = Lineup::new("knight").rival(&folder.path("ai/772000_battle.lua"));
    assert_eq!(print_of(&enrolled(signup(&folder)), [1, 0]), fingerprint(same));
}

#[test]
fn the_replay_of_a_fight_stands_alone() {
    let roster = roster("name,life\n[a],900\nb=c,1100\n");
    let cup = roster.play(&roster.bracket(), 3).unwrap();
    let (_, bout) = cup.bouts().next().unwrap();
    let replay = roster.replay(bout.seats, bout.seed).unwrap();
    let again = Duel::from_definitions(&replay.definitions).unwrap().run(bout.seed).unwrap();
    assert_eq!(again.hash, bout.summary.hash);
    assert_eq!(again.fighters, bout.seats.map(|it| ["[a]", "b=c"][it]));
}

#[test]
fn stats_to_999_are_scaled_by_the_option_and_warned_of_without_it() {
    let folder = Folder::with(&[("roster.csv", "name,life,power\nA,150,999\nB,200,\n")]);
    let scaled = enrolled(signup(&folder).scale(StatScale::Mr2));
    let same = Lineup::new("kaiju").set("life", "1500").set("power", "9990");
    assert_eq!(print_of(&scaled, [0, 1]), fingerprint(same.set_rival("life", "2000")));
    assert!(scaled.provisos().warnings.is_empty());
    assert!(enrolled(signup(&folder)).provisos().warnings[0].contains("A and B"));
    assert!(enrolled(signup(&folder).scale(StatScale::Kaiju)).provisos().warnings.is_empty());
}

#[test]
fn a_whole_roster_of_stats_to_999_must_say_its_scale() {
    let text =
        "name,life,power,intelligence,skill,evasion,defence\nA,1,2,3,4,5,999\nB,6,5,4,3,2,1\n";
    assert!(refusal(text, |it| it).contains("`--scale mr2`"));
    let folder = Folder::with(&[("roster.csv", text)]);
    assert_eq!(enrolled(signup(&folder).scale(StatScale::Kaiju)).contenders().len(), 2);
    assert_eq!(names_in(&text.replace("999", "1000")), "A B");
}

#[test]
fn fences_and_marks_of_thousands_change_nothing() {
    let typed = roster("```csv\nname;life;power\nA;2.000;6 500\nB;1,800;12'000\n```\n");
    let clean = roster("name,life,power\nA,2000,6500\nB,1800,12000\n");
    assert_eq!((typed.contenders().len(), print_of(&typed, [0, 1])), (2, print_of(&clean, [0, 1])));
}

fn names_in(text: &str) -> String {
    let roster = roster(text);
    Vec::from_iter(roster.contenders().iter().map(|it| it.name.as_str())).join(" ")
}

#[test]
fn totals_titles_and_repeated_headers_do_not_fight() {
    for text in [
        "name,life,power\nA,2500,3500\nB,1500,4000\nTotal,4000,7500\nAverage,2000,3750\n",
        "name;life;owner\nA;2.500;x\nB;1.501;y\nMittelwert;2000,5;\nGrand total:;4.001;-\n",
        "name,life\nGroup A,\nA,2000\nGroup A total,2000\nGroup B\nB,3000\nSubtotal,3000\nSUM,5000\n",
        "name,life\n--- Rookies ---,\nA,2000\nVeterans:,\nB,3000\nMax,3000\nMedian,2500\n",
        "no,name,life,power\n1,A,2000,5000\n2,B,1500,7000\nTotal,2,3500,12000\n",
        "name,life\nA,2000\nSubtotal,2000\nB,1500\nSubtotal,1500\nMean,1750\nStd dev,354\n",
        "name,owner\nA,North\nName,Owner\nB,South\nTotal,\n",
    ] {
        assert_eq!(names_in(text), "A B", "{text}");
    }
    let told = roster("name,life\nA,2000\nB,3000\nTotal,5000\n").provisos().caveats.concat();
    assert!(told.contains("do not fight: `Total` (line 4)."), "{told}");
}

#[test]
fn a_row_that_may_or_may_not_be_an_entrant_is_named() {
    for (text, line) in [
        ("name,life\nHeavyweights,\nA,2000\nB,3000\n", 2),
        ("name,life\nA,2000\nB,3000\nTotal,4500\n", 4),
        ("name,life\nA,2000\nB,3000\nAverage,2400\n", 4),
        ("name,life,power\nA,2000,5000\nB,1500,7000\nAll teams,3500,12000\n", 4),
        ("name,life\nAverage,2500\nA,2000\nB,3000\n", 2),
        ("name,life,day\nGroup A,,Saturday\nA,2000,\nB,3000,\n", 2),
        ("name,life\nA,2000\nB,3000\nSource: the forum,\n", 4),
        ("name,life,power\nA,2000,2000\nname,power,life\nB,3000,2000\n", 3),
    ] {
        let error = refusal(text, |it| it);
        assert!(error.contains(&format!("roster.csv:{line}:1")), "{error}");
    }
}

#[test]
fn an_entrant_may_have_a_name_like_those() {
    for (text, names) in [
        ("name,life\nStrong,3000\nAverage,2000\nWeak,1000\n", "Strong Average Weak"),
        ("name,life\nA,2000\nMax,2000\nTotal Terror,1500\nPlain,\n", "A Max Total Terror Plain"),
        ("name,life\nA,1500\nB,2000\nMax,2000\nC,1000\n", "A B Max C"),
        ("name,life,power\nA,1000,2000\nB,2000,4000\nC,3000,6000\n", "A B C"),
        ("name,personality,life\nA,Calm,2000\nTotal,Lazy,2000\n", "A Total"),
        ("name,fighter,life\nHeavy,kaiju,\nB,,3000\n", "Heavy B"),
        ("name\nAce\nMean\nThe Beast of the Lake\n", "Ace Mean The Beast of the Lake"),
    ] {
        assert_eq!(names_in(text), names);
    }
}

/// A roster of rows that each set a parameter of a brain with this many bytes of comment.
fn tuned_roster(rows: usize, padding: usize) -> Folder {
    let brain = format!("{}#{}", bundled("kaiju.brain"), "x".repeat(padding));
    let rows = String::from_iter((0..rows).map(|row| format!("m{row},big.brain,{}\n", 1 + row)));
    let roster = format!("name,fighter,forward_pct\n{rows}");
    let table = bundled("personalities.csv");
    Folder::with(&[("roster.csv", &roster), ("big.brain", &brain), ("personalities.csv", &table)])
}

#[test]
fn a_large_roster_keeps_only_some_of_its_brains() {
    let held = |rows| {
        let folder = tuned_roster(rows, 1 << 19);
        let mut roster = None;
        allocation_counter::measure(|| roster = Some(enrolled(signup(&folder)))).bytes_current
    };
    // Each further row would cost over half a megabyte if its brain were kept.
    assert!(held(30) - held(10) < 20 * 5000);
}

#[test]
fn an_entrant_that_was_dropped_is_loaded_again_from_memory() {
    let folder = tuned_roster(8, 1 << 19);
    let roster = enrolled(signup(&folder));
    let lineup = folder.lineup("big.brain").rival(&folder.path("big.brain"));
    let expected = fingerprint(lineup.set("forward_pct", "1").set_rival("forward_pct", "2"));
    drop(folder);
    assert_eq!(print_of(&roster, [0, 1]), expected);
}

#[test]
fn the_cap_is_on_the_sum_of_six_stats() {
    // The bundled kaiju has 1,500 life and five stats of 5,000.
    let text = "name,power\nA,5000\nB,5001\n";
    enrolled(signup(&Folder::with(&[("roster.csv", text)])).cap(26_501));
    let error = refusal(text, |it| it.cap(26_500));
    assert!(error.contains("`B` add up to 26501") && !error.contains("`A`"), "{error}");
}

#[test]
fn a_near_miss_of_a_key_is_refused_and_other_titles_are_labels() {
    let near = [
        ("personalty", "`personality`"),
        ("Defense", "`defence`"),
        ("POW", "`power`"),
        ("Speed", "`evasion` or `walk_speed`"),
        ("Tech 1", "`techs`"),
        ("figther", "`fighter`"),
    ];
    for (title, meant) in near {
        let error = refusal(&format!("name,{title}\nA,1\nB,2\n"), |it| it);
        assert!(error.contains(&format!("did you mean {meant}?")), "{error}");
    }
    let labels = ["Owner", "Breed", "Notes", "Team", "Type", "Rank", "ID", "Age", "label Speed"];
    assert_eq!(roster(&format!("name,{}\nA\nB\n", labels.join(","))).labels(), labels);
}

#[test]
fn bad_rosters() {
    let plain = [
        "monster,life\nA,900\nB,900\n",
        "name\nA\n",
        "name,life\nAce,900\nace,900\n,900\n",
        "name,personality,life\nA,Clam,2000\nB,Calm,lots\nC,Calm,20000\n",
        "name,fighter\nA,kaiju\nB,knight\n",
        "name,fighter\nA,kaiju\nB,kajiu\n",
    ];
    let mut errors = plain.map(|text| refusal(text, |it| it)).to_vec();
    errors.push(refusal("name,life\nA,1500\nB,150\n", |it| it.scale(StatScale::Mr2)));
    errors.push(refusal("name\nA\nB\n", |it| it.fighter("knight").cap(100)));
    let rows = String::from_iter((0..=Roster::MAX_ROWS).map(|row| format!("m{row}\n")));
    errors.push(refusal(&format!("name\n{rows}"), |it| it));
    insta::assert_snapshot!(errors.join("\n\n"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_name_and_label_is_kept_under_any_separator(
        name in "[!-~é][ -~é]{0,8}[!-~é]",
        label in "[!-~][ -~]{0,8}[!-~]",
        separator in "[,;\t|]",
    ) {
        let quoted = |text: &str| format!("\"{}\"", text.replace('"', "\"\""));
        let rows = [["life", "name", "owner"], ["2000", &quoted(&name), &quoted(&label)], ["3000", "B", ""]]
            .map(|row| row.join(&separator));
        let roster = roster(&rows.join("\n"));
        let first = &roster.contenders()[0];
        prop_assert_eq!((&first.name, &first.labels[0]), (&name, &label));
        prop_assert_eq!(&roster.replay([0, 1], 1).unwrap().story.fighters[0], &name);
    }
}
