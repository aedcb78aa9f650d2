//! Finds a brain's faults without a fight.
//!
//! A walk follows every way through the brain with what is known on it, and errs toward what can
//! happen. It is made twice. With the parameters open, whatever it misses is dead under any
//! settings. With the parameters as they are set, it shows what this fighter may run into.

mod allow;
mod choice;
mod circuit;
mod dead;
mod eval;
mod facts;
mod observers;
mod stmt;
mod values;
mod walk;

use std::{borrow::Cow, collections::HashSet};

use duelist_core::{
    ActionId, EnumId, Finding, Index, Lint, Severity, Sign, StateId, Surroundings, Type, Value,
};

use crate::{Program, machine::fault::endless_transitions, source::Span, tree::Lines};
use allow::Allowances;
pub(crate) use walk::{Parameters, Seen, Spot, Walker};

/// Nobody reads more of one file's findings than this.
const MAX_FINDINGS: usize = 500;

/// Each finding holds the text of its line. The list ends early if that comes to this many bytes.
const MAX_QUOTED_BYTES: usize = 16 << 20;

macro_rules! codes {
    ($($code:ident $name:literal)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        enum Code { $($code),* }

        impl Code {
            const ALL: [Code; [$($name),*].len()] = [$(Code::$code),*];

            fn name(self) -> &'static str {
                match self { $(Code::$code => $name),* }
            }
        }
    };
}

codes! {
    DeadBranch "dead-branch"
    UnreachableState "unreachable-state"
    UnusedAct "unused-act"
    UnusedRoutine "unused-routine"
    ZeroWeights "zero-weights"
    CooldownBypass "cooldown-bypass"
    UnhandledObserver "unhandled-observer"
    UnobservedHandler "unobserved-handler"
    UnappliedEffect "unapplied-effect"
    EndlessTransitions "endless-transitions"
    UnknownAllow "unknown-allow"
    PartlyChecked "partly-checked"
}

/// A finding that may yet be silenced.
struct Remark {
    code: Code,
    span: Span,
    message: Cow<'static, str>,
    help: Cow<'static, str>,
    never: Option<Sign>,
}

impl Remark {
    fn new(
        code: Code,
        span: Span,
        message: impl Into<Cow<'static, str>>,
        help: impl Into<Cow<'static, str>>,
    ) -> Remark {
        Remark { code, span, message: message.into(), help: help.into(), never: None }
    }

    fn finding(self, program: &Program) -> Finding {
        let Remark { code, span, message, help, never } = self;
        let severity = if code == Code::PartlyChecked { Severity::Note } else { Severity::Warning };
        let place = Some(program.source.place(span));
        Finding {
            code: code.name(),
            severity,
            message: message.into(),
            help: help.into(),
            place,
            never,
        }
    }
}

impl Lint for Program {
    fn findings(&self, surroundings: &Surroundings) -> Vec<Finding> {
        let lines = Lines::of(&self.source.text);
        let allowances = Allowances::read(&self.source.text);
        let mut remarks = remarks(self, surroundings, &lines);
        remarks.extend(allowances.slips(&self.source.text));
        remarks.retain(|remark| !allowances.allows(remark.code, lines.at(remark.span.start)));
        remarks.sort_by_key(|remark| remark.span.start);
        remarks.dedup_by(|one, other| one.span == other.span && one.message == other.message);
        let mut findings = Vec::new();
        let mut quoted_bytes = 0;
        for remark in remarks {
            if findings.len() == MAX_FINDINGS || quoted_bytes >= MAX_QUOTED_BYTES {
                let listed = findings.len();
                let message = format!("only the first {listed} findings of a brain are listed");
                let help = "mend them and check again";
                findings.push(
                    Remark::new(Code::PartlyChecked, remark.span, message, help).finding(self),
                );
                break;
            }
            let finding = remark.finding(self);
            quoted_bytes += finding.place.as_ref().map_or(0, |place| place.text.len());
            findings.push(finding);
        }
        findings
    }
}

