//! Numbers that depend on whether a move is cooling.
//!
//! Each cooldown that is tested doubles the rows of a table. So a weight keeps both of its values
//! until the draw, which tells them as a formula. Such a term is never part of a calculation: the
//! calculation is done on each of its sides.

use duelist_core::{Cooldown, Dice, InputKind, Value};

use super::{MAX_SIZE, Num, Op, Relation, Term, TermId, Terms};

/// `cooling` while the clock is at most `seconds`, and `ready` after that.
#[derive(Clone, Copy)]
pub(crate) struct Cooled {
    /// An unknown, in milliseconds.
    pub clock: Num,
    /// A known number or an even roll, which is short of what a clock reads for never.
    pub seconds: Num,
    pub cooling: Num,
    pub ready: Num,
}

/// The last millisecond at which a move has been used within `seconds`.
fn last_cooling_moment(seconds: f64) -> Value {
    let nearest = (seconds * 1000.0).round().max(-1.0);
    if nearest / 1000.0 <= seconds { nearest as Value } else { nearest as Value - 1 }
}

impl Terms {
    pub(crate) fn as_cooled(&self, num: Num) -> Option<Cooled> {
        match self.term(num)? {
            Term::Cooled { cooled, .. } => Some(cooled),
            _ => None,
        }
    }

    /// Whether a [`Cooled`] can have this for its `seconds`.
    pub(crate) fn can_be_a_cooldown(&self, seconds: Num) -> bool {
        let is_short = self.interval(seconds).1 * 1000.0 < f64::from(InputKind::ENDLESS - 1);
        is_short && (matches!(seconds, Num::Known(_)) || self.even_roll(seconds).is_some())
    }

    /// What a draw tells of a cooldown.
    pub(crate) fn cooldown(&self, cooled: Cooled) -> Cooldown {
        let (shortest, longest) = self.interval(cooled.seconds);
        let is_float = self.even_roll(cooled.seconds).is_some_and(|roll| self.is_float(roll));
        // A float roll's ends are just inside round numbers, and it is the outside ones that are told.
        let slack = if is_float { 1e-6 } else { 0.0 };
        Cooldown {
            clock: self.name_of(cooled.clock).into(),
            shortest: last_cooling_moment(shortest),
            longest: last_cooling_moment(longest + slack),
            step: if is_float || shortest == longest { 1 } else { 1000 },
        }
    }

    /// Sets aside the rolls of the cooldowns in `weights`, which a draw will tell as formulas. It says
    /// whether it could: no roll may serve two cooldowns.
    pub(crate) fn set_aside_cooldown_rolls(&mut self, weights: &[Num]) -> bool {
        let mut rolls = Vec::new();
        for &weight in weights {
            let mut own = Vec::new();
            self.add_rolled_cooldowns(weight, &mut own);
            for (roll, ..) in own {
                if rolls.contains(&roll) {
                    return false;
                }
                rolls.push(roll);
            }
        }
        self.rolls_set_aside = rolls;
        true
    }

    /// Adds each roll with its clock and its seconds.
    fn add_rolled_cooldowns(&self, num: Num, found: &mut Vec<(Num, Num, Num)>) {
        let Some(Cooled { clock, seconds, cooling, ready }) = self.as_cooled(num) else { return };
        let rolled = self.even_roll(seconds).map(|roll| (roll, clock, seconds));
        found.extend(rolled.filter(|it| !found.contains(it)));
        self.add_rolled_cooldowns(cooling, found);
        self.add_rolled_cooldowns(ready, found);
    }

    /// The number that `cooled` stands for, which is one of its sides if the tests so far say which.
    pub(crate) fn cooled(&mut self, cooled: Cooled, dice: &mut dyn Dice) -> Num {
        let Cooled { clock, seconds, cooling, ready } = cooled;
        let size = self.size(cooling) + self.size(ready) + 1;
        let (shortest, longest) = self.interval(seconds);
        let ends = match self.term(clock) {
            Some(Term::Unknown(at)) => self.unknowns[at].alike.ends(),
            _ => None,
        };
        let is_open = ends.is_some_and(|(soonest, latest)| {
            soonest <= last_cooling_moment(longest) && latest > last_cooling_moment(shortest)
        });
        if cooling == ready {
            ready
        } else if is_open && size < MAX_SIZE {
            self.add(Term::Cooled { cooled, size })
        } else {
            self.side_of(cooled, dice)
        }
    }

    /// The weight that `SetCoolTime` gives: that of `cooled`, or 0 wherever `cooled.ready` is no more.
    pub(crate) fn cooled_weight(&mut self, cooled: Cooled, dice: &mut dyn Dice) -> Num {
        let inner = self.as_cooled(cooled.ready);
        if let Some(inner) = inner.filter(|_| self.interval(cooled.ready).0 <= 0.0) {
            let cooling = self.cooled_weight(Cooled { ready: inner.cooling, ..cooled }, dice);
            let ready = self.cooled_weight(Cooled { ready: inner.ready, ..cooled }, dice);
            return self.cooled(Cooled { cooling, ready, ..inner }, dice);
        }
        if self.holds(cooled.ready, Relation::AtMost, Num::default(), dice) {
            return Num::default();
        }
        self.cooled(cooled, dice)
    }

    /// `a op b`, if one of the two depends on a cooldown.
    pub(super) fn apply_to_sides(
        &mut self,
        op: Op,
        [a, b]: [Num; 2],
        dice: &mut dyn Dice,
    ) -> Option<Num> {
        let is_left = self.as_cooled(a).is_some();
        let cooled = self.as_cooled(a).or(self.as_cooled(b))?;
        let [cooling, ready] = [cooled.cooling, cooled.ready].map(|side| {
            if is_left { self.apply(op, side, b, dice) } else { self.apply(op, a, side, dice) }
        });
        Some(self.cooled(Cooled { cooling, ready, ..cooled }, dice))
    }

    /// Tests the clock.
    pub(super) fn side_of(&mut self, cooled: Cooled, dice: &mut dyn Dice) -> Num {
        let since = self.apply(Op::Div, cooled.clock, 1000.0.into(), dice);
        let is_cooling = self.holds(since, Relation::AtMost, cooled.seconds, dice);
        if is_cooling { cooled.cooling } else { cooled.ready }
    }

    /// Tests every clock that `num` depends on here.
    pub(crate) fn without_cooldowns(&mut self, mut num: Num, dice: &mut dyn Dice) -> Num {
        while let Some(cooled) = self.as_cooled(num) {
            num = self.side_of(cooled, dice);
        }
        num
    }

    pub(super) fn term(&self, num: Num) -> Option<Term> {
        match num {
            Num::Known(_) => None,
            Num::Lazy(TermId(at)) => Some(self.all[at as usize]),
        }
    }
}
