//! `duelist new`

use std::path::PathBuf;

use clap::{Args, ValueHint};
use duelist::scaffold;

use crate::{
    output::{Outcome, Output, Status},
    show,
};

#[derive(Args)]
pub(crate) struct New {
    /// The folder to write; the fighter takes its name
    #[arg(value_hint = ValueHint::DirPath)]
    dir: PathBuf,

    /// The bundled fighter to copy
    #[arg(long, value_name = "FIGHTER", default_value = "starter")]
    from: String,
}

impl New {
    pub(super) fn run(self, output: Output) -> Outcome {
        let paths = scaffold(&self.dir, &self.from)?;
        let files: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
        output.print(&serde_json::json!({ "files": files }), || {
            let listed: String =
                files.iter().map(|file| format!("  {}\n", show::plain(file))).collect();
            let fighter = show::shell_word(&files[0]);
            format!("Wrote\n{listed}\nTry\n  duelist run {fighter}\n  duelist sim {fighter}")
        })?;
        Ok(Status::Fine)
    }
}
