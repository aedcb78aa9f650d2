//! A parsed brain that has not met its world yet.

use duelist_core::{Place, Schema};

use crate::{
    Diagnostics, Program, Settings, check, compile,
    judge::Inputs,
    source::Source,
    syntax::{self, ast},
};

/// A parsed `.brain` file. It says which world and tables it needs, and compiles against them.
#[derive(Clone, Debug)]
pub struct Script {
    // The syntax tree is many times the size of the text, so it is built again for each compile.
    source: Source,
    world: ast::Name,
    parameters: Vec<ast::Name>,
    tables: Vec<ast::Table>,
}

/// A table that a brain reads parameters from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableUse {
    /// The name to supply it under: its path without folders or extension.
    pub name: String,
    /// The path that the brain gives, relative to the brain's own file.
    pub path: String,
    /// Where the brain asks for it.
    pub place: Place,
}

impl Script {
    /// Parses `text`. Errors call it `file`.
    pub fn parse(file: &str, text: &str) -> Result<Script, Diagnostics> {
        let source = Source::new(file, text)?;
        let file = syntax::parse(&source).map_err(|errors| errors.coded("syntax"))?;
        let parameters = file.parameters().cloned().collect();
        Ok(Script { source, world: file.world, parameters, tables: file.tables })
    }

    /// The world that it is written for, and where it says so.
    pub fn world(&self) -> (&str, Place) {
        (&self.world.text, self.source.place(self.world.span))
    }

    /// The length of its text, in bytes.
    pub fn size(&self) -> usize {
        self.source.text.len()
    }

    /// The names of its parameters, table columns included.
    pub fn parameters(&self) -> impl Iterator<Item = &str> {
        self.parameters.iter().map(|name| name.text.as_str())
    }

    /// The tables that [`Script::compile`] must be given.
    pub fn tables(&self) -> impl Iterator<Item = TableUse> {
        self.tables.iter().map(|table| TableUse {
            name: table.table_name().into(),
            path: table.path.text.to_string(),
            place: self.source.place(table.path.span),
        })
    }

    /// Checks every name and unit against `schema`, and compiles.
    pub fn compile(&self, schema: &Schema, settings: &Settings) -> Result<Program, Diagnostics> {
        let brain = check::check(&self.source, &syntax::parse(&self.source)?, schema, settings)?;
        let compiled_with = Inputs { schema: schema.clone(), settings: settings.clone() };
        Ok(Program {
            compiled_with: Some(compiled_with.into()),
            ..compile::compile(&self.source, brain)?
        })
    }
}
