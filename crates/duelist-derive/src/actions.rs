//! `#[derive(Actions)]`

use proc_macro2::TokenStream;
use quote::quote;
use syn::{DeriveInput, Error, Field, Result, Variant};

use crate::{options::Options, variants};

/// As in `duelist::schema::MAX_ARGS`.
const MAX_ARGS: usize = 6;

/// One variant's part of each method.
struct Action {
    /// How many ids it takes up: one, or one for each move.
    count: TokenStream,
    declaration: TokenStream,
    /// From `goal`, whose id is the `nth` of the variant's.
    decoded: TokenStream,
    /// The pattern that matches it, and which of its ids it then is.
    pattern: TokenStream,
    nth: TokenStream,
    is_moves: bool,
}

pub(crate) fn derive(input: &DeriveInput) -> Result<TokenStream> {
    let name = &input.ident;
    let all = variants(input)?.map(action).collect::<Result<Vec<_>>>()?;
    if all.iter().filter(|action| action.is_moves).count() > 1 {
        return Err(Error::new_spanned(name, "only one variant can be `moves`"));
    }
    let first = |at: usize| {
        let before = all[..at].iter().map(|action| &action.count);
        quote!((0 #(+ #before)*))
    };
    let declarations = all.iter().map(|action| &action.declaration);
    let decodings = all.iter().enumerate().map(|(at, Action { count, decoded, .. })| {
        let first = first(at);
        quote! {
            let nth = goal.action.0.wrapping_sub(#first);
            if nth < #count {
                return #decoded;
            }
        }
    });
    let ids = all.iter().enumerate().map(|(at, Action { pattern, nth, .. })| {
        let first = first(at);
        quote!(#pattern => ::duelist::schema::ActionId(#first + #nth),)
    });
    Ok(quote! {
        impl ::duelist::game::Actions for #name {
            fn id(&self) -> ::duelist::schema::ActionId {
                match *self { #(#ids)* }
            }

            fn declare(schema: &mut ::duelist::schema::Schema) {
                #(#declarations)*
            }

            #[inline]
            fn from_goal(goal: ::duelist::schema::Goal) -> Self {
                #(#decodings)*
                ::core::unreachable!("a brain orders only the actions that it was compiled against")
            }
        }
    })
}

fn action(variant @ Variant { ident, fields, .. }: &Variant) -> Result<Action> {
    let options = Options::of(&variant.attrs, &["instant", "moves"])?;
    let mut fields = fields.members().zip(fields);
    let which = options.moves.then(|| fields.next()).flatten();
    let fields = Vec::from_iter(fields);
    if options.moves && (which.is_none() || options.instant) {
        let message = "`moves` are goals, and the variant's first field is the enum of them";
        return Err(Error::new_spanned(ident, message));
    } else if fields.len() > MAX_ARGS {
        return Err(Error::new_spanned(
            ident,
            format!("an action takes at most {MAX_ARGS} arguments"),
        ));
    } else if fields.len() > 1 && fields[0].1.ident.is_none() {
        return Err(Error::new_spanned(ident, "name these fields: brains pass arguments by name"));
    }
    let params = fields.iter().map(|(_, field)| param(field)).collect::<Result<Vec<_>>>()?;
    let params = quote!(let params = [#(#params),*];);
    let args = fields.iter().enumerate().map(
        |(at, (member, _))| quote!(#member: ::duelist::game::Datum::from_value(goal.args[#at])),
    );
    let Some((member, Field { ty, .. })) = which else {
        let name = options.snake_name(ident);
        let add = if options.instant { quote!(add_instant) } else { quote!(add_goal) };
        return Ok(Action {
            count: quote!(1),
            declaration: quote!(#params schema.#add(#name, &params);),
            decoded: quote!(Self::#ident { #(#args),* }),
            pattern: quote!(Self::#ident { .. }),
            nth: quote!(0),
            is_moves: false,
        });
    };
    Ok(Action {
        count: quote!(<#ty as ::duelist::game::Choice>::COUNT),
        declaration: quote! {
            let moves = <#ty as ::duelist::game::Choice>::declare(schema);
            #params
            schema.add_moves(moves, &params);
        },
        decoded: quote! {
            Self::#ident { #member: ::duelist::game::Datum::from_value(nth as ::duelist::schema::Value), #(#args),* }
        },
        pattern: quote!(Self::#ident { #member: which, .. }),
        nth: quote!(::duelist::game::Datum::to_value(which) as u32),
        is_moves: true,
    })
}

fn param(Field { attrs, ident, ty, .. }: &Field) -> Result<TokenStream> {
    let options = Options::of(attrs, &["default"])?;
    let unnamed = || options.rename.clone().unwrap_or("value".into());
    let name = ident.as_ref().map_or_else(unnamed, |ident| options.name(ident));
    let default = options.default_value(ty);
    Ok(quote! {
        ::duelist::schema::Param::new(#name, <#ty as ::duelist::game::Datum>::ty(schema), #default)
    })
}
