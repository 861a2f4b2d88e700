//! Descriptions of the options of terrains and makers. Flags, sliders and recipes are all built from them.

use std::collections::BTreeMap;
use std::fmt;

use crate::error::{Error, Result, either, suggestion};

/// One option: `name` is its flag without the dashes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OptionSpec {
    /// The flag without its dashes.
    pub name: &'static str,
    /// One line, with no full stop. It says what the default is when that depends on other options.
    pub help: &'static str,
    /// The values allowed.
    pub kind: OptionKind,
    /// The first edition of the maker that has it.
    pub edition: u32,
}

/// The values that an option allows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum OptionKind {
    /// A whole number. A slider runs to `usual_max`. With no `default`, leaving it out has its own meaning.
    Integer { min: i64, max: i64, usual_max: i64, default: Option<i64> },
    /// 0 to 100, with decimals.
    Percent { default: f64 },
    /// On or off; off by default.
    Flag,
    /// One of some words. With no `default`, leaving it out has its own meaning.
    Choice { choices: &'static [&'static str], default: Option<&'static str> },
    /// `X,Y`, signed; absent by default.
    Point,
    /// Text that the maker itself reads; absent by default. `form` shows its shape, as in `CLASS:N,...`.
    Text { form: &'static str },
}

/// The dial of the makers' second editions. With `--edition 2` alone, a maker takes [`USUAL_DIFFICULTY`].
pub const DIFFICULTY: OptionSpec =
    OptionSpec::integer("difficulty", 1, 10, "How hard the level is; it picks the second edition of the maker")
        .since_edition(2);
/// Names a folder, from which the host reads the rooms and gives them to the recipe.
pub const OWN_ROOMS: OptionSpec = OptionSpec::new(
    "rooms-from",
    OptionKind::Text { form: "DIR" },
    "Stamp in your own rooms: the Tiled, LDtk or text maps in this folder",
)
.since_edition(2);
/// The middle of [`DIFFICULTY`].
pub const USUAL_DIFFICULTY: usize = 5;

/// A game's options as a form shows them, the dial first. With the dial on, it decides what is left unset; with it off,
/// only the first edition's options apply. A form reads no files.
pub fn offered(mut specs: Vec<OptionSpec>, has_dial: bool) -> Vec<OptionSpec> {
    specs.retain(|spec| *spec == DIFFICULTY || spec.edition == 1 || (has_dial && *spec != OWN_ROOMS));
    specs.sort_by_key(|spec| *spec != DIFFICULTY);
    for spec in specs.iter_mut().filter(|spec| has_dial && spec.edition == 1) {
        if let OptionKind::Integer { default, .. } = &mut spec.kind {
            *default = None;
        }
    }
    specs
}

/// What a form starts with: the dial at its middle, if the game has one.
pub fn usual(specs: &[OptionSpec]) -> Options {
    specs
        .contains(&DIFFICULTY)
        .then(|| (DIFFICULTY.name.to_owned(), USUAL_DIFFICULTY.to_string()))
        .into_iter()
        .collect()
}

impl OptionSpec {
    /// An option of any kind.
    pub const fn new(name: &'static str, kind: OptionKind, help: &'static str) -> Self {
        Self { name, help, kind, edition: 1 }
    }

    /// The same option, in editions of the maker from this one on.
    #[must_use]
    pub const fn since_edition(self, edition: u32) -> Self {
        Self { edition, ..self }
    }

    /// A whole number from `min` to `max`, with no default.
    pub const fn integer(name: &'static str, min: i64, max: i64, help: &'static str) -> Self {
        Self::new(name, OptionKind::Integer { min, max, usual_max: max, default: None }, help)
    }

    /// The same whole number, with a default.
    pub const fn defaulting_to(mut self, value: i64) -> Self {
        if let OptionKind::Integer { default, .. } = &mut self.kind {
            *default = Some(value);
        }
        self
    }

    /// The same whole number, whose slider ends here.
    pub const fn usually_up_to(mut self, value: i64) -> Self {
        if let OptionKind::Integer { usual_max, .. } = &mut self.kind {
            *usual_max = value;
        }
        self
    }

    /// A percentage.
    pub const fn percent(name: &'static str, default: f64, help: &'static str) -> Self {
        Self::new(name, OptionKind::Percent { default }, help)
    }

    /// An option that is off unless it is given.
    pub const fn flag(name: &'static str, help: &'static str) -> Self {
        Self::new(name, OptionKind::Flag, help)
    }

