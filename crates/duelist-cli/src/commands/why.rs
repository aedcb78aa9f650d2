//! `duelist why`

use clap::Args;
use duelist::{
    Frames,
    question::{Answer, Control, Question, Reasons, WhyRequest},
};

use crate::{
    args::Saved,
    output::{Outcome, Output},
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
    #[arg(long, value_name = "N", default_value_t = WhyRequest::default().nth, requires = "used")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    nth: u32,

    /// Say what blocked this move, or a script's act: in the whole fight, or with --frame in one decision
    #[arg(long, value_name = "MOVE", conflicts_with = "used")]
    not: Option<String>,

    /// Whose reasons to give [default: who breaks a witness's rule, or else the first fighter]
    #[arg(long = "fighter", value_name = "NAME")]
    who: Option<String>,
}

impl Why {
    pub(super) fn run(self, output: Output) -> Outcome {
        let mut request = WhyRequest::default();
        request.frame = self.frame.map(Frames);
        request.used = self.used;
        request.nth = self.nth;
        request.not = self.not;
        request.fighter = self.who;

        let saved = self.saved.open()?;
        let answer = request.ask(&saved, &Control::default())?;
        let tick_rate = saved.replay().story.tick_rate;
        output.print(&answer, || {
            let reasons = match &answer.reasons {
                Reasons::Did(explanation) => show::why::explanation(explanation, tick_rate),
                Reasons::DidNot(blocked) => {
                    show::why::blocked(blocked, request.frame.is_some(), tick_rate)
                }
            };
            // A rule that breaks because nothing happened has no decision of its own to explain.
            let is_of_breach =
                request.frame.is_none() && request.used.is_none() && request.not.is_none();
            let breach = saved.replay().breach.as_ref().filter(|_| is_of_breach);
            breach.map(show::why::omission).unwrap_or_default()
                + &reasons
                + &show::provisos::errors(&answer.errors)
                + &show::notes(&show::provisos::notes(&answer.provisos))
        })?;
        Ok(answer.status())
    }
}
