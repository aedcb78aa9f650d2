//! Brains that nobody wrote, and mutants of them.

use duelist_core::{Dice, SeededDice, Site};

pub(super) const DECLARATIONS: &str = "goals 6
enum Stance { low, high, wide }
var count = 0
var uses[3] = 0
var flag = false
var stance = low
var last = jab
countdown rest
stopwatch aged
";

/// It reads only senses, so a map may call it by name.
pub(super) const SCORE: &str = "let score(i: int) = if alert then near(i) else 9m - near(i)\n";

pub(super) const STATES: [&str; 3] = ["Calm", "Wary", "Wild"];

struct Grower {
    dice: SeededDice,
    /// How many words have been chosen, and which of them is to be another.
    words: u32,
    mutation: Option<u32>,
    has_states: bool,
    may_become: bool,
    may_call: bool,
}

/// A brain, and how many of its words a mutant can change.
pub(super) fn grow(seed: u64, mutation: Option<u32>) -> (String, u32) {
    let dice = SeededDice::new(seed, 0);
    let mut grower = Grower {
        dice,
        words: 0,
        mutation,
        has_states: seed.is_multiple_of(2),
        may_become: false,
        may_call: false,
    };
    (grower.brain(), grower.words)
}

impl Grower {
    fn below(&mut self, count: usize) -> usize {
        self.dice.range(Site(0), 0, count as i32 - 1) as usize
    }

    /// One of some words between bars, each of which fits wherever another does.
    fn word(&mut self, choices: &'static str) -> &'static str {
        let choices: Vec<_> = choices.split('|').collect();
        let shift = usize::from(self.mutation == Some(self.words));
        self.words += 1;
        choices[(self.below(choices.len()) + shift) % choices.len()]
    }

    fn sign(&mut self) -> &'static str {
        self.word("<|<=|>|>=|==|!=")
    }

    fn whole(&mut self, depth: u32) -> String {
        match self.below(if depth == 0 { 4 } else { 9 }) {
            0 | 1 => self.word("1|0|2|3|5|1|0").into(),
            2 | 3 => self.word("count|power|limit|uses[1]|uses[count]").into(),
            4 => format!("({} {} {})", self.whole(0), self.word("+|-|*|/"), self.whole(0)),
            5 => format!("{}({}, {})", self.word("min|max"), self.whole(0), self.whole(0)),
            6 => {
                format!("(if {} then {} else {})", self.condition(0), self.whole(0), self.whole(0))
            }
            7 => format!("random({}..{})", self.word("0|1"), self.word("2|3|min(power, 3)")),
            _ => format!("abs({} - 2)", self.whole(0)),
        }
    }

    fn condition(&mut self, depth: u32) -> String {
        match self.below(if depth == 0 { 13 } else { 19 }) {
            0 | 1 => format!("gap {} {}", self.sign(), self.word("2m|2.001m|5m|7.5m")),
            2 => format!("hp {} {}", self.sign(), self.word("30%|50%|100%")),
            3 => format!(
                "bend within {} {}",
                self.word("60deg|120deg|300deg"),
                self.word("ahead|left|behind")
            ),
            4 => self.word("alert|flag|not alert|not flag").into(),
            5 => format!("chance {}", self.word("30%|50%|hp|100%")),
            6 => format!("abs(gap - {}) < {}", self.word("2m|3m"), self.word("25cm|1mm")),
            7 => format!("stance {} {}", self.word("==|!="), self.word("low|high|wide")),
            8 => format!(
                "{} {} {}",
                self.word("rest|aged|since(jab)"),
                self.sign(),
                self.word("0s|1s|25f")
            ),
            9 => format!("doing({})", self.word("wait|jab|walk")),
            10 => format!("gap {} {}", self.sign(), self.word("near(0)|near(1) + 1m|hp * 9m")),
            11 => format!("last {} {}", self.word("==|!="), self.word("jab|hook")),
            12 => format!(
                "{} {} {}",
                self.word("count|power"),
                self.sign(),
                self.word("0|2|limit|limit / 2")
            ),
            13..=15 => format!("{} {} {}", self.whole(1), self.sign(), self.whole(0)),
            _ => format!(
                "({} {} {})",
                self.condition(0),
                self.word("and|or|and not"),
                self.condition(0)
            ),
        }
    }

    fn simple(&mut self) -> String {
        match self.below(17) {
            0..=3 => format!("{} {}", self.word("queue|try"), self.word("jab|hook|kick|last")),
            4 => format!("queue hook({})", self.whole(1)),
            5 => format!(
                "queue wait {} {}",
                self.word("for|within"),
                self.word("1s|random(0f..2f)|rest|2s")
            ),
            6 => format!("queue walk({})", self.word("2m|gap|gap / 2")),
            7 => format!("do shout({})", self.condition(0)),
            8 | 9 => format!(
                "{} {} {}",
                self.word("count|uses[1]|uses[power]"),
                self.word("=|+=|-="),
                self.whole(1)
            ),
            10 => format!("flag = {}", self.condition(0)),
            11 => self
                .word("stance = next(stance)|stance = high|last = hook|rest = 2s|aged = 0s")
                .into(),
            12 => self.word("replan|stop|return|nothing|outcome odd|outcome even").into(),
            13 => self.word("watch fog|watch moon|unwatch all|unwatch fog").into(),
            14 if self.has_states && self.may_become => {
                format!("become {}", self.word("Calm|Wary|Wild"))
            }
            _ if self.may_call => self.word("Rush|Feint|strike(kick)|strike(last)").into(),
            _ => "queue jab".into(),
        }
    }

