//! A schema that is built in code is held to the rules of a `.schema` file.

use duelist_core::{Index, Member, Param, Schema, Type};
use duelist_lang::{check_schema, parse_schema};
use proptest::prelude::*;

/// Mostly sound, so that many schemas have one flaw or none.
fn name() -> impl Strategy<Value = String> {
    let odd = ["stop", "a.b", "a b", "", "7", "007", "9x", "int", "é", "same", "same", "x."];
    prop_oneof![9 => "n[a-z]{3}", 1 => prop::sample::select(odd.to_vec()).prop_map(String::from)]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_schema_passes_exactly_if_its_file_reads_back(
        names in prop::collection::vec(name(), 10),
        id in prop::option::of(6..8_u32),
        count in prop::sample::select(vec![0, 1, 2, 3, 4, 5, 65_535, 65_536]),
        default in prop::sample::select(vec![0, 0, 0, 1, 1, 1, 2]),
        high in 0..9,
    ) {
        let mut schema = Schema::new(&names[0], 60);
        let of = schema.add_enum(&names[1], [Member::new(&names[2], None), Member::new(&names[3], id)]);
        schema.add_sense(&names[4], Type::Enum(of), &[]);
        schema.describe_sense(default, None);
        schema.add_sense(&names[5], Type::Length, &[Index::Count(count)]);
        schema.describe_sense(0, Some((0, high)));
        schema.add_moves(of, &[Param::required(&names[6], Type::Time), Param::required(&names[7], Type::Int)]);
        schema.add_goal(&names[8], &[]);
        schema.add_watched_event(&names[9], of);

        let text = schema.to_string();
        let reads_back = parse_schema("", &text).is_ok_and(|read| read.to_string() == text);
        prop_assert_eq!(check_schema(&schema).is_ok(), reads_back, "{}", text);
    }
}

#[test]
fn an_error_names_the_declaration() {
    let mut schema = Schema::new("cave", 60);
    schema.add_goal("bite", &[Param::required("in", Type::Time)]);
    let error = check_schema(&schema).unwrap_err().to_string();
    assert!(error.contains("`in` is a reserved word"), "{error}");
    assert!(error.contains("in the action `bite` of the schema `cave`"), "{error}");
}
