//! The Make tab: a game's options, and a gallery of the proved levels that they give.

mod gallery;

use eframe::egui::{Button, CentralPanel, Context, Panel, Ui};
use gallery::{CardSource, Gallery};
use gridwright::GameKind;
use gridwright::games::registry;
use gridwright::grid::Size;
use gridwright::make::OptionSpec;
use gridwright_core::Recipe;
use gridwright_core::options::{DIFFICULTY, Options, offered, usual};
use gridwright_core::terrain::terrain_kinds;

use crate::terrain::{TerrainFile, TerrainSource};
use crate::ui::options::{self, SeedField};
use crate::ui::{self, StatusBar, theme};

const SEEDS_PER_PAGE: i64 = 12;
/// The size sliders run this far.
const MAX_SLIDER_SIDE: u32 = 200;

/// One game's settings.
#[derive(Clone, PartialEq)]
struct Form {
    /// An index into the game's terrains; the one past them is the file.
    terrain: usize,
    size: Size,
    game_options: Options,
    terrain_options: Options,
}

impl Form {
    fn new(kind: &GameKind) -> Self {
        let form = Self {
            terrain: 0,
            size: kind.board_size(),
            game_options: usual(&kind.options()),
            terrain_options: Options::new(),
        };
        Self { size: form.usual_size(kind), ..form }
    }

    /// The size that the command would take for this terrain and difficulty.
    fn usual_size(&self, kind: &GameKind) -> Size {
        let dial = self.game_options.get(DIFFICULTY.name).and_then(|dial| dial.parse().ok());
        kind.usual_size(kind.terrains().get(self.terrain), dial)
    }

    fn game_specs(&self, kind: &GameKind) -> Vec<OptionSpec> {
        offered(kind.options(), self.game_options.contains_key(DIFFICULTY.name))
    }

    /// The options of the terrain, without those that the game always turns on.
    fn terrain_specs(&self, kind: &GameKind) -> Vec<OptionSpec> {
        let Some(used) = kind.terrains().get(self.terrain) else { return Vec::new() };
        let specs = terrain_kinds()
            .iter()
            .filter(|generator| generator.name == used.name)
            .flat_map(|generator| generator.level_options);
        specs.copied().filter(|spec| !used.flags.contains(&spec.name)).collect()
    }
}

/// All that decides the gallery's cards.
#[derive(Clone, PartialEq)]
struct Page {
    game: usize,
    forms: Vec<Form>,
    file: Option<TerrainFile>,
    seed: i64,
    is_pack: bool,
}

pub(crate) struct MakeTab {
    kinds: Vec<&'static GameKind>,
    page: Page,
    requested: Option<Page>,
    /// The command that makes the levels on show.
    command: Option<String>,
    seed_field: SeedField,
    gallery: Gallery,
}

impl MakeTab {
    pub(crate) fn new(ctx: &Context) -> Self {
        let kinds: Vec<_> = registry().iter().collect();
        let forms = kinds.iter().map(|kind| Form::new(kind)).collect();
        let page = Page { game: 0, forms, file: None, seed: 1, is_pack: false };
        Self {
            kinds,
            seed_field: SeedField::new(page.seed),
            page,
            requested: None,
            command: None,
            gallery: Gallery::new(ctx),
        }
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.gallery.is_busy()
    }

    /// Takes over the map of the Terrain tab, in every game that can be made on it.
    pub(crate) fn set_terrain(&mut self, source: TerrainSource) {
        let terrain_of = |kind: &GameKind| match &source {
            TerrainSource::Generated(generator) => {
                kind.terrains().iter().position(|used| used.name == generator.kind.name)
            }
            TerrainSource::File(_) => (!kind.terrains().is_empty()).then_some(kind.terrains().len()),
        };
        for (kind, form) in self.kinds.iter().zip(&mut self.page.forms) {
            let Some(terrain) = terrain_of(kind) else { continue };
            (form.terrain, form.terrain_options) = (terrain, Options::new());
            if let TerrainSource::Generated(generator) = &source {
                let specs = form.terrain_specs(kind);
                let shared = generator.options.iter().filter(|(name, _)| specs.iter().any(|spec| spec.name == *name));
                form.terrain_options.extend(shared.map(|(name, value)| (name.clone(), value.clone())));
                let (size, max) = (generator.size, kind.max_size());
                form.size = Size::new(size.width.min(max.width), size.height.min(max.height));
            }
        }
        let mut games = std::iter::once(self.page.game).chain(0..self.kinds.len());
        self.page.game = games.find(|&game| terrain_of(self.kinds[game]).is_some()).unwrap_or(self.page.game);
        self.page.is_pack = false;
        match source {
            TerrainSource::Generated(generator) => self.page.seed = generator.seed,
            TerrainSource::File(file) => self.page.file = Some(file),
        }
    }