fn remarks(program: &Program, surroundings: &Surroundings, lines: &Lines) -> Vec<Remark> {
    let as_set = || {
        let mut walker = Walker::new(program, Parameters::AsSet);
        walker.silent = silent_senses(program, surroundings);
        walker
    };
    let ever = Walker::new(program, Parameters::Open).walk(false);
    let mut remarks = dead::dead_code(program, &ever);
    remarks.extend(observers::mismatches(program, &ever, surroundings));
    let was_rough = ever.is_rough;
    drop(ever);
    let now = as_set().walk(false);
    remarks.extend(weightless_picks(program, &now));
    remarks.extend(bypasses(program, &now, lines));
    remarks.extend(idle_cooldowns(program, &now));
    let laps = as_set().endless_laps(&now);
    remarks.extend(laps.values().map(|(site, lap)| endless(program, program.span(*site), lap)));
    remarks.extend((was_rough || now.is_rough).then(|| {
        let message = "this brain has too many ways through its calls to follow each of them";
        let help = "some routines were checked for any arguments, so faults in them may be missed";
        Remark::new(Code::PartlyChecked, Span::default(), message, help)
    }));
    remarks
}

/// The conditions that ask after an effect that nothing applies.
fn silent_senses(program: &Program, surroundings: &Surroundings) -> HashSet<u32> {
    let conditions = program.schema.senses().iter().filter(|sense| sense.ty == Type::Bool);
    let silent = conditions.flat_map(|sense| {
        let absent =
            surroundings.absent.iter().filter(|(of, _)| sense.indices == [Index::Enum(*of)]);
        absent.map(|&(_, member)| sense.offset + member as u32)
    });
    silent.collect()
}

fn weightless_picks(program: &Program, seen: &Seen) -> impl Iterator<Item = Remark> {
    seen.weightless.iter().map(|&site| {
        let message = "every weight of this pick can be 0 at once, and then it does nothing";
        let help = "add an arm that always has weight, or give a cooldown an `else 1`";
        Remark::new(Code::ZeroWeights, program.span(site), message, help)
    })
}

fn bypasses(program: &Program, seen: &Seen, lines: &Lines) -> impl Iterator<Item = Remark> {
    seen.uncooled.iter().filter_map(|(&(site, action), &waited)| {
        let cooldown = seen.cooled.get(&action)?;
        let line = lines.at(program.span(cooldown.site).start);
        let message =
            format!("{} is queued here even while it is cooling", action_name(program, action));
        let name = &program.schema.actions()[action.index()].name;
        let help = match waited {
            None => format!(
                "the cooldown on line {line} holds back only its own arm; test `since({name})` \
                 here, or give this arm a `cooldown ... of {name}` too"
            ),
            // A floor below 0 comes from a bound that is not known, and that may be long enough.
            Some(waited) if (0..cooldown.length).contains(&waited) => format!(
                "the cooldown on line {line} lasts {}, but the tests of `since({name})` on the way \
                 here wait less",
                program.schema.show(Type::Time, cooldown.length)
            ),
            Some(_) => return None,
        };
        Some(Remark::new(Code::CooldownBypass, program.span(site), message, help))
    })
}

fn idle_cooldowns(program: &Program, seen: &Seen) -> impl Iterator<Item = Remark> {
    seen.cooldowns.iter().filter(|(_, matters)| !**matters).map(|(&site, _)| {
        let message = "this cooldown does nothing: its arm stands alone, and wins with any weight";
        let help = "give the pick another arm to draw while this one is cooling";
        Remark::new(Code::CooldownBypass, program.span(site), message, help)
    })
}

fn endless(program: &Program, span: Span, lap: &[StateId]) -> Remark {
    let names = lap.iter().chain(&lap[..1]).map(|state| program.states[state.index()].as_str());
    let fault = endless_transitions(&names.collect::<Vec<_>>(), None);
    let message = format!("these rules can all hold at once, making {fault}");
    Remark::new(Code::EndlessTransitions, span, message, fault.help().to_owned())
}

/// `` `roar` (3006) ``
fn member_name(program: &Program, of: EnumId, member: Value) -> String {
    let member = &program.schema.enums()[of.index()].members[member as usize];
    format!(
        "`{}`{}",
        member.name,
        member.distinct_id().map_or(String::new(), |id| format!(" ({id})"))
    )
}

fn action_name(program: &Program, action: ActionId) -> String {
    let schema = &program.schema;
    let as_move = schema.moves().and_then(|(of, first)| {
        let at = action.0.checked_sub(first.0)?;
        (at < schema.extent(Index::Enum(of))).then(|| member_name(program, of, at as Value))
    });
    as_move.unwrap_or_else(|| format!("`{}`", schema.actions()[action.index()].name))
}
