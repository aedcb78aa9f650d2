//! Duelist's command line, with one more world. Try it in this folder:
//!
//! ```sh
//! cargo run -- sim fighters/fencer.toml
//! ```

fn main() -> std::process::ExitCode {
    duelist::world::register::<fencing::Piste>();
    duelist_cli::main()
}
