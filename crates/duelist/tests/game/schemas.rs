use duelist::{Lineup, bundled_names, game, schema::parse_schema, world::World};

use crate::game::hive::Hive;

#[test]
fn a_schema_reads_back_from_its_text() {
    let bundled = bundled_names()
        .map(|name| Lineup::new(name).load().unwrap().world().cast()[0].schema.clone());
    for schema in bundled.chain([game::schema::<Hive>(144)]) {
        let text = schema.to_string();
        for saved in [text.clone(), format!("\u{feff}# a note\r\n{}", text.replace('\n', "\r\n"))] {
            assert_eq!(
                parse_schema("world.schema", &saved).unwrap_or_else(|errors| panic!("{errors}")),
                schema
            );
        }
    }
}

#[test]
fn slips_in_a_schema() {
    let slips = "world hive
tick_rate 20
enum Attack { sting = 1, bite = 1 }
enum Nothing {}
sens distance: length
sense distance: lenght
sense hp: percent = 3m
sense near: bool in false..true
sense grid(1000, 1000): int
sense void: Nothing
sense cost(Atack): int
goal sting
moves Attack
goal stop
goal go(a: int, a: int)
goal go_far(a: int, b: int, c: int, d: int, e: int, f: int, g: int)
event hurt: int watched";
    let told = [slips, "sense hp: int", "world hive\ntick_rate 0"]
        .map(|text| parse_schema("hive.schema", text).unwrap_err().to_string());
    insta::assert_snapshot!(told.join("\n\n"));
}
