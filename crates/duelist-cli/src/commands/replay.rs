//! `duelist replay`

use clap::Args;
use duelist::question::{Answer, Control, Question, ReplayRequest};

use crate::{
    args::Saved,
    output::{Outcome, Output},
    show::{self, timeline::Detail},
};

#[derive(Args)]
pub(crate) struct Replay {
    #[command(flatten)]
    saved: Saved,

    #[command(flatten)]
    detail: Detail,
}

impl Replay {
    pub(super) fn run(self, output: Output) -> Outcome {
        let saved = self.saved.open()?;
        let answer = ReplayRequest::default().ask(&saved, &Control::default())?;
        let has_winner = saved.take().map_or(true, |take| take.latest().world().has_winner());
        output.print(&answer, || {
            show::timeline::timeline(saved.replay(), has_winner, self.detail)
                + &show::notes(&show::replay::notes(&answer))
        })?;
        Ok(answer.status())
    }
}
