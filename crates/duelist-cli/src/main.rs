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

fn main() -> ExitCode {
    let cli = Cli::parse();
    let output = Output { json: cli.json };
    match cli.command.run(output) {
        Ok(status) => status.into(),
        Err(errors) => output.fail(&errors).into(),
    }
}
