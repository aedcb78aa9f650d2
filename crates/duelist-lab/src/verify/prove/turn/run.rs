//! Runs the executor for a query, and splits the result into cases.

use duelist_core::{EventId, Value};
use duelist_lang::symbolic::{
    Executor, Facts, OpenMind, OpenTurn, Term, ValueSet, Wanted, each_case,
};

use super::{
    Heard, Occasion, Outcome, Query, Turns, gather::Gathered, inputs::Source, read::Reader, slice,
};
use crate::verify::{
    prove::{search::GaveUp, state::Hearing},
    rule::Signal,
};

/// One step of the brain, on terms.
pub(super) struct Run<'a> {
    pub query: &'a Query,
    pub senses: &'a [Term],
    pub before: &'a OpenMind,
    pub turn: OpenTurn,
    /// The step happens only if this holds.
    pub happens: Term,
    /// Whether the claim's condition holds afterwards.
    pub condition: Term,
    /// Its event, and the term for what that carries.
    pub event: Option<(Heard, Term)>,
}

impl Turns<'_> {
    pub(super) fn work_out(&mut self, query: &Query) -> Result<Vec<Outcome>, GaveUp> {
        let senses = self.unknowns.senses(self.model, query);
        let before = self.unknowns.mind(self.model, query);
        let mut gathered = Gathered::default();
        let program = self.model.fighter.program;
        let mut executor = Executor::new(program, &mut self.unknowns.terms, &senses, &before);
        match query.occasion {
            Occasion::Enter => executor.begin(true),
            Occasion::Decide { is_committed: true, .. } => executor.run_frames(),
            Occasion::Decide { is_committed: false, .. } => executor.decide(),
            Occasion::Hear { .. } => {}
        }
        let turn = executor.finish();
        let mut run = Run {
            query,
            senses: &senses,
            before: &before,
            turn,
            happens: Term::TRUE,
            condition: Term::TRUE,
            event: None,
        };
        if let Occasion::Hear { hearing, inbox } = &query.occasion {
            self.hear(&run, hearing, inbox, &mut gathered)?;
        } else {
            if let Some(condition) = self.model.condition {
                let holds = condition.term(&mut self.unknowns.terms, &senses, &run.turn.mind);
                run.condition = holds.ok_or(GaveUp::TooLarge)?;
            }
            self.split(run, &mut gathered)?;
        }
        Ok(gathered.into_outcomes(self.model))
    }

    /// Gathers what each event that can come next may lead to. `idle` is a step that does nothing.
    fn hear(
        &mut self,
        idle: &Run<'_>,
        hearing: &Hearing,
        inbox: &[(EventId, Value)],
        gathered: &mut Gathered,
    ) -> Result<(), GaveUp> {
        let fighter = self.model.fighter;
        for &(event, value) in inbox {
            let heard = Heard { event, value: Some(value), handler: None, is_cue: false };
            self.offer(idle, hearing, heard, &ValueSet::only(value), gathered)?;
        }
        for (event, kind) in (0..).map(EventId).zip(fighter.schema().events()) {
            let mut values = kind.carries.map_or(ValueSet::only(0), |ty| fighter.values_of(ty));
            let tells_of = |&&effect: &&usize| {
                let rules = &fighter.rules.effects[effect];
                rules.arrived == event || rules.ended == event
            };
            let kept = self.model.effects.iter().filter(tells_of);
            let pulses = self.model.pulses.iter();
            let kept = kept.chain(pulses.filter(|&&it| fighter.rules.effects[it].arrived == event));
            values = values.without(&kept.map(|&effect| effect as Value).collect());
            if !values.is_empty() && !hearing.heard.contains(&event) {
                let heard = Heard { event, value: None, handler: None, is_cue: false };
                self.offer(idle, hearing, heard, &values, gathered)?;
            }
        }
        Ok(())
    }

    /// Gathers the steps in which one handler takes an event that those before it have declined, and
    /// the step in which all decline it.
    fn offer(
        &mut self,
        idle: &Run<'_>,
        hearing: &Hearing,
        heard: Heard,
        values: &ValueSet,
        gathered: &mut Gathered,
    ) -> Result<(), GaveUp> {
        let model = self.model;
        let program = model.fighter.program;
        let carried = self.unknowns.open(Source::Carried, values);
        let fits = |wanted: &Wanted| {
            wanted.event.is_none_or(|event| event == heard.event)
                && wanted.value.is_none_or(|value| values.contains(value))
        };
        let mut is_left = Term::TRUE;
        for (handler, wanted) in program.wanted_events(hearing.state).iter().enumerate() {
            if !fits(wanted) {
                continue;
            }
            if !hearing.is_over && hearing.last.is_none_or(|last| last <= handler) {
                let terms = &mut self.unknowns.terms;
                let mut executor = Executor::new(program, terms, idle.senses, idle.before);
                let takes = executor.offer_to(hearing.state, handler, heard.event, carried);
                let turn = executor.finish();
                let happens = terms.and(takes, is_left);
                let event = Some((Heard { handler: Some(handler), ..heard }, carried));
                self.split(Run { turn, happens, event, ..*idle }, gathered)?;
            }
            let is_unchanged = hearing.last.is_none_or(|last| last < handler);
            let mind = self.unknowns.earlier_mind(model, idle.before, handler, is_unchanged);
            let terms = &mut self.unknowns.terms;
            let round = handler as u64 + 1;
            let mut executor = Executor::new(program, terms, idle.senses, &mind).in_round(round);
            let took = executor.offer_to(hearing.state, handler, heard.event, carried);
            if !executor.finish().is_complete {
                return Err(GaveUp::TooLarge);
            }
            let declined = terms.not(took);
            is_left = terms.and(is_left, declined);
        }
        let may_be_cue =
            matches!(model.claim.cue(), Some(Signal::Heard(id, _)) if id == heard.event);
        if heard.value.is_some() || may_be_cue {
            let turn = idle.turn.clone();
            let event = Some((heard, carried));
            self.split(Run { turn, happens: is_left, event, ..*idle }, gathered)?;
        }
        Ok(())
    }

    fn split(&mut self, mut run: Run<'_>, gathered: &mut Gathered) -> Result<(), GaveUp> {
        if !run.turn.is_complete {
            return Err(GaveUp::TooLarge);
        }
        if run.happens == Term::FALSE {
            return Ok(());
        }
        let terms = &mut self.unknowns.terms;
        slice::lists(terms, self.model, &mut run.turn);
        let mut reader = Reader {
            model: self.model,
            run: &run,
            sources: &self.unknowns.sources,
            widenings: &mut self.widenings,
            inputs: Vec::new(),
        };
        let split = each_case(terms, &mut Facts::default(), &mut self.cases_left, |case| {
            if let Some(change) = reader.change(case) {
                gathered.add(change, reader.conditions(case), || reader.example(case));
            }
        });
        split.map_err(|_| GaveUp::OutOfBudget)
    }
}
