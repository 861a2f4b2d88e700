//! The sample maps of the `tiled` crate and of LDtk.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::workshop::Workshop;

fn files_under(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = path.read_dir() else { return vec![path.to_owned()] };
    entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect()
}

/// Each tile or object layer of a Tiled map, with which of its cells have tiles if the file gives them as plain numbers.
fn tiled_layers(text: &str) -> Vec<(String, Option<Vec<bool>>)> {
    let document = roxmltree::Document::parse(text).unwrap();
    let layer = |node: roxmltree::Node| {
        let data = node.children().find(|data| data.attribute("encoding") == Some("csv"));
        let cells = data.map(|data| data.text().unwrap().split(',').map(|tile| tile.trim() != "0").collect());
        Some((format!("--walls '{}'", node.attribute("name")?), cells))
    };
    document
        .descendants()
        .filter(|node| node.has_tag_name("layer") || node.has_tag_name("objectgroup"))
        .filter_map(layer)
        .collect()
}

/// The same for each IntGrid layer of each level of an LDtk project.
fn ldtk_layers(text: &str, folder: &Path) -> Vec<(String, Option<Vec<bool>>)> {
    let project: Value = serde_json::from_str(text).unwrap();
    let mut layers = Vec::new();
    for level in project["levels"].as_array().unwrap() {
        let own_file = level["externalRelPath"].as_str().map(|name| std::fs::read(folder.join(name)).unwrap());
        let level = own_file.map_or_else(|| level.clone(), |bytes| serde_json::from_slice(&bytes).unwrap());
        for layer in level["layerInstances"].as_array().unwrap().iter().filter(|layer| layer["__type"] == "IntGrid") {
            let cells = layer["intGridCsv"].as_array().unwrap().iter().map(|value| value != 0).collect();
            layers.push((format!("--level {} --walls {}", level["identifier"], layer["__identifier"]), Some(cells)));
        }
    }
    layers
}

#[test]
#[ignore = "needs the sample maps of Tiled and LDtk in GRIDWRIGHT_DATA"]
fn every_orthogonal_map_of_the_public_data_converts_as_terrain() {
    let data = PathBuf::from(std::env::var_os("GRIDWRIGHT_DATA").expect("GRIDWRIGHT_DATA names the data"));
    let (shop, mut counts) = (Workshop::new(), [0; 4]);
    let [converted, refused, exports, compared] = &mut counts;
    for path in ["tiled", "ldtk/samples"].iter().flat_map(|folder| files_under(&data.join(folder))) {
        let text = std::fs::read_to_string(&path).unwrap();
        let layers = match path.extension().unwrap_or_default().to_str() {
            Some("tmx") => tiled_layers(&text),
            Some("ldtk") => ldtk_layers(&text, path.parent().unwrap()),
            _ => continue,
        };
        let export = |flags: &str| shop.run(&format!("export '{}' {flags} -o out.txt", path.display()));
        if layers.is_empty() || text.contains(r#"orientation="oblique""#) {
            export("").exits(2).complains(if layers.is_empty() { "no named tile layer" } else { "is oblique" });
            *refused += 1;
            continue;
        }
        for (flags, cells) in layers {
            export(&flags).exits(0);
            let walls = Vec::from_iter(shop.read("out.txt").replace('\n', "").bytes().map(|sign| sign == b'#'));
            assert!(cells.as_ref().is_none_or(|cells| *cells == walls), "{} {flags}", path.display());
            (*exports, *compared) = (*exports + 1, *compared + usize::from(cells.is_some()));
        }
        *converted += 1;
    }
    println!("{converted} files converted and {refused} refused; {exports} layers exported and {compared} compared");
    assert!(*converted >= 29, "some samples are missing");
}
