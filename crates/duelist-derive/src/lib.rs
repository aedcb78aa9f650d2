//! The derives of `duelist::game`, which documents them.

mod actions;
mod choice;
mod events;
mod options;
mod senses;

use proc_macro::TokenStream;
use syn::{Data, DeriveInput, Error, Result, Variant, parse_macro_input};

/// Makes each field of a struct a sense.
#[proc_macro_derive(Senses, attributes(duelist))]
pub fn senses(input: TokenStream) -> TokenStream {
    expand(input, senses::derive)
}

/// Makes each variant of an enum an action, and its fields the arguments.
#[proc_macro_derive(Actions, attributes(duelist))]
pub fn actions(input: TokenStream) -> TokenStream {
    expand(input, actions::derive)
}

/// Makes each variant of an enum an event.
#[proc_macro_derive(Events, attributes(duelist))]
pub fn events(input: TokenStream) -> TokenStream {
    expand(input, events::derive)
}

/// Makes an enum without fields a type that brains can use.
#[proc_macro_derive(Choice, attributes(duelist))]
pub fn choice(input: TokenStream) -> TokenStream {
    expand(input, choice::derive)
}

fn expand(
    input: TokenStream,
    derive: fn(&DeriveInput) -> Result<proc_macro2::TokenStream>,
) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    let derived = match input.generics.params.first() {
        Some(param) => Err(Error::new_spanned(param, "what a brain sees cannot be generic")),
        None => derive(&input),
    };
    derived.unwrap_or_else(Error::into_compile_error).into()
}

fn variants(input: &DeriveInput) -> Result<impl Iterator<Item = &Variant>> {
    match &input.data {
        Data::Enum(data) => Ok(data.variants.iter()),
        _ => Err(Error::new_spanned(&input.ident, "this must be an enum")),
    }
}
