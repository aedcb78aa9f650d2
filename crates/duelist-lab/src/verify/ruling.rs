//! Whether one fight kept one rule.

use duelist_core::Frames;

use super::{
    conduct::{Conduct, Sighting},
    idleness::Lull,
    rule::{Form, Rule, Sign},
};

pub(super) struct Ruling {
    /// How many times the rule was put to the test.
    pub tested: u64,
    /// The first time that it broke.
    pub offence: Option<Offence>,
}

#[derive(Clone)]
pub(super) enum Offence {
    Did(Sighting),
    DidWhen(Sighting),
    TooNear(Sighting, Sighting),
    Idled(Lull),
    /// The last is the one too many.
    TooMany {
        deeds: Vec<Sighting>,
        in_a_row: bool,
    },
    TooFew {
        deed: Sign,
        deeds: Vec<Sighting>,
        last_frame: Frames,
    },
    Unanswered {
        cue: Sighting,
        deed: Sign,
        deadline: Frames,
    },
}

impl Offence {
    /// What broke the rule by happening, if anything did.
    pub(super) fn culprit(&self) -> Option<Sighting> {
        match self {
            Offence::Did(seen) | Offence::DidWhen(seen) | Offence::TooNear(_, seen) => Some(*seen),
            Offence::TooMany { deeds, .. } => deeds.last().copied(),
            _ => None,
        }
    }

    /// The frames of everything involved, in order. The rule broke on the last.
    pub(super) fn frames(&self) -> Vec<Frames> {
        match self {
            Offence::Did(seen) | Offence::DidWhen(seen) => vec![seen.frame],
            Offence::TooNear(earlier, later) => vec![earlier.frame, later.frame],
            Offence::Idled(lull) => vec![lull.first, lull.last],
            Offence::TooMany { deeds, .. } => deeds.iter().map(|seen| seen.frame).collect(),
            Offence::TooFew { deeds, last_frame, .. } => {
                deeds.iter().map(|seen| seen.frame).chain([*last_frame]).collect()
            }
            Offence::Unanswered { cue, deadline, .. } => vec![cue.frame, *deadline],
        }
    }

    pub(super) fn frame(&self) -> Frames {
        self.frames().pop().unwrap_or_default()
    }
}

impl Conduct {
    /// The ruling on `rules[at]`, where `rules` are those that the fight was watched for.
    pub(super) fn ruling<Mind>(&self, rules: &[Rule<Mind>], at: usize) -> Ruling {
        let (tested, offence) = match rules[at].form {
            Form::Never(deed) => {
                (self.alike(deed).count() as u64, self.each(deed).next().map(Offence::Did))
            }
            Form::NeverWhen(deed, _) => (self.count(deed), self.caught[at].map(Offence::DidWhen)),
            Form::NeverNear { deed, time, cue } => {
                let has_other = self.count(cue) > u64::from(cue == deed);
                (if has_other { self.count(deed) } else { 0 }, self.too_near(deed, time, cue))
            }
            Form::NeverIdle(time) => {
                let lull = self.idleness.records.iter().find(|lull| lull.length >= time);
                // A fight that is shorter than the time could not have broken the rule.
                let is_long_enough = self.idleness.lived >= time;
                let tested = if is_long_enough { self.idleness.free_turns } else { 0 };
                (tested, lull.copied().map(Offence::Idled))
            }
            Form::AtMostInARow { most, deed, ref passed_over } => {
                (self.count(deed), self.too_long_a_run(most, deed, passed_over))
            }
            Form::AtMostPerFight(most, deed) => (self.count(deed), self.too_many(most, deed)),
            Form::AtLeastPerFight(least, deed) => (1, self.too_few(least, deed)),
            Form::Follows { deed, time, cue } => self.answers(deed, time, cue),
        };
        Ruling { tested, offence }
    }

    fn each(&self, sign: Sign) -> impl Iterator<Item = Sighting> {
        self.sightings.iter().copied().filter(move |seen| sign.covers(seen.sign))
    }

    fn count(&self, sign: Sign) -> u64 {
        self.each(sign).count() as u64
    }

    /// Every move if `deed` is a move, and every act if it is an act.
    fn alike(&self, deed: Sign) -> impl Iterator<Item = Sighting> {
        self.sightings.iter().copied().filter(move |seen| seen.sign.kind() == deed.kind())
    }

    fn too_near(&self, deed: Sign, time: Frames, cue: Sign) -> Option<Offence> {
        let (mut last_deed, mut last_cue) = (None::<Sighting>, None);
        self.sightings.iter().find_map(|&seen| {
            let (is_deed, is_cue) = (deed.covers(seen.sign), cue.covers(seen.sign));
            let earlier = last_cue.filter(|_| is_deed).or(last_deed.filter(|_| is_cue));
            last_deed = is_deed.then_some(seen).or(last_deed);
            last_cue = is_cue.then_some(seen).or(last_cue);
            let earlier = earlier.filter(|earlier| seen.frame.0 - earlier.frame.0 < time.0)?;
            (seen.frame >= self.since).then_some(Offence::TooNear(earlier, seen))
        })
    }

    fn too_long_a_run(&self, most: u32, deed: Sign, passed_over: &[u32]) -> Option<Offence> {
        let mut deeds = Vec::new();
        for seen in self.alike(deed) {
            match seen.sign {
                sign if deed.covers(sign) => deeds.push(seen),
                Sign::Logged(_, other) if passed_over.binary_search(&other).is_ok() => {}
                _ => deeds.clear(),
            }
            if deeds.len() > most as usize {
                return Some(Offence::TooMany { deeds, in_a_row: true });
            }
        }
        None
    }

    fn too_many(&self, most: u32, deed: Sign) -> Option<Offence> {
        let deeds = || self.each(deed).take(most as usize + 1).collect();
        let is_over = self.count(deed) > most.into();
        is_over.then(|| Offence::TooMany { deeds: deeds(), in_a_row: false })
    }

    fn too_few(&self, least: u32, deed: Sign) -> Option<Offence> {
        let last_frame = Frames(self.frames.0.saturating_sub(1));
        let is_under = self.count(deed) < least.into();
        is_under.then(|| Offence::TooFew { deed, deeds: self.each(deed).collect(), last_frame })
    }

    /// A cue puts the rule to the test if it is answered, or if the fight lasts to its deadline.
    fn answers(&self, deed: Sign, time: Frames, cue: Sign) -> (u64, Option<Offence>) {
        let (mut tested, mut offence, mut next_deed) = (0, None, None);
        for &seen in self.sightings.iter().rev() {
            if cue.covers(seen.sign) {
                let deadline = Frames(seen.frame.0.saturating_add(time.0));
                let is_answered = next_deed.is_some_and(|frame| frame <= deadline);
                tested += u64::from(is_answered || deadline < self.frames);
                if !is_answered && (self.since..self.frames).contains(&deadline) {
                    offence = Some(Offence::Unanswered { cue: seen, deed, deadline });
                }
            }
            next_deed = deed.covers(seen.sign).then_some(seen.frame).or(next_deed);
        }
        (tested, offence)
    }
}
