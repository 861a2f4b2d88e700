//! Encoding levels, terrain and pictures as the bytes of a file.
//!
//! Writers return `io::Result`. An [`Error`] in the content travels inside the `io::Error`, and [`write_error`]
//! takes it out again.

use std::cell::RefCell;
use std::io::{self, Write};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use gridwright_core::game::{Look, Scene};
use gridwright_core::grid::{BitGrid, Size};
use gridwright_core::level::read_map;
use gridwright_core::terrain::Terrain;
use gridwright_core::{Control, Error, Level, Result};

use crate::editors::{self, OwnTileset, Sheet, Skin, Style};
use crate::render::pixels::SkinnedDrawing;
use crate::{Engine, Format, Resolver, Scale, WriteOptions, picture, terrain};

/// What a file is to hold.
pub enum Subject<'a> {
    /// A level, in any format.
    Level(&'a Level),
    /// Levels of one game, as an LDtk project. They are listed more than once, so that they need not all be held.
    Levels(&'a dyn Fn() -> Box<dyn Iterator<Item = Level> + 'a>),
    /// Terrain alone.
    Terrain(&'a Terrain),
    /// The same, with its rooms in the formats that hold them.
    Halls(&'a Terrain),
    /// Tiles of this size, made a band of rows at a time, as text, PBM or PNG.
    Bands(Size, Box<dyn Iterator<Item = Result<BitGrid>> + 'a>),
    /// A scene, as PNG.
    Scene(&'a Scene),
    /// Moves played from the start of a level, as GIF.
    Moves(&'a Level, &'a [String]),
}

impl<'a> From<&'a Level> for Subject<'a> {
    fn from(level: &'a Level) -> Self {
        Self::Level(level)
    }
}

impl<'a> From<&'a Terrain> for Subject<'a> {
    fn from(terrain: &'a Terrain) -> Self {
        Self::Terrain(terrain)
    }
}

impl<'a> From<&'a Scene> for Subject<'a> {
    fn from(scene: &'a Scene) -> Self {
        Self::Scene(scene)
    }
}

/// A file in memory.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Encoded {
    /// Its content.
    pub bytes: Vec<u8>,
    /// The name and content of each file that it expects beside it: for an editor's map, the built-in tile set.
    pub side_files: Vec<(String, Vec<u8>)>,
    /// Any warnings, as sentences.
    pub warnings: Vec<String>,
}

/// Where a file will be, which decides how an editor's map refers to its tile sets.
pub struct Place<'a> {
    /// The file's name, which seeds the identifiers of an LDtk project.
    pub name: &'a str,
    /// The path by which the file reaches another.
    pub path_to: &'a dyn Fn(&Path) -> Result<PathBuf>,
    /// Sees that the built-in tile set is beside the file, and gives its name with no extension.
    pub put_sheet: &'a dyn Fn(&Sheet) -> Result<String>,
}

impl Place<'_> {
    /// Editors want `/` between the parts of a path on every system.
    pub(crate) fn reference_to(&self, path: &Path) -> Result<String> {
        Ok((self.path_to)(path)?.to_string_lossy().replace(MAIN_SEPARATOR, "/"))
    }
}

/// Options of writing, with the tile set that they name read once for any number of files.
#[derive(Debug, Default)]
pub struct Encoder {
    scale: Option<Scale>,
    tileset: Option<Arc<OwnTileset>>,
    /// Its pixels. Only a picture needs them, so their absence is no error.
    skin: Option<Result<Arc<Skin>>>,
    engine: Option<Engine>,
}

impl Encoder {
    /// `resolver` gives the content of a file that the options name.
    pub fn new(options: &WriteOptions, resolver: Resolver) -> Result<Self> {
        let tileset = match (&options.tileset, &options.wang_set) {
            (None, Some(_)) => return Err(Error::input("option `wang-set` needs option `tileset`")),
            (None, None) => None,
            (Some(path), wang_set) => Some(Arc::new(OwnTileset::load(path, resolver, wang_set.clone())?)),
        };
        let skin = tileset.clone().map(|tileset| Skin::new(tileset, resolver).map(Arc::new));
        Ok(Self { scale: options.scale, tileset, skin, engine: options.engine })
    }

    /// The caller's tile set and its images.
    pub fn sources(&self) -> &[PathBuf] {
        self.tileset.as_ref().map_or(&[], |tileset| &tileset.sources)
    }

    /// Writes a file that has no place, and so refers to the caller's tile set by the path given. The result's `bytes`
    /// are left empty.
    pub fn write_unplaced(
        &self,
        subject: Subject,
        format: Format,
        out: &mut dyn Write,
        control: &Control,
    ) -> io::Result<Encoded> {
        let side_files = RefCell::new(Vec::new());
        let put_sheet = |sheet: &Sheet| {
            side_files.replace(sheet.files(&sheet.name)?.into());
            Ok(sheet.name.clone())
        };
        let place = Place { name: "", path_to: &|path| Ok(path.to_owned()), put_sheet: &put_sheet };
        let warnings = self.write(subject, format, &place, out, control)?;
        Ok(Encoded { bytes: Vec::new(), side_files: side_files.take(), warnings })
    }

