//! Arguments, results, rolls and senses as numbers that may be lazy.

use duelist_core::{Note, Site};
use mlua::Value;

use super::Turn;
use crate::{
    assume::Given,
    lazy::{Num, Op, Relation},
    vm::{Call, GoalId, Handle},
};

/// A float roll is the middle of one of this many equal parts of its range. The number has every
/// small factor, so a threshold such as a third or 0.35 falls between two parts and has exact odds.
const FLOAT_FACES: i32 = 1_081_080_000;

/// The ends of a whole roll are kept within this, so that its faces can be counted.
const FARTHEST_FACE: f64 = 1e9;

/// What a method gives a script.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reply {
    Nil,
    Bool(bool),
    Num(Num),
    Handle(Handle),
}

impl From<Reply> for Value {
    fn from(reply: Reply) -> Value {
        match reply {
            Reply::Nil => Value::Nil,
            Reply::Bool(truth) => Value::Boolean(truth),
            Reply::Num(Num::Known(number)) => Value::Number(number),
            Reply::Num(Num::Lazy(term)) => Handle::Lazy(term).into(),
            Reply::Handle(handle) => handle.into(),
        }
    }
}

macro_rules! replies {
    ($($from:ty => $reply:expr,)*) => {$(
        impl From<$from> for Reply {
            fn from(value: $from) -> Reply {
                $reply(value)
            }
        }
    )*};
}

replies! {
    () => |()| Reply::Nil,
    bool => Reply::Bool,
    Num => Reply::Num,
    f64 => |number| Reply::Num(Num::Known(number)),
    GoalId => |goal| Reply::Handle(Handle::Goal(goal)),
}

impl<T: Into<Reply>> From<Option<T>> for Reply {
    fn from(value: Option<T>) -> Reply {
        value.map_or(Reply::Nil, T::into)
    }
}

pub(super) fn plain(value: &Value) -> Option<f64> {
    match *value {
        Value::Number(number) => Some(number),
        Value::Integer(number) => Some(number as f64),
        _ => None,
    }
}

/// A number as Lua's operators take it.
pub(super) fn operand(value: &Value) -> Option<Num> {
    match Handle::of(value) {
        Some(Handle::Lazy(term)) => Some(Num::Lazy(term)),
        _ => plain(value).map(Num::Known),
    }
}

/// A number as the game's methods take it: true is 1, and what is no number is 0.
pub(super) fn parameter(value: &Value) -> Num {
    operand(value).unwrap_or_else(|| match value {
        Value::Boolean(truth) => f64::from(*truth).into(),
        Value::String(text) => text.to_string_lossy().trim().parse().unwrap_or(0.0).into(),
        _ => Num::default(),
    })
}

/// The first and the last face of `GetRandam_Int(low, high)`. The game scales a fraction by
/// `high - low + 1` and cuts the result, so ends that are the wrong way round are left out.
pub(super) fn faces(low: f64, high: f64) -> (i32, i32) {
    let [low, high] = [low, high].map(|end| end.clamp(-FARTHEST_FACE, FARTHEST_FACE) as i32);
    if high >= low - 1 { (low, high.max(low)) } else { (high + 1, low - 1) }
}

