//! Putting a level together from one map or several: side by side on a floor, or as floors of their own.

use gridwright_core::game::{Area, Floor};
use gridwright_core::grid::{BitGrid, DisjointSets, Pos, Size};
use gridwright_core::terrain::Terrain;
use gridwright_core::{Error, Result};
use hashbrown::{HashMap, HashSet};

use super::interpret::{Drawing, interpret};
use super::shape::each_axis;
use super::{Layer, Map, Point};
use crate::editors::import::Import;
use crate::editors::part::checked_size;
use crate::read::{Content, Request, Want};

/// The most maps in one level, and the most cells in all of them and in all the floors that they make.
const MAX_MAPS: usize = 4096;
const MAX_CELLS: u64 = 1 << 26;

/// Where a map lies in its level.
#[derive(Clone, Default)]
pub(in crate::editors) struct Site {
    /// What messages call the map. It is empty for a level's only file.
    pub(in crate::editors) name: String,
    pub(in crate::editors) storey: Storey,
    /// Its top left corner, in pixels.
    pub(in crate::editors) position: Point,
    /// What is added to origins in its text, if that is not the text of the main file.
    pub(in crate::editors) base: usize,
}

/// Which maps share a floor.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(in crate::editors) enum Storey {
    /// None do.
    #[default]
    Alone,
    /// It is the whole floor of this name.
    Floor(String),
    /// Those at one depth of one world.
    Depth(usize, i64),
    /// Those that touch.
    Touching,
}

struct Part {
    site: Site,
    drawing: Drawing,
    /// The numbers of its things.
    things: std::ops::Range<usize>,
}

pub(in crate::editors) struct Assembly<'a> {
    request: Request<'a>,
    import: Option<Import<'a>>,
    parts: Vec<Part>,
    cells: u64,
}

impl Part {
    /// Its top left and bottom right corners, in pixels.
    fn bounds(&self) -> [Point; 2] {
        self.drawing.bounds.map(|corner| each_axis(|axis| corner[axis] + self.site.position[axis]))
    }

    /// How far the two overlap along each axis, which is negative for a gap.
    fn overlap(&self, other: &Self) -> Point {
        let ([start, end], [other_start, other_end]) = (self.bounds(), other.bounds());
        each_axis(|axis| end[axis].min(other_end[axis]) - start[axis].max(other_start[axis]))
    }
}

impl<'a> Assembly<'a> {
    pub(in crate::editors) fn new(request: Request<'a>) -> Self {
        Self { request, import: None, parts: Vec::new(), cells: 0 }
    }

    /// Whether the options or the project say what a layer is.
    pub(in crate::editors) fn names(&self, layer: &Layer) -> bool {
        self.request.options.wall_layers().iter().any(|name| layer.is_called(name))
            || self.request.project.is_some_and(|project| project.layer_rule(layer).is_some())
    }

    pub(in crate::editors) fn add(&mut self, map: &Map, site: Site) -> Result<()> {
        let request = self.request;
        if let Some(survey) = request.survey {
            return survey.borrow_mut().add(map, request.level.is_some());
        } else if request.want == Want::Terrain && !self.parts.is_empty() {
            request.warn(format!("Only the first floor is used, so `{}` is left out.", site.floor_name()));
            return Ok(());
        }
        let import = match &mut self.import {
            Some(import) => import,
            None => self.import.insert(Import::new(map.label.clone(), map.terms, site.base, request)?),
        };
        let first = import.begin_map(&site.name, site.base);
        let drawing = interpret(map, import, site.name.is_empty() && self.parts.is_empty(), request);
        let drawing = drawing.map_err(|error| request.files.locate(error))?;
        self.cells += drawing.ground.size().area();
        self.parts.push(Part { site, drawing, things: first..import.thing_count() });
        if self.parts.len() > MAX_MAPS || self.cells > MAX_CELLS {
            return Err(Error::input(format!("the limits of one level are {MAX_MAPS} maps and {MAX_CELLS} cells")));
        }
        Ok(())
    }

