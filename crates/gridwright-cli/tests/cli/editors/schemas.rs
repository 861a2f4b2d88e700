//! JSON files against their schemas.

use std::path::{Path, PathBuf};

use gridwright::games::registry;

use super::{in_repository, python, samples};
use crate::workshop::{Run, Workshop};

fn validate(schema: &Path, files: impl IntoIterator<Item = PathBuf>) -> Run {
    python("validate.py", [schema.to_owned()].into_iter().chain(files))
}

/// Every game and both sorts of terrain fit the schema, and a file with `key` misspelt does not.
fn check_format(format: &str, schema: &Path, key: &str) {
    let shop = Workshop::new();
    for level in samples(&shop) {
        shop.run(&format!("export {}.toml --as {format} -o out/", level.game())).exits(0);
    }
    shop.write("floors.toml", registry().get("dungeon").unwrap().about.pack[5]);
    shop.run(&format!("export floors.toml --as {format} -o out/")).exits(0);
    shop.run(&format!("map cave --size 20x10 --seed 1 -o out/cave.{format}")).exits(0);
    shop.run(&format!("map grow --size 9x9 --diagonals --seed 1 -o out/grow.{format}")).exits(0);
    shop.run("export dungeon.toml -o own/dungeon.tmx").exits(0);
    shop.run(&format!("export dungeon.toml --tileset own/gridwright-dungeon.tsx -o out/own.{format}")).exits(0);
    let names = shop.list("out").into_iter().filter(|name| name.ends_with(format));
    validate(schema, names.map(|name| shop.path("out").join(name))).exits(0);
    shop.write("wrong", shop.read(&format!("out/dungeon.{format}")).replace(key, "misspelt"));
    validate(schema, [shop.path("wrong")]).exits(1).prints(key);
}

#[test]
#[ignore = "needs Python's jsonschema"]
fn plain_json_fits_the_published_schema() {
    check_format("json", &in_repository("docs/level.schema.json"), "kind");
}

#[test]
#[ignore = "needs Python's jsonschema, and LDtk's schema in GRIDWRIGHT_DATA"]
fn ldtk_projects_fit_the_schema_in_the_public_data() {
    let data = std::env::var_os("GRIDWRIGHT_DATA").expect("GRIDWRIGHT_DATA names the data");
    check_format("ldtk", &Path::new(&data).join("ldtk/JSON_SCHEMA.json"), "layerDefUid");
}
