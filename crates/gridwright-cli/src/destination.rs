//! Where `-o` and `--as` send a command's files. Every file is written through the one [`writer`], which refuses a
//! target that is also read, so a command plans all its targets before it writes the first.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::ops::RangeInclusive;
use std::path::{Component, Path, PathBuf, is_separator};
use std::sync::OnceLock;

use clap::{ArgMatches, Args};
use gridwright::formats::{Engine, Format, Scale, WriteOptions, Writer, read_file};
use gridwright::{Control, Error, Result};
use gridwright_core::error::printable;
use gridwright_formats::write::{Encoder, Subject, has_tiles, is_picture};

use crate::flags::{is_dash, parsed};
use crate::output;

static WRITER: OnceLock<(Writer, WriteOptions)> = OnceLock::new();

pub(crate) fn writer() -> &'static Writer {
    &WRITER.get_or_init(Default::default).0
}

/// Sets up the [`writer`] with the flags of a command, if it has any for writing. This reads `--tileset`.
pub(crate) fn start_writer(matches: &ArgMatches) -> Result<()> {
    fn value<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, id: &str) -> Option<T> {
        matches.try_get_one(id).ok()?.cloned()
    }
    let mut options = WriteOptions::default();
    options.scale = value(matches, "scale");
    options.tileset = value(matches, "tileset");
    options.wang_set = value(matches, "wang_set");
    options.engine = value(matches, "engine");
    let writer = Writer::new(&options)?;
    WRITER.get_or_init(|| (writer, options));
    Ok(())
}

#[derive(Args)]
#[command(next_help_heading = "Writing")]
pub(crate) struct WriteFlags {
    /// A file, whose extension picks the format; a folder, as in levels/; or - for standard output
    #[arg(short, long, value_name = "FILE|DIR/")]
    pub(crate) output: Option<PathBuf>,
    /// The formats for a folder, or the one for -o -: toml, txt, png, pbm, gif, tmx, tmj, ldtk, json, csv [default: toml]
    #[arg(long = "as", value_name = "FORMATS", value_delimiter = ',', value_parser = parsed::<Format>, requires = "output")]
    formats: Vec<Format>,
    /// Enlarge a picture by whole factors: N, or XxY
    #[arg(long, value_name = "N", value_parser = parsed::<Scale>, allow_negative_numbers = true)]
    scale: Option<Scale>,
    /// Your own Tiled tile set, with a Wang set, for editor files
    #[arg(long, value_name = "FILE")]
    tileset: Option<PathBuf>,
    /// Which Wang set of that tile set to use
    #[arg(long, value_name = "NAME", requires = "tileset")]
    wang_set: Option<String>,
    /// Write .tmj files that this engine loads as they are: phaser
    #[arg(long, value_name = "NAME", value_parser = parsed::<Engine>)]
    engine: Option<Engine>,
}

/// Rewords `-o` and `--as` for a command that writes one file.
pub(crate) fn describe_one_file(command: clap::Command, help: &str) -> clap::Command {
    command
        .mut_arg("output", |arg| arg.value_name("FILE").help(format!("{help}; - is standard output")))
        .mut_arg("formats", |arg| arg.value_name("FORMAT").help("The format for -o -, named by its extension"))
}

pub(crate) struct Destination {
    path: PathBuf,
    is_folder: bool,
    /// Exactly one, unless this is a folder.
    pub(crate) formats: Vec<Format>,
    /// Whether it is one file that holds several levels.
    pub(crate) is_project: bool,
}

