//! Whether one fight kept one rule.

use duelist_core::Frames;

use super::{
    history::{History, Occurrence},
    idleness::IdlePeriod,
    rule::{Form, Rule, Signal},
};

pub(super) struct Ruling {
    /// How many times the rule was put to the test.
    pub tested: u64,
    /// The first time that it broke.
    pub violation: Option<Violation>,
}

#[derive(Clone)]
pub(super) enum Violation {
    Did(Occurrence),
    DidWhen(Occurrence),
    TooNear(Occurrence, Occurrence),
    Idled(IdlePeriod),
    /// The last is the one too many.
    TooMany {
        deeds: Vec<Occurrence>,
        in_a_row: bool,
    },
    TooFew {
        deed: Signal,
        deeds: Vec<Occurrence>,
        last_frame: Frames,
    },
    Unanswered {
        cue: Occurrence,
        deed: Signal,
        deadline: Frames,
    },
}

impl Violation {
    /// What broke the rule by happening, if anything did.
    pub(super) fn culprit(&self) -> Option<Occurrence> {
        match self {
            Violation::Did(seen) | Violation::DidWhen(seen) | Violation::TooNear(_, seen) => {
                Some(*seen)
            }
            Violation::TooMany { deeds, .. } => deeds.last().copied(),
            _ => None,
        }
    }

    /// The frames of everything involved, in order. The rule broke on the last.
    pub(super) fn frames(&self) -> Vec<Frames> {
        match self {
            Violation::Did(seen) | Violation::DidWhen(seen) => vec![seen.frame],
            Violation::TooNear(earlier, later) => vec![earlier.frame, later.frame],
            Violation::Idled(period) => vec![period.first, period.last],
            Violation::TooMany { deeds, .. } => deeds.iter().map(|seen| seen.frame).collect(),
            Violation::TooFew { deeds, last_frame, .. } => {
                deeds.iter().map(|seen| seen.frame).chain([*last_frame]).collect()
            }
            Violation::Unanswered { cue, deadline, .. } => vec![cue.frame, *deadline],
        }
    }

    pub(super) fn frame(&self) -> Frames {
        self.frames().pop().unwrap_or_default()
    }
}

impl History {
    /// The ruling on `rules[at]`, where `rules` are those that the fight was watched for.
    pub(super) fn ruling<Mind>(&self, rules: &[Rule<Mind>], at: usize) -> Ruling {
        let (tested, violation) = match rules[at].form {
            Form::Never(deed) => {
                (self.alike(deed).count() as u64, self.each(deed).next().map(Violation::Did))
            }
            Form::NeverWhen(deed, ..) => {
                (self.count(deed), self.caught[at].map(Violation::DidWhen))
            }
            Form::NeverNear { deed, time, cue } => {
                let has_other = self.count(cue) > u64::from(cue == deed);
                (if has_other { self.count(deed) } else { 0 }, self.too_near(deed, time, cue))
            }
            Form::NeverIdle(time) => {
                let period = self.idleness.records.iter().find(|period| period.length >= time);
                // A fight that is shorter than the time could not have broken the rule.
                let is_long_enough = self.idleness.lived >= time;
                let tested = if is_long_enough { self.idleness.free_turns } else { 0 };
                (tested, period.copied().map(Violation::Idled))
            }
            Form::AtMostInARow { most, deed, ref passed_over } => {
                (self.count(deed), self.too_long_a_run(most, deed, passed_over))
            }
            Form::AtMostPerFight(most, deed) => (self.count(deed), self.too_many(most, deed)),
            Form::AtLeastPerFight(least, deed) => (1, self.too_few(least, deed)),
            Form::Follows { deed, time, cue } => self.answers(deed, time, cue),
        };
        Ruling { tested, violation }
    }

    fn each(&self, signal: Signal) -> impl Iterator<Item = Occurrence> {
        self.occurrences.iter().copied().filter(move |seen| signal.covers(seen.signal))
    }

    fn count(&self, signal: Signal) -> u64 {
        self.each(signal).count() as u64
    }

    /// Every move if `deed` is a move, and every act if it is an act.
    fn alike(&self, deed: Signal) -> impl Iterator<Item = Occurrence> {
        self.occurrences.iter().copied().filter(move |seen| seen.signal.kind() == deed.kind())
    }

    fn too_near(&self, deed: Signal, time: Frames, cue: Signal) -> Option<Violation> {
        let mut last_deed = None::<Occurrence>;
        let mut last_cue = None;
        self.occurrences.iter().find_map(|&seen| {
            let is_deed = deed.covers(seen.signal);
            let is_cue = cue.covers(seen.signal);
            let earlier = last_cue.filter(|_| is_deed).or(last_deed.filter(|_| is_cue));
            last_deed = is_deed.then_some(seen).or(last_deed);
            last_cue = is_cue.then_some(seen).or(last_cue);
            let earlier = earlier.filter(|earlier| seen.frame.0 - earlier.frame.0 < time.0)?;
            (seen.frame >= self.since).then_some(Violation::TooNear(earlier, seen))
        })
    }

    fn too_long_a_run(&self, most: u32, deed: Signal, passed_over: &[u32]) -> Option<Violation> {
        let mut deeds = Vec::new();
        for seen in self.alike(deed) {
            match seen.signal {
                signal if deed.covers(signal) => deeds.push(seen),
                Signal::Logged(_, other) if passed_over.binary_search(&other).is_ok() => {}
                _ => deeds.clear(),
            }
            if deeds.len() > most as usize {
                return Some(Violation::TooMany { deeds, in_a_row: true });
            }
        }
        None
    }

    fn too_many(&self, most: u32, deed: Signal) -> Option<Violation> {
        let deeds = || self.each(deed).take(most as usize + 1).collect();
        let is_over = self.count(deed) > most.into();
        is_over.then(|| Violation::TooMany { deeds: deeds(), in_a_row: false })
    }

    fn too_few(&self, least: u32, deed: Signal) -> Option<Violation> {
        let last_frame = Frames(self.frames.0.saturating_sub(1));
        let is_under = self.count(deed) < least.into();
        is_under.then(|| Violation::TooFew { deed, deeds: self.each(deed).collect(), last_frame })
    }

    /// A cue puts the rule to the test if it is answered, or if the fight lasts to its deadline.
    fn answers(&self, deed: Signal, time: Frames, cue: Signal) -> (u64, Option<Violation>) {
        let mut tested = 0;
        let mut violation = None;
        let mut next_deed = None;
        for &seen in self.occurrences.iter().rev() {
            if cue.covers(seen.signal) {
                let deadline = Frames(seen.frame.0.saturating_add(time.0));
                let is_answered = next_deed.is_some_and(|frame| frame <= deadline);
                tested += u64::from(is_answered || deadline < self.frames);
                if !is_answered && (self.since..self.frames).contains(&deadline) {
                    violation = Some(Violation::Unanswered { cue: seen, deed, deadline });
                }
            }
            next_deed = deed.covers(seen.signal).then_some(seen.frame).or(next_deed);
        }
        (tested, violation)
    }
}
