//! `map`: terrain alone.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf, is_separator};

use clap::{ArgMatches, Args, Command};
use gridwright::formats::{Format, write_terrain};
use gridwright::grid::{BitGrid, Size};
use gridwright::make::Settings;
use gridwright::terrain::Terrain;
use gridwright::{Control, Error, Result};
use gridwright_core::error::{plural, printable};
use gridwright_core::terrain::{TerrainKind, terrain_kinds};
use gridwright_formats::file::WriteFault;
use gridwright_formats::terrain::{write_link_text, write_tile_text, write_tiles};
use serde_json::json;

use super::flags_of;
use crate::destination::Warnings;
use crate::flags::{self, WriteFlags, parsed, recipe};
use crate::outcome::Outcome;
use crate::output::{self, GOOD};
use crate::{interrupt, progress};

const MAX_MAPS: u64 = 10_000_000;

const EXAMPLES: [&str; 8] = [
    "cave --seed 1 --border --connect tunnel",
    "cave --size 9999x9999 --connect keep -o cave.png",
    "cave --seed 1 --origin -4000,250 --size 64x64",
    "cave --seed 1 --count 20 --as png --scale 8 -o caves/",
    "grow --size 12x8 --diagonals",
    "grow --nodes 200 --edges 230 -o graph.png",
    "halls --rooms 12 --loops 30",
    "halls --seed 1 -o halls.tmx",
];

#[derive(Args)]
struct Flags {
    /// How many maps; map k, from 0, has the seed plus k
    #[arg(long, value_name = "K", default_value = "1", value_parser = flags::count::<MAX_MAPS>, allow_negative_numbers = true)]
    count: u64,
    /// Print a line of JSON for each map, instead of the map
    #[arg(long)]
    json: bool,
    /// A file, whose extension picks the format, or a folder, as in caves/
    #[arg(short, long, value_name = "FILE|DIR/", help_heading = "Writing")]
    output: Option<PathBuf>,
    /// The formats for a folder: txt, png, pbm, tmx, tmj, ldtk, json, csv [default: txt]
    #[arg(long = "as", value_name = "FORMATS", value_delimiter = ',', value_parser = parsed::<Format>, requires = "output", help_heading = "Writing")]
    formats: Vec<Format>,
    #[command(flatten)]
    write: WriteFlags,
}

pub(super) fn command() -> Command {
    let examples = |name: &str| {
        let own = EXAMPLES.iter().filter(|example| example.starts_with(name));
        own.fold("Examples:".to_owned(), |text, example| format!("{text}\n  gridwright map {example}"))
    };
    let generators = terrain_kinds().iter().map(|kind| {
        let args = [recipe::size_arg(&kind.default_size.to_string()), recipe::seed_arg()];
        let args = args.into_iter().chain(kind.options.iter().map(recipe::option_arg));
        Flags::augment_args(Command::new(kind.name).args(args.map(|arg| arg.help_heading("Terrain"))))
            .about(kind.summary)
            .after_help(examples(kind.name))
    });
    Command::new("map")
        .about("Make terrain alone: a cave, a grown map or halls")
        .after_help(examples(""))
        .subcommand_value_name("TERRAIN")
        .subcommand_help_heading("Terrains")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .disable_help_subcommand(true)
        .subcommands(generators)
}

pub(super) fn run(matches: &ArgMatches) -> Result<Outcome> {
    let chosen = terrain_kinds().iter().find_map(|kind| Some((kind, matches.subcommand_matches(kind.name)?)));
    let (kind, matches) = chosen.ok_or_else(|| Error::input("no terrain was given"))?;
    let flags: Flags = flags_of(matches)?;
    let settings = Settings::check(&recipe::typed_options(kind.options, matches), kind.options, kind.name)?;
    let size = matches.get_one("size").copied().unwrap_or(kind.default_size);
    let formats = flags.formats()?;
    let first = recipe::seed(matches);
    let last = first.checked_add(flags.count as i64 - 1).ok_or_else(|| {
        Error::input(format!("--seed {first} with --count {} goes past the largest seed, {}", flags.count, i64::MAX))
    })?;
    let (control, mut warnings) = (interrupt::control(), Warnings::default());
    if flags.write.scale.is_some() && !formats.iter().any(|format| matches!(format, Format::Png | Format::Pbm)) {
        output::warning("--scale enlarges only pictures, as with -o cave.png; it has no effect here.");
    }
    control.begin(if flags.count > 1 { flags.count } else { 0 });
    progress::shown("Mapping", &control, || {
        (first..=last).try_for_each(|seed| {
            let own = if flags.count > 1 { control.for_subtask() } else { control.clone() };
            let mut job = Job { kind, size, seed, settings: &settings, control: own, counts: Counts::Walls(0) };
            let files = flags.files(&format!("{}-{seed}", kind.name), &formats);
            for (path, &format) in files.iter().zip(&formats) {
                warnings.show(job.write(path, format, &flags.write)?);
            }
            if files.is_empty() && flags.json {
                job.count()?;
            } else if files.is_empty() {
                job.print(if seed == first { "" } else { "\n" })?;
            }
            job.report(&flags, &files);
            control.advance(1);
            Ok(())
        })
    })?;
    if let (Some(folder), true) = (&flags.output, flags.count > 1 && !flags.json) {
        let folder = printable(&folder.display().to_string());
        output::line(format_args!("{GOOD}Made {} maps{GOOD:#} of {size} in {folder}.", flags.count));
    }
    Ok(Outcome::Yes)
}

