//! The options of a fresh level, built from the same descriptions as the flags of `make`.

use gridwright::GameKind;
use gridwright::grid::Size;
use gridwright::make::{OptionKind, OptionSpec, TerrainUse};
use gridwright::{Error, Result};
use gridwright_core::Recipe;
use gridwright_core::options::{DIFFICULTY, Options, offered, usual};
use gridwright_core::terrain::terrain_kinds;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position};
use ratatui::text::Line;

use super::keys::{DOWN, Key, LEFT, RIGHT, UP};
use super::making::Making;
use super::page::{Flow, Page};
use super::theme::{self, ACCENT, BAD, FAINT, STRONG, TEXT, span, wrap};
use crate::play::playlist::Playlist;
use crate::play::saves::Saves;

const MAX_TYPED: usize = 48;
const NAME_COLUMNS: usize = 16;

/// One row of the form.
#[derive(Clone, Copy)]
enum Field {
    Terrain,
    Size,
    Seed,
    Option(OptionSpec),
}

pub(super) struct Form {
    kind: &'static GameKind,
    terrain: usize,
    /// What has been typed or picked, by field. A field left empty has its default.
    values: Options,
    chosen: usize,
    making: Option<Making>,
    error: Option<Error>,
}

impl Field {
    fn name(self) -> &'static str {
        match self {
            Self::Terrain => "terrain",
            Self::Size => "size",
            Self::Seed => "seed",
            Self::Option(spec) => spec.name,
        }
    }

    fn help(self) -> String {
        match self {
            Self::Terrain => "The ground that the level is made on.".to_owned(),
            Self::Size => "Width and height, as in 40x20.".to_owned(),
            Self::Seed => "A whole number. The same seed and options always give the same level.".to_owned(),
            Self::Option(OptionSpec { help, kind: OptionKind::Integer { min, max, .. }, .. }) => {
                format!("{help}: {min} to {max}.")
            }
            Self::Option(spec) => format!("{}.", spec.help),
        }
    }

    fn is_typed(self) -> bool {
        !matches!(
            self,
            Self::Terrain | Self::Option(OptionSpec { kind: OptionKind::Flag | OptionKind::Choice { .. }, .. })
        )
    }
}

impl Form {
    pub(super) fn new(kind: &'static GameKind) -> Self {
        Self { kind, terrain: 0, values: usual(&kind.options()), chosen: 0, making: None, error: None }
    }

    fn terrain(&self) -> Option<&'static TerrainUse> {
        self.kind.terrains().get(self.terrain)
    }

    fn fields(&self) -> Vec<Field> {
        let of_terrain = self.terrain().into_iter().flat_map(|used| {
            let generator = terrain_kinds().iter().filter(|generator| generator.name == used.name);
            generator.flat_map(|generator| generator.level_options).filter(|spec| !used.flags.contains(&spec.name))
        });
        let options = offered(self.kind.options(), self.difficulty().is_some())
            .into_iter()
            .chain(of_terrain.copied())
            .map(Field::Option);
        self.terrain().map(|_| Field::Terrain).into_iter().chain([Field::Size, Field::Seed]).chain(options).collect()
    }

    fn difficulty(&self) -> Option<usize> {
        self.given(Field::Option(DIFFICULTY))?.trim().parse().ok()
    }

    fn given(&self, field: Field) -> Option<&String> {
        self.values.get(field.name()).filter(|value| !value.trim().is_empty())
    }

    fn value(&self, field: Field) -> String {
        let default = || match field {
            Field::Terrain => self.terrain().map(|used| used.name.to_owned()),
            Field::Size => Some(self.kind.usual_size(self.terrain(), self.difficulty()).to_string()),
            Field::Seed => Some("any".to_owned()),
            Field::Option(spec) => match spec.kind {
                OptionKind::Integer { default, .. } => default.map(|number| number.to_string()),
                OptionKind::Percent { default } => Some(default.to_string()),
                OptionKind::Flag => Some("false".to_owned()),
                OptionKind::Choice { default, .. } => default.map(str::to_owned),
                _ => None,
            },
        };
        self.given(field).cloned().or_else(default).unwrap_or_else(|| "default".to_owned())
    }

    /// Takes a field one step up or down.
    fn step_value(&mut self, field: Field, step: i64) {
        let turned = |index: usize, count: usize| (index as i64 + step).rem_euclid(count as i64) as usize;
        let value = self.value(field);
        let number =
            |min: i64, max: i64| value.parse().map_or(min, |number: i64| number.saturating_add(step).clamp(min, max));
        let stepped = match field {
            Field::Terrain => return self.terrain = turned(self.terrain, self.kind.terrains().len()),
            Field::Seed => value.parse().map_or(1, |seed: i64| seed.saturating_add(step)).to_string(),
            Field::Size => value.parse().map_or(String::new(), |size: Size| {
                let side =
                    |side: u32, max: u32| (i64::from(side) + step * i64::from(side / 8 + 1)).clamp(1, max.into());
                let max = self.kind.max_size();
                format!("{}x{}", side(size.width, max.width), side(size.height, max.height))
            }),
            Field::Option(spec) => match spec.kind {
                OptionKind::Integer { min, max, .. } => number(min, max).to_string(),
                OptionKind::Percent { .. } => number(0, 100).to_string(),
                OptionKind::Flag => (value != "true").to_string(),
                OptionKind::Choice { choices, .. } => {
                    let index = choices.iter().position(|choice| *choice == value);
                    choices[index.map_or(0, |index| turned(index, choices.len()))].to_owned()
                }
                _ => return,
            },
        };
        self.values.insert(field.name().to_owned(), stepped);
    }

    fn playlist(&self) -> Result<Playlist> {
        let (mut recipe, mut seed) = (Recipe::new(self.kind.about.name), None);
        for field in self.fields() {
            match (field, self.given(field)) {
                (Field::Terrain, _) => recipe = recipe.terrain(&self.value(field)),
                (_, None) => {}
                (Field::Size, Some(text)) => {
                    recipe = text.parse().map(|size: Size| recipe.size(size.width, size.height))?
                }
                (Field::Seed, Some(text)) => {
                    let not_whole = |_| Error::input(format!("the seed must be a whole number, not `{text}`"));
                    seed = Some(text.trim().parse().map_err(not_whole)?);
                }
                (Field::Option(spec), Some(text)) => recipe = recipe.option(spec.name, text),
            }
        }
        Ok(Playlist::fresh(recipe, seed))
    }
}