impl WriteFlags {
    /// The destination of a command that can fill a folder. It has one map to write, or `several`.
    pub(crate) fn destination(&self, default: Format, several: bool) -> Result<Option<Destination>> {
        let is_folder = self.output.as_deref().filter(|path| !is_dash(path)).is_some_and(|path| {
            path.is_dir()
                || path.to_string_lossy().ends_with(is_separator)
                || (path.extension().is_none() && (several || !self.formats.is_empty()))
        });
        let mut destination = self.open(is_folder, Some(default))?;
        if let Some(to) = destination.as_mut().filter(|_| several && !is_folder) {
            if default != Format::Toml {
                return Err(Error::input("--count and --as need -o to be a folder, as in caves/"));
            } else if to.formats != [Format::Ldtk] {
                return Err(Error::input("several levels need -o to be a folder, as in levels/, or one .ldtk project"));
            }
            to.is_project = true;
        }
        Ok(destination)
    }

    /// The destination of a command that writes one file, which is planned here.
    pub(crate) fn one_file(&self) -> Result<Option<Destination>> {
        let destination = self.open(false, None)?;
        destination.iter().try_for_each(|to| to.plan(""))?;
        Ok(destination)
    }

    /// As [`one_file`](Self::one_file), for a command that only draws.
    pub(crate) fn one_picture(&self) -> Result<Option<Destination>> {
        match self.one_file()? {
            Some(to) if !matches!(to.formats[0], Format::Png | Format::Gif) => {
                Err(Error::input(format!("-o must be a .png or a .gif here, not .{}", to.formats[0].extension())))
            }
            destination => Ok(destination),
        }
    }

    /// Whether `-o` may write this format.
    pub(crate) fn names(&self, format: Format) -> bool {
        self.formats.contains(&format) || self.output.as_deref().is_some_and(|path| Format::of_path(path) == Ok(format))
    }

    fn open(&self, is_folder: bool, default: Option<Format>) -> Result<Option<Destination>> {
        let Some(path) = self.output.clone() else {
            self.warn_of_unused(&[]);
            return Ok(None);
        };
        let mut formats = Vec::new();
        let of_file = (!is_folder && !is_dash(&path)).then(|| Format::of_path(&path)).transpose()?;
        for format in of_file.into_iter().chain(self.formats.iter().copied()) {
            formats.extend((!formats.contains(&format)).then_some(format));
        }
        if formats.is_empty() {
            formats.push(default.ok_or_else(|| Error::input("-o - needs --as to name the format, as in --as png"))?);
        }
        if formats.len() > 1 && !is_folder {
            return Err(Error::input(match (of_file, default) {
                (None, _) => "-o - takes one format in --as",
                (_, Some(_)) => "--as needs -o to be a folder, as in levels/; a file's extension picks its format",
                (_, None) => "--as is for -o -; a file's extension picks its format",
            }));
        }
        if is_dash(&path) {
            if is_picture(formats[0]) && io::stdout().is_terminal() {
                return Err(Error::input(
                    "-o - would print a picture's bytes on the terminal; send them to a file or a pipe",
                ));
            }
            output::reserve_stdout();
        }
        self.warn_of_unused(&formats);
        Ok(Some(Destination { path, is_folder, formats, is_project: false }))
    }

    pub(crate) fn warn_of_unused(&self, formats: &[Format]) {
        if self.scale.is_some() && !formats.iter().copied().any(is_picture) {
            output::no_effect("scale", "enlarges only pictures, as with -o FILE.png");
        }
        if self.engine.is_some() && !formats.contains(&Format::Tmj) {
            output::no_effect("engine", "is only for Tiled's JSON, as with -o FILE.tmj");
        }
        for (flag, is_given) in [("tileset", self.tileset.is_some()), ("wang-set", self.wang_set.is_some())] {
            if is_given && !formats.iter().copied().any(has_tiles) {
                output::no_effect(flag, "is only for .tmx, .tmj, .ldtk, .json, .csv and .png files");
            }
        }
    }
}

impl Destination {
    /// What a sentence calls it.
    pub(crate) fn name(&self) -> String {
        shown(&self.path)
    }

    /// The files of a map whose name in a folder is `stem`, one for each format.
    pub(crate) fn files(&self, stem: &str) -> Vec<PathBuf> {
        let in_folder = |format: &Format| self.path.join(format!("{stem}.{}", format.extension()));
        if self.is_folder { self.formats.iter().map(in_folder).collect() } else { vec![self.path.clone()] }
    }

