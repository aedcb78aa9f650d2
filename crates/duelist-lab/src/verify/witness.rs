//! A fight that breaks a rule, and the words for how.

use duelist_core::{Brain, Frames, Kind, Seat, Site, World};
use serde::Serialize;

use super::{
    history::Occurrence,
    rule::{FIGHTER, Rule, Signal},
    ruling::Violation,
};
use crate::{Breach, Definitions, FightError, Input, Matchup, Replay, Story, input, input::Roll};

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
        replay.inputs = self.inputs.clone();
        replay.breach = Some(self.breach.clone());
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

/// A violation, and the fight of a batch that it was found in.
#[derive(Clone)]
pub(super) struct Counterexample {
    pub fight: u64,
    pub violation: Violation,
    pub forced: Vec<Roll>,
}

impl Counterexample {
    /// Keeps whichever breaks on the earlier frame, and of equals the earlier fight.
    pub(super) fn challenge(held: &mut Option<Counterexample>, challenger: Option<Counterexample>) {
        let cases = held.take().into_iter().chain(challenger);
        *held = cases.min_by_key(|case| (case.violation.frame(), case.fight));
    }
}

pub(super) fn witness<W: World, B: Brain>(
    matchup: &Matchup<W, B>,
    rule: &Rule<B::Mind>,
    seed: u64,
    Counterexample { violation, forced, .. }: &Counterexample,
) -> Result<Witness, FightError> {
    let inputs: Vec<_> = forced.iter().map(|roll| roll.input(FIGHTER)).collect();
    let (story, _) = input::run_forced(matchup, seed, &inputs)?;
    let sites = forced.iter().map(|roll| roll.site).collect();
    Ok(Witness {
        file: None,
        seed,
        steered: false,
        inputs,
        sites,
        breach: breach(matchup, rule, violation),
        story,
    })
}

pub(super) fn breach<W: World, B: Brain>(
    matchup: &Matchup<W, B>,
    rule: &Rule<B::Mind>,
    violation: &Violation,
) -> Breach {
    let culprit = |kind| {
        let signal = violation.culprit()?.signal;
        (signal.kind() == Some(kind)).then(|| signal.name(matchup, rule.seat))
    };
    Breach {
        rule: rule.text.clone(),
        fighter: (rule.seat != FIGHTER).then(|| matchup.role(rule.seat).name.clone()),
        frame: violation.frame(),
        frames: violation.frames(),
        by_move: culprit(Kind::Move),
        by_act: culprit(Kind::Act),
        reason: reason(matchup, rule.seat, violation),
    }
}

fn reason<W: World, B: Brain>(
    matchup: &Matchup<W, B>,
    seat: Seat,
    violation: &Violation,
) -> String {
    let name = |signal: Signal| signal.name(matchup, seat);
    let told = |seen: &Occurrence| format!("{} at frame {}", name(seen.signal), seen.frame.0);
    match violation {
        Violation::Did(seen) => format!("it began {}", told(seen)),
        Violation::DidWhen(seen) => format!("it began {} with the condition true", told(seen)),
        Violation::TooNear(earlier, later) => {
            let gap = duration(matchup, later.frame.0 - earlier.frame.0);
            format!("{} came {gap} after {}", told(later), told(earlier))
        }
        Violation::Idled(period) => {
            let length = duration(matchup, period.length.0);
            let first = period.first;
            let last = period.last;
            format!("it did nothing for {length}, from frame {} to frame {}", first.0, last.0)
        }
        Violation::TooMany { deeds, in_a_row } => {
            let first = deeds[0];
            let last = deeds[deeds.len() - 1];
            let count = deeds.len();
            let span = if *in_a_row { "row" } else { "fight" };
            format!(
                "{} made {count} in a {span}, counting from frame {}",
                told(&last),
                first.frame.0
            )
        }
        Violation::TooFew { deed, deeds, last_frame } => {
            let uses = if deeds.is_empty() { "no".into() } else { format!("only {}", deeds.len()) };
            format!("the fight ended at frame {} with {uses} {}", last_frame.0, name(*deed))
        }
        Violation::Unanswered { cue, deed, deadline } => {
            format!("no {} followed {} by frame {}", name(*deed), told(cue), deadline.0)
        }
    }
}

fn duration<W: World, B: Brain>(matchup: &Matchup<W, B>, frames: u32) -> String {
    format!("{:.2}s", Frames(frames).seconds(matchup.tick_rate()))
}
