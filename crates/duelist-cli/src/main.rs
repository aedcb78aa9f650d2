//! The `duelist` command.

fn main() -> std::process::ExitCode {
    duelist_cli::main()
}