    fn kind(&self) -> &'static GameKind {
        self.kinds[self.page.game]
    }

    fn recipe(&self) -> Recipe {
        let (kind, form) = (self.kind(), &self.page.forms[self.page.game]);
        let recipe = Recipe::new(kind.about.name).seed(self.page.seed);
        let recipe = match (kind.terrains().get(form.terrain), &self.page.file) {
            (Some(used), _) => recipe.terrain(used.name).size(form.size.width, form.size.height),
            (None, Some(file)) if !kind.terrains().is_empty() => {
                recipe.own_terrain(file.terrain.as_ref().clone(), &file.path.to_string_lossy())
            }
            (None, _) => recipe.size(form.size.width, form.size.height),
        };
        form.terrain_options
            .iter()
            .chain(&form.game_options)
            .fold(recipe, |recipe, (name, value)| recipe.option(name, value))
    }

    fn seed_at(&self, place: usize) -> i64 {
        self.page.seed.wrapping_add(place as i64)
    }

    fn sources(&self) -> Vec<(String, CardSource)> {
        if self.page.is_pack {
            let pack = self.kind().about.pack.iter().enumerate();
            return pack.map(|(index, text)| (format!("Level {}", index + 1), CardSource::BuiltIn(text))).collect();
        }
        let (recipe, seeds) = (self.recipe(), (0..SEEDS_PER_PAGE as usize).map(|place| self.seed_at(place)));
        seeds.map(|seed| (format!("Seed {seed}"), CardSource::Fresh(recipe.clone().seed(seed)))).collect()
    }

    /// Returns the text of a level that was clicked, and a name to save it under.
    pub(crate) fn show(&mut self, ui: &mut Ui, status: &mut StatusBar) -> Option<(String, String)> {
        ui::side_panel(ui, self, |ui, tab| tab.show_options(ui), |ui, tab| tab.show_footer(ui, status));
        status.help = "Every level here is proved · Click one to edit and play it";
        let shown = CentralPanel::no_frame().show(ui, |ui| {
            Panel::top("pages").frame(theme::bar()).show(ui, |ui| ui.horizontal(|ui| self.show_pages(ui)));
            if self.requested.as_ref() != Some(&self.page) {
                self.requested = Some(self.page.clone());
                self.gallery.load(ui.ctx(), self.sources());
                let recipe = self.recipe();
                let plan = recipe.plan(&registry()).ok().filter(|_| !self.page.is_pack);
                self.command = plan.map(|plan| format!("gridwright {} --count {SEEDS_PER_PAGE}", plan.arguments()));
            }
            let frame = theme::bar().fill(theme::BACKDROP).inner_margin(12);
            CentralPanel::no_frame().frame(frame).show(ui, |ui| self.gallery.show(ui)).inner
        });
        let (place, level) = shown.inner?;
        let (text, number) = match self.page.is_pack {
            true => (Ok(self.kind().about.pack[place].to_owned()), place as i64 + 1),
            false => (level.to_toml(), self.seed_at(place)),
        };
        let text = text.inspect_err(|error| status.notify(error.to_string())).ok()?;
        Some((text, format!("{}-{number}", level.game())))
    }

    fn show_pages(&mut self, ui: &mut Ui) {
        for (is_pack, label) in [(false, "Fresh levels"), (true, "Built-in levels")] {
            if ui::chip(ui, self.page.is_pack == is_pack, label).clicked() {
                self.page.is_pack = is_pack;
            }
        }
        ui::from_right(ui, |ui| {
            for (label, by) in [("Next seeds", SEEDS_PER_PAGE), ("Previous seeds", -SEEDS_PER_PAGE)] {
                if !self.page.is_pack && ui.button(label).clicked() {
                    self.page.seed = self.page.seed.wrapping_add(by);
                }
            }
        });
    }

    fn show_options(&mut self, ui: &mut Ui) {
        ui::section(ui, "Game");
        let names = self.kinds.iter().map(|kind| ui::title(kind.about.name));
        self.page.game = ui::chips(ui, self.page.game, names).unwrap_or(self.page.game);
        let kind = self.kind();
        ui::note(ui, kind.about.summary);
        if self.page.is_pack {
            return;
        }
        let Page { game, forms, file, seed, .. } = &mut self.page;
        let form = &mut forms[*game];
        self.seed_field.show(ui, seed);
        let follows_dial = form.size == form.usual_size(kind);
        options::options(ui, &form.game_specs(kind), &mut form.game_options);
        form.size = if follows_dial { form.usual_size(kind) } else { form.size };
        let specs = form.game_specs(kind);
        form.game_options.retain(|name, _| specs.iter().any(|spec| spec.name == name));
        ui::section(ui, if kind.terrains().is_empty() { "Board" } else { "Terrain" });
        let file = file.as_ref().filter(|_| !kind.terrains().is_empty());
        let names = kind.terrains().iter().map(|used| ui::title(used.name)).chain(file.map(|_| "File".to_owned()));
        if !kind.terrains().is_empty()
            && let Some(index) = ui::chips(ui, form.terrain, names).filter(|&index| index != form.terrain)
        {
            (form.terrain, form.terrain_options) = (index, Options::new());
            form.size = if index < kind.terrains().len() { form.usual_size(kind) } else { form.size };
        }
        match file.filter(|_| form.terrain == kind.terrains().len()) {
            Some(file) => ui::note(ui, format!("{}, {}", ui::file_name(&file.path), file.terrain.size())),
            None => options::size(ui, &mut form.size, MAX_SLIDER_SIDE, kind.max_size()),
        }
        options::options(ui, &form.terrain_specs(kind), &mut form.terrain_options);
    }

    fn show_footer(&mut self, ui: &mut Ui, status: &mut StatusBar) {
        ui.horizontal(|ui| {
            status.copy_button(ui, self.command.clone());
            let defaults = Form::new(self.kind());
            let form = &mut self.page.forms[self.page.game];
            if ui::wide(ui, *form != defaults, Button::new("Reset")).clicked() {
                *form = defaults;
            }
        });
    }
}