impl Page for Form {
    fn draw(&mut self, screen: &mut Buffer) -> Option<Position> {
        let keys = [("↑↓", "choose"), ("←→", "change, or type a value"), ("Enter", "play"), ("Esc", "back")];
        let body = theme::frame(screen, &[self.kind.about.name, "Fresh level"], "", &keys);
        let fields = self.fields();
        let (remark, style) = match (&self.making, &self.error) {
            (Some(making), _) => making.status(),
            (_, Some(error)) => (error.to_string(), BAD),
            _ => (fields[self.chosen].help(), FAINT),
        };
        let area = theme::foot(screen, body, &wrap(&remark, body.width - 2, style)).inner(Margin::new(1, 1));
        let row = |(index, &field): (usize, &Field)| {
            let (mark, style, ends) =
                if index == self.chosen { ('›', ACCENT, ["◂ ", " ▸"]) } else { (' ', TEXT, ["  ", ""]) };
            let value = span(self.value(field), if self.given(field).is_some() { STRONG } else { FAINT });
            let name = span(format!("{mark} {:<NAME_COLUMNS$}", field.name()), style);
            Line::from(vec![name, span(ends[0], ACCENT), value, span(ends[1], ACCENT)])
        };
        let first = theme::scroll_to(self.chosen, fields.len(), area.height);
        theme::put(screen, area, &Vec::from_iter(fields.iter().enumerate().skip(first).map(row)));
        None
    }

    fn press(&mut self, key: Key, _saves: &mut Saves) -> Option<Flow> {
        let (fields, was_making) = (self.fields(), self.making.take().is_some_and(|making| making.is_busy()));
        let field = fields[self.chosen];
        let is_text = matches!(field, Field::Option(OptionSpec { kind: OptionKind::Text { .. }, .. }));
        self.error = None;
        match key {
            Key::Escape if !was_making => return Some(Flow::Menu(Some(self.kind.about.name))),
            Key::Char('q' | 'Q') if !is_text => return Some(Flow::Quit),
            UP | Key::BackTab => self.chosen = (self.chosen + fields.len() - 1) % fields.len(),
            DOWN | Key::Tab => self.chosen = (self.chosen + 1) % fields.len(),
            LEFT => self.step_value(field, -1),
            RIGHT | Key::Char(' ') => self.step_value(field, 1),
            Key::Enter => match self.playlist() {
                Ok(playlist) => self.making = Some(Making::new(playlist)),
                Err(error) => self.error = Some(error),
            },
            key if field.is_typed() => {
                key.edit(self.values.entry(field.name().to_owned()).or_default(), MAX_TYPED);
            }
            Key::Backspace => drop(self.values.remove(field.name())),
            _ => {}
        }
        None
    }

    fn is_busy(&self) -> bool {
        self.making.as_ref().is_some_and(Making::is_busy)
    }

    fn tick(&mut self, saves: &mut Saves) -> Option<Flow> {
        self.making.as_mut()?.tick(saves)
    }
}
