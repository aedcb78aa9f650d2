//! A brain's reasons as text.

use anstyle::Style;
use duelist::{
    Frames,
    why::{Blocked, Explanation, Reason, Source},
};

use super::{clock, counted, percent, plain, styled, title};

/// Source text that is longer than this pushes its result along.
const COLUMN: usize = 46;

fn when(frame: Frames, tick_rate: u32) -> String {
    format!("frame {} ({})", frame.0, clock(frame, tick_rate))
}

pub(crate) fn explanation(explanation: &Explanation, tick_rate: u32) -> String {
    let heading = format!("On {}, {}", when(explanation.frame, tick_rate), explanation.summary);
    let mut text = title(&heading) + "\n";
    for cause in &explanation.causes {
        text += &format!(
            "\nFrame {}: {}\n{}",
            cause.frame.0,
            plain(&cause.summary),
            steps(&cause.steps)
        );
    }
    text + &file_note(
        explanation
            .causes
            .iter()
            .flat_map(|cause| &cause.steps)
            .filter_map(|step| step.source.as_ref()),
    )
}

pub(crate) fn blocked(blocked: &Blocked, one_decision: bool, tick_rate: u32) -> String {
    let Blocked { fighter, action, ordered_at, ordered_on, blockers, never_ran, .. } = blocked;
    let heading = match (ordered_on.last(), ordered_at.is_empty()) {
        (_, true) => {
            return title(&format!(
                "Nothing that the brain of {fighter} can reach orders {action}."
            ));
        }
        (None, _) if one_decision => format!("{fighter} had not yet ordered {action}."),
        (None, _) => format!("{fighter} never ordered {action}."),
        (Some(&last), _) => {
            let times = counted(ordered_on.len() as u64, "time");
            format!("{fighter} ordered {action} {times}, last on {}.", when(last, tick_rate))
        }
    };
    let mut text = title(&heading) + "\n";
    for blocker in blockers {
        let often = match one_decision {
            true => format!("Frame {}", blocker.frame.0),
            false => {
                format!("{}, last on frame {}", counted(blocker.times, "time"), blocker.frame.0)
            }
        };
        text += &format!("\n{often}: {}\n{}", plain(&blocker.summary), steps(&blocker.steps));
    }
    for (heading, sources) in
        [("These lead to it, but never ran:", never_ran), ("It can be ordered at:", ordered_at)]
    {
        if !sources.is_empty() {
            text += &format!(
                "\n{heading}\n{}",
                String::from_iter(sources.iter().map(|each| line(Some(each), "", "")))
            );
        }
    }
    text + &file_note(ordered_at.iter())
}

fn steps(steps: &[Reason]) -> String {
    let mut text = String::new();
    for step in steps {
        // The arms of a choice get lines of their own.
        let mut source = step.source.clone();
        if let Some(source) = source.as_mut().filter(|_| !step.arms.is_empty()) {
            source.text.truncate(source.text.find([' ', '{', '(']).unwrap_or(source.text.len()));
        }
        text += &line(source.as_ref(), "", &step.result);
        for arm in &step.arms {
            let worth = match arm.probability {
                Some(probability) => format!("weight {}, {}", arm.weight, percent(probability)),
                None => format!("score {}", arm.weight),
            };
            text += &line(arm.source.as_ref(), if arm.chosen { "> " } else { "  " }, &worth);
        }
    }
    text
}

fn line(source: Option<&Source>, indent: &str, result: &str) -> String {
    let number = source.map_or(String::new(), |source| source.line.to_string());
    let text = format!("{indent}{}", source.map_or("", |source| &source.text));
    let line = format!(
        "{} {:COLUMN$}  {}",
        styled(Style::new().dimmed(), &format!("{number:>6} |")),
        plain(&text),
        plain(result)
    );
    format!("{}\n", line.trim_end())
}

fn file_note<'a>(mut sources: impl Iterator<Item = &'a Source>) -> String {
    sources.next().map_or(String::new(), |source| {
        format!("\nThe numbers are lines of {}.\n", plain(&source.file))
    })
}

/// An opening for a witness that breaks its rule by what it fails to do. Nothing for any other.
pub(crate) fn omission(breach: &duelist::verify::Breach) -> String {
    if breach.by_move.is_some() || breach.by_act.is_some() {
        return String::new();
    }
    let broken = super::plain(&format!("It breaks `{}`: {}.", breach.rule, breach.reason));
    format!(
        "{broken}\nThis is its last decision up to then. `--not MOVE` says what held a move back.\n\n"
    )
}
