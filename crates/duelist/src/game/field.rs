//! What the derives are made of. None of it is for use by hand.

use std::marker::PhantomData;

use duelist_core::{EnumId, Index, Member, Schema, Value};

use super::{Choice, Datum};

/// A field of a struct of senses.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a sense",
    note = "a sense is a `Datum` such as `Metres`, a struct that derives `Senses`, or an array of either"
)]
pub trait Field {
    /// How many values it holds.
    const WORDS: usize;

    /// Adds its senses, whose names start with `name`, within the arrays that `indices` pick from.
    fn declare(schema: &mut Schema, name: &str, indices: &[Index]);

    /// Writes its values.
    fn write(&self, pen: &mut Pen<'_>);
}

/// Lays values out as a schema does: each sense has all of its elements together, even if they come
/// from an array of structs.
pub struct Pen<'a> {
    words: &'a mut [Value],
    /// The offset of the next sense.
    offset: usize,
    /// Which element of each sense is being written, and how many there are.
    nth: usize,
    of: usize,
}

impl Pen<'_> {
    /// At the first sense.
    #[inline]
    pub fn new(words: &mut [Value]) -> Pen<'_> {
        Pen { words, offset: 0, nth: 0, of: 1 }
    }
}

impl<T: Datum> Field for T {
    const WORDS: usize = 1;

    fn declare(schema: &mut Schema, name: &str, indices: &[Index]) {
        let ty = T::ty(schema);
        schema.add_sense(name, ty, indices);
    }

    #[inline]
    fn write(&self, pen: &mut Pen<'_>) {
        pen.words[pen.offset + pen.nth] = self.to_value();
        pen.offset += pen.of;
    }
}

impl<T: Field, const N: usize> Field for [T; N] {
    const WORDS: usize = N * T::WORDS;

    fn declare(schema: &mut Schema, name: &str, indices: &[Index]) {
        T::declare(schema, name, &[indices, &[Index::Count(N as u32)]].concat());
    }

    #[inline]
    fn write(&self, pen: &mut Pen<'_>) {
        let Pen { offset, nth, of, .. } = *pen;
        for (at, element) in self.iter().enumerate() {
            pen.offset = offset;
            pen.nth = nth * N + at;
            pen.of = of * N;
            element.write(pen);
        }
        pen.nth = nth;
        pen.of = of;
    }
}

/// Declares an array that is indexed by the enum `E`.
pub fn declare_by<E: Choice, T: Field, const N: usize>(
    _: PhantomData<[T; N]>,
    schema: &mut Schema,
    name: &str,
    indices: &[Index],
) {
    const { assert!(N == E::COUNT as usize, "an array `by` an enum has one element for each variant") };
    let index = Index::Enum(E::declare(schema));
    T::declare(schema, name, &[indices, &[index]].concat());
}

/// Declares an enum, unless that has been done.
pub fn declare_enum(schema: &mut Schema, name: &str, members: Vec<Member>) -> EnumId {
    let Some(at) = schema.enums().iter().position(|known| known.name == name) else {
        return schema.add_enum(name, members);
    };
    assert!(
        schema.enums()[at].members == members,
        "two enums are called `{name}`; give one `#[duelist(rename = \"...\")]`"
    );
    EnumId(at as u32)
}