    pub(in crate::editors) fn finish(self) -> Result<Content> {
        let Self { request, import, parts, .. } = self;
        let Some(mut import) = import else {
            let nothing = || Content::Terrain(Terrain::Tiles(BitGrid::new(Size::new(1, 1))));
            return request.survey.map(|_| nothing()).ok_or_else(|| Error::input("the file holds no maps"));
        };
        let (mut floors, mut areas, mut cells) = (Vec::new(), Vec::new(), 0);
        let mut names = HashSet::<String>::from_iter(import.first_floor().map(str::to_owned));
        for (floor, mut parts) in by_floor(parts).into_iter().enumerate() {
            let wanted = parts[0].site.floor_name().to_owned();
            let mut numbered = std::iter::once(wanted.clone()).chain((2..).map(|number| format!("{wanted} {number}")));
            let name = numbered.find(|name| floor == 0 || names.insert(name.clone())).unwrap_or_default();
            let corners = corners(&parts, &mut import)?;
            for (part, &corner) in parts.iter().zip(&corners) {
                import.move_things(part.things.clone(), floor, corner);
                let is_area = !part.site.name.is_empty() && !matches!(part.site.storey, Storey::Floor(_));
                areas.extend(is_area.then(|| Area::new(&part.site.name, floor, corner, part.drawing.ground.size())));
            }
            let ground = if parts.len() == 1 { parts.remove(0).drawing.ground } else { joined(&parts, &corners)? };
            cells += ground.size().area();
            if cells > MAX_CELLS {
                return Err(Error::input(format!("the floors have more than the limit of {MAX_CELLS} cells in all")));
            }
            floors.push(Floor::new(name, ground));
        }
        let advice = import.wall_advice();
        let content = import.finish(floors, areas).map_err(|error| request.files.locate(error))?;
        if let Content::Terrain(Terrain::Tiles(walls)) = &content {
            request.warn_if_nearly_solid(walls, &advice);
        }
        Ok(content)
    }
}

impl Site {
    fn floor_name(&self) -> &str {
        if let Storey::Floor(name) = &self.storey { name } else { &self.name }
    }
}

/// The parts of each floor, in the order in which the floors first appear.
fn by_floor(parts: Vec<Part>) -> Vec<Vec<Part>> {
    let mut sets = DisjointSets::new(parts.len());
    for (later, part) in parts.iter().enumerate() {
        for (earlier, other) in parts[..later].iter().enumerate().filter(|(_, it)| it.site.storey == part.site.storey) {
            let [across, down] = part.overlap(other);
            let touches = part.site.storey == Storey::Touching && across.min(down) >= 0.0 && across.max(down) > 0.0;
            if touches || matches!(part.site.storey, Storey::Depth(..)) {
                sets.join(earlier, later);
            }
        }
    }
    let (mut numbers, mut floors) = (HashMap::new(), Vec::<Vec<Part>>::new());
    for (index, part) in parts.into_iter().enumerate() {
        let floor = *numbers.entry(sets.find(index)).or_insert(floors.len());
        floors.resize_with(floors.len().max(floor + 1), Vec::new);
        floors[floor].push(part);
    }
    floors
}

/// The cell of their floor at which each part starts.
fn corners(parts: &[Part], import: &mut Import) -> Result<Vec<Pos>> {
    let (first, cell) = (&parts[0].site.name, parts[0].drawing.cell);
    let least = each_axis(|axis| parts.iter().map(|part| part.bounds()[0][axis]).fold(f64::INFINITY, f64::min));
    let corner = |(index, part): (usize, &Part)| {
        let name = &part.site.name;
        if part.drawing.cell != cell {
            return Err(Error::input(format!("`{first}` and `{name}` share a floor, but their cells differ in size")));
        } else if let Some(other) = parts[..index].iter().find(|other| part.overlap(other).iter().all(|&by| by > 0.0)) {
            return Err(Error::input(format!("`{}` and `{name}` overlap; move one of them", other.site.name)));
        }
        let exact = each_axis(|axis| (part.bounds()[0][axis] - least[axis]) / cell[axis]);
        if exact.iter().any(|along| along.fract() != 0.0) {
            import.basis.guessed.push(format!("`{name}` lies off the grid of its floor, and is moved onto it."));
        }
        let [x, y] = exact.map(|along| along.round().min(1e9) as i32);
        Ok(Pos::new(x, y))
    };
    parts.iter().enumerate().map(corner).collect()
}

/// One ground, with wall wherever there is no part.
fn joined(parts: &[Part], corners: &[Pos]) -> Result<Terrain> {
    let end = |(part, corner): (&Part, &Pos)| {
        let Size { width, height } = part.drawing.ground.size();
        (corner.x as u64 + u64::from(width), corner.y as u64 + u64::from(height))
    };
    let sides = parts.iter().zip(corners).map(end).fold((0, 0), |all, one| (all.0.max(one.0), all.1.max(one.1)));
    let too_large = |sides| Error::input(format!("the maps on the floor of `{}` span {sides}", parts[0].site.name));
    let mut walls = BitGrid::filled(checked_size(sides).map_err(too_large)?);
    for (part, corner) in parts.iter().zip(corners) {
        let Terrain::Tiles(own) = &part.drawing.ground else {
            return Err(Error::input(format!("`{}` has nodes and links, which cannot be joined", part.site.name)));
        };
        own.size().cells().for_each(|at| walls.set(Pos::new(corner.x + at.x, corner.y + at.y), own.is_wall(at)));
    }
    Ok(Terrain::Tiles(walls))
}
