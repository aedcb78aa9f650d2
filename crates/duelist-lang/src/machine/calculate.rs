//! The hot loop: tests, chances and arithmetic.

use duelist_core::{Dice, Note, Point, Site, Trace, Value};

use crate::{
    Program,
    op::{Code, Element, Fork, Op, Operand, Pc, Space, in_sector},
};

/// What operands refer to.
pub(super) struct Reading<'a> {
    pub words: &'a mut [Value],
    pub senses: &'a [Value],
}

/// Runs from `at` up to the first operation that needs more than the words, the senses and a
/// chance. It calls nothing and cannot fail, so its state stays in registers.
#[inline(never)]
pub(super) fn calculate<T: Trace>(
    program: &Program,
    code: &Code,
    mut at: Pc,
    Reading { words, senses }: Reading<'_>,
    dice: &mut impl Dice,
    trace: &mut T,
) -> Pc {
    let ops = code.ops.as_slice();
    loop {
        let (site, point, next) = (code.site(at), Point(at.0), Pc(at.0 + 1));
        let read = |operand: Operand| operand.read(words, senses);
        let mut test = |value, pivot, passed, fork: Fork| {
            if T::DETAILED {
                trace.note(Note::Test { site, point, value, pivot, passed });
            }
            fork.take(passed)
        };
        at = match ops[at.0 as usize] {
            Op::Jump(to) => to,
            Op::IfSense(sense, range, fork) => {
                let value = senses[sense as usize];
                test(value, range.pivot, range.contains(value), fork)
            }
            Op::IfSlot(slot, range, fork) => {
                let value = words[slot.index()];
                test(value, range.pivot, range.contains(value), fork)
            }
            Op::If(compare, left, right, fork) => {
                let (value, pivot) = (read(left), read(right));
                test(value, pivot, compare.holds(value, pivot), fork)
            }
            Op::IfSector { angle, centre, width, fork } => {
                let angle = read(angle);
                test(angle, centre, in_sector(angle, centre, read(width)), fork)
            }
            Op::IfDoing(action, fork) => {
                let layout = &program.layout;
                let doing = layout.queue.head(&words[layout.queue_at..]) == Some(action);
                test(doing.into(), 0, doing, fork)
            }
            Op::FixedChance(odds, fork) => fork.take(roll(site, point, odds, dice, trace)),
            Op::Chance(odds, fork) => fork.take(roll(site, point, read(odds), dice, trace)),
            Op::Set(to, value) => {
                words[to.index()] = read(value);
                next
            }
            Op::Arith(to, op, left, right) => {
                words[to.index()] = op.apply(read(left), read(right));
                next
            }
            Op::Load(to, ref element) => {
                let from = match element.space {
                    Space::Mind => &*words,
                    Space::Senses => senses,
                    Space::Constants => &program.constants,
                };
                let offset = offset(element, read);
                if T::DETAILED && element.space == Space::Senses {
                    trace.note(Note::Sensed { offset: offset as u32 });
                }
                words[to.index()] = from[offset];
                next
            }
            Op::Store(ref element, value) => {
                let (offset, value) = (offset(element, read), read(value));
                words[offset] = value;
                next
            }
            _ => return at,
        };
    }
}

#[inline(always)]
fn roll<T: Trace>(
    site: Site,
    point: Point,
    odds: Value,
    dice: &mut impl Dice,
    trace: &mut T,
) -> bool {
    let passed = dice.chance(site, odds);
    if T::DETAILED {
        trace.note(Note::Chance { site, point, odds, passed });
    }
    passed
}

#[inline(always)]
fn offset(element: &Element, read: impl Fn(Operand) -> Value) -> usize {
    let offsets = element.indices.iter().map(|each| each.offset(read(each.index)));
    (element.base + offsets.sum::<u32>()) as usize
}
