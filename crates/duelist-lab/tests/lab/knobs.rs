use duelist_lab::{Grain, Knob};
use proptest::{prelude::*, test_runner::RngSeed};

fn values(text: &str, present: Option<&str>) -> String {
    Knob::new("key", text, present, Grain::Coarse, 30).unwrap().values().join(" ")
}

#[test]
fn ranges_and_lists_give_exact_values_in_one_unit() {
    for (text, present, expected) in [
        ("100..300:50", None, "100 150 200 250 300"),
        ("0.1..0.3:0.1", None, "0.1 0.2 0.3"),
        ("0..10:4", None, "0 4 8"),
        ("-2..2", None, "-2 -1 0 1 2"),
        ("1..4", Some("3.0"), "1 1.5 2 2.5 3 3.5 4"),
        ("5..5", None, "5"),
        ("0..100", Some("70%"), "0% 10% 20% 30% 40% 50% 60% 70% 80% 90% 100%"),
        ("1m..2m:25cm", None, "1m 1.25m 1.5m 1.75m 2m"),
        ("1s..2s:10f", None, "30f 40f 50f 60f"),
        ("39f..41f", Some("1.5s"), "39f 40f 41f"),
        ("1.5s..48f", None, "45f 46f 47f 48f"),
        ("4..8:2", Some("8cm/f"), "4cm/f 6cm/f 8cm/f"),
        ("30, 10,20,10", None, "10 20 30"),
        ("Fiery,Calm,Fiery", None, "Fiery Calm"),
        ("[a,b],[c]", None, "[a,b] [c]"),
        ("../a.csv,b.csv", None, "../a.csv b.csv"),
    ] {
        assert_eq!(values(text, present), expected, "{text}");
    }
}

#[test]
fn the_present_value_is_found_however_it_is_written() {
    let at = |text, present| {
        Knob::new("k", text, Some(present), Grain::Coarse, 30).unwrap().present_at()
    };
    assert_eq!(at("100cm..300cm:50cm", "2m"), Some(2));
    assert_eq!(at("Calm,Brave", "brave"), Some(1));
    assert_eq!(at("1..9:2", "4"), None);
    let fine = Knob::new("k", "0..100000", Some("1234"), Grain::Fine, 30).unwrap();
    assert_eq!(fine.values()[fine.present_at().unwrap()], "1234");
}

#[test]
fn bad_values_are_refused_with_their_cause() {
    for (text, cause) in [
        ("9..1", "the lower end comes first"),
        ("1..9:0", "the step must be above 0"),
        ("1..", "a number is missing"),
        ("1..x", "`x` is not a number"),
        ("1m..2s", "its units do not agree"),
        ("0,5..1,5", "a range has no commas; decimals take a point"),
        ("a,,b", "a value is missing"),
        ("0..100000:1", "that is 100001 values, and the limit is 100000"),
    ] {
        let error = Knob::new("key", text, None, Grain::Fine, 30).unwrap_err().to_string();
        assert!(error.contains(&format!("cannot vary `key={text}`: {cause}")), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

    #[test]
    fn a_range_of_whole_numbers_is_cut_into_few_whole_numbers(
        low in -5000_i64..5000,
        span in 0_i64..100_000,
    ) {
        let cut = values(&format!("{low}..{}", low + span), None);
        let cut: Vec<i64> = cut.split(' ').map(|value| value.parse().unwrap()).collect();
        prop_assert_eq!([cut[0], cut[cut.len() - 1]], [low, low + span]);
        prop_assert!(cut.len() <= 13 && cut.is_sorted_by(|a, b| a < b));
    }

    #[test]
    fn any_text_gives_values_or_an_error(
        text in r"(-?[0-9]{0,16}(\.[0-9]{0,10})?(m|cm|s|f|%|m/s|cm/f|f/m|é)?(\.\.|:|,)?){1,3}",
        present in proptest::option::of(r"-?[0-9]{1,15}(m|s|f|%|m/s)?"),
    ) {
        if let Ok(knob) = Knob::new("key", &text, present.as_deref(), Grain::Fine, 30) {
            prop_assert!(!knob.values().is_empty());
        }
    }
}
