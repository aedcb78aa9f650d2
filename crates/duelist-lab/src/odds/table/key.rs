//! The things that a decision table ranges over.

use duelist_core::{Quantity, Schema, Type, Value};
use duelist_lang::symbolic::{ValueSet, roundness, show_value};

/// One thing that a table ranges over.
#[derive(Clone, Debug)]
pub(in crate::odds) struct Key {
    /// As `--at` takes it. For a calculation or a comparison, its text.
    pub name: String,
    pub kind: KeyKind,
    /// Every value that it can have.
    pub domain: ValueSet,
    /// Its value in the common case.
    pub usual: Value,
    /// It tells the phase of a fight, as the state does, and so heads every row that it bears on.
    pub is_phase: bool,
    /// For a quantity that is an axis of the map, the stretch to draw.
    pub span: Option<(Value, Value)>,
    /// Its position among the axes that the world lays out.
    pub layout: Option<usize>,
}

#[derive(Clone, Debug)]
pub(in crate::odds) enum KeyKind {
    /// True or false.
    Switch,
    /// A state or a member of an enum, with the name of each.
    Choice(Vec<String>),
    Quantity(Scale),
    /// The time since a move was last used. The greatest value means never.
    Clock(Scale),
    /// -1, 0 or 1, as the first of two calculations is below, at or above the second.
    Order([String; 2]),
    /// The position of the highest of these scores, and of equals the first.
    Highest(Vec<String>),
}

/// How a quantity is written.
#[derive(Clone, Copy, Debug)]
pub(in crate::odds) enum Scale {
    /// As a brain writes it, in a world with this many frames a second.
    Typed(Type, u32),
    /// In thousandths of this unit, as a script's timers and numbers are counted.
    Thousandths(&'static str),
}

impl Key {
    pub(in crate::odds) fn new(name: String, kind: KeyKind, domain: ValueSet, usual: Value) -> Key {
        Key { name, kind, domain, usual, is_phase: false, span: None, layout: None }
    }

    pub(in crate::odds) fn scale(&self) -> Option<Scale> {
        match self.kind {
            KeyKind::Quantity(scale) | KeyKind::Clock(scale) => Some(scale),
            _ => None,
        }
    }

    pub(super) fn is_clock(&self) -> bool {
        matches!(self.kind, KeyKind::Clock(_))
    }

    /// Whether it is a clock, and `values` say no more than that its cooldown is over.
    pub(super) fn is_clock_run_out(&self, values: &ValueSet) -> bool {
        self.is_clock() && values.runs().len() == 1 && values.contains(self.usual)
    }

    /// A condition, a choice or a share of health marks a phase, if the brain asks about it first.
    pub(super) fn may_head_a_group(&self) -> bool {
        matches!(
            self.kind,
            KeyKind::Switch
                | KeyKind::Choice(_)
                | KeyKind::Highest(_)
                | KeyKind::Quantity(Scale::Typed(Type::Percent, _))
        )
    }

    /// Whether its rows go from its least value to its greatest, and not from the usual one.
    pub(super) fn is_spread_out(&self) -> bool {
        self.layout.is_some() || matches!(self.kind, KeyKind::Order(_))
    }
}

impl KeyKind {
    /// The kind of a value of this type.
    pub(in crate::odds) fn of(schema: &Schema, ty: Type) -> KeyKind {
        match ty {
            Type::Bool => KeyKind::Switch,
            Type::Enum(_) => KeyKind::Choice(schema.choices(ty)),
            _ => KeyKind::Quantity(Scale::Typed(ty, schema.tick_rate())),
        }
    }
}

impl Scale {
    fn quantity(self, value: Value) -> Option<Quantity> {
        match self {
            Scale::Typed(ty, _) => Quantity::of(ty, value),
            Scale::Thousandths(_) => Quantity::of(Type::Number, value),
        }
    }

    /// The value in the scale's [unit](Scale::unit).
    pub(super) fn number(self, value: Value) -> f64 {
        self.quantity(value).map_or(value.into(), Quantity::number)
    }

    pub(super) fn unit(self) -> String {
        match self {
            Scale::Typed(..) => {
                let unit = self.quantity(0).and_then(|zero| zero.unit);
                unit.map(|unit| unit.to_string()).unwrap_or_default()
            }
            Scale::Thousandths(unit) => unit.into(),
        }
    }

    /// The value with its unit, as `--at` and a brain take it.
    pub(in crate::odds) fn show(self, value: Value) -> String {
        match self {
            Scale::Typed(ty, tick_rate) => show_value(ty, value, tick_rate),
            Scale::Thousandths(unit) => show_value(Type::Number, value, 1) + unit,
        }
    }

    /// The higher, the likelier that a person wrote the value.
    pub(in crate::odds) fn roundness(self, value: Value) -> usize {
        match self {
            Scale::Typed(ty, tick_rate) => roundness(ty, value, tick_rate),
            Scale::Thousandths(_) => roundness(Type::Number, value, 1),
        }
    }
}
