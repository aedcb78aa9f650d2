//! The brain language as a kind of brain.

use duelist_core::{Place, Schema, Seat};
use duelist_lang::{Diagnostics, Parameter, Program, Script, Settings, TableUse};

use super::{AnyBrain, BrainKind, BrainSource, LoadedBrain};
use crate::{Arena, Files, Node};

pub(crate) struct ProgramKind;

impl BrainKind for ProgramKind {
    fn extension(&self) -> &'static str {
        "brain"
    }

    fn noun(&self) -> &'static str {
        "a `.brain` file"
    }

    fn read(
        &self,
        files: &mut Files,
        path: &Node,
        _: &Node,
    ) -> Result<Box<dyn BrainSource>, Diagnostics> {
        let file = files.open(path)?;
        Ok(Box::new(Script::parse(&file.path, &file.text)?))
    }
}

impl BrainSource for Script {
    fn world(&self) -> (&str, Option<Place>) {
        let (name, place) = Script::world(self);
        (name, Some(place))
    }

    fn parameters(&self) -> Vec<String> {
        Script::parameters(self).map(String::from).collect()
    }

    fn compile(
        &self,
        arena: &Arena,
        seat: Seat,
        settings: &Settings,
    ) -> Result<AnyBrain, Diagnostics> {
        Script::compile(self, arena.schema(seat), settings).map(AnyBrain::from)
    }

    fn tables(&self) -> Vec<TableUse> {
        Script::tables(self).collect()
    }

    fn size(&self) -> usize {
        Script::size(self)
    }
}

impl LoadedBrain for Program {
    const LANGUAGE: &'static str = "brain";

    fn schema(&self) -> &Schema {
        Program::schema(self)
    }

    fn source(&self) -> (&str, &str) {
        Program::source(self)
    }

    fn parameters(&self) -> &[Parameter] {
        Program::parameters(self)
    }

    fn caveats(&self) -> Vec<String> {
        self.remarks().into()
    }
}
