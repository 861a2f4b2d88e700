//! `export -o game.html`: levels as one web page.
//!
//! The player is WebAssembly, which a plain `cargo build` cannot make, so it is read from a file when it is needed.

use std::path::{Path, PathBuf};

use clap::{ArgMatches, Args};
use gridwright::formats::Source;
use gridwright::{Control, Error, Result};
use gridwright_formats::page::{PageLevel, Player, with_par};
use rayon::prelude::*;

use super::{Flags, Summary};
use crate::destination::{shown, writer};
use crate::flags::{is_dash, is_typed};
use crate::inputs::{Input, Inputs, short_name};
use crate::outcome::Outcome;
use crate::output;

/// The variable that names the player's file.
const PLAYER_VARIABLE: &str = "GRIDWRIGHT_PLAYER";

#[derive(Args)]
#[command(next_help_heading = "Web page")]
pub(super) struct PageFlags {
    /// The title of a .html page [default: the name of the folder or the level]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Give the players of a .html page no hints
    #[arg(long)]
    no_hints: bool,
}

impl PageFlags {
    pub(super) fn warn_of_unused(&self) {
        for (flag, is_given) in [("title", self.title.is_some()), ("no-hints", self.no_hints)] {
            if is_given {
                output::no_effect(flag, "is only for a web page, as with -o game.html");
            }
        }
    }
}

pub(super) fn is_page(path: &Path) -> bool {
    let is_html = |extension: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
    (is_html("html") || is_html("htm")) && !path.is_dir() && !path.to_string_lossy().ends_with(std::path::is_separator)
}

pub(super) fn write(
    flags: &Flags,
    matches: &ArgMatches,
    inputs: Inputs,
    path: &Path,
    control: &Control,
) -> Result<Outcome> {
    if is_typed(matches, "formats") {
        return Err(Error::input("--as needs -o to be a folder, as in levels/; a file's extension picks its format"));
    }
    flags.write.warn_of_unused(&[]);
    let (player_path, html) = read_player()?;
    let player = Player::new(&html).map_err(|error| unbuilt(&error.in_file(player_path.display()).to_string()))?;
    writer().protect(&player_path)?;
    let inputs = inputs.load_all()?;
    writer().plan(path)?;

    control.begin(inputs.len() as u64);
    let prepare = |input: &Input| {
        let (level, warning) = with_par(input.named_level()?, &control.for_subtask());
        control.advance(1);
        level.level.to_toml().map(|_| (level, warning))
    };
    let prepared: Vec<_> = inputs.par_iter().map(prepare).collect();
    control.checkpoint()?;
    let levels = Vec::from_iter(prepared.iter().flatten().map(|(level, _)| level.clone()));
    let title = flags.page.title.clone().unwrap_or_else(|| match (&flags.files[..], &levels[..]) {
        ([only], [PageLevel { level, .. }]) if !only.is_dir() => level.name().unwrap_or_default().to_owned(),
        ([only], _) if !is_dash(only) => short_name(only),
        _ => short_name(path),
    });
    if !levels.is_empty() {
        let page = player.page(&title, !flags.page.no_hints, &levels)?;
        writer().write_with(path, |out| out.write_all(page.as_bytes()))?;
    }

    let mut summary = Summary { json: flags.json, outcome: Outcome::Yes, count: 0, last: None };
    for (input, result) in inputs.iter().zip(prepared) {
        let warnings = result
            .iter()
            .flat_map(|(PageLevel { level, .. }, warning)| level.warnings().into_iter().chain(warning.clone()));
        warnings.for_each(|text| output::warning(&format!("{}: {text}", input.name)));
        summary.add(input, result.map(|_| vec![path.to_owned()]));
    }
    if summary.count > 0 && !flags.json {
        output::line(format_args!("Wrote {}, with {}.", shown(path), super::plural(summary.count, "level")));
    }
    Ok(summary.outcome)
}

/// The player's path and text. Unless another is named, it is the one in the sources that this program was built from.
fn read_player() -> Result<(PathBuf, String)> {
    let named = std::env::var_os(PLAYER_VARIABLE).filter(|path| !path.is_empty());
    let path = named.map_or_else(|| sources().join("web/dist/player.html"), PathBuf::from);
    if !path.exists() {
        return Err(unbuilt(&format!("the web player has not been built: there is no {}", path.display())));
    }
    Source::open(&path)?.text().map(|html| (path, html))
}

fn sources() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap_or(Path::new(""))
}

fn unbuilt(cause: &str) -> Error {
    Error::input(format!(
        "{cause}. Run `web/build` in Gridwright's sources, or set {PLAYER_VARIABLE} to the player.html of the npm package"
    ))
}
