//! Which variable each name means.

use std::collections::HashMap;

use super::{Function, FunctionId, Local, LocalId, Name, Parsed, Slip, Span, Word};

/// Lua 5.1 compiles no function with more.
const MAX_UPVALUES: usize = 60;

/// The functions and locals so far, and which of the locals are in scope.
pub(super) struct Names<'a> {
    pub functions: Vec<Function>,
    pub locals: Vec<Local>,
    pub current: FunctionId,
    /// Each word, with the local that it now means.
    words: HashMap<&'a str, (Word, Option<LocalId>)>,
    /// Each local in scope, with the one that it hides.
    hidden: Vec<(&'a str, Option<LocalId>)>,
}

/// Where a scope began.
#[derive(Clone, Copy)]
pub(super) struct Mark(usize);

impl<'a> Names<'a> {
    pub(super) fn new() -> Names<'a> {
        Names {
            functions: vec![Function::default()],
            locals: vec![],
            current: FunctionId::MAIN,
            words: HashMap::new(),
            hidden: vec![],
        }
    }

    fn entry(&mut self, text: &'a str) -> &mut (Word, Option<LocalId>) {
        self.words.entry(text).or_insert_with(|| (text.into(), None))
    }

    pub(super) fn word(&mut self, text: &'a str) -> Word {
        self.entry(text).0.clone()
    }

    pub(super) fn function(&mut self, id: FunctionId) -> &mut Function {
        &mut self.functions[id.0 as usize]
    }

    pub(super) fn local(&mut self, id: LocalId) -> &mut Local {
        &mut self.locals[id.0 as usize]
    }

    pub(super) fn declare(&mut self, text: &'a str, span: Span) -> LocalId {
        let id = LocalId(self.locals.len() as u32);
        let (name, meaning) = self.entry(text);
        let name = name.clone();
        let hidden = meaning.replace(id);
        self.hidden.push((text, hidden));
        let function = self.current;
        self.locals.push(Local { name, span, function, reassigned: false, captured: false });
        id
    }

    pub(super) fn open(&self) -> Mark {
        Mark(self.hidden.len())
    }

    pub(super) fn close(&mut self, mark: Mark) {
        for (text, hidden) in self.hidden.split_off(mark.0).into_iter().rev() {
            self.entry(text).1 = hidden;
        }
    }

    /// Makes a new function the current one.
    pub(super) fn begin_function(&mut self) -> FunctionId {
        self.functions.push(Function { parent: Some(self.current), ..Function::default() });
        self.current = FunctionId(self.functions.len() as u32 - 1);
        self.current
    }

    pub(super) fn resolve(&mut self, text: &'a str, span: Span) -> Parsed<Name> {
        match *self.entry(text) {
            (_, Some(local)) => self.capture(local, span).map(|()| Name::Local(local)),
            (ref word, None) => Ok(Name::Global(word.clone())),
        }
    }

    /// Makes `local` an upvalue of each function between its own and the current one.
    fn capture(&mut self, local: LocalId, span: Span) -> Parsed<()> {
        let home = self.local(local).function;
        let mut user = self.current;
        while user != home && !self.function(user).upvalues.contains(&local) {
            self.local(local).captured = true;
            let function = self.function(user);
            if function.upvalues.len() == MAX_UPVALUES {
                let message = format!("this function has more than {MAX_UPVALUES} upvalues");
                let help = "the games allow 32; gather the outer locals in a table";
                return Slip::advised(span, message, help);
            }
            function.upvalues.push(local);
            user = function.parent.unwrap_or(home);
        }
        Ok(())
    }
}
