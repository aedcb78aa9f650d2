//! The committed header is what the source generates.

use std::{env, fs, path::Path};

#[test]
fn the_header_is_fresh() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs"));
    let mut fresh = Vec::new();
    builder.generate().unwrap().write(&mut fresh);

    let path = root.join("include/duelist.h");
    if env::var("INSTA_UPDATE").is_ok_and(|when| when == "always") {
        fs::write(&path, &fresh).unwrap();
    }
    assert!(fs::read(path).unwrap() == fresh, "it is stale: run this with INSTA_UPDATE=always");
}
