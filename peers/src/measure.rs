//! Runs one build in a child process, bare or under Valgrind.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use crate::Result;

/// The decisions of a shorter and a longer run. Their difference leaves out loading and warming up.
pub(crate) const COUNTED: [u32; 2] = [100_000, 300_000];
/// The decisions of a timed run.
const TIMED: u32 = 2_000_000;
/// The minds of a smaller and a larger heap.
const WEIGHED: [u32; 2] = [2000, 4000];

/// A build, and the program that holds it.
pub(crate) struct Subject {
    program: PathBuf,
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) loads: bool,
    pub(crate) most_agents: u32,
}

impl Subject {
    pub(crate) fn all_in(program: &Path) -> Result<Vec<Subject>> {
        let (list, _) = output(Command::new(program).arg("list"))?;
        let subject = |line: &str| match line.split('\t').collect::<Vec<_>>()[..] {
            [name, title, loads, most_agents] => Ok(Subject {
                program: program.into(),
                name: name.into(),
                title: title.into(),
                loads: loads.parse()?,
                most_agents: most_agents.parse()?,
            }),
            _ => Err(format!("{} is not a build of duelist-peers", program.display()).into()),
        };
        list.lines().map(subject).collect()
    }

    pub(crate) fn is_duelist(&self) -> bool {
        self.name.starts_with("duelist")
    }

    /// Instructions a decision, and the hash of the longer run.
    pub(crate) fn instructions(&self, agents: u32) -> Result<(f64, String)> {
        let run =
            |decisions| self.valgrind("callgrind", "Collected :", &self.play(agents, decisions));
        let ((short, _), (long, played)) = (run(COUNTED[0])?, run(COUNTED[1])?);
        Ok(((long - short) / f64::from(COUNTED[1] - COUNTED[0]), hash_and_time(&played)?.0))
    }

    /// Nanoseconds a decision, in one run.
    pub(crate) fn time(&self, agents: u32) -> Result<f64> {
        let (played, _) = output(Command::new(&self.program).args(self.play(agents, TIMED)))?;
        Ok(hash_and_time(&played)?.1 / f64::from(TIMED))
    }

    /// What one more mind takes: the value that a game holds, and all that it owns.
    pub(crate) fn bytes(&self) -> Result<f64> {
        let run = |agents: u32| {
            self.valgrind(
                "dhat",
                "At t-end:",
                &["leak".into(), self.name.clone(), agents.to_string()],
            )
        };
        Ok((run(WEIGHED[1])?.0 - run(WEIGHED[0])?.0) / f64::from(WEIGHED[1] - WEIGHED[0]))
    }

    fn play(&self, agents: u32, decisions: u32) -> [String; 4] {
        ["play".into(), self.name.clone(), agents.to_string(), (decisions / agents).to_string()]
    }

    /// The figure that a tool prints after `label`, and the program's own output. The tool's profile
    /// is left beside the program.
    fn valgrind(&self, tool: &str, label: &str, args: &[String]) -> Result<(f64, String)> {
        let profile = self.program.with_file_name(format!("{tool}.{}", self.name));
        let options =
            [format!("--tool={tool}"), format!("--{tool}-out-file={}", profile.display())];
        let (out, log) =
            output(Command::new("valgrind").args(options).arg(&self.program).args(args))?;
        let figure = log
            .split_once(label)
            .and_then(|(_, rest)| rest.split_whitespace().next()?.replace(',', "").parse().ok())
            .ok_or_else(|| format!("{tool} printed no figure after `{label}`:\n{log}"))?;
        Ok((figure, out))
    }
}

fn hash_and_time(played: &str) -> Result<(String, f64)> {
    let (hash, time) = played.trim().split_once(' ').ok_or("`play` printed no hash and time")?;
    Ok((hash.into(), time.parse()?))
}

/// The standard output and error of a command that must succeed.
fn output(command: &mut Command) -> Result<(String, String)> {
    let program = command.get_program().display().to_string();
    let output = command.output().map_err(|error| format!("cannot run {program}: {error}"))?;
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    if !output.status.success() {
        return Err(
            format!("{program} failed ({}):\n{}", output.status, text(&output.stderr)).into()
        );
    }
    Ok((text(&output.stdout), text(&output.stderr)))
}
