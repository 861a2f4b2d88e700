//! `play`.

use std::io::{IsTerminal, stdin};
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Args, Command};
use gridwright::GameKind;
use gridwright::games::registry;
use gridwright::{Error, Result};
use gridwright_core::Level;

use super::flags_of;
use crate::flags::recipe::{recipe, recipe_args, terrain_file_args};
use crate::flags::{ReadFlags, is_dash, is_typed};
use crate::inputs::Inputs;
use crate::outcome::Outcome;
use crate::output;
use crate::play::pack::Pack;
use crate::play::playlist::{Playlist, pack};
use crate::play::saves::Saves;
use crate::play::{json, plain, screen};

const EXAMPLES: &str = "\
Examples:
  gridwright play
  gridwright play words
  gridwright play dungeon --size 60x30 --locks 4
  gridwright play my-level.toml
  gridwright play my-levels/
  gridwright play robots --seed 7 --json";

#[derive(Args)]
struct Flags {
    /// A level file, or a folder of them; with neither this nor a game, a menu opens
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    /// Play line by line, for scripts and screen readers; the default when there is no terminal
    #[arg(long, global = true)]
    plain: bool,
    /// Let a program play: a move a line in, and a line of JSON out
    #[arg(long, global = true, conflicts_with = "plain")]
    json: bool,
    /// Neither read nor write saved games
    #[arg(long, global = true)]
    no_save: bool,
    #[command(flatten)]
    read: ReadFlags,
}

pub(super) fn command() -> Command {
    let game = |kind: &'static GameKind| {
        let level = Arg::new("level")
            .long("level")
            .value_name("N|NAME")
            .help("One of the built-in levels, or one map of a terrain file");
        let [walls, project, _] = terrain_file_args(kind);
        let fresh = Arg::new("fresh").long("fresh").action(ArgAction::SetTrue);
        let fresh = fresh.help("Play newly made levels; any flag under Level means this too");
        Command::new(kind.about.name)
            .about(kind.about.summary)
            .args([level, fresh])
            .args(recipe_args(kind))
            .args([walls, project])
    };
    Flags::augment_args(Command::new("play"))
        .about("Play in the terminal")
        .after_help(EXAMPLES)
        .override_usage("gridwright play [OPTIONS] [FILE|GAME]")
        .subcommand_help_heading("Games")
        .disable_help_subcommand(true)
        .subcommands(registry().iter().map(game))
}

pub(super) fn run(matches: &ArgMatches) -> Result<Outcome> {
    let flags: Flags = flags_of(matches)?;
    check_flags(&flags, matches)?;
    let mut saves = if flags.no_save || flags.json { Saves::off() } else { Saves::of_user() };
    let playlist = match (&flags.file, matches.subcommand()) {
        (Some(_), Some(_)) => {
            return Err(Error::input("play takes a file or a game, not both; a bare map takes --game"));
        }
        (Some(path), None) => Some(match path.to_str().and_then(|name| registry().get(name).ok()) {
            Some(kind) if !path.exists() => built_in(kind, flags.read.level.as_ref(), &mut saves)?,
            _ => from_file(path, &flags, &mut saves)?,
        }),
        (None, Some((game, own))) => {
            let level = own.get_one::<String>("level").or(flags.read.level.as_ref());
            Some(of_game(registry().get(game)?, own, level, &mut saves)?)
        }
        (None, None) => match &flags.read.game {
            Some(game) => Some(built_in(registry().get(game)?, flags.read.level.as_ref(), &mut saves)?),
            None if flags.read.level.is_some() => return Err(Error::input("--level needs a file or a game")),
            None => None,
        },
    };
    if flags.json {
        json::play(playlist.ok_or_else(|| Error::input("--json needs a file or a game to play"))?)?;
    } else if flags.plain || !screen::is_available() {
        plain::play(playlist, &mut saves)?;
    } else {
        screen::play(playlist, &mut saves)?;
    }
    Ok(Outcome::Yes)
}

