//! What reaches a fight from outside, beside its definitions and its seed.

use std::collections::BTreeMap;

use duelist_core::{Brain, CERTAIN, Dice, Frames, Memory, Seat, SeededDice, Site, Value, World};
use serde::{Deserialize, Serialize};

use crate::{Definitions, Fight, FightError, Matchup, Story, Tape, story};

/// One frame-stamped input to a fight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Input {
    /// A fighter's dice give this answer in place of their own.
    Roll {
        /// When.
        frame: Frames,
        /// Whose dice.
        seat: Seat,
        /// Which of that fighter's questions on that frame, counted from 0.
        question: u32,
        /// 1 or 0 for a chance, the arm of a pick counted from 0, or the value from a range.
        answer: Value,
    },
    /// A person gives a fighter's orders. Its brain has no turns from then until a `Release`.
    Orders {
        /// When.
        frame: Frames,
        /// Whose.
        seat: Seat,
        /// The goal that is under way is given up first.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        cancel: bool,
        /// Goals to start and instant actions to do, in order.
        commands: Vec<Command>,
    },
    /// A fighter's brain takes over again, and is told that its goal has failed.
    Release {
        /// When.
        frame: Frames,
        /// Whose.
        seat: Seat,
    },
    /// The fight goes on with other definitions. Minds are carried over by name.
    Edit {
        /// The first frame that they apply to.
        frame: Frames,
        /// All of them, changed or not.
        definitions: Definitions,
    },
    /// What a game told one of its agents. A fight that has these follows them, and not its world.
    Senses {
        /// When the first of the turns was.
        frame: Frames,
        /// Whose.
        seat: Seat,
        /// Its mind before that turn.
        memory: Memory,
        /// Its dice then.
        dice: SeededDice,
        /// The turns.
        turns: Tape,
    },
}

/// One of a person's orders.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Command {
    /// The name of a goal or of an instant action.
    pub action: String,
    /// Its first arguments. The rest have their defaults.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub args: Vec<Value>,
}

impl Command {
    /// An action with its first arguments.
    pub fn new(action: &str, args: &[Value]) -> Command {
        Command { action: action.into(), args: args.into() }
    }
}

impl Input {
    /// When it arrives.
    pub fn frame(&self) -> Frames {
        let (Input::Roll { frame, .. }
        | Input::Orders { frame, .. }
        | Input::Release { frame, .. }
        | Input::Edit { frame, .. }
        | Input::Senses { frame, .. }) = self;
        *frame
    }
}

/// Plays the fight with this seed and these inputs, and tells it. With the story come the
/// inputs that did not fit: their question was never asked, or could not have that answer.
pub(crate) fn run_forced<W: World, B: Brain>(
    matchup: &Matchup<W, B>,
    seed: u64,
    inputs: &[Input],
) -> Result<(Story, Vec<Input>), FightError> {
    let mut fight = forced_fight(matchup, seed, inputs);
    let mut log = Vec::new();
    let summary = fight.finish(&mut log)?;
    let misfits = inputs.iter().filter(|input| !fight.has_followed(input));
    Ok((
        story::tell(matchup, seed, summary, &log, &fight.runtime.raised_errors),
        misfits.cloned().collect(),
    ))
}

pub(crate) fn forced_fight<'a, W: World, B: Brain>(
    matchup: &'a Matchup<W, B>,
    seed: u64,
    inputs: &[Input],
) -> ForcedFight<'a, W, B> {
    matchup.fight_with(seed, |whose, dice| {
        let own = inputs.iter().filter_map(|input| match *input {
            Input::Roll { frame, seat, question, answer } if whose == Some(seat) => {
                Some(((frame, question), answer))
            }
            _ => None,
        });
        ForcedDice::new(dice, ForcedRolls(own.collect()))
    })
}

/// A fight whose dice follow inputs.
pub(crate) type ForcedFight<'a, W, B> = Fight<'a, W, B, ForcedDice<ForcedRolls>>;

