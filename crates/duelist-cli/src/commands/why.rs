//! `duelist why`

use clap::Args;
use duelist::{
    AnyBrain, Arena, Diagnostic, Frames, Provisos, Seat,
    fight::Mishap,
    replay::{Replay, open_replay},
    why::Recording,
};
use serde::Serialize;

use crate::{
    args::Saved,
    output::{Outcome, Output, Status},
    show,
};

#[derive(Args)]
pub(crate) struct Why {
    #[command(flatten)]
    saved: Saved,

    /// Explain what the fighter began on this frame, or else its last decision up to then
    /// [default: where a witness breaks its rule]
    #[arg(long, value_name = "N")]
    frame: Option<u32>,

    /// Explain a use of this move or act, by name or id; with --frame, the first from then on
    #[arg(long = "move", value_name = "MOVE")]
    used: Option<String>,

    /// Which use of --move, counted from 1
    #[arg(long, value_name = "N", default_value_t = 1, requires = "used")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    nth: u32,

    /// Say what blocked this move, or a script's act: in the whole fight, or with --frame in one decision
    #[arg(long, value_name = "MOVE", conflicts_with = "used")]
    not: Option<String>,

    /// Whose reasons to give [default: the first fighter]
    #[arg(long = "fighter", value_name = "NAME")]
    who: Option<String>,
}

#[derive(Serialize)]
struct Answer<'a, T> {
    #[serde(flatten)]
    answer: &'a T,
    /// Those of the whole fight.
    errors: &'a [Mishap],
    #[serde(flatten)]
    provisos: Provisos,
}

impl Why {
    pub(super) fn run(self, output: Output) -> Outcome {
        let replay = open_replay(&self.saved.file)?;
        let take = self.saved.load(&replay)?;
        let (played, _) = take.start().finish()?;
        replay.confirm(&played)?;
        // A recording covers the stretch between two live edits.
        let around = self.frame.map(Frames).or(replay.breach.as_ref().map(|breach| breach.frame));
        let recording =
            take.start().record(self.seat(&replay)?, around.unwrap_or(played.frames))?;
        let (tick_rate, mut provisos) = (replay.story.tick_rate, take.duels()[0].provisos());
        // What is said of bodies and files has no bearing on a decision's causes.
        provisos.caveats.clear();
        let errors = &played.errors;
        let notes =
            show::provisos::errors(errors) + &show::notes(&show::provisos::notes(&provisos));
        if let Some(action) = &self.not {
            let blocked = recording.why_not(action, self.frame.map(Frames))?;
            output.print(&Answer { answer: &blocked, errors, provisos }, || {
                show::why::blocked(&blocked, self.frame.is_some(), tick_rate) + &notes
            })?;
        } else {
            let explanation = recording.why(self.frame(&recording, &replay)?)?;
            output.print(&Answer { answer: &explanation, errors, provisos }, || {
                show::why::explanation(&explanation, tick_rate) + &notes
            })?;
        }
        Ok(Status::Fine)
    }

    fn seat(&self, replay: &Replay) -> Result<Seat, Diagnostic> {
        let (names, Some(who)) = (&replay.story.fighters, &self.who) else { return Ok(Seat(0)) };
        let seat = names.iter().position(|name| name == who).map(|at| Seat(at as u8));
        seat.ok_or_else(|| {
            Diagnostic::new(format!("nobody in this fight is called `{who}`")).suggest(who, names)
        })
    }

    fn frame(
        &self,
        recording: &Recording<'_, Arena, AnyBrain>,
        replay: &Replay,
    ) -> Result<Frames, Diagnostic> {
        let Some(used) = &self.used else {
            let breach = replay.breach.as_ref().map(|breach| breach.frame);
            return self.frame.map(Frames).or(breach).ok_or_else(|| {
                Diagnostic::new("say what to explain")
                    .help("give `--frame N`, `--move MOVE` or `--not MOVE`")
            });
        };
        let mut uses = recording.uses(used)?;
        uses.retain(|frame| frame.0 >= self.frame.unwrap_or(0));
        uses.get(self.nth as usize - 1).copied().ok_or_else(|| {
            let from =
                self.frame.map(|frame| format!(" from frame {frame} on")).unwrap_or_default();
            let error = Diagnostic::new(format!(
                "`{used}` was used {}{from}",
                show::counted(uses.len() as u64, "time")
            ));
            match recording.why_not(used, None) {
                Ok(_) => {
                    error.help(format!("`--not {}` says what blocked it", show::shell_word(used)))
                }
                Err(_) => error,
            }
        })
    }
}
