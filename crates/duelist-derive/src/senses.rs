//! `#[derive(Senses)]`

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::{Data, DeriveInput, Error, Field, Fields, Ident, Result, Type, spanned::Spanned};

use crate::options::{Options, optional};

pub(crate) fn derive(input: &DeriveInput) -> Result<TokenStream> {
    let name = &input.ident;
    let fields = match &input.data {
        Data::Struct(data) if !matches!(data.fields, Fields::Unnamed(_)) => &data.fields,
        _ => return Err(Error::new_spanned(name, "senses are the named fields of a struct")),
    };
    let named = || fields.iter().filter_map(|field| Some((field.ident.as_ref()?, field)));
    let declarations =
        named().map(|(ident, field)| declaration(ident, field)).collect::<Result<Vec<_>>>()?;
    let (idents, types): (Vec<_>, Vec<_>) =
        named().map(|(ident, field)| (ident, &field.ty)).unzip();
    Ok(quote! {
        impl ::duelist::game::Field for #name {
            const WORDS: usize = 0 #(+ <#types as ::duelist::game::Field>::WORDS)*;

            fn declare(schema: &mut ::duelist::schema::Schema, name: &str, indices: &[::duelist::schema::Index]) {
                let dot = if name.is_empty() { "" } else { "." };
                #(#declarations)*
            }

            #[inline]
            fn write(&self, pen: &mut ::duelist::game::Pen<'_>) {
                #(::duelist::game::Field::write(&self.#idents, pen);)*
            }
        }

        impl ::duelist::game::Senses for #name {
            fn declare(schema: &mut ::duelist::schema::Schema) {
                <Self as ::duelist::game::Field>::declare(schema, "", &[]);
            }

            #[inline]
            fn with_words<R>(&self, read: impl FnOnce(&[::duelist::schema::Value]) -> R) -> R {
                let mut words = [0; <#name as ::duelist::game::Field>::WORDS];
                ::duelist::game::Field::write(self, &mut ::duelist::game::Pen::new(&mut words));
                read(&words)
            }
        }
    })
}

fn declaration(ident: &Ident, Field { attrs, ty, .. }: &Field) -> Result<TokenStream> {
    let options = Options::of(attrs, &["by", "default", "range"])?;
    let name = options.name(ident);
    let name = quote!(&::std::format!("{name}{dot}{}", #name));
    let declared = match &options.by {
        None => quote!(<#ty as ::duelist::game::Field>::declare(schema, #name, indices);),
        Some(by) => quote_spanned! {ty.span()=>
            ::duelist::game::declare_by::<#by, _, _>(::core::marker::PhantomData::<#ty>, schema, #name, indices);
        },
    };
    if options.default.is_none() && options.range.is_none() {
        return Ok(declared);
    }
    let element = innermost(ty);
    let range = optional(options.range.as_ref().map(|range| {
        quote!({
            let (low, high) = ::core::ops::RangeInclusive::into_inner(#range);
            let value = <#element as ::duelist::game::Datum>::to_value;
            (value(low), value(high))
        })
    }));
    let default = options.default_value(element);
    Ok(quote! {
        #declared
        schema.describe_sense(::core::option::Option::unwrap_or(#default, 0), #range);
    })
}

fn innermost(ty: &Type) -> &Type {
    if let Type::Array(array) = ty { innermost(&array.elem) } else { ty }
}
