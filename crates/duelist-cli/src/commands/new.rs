//! `duelist new`

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use duelist::{
    Diagnostic, Scaffold,
    lua::{Exports, scaffold_script},
    question::Status,
    scaffold,
};

use crate::{
    args::Lua,
    output::{Outcome, Output},
    show,
};

#[derive(Args)]
pub(crate) struct New {
    /// The folder to write; the fighter takes its name
    #[arg(value_hint = ValueHint::DirPath)]
    dir: PathBuf,

    /// The bundled fighter to copy, or a Lua script to write a body for
    #[arg(long, value_name = "FIGHTER", default_value = duelist::default_fighters().template)]
    from: String,

    /// Fill in the script's moves from WitchyBND's TAE XML
    #[arg(long, value_name = "DIR", value_hint = ValueHint::AnyPath)]
    tae: Option<PathBuf>,

    /// Fill in the script's effects from a Smithbox CSV of SpEffectParam
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    params: Option<PathBuf>,

    #[command(flatten)]
    lua: Lua,
}

impl New {
    pub(super) fn run(self, output: Output) -> Outcome {
        let settings = self.lua.settings();
        let mut exports = Exports::default();
        let is_for_script = !settings.is_empty() || self.tae.is_some() || self.params.is_some();
        exports.tae = self.tae;
        exports.params = self.params;
        let Scaffold { files, notes, .. } = match is_script(&self.from) {
            true => scaffold_script(&self.dir, &self.from, &settings, &exports)?,
            false if is_for_script => {
                let error = Diagnostic::new(
                    "`--tae`, `--params`, `--game` and `--common` are for a Lua script",
                );
                return Err(error.help("name one with `--from SCRIPT.lua`").into());
            }
            false => scaffold(&self.dir, &self.from)?,
        };
        let files: Vec<_> = files.iter().map(|path| path.display().to_string()).collect();
        output.print(&serde_json::json!({ "files": files, "notes": notes }), || {
            let listed: String =
                files.iter().map(|file| format!("  {}\n", show::plain(file))).collect();
            let fighter = show::shell_word(&files[0]);
            let notes = show::notes(&notes);
            let gap = if notes.is_empty() { "" } else { "\n" };
            format!(
                "Wrote\n{listed}{notes}{gap}\nTry\n  duelist run {fighter}\n  duelist sim {fighter}"
            )
        })?;
        Ok(Status::Passed)
    }
}

fn is_script(path: &str) -> bool {
    Path::new(path).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("lua"))
}
