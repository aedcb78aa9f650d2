//! Rebuilds the crate when a bundled fighter changes, which `include_dir!` does not track.

fn main() {
    println!("cargo::rerun-if-changed=fighters");
}
