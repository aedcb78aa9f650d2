//! Reads a `.schema` file, which is what a `Schema` displays as.

use std::collections::{HashMap, HashSet};

use duelist_core::{EnumId, Index, MAX_ARGS, Member, Param, Schema, Type, Value};
use smol_str::{SmolStr, ToSmolStr};

use super::{
    ast::Name,
    balance,
    parser::{Parsed, Parser},
    token,
};
use crate::{
    Diagnostic, Diagnostics,
    schema_check::{Flaw, MAX_COUNT, MAX_MOVE_NAMES, MAX_TICK_RATE, has_room},
    source::{Source, Span},
};

const DECLARATIONS: [&str; 6] = ["enum", "sense", "goal", "instant", "moves", "event"];

/// Reads the text of a `.schema` file. Errors call it `file`.
pub fn parse_schema(file: &str, text: &str) -> Result<Schema, Diagnostics> {
    let source = Source::new(file, text)?;
    let tokens = token::scan(&source)?;
    balance::check(&source, &tokens)?;
    let mut parser = Parser::new(&source, tokens);
    let schema = heading(&mut parser).map_err(|error| {
        error.help("a schema starts with two lines, such as `world cave` and `tick_rate 60`")
    })?;
    let mut reader = Reader { schema, enums: HashMap::new(), taken: HashSet::new() };
    while !parser.at_end() {
        parser.line(";", |parser| reader.declaration(parser));
    }
    parser.errors.or(reader.schema)
}

fn heading(parser: &mut Parser<'_>) -> Parsed<Schema> {
    parser.expect("world")?;
    let world = parser.name("the world's name")?;
    parser.eat(";");
    parser.expect("tick_rate")?;
    let tick_rate = count(parser, "frames a second", MAX_TICK_RATE)?;
    parser.eat(";");
    Ok(Schema::new(&world.text, tick_rate))
}

fn count(parser: &mut Parser<'_>, what: &str, most: u32) -> Parsed<u32> {
    let count = parser.text(0).parse().ok().filter(|count| (1..=most).contains(count));
    let count = count.ok_or_else(|| parser.expected(&format!("from 1 to {most} {what}")))?;
    parser.bump();
    Ok(count)
}

fn refuse<T>(parser: &Parser<'_>, span: Span, flaw: Flaw<'_>) -> Parsed<T> {
    Err(Diagnostic::from(flaw).at(parser.source.place(span)))
}

struct Reader {
    schema: Schema,
    enums: HashMap<SmolStr, EnumId>,
    /// The names so far, each with what it names.
    taken: HashSet<(&'static str, SmolStr)>,
}

impl Reader {
    fn declaration(&mut self, parser: &mut Parser<'_>) -> Parsed<()> {
        let word = parser.name("a declaration")?;
        match word.text.as_str() {
            "enum" => self.enumeration(parser)?,
            "sense" => self.sense(parser)?,
            "goal" | "instant" => {
                let name = self.fresh_name(parser, "action")?;
                let params = self.params(parser)?;
                let add = if word.text == "goal" { Schema::add_goal } else { Schema::add_instant };
                add(&mut self.schema, &name.text, &params);
            }
            "moves" => self.moves(parser)?,
            "event" => self.event(parser)?,
            other => {
                let message = format!("`{other}` starts no declaration of a schema");
                return Err(parser.source.error(word.span, message).suggest(other, DECLARATIONS));
            }
        }
        if self.schema.actions().len().max(self.schema.events().len()) > MAX_COUNT as usize {
            return refuse(parser, word.span, Flaw::TooManyActionsOrEvents);
        }
        Ok(())
    }

    fn claim(&mut self, parser: &Parser<'_>, kind: &'static str, name: &Name) -> Parsed<()> {
        if self.taken.insert((kind, name.text.clone())) {
            return Ok(());
        }
        refuse(parser, name.span, Flaw::DeclaredTwice(kind, &name.text))
    }

    fn fresh_name(&mut self, parser: &mut Parser<'_>, kind: &'static str) -> Parsed<Name> {
        // A sense may have dots, as in `rival.attacking`.
        let has_dots = kind == "sense" && parser.text(0).contains('.');
        let name = if has_dots { parser.name("a name")? } else { parser.new_name()? };
        self.claim(parser, kind, &name).map(|()| name)
    }

    fn enumeration(&mut self, parser: &mut Parser<'_>) -> Parsed<()> {
        let name = self.fresh_name(parser, "enum")?;
        if Type::NAMED.iter().any(|(plain, _)| *plain == name.text) {
            return refuse(parser, name.span, Flaw::BuiltInType(&name.text));
        }
        let mut seen = HashSet::new();
        let members = parser.braces(",", |parser| {
            let own_id = parser.text(0).parse().ok();
            let Name { text, span } =
                if own_id.is_some() { parser.take() } else { parser.new_name()? };
            let id = parser.after("=", |parser| {
                let id =
                    parser.text(0).parse::<u32>().map_err(|_| parser.expected("a numeric id"))?;
                parser.bump();
                Ok(id)
            })?;
            let mut names =
                [Some(text.clone()), id.map(|id| id.to_smolstr())].into_iter().flatten();
            match names.find(|name| !seen.insert(name.clone())) {
                Some(twin) => refuse(parser, span, Flaw::SameMember(&twin)),
                None => Ok(Member::new(&text, id.or(own_id))),
            }
        })?;
        if members.len() > MAX_COUNT as usize {
            return refuse(parser, name.span, Flaw::TooManyMembers);
        }
        let id = self.schema.add_enum(&name.text, members);
        self.enums.insert(name.text, id);
        Ok(())
    }