    fn arm(&mut self, depth: u32, weight: String) -> String {
        let guard =
            if self.below(3) == 0 { format!(" if {}", self.condition(0)) } else { String::new() };
        format!("{weight}{guard}: {{ {} }}", self.block(depth - 1))
    }

    fn statement(&mut self, depth: u32) -> String {
        match if depth == 0 { 0 } else { self.below(9) } {
            0..=2 => self.simple(),
            3 => format!("if {} {{ {} }}", self.condition(1), self.block(depth - 1)),
            4 | 5 => format!(
                "if {} {{ {} }} else {{ {} }}",
                self.condition(1),
                self.block(depth - 1),
                self.block(depth - 1)
            ),
            6 | 7 => {
                let arms = (0..2 + self.below(2)).map(|_| {
                    let weight =
                        if self.below(4) == 0 { self.whole(1) } else { self.word("1|2|5").into() };
                    let arm = self.arm(depth, weight);
                    match self.below(4) {
                        0 => format!(
                            "{arm} cooldown {} {}",
                            self.word("1s|3s"),
                            self.word("|else 1|of jab|of hook or kick")
                        ),
                        _ => arm,
                    }
                });
                format!("pick {{ {} }}", arms.collect::<Vec<_>>().join(", "))
            }
            _ => {
                let arms = ["score(0)|2m", "score(1)|gap", "score(2)|3m"].map(|scores| {
                    let score = self.word(scores).into();
                    self.arm(1, score)
                });
                format!("best {{ {} }}", arms.join(", "))
            }
        }
    }

    fn block(&mut self, depth: u32) -> String {
        let statements: Vec<_> = (0..1 + self.below(2)).map(|_| self.statement(depth)).collect();
        statements.join("; ")
    }

    fn sometimes(&mut self, one_in: usize, part: impl FnOnce(&mut Self) -> String) -> String {
        if self.below(one_in) == 0 { part(self) + "\n" } else { String::new() }
    }

    fn handler(&mut self) -> String {
        let event = self.word("stun|hurt|any|omen(fog)|omen(moon)");
        match self.below(3) {
            0 => format!(
                "on hurt(amount) if amount {} {} {{ {} }}",
                self.sign(),
                self.whole(0),
                self.block(1)
            ),
            1 => format!("on {event} if {} {{ {} }}", self.condition(0), self.block(1)),
            _ => format!("on {event} {{ {} }}", self.block(1)),
        }
    }

    fn state(&mut self, position: usize) -> String {
        self.may_become = false;
        let enter = self.sometimes(3, |it| format!("enter {{ {} }}", it.simple()));
        let exit = self.sometimes(5, |it| format!("exit {{ {} }}", it.simple()));
        self.may_become = true;
        // A rule that leads back rolls no dice, or the real machine would have too many ways round.
        let rule = self.sometimes(2, |it| match position {
            0 => format!("when {} -> {}", it.condition(1), it.word("Wary|Wild|stay")),
            1 => format!(
                "when {} -> {}",
                it.word("alert|gap < 3m|not doing(wait)"),
                it.word("Wild|stay")
            ),
            _ => format!(
                "when {} -> {}",
                it.word("gap > 2m|count > 1|hp < 30%"),
                it.word("Wary|stay")
            ),
        });
        let handler = self.sometimes(3, Self::handler);
        let plan = self.sometimes(2, |it| format!("plan {{ {} }}", it.block(1)));
        format!("state {} {{\n{enter}{exit}{rule}{handler}{plan}}}\n", STATES[position])
    }

    fn brain(&mut self) -> String {
        let mut text = format!("{DECLARATIONS}{SCORE}");
        text += &format!("act Rush {{ {} }}\nact Feint {{ {} }}\n", self.block(1), self.block(0));
        text += &format!(
            "routine strike(blow: Blow) {{ {}; queue blow; last = blow }}\n",
            self.statement(1)
        );
        self.may_call = true;
        text += &self.sometimes(5, |it| {
            format!("enter {{ {} }}", it.word("count = 2|queue wait|do shout|watch fog"))
        });
        if self.has_states {
            text += &self.sometimes(3, |it| {
                format!("when {} -> {}", it.condition(0), it.word("Wild|Calm|stay"))
            });
            text.extend((0..STATES.len()).map(|position| self.state(position)));
        }
        text += &self.sometimes(4, |it| format!("frame {{ {} }}", it.statement(1)));
        text += &self.sometimes(2, Self::handler);
        text += &self.sometimes(2, Self::handler);
        text + &format!("plan {{ {} }}\n", self.block(2))
    }
}
