//! Why did it do that, or not?

use duelist_core::{Frames, Seat};
use duelist_lab::{Blocked, Explanation, Mishap, Recording, Replay};
use duelist_lang::{Diagnostic, Diagnostics};
use serde::{Deserialize, Serialize};

use super::{Answer, Control, Question, SavedFight};
use crate::{
    AnyBrain, Arena, Provisos,
    wording::{counted, shell_word},
};

/// Explains a decision of a saved fight, as `duelist why` does. By default that is the decision
/// with which a witness breaks its rule.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct WhyRequest {
    /// Explain what the fighter began on this frame, or else its last decision up to then.
    pub frame: Option<Frames>,
    /// Explain a use of this move or act, by name or id. Uses before `frame` are not counted.
    pub used: Option<String>,
    /// Which use, counted from 1.
    pub nth: u32,
    /// Say what blocked this move or act: in the whole fight, or with `frame` in one decision.
    pub not: Option<String>,
    /// Whose reasons to give, by default those of whoever breaks a witness's rule, or else of
    /// the first fighter.
    pub fighter: Option<String>,
}

/// A fighter's reasons.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WhyAnswer {
    /// The reasons.
    #[serde(flatten)]
    pub reasons: Reasons,
    /// What the brains raised and fought on after, in the whole fight.
    pub errors: Vec<Mishap>,
    /// What its reader must be told.
    #[serde(flatten)]
    pub provisos: Provisos,
}

/// Why a fighter did something, or why it did not.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Reasons {
    /// The causes of a decision.
    Did(Explanation),
    /// What blocked a move.
    DidNot(Blocked),
}

impl Default for WhyRequest {
    fn default() -> WhyRequest {
        WhyRequest { frame: None, used: None, nth: 1, not: None, fighter: None }
    }
}

impl WhyRequest {
    fn check(&self) -> Result<(), Diagnostic> {
        let message = if self.used.is_some() && self.not.is_some() {
            "ask either why a move was used, or why it was not"
        } else if self.nth == 0 {
            "`nth` counts from 1"
        } else if self.nth > 1 && self.used.is_none() {
            "`nth` counts the uses of a move, and no move is named"
        } else {
            return Ok(());
        };
        Err(Diagnostic::new(message))
    }

    fn seat(&self, replay: &Replay) -> Result<Seat, Diagnostic> {
        let breaker = replay.breach.as_ref().and_then(|breach| breach.fighter.as_ref());
        let Some(fighter) = self.fighter.as_ref().or(breaker) else { return Ok(Seat(0)) };
        let names = &replay.story.fighters;
        let seat = names.iter().position(|name| name == fighter).map(|at| Seat(at as u8));
        seat.ok_or_else(|| {
            Diagnostic::new(format!("nobody in this fight is called `{fighter}`"))
                .suggest(fighter, names)
        })
    }

    /// The frame of the `nth` use of a move.
    fn frame_of_use(
        &self,
        recording: &Recording<'_, Arena, AnyBrain>,
        used: &str,
    ) -> Result<Frames, Diagnostic> {
        let mut uses = recording.uses(used)?;
        uses.retain(|&frame| self.frame.is_none_or(|first| frame >= first));
        if let Some(&frame) = uses.get(self.nth as usize - 1) {
            return Ok(frame);
        }
        let times = counted(uses.len() as u64, "time");
        let from = self.frame.map(|frame| format!(" from frame {} on", frame.0));
        let error =
            Diagnostic::new(format!("`{used}` was used {times}{}", from.unwrap_or_default()));
        if recording.why_not(used, None).is_err() {
            return Err(error);
        }
        Err(error.help(format!("`--not {}` says what blocked it", shell_word(used))))
    }
}

impl Question for WhyRequest {
    type Subject = SavedFight;
    type Answer = WhyAnswer;

    fn ask(&self, saved: &SavedFight, _: &Control<'_>) -> Result<WhyAnswer, Diagnostics> {
        self.check()?;
        let replay = saved.replay();
        let take = saved.take()?;
        let (played, _) = take.start().finish()?;
        replay.confirm(&played)?;

        let frame = self.frame.or(replay.breach.as_ref().map(|breach| breach.frame));
        // A recording covers only the stretch between two live edits, so it needs a frame in that.
        let recording = take.start().record(self.seat(replay)?, frame.unwrap_or(played.frames))?;
        let reasons = if let Some(action) = &self.not {
            Reasons::DidNot(recording.why_not(action, self.frame)?)
        } else if let Some(used) = &self.used {
            Reasons::Did(recording.why(self.frame_of_use(&recording, used)?)?)
        } else if let Some(frame) = frame {
            Reasons::Did(recording.why(frame)?)
        } else {
            let error = Diagnostic::new("say what to explain");
            return Err(error.help("give `--frame N`, `--move MOVE` or `--not MOVE`").into());
        };

        let mut provisos = take.duels()[0].provisos();
        // What is said of bodies and files has no bearing on a decision's causes.
        provisos.caveats.clear();
        Ok(WhyAnswer { reasons, errors: played.errors, provisos })
    }
}

impl Answer for WhyAnswer {}
