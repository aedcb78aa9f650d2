//! A script's call to the host, and where it comes from.

use mlua::{Function, Lua, MultiValue, Value, debug::Debug};

use super::{HELPER, SCRIPT};

/// One call from a script.
pub(crate) struct Call<'a> {
    pub(super) lua: &'a Lua,
    pub(super) args: MultiValue,
}

/// A call stack is searched no deeper than this for the script's own frames.
const MAX_FRAMES: usize = 24;

/// A function of the script that is running.
pub(crate) struct Frame {
    /// The line that it has come to.
    pub line: u32,
    /// The line on which it begins.
    pub defined_on: u32,
}

impl Call<'_> {
    /// Counted from 0, which for a method is its receiver. A missing one is nil.
    pub(crate) fn arg(&self, at: usize) -> &Value {
        self.args.get(at).unwrap_or(&Value::Nil)
    }

    pub(crate) fn len(&self) -> usize {
        self.args.len()
    }

    /// What it counts as in instructions to read the strings among its arguments.
    pub(super) fn cost(&self) -> usize {
        self.args.iter().filter_map(Value::as_string).map(|text| text.as_bytes().len() / 4).sum()
    }

    /// The lines of the script that led to this call, innermost first.
    pub(crate) fn lines(&self) -> impl Iterator<Item = u32> {
        self.frames(|frame| is_script(frame).then(|| frame.current_line()).flatten())
            .flatten()
            .map(|line| line as u32)
    }

    /// The functions of the script that led to this call, innermost first. `None` if the stack is too
    /// deep to be searched.
    pub(crate) fn script_frames(&self) -> Option<Vec<Frame>> {
        if self.lua.inspect_stack(MAX_FRAMES, |_| ()).is_some() {
            return None;
        }
        let frames = self.frames(|frame| {
            let line = frame.current_line().filter(|_| is_script(frame))? as u32;
            Some(Frame { line, defined_on: frame.source().line_defined? as u32 })
        });
        Some(frames.flatten().collect())
    }

    /// The helper that the script had called, if it is in one.
    pub(crate) fn helper(&self) -> Option<String> {
        let frames = self.frames(|frame| {
            let is_helper = frame.source().source.as_deref() == Some(HELPER);
            (is_script(frame), frame.names().name.filter(|_| is_helper).map(String::from))
        });
        frames.take_while(|(is_script, _)| !is_script).filter_map(|(_, name)| name).last()
    }

    fn frames<T>(&self, read: impl Fn(&Debug<'_>) -> T) -> impl Iterator<Item = T> {
        (1..MAX_FRAMES).map_while(move |level| self.lua.inspect_stack(level, &read))
    }
}

/// The line on which a function begins, if it is the script's.
pub(crate) fn script_line(function: &Function) -> Option<u32> {
    let info = function.info();
    info.line_defined.filter(|_| info.source.as_deref() == Some(SCRIPT)).map(|line| line as u32)
}

fn is_script(frame: &Debug<'_>) -> bool {
    frame.source().source.as_deref() == Some(SCRIPT)
}

/// An error's message, without the place that Lua puts in front, which may be in a helper.
pub(crate) fn error_text(error: &Value) -> String {
    fn cause(error: &mlua::Error) -> String {
        match error {
            mlua::Error::CallbackError { cause: inner, .. } => cause(inner),
            mlua::Error::RuntimeError(message) => message.clone(),
            other => other.to_string(),
        }
    }
    let text = match error {
        Value::String(text) => text.to_string_lossy(),
        Value::Error(error) => cause(error),
        other => format!("a {} was raised as an error", other.type_name()),
    };
    let is_place =
        |head: &str| ["script:", "helper:", "host:"].iter().any(|it| head.starts_with(it));
    let text = text.split_once(": ").filter(|(head, _)| is_place(head)).map_or(&*text, |it| it.1);
    text.lines().next().unwrap_or("").chars().take(200).collect()
}
