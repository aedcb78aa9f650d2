//! `#[derive(Events)]`

use proc_macro2::TokenStream;
use quote::quote;
use syn::{DeriveInput, Error, Field, Result, Variant};

use crate::{options::Options, variants};

pub(crate) fn derive(input: &DeriveInput) -> Result<TokenStream> {
    let all = variants(input)?.zip(0..).map(|(variant, id)| event(variant, id));
    let (declarations, arms): (Vec<_>, Vec<_>) = all.collect::<Result<_>>()?;
    let name = &input.ident;
    Ok(quote! {
        impl ::duelist::game::Events for #name {
            fn declare(schema: &mut ::duelist::schema::Schema) {
                #(#declarations)*
            }

            #[inline]
            fn into_event(self) -> ::duelist::schema::Event {
                match self { #(#arms)* }
            }
        }
    })
}

/// Its declaration, and its arm of the match.
fn event(
    variant @ Variant { ident, fields, .. }: &Variant,
    id: u32,
) -> Result<(TokenStream, TokenStream)> {
    let options = Options::of(&variant.attrs, &["watched"])?;
    let name = options.snake_name(ident);
    let event = |value| quote!(::duelist::schema::Event { id: ::duelist::schema::EventId(#id), value: #value });
    match &Vec::from_iter(fields.members().zip(fields))[..] {
        [] if options.watched => {
            Err(Error::new_spanned(ident, "a watched event carries a member of an enum"))
        }
        [] => {
            let event = event(quote!(0));
            Ok((
                quote!(schema.add_event(#name, ::core::option::Option::None);),
                quote!(Self::#ident {} => #event,),
            ))
        }
        [(member, Field { ty, .. })] => {
            let declaration = match options.watched {
                true => quote! {
                    let of = <#ty as ::duelist::game::Choice>::declare(schema);
                    schema.add_watched_event(#name, of);
                },
                false => quote! {
                    let ty = <#ty as ::duelist::game::Datum>::ty(schema);
                    schema.add_event(#name, ::core::option::Option::Some(ty));
                },
            };
            let event = event(quote!(::duelist::game::Datum::to_value(carried)));
            Ok((declaration, quote!(Self::#ident { #member: carried } => #event,)))
        }
        _ => Err(Error::new_spanned(ident, "an event carries at most one value")),
    }
}
