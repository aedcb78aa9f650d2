//! Rebuilds the crate when the Lua library changes, which `include_dir!` does not track.

fn main() {
    println!("cargo::rerun-if-changed=lua");
}
