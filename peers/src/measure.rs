//! Runs one build in a child process, bare or under Valgrind.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use duelist_peers::Workload;

use crate::Result;

/// The decisions of the shorter and the longer run. Their difference leaves out loading and
/// warming up.
pub(crate) const COUNTED: [u64; 2] = [100_000, 300_000];

/// A build, and the program that holds it.
pub(crate) struct Subject {
    program: PathBuf,
    pub(crate) name: String,
}

impl Subject {
    pub(crate) fn all_in(program: &Path) -> Result<Vec<Subject>> {
        let (list, _) = output(Command::new(program).arg("list"))?;
        let subject = |line: &str| match line.split('\t').collect::<Vec<_>>()[..] {
            [name, _, _] => Ok(Subject { program: program.into(), name: name.into() }),
            _ => Err(format!("{} is not a build of duelist-peers", program.display()).into()),
        };
        list.lines().map(subject).collect()
    }

    /// Instructions a decision, and the hash of the longer run.
    pub(crate) fn instructions(&self, agents: u64) -> Result<(f64, String)> {
        let run = |decisions| {
            self.valgrind(
                "callgrind",
                "Collected :",
                Workload { agents, ticks: decisions / agents },
            )
        };
        let ((short, _), (long, hash)) = (run(COUNTED[0])?, run(COUNTED[1])?);
        Ok(((long - short) / (COUNTED[1] - COUNTED[0]) as f64, hash))
    }

    /// The figure that a tool prints after `label`, and the hash. The tool's profile is left beside
    /// the program.
    fn valgrind(&self, tool: &str, label: &str, workload: Workload) -> Result<(f64, String)> {
        let profile = self.program.with_file_name(format!("{tool}.{}", self.name));
        let mut command = Command::new("valgrind");
        command.arg(format!("--tool={tool}"));
        command.arg(format!("--{tool}-out-file={}", profile.display())).arg(&self.program);
        let (played, log) = output(command.args(self.play(workload)))?;
        let figure = log
            .split_once(label)
            .and_then(|(_, rest)| rest.split_whitespace().next()?.replace(',', "").parse().ok())
            .ok_or_else(|| format!("{tool} printed no figure after `{label}`:\n{log}"))?;
        Ok((figure, played.split(' ').take(1).collect()))
    }

    fn play(&self, workload: Workload) -> [String; 4] {
        ["play".into(), self.name.clone(), workload.agents.to_string(), workload.ticks.to_string()]
    }
}

/// The standard output and error of a command that must succeed.
fn output(command: &mut Command) -> Result<(String, String)> {
    let program = command.get_program().display().to_string();
    let output = command.output().map_err(|error| format!("cannot run {program}: {error}"))?;
    let [out, err] =
        [output.stdout, output.stderr].map(|text| String::from_utf8_lossy(&text).into());
    if !output.status.success() {
        return Err(format!("{program} failed ({}):\n{err}", output.status).into());
    }
    Ok((out, err))
}
