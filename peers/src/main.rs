//! Measures the builds, each in a process of its own.

mod measure;
mod report;

use std::{env, process::ExitCode};

use duelist_peers::{BUILDS, Build, NOTHING, Workload};

use crate::measure::Subject;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: duelist-peers COMMAND
  table [PROGRAM...]       measure everything, with the builds of these programs too
  count [BUILD...]         instructions a decision, and the hash of the decisions
  list                     the builds in this program
  play BUILD AGENTS TICKS  the hash of the decisions, and their time in nanoseconds
  leak BUILD AGENTS        make minds and leave them on the heap";

fn main() -> ExitCode {
    let args: Vec<_> = env::args_os().skip(1).map(|arg| arg.display().to_string()).collect();
    match run(&args.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(args: &[&str]) -> Result<()> {
    match *args {
        ["table", ref others @ ..] => report::tables(&subjects(others)?)?,
        ["count", ref names @ ..] => {
            names.iter().try_for_each(|name| find(name).map(drop))?;
            let mut subjects = subjects(&[])?;
            subjects.retain(|subject| names.is_empty() || names.contains(&&*subject.name));
            report::counts(&subjects)?;
        }
        ["list"] => {
            for Build { name, title, loads, most_agents, .. } in builds() {
                println!("{name}\t{title}\t{loads}\t{most_agents}");
            }
        }
        ["play", name, agents, ticks] => {
            let build = find(name)?;
            let workload = Workload { agents: crowd(build, agents)?, ticks: count(ticks)? };
            let played = (build.play)(workload);
            println!("{:016x} {}", played.hash, played.time.as_nanos());
        }
        ["leak", name, agents] => {
            let build = find(name)?;
            (build.leak)(crowd(build, agents)?);
        }
        _ => return Err(USAGE.into()),
    }
    Ok(())
}

fn builds() -> impl Iterator<Item = &'static Build> {
    BUILDS.iter().chain([&NOTHING])
}

fn find(name: &str) -> Result<&'static Build> {
    builds().find(|build| build.name == name).ok_or_else(|| {
        let names: Vec<_> = builds().map(|build| build.name).collect();
        format!("there is no build `{name}` in this program; it has {}", names.join(", ")).into()
    })
}

/// The builds of this program, and then those that only the others have.
fn subjects(others: &[&str]) -> Result<Vec<Subject>> {
    let mut subjects = Subject::all_in(&env::current_exe()?)?;
    for program in others {
        for subject in Subject::all_in(program.as_ref())? {
            if subjects.iter().all(|known| known.name != subject.name) {
                subjects.push(subject);
            }
        }
    }
    Ok(subjects)
}

fn crowd(build: &Build, text: &str) -> Result<u32> {
    match count(text)? {
        agents if agents <= build.most_agents => Ok(agents),
        _ => Err(format!("{} holds at most {} agents", build.name, build.most_agents).into()),
    }
}

fn count(text: &str) -> Result<u32> {
    Ok(text.parse().map_err(|_| format!("`{text}` is not a count\n{USAGE}"))?)
}