impl Turn<'_> {
    pub(super) fn settle(&mut self, num: Num) -> f64 {
        match num {
            Num::Known(number) => number,
            lazy => self.own.terms.settle(lazy, self.dice),
        }
    }

    /// An argument whose exact value matters.
    pub(super) fn settled(&mut self, call: &Call<'_>, at: usize) -> f64 {
        self.settle(parameter(call.arg(at)))
    }

    pub(super) fn apply(&mut self, a: impl Into<Num>, op: Op, b: impl Into<Num>) -> Num {
        self.own.terms.apply(op, a.into(), b.into(), self.dice)
    }

    pub(super) fn holds(
        &mut self,
        a: impl Into<Num>,
        relation: Relation,
        b: impl Into<Num>,
    ) -> bool {
        self.own.terms.holds(a.into(), relation, b.into(), self.dice)
    }

    pub(super) fn at_most(&mut self, a: impl Into<Num>, b: impl Into<Num>) -> bool {
        self.holds(a, Relation::AtMost, b)
    }

    /// An argument as the game keeps it.
    pub(super) fn stored(&mut self, value: &Value) -> Num {
        self.apply(parameter(value), Op::Store, 0.0)
    }

    pub(super) fn sense(&mut self, offset: usize) -> i32 {
        self.trace.note(Note::Sensed { offset: offset as u32 });
        self.view.senses[offset]
    }

    pub(super) fn roll_int(&mut self, call: &Call<'_>) -> Num {
        let (low, high) = faces(self.settled(call, 1), self.settled(call, 2));
        let (site, face) = self.roll(call, low, high);
        if let Num::Known(value) = face {
            self.trace.note(Note::Roll { site, low, high, value: value as i32 });
        }
        face
    }

    pub(super) fn roll_float(&mut self, call: &Call<'_>) -> Num {
        let low = parameter(call.arg(1));
        let high = parameter(call.arg(2));
        let (_, face) = self.roll(call, 0, FLOAT_FACES - 1);
        let middle = self.apply(face, Op::Add, 0.5);
        let share = self.apply(middle, Op::Div, f64::from(FLOAT_FACES));
        let width = self.apply(high, Op::Sub, low);
        let offset = self.apply(share, Op::Mul, width);
        self.apply(offset, Op::Add, low)
    }

    fn roll(&mut self, call: &Call<'_>, low: i32, high: i32) -> (Site, Num) {
        match self.dice.enumerates() {
            true => (Site(0), self.own.terms.roll(Site(0), low, high)),
            false => {
                let site = self.site(call);
                (site, f64::from(self.dice.range(site, low, high)).into())
            }
        }
    }

    /// The value of an assumption, which `--at` overrides.
    pub(super) fn given(&mut self, key: &str) -> Given {
        let staged = self.own.rehearsal.iter().flat_map(|it| &it.answers).rfind(|it| it.0 == key);
        let given = staged.map(|it| &it.1).or(self.setup.assumed.values.get(key));
        given.copied().unwrap_or(Given::Nil)
    }

    /// The same, for one that the script is told.
    pub(super) fn assumed(&mut self, key: &str) -> Result<Reply, String> {
        let reply = match self.given(key) {
            Given::Nil => return Ok(Reply::Nil),
            Given::Error => return Err(format!("attempt to call method '{key}' (a nil value)")),
            Given::Bool(truth) => truth.into(),
            Given::Number(number) => number.into(),
        };
        self.recall(|| key.into(), reply);
        Ok(reply)
    }

    /// The answer of a method that the ring does not work out.
    pub(super) fn assumed_answer(&mut self, name: &str, call: &Call<'_>) -> Result<Reply, String> {
        let reply = self.assumed(name)?;
        self.note_call(name, call, reply != Reply::Nil);
        Ok(match reply {
            Reply::Num(Num::Known(number)) => self.answer_input(name, number).into(),
            Reply::Bool(truth) if self.open_answer(name).is_some() => {
                self.switch(|| name.into(), truth).into()
            }
            reply => reply,
        })
    }

    pub(super) fn assumed_number(&mut self, key: &str) -> f64 {
        match self.assumed(key) {
            Ok(Reply::Num(Num::Known(number))) => number,
            _ => 0.0,
        }
    }

    /// Tells the trace of something that was read and is no sense.
    pub(super) fn recall(&mut self, key: impl FnOnce() -> String, value: impl Into<Reply>) {
        if !self.is_heard {
            return;
        }
        let value = match value.into() {
            Reply::Bool(truth) => truth.to_string(),
            Reply::Num(Num::Known(f64::INFINITY)) => "unlimited".into(),
            Reply::Num(Num::Known(number)) => ((number * 1000.0).round() / 1000.0).to_string(),
            _ => return,
        };
        self.trace.note(Note::Recalled { key: &key(), value: &value });
    }
}
