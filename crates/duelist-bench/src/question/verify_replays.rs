//! Did it do this in any of these saved fights?

use duelist_core::Seat;
use duelist_lab::{
    Audit, Breach, Explanation, Input, Judgement, Mishap, Replay, ReplayBreach, RuleReport,
    Verification, Witness,
};
use duelist_lang::{Diagnostic, Diagnostics};
use indexmap::{IndexMap, IndexSet};
use serde::Deserialize;

use super::{Control, Question, ReplayFiles, VerifyAnswer};
use crate::{Provisos, Take};

/// Holds saved fights against rules, as `duelist verify REPLAY...` does.
///
/// A replay that is damaged, or no longer plays as it was saved, is an error. So is one that has no
/// fighter for whom a rule can be read.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct VerifyReplaysRequest {
    /// With none, those of each replay's first fighter, and the one that a witness was saved for.
    pub rules: Vec<String>,
    /// Whom to hold to them. By default that is every agent of a game's recording, and the first
    /// fighter of any other replay.
    pub fighter: Option<String>,
}

/// A rule, and the fighters of one replay that it is for.
struct Demand {
    rule: String,
    seats: Vec<Seat>,
}

/// One replay, loaded.
struct Opened<'a> {
    file: &'a str,
    replay: &'a Replay,
    take: &'a Take,
}

/// What the replays so far have shown.
#[derive(Default)]
struct Findings {
    first_seed: Option<u64>,
    files: Vec<String>,
    rules: IndexMap<String, RuleFindings>,
    errors: Vec<Mishap>,
    provisos: Provisos,
    /// The names of the fighters in the replays that lack the one who was asked for.
    other_fighters: IndexSet<String>,
}

struct RuleFindings {
    report: RuleReport,
    /// The replay and the causes of the report's witness.
    evidence: Option<(Replay, Explanation)>,
}

impl Question for VerifyReplaysRequest {
    type Subject = ReplayFiles;
    type Answer = VerifyAnswer;

    fn ask(&self, files: &ReplayFiles, control: &Control<'_>) -> Result<VerifyAnswer, Diagnostics> {
        let mut findings = Findings::default();
        for (path, done) in files.paths().iter().zip(1..) {
            if control.is_interrupted() {
                return Ok(findings.into_answer(true));
            }
            let file = path.display().to_string();
            let saved = files.open(path)?;
            let checked = saved.take().and_then(|take| {
                self.check(&Opened { file: &file, replay: saved.replay(), take }, &mut findings)
            });
            checked.map_err(|errors| {
                let noted = errors.into_iter().map(|it| it.note(format!("in the replay `{file}`")));
                noted.collect::<Diagnostics>()
            })?;
            control.report(done, files.paths().len() as u64);
        }
        if let Some(name) = self.fighter.as_ref().filter(|_| findings.files.is_empty()) {
            let error = Diagnostic::new(format!("nobody in these replays is called `{name}`"));
            return Err(error.suggest(name, &findings.other_fighters).into());
        }
        Ok(findings.into_answer(false))
    }
}

impl VerifyReplaysRequest {
    fn check(&self, opened: &Opened<'_>, findings: &mut Findings) -> Result<(), Diagnostics> {
        let seats = self.seats(opened);
        let demands = if seats.is_empty() { Vec::new() } else { self.demands(opened, &seats)? };
        let audit = opened.audit(&demands)?;
        let names = &opened.replay.story.fighters;
        match &self.fighter {
            Some(name) if seats.is_empty() => {
                findings.other_fighters.extend(names.iter().cloned());
                findings.caveat(format!("`{}` has no `{name}`, and was passed over.", opened.file));
                return Ok(());
            }
            None if seats.len() < names.len() => findings.caveat(
                "Only the first fighter of a fight on the bench was held to the rules. \
                 `--fighter NAME` names another."
                    .into(),
            ),
            _ => {}
        }
        for (position, demand) in demands.iter().enumerate() {
            let is_asked = |it: &&Judgement| it.rule == position && demand.seats.contains(&it.seat);
            let judgements: Vec<_> = audit.judgements.iter().filter(is_asked).collect();
            findings.add_rule(opened, demand, &judgements)?;
        }
        findings.add_replay(opened);
        Ok(())
    }

    fn seats(&self, opened: &Opened<'_>) -> Vec<Seat> {
        let inputs = &opened.replay.inputs;
        match &self.fighter {
            Some(name) => opened.seat_of(name).into_iter().collect(),
            None if inputs.iter().any(|input| matches!(input, Input::Senses { .. })) => {
                (0..opened.take.duels()[0].brains().len() as u8).map(Seat).collect()
            }
            None => vec![Seat(0)],
        }
    }

    fn demands(&self, opened: &Opened<'_>, seats: &[Seat]) -> Result<Vec<Demand>, Diagnostic> {
        let mut demands: IndexMap<&str, Vec<Seat>> = IndexMap::new();
        for rule in &self.rules {
            demands.insert(rule.trim(), seats.into());
        }
        if self.rules.is_empty() {
            for (rule, seat) in opened.own_rules() {
                if self.fighter.is_none() || seats.contains(&seat) {
                    demands.entry(rule.trim()).or_default().push(seat);
                }
            }
        }
        if demands.is_empty() {
            let error = Diagnostic::new(format!("`{}` has no rules to verify", opened.file));
            return Err(error.help("give one, as in `--rule 'never idle for 3s'`"));
        }
        Ok(demands.into_iter().map(|(rule, seats)| Demand { rule: rule.into(), seats }).collect())
    }
}

