//! Brains and rules that nobody wrote. Times are a few frames, so that a slip of one frame shows.

use duelist::world::{Dice, SeededDice, Site};

/// The names that one world has.
pub(super) struct Vocabulary {
    pub moves: &'static [&'static str],
    /// What may follow a move's name in a goal.
    pub arguments: &'static [&'static str],
    pub other_goals: &'static [&'static str],
    pub statements: &'static [&'static str],
    pub conditions: &'static [&'static str],
    pub events: &'static [&'static str],
    /// What a rule can name, beside moves, acts, states and events.
    pub deeds: &'static [&'static str],
    pub cues: &'static [&'static str],
}

pub(super) struct Grower {
    dice: SeededDice,
    words: &'static Vocabulary,
    has_states: bool,
}

/// A rule, in parts.
#[derive(Clone, Debug)]
pub(super) enum Rule {
    Never(String),
    NeverWhen(String, String),
    NeverNear(String, u32, String),
    NeverIdle(u32),
    InARow(u32, String),
    AtMost(u32, String),
    AtLeast(u32, String),
    Follows(String, u32, String),
}

impl Rule {
    pub(super) fn text(&self) -> String {
        match self {
            Rule::Never(deed) => format!("never {deed}"),
            Rule::NeverWhen(deed, condition) => format!("never {deed} when {condition}"),
            Rule::NeverNear(deed, time, cue) => format!("never {deed} within {time}f of {cue}"),
            Rule::NeverIdle(time) => format!("never idle for {time}f"),
            Rule::InARow(most, deed) => format!("at most {most} {deed} in a row"),
            Rule::AtMost(most, deed) => format!("at most {most} {deed} per fight"),
            Rule::AtLeast(least, deed) => format!("at least {least} {deed} per fight"),
            Rule::Follows(deed, time, cue) => format!("{deed} within {time}f after {cue}"),
        }
    }
}

impl Grower {
    pub(super) fn new(seed: u64, words: &'static Vocabulary) -> Grower {
        Grower { dice: SeededDice::new(seed, 0), words, has_states: false }
    }

    pub(super) fn number(&mut self, low: u32, high: u32) -> u32 {
        self.dice.range(Site(0), low as i32, high as i32) as u32
    }

    pub(super) fn one_of(&mut self, items: &[&str]) -> String {
        items[self.number(0, items.len() as u32 - 1) as usize].into()
    }

    /// Everything after the `world` line.
    pub(super) fn brain(&mut self) -> String {
        self.has_states = false;
        let mut text = "goals 12\nvar n = 0\ncountdown rest\nstopwatch age\n".to_owned();
        text += &format!("act Big {{ {} }}\nact Small {{ {} }}\n", self.goal(), self.change());
        self.has_states = self.number(0, 2) == 0;
        if self.has_states {
            for (own, other) in [("Calm", "Wild"), ("Wild", "Calm")] {
                let enter = if self.number(0, 1) == 0 { self.change() } else { self.goal() };
                let exit =
                    format!("when age > {}f and {} -> {other}", self.number(0, 4), self.test());
                let plan = self.block(2);
                text += &format!(
                    "state {own} {{\nenter {{ age = 0f; {enter} }}\n{exit}\nplan {{ {plan} }}\n}}\n"
                );
            }
        } else {
            text += &format!("plan {{ {} }}\n", self.block(2));
        }
        if self.number(0, 4) == 0 {
            text += &format!("frame {{ if {} {{ {} }} }}\n", self.condition(), self.change());
        }
        for _ in 0..self.number(0, 3) {
            text += &self.handler();
        }
        text
    }

    fn handler(&mut self) -> String {
        let event = self.one_of(self.words.events);
        let guard =
            if self.number(0, 1) == 0 { format!("if {}", self.condition()) } else { String::new() };
        let body = match self.number(0, 4) {
            0 | 1 => self.change(),
            2 => format!("if not doing(wait) and rest == 0f {{ rest = 6f; {} }}", self.goal()),
            _ => format!("replan; {}", self.block(0)),
        };
        format!("on {event} {guard} {{ {body} }}\n")
    }

