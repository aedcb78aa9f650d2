//! A fight that breaks a rule, and the words for how.

use duelist_core::{Brain, Frames, Kind, Seat, Site, World};
use serde::Serialize;

use super::{
    conduct::Sighting,
    rule::{FIGHTER, Rule, Sign},
    ruling::Offence,
};
use crate::{Breach, Definitions, FightError, Input, Matchup, Replay, Story, input::Roll};

/// A fight that breaks a rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Witness {
    /// The replay that it was found in, if replays were verified.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// With `inputs`, it plays the fight again.
    pub seed: u64,
    /// Whether a hunt found it. If so, it says nothing of how often the rule breaks.
    pub steered: bool,
    /// The rolls that were forced.
    pub inputs: Vec<Input>,
    /// Where in the brain each of those was rolled.
    #[serde(skip)]
    pub sites: Vec<Site>,
    /// Where and how the rule breaks.
    #[serde(flatten)]
    pub breach: Breach,
    /// The whole fight.
    #[serde(skip)]
    pub story: Story,
}

impl Witness {
    /// A breach that was found in the replay at `file`.
    pub fn in_replay(file: &str, replay: &Replay, breach: Breach) -> Witness {
        let rolls = replay.inputs.iter().filter(|input| matches!(input, Input::Roll { .. }));
        let inputs: Vec<_> = rolls.cloned().collect();
        Witness {
            file: Some(file.into()),
            seed: replay.story.seed,
            steered: !inputs.is_empty(),
            inputs,
            sites: Vec::new(),
            breach,
            story: replay.story.clone(),
        }
    }

    /// The fight as a replay that remembers its breach.
    pub fn replay(&self, definitions: &Definitions) -> Replay {
        let mut replay = Replay::new(definitions.clone(), self.story.clone());
        (replay.inputs, replay.breach) = (self.inputs.clone(), Some(self.breach.clone()));
        replay
    }
}

/// Where a fighter breaks a rule in a replay.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ReplayBreach {
    /// The replay.
    pub file: String,
    /// Who breaks the rule.
    pub fighter: String,
    /// When.
    pub frame: Frames,
    /// How, in one line.
    pub reason: String,
}

impl ReplayBreach {
    /// The breach of this fighter in the replay at `file`.
    pub fn new(file: &str, fighter: &str, breach: &Breach) -> ReplayBreach {
        let reason = breach.reason.clone();
        ReplayBreach { file: file.into(), fighter: fighter.into(), frame: breach.frame, reason }
    }
}

/// An offence, and the fight of a batch that it was found in.
#[derive(Clone)]
pub(super) struct Case {
    pub fight: u64,
    pub offence: Offence,
    pub forced: Vec<Roll>,
}

impl Case {
    /// Keeps whichever breaks on the earlier frame, and of equals the earlier fight.
    pub(super) fn challenge(held: &mut Option<Case>, challenger: Option<Case>) {
        let cases = held.take().into_iter().chain(challenger);
        *held = cases.min_by_key(|case| (case.offence.frame(), case.fight));
    }
}

impl<W: World, B: Brain> Matchup<W, B> {
    pub(super) fn witness(
        &self,
        rule: &Rule<B::Mind>,
        seed: u64,
        Case { offence, forced, .. }: &Case,
    ) -> Result<Witness, FightError> {
        let inputs: Vec<_> = forced.iter().map(|roll| roll.input(FIGHTER)).collect();
        let (story, _) = self.run_forced(seed, &inputs)?;
        let sites = forced.iter().map(|roll| roll.site).collect();
        Ok(Witness {
            file: None,
            seed,
            steered: false,
            inputs,
            sites,
            breach: self.breach(rule, offence),
            story,
        })
    }

    pub(super) fn breach(&self, rule: &Rule<B::Mind>, offence: &Offence) -> Breach {
        let culprit = |kind| {
            let sign = offence.culprit()?.sign;
            (sign.kind() == Some(kind)).then(|| sign.name(self, rule.seat))
        };
        Breach {
            rule: rule.text.clone(),
            fighter: (rule.seat != FIGHTER).then(|| self.role(rule.seat).name.clone()),
            frame: offence.frame(),
            frames: offence.frames(),
            by_move: culprit(Kind::Move),
            by_act: culprit(Kind::Act),
            reason: self.reason(rule.seat, offence),
        }
    }

    fn reason(&self, seat: Seat, offence: &Offence) -> String {
        let name = |sign: Sign| sign.name(self, seat);
        let told = |seen: &Sighting| format!("{} at frame {}", name(seen.sign), seen.frame.0);
        match offence {
            Offence::Did(seen) => format!("it began {}", told(seen)),
            Offence::DidWhen(seen) => format!("it began {} with the condition true", told(seen)),
            Offence::TooNear(earlier, later) => {
                let gap = self.duration(later.frame.0 - earlier.frame.0);
                format!("{} came {gap} after {}", told(later), told(earlier))
            }
            Offence::Idled(lull) => {
                let (length, first, last) = (self.duration(lull.length.0), lull.first, lull.last);
                format!("it did nothing for {length}, from frame {} to frame {}", first.0, last.0)
            }
            Offence::TooMany { deeds, in_a_row } => {
                let (first, last) = (deeds[0], deeds[deeds.len() - 1]);
                let (count, span) = (deeds.len(), if *in_a_row { "row" } else { "fight" });
                format!(
                    "{} made {count} in a {span}, counting from frame {}",
                    told(&last),
                    first.frame.0
                )
            }
            Offence::TooFew { deed, deeds, last_frame } => {
                let uses =
                    if deeds.is_empty() { "no".into() } else { format!("only {}", deeds.len()) };
                format!("the fight ended at frame {} with {uses} {}", last_frame.0, name(*deed))
            }
            Offence::Unanswered { cue, deed, deadline } => {
                format!("no {} followed {} by frame {}", name(*deed), told(cue), deadline.0)
            }
        }
    }

    fn duration(&self, frames: u32) -> String {
        format!("{:.2}s", Frames(frames).seconds(self.tick_rate()))
    }
}
