//! Asks the dice which part of its range a roll is in.

use duelist_core::{Dice, Site, Value};

use super::{MAX_SINGLED_OUT, Num, Op, Term, TermId, Terms};

impl Terms {
    /// Of two float rolls with the same ends, each is the lower half of the time, and a tie is not
    /// counted. No cut of their ranges could say so.
    pub(super) fn order_of_twins(&mut self, a: Num, b: Num, dice: &mut dyn Dice) -> Option<bool> {
        let [first, second] = self.twins(a, b)?;
        let known =
            self.pairs.iter().find(|(pair, _)| pair.contains(&first) || pair.contains(&second));
        if let Some(&(pair, was_lower)) = known {
            return (pair.contains(&first) && pair.contains(&second))
                .then_some(was_lower == (pair[0] == first));
        }
        let is_lower = dice.pick(Site(0), &[1, 1]) == Some(0);
        self.pairs.push(([first, second], is_lower));
        Some(is_lower)
    }

    /// The two wide rolls that `a` and `b` are, if both have been through the same rising steps.
    fn twins(&self, a: Num, b: Num) -> Option<[usize; 2]> {
        let (Num::Lazy(TermId(a)), Num::Lazy(TermId(b))) = (a, b) else { return None };
        match (self.all[a as usize], self.all[b as usize]) {
            (Term::Roll { faces, .. }, Term::Roll { faces: other, .. }) => {
                let is_wide = i64::from(faces.1 - faces.0) > MAX_SINGLED_OUT;
                (a != b && faces == other && is_wide).then_some([a as usize, b as usize])
            }
            (
                Term::Result { op, operands: [a, Num::Known(by)], .. },
                Term::Result { op: other, operands: [b, same], .. },
            ) => {
                let rises = matches!(op, Op::Add | Op::Sub | Op::Store)
                    || matches!(op, Op::Mul | Op::Div) && by > 0.0;
                self.twins(a, b).filter(|_| rises && op == other && same == Num::Known(by))
            }
            _ => None,
        }
    }

    /// The roll that `num` is, if the ends of `num` say all about it: a whole roll that has been
    /// shifted, or a float roll that has been shifted and stretched.
    pub(super) fn even_roll(&self, num: Num) -> Option<Num> {
        match self.term(num)? {
            Term::Roll { .. } => Some(num),
            Term::Result {
                op: op @ (Op::Add | Op::Mul), operands: [Num::Known(by), a], ..
            }
            | Term::Result { op, operands: [a, Num::Known(by)], .. } => {
                let roll = self.even_roll(a)?;
                let is_shift = matches!(op, Op::Add | Op::Sub | Op::Store);
                let is_stretch = matches!(op, Op::Mul | Op::Div) && by > 0.0;
                (is_shift || is_stretch && self.is_float(roll)).then_some(roll)
            }
            _ => None,
        }
    }

    pub(super) fn is_float(&self, roll: Num) -> bool {
        let (first, last) = self.interval(roll);
        last - first > MAX_SINGLED_OUT as f64
    }

    pub(super) fn has_float_roll(&self, rolls: &[usize]) -> bool {
        rolls.iter().any(|&at| match self.all[at] {
            Term::Roll { faces: (low, high), .. } => i64::from(high - low) > MAX_SINGLED_OUT,
            _ => false,
        })
    }

    /// Splits `rolls` until `question` has an answer, which it must have once each has one face.
    pub(super) fn split_rolls<T>(
        &mut self,
        rolls: &[usize],
        dice: &mut dyn Dice,
        question: impl Fn(&Terms) -> Option<T>,
    ) -> T {
        let is_answered = |terms: &Terms| question(terms).is_some();
        loop {
            if let Some(answer) = question(self) {
                return answer;
            }
            let open = rolls.iter().filter_map(|&at| match self.all[at] {
                Term::Roll { site, faces } if faces.0 < faces.1 => Some((at, site, faces)),
                _ => None,
            });
            let narrowest = open.min_by_key(|&(_, _, (low, high))| high - low);
            let (at, site, faces) = narrowest.expect("single values answer every question");
            self.has_split_a_roll_set_aside |=
                self.rolls_set_aside.contains(&Num::Lazy(TermId(at as u32)));
            let faces = self.split(at, site, faces, dice, &is_answered);
            self.all[at] = Term::Roll { site, faces };
        }
    }

    /// Parts the lowest faces that have one answer from the rest, and has the dice choose.
    fn split(
        &mut self,
        at: usize,
        site: Site,
        (low, high): (Value, Value),
        dice: &mut dyn Dice,
        is_answered: &dyn Fn(&Terms) -> bool,
    ) -> (Value, Value) {
        let cut = self.last_face_alike(at, site, (low, high), is_answered);
        // A roll that has been held against its twin no longer has even faces. Asking for every one
        // of them goes past the limit on paths, which is the honest answer.
        let is_paired = self.pairs.iter().any(|(pair, _)| pair.contains(&at));
        if is_paired || cut == low && i64::from(high - low) > MAX_SINGLED_OUT {
            let face = dice.range(site, low, high);
            return (face, face);
        }
        match dice.pick(site, &[cut - low + 1, high - cut]) {
            Some(0) => (low, cut),
            _ => (cut + 1, high),
        }
    }

    /// The highest face up to which the roll at `at` gives an answer. `low` if there is none.
    fn last_face_alike(
        &mut self,
        at: usize,
        site: Site,
        (low, high): (Value, Value),
        is_answered: &dyn Fn(&Terms) -> bool,
    ) -> Value {
        let mut good = low;
        let mut bad = high;
        while good.abs_diff(bad) > 1 {
            let middle = good.midpoint(bad);
            self.all[at] = Term::Roll { site, faces: (low, middle) };
            if is_answered(self) { good = middle } else { bad = middle }
        }
        good
    }
}