impl Opened<'_> {
    fn seat_of(&self, name: &str) -> Option<Seat> {
        let position = self.replay.story.fighters.iter().position(|own| own == name)?;
        Some(Seat(position as u8))
    }

    /// Only a story that has been confirmed is sure to have a name for each seat.
    fn name_of(&self, seat: Seat) -> &str {
        &self.replay.story.fighters[seat.index()]
    }

    /// The rules that the replay brings, each with whom it is about.
    fn own_rules(&self) -> Vec<(&str, Seat)> {
        let written = self.take.duels().iter().flat_map(|duel| &duel.written_rules);
        let mut rules: Vec<_> = written.map(|(rule, _)| (rule.as_str(), Seat(0))).collect();
        if let Some(Breach { rule, fighter, .. }) = &self.replay.breach {
            let seat = fighter.as_ref().and_then(|name| self.seat_of(name));
            rules.push((rule, seat.unwrap_or(Seat(0))));
        }
        rules
    }

    /// Plays the fight again, which must go as it was saved.
    fn audit(&self, demands: &[Demand]) -> Result<Audit, Diagnostics> {
        let seats: Vec<_> = demands.iter().flat_map(|demand| demand.seats.clone()).collect();
        let rules: Vec<_> = demands.iter().map(|demand| demand.rule.clone()).collect();
        let audit = self.take.start().audit(&seats, &rules)?;
        let parting = self.replay.story.divergence(&audit.story).map(|parting| parting.frame);
        let Some(frame) = parting.or(audit.misfits.first().map(Input::frame)) else {
            return Ok(audit);
        };
        let message =
            format!("`{}` no longer plays as it was saved, from frame {}", self.file, frame.0);
        let release = &self.replay.release;
        let help = format!("`duelist replay` shows where; release {release} saved it");
        Err(Diagnostic::new(message).help(help).into())
    }
}

impl Findings {
    fn add_rule(
        &mut self,
        opened: &Opened<'_>,
        Demand { rule, seats }: &Demand,
        judgements: &[&Judgement],
    ) -> Result<(), Diagnostics> {
        if judgements.is_empty() {
            crate::rules::check_typed(&opened.take.duels()[0], seats[0], rule)?;
        }
        for &seat in seats {
            let name = opened.name_of(seat);
            match judgements.iter().find(|it| it.seat == seat) {
                None => self.caveat(format!(
                    "`{name}` was not held to `{rule}`, which names something that it lacks."
                )),
                Some(judgement) if judgement.is_partial => self.caveat(format!(
                    "For a part of `{}`, the brain of `{name}` lacked something that `{rule}` names.",
                    opened.file
                )),
                Some(_) => {}
            }
        }
        let breaches: Vec<_> =
            judgements.iter().filter_map(|it| Some((it.seat, it.breach.as_ref()?))).collect();
        let blank = || RuleFindings { report: RuleReport::for_replays(rule), evidence: None };
        let found = self.rules.entry(rule.clone()).or_insert_with(blank);
        let listed = breaches
            .iter()
            .map(|&(seat, breach)| ReplayBreach::new(opened.file, opened.name_of(seat), breach));
        found.report.count_replay(judgements.iter().map(|it| it.tested).sum(), listed.collect());

        let shortest = found.report.witness.as_ref().map(|witness| witness.breach.frame);
        let earliest = breaches.into_iter().min_by_key(|(_, breach)| breach.frame);
        if let Some((seat, breach)) = earliest
            && shortest.is_none_or(|shortest| breach.frame < shortest)
        {
            let causes = opened.take.start().record(seat, breach.frame)?.why(breach.frame)?;
            let mut replay = opened.replay.clone();
            replay.breach = Some(breach.clone());
            found.report.witness = Some(Witness::in_replay(opened.file, &replay, breach.clone()));
            found.evidence = Some((replay, causes));
        }
        Ok(())
    }

    fn add_replay(&mut self, opened: &Opened<'_>) {
        let story = &opened.replay.story;
        self.first_seed.get_or_insert(story.seed);
        self.files.push(opened.file.into());
        self.provisos.merge(opened.take.duels()[0].provisos());
        for error in &story.errors {
            let cause = |it: &Mishap| (it.fighter.clone(), it.line, it.message.clone());
            if let Some(known) = self.errors.iter_mut().find(|known| cause(known) == cause(error)) {
                known.times = known.times.saturating_add(error.times);
                known.fights += 1;
            } else {
                let mut error = error.clone();
                error.matchup = Some(opened.file.into());
                self.errors.push(error);
            }
        }
    }

    fn caveat(&mut self, caveat: String) {
        if !self.provisos.caveats.contains(&caveat) {
            self.provisos.caveats.push(caveat);
        }
    }

    fn into_answer(self, is_interrupted: bool) -> VerifyAnswer {
        let (reports, evidence): (Vec<_>, Vec<_>) =
            self.rules.into_values().map(|found| (found.report, found.evidence)).unzip();
        let (witnesses, why) = evidence.into_iter().flatten().unzip();
        let seed = self.first_seed.unwrap_or_default();
        let count = self.files.len() as u64;
        let mut verification = Verification::of_replays(seed, count, reports, self.errors);
        verification.interrupted = is_interrupted;
        VerifyAnswer {
            held: verification.held() && !is_interrupted,
            verification,
            replays: self.files,
            saved: Vec::new(),
            witnesses,
            why,
            provisos: self.provisos,
        }
    }
}
