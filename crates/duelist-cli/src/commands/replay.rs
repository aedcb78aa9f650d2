//! `duelist replay`

use std::collections::BTreeMap;

use clap::Args;
use duelist::{
    Diagnostics, Provisos, Story,
    fight::Happening,
    replay::{Divergence, Input, open_replay},
    verify::Breach,
    world::Finish,
};
use serde::Serialize;

use crate::{
    args::Saved,
    output::{Outcome, Output, Status},
    show::{
        self,
        timeline::{self, Detail},
    },
};

#[derive(Args)]
pub(crate) struct Replay {
    #[command(flatten)]
    saved: Saved,

    #[command(flatten)]
    detail: Detail,
}

#[derive(Serialize)]
struct Checked<'a> {
    #[serde(flatten)]
    story: &'a Story,
    inputs: &'a [Input],
    breach: Option<&'a Breach>,
    #[serde(flatten)]
    provisos: Provisos,
    matches: bool,
    /// Where it parts ways, if it could be played again and did.
    divergence: Option<Divergence>,
    /// The inputs that the fight no longer has a place for.
    misfits: Vec<Input>,
    /// Why it could not be played again.
    unplayable: Option<String>,
}

impl Replay {
    pub(super) fn run(self, output: Output) -> Outcome {
        let replay = open_replay(&self.saved.file)?;
        let (story, take) = (&replay.story, self.saved.load(&replay));
        let provisos = take.as_ref().map(|it| it.duels()[0].provisos()).unwrap_or_default();
        let (inputs, breach) = (replay.inputs.as_slice(), replay.breach.as_ref());
        let played: Result<_, Diagnostics> = take.and_then(|take| Ok(take.start().finish()?));
        let (divergence, misfits, unplayable) = match played {
            Ok((played, misfits)) => (story.divergence(&played), misfits, None),
            Err(errors) => (None, Vec::new(), Some(errors.to_string())),
        };
        let matches = divergence.is_none() && misfits.is_empty() && unplayable.is_none();
        let checked =
            Checked { story, inputs, breach, provisos, matches, divergence, misfits, unplayable };
        output.print(&checked, || {
            timeline::timeline(&replay, self.detail) + &show::notes(&checked.notes())
        })?;
        Ok(if matches { Status::Fine } else { Status::Found })
    }
}

fn noun(input: &Input) -> &'static str {
    match input {
        Input::Roll { .. } => "forced roll",
        Input::Edit { .. } => "live edit",
        Input::Senses { .. } => "recording",
        _ => "player's order",
    }
}

impl Checked<'_> {
    fn notes(&self) -> Vec<String> {
        let is_recorded = self.story.finish == Finish::Stopped;
        let steered = (!self.inputs.is_empty() && !is_recorded).then(|| {
            let mut counts = BTreeMap::new();
            self.inputs.iter().for_each(|input| *counts.entry(noun(input)).or_default() += 1);
            let kinds = Vec::from_iter(counts.into_iter().map(|(noun, n)| show::counted(n, noun)));
            format!(
                "This fight was steered, with {}. Its seed alone plays another.",
                kinds.join(", ")
            )
        });
        let breach = self.breach.map(|it| format!("It breaks `{}`: {}.", it.rule, it.reason));
        let misfit = self.misfits.first().map(|input| {
            format!("MISMATCH: the {} at frame {} no longer fits.", noun(input), input.frame().0)
        });
        let finding = (misfit.is_none() || self.divergence.is_some()).then(|| self.finding());
        let own = [steered, breach, misfit, finding].into_iter().flatten();
        show::provisos::notes(&self.provisos).into_iter().chain(own).collect()
    }

    fn finding(&self) -> String {
        let event = |event: &Option<Happening>| match event {
            Some(event) => {
                format!("frame {}, {} {}", event.frame.0, event.fighter, timeline::sentence(event))
            }
            None => "no more events".into(),
        };
        match (&self.divergence, &self.unplayable) {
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
}