    /// Refuses the files of `stem` if any is read, or is another target.
    fn plan(&self, stem: &str) -> Result<()> {
        let real = |path| if is_dash(path) { Path::new("/dev/stdout") } else { path };
        self.files(stem).iter().try_for_each(|path| writer().plan(real(path)))
    }

    /// Plans all the files of a batch, and then makes the folder.
    pub(crate) fn prepare(&self, stems: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        if !self.is_folder {
            return self.plan("");
        }
        stems.into_iter().try_for_each(|stem| self.plan(stem.as_ref()))?;
        std::fs::create_dir_all(&self.path)
            .map_err(|cause| Error::io("make this folder", &cause).in_file(self.path.display()))
    }

    /// As [`prepare`](Self::prepare), for the stems `NAME-SEED`, of which there may be millions.
    pub(crate) fn prepare_seeds(&self, name: &str, seeds: RangeInclusive<i64>) -> Result<()> {
        // The names all differ, so only one that is already in the folder can clash, or one that a link will lead to.
        let (mut present, prefix) = (BTreeSet::new(), format!("{name}-"));
        let stem_of = |seed: i64| format!("{prefix}{seed}");
        let entries = self.path.read_dir();
        // With `..` in it, a path that leads nowhere now may lead to an old folder once its parts are made.
        let is_new = !self.path.exists() && self.path.components().all(|part| part != Component::ParentDir);
        if entries.is_err() && !is_new {
            return self.prepare(seeds.map(stem_of));
        }
        for path in entries.into_iter().flatten().flatten().map(|entry| entry.path()) {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
            let Some(seed) = stem.strip_prefix(&prefix).and_then(|seed| seed.parse().ok()) else { continue };
            if seeds.contains(&seed) && !path.exists() {
                return self.prepare(seeds.map(stem_of));
            }
            present.insert(seed);
        }
        self.prepare(present.range(seeds).copied().map(stem_of))
    }

    /// Writes each file of `stem`, and gives their paths. `subject` is asked once for each format.
    pub(crate) fn write<'a>(
        &self,
        stem: &str,
        subject: impl Fn(Format) -> Subject<'a>,
        control: &Control,
    ) -> Result<Vec<PathBuf>> {
        let files = self.files(stem);
        files
            .iter()
            .zip(&self.formats)
            .try_for_each(|(path, &format)| write_file(subject(format), path, format, control))?;
        Ok(files)
    }
}

/// What a sentence calls a target.
pub(crate) fn shown(path: &Path) -> String {
    if is_dash(path) { "standard output".to_owned() } else { printable(&path.display().to_string()) }
}

/// Writes one planned file, or standard output for `-`, and prints the warnings that are new.
pub(crate) fn write_file(subject: Subject, path: &Path, format: Format, control: &Control) -> Result<()> {
    let warnings =
        if is_dash(path) { print(subject, format, control)? } else { writer().write(subject, path, control)? };
    warnings.iter().for_each(|text| output::warning_once(text));
    Ok(())
}

fn print(subject: Subject, format: Format, control: &Control) -> Result<Vec<String>> {
    let encoder = Encoder::new(&WRITER.get_or_init(Default::default).1, &read_file)?;
    let mut out = BufWriter::with_capacity(1 << 16, output::RawStdout);
    let printed =
        encoder.write_unplaced(subject, format, &mut out, control).and_then(|file| out.flush().map(|()| file));
    match printed.map_err(io::Error::downcast) {
        Ok(file) => {
            let missing = |(name, _): &(String, _)| {
                format!("The tile set's {name} is not written; -o FILE puts it beside the map.")
            };
            Ok(file.side_files.iter().map(missing).chain(file.warnings).collect())
        }
        Err(Ok(error)) => Err(error),
        Err(Err(cause)) => {
            output::stdout_failed(&cause);
            control.checkpoint().map(|()| Vec::new())
        }
    }
}
