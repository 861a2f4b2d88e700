//! Flags built from the library's descriptions of options, and the recipe that they give.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, value_parser};
use gridwright::GameKind;
use gridwright::formats::{RecipeFiles, Source};
use gridwright::games::registry;
use gridwright::grid::Size;
use gridwright::make::{OptionKind, OptionSpec};
use gridwright::{Error, Result};
use gridwright_core::Recipe;
use gridwright_core::options::{DIFFICULTY, Options};
use gridwright_core::terrain::terrain_kinds;

use super::parsed;
use super::ramp::Ramp;
use crate::{inputs, output};

/// The flag of an option. The library checks its value, so that every front end gives the same message.
pub(crate) fn option_arg(spec: &OptionSpec) -> Arg {
    let arg = Arg::new(spec.name).long(spec.name);
    let (value_name, values, default) = match spec.kind {
        OptionKind::Flag => return arg.action(ArgAction::SetTrue).help(spec.help),
        OptionKind::Integer { min, max, default, .. } => {
            ("N", format!("{min} to {max}"), default.map(|n| n.to_string()))
        }
        OptionKind::Percent { default } => ("PERCENT", "0 to 100".to_owned(), Some(default.to_string())),
        OptionKind::Choice { choices, default } => ("WHICH", choices.join(", "), default.map(str::to_owned)),
        OptionKind::Point => return arg.value_name("X,Y").allow_hyphen_values(true).help(spec.help),
        OptionKind::Text { form } => return arg.value_name(form).help(spec.help),
        _ => return arg.help(spec.help),
    };
    let default = default.map_or_else(String::new, |default| format!("; default: {default}"));
    arg.value_name(value_name).allow_negative_numbers(true).help(format!("{} [{values}{default}]", spec.help))
}

/// Those of `specs` that were typed.
pub(crate) fn typed_options(specs: &[OptionSpec], matches: &ArgMatches) -> Options {
    let typed = |spec: &OptionSpec| match spec.kind {
        OptionKind::Flag => matches.get_flag(spec.name).then(|| "true".to_owned()),
        _ => matches.get_one::<String>(spec.name).cloned(),
    };
    specs.iter().filter_map(|spec| Some((spec.name.to_owned(), typed(spec)?))).collect()
}

/// `--size`, whose value is a [`Size`].
pub(crate) fn size_arg(default: &str) -> Arg {
    Arg::new("size")
        .long("size")
        .value_name("WxH")
        .value_parser(parsed::<Size>)
        .help(format!("Width and height [default: {default}]"))
}

pub(crate) fn seed_arg() -> Arg {
    let help = "A whole number that decides all that is random [default: one is drawn and shown]";
    Arg::new("seed")
        .long("seed")
        .value_name("N")
        .value_parser(value_parser!(i64))
        .allow_negative_numbers(true)
        .help(help)
}

/// A seed that is short enough to type again.
pub(crate) fn fresh_seed() -> i64 {
    (RandomState::new().hash_one(0) % 1_000_000_000) as i64
}

/// The seed that was typed, or else a fresh one, which is shown.
pub(crate) fn seed(matches: &ArgMatches) -> i64 {
    matches.get_one("seed").copied().unwrap_or_else(|| {
        let seed = fresh_seed();
        output::note(format_args!("Seed {seed}"));
        seed
    })
}

/// The seeds of a batch whose size `flag` gave.
pub(crate) fn seeds(matches: &ArgMatches, flag: &str, count: u64) -> Result<RangeInclusive<i64>> {
    let first = seed(matches);
    let too_large =
        || Error::input(format!("--seed {first} with --{flag} {count} goes past the largest seed, {}", i64::MAX));
    Ok(first..=first.checked_add(count as i64 - 1).ok_or_else(too_large)?)
}

/// The options of each of a game's terrains, under that terrain's name.
fn terrain_options(kind: &GameKind) -> impl Iterator<Item = (&'static str, OptionSpec)> {
    kind.terrains().iter().flat_map(|used| {
        let specs = terrain_kinds()
            .iter()
            .filter(|terrain| terrain.name == used.name)
            .flat_map(|terrain| terrain.level_options);
        specs.map(|spec| (used.name, *spec))
    })
}

