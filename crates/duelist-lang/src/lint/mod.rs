//! Finds a brain's faults without a fight.
//!
//! Everything here rests on the symbolic executor, and errs toward what can happen.
//!
//! - A `scan` runs each block on its own, with any variables. With the parameters open, whatever it
//!   misses is dead under any settings. With them as they are set, it shows what this fighter may
//!   run into.
//! - `minds` finds which variables can go together from turn to turn. That clears some of the scan's
//!   suspects, and shows the faults that take several turns.

mod allow;
mod attacks;
mod cooldowns;
mod dead;
mod laps;
mod minds;
mod observers;
mod phases;
mod picks;
mod ranges;
mod scan;
mod space;
mod starved;

use std::borrow::Cow;

use duelist_core::{ActionId, EnumId, Finding, Index, Lint, Severity, Sign, Surroundings, Value};

use crate::{Program, source::Span, tree::Lines};
use allow::Allowances;
use minds::Minds;
use scan::{Purpose, scan};
pub(crate) use scan::{Seen, Spot, outline};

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
    CooldownRepeat "cooldown-repeat"
    OutOfRange "out-of-range"
    NeverAttacks "never-attacks"
    StarvedRule "starved-rule"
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

fn remarks(program: &Program, around: &Surroundings, lines: &Lines) -> Vec<Remark> {
    let (ever, mut space) = scan(program, Purpose::DeadCode);
    let mut remarks = dead::dead_code(program, &ever);
    remarks.extend(observers::mismatches(program, &ever, around));
    remarks.extend(ranges::decided_tests(&ever, &mut space, around));
    // A large brain needs the memory for the next scan.
    drop(space);
    let mut is_rough = ever.is_rough;
    let mut live = ever.into_signs();
    live.retain(|sign| matches!(sign, Sign::Taken(_)));
    live.shrink_to_fit();

    let (now, mut space) = scan(program, Purpose::Faults(around));
    let bypasses = now.cooldowns.bypasses(&mut space);
    drop(space);
    remarks.extend(now.cooldowns.remarks(program, lines));

    let mut minds = Minds::new(program, around, &now);
    remarks.extend(cooldowns::confirmed(&bypasses, &mut minds, lines));
    remarks.extend(picks::weightless(program, &now, &mut minds));
    let (laps, has_all_laps) = laps::endless_laps(&now, &mut minds);
    remarks.extend(laps);
    let are_minds_exact = minds.are_exact();
    if are_minds_exact {
        remarks.extend(attacks::dead_ends(&mut minds, around));
        // This comes last, since it may presume things of the senses that no other finding should.
        remarks.extend(starved::starved(&mut minds, &live, &now, around, lines));
    }

    is_rough |= now.is_rough;
    if is_rough {
        let message = "this brain has too many ways through its calls to follow each of them";
        let help = "some routines were checked for any arguments, so faults in them may be missed";
        remarks.push(Remark::new(Code::PartlyChecked, Span::default(), message, help));
    } else if !are_minds_exact || !has_all_laps {
        let message = "this brain has too many ways through its states to follow each of them";
        let help = "its blocks were checked one by one, so faults that take several may be missed";
        remarks.push(Remark::new(Code::PartlyChecked, Span::default(), message, help));
    }
    remarks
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
