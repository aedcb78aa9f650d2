//! What the registry holds at first: the built-in worlds, Lua scripts and the bundled fighters.

use duelist_bench::{Bundle, DefaultFighters, Defaults, Registry};
use duelist_souls::LuaKind;
use duelist_worlds::{lane::Lane, ring::Ring, scenario::Scenario};
use include_dir::{Dir, include_dir};

static FIGHTERS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/fighters");

inventory::submit!(Defaults(fill));

fn fill(registry: &mut Registry) {
    // Binary snapshots number the worlds in this order.
    registry.add_world::<Ring>();
    registry.add_world::<Lane>();
    registry.set_schema_world::<Scenario>();
    registry.add_brain_kind(&LuaKind);

    let files = FIGHTERS.files();
    let files = files.filter_map(|file| Some((file.path().to_str()?, file.contents_utf8()?)));
    registry.set_bundle(Bundle {
        files: files.collect(),
        placeholders: &["gomora", "reicubas", "suezo", "thunder_killer", "ultraman"],
        defaults: DefaultFighters { entrant: "kaiju", template: "starter", showcase: "artorias" },
    });
}