/// Refuses standard input as a file, and warns of flags that have no effect.
fn check_flags(flags: &Flags, matches: &ArgMatches) -> Result<()> {
    let terrain = matches.subcommand().and_then(|(_, own)| own.get_one::<String>("terrain"));
    if flags.file.as_deref().is_some_and(is_dash) || terrain.is_some_and(|name| name == "-") {
        return Err(Error::input("`play` reads its moves from standard input, so `-` cannot be a file here"));
    }
    let is_game = |path: &PathBuf| !path.exists() && registry().get(&path.to_string_lossy()).is_ok();
    let names_game = matches.subcommand().is_some() || flags.file.as_ref().is_some_and(is_game);
    if flags.read.game.is_some() && names_game {
        output::no_effect("game", "names the game of a file");
    }
    for (flag, is_given) in [("walls", !flags.read.walls.is_empty()), ("project", flags.read.project.is_some())] {
        if is_given && (names_game || flags.file.is_none()) {
            output::no_effect(flag, "is for a file, or goes after GAME --terrain FILE");
        }
    }
    if flags.no_save && flags.json {
        output::no_effect("no-save", "is implied by --json");
    }
    Ok(())
}

/// One level that cannot be read does not spoil a set.
fn from_file(path: &Path, flags: &Flags, saves: &mut Saves) -> Result<Playlist> {
    let is_word = path.to_str().is_some_and(|name| name.chars().all(char::is_alphabetic));
    if is_word && !path.exists() {
        registry().get(&path.to_string_lossy()).map_err(|error| error.within("no such file"))?;
    }
    let inputs = Inputs::new(&[path.to_owned()], flags.read.options())?.load_all()?;
    let (mut levels, mut errors) = (Vec::<Level>::new(), Vec::new());
    for input in inputs {
        // A drawn map may hold things that the game will lack.
        for warning in input.level.iter().filter(|level| level.basis().is_some()).flat_map(Level::warnings) {
            output::warning(&format!("{}: {warning}", input.name));
        }
        match input.named_level() {
            Ok(level) => levels.push(level),
            Err(error) => errors.push(error),
        }
    }
    let fatal = errors.pop_if(|_| levels.is_empty());
    errors.iter().for_each(output::error);
    fatal.map_or(Ok(()), Err)?;
    if flags.read.level.is_some() || !(path.is_dir() || levels.len() > 1) {
        return Ok(Playlist::listed(levels[0].game(), levels));
    }
    // As in a built-in pack, a person goes on from where they were, and a script starts at the first.
    let first = stdin().is_terminal().then(|| levels.iter().position(|level| saves.best_win(level).is_none()));
    let pack = Pack::new(path, flags.read.options(), levels);
    let playlist = Playlist::of_pack(&pack, first.flatten().unwrap_or(0));
    saves.add_pack(pack);
    Ok(playlist)
}

fn of_game(kind: &GameKind, matches: &ArgMatches, level: Option<&String>, saves: &mut Saves) -> Result<Playlist> {
    if !matches.get_flag("fresh") && !recipe_args(kind).iter().any(|arg| is_typed(matches, arg.get_id().as_str())) {
        return built_in(kind, level, saves);
    }
    if level.is_some() && !(is_typed(matches, "level") && is_typed(matches, "terrain")) {
        return Err(Error::input("--level picks a built-in level, so it cannot go with the flags for a fresh one"));
    }
    Ok(Playlist::fresh(recipe(kind, matches)?, matches.get_one("seed").copied()))
}

/// The level asked for. Otherwise a person goes on from where they were, and a script starts at the first.
fn built_in(kind: &GameKind, wanted: Option<&String>, saves: &mut Saves) -> Result<Playlist> {
    let (game, mut levels) = (kind.about.name, pack(kind));
    let first = match wanted.map(|wanted| wanted.trim()) {
        Some(wanted) => {
            let is_wanted = |(level, number): (&Level, usize)| {
                wanted.parse() == Ok(number) || level.name().is_some_and(|name| name.eq_ignore_ascii_case(wanted))
            };
            levels.iter().zip(1..).position(is_wanted).ok_or_else(|| {
                let count = levels.len();
                Error::input(format!("--level must be from 1 to {count} or a level's name for {game}, not `{wanted}`"))
            })?
        }
        None if !stdin().is_terminal() => 0,
        None => match saves.latest(Some(game), 1).first() {
            Some(saved) => return Ok(Playlist::starting_at(saved.level(), &[])),
            None => levels.iter().take_while(|level| saves.best_win(level).is_some()).count(),
        },
    };
    Ok(Playlist::listed(game, levels.split_off(first)))
}
