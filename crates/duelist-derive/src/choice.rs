//! `#[derive(Choice)]`

use proc_macro2::TokenStream;
use quote::quote;
use syn::{DeriveInput, Error, Result, Variant};

use crate::{
    options::{Options, optional},
    variants,
};

pub(crate) fn derive(input: &DeriveInput) -> Result<TokenStream> {
    let ty = &input.ident;
    let name = Options::of(&input.attrs, &[])?.name(&input.ident);
    let members = variants(input)?.map(member).collect::<Result<Vec<_>>>()?;
    let idents = Vec::from_iter(variants(input)?.map(|variant| &variant.ident));
    let first = idents.first().ok_or_else(|| Error::new_spanned(ty, "a choice needs a variant"))?;
    let count = idents.len() as u32;
    let values = Vec::from_iter(0..idents.len() as i32);
    Ok(quote! {
        impl ::duelist::game::Choice for #ty {
            const COUNT: u32 = #count;

            fn declare(schema: &mut ::duelist::schema::Schema) -> ::duelist::schema::EnumId {
                ::duelist::game::declare_enum(schema, #name, ::std::vec![#(#members),*])
            }
        }

        impl ::duelist::game::Datum for #ty {
            fn ty(schema: &mut ::duelist::schema::Schema) -> ::duelist::schema::Type {
                ::duelist::schema::Type::Enum(<Self as ::duelist::game::Choice>::declare(schema))
            }

            #[inline]
            fn to_value(self) -> ::duelist::schema::Value {
                match self { #(Self::#idents => #values,)* }
            }

            #[inline]
            fn from_value(value: ::duelist::schema::Value) -> Self {
                match value { #(#values => Self::#idents,)* _ => Self::#first }
            }
        }
    })
}

fn member(Variant { attrs, ident, fields, .. }: &Variant) -> Result<TokenStream> {
    if !fields.is_empty() {
        return Err(Error::new_spanned(fields, "the variants of a choice have no fields"));
    }
    let options = Options::of(attrs, &["id"])?;
    let name = options.snake_name(ident);
    let id = optional(options.id);
    Ok(quote!(::duelist::schema::Member::new(#name, #id)))
}