    /// Gives any warnings, as sentences.
    pub fn write(
        &self,
        subject: Subject,
        format: Format,
        place: &Place,
        out: &mut dyn Write,
        control: &Control,
    ) -> io::Result<Vec<String>> {
        use Format::{Gif, Pbm, Png, Text, Toml};
        let (scale, extension) = (self.scale, format.extension());
        let style = Style { tileset: self.tileset.as_deref(), engine: self.engine };
        let has_rooms = matches!(subject, Subject::Halls(_));
        let has_floors = matches!(subject, Subject::Level(level) if matches!(format, Pbm | Format::Csv) && !level.draft().floors.is_empty());
        let lost = Vec::from_iter(has_floors.then(|| format!("A .{extension} file holds only the first floor.")));
        match (subject, format) {
            (Subject::Level(level), Toml) => out.write_all(level.to_toml()?.as_bytes()),
            (Subject::Level(level), Text) => return write_bare_map(level, out),
            (Subject::Level(level), Png) => return self.write_png(&level.scene(), out, control),
            (Subject::Level(level), Pbm) => terrain::write(&level.draft().ground, format, scale, out, control),
            (Subject::Level(level), Gif) => {
                let why = "a GIF shows the stored solution, and this level has none; `solve -o` finds one and draws it";
                picture::write_gif(level, level.solution().ok_or_else(|| Error::input(why))?, scale, out, control)
            }
            (Subject::Terrain(_) | Subject::Halls(_) | Subject::Bands(..), Toml | Gif) => {
                Err(terrain_refusal(format).into())
            }
            (Subject::Terrain(ground) | Subject::Halls(ground), Png) if self.skin.is_some() => {
                return self.write_png(&Scene::new(Look::Cave, Arc::new(ground.clone())), out, control);
            }
            (Subject::Terrain(ground) | Subject::Halls(ground), Text | Png | Pbm) => {
                terrain::write(ground, format, scale, out, control)
            }
            (Subject::Bands(size, bands), Text | Png | Pbm) => {
                terrain::write_tiles(size, bands, format, scale, out, control)
            }
            (Subject::Scene(scene), Png) => return self.write_png(scene, out, control),
            (Subject::Moves(level, moves), Gif) => picture::write_gif(level, moves, scale, out, control),
            (Subject::Level(level), _) => {
                let warnings = editors::write_level(level, format, style, place, out, control)?;
                return Ok([warnings, lost].concat());
            }
            (Subject::Terrain(ground) | Subject::Halls(ground), _) => {
                return editors::write_terrain(ground, has_rooms, format, style, place, out, control);
            }
            (Subject::Levels(levels), Format::Ldtk) => {
                return editors::write_project(levels, style, place, out, control);
            }
            (Subject::Scene(_), _) => Err(Error::input(format!("a scene is written as .png, not .{extension}")).into()),
            _ => Err(Error::input(format!("this cannot be written as .{extension}")).into()),
        }?;
        Ok(lost)
    }

    fn write_png(&self, scene: &Scene, out: &mut dyn Write, control: &Control) -> io::Result<Vec<String>> {
        let skinned = |skin: &Result<Arc<Skin>>| {
            let drawing = SkinnedDrawing::new(scene, skin.as_ref().map_err(Error::to_string)?, true);
            drawing.ok_or_else(|| "nodes and links have no tiles".to_owned())
        };
        let cause = match self.skin.as_ref().map(skinned) {
            Some(Ok(drawing)) => {
                return picture::write_skinned_png(&drawing, self.scale, out, control).map(|()| Vec::new());
            }
            unskinned => unskinned.and_then(Result::err),
        };
        picture::write_png(scene, self.scale, out, control)?;
        Ok(Vec::from_iter(
            cause.map(|cause| format!("The picture keeps the built-in art, in spite of option `tileset`: {cause}")),
        ))
    }
}

/// Why terrain cannot be written in a format that needs a level.
pub fn terrain_refusal(format: Format) -> Error {
    Error::input(format!("terrain alone cannot be written as .{}; `make` turns it into a level", format.extension()))
}

/// The error in the content that `cause` carries, or else the failure of the output to `path`.
pub fn write_error(cause: io::Error, path: &Path) -> Error {
    cause.downcast().unwrap_or_else(|cause| Error::io("write it", &cause).in_file(path.display()))
}

/// Whether a format is a picture, which [`WriteOptions::scale`] enlarges.
pub fn is_picture(format: Format) -> bool {
    matches!(format, Format::Png | Format::Gif | Format::Pbm)
}

/// Whether a format holds tiles, which [`WriteOptions::tileset`] supplies.
pub fn has_tiles(format: Format) -> bool {
    matches!(format, Format::Tmx | Format::Tmj | Format::Ldtk | Format::Json | Format::Csv | Format::Png)
}

fn write_bare_map(level: &Level, out: &mut dyn Write) -> io::Result<Vec<String>> {
    let file = level.kind().write_draft(&level.draft());
    let Some(map) = file.text("map").filter(|_| level.kind().about.has_bare_maps) else {
        return Err(Error::input(format!("a level of {} is more than a map; write it as .toml", level.game())).into());
    };
    if ["legend", "floors", "things"].iter().any(|key| file.get(key).is_some()) {
        return Err(Error::input("a bare map cannot hold this level's own things or floors; write it as .toml").into());
    }
    out.write_all(map.as_bytes())?;
    let is_whole = read_map(level.kind(), map).is_ok_and(|bare| bare.draft() == level.draft());
    Ok(Vec::from_iter((!is_whole).then(|| "A bare map leaves out the level's settings; .toml keeps them.".to_owned())))
}