    fn sense(&mut self, parser: &mut Parser<'_>) -> Parsed<()> {
        let name = self.fresh_name(parser, "sense")?;
        let index = |parser: &mut Parser<'_>| match parser
            .text(0)
            .starts_with(|c: char| c.is_ascii_digit())
        {
            true => count(parser, "elements", MAX_COUNT).map(Index::Count),
            false => self.enum_named(parser).map(Index::Enum),
        };
        let indices =
            if parser.goes_on("(") { parser.list(["(", ")"], index)? } else { Vec::new() };
        parser.expect(":")?;
        let ty = self.ty(parser)?;
        let default = parser.after("=", |parser| self.value(parser, ty))?;
        let range = parser.after("in", |parser| {
            let start = parser.peek().span;
            let low = self.value(parser, ty)?;
            parser.expect("..")?;
            let high = self.value(parser, ty)?;
            match ty.is_numeric() && low < high {
                true => Ok((low, high)),
                false => refuse(parser, parser.since(start), Flaw::BadRange),
            }
        })?;
        if !has_room(&self.schema, self.schema.sense_words() as u32, &indices) {
            return refuse(parser, name.span, Flaw::TooManySenses);
        } else if self.schema.bound(ty) == Some(0) {
            return refuse(parser, name.span, Flaw::EmptyEnum);
        }
        self.schema.add_sense(&name.text, ty, &indices);
        self.schema.describe_sense(default.unwrap_or(0), range);
        Ok(())
    }

    fn moves(&mut self, parser: &mut Parser<'_>) -> Parsed<()> {
        let span = parser.peek().span;
        let of = self.enum_named(parser)?;
        let params = self.params(parser)?;
        if self.schema.moves().is_some() {
            return Err(parser.source.error(span, "a world has only one enum of moves"));
        }
        let name_bytes: usize = params.iter().map(|param| param.name.len()).sum();
        if name_bytes.saturating_mul(self.schema.extent(Index::Enum(of)) as usize) > MAX_MOVE_NAMES
        {
            return refuse(parser, span, Flaw::LongArguments);
        }
        for text in self.schema.choices(Type::Enum(of)) {
            self.claim(parser, "action", &Name { text: text.into(), span })?;
        }
        self.schema.add_moves(of, &params);
        Ok(())
    }

    fn event(&mut self, parser: &mut Parser<'_>) -> Parsed<()> {
        let name = self.fresh_name(parser, "event")?;
        let carries = parser.after(":", |parser| self.ty(parser))?;
        match (carries, parser.after("watched", |_| Ok(()))?) {
            (Some(Type::Enum(of)), Some(())) => self.schema.add_watched_event(&name.text, of),
            (_, None) => self.schema.add_event(&name.text, carries),
            _ => {
                return Err(parser.source.error(
                    name.span,
                    "only an event that carries a member of an enum can be watched",
                ));
            }
        };
        Ok(())
    }

    fn params(&self, parser: &mut Parser<'_>) -> Parsed<Vec<Param>> {
        let start = parser.peek().span;
        let mut seen = HashSet::new();
        let param = |parser: &mut Parser<'_>| {
            let Name { text: name, span } = parser.new_name()?;
            if !seen.insert(name.clone()) {
                return refuse(parser, span, Flaw::SameArgument(&name));
            }
            parser.expect(":")?;
            let ty = self.ty(parser)?;
            Ok(Param::new(&name, ty, parser.after("=", |parser| self.value(parser, ty))?))
        };
        let params = if parser.goes_on("(") { parser.list(["(", ")"], param)? } else { Vec::new() };
        if params.len() > MAX_ARGS {
            let message = format!("an action takes at most {MAX_ARGS} arguments");
            return Err(parser.source.error(parser.since(start), message));
        }
        Ok(params)
    }

    fn ty(&self, parser: &mut Parser<'_>) -> Parsed<Type> {
        let name = parser.name("a type")?;
        let plain = Type::NAMED.iter().find(|(plain, _)| *plain == name.text).map(|&(_, ty)| ty);
        plain.or_else(|| self.enums.get(&name.text).copied().map(Type::Enum)).ok_or_else(|| {
            let error =
                parser.source.error(name.span, format!("no type is called `{}`", name.text));
            let known = Type::NAMED.iter().map(|(plain, _)| *plain).chain(self.enum_names());
            error.help("an enum must be declared above its first use").suggest(&name.text, known)
        })
    }

    fn enum_named(&self, parser: &mut Parser<'_>) -> Parsed<EnumId> {
        let name = parser.name("an enum")?;
        self.enums.get(&name.text).copied().ok_or_else(|| {
            let error =
                parser.source.error(name.span, format!("no enum above is called `{}`", name.text));
            error.suggest(&name.text, self.enum_names())
        })
    }

    fn enum_names(&self) -> impl Iterator<Item = &str> {
        self.schema.enums().iter().map(|of| of.name.as_str())
    }

    fn value(&self, parser: &mut Parser<'_>, ty: Type) -> Parsed<Value> {
        let start = parser.peek().span;
        let sign = if parser.eat("-") { "-" } else { "" };
        let text = format!("{sign}{}", parser.take().text);
        self.schema.read(ty, &text, None).map_err(|error| {
            parser
                .source
                .error(parser.since(start), error.to_string())
                .suggest(&text, self.schema.choices(ty))
        })
    }
}