impl Flags {
    fn folder(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| {
            let needs_one = self.count > 1 || !self.formats.is_empty();
            path.is_dir() || path.to_string_lossy().ends_with(is_separator) || (needs_one && path.extension().is_none())
        })
    }

    /// The formats that each map is written in.
    fn formats(&self) -> Result<Vec<Format>> {
        let Some(path) = &self.output else { return Ok(Vec::new()) };
        let formats = match self.folder() {
            Some(_) if self.formats.is_empty() => vec![Format::Text],
            Some(_) => self.formats.clone(),
            None => vec![Format::of_path(path)?],
        };
        if self.folder().is_none() && (self.count > 1 || self.formats.iter().any(|format| *format != formats[0])) {
            return Err(Error::input("--count and --as need -o to be a folder, as in caves/"));
        }
        match formats.iter().find(|format| matches!(format, Format::Toml | Format::Gif)) {
            Some(format) => Err(Error::input(format!(
                "terrain alone cannot be written as .{}; `make` turns it into a level",
                format.extension()
            ))),
            None => Ok(formats),
        }
    }

    fn files(&self, stem: &str, formats: &[Format]) -> Vec<PathBuf> {
        match self.folder() {
            Some(folder) => {
                formats.iter().map(|format| folder.join(format!("{stem}.{}", format.extension()))).collect()
            }
            None => self.output.iter().cloned().collect(),
        }
    }
}

/// One map. It is made afresh for each file, since a streamed one is never held.
struct Job<'a> {
    kind: &'static TerrainKind,
    size: Size,
    seed: i64,
    settings: &'a Settings,
    control: Control,
    /// Of the map that was made last.
    counts: Counts,
}

enum Counts {
    Walls(u64),
    Links { nodes: usize, edges: usize },
}

impl Job<'_> {
    fn whole(&mut self) -> Result<Terrain> {
        let terrain = (self.kind.generate)(self.size, self.seed, self.settings, &self.control)?;
        self.counts = match &terrain {
            Terrain::Tiles(walls) => Counts::Walls(walls.count()),
            Terrain::Links(map) => Counts::Links { nodes: map.node_count(), edges: map.edge_count() },
        };
        Ok(terrain)
    }

    /// The tiles, made as they are asked for.
    fn bands(&mut self) -> Result<Box<dyn Iterator<Item = Result<BitGrid>> + '_>> {
        let Some(bands) = self.kind.bands else {
            return Ok(Box::new(std::iter::once_with(|| self.whole()?.into_tiles())));
        };
        let mut walls = 0;
        Ok(Box::new(bands(self.size, self.seed, self.settings, &self.control)?.inspect(move |band| {
            walls += band.as_ref().map_or(0, BitGrid::count);
            self.counts = Counts::Walls(walls);
        })))
    }

    fn count(&mut self) -> Result<()> {
        if self.kind.makes_links { self.whole().map(drop) } else { self.bands()?.try_for_each(|band| band.map(drop)) }
    }

    /// Gives any warnings.
    fn write(&mut self, path: &Path, format: Format, flags: &WriteFlags) -> Result<Vec<String>> {
        let control = self.control.clone();
        if self.kind.makes_links || !matches!(format, Format::Text | Format::Pbm | Format::Png) {
            return write_terrain(&self.whole()?, path, &flags.options(), &control);
        }
        write_tiles(self.size, self.bands()?, path, format, flags.scale, &control).map(|()| Vec::new())
    }

    fn print(&mut self, separator: &str) -> Result<()> {
        let (mut out, control) = (BufWriter::with_capacity(1 << 16, Stdout), self.control.clone());
        let mut print = || -> Result<(), WriteFault> {
            out.write_all(separator.as_bytes())?;
            if self.kind.makes_links {
                write_link_text(&self.whole()?.into_links(), &mut out, &control)?;
            } else {
                write_tile_text(self.size, self.bands()?, &mut out, &control)?;
            }
            Ok(out.flush()?)
        };
        match print() {
            Ok(()) => Ok(()),
            Err(WriteFault::Content(error)) => Err(error),
            Err(WriteFault::Io(cause)) => {
                output::stdout_failed(&cause);
                Ok(())
            }
        }
    }

    fn report(&self, flags: &Flags, files: &[PathBuf]) {
        let Self { kind, size, seed, .. } = *self;
        if output::fault().is_some() {
            return;
        }
        let mut line = json!({ "terrain": kind.name, "width": size.width, "height": size.height, "seed": seed });
        let summary = match self.counts {
            Counts::Walls(walls) => {
                if walls == size.area() {
                    output::warning(&format!("The cave of seed {seed} has no floor; a lower --fill leaves more."));
                }
                line["walls"] = walls.into();
                format!("{:.1}% wall", walls as f64 * 100.0 / size.area() as f64)
            }
            Counts::Links { nodes, edges } => {
                (line["nodes"], line["edges"]) = (nodes.into(), edges.into());
                format!("{} and {}", plural(nodes, "node"), plural(edges, "edge"))
            }
        };
        let files: Vec<String> = files.iter().map(|path| path.display().to_string()).collect();
        if flags.json {
            line["files"] = files.into();
            output::json(&line);
        } else if flags.count == 1 && !files.is_empty() {
            output::line(format_args!("{GOOD}Wrote {}{GOOD:#}: {size}, {summary}.", printable(&files.join(", "))));
        }
    }
}

/// Standard output for plain text in bulk, which `output::print` would copy and scan for colours.
struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        progress::hidden(|| io::stdout().write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
