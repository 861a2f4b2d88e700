mod faults;
mod foreign;
mod own_art;
mod round_trip;

use std::path::PathBuf;

use gridwright::formats::{ReadOptions, WriteOptions, read_level, write_level};
use gridwright::{Control, Level, Result};

const MAP: &str = "######\n#@.a.#\n#.##A#\n#..#$#\n######\n";

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, text: &str) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
        self
    }

    fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, level: &Level, name: &str) -> Vec<String> {
        write_level(level, self.path(name), &WriteOptions::default(), &Control::new()).unwrap()
    }

    fn read(&self, name: &str) -> Result<Level> {
        read_level(self.path(name), &ReadOptions::default())
    }

    /// Reads a map from its text.
    fn load(&self, text: &str) -> Result<Level> {
        self.put("map.tmx", text).read("map.tmx")
    }
}

fn dungeon(map: &str) -> Level {
    Level::from_map("dungeon", map).unwrap()
}

/// The map of a level's file.
fn map_of(level: &Level) -> String {
    level.kind().write_draft(&level.draft()).text("map").unwrap().to_owned()
}

/// A 4x3 map of 10-pixel tiles with these layers. Its tiles are 1, a `floor`, an `exit`, and a `key` of colour b.
fn tmx(layers: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="4" height="3" tilewidth="10" tileheight="10">
<tileset firstgid="1" tilewidth="10" tileheight="10" tilecount="4"><tile id="1" class="Floor"/><tile id="2" type="exit"/>
<tile id="3" type="key"><properties><property name="color" value="b"/></properties></tile></tileset>
{layers}
</map>"#
    )
}

const TILES: [u32; 12] = [1, 1, 1, 1, 0, 0, 0, 0, 1, 0, 0, 1];
const CSV: &str = r#"<data encoding="csv">1,1,1,1,0,0,0,0,1,0,0,1</data>"#;
const ENDS: &str =
    r#"<objectgroup><object type="start" x="5" y="15"/><object name="Exit" x="35" y="15"/></objectgroup>"#;
/// What `CSV` and `ENDS` draw.
const CORRIDOR: &str = "####\n@..$\n#..#\n";

fn walls(data: &str) -> String {
    format!(r#"<layer name="Walls" width="4" height="3">{data}</layer>"#)
}

/// The corridor, with more objects.
fn with_objects(objects: &str) -> String {
    tmx(&format!("{}{ENDS}\n<objectgroup>{objects}</objectgroup>", walls(CSV)))
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    std::io::Write::write_all(&mut packer, bytes).unwrap();
    packer.finish().unwrap()
}

fn base64_data(compression: &str, bytes: &[u8]) -> String {
    let text = base64::Engine::encode(&base64::prelude::BASE64_STANDARD, bytes);
    format!("<data encoding=\"base64\" compression=\"{compression}\">\n   {text}\n  </data>")
}
