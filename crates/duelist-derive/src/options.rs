//! Reads `#[duelist(...)]`.

use heck::ToSnakeCase;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Attribute, Expr, Ident, LitInt, LitStr, Result, Token, Type, ext::IdentExt};

#[derive(Default)]
pub(crate) struct Options {
    pub rename: Option<String>,
    pub default: Option<TokenStream>,
    pub range: Option<Expr>,
    pub by: Option<Type>,
    pub id: Option<u32>,
    pub instant: bool,
    pub moves: bool,
    pub watched: bool,
}

impl Options {
    /// `rename` is allowed everywhere.
    pub(crate) fn of(attributes: &[Attribute], allowed: &[&str]) -> Result<Options> {
        let mut options = Options::default();
        for attribute in attributes.iter().filter(|it| it.path().is_ident("duelist")) {
            attribute.parse_nested_meta(|meta| {
                let key = meta.path.require_ident()?.to_string();
                match key.as_str() {
                    "rename" => options.rename = Some(meta.value()?.parse::<LitStr>()?.value()),
                    key if !allowed.contains(&key) => {
                        let allowed = [allowed, &["rename"]].concat().join("`, `");
                        return Err(meta.error(format!("the options here are `{allowed}`")));
                    }
                    "default" if meta.input.peek(Token![=]) => {
                        options.default = Some(meta.value()?.parse::<Expr>()?.into_token_stream());
                    }
                    "default" => {
                        options.default = Some(quote!(::core::default::Default::default()))
                    }
                    "range" => options.range = Some(meta.value()?.parse()?),
                    "by" => options.by = Some(meta.value()?.parse()?),
                    "id" => options.id = Some(meta.value()?.parse::<LitInt>()?.base10_parse()?),
                    "instant" => options.instant = true,
                    "moves" => options.moves = true,
                    _ => options.watched = true,
                }
                Ok(())
            })?;
        }
        Ok(options)
    }

    /// What a brain calls a field.
    pub(crate) fn name(&self, ident: &Ident) -> String {
        self.rename.clone().unwrap_or_else(|| ident.unraw().to_string())
    }

    /// What a brain calls a variant: `DiveBomb` is `dive_bomb`.
    pub(crate) fn snake_name(&self, ident: &Ident) -> String {
        self.rename.clone().unwrap_or_else(|| ident.unraw().to_string().to_snake_case())
    }

    /// The default, as an `Option<Value>`.
    pub(crate) fn default_value(&self, ty: &Type) -> TokenStream {
        optional(
            self.default.as_ref().map(|it| quote!(<#ty as ::duelist::game::Datum>::to_value(#it))),
        )
    }
}

pub(crate) fn optional(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or(
        quote!(::core::option::Option::None),
        |it| quote!(::core::option::Option::Some(#it)),
    )
}
