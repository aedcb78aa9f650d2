//! `.brain` files and their tables as assets.

use std::sync::Arc;

use bevy_asset::{Asset, AssetLoadError, AssetLoader, AssetPath, Handle, LoadContext, io::Reader};
use bevy_reflect::TypePath;
use duelist::{
    Diagnostic, Diagnostics, Script, Settings, Table, TableUse, decode_text, parse_table,
};

/// A parsed `.brain` file, which has its tables as dependencies.
///
/// It belongs to no game. Its names and units are checked when an [`Agent`](crate::Agent) first needs
/// it, against that agent's game.
#[derive(Asset, TypePath, Clone, Debug)]
#[type_path = "duelist_bevy"]
pub struct BrainAsset {
    pub(crate) source: Arc<Source>,
    /// In the order of [`Script::tables`]. Empty if the settings hold the tables.
    #[dependency]
    pub(crate) tables: Vec<Handle<TableAsset>>,
}

#[derive(Debug)]
pub(crate) struct Source {
    pub script: Script,
    pub settings: Settings,
}

impl BrainAsset {
    /// A brain that comes from no asset file. The settings supply any tables that it reads.
    pub fn new(script: Script, settings: Settings) -> BrainAsset {
        BrainAsset { source: Arc::new(Source { script, settings }), tables: Vec::new() }
    }
}

#[derive(TypePath)]
#[type_path = "duelist_bevy"]
pub(crate) struct BrainLoader;

impl AssetLoader for BrainLoader {
    type Asset = BrainAsset;
    type Settings = ();
    type Error = Diagnostics;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<BrainAsset, Diagnostics> {
        let file = context.path().to_string();
        let script = Script::parse(&file, &decode_text(&file, &read(reader, &file).await?)?)?;
        let tables = script.tables().map(|table| depend_on(table, context));
        let tables = tables.collect::<Result<_, _>>()?;
        Ok(BrainAsset { tables, ..BrainAsset::new(script, Settings::new()) })
    }

    fn extensions(&self) -> &[&str] {
        &["brain"]
    }
}

fn depend_on(
    table: TableUse,
    context: &mut LoadContext<'_>,
) -> Result<Handle<TableAsset>, Diagnostic> {
    let path = context.path().resolve_embed(&AssetPath::from_path(table.path.as_ref()));
    let handle = context.load(path);
    // Bevy answers a path that it refuses with a handle that never loads.
    if handle.path().is_none() {
        let error = Diagnostic::new(format!("`{}` is not among the game's assets", table.path));
        return Err(error.at(table.place).help("keep the table in the folder of assets"));
    }
    Ok(handle)
}

/// A table is an asset of its own because Bevy watches only what a *successful* load has read. A brain
/// that read its tables itself would not notice that a broken or missing one had been mended.
#[derive(Asset, TypePath)]
#[type_path = "duelist_bevy"]
pub(crate) struct TableAsset(pub Arc<Table>);

/// It claims no extension, which leaves `.csv` to the game's own loaders.
#[derive(TypePath)]
#[type_path = "duelist_bevy"]
pub(crate) struct TableLoader;

impl AssetLoader for TableLoader {
    type Asset = TableAsset;
    type Settings = ();
    type Error = Diagnostics;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<TableAsset, Diagnostics> {
        let file = context.path().to_string();
        Ok(TableAsset(parse_table(&file, &read(reader, &file).await?)?.into()))
    }
}

async fn read(reader: &mut dyn Reader, file: &str) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    match reader.read_to_end(&mut bytes).await {
        Ok(_) => Ok(bytes),
        Err(error) => Err(Diagnostic::new(format!("cannot read `{file}`: {error}"))),
    }
}

/// What one of these loaders said, or else what Bevy did, of a file that `wanted` may have asked for.
pub(crate) fn diagnose(error: &AssetLoadError, wanted: Option<TableUse>) -> Diagnostics {
    if let AssetLoadError::AssetLoaderError(error) = error
        && let Some(diagnostics) = error.error().downcast_ref::<Diagnostics>()
    {
        return diagnostics.clone();
    }
    Diagnostic::new(error.to_string()).at(wanted.map(|table| table.place)).into()
}
