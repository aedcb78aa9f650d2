//! The `duelist` command. It turns flags into requests and shows the answers; it holds no rules.
//!
//! A game that registers a world of its own and then calls [`main`] has the whole command line, with
//! that world in it.

mod args;
mod commands;
mod files;
mod output;
mod progress;
mod show;
mod world_flags;

use std::process::ExitCode;

use clap::Parser;

use args::Cli;
use output::Output;

/// Runs the command that the process's arguments name, and returns its exit status.
///
/// Bad arguments, `--help` and `--version` end the process. A long job takes over Ctrl-C.
pub fn main() -> ExitCode {
    let cli = parse();
    let output = Output { json: cli.json };
    match cli.command.run(output) {
        Ok(status) => output::exit_code(status),
        Err(errors) => output.fail(&errors),
    }
}

fn parse() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        // The error quotes the arguments as they are, so it is made again from harmless ones.
        let harmless = std::env::args_os().map(|word| show::plain(&word.to_string_lossy()));
        Cli::try_parse_from(harmless).err().unwrap_or(error).exit()
    })
}