impl<W: World, B: Brain> ForcedFight<'_, W, B> {
    /// Whether `input` is a roll that the dice have given.
    pub(crate) fn has_followed(&self, input: &Input) -> bool {
        let Input::Roll { frame, seat, question, answer } = *input else { return false };
        let Some(agent) = self.runtime.agents.get(seat.index()) else { return false };
        let key = |roll: &Roll| (roll.frame, roll.question, roll.answer);
        agent.dice.forced.binary_search_by_key(&(frame, question, answer), key).is_ok()
    }
}

/// A question for the dice, whose answer is one [`Value`].
#[derive(Clone, Copy)]
pub(crate) enum Question<'a> {
    Chance(Value),
    Pick(&'a [Value]),
    Range(Value, Value),
}

impl Question<'_> {
    /// Whether the real dice could give this answer.
    pub(crate) fn allows(self, answer: Value) -> bool {
        match self {
            Question::Chance(odds) => answer == 0 && odds < CERTAIN || answer == 1 && odds > 0,
            Question::Pick(weights) => usize::try_from(answer)
                .is_ok_and(|arm| weights.get(arm).is_some_and(|&weight| weight > 0)),
            Question::Range(low, high) => (low..=high.max(low)).contains(&answer),
        }
    }
}

/// One question of a fight, with an answer.
#[derive(Clone, Copy)]
pub(crate) struct Roll {
    pub frame: Frames,
    /// How many questions came before it on its frame.
    pub question: u32,
    pub site: Site,
    pub answer: Value,
}

impl Roll {
    pub(crate) fn input(self, seat: Seat) -> Input {
        Input::Roll { frame: self.frame, seat, question: self.question, answer: self.answer }
    }
}

/// Chooses answers for [`ForcedDice`].
pub(crate) trait Override {
    /// The answer to give in place of the one that was rolled, if any.
    fn choose(&mut self, rolled: Roll, question: Question<'_>) -> Option<Value>;
}

impl<H: Override> Override for Option<H> {
    fn choose(&mut self, rolled: Roll, question: Question<'_>) -> Option<Value> {
        self.as_mut()?.choose(rolled, question)
    }
}

/// The answers of a replay's [`Input::Roll`]s, by frame and question.
#[derive(Clone)]
pub(crate) struct ForcedRolls(BTreeMap<(Frames, u32), Value>);

impl Override for ForcedRolls {
    fn choose(&mut self, rolled: Roll, _: Question<'_>) -> Option<Value> {
        self.0.get(&(rolled.frame, rolled.question)).copied()
    }
}

/// Dice that an [`Override`] can overrule, but only with an answer that they could have given. They roll
/// for every question all the same, so a forced answer does not shift the draws after it.
#[derive(Clone)]
pub(crate) struct ForcedDice<H> {
    pub dice: SeededDice,
    source: H,
    frame: Frames,
    asked: u32,
    /// The answers that were forced, in order.
    pub forced: Vec<Roll>,
}

impl<H: Override> ForcedDice<H> {
    pub(crate) fn new(dice: SeededDice, source: H) -> ForcedDice<H> {
        ForcedDice { dice, source, frame: Frames(0), asked: 0, forced: Vec::new() }
    }

    fn settle(&mut self, site: Site, question: Question<'_>, answer: Value) -> Value {
        let rolled = Roll { frame: self.frame, question: self.asked, site, answer };
        self.asked += 1;
        let wanted = self.source.choose(rolled, question).filter(|&wanted| question.allows(wanted));
        self.forced.extend(wanted.map(|answer| Roll { answer, ..rolled }));
        wanted.unwrap_or(answer)
    }
}

impl<H: Override> Dice for ForcedDice<H> {
    fn at_frame(&mut self, frame: Frames) {
        if frame != self.frame {
            self.frame = frame;
            self.asked = 0;
        }
    }

    fn chance(&mut self, site: Site, odds: Value) -> bool {
        let passed = self.dice.chance(site, odds);
        self.settle(site, Question::Chance(odds), passed.into()) != 0
    }

    fn pick(&mut self, site: Site, weights: &[Value]) -> Option<usize> {
        let arm = self.dice.pick(site, weights).map_or(-1, |arm| arm as Value);
        self.settle(site, Question::Pick(weights), arm).try_into().ok()
    }

    fn range(&mut self, site: Site, low: Value, high: Value) -> Value {
        let value = self.dice.range(site, low, high);
        self.settle(site, Question::Range(low, high), value)
    }
}
