//! Measures the builds, each in a process of its own.

mod measure;
mod report;

use std::{env, process::ExitCode};

use duelist_peers::{BUILDS, NOTHING, Workload};

use crate::measure::Subject;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: duelist-peers COMMAND
  table [PROGRAM...]       measure everything, with the builds of these programs too
  count [BUILD...]         instructions a decision, and the hash of the decisions
  shares                   the share of the decisions that each state makes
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
    let builds = || BUILDS.iter().chain([&NOTHING]);
    let find = |name: &str| {
        builds().find(|build| build.name == name).ok_or_else(|| {
            let names: Vec<_> = builds().map(|build| build.name).collect();
            format!("there is no build `{name}` in this program; it has {}", names.join(", "))
        })
    };
    match *args {
        ["table", ref others @ ..] => {
            let mut subjects = Subject::all_in(&env::current_exe()?)?;
            for program in others {
                for subject in Subject::all_in(program.as_ref())? {
                    if subjects.iter().all(|known| known.name != subject.name) {
                        subjects.push(subject);
                    }
                }
            }
            report::tables(&subjects)?;
        }
        ["count", ref names @ ..] => {
            names.iter().try_for_each(|name| find(name).map(drop))?;
            let mut subjects = Subject::all_in(&env::current_exe()?)?;
            subjects.retain(|subject| names.is_empty() || names.contains(&&*subject.name));
            report::counts(&subjects)?;
        }
        ["shares"] => report::shares(),
        ["list"] => builds().for_each(|b| println!("{}\t{}\t{}", b.name, b.title, b.loads)),
        ["play", name, agents, ticks] => {
            let workload = Workload { agents: count(agents)?, ticks: count(ticks)? };
            let played = (find(name)?.play)(workload);
            println!("{:016x} {}", played.hash, played.time.as_nanos());
        }
        ["leak", name, agents] => (find(name)?.leak)(count(agents)?),
        _ => return Err(USAGE.into()),
    }
    Ok(())
}

fn count(text: &str) -> Result<u32> {
    Ok(text.parse().map_err(|_| format!("`{text}` is not a count\n{USAGE}"))?)
}