    fn block(&mut self, depth: u32) -> String {
        match self.number(if depth == 0 { 4 } else { 0 }, 8) {
            0 | 1 => {
                let condition = self.condition();
                format!(
                    "if {condition} {{ {} }} else {{ {} }}",
                    self.block(depth - 1),
                    self.block(depth - 1)
                )
            }
            2 | 3 => {
                let first = self.block(depth - 1);
                let cooldown = format!(
                    "cooldown {}f {}",
                    self.number(1, 12),
                    self.one_of(&["", "", "", "else 1"])
                );
                format!(
                    "pick {{ 3: {{ {first} }} {cooldown}\n1: {{ {} }} }}",
                    self.block(depth - 1)
                )
            }
            4 => format!("{}; {}", self.change(), self.goal()),
            5 => format!("{}; {}", self.goal(), self.goal()),
            6 => self.one_of(&["Big", "Small", "Small; Big"]),
            _ => self.goal(),
        }
    }

    fn goal(&mut self) -> String {
        let goal = match self.number(0, 3) {
            0 => self.one_of(self.words.other_goals),
            _ => self.one_of(self.words.moves) + &self.one_of(self.words.arguments),
        };
        let life = match self.number(0, 7) {
            _ if goal == "wait" => format!("for {}f", self.number(1, 5)),
            0 => format!("for {}f", self.number(1, 5)),
            1 => format!("within {}f", self.number(1, 5)),
            _ => String::new(),
        };
        format!("{} {goal} {life}", self.one_of(&["queue", "queue", "try"]))
    }

    fn change(&mut self) -> String {
        match self.number(0, 9) {
            0 | 1 => "n += 1".into(),
            2 => format!("n = {}", self.one_of(&["0", "0", "2", "random(0..2)"])),
            3 | 4 => format!("rest = {}f", self.number(1, 9)),
            5 => self.one_of(&["age = 0f", "age = 0f", "rest -= 2f", "rest = random(2f..5f)"]),
            _ => self.one_of(self.words.statements),
        }
    }

    fn condition(&mut self) -> String {
        match self.number(0, 6) {
            0 => "chance 50%".into(),
            1 => format!("{} {} {}", self.test(), self.one_of(&["and", "or"]), self.test()),
            _ => self.test(),
        }
    }

    /// A condition with no dice.
    fn test(&mut self) -> String {
        match self.number(0, 8) {
            0 | 1 => format!("n {} {}", self.one_of(&["<", "==", ">="]), self.number(0, 3)),
            2 | 3 => self.one_of(&["rest == 0f", "rest == 0f", "rest > 0f", "rest > 2f"]),
            4 => format!("age {} {}f", self.one_of(&["<", ">"]), self.number(1, 9)),
            5 => format!("doing({})", self.one_of(self.words.moves)),
            _ => self.one_of(&["", "not "]) + &self.one_of(self.words.conditions),
        }
    }

    /// A rule about the brain that was grown last.
    pub(super) fn rule(&mut self) -> Rule {
        let deed = self.deed();
        let time = self.number(1, 14);
        match self.number(0, 13) {
            0 => Rule::Never(deed),
            1..=3 => Rule::NeverWhen(deed, self.test()),
            4..=6 => Rule::NeverNear(deed.clone(), time, deed),
            7 => Rule::NeverNear(deed, time.div_ceil(2), self.cue()),
            8 => Rule::NeverIdle(time.div_ceil(2)),
            9 => Rule::InARow(self.number(1, 3), deed),
            10 => Rule::AtMost(self.number(1, 3), deed),
            11 => Rule::AtLeast(self.number(1, 2), deed),
            _ => Rule::Follows(deed, time, self.cue()),
        }
    }

    fn deed(&mut self) -> String {
        match self.number(0, 3) {
            0 => self.one_of(&[&["Big", "Small"], self.words.deeds].concat()),
            _ => self.one_of(self.words.moves),
        }
    }

    fn cue(&mut self) -> String {
        match self.number(0, 4) {
            0 if self.has_states => self.one_of(&["Calm", "Wild"]),
            0 | 1 => self.one_of(self.words.cues),
            _ => self.deed(),
        }
    }
}

pub(super) const CAVE: Vocabulary = Vocabulary {
    moves: &["bite", "claw"],
    arguments: &[""],
    other_goals: &["walk", "wait"],
    statements: &["do shout", "nothing"],
    conditions: &["lit", "armed"],
    events: &["hurt", "called", "any"],
    deeds: &["shout", "walk"],
    cues: &["hurt", "called"],
};
