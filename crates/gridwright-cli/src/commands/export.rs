//! `export`: levels and terrain in other formats.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use clap::{ArgMatches, Args, Command};
use gridwright::formats::{Format, read_terrain, write_terrain};
use gridwright::terrain::Terrain;
use gridwright::{Control, Error, Result};
use gridwright_core::error::{plural, printable};
use serde_json::json;

use super::flags_of;
use crate::destination::{Destination, DestinationFlags, Warnings, Written, keep_apart};
use crate::flags::ReadFlags;
use crate::inputs::{Input, Inputs, read_levels_if_any};
use crate::outcome::Outcome;
use crate::{batch, interrupt, output, progress};

const EXAMPLES: &str = "\
Examples:
  gridwright export level.toml -o level.png
  gridwright export level.toml -o level.tmx --tileset my-art.tsx
  gridwright export edited.tmx -o level.toml
  gridwright export levels/ -o world.ldtk
  gridwright export levels/ --as tmj,png -o engine/";

#[derive(Args)]
struct Flags {
    /// Level files or folders of them, or one terrain file
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print a line of JSON for each level
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    destination: DestinationFlags,
    #[command(flatten)]
    read: ReadFlags,
}

pub(super) fn command() -> Command {
    Flags::augment_args(Command::new("export"))
        .about("Convert levels to pictures, editor files and other formats")
        .after_help(EXAMPLES)
        .mut_arg("output", |output| output.required(true))
}

pub(super) fn run(matches: &ArgMatches) -> Result<Outcome> {
    let flags: Flags = flags_of(matches)?;
    let (control, options) = (interrupt::control(), flags.read.options());
    let destination = |several| flags.destination.destination(several)?.ok_or_else(|| Error::input("-o is needed"));
    let inputs = Inputs::new(&flags.files, options.clone())?.load_all()?;
    let mut tally =
        Tally { json: flags.json, outcome: Outcome::Yes, files: BTreeSet::new(), warnings: Warnings::default() };

    if let [Input { path, name, level: Err(_), place: None }] = inputs.as_slice()
        && read_levels_if_any(path, &options).is_none()
        && let terrain = read_terrain(path, &options)
        // A text that is neither is more likely a level with a fault, or a bare map without its --game.
        && (terrain.is_ok() || matches!(Format::of_path(path), Ok(Format::Csv | Format::Png | Format::Pbm)))
    {
        let to = destination(false)?;
        tally.add(name, progress::shown("Writing", &control, || export_terrain(&terrain?, path, &to, &control)));
        return Ok(tally.finish(&to));
    }

    let to = destination(inputs.len() > 1)?;
    let stems = stems(&inputs);
    let export = |index: usize| {
        let Input { path, level, .. } = &inputs[index];
        let level = level.as_ref().map_err(Error::clone)?;
        to.files(&stems[index]).iter().try_for_each(|target| keep_apart(path, target))?;
        let mut written = to.write(level, &stems[index], &control.for_subtask())?;
        written.warnings.extend(level.warnings().iter().map(|text| format!("{}: {text}", inputs[index].name)));
        Ok(written)
    };
    control.begin(if inputs.len() > 1 { inputs.len() as u64 } else { 0 });
    progress::shown("Writing", &control, || {
        let levels: Vec<_> = inputs.iter().filter_map(|input| input.level.clone().ok()).collect();
        to.write_project(&levels, &control.for_subtask())?;
        batch::in_order(inputs.len(), rayon::current_num_threads(), &control, export, |index, written| {
            tally.add(&inputs[index].name, written);
            control.advance(1);
        });
        Ok::<_, Error>(())
    })?;
    Ok(tally.finish(&to))
}

fn export_terrain(terrain: &Terrain, source: &Path, to: &Destination, control: &Control) -> Result<Written> {
    let mut written = Written { files: to.files(&file_stem(source)), warnings: Vec::new() };
    for target in &written.files {
        keep_apart(source, target)?;
        written.warnings.extend(write_terrain(terrain, target, &to.options, control)?);
    }
    Ok(written)
}

fn file_stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// A different name in a folder for each level. An id is the level's own text, so only a plain number goes in a path.
fn stems(inputs: &[Input]) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let stem = |input: &Input| {
        let wanted = match input.place {
            Some(place) => format!("{}-{}", file_stem(&input.path), input.name.parse().unwrap_or(place)),
            None => file_stem(&input.path),
        };
        let copies = (2..).map(|copy| format!("{wanted}-{copy}"));
        // Some file systems ignore letter case.
        std::iter::once(wanted.clone()).chain(copies).find(|stem| taken.insert(stem.to_lowercase())).unwrap_or_default()
    };
    inputs.iter().map(stem).collect()
}

struct Tally {
    json: bool,
    outcome: Outcome,
    files: BTreeSet<PathBuf>,
    warnings: Warnings,
}

impl Tally {
    fn add(&mut self, name: &str, written: Result<Written>) {
        let line = match written {
            Ok(Written { files, warnings }) => {
                self.warnings.show(warnings);
                let line = json!({ "level": name, "files": files.iter().map(|path| path.display().to_string()).collect::<Vec<_>>() });
                self.files.extend(files);
                line
            }
            Err(error) => {
                output::error(&error);
                self.outcome = self.outcome.max(Outcome::of(&error));
                json!({ "level": name, "error": error.to_string() })
            }
        };
        if self.json {
            output::json(&line);
        }
    }

    fn finish(self, to: &Destination) -> Outcome {
        let shown = |path: &Path| printable(&path.display().to_string());
        match self.files.first() {
            Some(only) if !self.json && self.files.len() == 1 => output::line(format_args!("Wrote {}.", shown(only))),
            Some(_) if !self.json => {
                output::line(format_args!("Wrote {} in {}.", plural(self.files.len(), "file"), shown(&to.path)))
            }
            _ => {}
        }
        self.outcome
    }
}