    fn parse(&self, typed: &str) -> Result<Setting> {
        let text = typed.trim();
        let (setting, expected) = match self.kind {
            OptionKind::Integer { min, max, .. } => (
                text.parse().ok().filter(|number| (min..=max).contains(number)).map(Setting::Integer),
                format!("a whole number from {min} to {max}"),
            ),
            OptionKind::Percent { .. } => (
                (text.strip_suffix('%').unwrap_or(text).trim_end().parse::<f64>().ok())
                    .filter(|number| (0.0..=100.0).contains(number))
                    .map(|number| Setting::Percent(number.abs())),
                "a percentage from 0 to 100".into(),
            ),
            OptionKind::Flag => (text.to_lowercase().parse().ok().map(Setting::Flag), "true or false".into()),
            OptionKind::Choice { choices, .. } => (
                choices.iter().find(|choice| choice.eq_ignore_ascii_case(text)).map(|choice| Setting::Choice(choice)),
                either(choices),
            ),
            OptionKind::Text { form } => {
                ((!text.is_empty() && !text.contains('\0')).then(|| Setting::Text(text.to_owned())), form.to_owned())
            }
            OptionKind::Point => (
                text.split_once(',')
                    .and_then(|(x, y)| Some(Setting::Point(x.trim().parse().ok()?, y.trim().parse().ok()?))),
                "two whole numbers, as in -3,4".into(),
            ),
        };
        setting.ok_or_else(|| Error::input(format!("option `{}` must be {expected}, not `{typed}`", self.name)))
    }
}

/// Options as they were typed, by name. A flag that is on has the value `true`.
pub type Options = BTreeMap<String, String>;

#[derive(Clone, Debug, PartialEq)]
enum Setting {
    Integer(i64),
    Percent(f64),
    Flag(bool),
    Choice(&'static str),
    Point(i64, i64),
    Text(String),
}

/// Options that have been checked. They display as the flags that give them again, each after a space.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    given: Vec<(&'static str, Setting)>,
}

impl Settings {
    /// Checks `options` against `specs`. `owner` names what has the options, for a message.
    pub fn check(options: &Options, specs: &[OptionSpec], owner: &str) -> Result<Self> {
        if let Some(name) = options.keys().find(|name| specs.iter().all(|spec| spec.name != *name)) {
            let hint = suggestion(name, specs.iter().map(|spec| spec.name)).replace("mean `", "mean option `");
            return Err(Error::input(format!("option `{name}` is not an option of {owner}{hint}")));
        }
        let typed = specs.iter().filter_map(|spec| Some((spec, options.get(spec.name)?)));
        let given = typed.map(|(spec, text)| Ok((spec.name, spec.parse(text)?))).collect::<Result<_>>()?;
        Ok(Self { given })
    }

    fn given(&self, spec: &OptionSpec) -> Option<&Setting> {
        self.given.iter().find(|(name, _)| *name == spec.name).map(|(_, setting)| setting)
    }

    /// Whether the option was given, and so does not have its default.
    pub fn has(&self, spec: &OptionSpec) -> bool {
        self.given(spec).is_some()
    }

    /// The text given.
    pub fn text(&self, spec: &OptionSpec) -> Option<&str> {
        if let Setting::Text(text) = self.given(spec)? { Some(text) } else { None }
    }

    /// The number given, or else the default if there is one.
    pub fn integer(&self, spec: &OptionSpec) -> Option<i64> {
        match (self.given(spec), spec.kind) {
            (Some(&Setting::Integer(number)), _) => Some(number),
            (_, OptionKind::Integer { default, .. }) => default,
            _ => None,
        }
    }

    /// The value of an integer option that has a default and is never negative.
    pub fn count(&self, spec: &OptionSpec) -> usize {
        self.integer(spec).unwrap_or(0) as usize
    }

    /// The value of [`DIFFICULTY`].
    pub fn difficulty(&self) -> usize {
        self.integer(&DIFFICULTY).map_or(USUAL_DIFFICULTY, |number| number as usize)
    }

    /// The value of a percentage.
    pub fn percent(&self, spec: &OptionSpec) -> f64 {
        match (self.given(spec), spec.kind) {
            (Some(&Setting::Percent(number)), _) | (_, OptionKind::Percent { default: number }) => number,
            _ => 0.0,
        }
    }

    /// Whether a flag is on.
    pub fn flag(&self, spec: &OptionSpec) -> bool {
        self.given(spec) == Some(&Setting::Flag(true))
    }

    /// The word given, or else the default if there is one.
    pub fn choice(&self, spec: &OptionSpec) -> Option<&'static str> {
        match (self.given(spec), spec.kind) {
            (Some(&Setting::Choice(word)), _) => Some(word),
            (_, OptionKind::Choice { default, .. }) => default,
            _ => None,
        }
    }

    /// The point given.
    pub fn point(&self, spec: &OptionSpec) -> Option<(i64, i64)> {
        match self.given(spec) {
            Some(&Setting::Point(x, y)) => Some((x, y)),
            _ => None,
        }
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.given.iter().try_for_each(|(name, setting)| match setting {
            Setting::Integer(number) => write!(f, " --{name} {number}"),
            Setting::Percent(number) => write!(f, " --{name} {number}"),
            Setting::Flag(true) => write!(f, " --{name}"),
            Setting::Flag(false) => Ok(()),
            Setting::Choice(word) => write!(f, " --{name} {word}"),
            Setting::Point(x, y) => write!(f, " --{name} {x},{y}"),
            // After a space, a value that starts with dashes would be read as the next flag.
            Setting::Text(text) => {
                let gap = if text.starts_with('-') { '=' } else { ' ' };
                write!(f, " --{name}{gap}{}", shlex::try_quote(text).unwrap_or_default())
            }
        })
    }
}
