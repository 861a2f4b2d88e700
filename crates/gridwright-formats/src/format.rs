//! The formats, and the options of reading and writing them.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use gridwright_core::error::{Error, Result, either};

/// A file format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A level file.
    Toml,
    /// A bare map.
    Text,
    /// A picture.
    Png,
    /// A binary bitmap of the walls.
    Pbm,
    /// An animation of a solution.
    Gif,
    /// A Tiled map in XML.
    Tmx,
    /// A Tiled map in JSON.
    Tmj,
    /// An LDtk project.
    Ldtk,
    /// Plain JSON, for any engine.
    Json,
    /// The tile layer as comma-separated numbers.
    Csv,
}

const EXTENSIONS: [(&str, Format); 10] = [
    ("toml", Format::Toml),
    ("txt", Format::Text),
    ("png", Format::Png),
    ("pbm", Format::Pbm),
    ("gif", Format::Gif),
    ("tmx", Format::Tmx),
    ("tmj", Format::Tmj),
    ("ldtk", Format::Ldtk),
    ("json", Format::Json),
    ("csv", Format::Csv),
];

impl Format {
    /// The format that a path's extension names, in any letter case.
    pub fn of_path(path: &Path) -> Result<Self> {
        let Some(extension) = path.extension() else {
            return Err(Error::input(format!("the name needs an extension to pick its format: {}", Self::list()))
                .in_file(path.display()));
        };
        extension.to_string_lossy().parse().map_err(|error: Error| error.in_file(path.display()))
    }

    /// The extension, without its dot.
    pub fn extension(self) -> &'static str {
        EXTENSIONS.iter().find(|(_, format)| *format == self).map_or("", |(extension, _)| extension)
    }

    fn list() -> String {
        either(EXTENSIONS.map(|(extension, _)| extension))
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().trim_start_matches('.');
        if name.eq_ignore_ascii_case("html") {
            return Err(Error::input("only `export` writes a web page, as in `export levels/ -o game.html`"));
        }
        let known = EXTENSIONS.iter().find(|(extension, _)| extension.eq_ignore_ascii_case(name));
        known
            .map(|&(_, format)| format)
            .ok_or_else(|| Error::input(format!("unknown format `{text}`; expected {}", Self::list())))
    }
}

/// Whole factors that enlarge a picture, one for each axis. It reads from `4` or `4x2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    /// The factor across.
    pub x: u32,
    /// The factor down.
    pub y: u32,
}

impl Scale {
    /// No enlargement.
    pub const ONE: Self = Self { x: 1, y: 1 };
}

impl FromStr for Scale {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let both = text.parse::<gridwright_core::grid::Size>().or_else(|_| format!("{text}x{text}").parse());
        both.map(|size| Self { x: size.width, y: size.height })
            .map_err(|_| Error::input(format!("a scale is a whole number from 1, or two as in 4x2; not `{text}`")))
    }
}

/// A game engine whose loader reads only a part of Tiled's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Tile sets are embedded, and layers are never compressed.
    Phaser,
}

impl FromStr for Engine {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let refusal = || Error::input(format!("the only engine that needs a file of its own is phaser, not `{text}`"));
        text.trim().eq_ignore_ascii_case("phaser").then_some(Self::Phaser).ok_or_else(refusal)
    }
}

/// What a reader cannot tell from the file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The game of a bare text map.
    pub game: Option<String>,
    /// The id of the one level wanted from a file that holds several.
    pub level: Option<String>,
    /// The layer of a Tiled map or an LDtk project that holds the walls. For a CSV file, the numbers of the wall tiles.
    pub walls: Option<String>,
    /// More of the same, which count together with `walls`.
    pub more_walls: Vec<String>,
    /// The project file for a Tiled or LDtk file. For one on disk, the default is the nearest `gridwright.toml`.
    pub project: Option<PathBuf>,
    /// The games that a file may name. `gridwright` takes an empty registry to mean the built-in ones.
    pub games: gridwright_core::Registry,
}

impl ReadOptions {
    pub(crate) fn wall_layers(&self) -> Vec<&str> {
        self.walls.iter().chain(&self.more_walls).map(String::as_str).collect()
    }
}

/// Choices in writing a file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct WriteOptions {
    /// Enlarges a picture. With none, a small level is enlarged enough to read, and terrain has a pixel a cell.
    pub scale: Option<Scale>,
    /// A Tiled tile set with a Wang set, to use in place of the built-in art.
    pub tileset: Option<PathBuf>,
    /// Which of that tile set's Wang sets to use.
    pub wang_set: Option<String>,
    /// The engine whose loader must take a `.tmj` file as it is.
    pub engine: Option<Engine>,
}
