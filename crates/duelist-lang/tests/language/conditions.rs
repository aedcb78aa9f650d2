//! Conditions that are written outside a brain, as those of a rule are.

use duelist_core::Judge;

use crate::yard::Agent;

const BRAIN: &str = "var count = 0\nparam limit = 3\nlet is_over = count > limit";

#[test]
fn an_error_points_into_the_condition() {
    let agent = Agent::new(BRAIN);
    for (text, message, span) in [
        ("count >", "found the end of the condition", 7..7),
        ("", "found the end of the condition", 0..0),
        ("is_over and\ncuont > 1", "cuont", 12..17),
        ("count > 1 && is_over", "`&&` has no meaning", 10..12),
    ] {
        let error = agent.program.condition(text).err().unwrap();
        assert!(error.message.contains(message), "{}", error.message);
        assert_eq!(error.span, span, "{text}");
    }
}

#[test]
fn a_division_by_zero_is_reported_with_the_answer() {
    let agent = Agent::new(BRAIN);
    let ask = |text| agent.program.condition(text).unwrap()(&agent.mind, &agent.senses);
    for text in ["limit / count == 0", "1 / 0 == 0"] {
        let evaluation = ask(text);
        assert!(evaluation.holds, "{text}");
        assert_eq!(evaluation.mistake.unwrap().to_string(), "division by zero, which gives 0");
    }
    assert_eq!(ask("count / limit == 0 and not is_over").mistake, None);
}
