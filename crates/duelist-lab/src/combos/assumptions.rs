//! What an answer about combos takes for granted, in words.

use duelist_core::{Course, Schema};

use super::{ComboOptions, body::Model};

pub(super) fn sentences(model: &Model<'_>, schema: &Schema, options: &ComboOptions) -> Vec<String> {
    let goals = schema.actions().iter().zip(&model.actions).filter(|(action, _)| !action.instant);
    let courses: Vec<_> = goals.map(|(_, rules)| &rules.course).collect();
    let plays_moves = courses.iter().any(|course| matches!(course, Course::Move(_)));
    let is_untimed =
        |course: &&Course| matches!(course, Course::Unknown | Course::Timed { takes: None, .. });

    let mut sentences = vec![extent(options), counting(schema, plays_moves, options)];
    if plays_moves {
        sentences.push(
            "The situation holds still, apart from the fighter's own effects, timers, variables, \
             stamina and charges. The rival does nothing, a walk arrives at once, and a step has room."
                .into(),
        );
        sentences.push(landing(options).into());
    } else {
        sentences.push(
            "The situation holds still, apart from the brain's timers and variables and the senses \
             that its actions are known to set. No event comes."
                .into(),
        );
    }
    if courses.iter().any(is_untimed) {
        sentences.push(
            "A goal whose length the world does not give takes 1s, or the time that the brain \
             gives it with `for`."
                .into(),
        );
    }
    sentences
}

fn extent(options: &ComboOptions) -> String {
    match options.decisions {
        1 => "A combo ends when no goal is left and the brain would decide afresh.".into(),
        count => format!("A combo is {count} decisions in a row, each with its follow-ups."),
    }
}

fn counting(schema: &Schema, plays_moves: bool, options: &ComboOptions) -> String {
    let mut sentence = String::from(match schema.moves() {
        Some(_) if plays_moves => {
            "Every move counts, a step or a roar too. Walks and waits do not."
        }
        Some(_) => "Every move counts, and no other action does.",
        None => "This world marks no action as a move, so every action counts.",
    });
    if !options.include.is_empty() {
        sentence += &format!(" These are counted all the same: {}.", options.include.join(", "));
    }
    if !options.ignore.is_empty() {
        sentence += &format!(" These are left out: {}.", options.ignore.join(", "));
    }
    sentence
}

fn landing(options: &ComboOptions) -> &'static str {
    if options.miss {
        "No blow lands, so a move that ends with the target beyond its reach fails."
    } else {
        "Every blow lands, and the target stays in reach. The option `miss` asks the opposite."
    }
}
