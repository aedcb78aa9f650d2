//! One module for each command.

mod check;
mod combos;
mod diff;
mod exploit;
mod graph;
mod list;
mod new;
mod odds;
mod replay;
mod run;
mod sim;
mod studio;
mod survey;
mod sweep;
mod tournament;
mod tune;
mod verify;
mod why;

use clap::{CommandFactory, Subcommand};
use clap_complete::Shell;
use duelist::question::Status;

use crate::{
    args::Cli,
    output::{self, Outcome, Output},
};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Play one fight, and tell it as a timeline
    Run(run::Run),
    /// Tell a saved fight again, and check that it still plays the same
    Replay(replay::Replay),
    /// Play many fights, and report win rates, moves and states
    Sim(sim::Sim),
    /// Watch, question, edit and fight a boss in the browser
    Studio(studio::Studio),
    /// Give the exact odds of the next decision, or the whole decision table
    Odds(odds::Odds),
    /// List every chain of moves that a decision can lead to, with exact odds
    Combos(combos::Combos),
    /// Explain a move or a frame of a replay, or what blocked a move
    Why(why::Why),
    /// Show what an edit changed: the odds that moved, and the win rate
    Diff(diff::Diff),
    /// Look for a fight that breaks a rule
    Verify(verify::Verify),
    /// Play a grid of values, and show how the win rate depends on them
    Sweep(sweep::Sweep),
    /// Find values that give a win rate or a length, or the best ones under a budget
    Tune(tune::Tune),
    /// Pit everyone on a roster against everyone, or play a knock-out bracket
    Tournament(tournament::Tournament),
    /// Search for a simple repeated pattern that beats a boss
    Exploit(exploit::Exploit),
    /// Find dead branches, bypassed cooldowns and other faults, without a fight
    Check(check::Check),
    /// Load, question and fight every Lua battle script in a folder
    Survey(survey::Survey),
    /// Draw a fighter's states, acts and effect chains as Mermaid or DOT
    Graph(graph::Graph),
    /// List the bundled fighters, or what can be set on one fighter
    List(list::List),
    /// Write an editable fighter into a folder
    New(new::New),
    /// Print a completion script for a shell
    Completions {
        /// The shell to complete in
        shell: Shell,
    },
}

impl Command {
    pub(crate) fn run(self, output: Output) -> Outcome {
        match self {
            Command::Run(command) => command.run(output),
            Command::Replay(command) => command.run(output),
            Command::Sim(command) => command.run(output),
            Command::Studio(command) => command.run(output),
            Command::Odds(command) => command.run(output),
            Command::Combos(command) => command.run(output),
            Command::Why(command) => command.run(output),
            Command::Diff(command) => command.run(output),
            Command::Verify(command) => command.run(output),
            Command::Sweep(command) => command.run(output),
            Command::Tune(command) => command.run(output),
            Command::Tournament(command) => command.run(output),
            Command::Exploit(command) => command.run(output),
            Command::Check(command) => command.run(output),
            Command::Survey(command) => command.run(output),
            Command::Graph(command) => command.run(output),
            Command::List(command) => command.run(output),
            Command::New(command) => command.run(output),
            Command::Completions { shell } => completions(shell, output),
        }
    }
}

fn completions(shell: Shell, output: Output) -> Outcome {
    // The fighters' names are offered, though the real command takes paths as well.
    let names = || duelist::bundled_names().collect::<Vec<_>>();
    let offer_names = |arg: clap::Arg| match arg.get_id().as_str() {
        "fighter" | "rivals" | "from" => arg.value_parser(names()),
        _ => arg,
    };
    let mut cli = Cli::command().mut_subcommands(|command| command.mut_args(offer_names));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut cli, "duelist", &mut script);
    let script = String::from_utf8_lossy(&script);
    match output.json {
        true => output.print(&serde_json::json!({ "script": script }), String::new)?,
        false => output::write(&script)?,
    }
    Ok(Status::Passed)
}
