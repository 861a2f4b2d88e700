//! `map`: terrain alone.

use std::path::{Path, PathBuf};

use clap::{ArgMatches, Args, Command};
use gridwright::formats::Format;
use gridwright::grid::{BitGrid, Size};
use gridwright::make::Settings;
use gridwright::terrain::Terrain;
use gridwright::{Control, Error, Result};
use gridwright_core::error::plural;
use gridwright_core::terrain::{TerrainKind, terrain_kinds};
use gridwright_formats::write::{Subject, terrain_refusal};
use serde_json::json;

use super::flags_of;
use crate::destination::{WriteFlags, shown, write_file};
use crate::flags::{self, recipe};
use crate::outcome::Outcome;
use crate::output::{self, GOOD};
use crate::{interrupt, progress};

const MAX_MAPS: u64 = 10_000_000;

const FORMATS_HELP: &str =
    "The formats for a folder, or the one for -o -: txt, png, pbm, tmx, tmj, ldtk, json, csv [default: txt]";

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
            .mut_arg("formats", |arg| arg.help(FORMATS_HELP))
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
    let seeds = recipe::seeds(matches, "count", flags.count)?;
    let to = flags.write.destination(Format::Text, flags.count > 1)?;
    let formats = to.as_ref().map_or(&[][..], |to| &to.formats);
    if let Some(&format) = formats.iter().find(|format| matches!(format, Format::Toml | Format::Gif)) {
        return Err(terrain_refusal(format));
    }
    to.iter().try_for_each(|to| to.prepare_seeds(kind.name, seeds.clone()))?;
    let control = interrupt::control();
    control.begin(if flags.count > 1 { flags.count } else { 0 });
    progress::shown("Mapping", &control, || {
        seeds.clone().try_for_each(|seed| {
            let own = if flags.count > 1 { control.for_subtask() } else { control.clone() };
            let mut job = Job { kind, size, seed, settings: &settings, control: own, counts: Counts::Walls(0) };
            let files = to.as_ref().map_or_else(Vec::new, |to| to.files(&format!("{}-{seed}", kind.name)));
            files.iter().zip(formats).try_for_each(|(path, &format)| job.write(path, format))?;
            if files.is_empty() && flags.json {
                job.count()?;
            } else if files.is_empty() {
                output::print(if seed == *seeds.start() { "" } else { "\n" });
                job.write(Path::new("-"), Format::Text)?;
            }
            job.report(&flags, &files);
            control.advance(1);
            Ok(())
        })
    })?;
    if let Some(to) = to.as_ref().filter(|_| flags.count > 1 && !flags.json) {
        output::line(format_args!("{GOOD}Made {} maps{GOOD:#} of {size} in {}.", flags.count, to.name()));
    }
    Ok(Outcome::Yes)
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

    fn write(&mut self, path: &Path, format: Format) -> Result<()> {
        let control = self.control.clone();
        if self.kind.makes_links || !matches!(format, Format::Text | Format::Pbm | Format::Png) {
            let subject = if self.kind.name == "halls" { Subject::Halls } else { Subject::Terrain };
            return write_file(subject(&self.whole()?), path, format, &control);
        }
        write_file(Subject::Bands(self.size, self.bands()?), path, format, &control)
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
        if flags.json {
            line["files"] = files.iter().map(|path| path.to_string_lossy()).collect();
            output::json(&line);
        } else if flags.count == 1 && !files.is_empty() {
            let files = Vec::from_iter(files.iter().map(|path| shown(path))).join(", ");
            output::line(format_args!("{GOOD}Wrote {files}{GOOD:#}: {size}, {summary}."));
        }
    }
}