/// The flags that pick from a terrain file. `ReadFlags` has the same three.
pub(crate) fn terrain_file_args(kind: &GameKind) -> [Arg; 3] {
    let walls = Arg::new("walls").long("walls").value_name("LAYER").action(ArgAction::Append);
    let walls = walls.help("A layer of the terrain file that holds walls; repeat it for several");
    let level = Arg::new("level").long("level").value_name("ID").help("One map of a terrain file that holds several");
    let project = Arg::new("project").long("project").value_name("FILE");
    let project = project.help("What the names in the terrain file mean [default: the nearest gridwright.toml]");
    [walls, project, level].map(|arg| arg.requires("terrain").hide(kind.terrains().is_empty()).help_heading("Level"))
}

/// The other flags of a game's recipe.
pub(crate) fn recipe_args(kind: &GameKind) -> Vec<Arg> {
    let sizes: Vec<_> = kind.terrains().iter().map(|used| format!("{} on {}", used.default_size, used.name)).collect();
    let names: Vec<_> = kind.terrains().iter().map(|used| used.name).collect();
    let terrain_help =
        format!("{}, a file, or - for standard input [default: {}]", names.join(", "), names.first().unwrap_or(&""));
    let mut args = vec![
        Arg::new("terrain").long("terrain").value_name("NAME|FILE").help(terrain_help).hide(names.is_empty()),
        size_arg(
            &(if sizes.is_empty() { kind.board_size().to_string() } else { sizes.join(", ") }
                + "; --difficulty may change it"),
        ),
        seed_arg(),
    ];
    args.extend(kind.options().iter().map(option_arg));
    let edition = Arg::new("edition").long("edition").value_name("N").value_parser(value_parser!(u32));
    args.push(edition.help(
        "The edition of the maker; a recipe makes the same level for ever [default: the oldest with the options given]",
    ));
    let terrains = terrain_options(kind)
        .map(|(terrain, spec)| option_arg(&spec).help_heading(format!("With --terrain {terrain}")));
    args.into_iter().map(|arg| arg.help_heading("Level")).chain(terrains).collect()
}

/// The recipe that the flags give, checked, with its terrain loaded and without its seed.
pub(crate) fn recipe(kind: &GameKind, matches: &ArgMatches) -> Result<Recipe> {
    let mut recipe = Recipe::new(kind.about.name);
    if let Some(terrain) = matches.get_one::<String>("terrain") {
        recipe = recipe.terrain(terrain);
    }
    if let Some(size) = matches.get_one::<Size>("size") {
        recipe = recipe.size(size.width, size.height);
    }
    if let Some(&edition) = matches.get_one("edition") {
        recipe = recipe.edition(edition);
    }
    recipe = matches
        .get_many::<String>("walls")
        .into_iter()
        .flatten()
        .fold(recipe, |recipe, layer| recipe.walls_layer(layer));
    match matches.get_one::<String>("level") {
        Some(id) if recipe.terrain_file().is_some() => recipe = recipe.terrain_level(id),
        Some(_) => output::no_effect("level", "picks one map of a file"),
        None => {}
    }
    if let Some(path) = matches.get_one::<String>("project") {
        recipe = recipe.terrain_project(path);
    }
    let specs: Vec<_> = terrain_options(kind).map(|(_, spec)| spec).chain(kind.options()).collect();
    let mut options = typed_options(&specs, matches);
    options.extend(Ramp::of(matches)?.map(|ramp| (DIFFICULTY.name.to_owned(), ramp.at(0, 1).to_string())));
    let recipe = options.iter().fold(recipe, |recipe, (name, value)| recipe.option(name, value));
    let (recipe, warnings) =
        if kind.terrains().is_empty() { (Ok(recipe), Vec::new()) } else { read_files(recipe, &inputs::open)? };
    let recipe = recipe?;
    warnings.iter().for_each(|text| output::warning(text));
    recipe.plan(&registry())?;
    Ok(recipe)
}

/// Reads the files that a recipe names, and keeps them from being written over. The outer error is a clash with `-o`.
pub(crate) fn read_files(
    recipe: Recipe,
    open: &dyn Fn(&Path) -> Result<Source<'static>>,
) -> Result<(Result<Recipe>, Vec<String>)> {
    let mut read = RecipeFiles::default();
    let recipe = read.read(recipe, &registry(), open);
    for (path, others) in &read.files {
        inputs::protect(path, others.iter().map(PathBuf::as_path))?;
    }
    Ok((recipe, read.warnings))
}
