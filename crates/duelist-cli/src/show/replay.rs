//! What is said under the timeline of a saved fight.

use std::collections::BTreeMap;

use duelist::{
    fight::Happening,
    question::ReplayAnswer,
    replay::{Divergence, Input},
    world::Finish,
};

use super::{counted, provisos, timeline};

pub(crate) fn notes(answer: &ReplayAnswer) -> Vec<String> {
    let mut notes = provisos::notes(&answer.provisos);
    let is_recorded = answer.story.finish == Finish::Stopped;
    if !answer.inputs.is_empty() && !is_recorded {
        notes.push(steering(&answer.inputs));
    }
    if let Some(breach) = &answer.breach {
        notes.push(format!("It breaks `{}`: {}.", breach.rule, breach.reason));
    }
    if let Some(input) = answer.misfits.first() {
        let frame = input.frame().0;
        notes.push(format!("MISMATCH: the {} at frame {frame} no longer fits.", noun(input)));
    }
    if answer.misfits.is_empty() || answer.divergence.is_some() {
        notes.push(comparison(answer));
    }
    notes
}

fn noun(input: &Input) -> &'static str {
    match input {
        Input::Roll { .. } => "forced roll",
        Input::Edit { .. } => "live edit",
        Input::Senses { .. } => "recording",
        _ => "player's order",
    }
}

fn steering(inputs: &[Input]) -> String {
    let mut counts = BTreeMap::new();
    for input in inputs {
        *counts.entry(noun(input)).or_default() += 1;
    }
    let kinds: Vec<_> = counts.into_iter().map(|(noun, count)| counted(count, noun)).collect();
    format!("This fight was steered, with {}. Its seed alone plays another.", kinds.join(", "))
}

fn comparison(answer: &ReplayAnswer) -> String {
    let event = |event: &Option<Happening>| match event {
        Some(event) => {
            format!("frame {}, {} {}", event.frame.0, event.fighter, timeline::sentence(event))
        }
        None => "no more events".into(),
    };
    match (&answer.divergence, &answer.unplayable) {
        (None, None) => "Played again from its definitions, the fight is the same.".into(),
        (_, Some(errors)) => format!("MISMATCH: the fight cannot be played again.\n\n{errors}"),
        (Some(Divergence { saved: None, played: None, .. }), _) => {
            "MISMATCH: played again, the events are the same, but the result or the hash is not."
                .into()
        }
        (Some(Divergence { frame, saved, played, .. }), _) => format!(
            "MISMATCH: played again, the fight parts ways at frame {}.\n  saved:  {}\n  played: {}",
            frame.0,
            event(saved),
            event(played),
        ),
    }
}
