//! The `duelist` command. It parses, calls the library and presents; it holds no rules.

mod args;
mod commands;
mod files;
mod output;
mod progress;
mod show;
mod varying;

use std::process::ExitCode;

use clap::Parser;

use args::Cli;
use output::Output;

fn parse() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        // The error quotes the arguments as they are, so it is made again from harmless ones.
        let harmless = std::env::args_os().map(|word| show::plain(&word.to_string_lossy()));
        Cli::try_parse_from(harmless).err().unwrap_or(error).exit()
    })
}

fn main() -> ExitCode {
    let cli = parse();
    let output = Output { json: cli.json };
    match cli.command.run(output) {
        Ok(status) => status.into(),
        Err(errors) => output.fail(&errors).into(),
    }
}
