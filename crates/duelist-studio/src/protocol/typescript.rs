//! Generates `web/src/protocol.ts`, and checks that the committed file is up to date.

use std::{collections::BTreeMap, env, fs};

use ts_rs::{Config, TS, TypeVisitor};

use super::{Reply, Request};

const HEADER: &str = "\
// Generated from the types in `src/protocol/`. After a change to those, run
// `INSTA_UPDATE=always cargo test -p duelist-studio --lib`.
";

/// Collects the declaration of each type that it visits, and of the types that those use.
struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let is_declared = T::output_path().is_some();
        if !is_declared {
            return;
        }
        let docs = T::docs().unwrap_or_default();
        let text = format!("\n{docs}export {}\n", T::decl(&self.config));
        if self.by_name.insert(T::ident(&self.config), text).is_none() {
            T::visit_dependencies(self);
        }
    }
}

fn generate() -> String {
    let config = Config::new().with_large_int("number");
    let mut declarations = Declarations { config, by_name: BTreeMap::new() };
    declarations.visit::<Request>();
    declarations.visit::<Reply>();
    let text = HEADER.to_owned() + &String::from_iter(declarations.by_name.into_values());
    text.replace(" \n", "\n")
}

#[test]
fn the_pages_types_are_those_of_the_server() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/web/src/protocol.ts");
    let generated = generate();
    if env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        fs::write(path, &generated).unwrap();
    }
    let committed = fs::read_to_string(path).unwrap();
    assert!(committed.lines().eq(generated.lines()), "{path} is stale.\n{HEADER}");
}
