//! `init`: a first project file for the developer's own maps.

use std::path::{Path, PathBuf};

use clap::{ArgMatches, Args, Command};
use gridwright::formats::{ReadOptions, Survey};
use gridwright::{Error, Result};
use gridwright_core::error::plural;
use gridwright_formats::editors::{PROJECT_FILE, is_world};

use super::flags_of;
use crate::destination::{shown, writer};
use crate::flags::is_dash;
use crate::inputs::{self, Inputs};
use crate::outcome::Outcome;
use crate::{interrupt, output};

/// The files in a folder that must be maps. Any other may belong to another program.
const MAP_EXTENSIONS: [&str; 3] = ["tmx", "tmj", "ldtk"];

const EXAMPLES: &str = "\
Examples:
  gridwright init maps/
  gridwright init world.ldtk -o -";

#[derive(Args)]
struct Flags {
    /// Tiled maps or worlds, LDtk projects, or folders of them
    #[arg(required = true, value_name = "MAP")]
    files: Vec<PathBuf>,
    /// The file to write, which must not exist; - is standard output
    #[arg(short, long, value_name = "FILE", default_value = PROJECT_FILE)]
    output: PathBuf,
}

pub(super) fn command() -> Command {
    let about = "Write a first gridwright.toml, which says what the names in your maps mean";
    Flags::augment_args(Command::new("init")).about(about).after_help(EXAMPLES)
}

pub(super) fn run(matches: &ArgMatches) -> Result<Outcome> {
    let Flags { files, output } = flags_of(matches)?;
    if !is_dash(&output) && output.symlink_metadata().is_ok() {
        let message = "this file is there already, and is left as it is; -o - prints a fresh one to compare";
        return Err(Error::input(message).in_file(output.display()));
    } else if files.iter().any(|path| is_dash(path)) {
        return Err(Error::input("init reads files and folders, not standard input"));
    }
    let survey = survey(&Inputs::new(&files, ReadOptions::default())?)?;
    if is_dash(&output) {
        output::print(survey.to_toml());
        return Ok(Outcome::Yes);
    }
    writer().write_text(&output, &survey.to_toml())?;
    let real = |path: &Path| path.canonicalize().unwrap_or_default();
    let is_found =
        |map: &PathBuf| output.ends_with(PROJECT_FILE) && real(map).starts_with(real(&output).with_file_name(""));
    let project = if files.iter().all(is_found) { String::new() } else { format!(" --project {}", shown(&output)) };
    output::line(format_args!(
        "Wrote {} from {}. Check its guesses, and then run: gridwright check {}{project}",
        shown(&output),
        plural(survey.maps(), "map"),
        Vec::from_iter(files.iter().map(|path| shown(path))).join(" "),
    ));
    Ok(Outcome::Yes)
}

fn survey(inputs: &Inputs) -> Result<Survey> {
    let (mut survey, mut counted, mut paths) = (Survey::default(), Vec::new(), Vec::from_iter(inputs.paths()));
    // Worlds come first, so that their maps are not counted again.
    paths.sort_by_key(|(path, _)| !is_world(path));
    for (path, is_named) in paths {
        interrupt::control().checkpoint()?;
        if path.canonicalize().is_ok_and(|path| counted.contains(&path)) {
            continue;
        }
        let (mut source, before) = (inputs::open(path)?, survey.maps());
        let is_map = path.extension().is_some_and(|own| MAP_EXTENSIONS.iter().any(|it| own.eq_ignore_ascii_case(it)));
        match source.survey(&mut survey) {
            Err(error) if is_named || is_map => return Err(error),
            _ if is_named && survey.maps() == before => {
                return Err(Error::input("this is no Tiled or LDtk file").in_file(path.display()));
            }
            _ => counted.extend(source.files().filter(|_| is_world(path)).filter_map(|path| path.canonicalize().ok())),
        }
    }
    if survey.maps() == 0 { Err(Error::input("there are no Tiled or LDtk files in that folder")) } else { Ok(survey) }
}
