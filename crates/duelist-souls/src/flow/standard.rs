//! The global functions that are not written in Lua.

use super::{
    interval::Interval,
    machine::Machine,
    value::{Atom, Value, Values},
};
use crate::syntax::BinaryOp;

impl<'a> Machine<'a> {
    /// The functions of `math`, `table` and `string` go by their own names.
    pub(super) fn standard(&mut self, name: &'a str, args: &Values<'a>) -> Values<'a> {
        let first = args.get(0);
        let iterator =
            |name| Values { known: vec![Atom::Named(name).into(), args.get(0)], is_open: true };
        Values::from(match name {
            "RegisterTableGoal" => self.register_table(first),
            "REGISTER_GOAL" => self.register_prefix(first, &args.get(1)),
            "DrawSlot" => self.draw(args),
            "IsCooling" => self.is_cooling(args),
            "ipairs" => return iterator("ipairs"),
            "pairs" => return iterator("next"),
            "getn" => self.size(&first),
            "insert" => self.insert(args),
            "random" if !args.is_open => self.random(args),
            "floor" => self.rounded(&first, f64::floor),
            "ceil" => self.rounded(&first, f64::ceil),
            "min" | "max" => self.any_among(args),
            "assert" => return args.clone(),
            "type" | "print" | "tostring" | "next" | "unpack" | "error" => return Values::UNKNOWN,
            _ => {
                args.known.iter().for_each(|arg| self.escape(arg));
                return Values::UNKNOWN;
            }
        })
    }

    fn random(&mut self, args: &Values<'a>) -> Value<'a> {
        let (known, whole) = match &args.known[..] {
            [] => ([0.0, 1.0].map(Value::number), false),
            [high] => ([Value::number(1.0), high.clone()], true),
            [low, high, ..] => ([low.clone(), high.clone()], true),
        };
        self.roll(&Values { known: known.into(), is_open: false }, whole)
    }

    fn insert(&mut self, args: &Values<'a>) -> Value<'a> {
        let table = args.get(0);
        let size = self.size(&table).apply(BinaryOp::Add, &Value::number(1.0));
        // Any other size comes with a write to an unknown key, which makes the whole table vague.
        if let Some(id) = table.as_table().filter(|_| size != Value::ANY_NUMBER) {
            self.store.set(self.size_cell(id), size.clone());
        }
        let (key, item) = match args.known.len() {
            2 => (size, args.get(1)),
            _ => {
                let shifted = self.index(&table, &Value::UNKNOWN);
                (Value::UNKNOWN, self.store.either(&shifted, &args.get(2)))
            }
        };
        self.note_blind_write(&table);
        self.put(&table, &key, item);
        Value::NIL
    }

    fn rounded(&self, value: &Value<'a>, round: fn(f64) -> f64) -> Value<'a> {
        let round = |it: Interval| Interval::new(round(it.low), round(it.high), true);
        let rounded: Value =
            self.store.plain(value).intervals().flat_map(round).map(Atom::Number).collect();
        if rounded.is_never() { Value::ANY_NUMBER } else { rounded }
    }

    fn any_among(&self, args: &Values<'a>) -> Value<'a> {
        let rest =
            if args.is_open || args.known.is_empty() { Value::ANY_NUMBER } else { Value::Never };
        args.known.iter().fold(rest, |sum, arg| sum.with(self.store.plain(arg)))
    }
}
