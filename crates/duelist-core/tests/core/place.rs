//! Finding a stretch of text.

use duelist_core::Place;

#[test]
fn lines_and_columns_count_from_one_in_characters() {
    let source = "one\r\n90° wide\r\nthree";
    let start = source.find("wide").unwrap();
    let place = Place::find("a.brain", source, start..start + 4);
    assert_eq!(place.to_string(), "a.brain:2:5");
    assert_eq!((place.text.as_str(), &place.text[place.span.clone()]), ("90° wide", "wide"));
}

#[test]
fn a_stretch_is_cut_off_at_the_end_of_its_line() {
    assert_eq!(Place::find("a", "one\ntwo", 1..6).span, 1..3);
}

#[test]
fn any_stretch_at_all_gives_a_place_that_can_be_shown() {
    for source in ["", "\n", "é\r\n\r\n龍x\r", "a\n\nb\n"] {
        for (start, end) in (0..14).flat_map(|start| (0..14).map(move |end| (start, end))) {
            let place = Place::find("a", source, start..end);
            assert!(place.text.get(place.span.clone()).is_some(), "{source:?} {start}..{end}");
            assert!(place.column() as usize <= place.text.chars().count() + 1);
        }
    }
}
