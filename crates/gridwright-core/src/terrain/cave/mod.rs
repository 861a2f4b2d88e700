//! Cellular caves: the settings, their limits, and the order of the stages.

mod board;
mod field;
mod kernel;
mod noise;
#[cfg(test)]
mod tests;

use field::{Field, MAX_TILED_STEPS, Start};
use kernel::Rule;
use noise::{Noise, ryuuri_fill};

use super::{check_percent, check_size, join_regions};
use crate::grid::{BitGrid, Pos, Regions, Size};
use crate::{Control, Error, Result};

const MAX_HELD: Size = Size::new(1_000_000, 1_000_000);
const MAX_HELD_CELLS: u64 = 1 << 30;
const MAX_STREAMED: Size = Size::new(1_000_000, 1_000_000_000);
const MAX_STREAMED_CELLS: u64 = 100_000_000_000;

/// What is done about a cave whose floor is in several regions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Connect {
    /// Nothing.
    #[default]
    None,
    /// All but the largest region are filled in.
    Keep,
    /// Short passages are dug until one region is left.
    Tunnel,
}

/// A cave: random walls, smoothed by a cellular automaton.
///
/// ```
/// # use gridwright_core as gridwright;
/// use gridwright::Control;
/// use gridwright::grid::{Pos, Regions};
/// use gridwright::terrain::{Cave, Connect};
///
/// let walls = Cave::new(80, 50).seed(7).border(true).connect(Connect::Tunnel).generate(&Control::new())?;
/// assert!(walls.is_wall(Pos::new(0, 0)));
/// assert_eq!(Regions::of(&walls).count(), 1);
/// # Ok::<(), gridwright::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Cave {
    size: Size,
    seed: i64,
    fill: f64,
    steps: u32,
    rule: Rule,
    border: bool,
    connect: Connect,
    origin: Option<(i64, i64)>,
    ryuuri: bool,
}

impl Cave {
    pub(super) const FILL: f64 = 40.0;
    pub(super) const STEPS: u32 = 4;
    pub(super) const BIRTH: u8 = 4;
    pub(super) const DEATH: u8 = 3;

    /// A cave with seed 0, fill 40, 4 steps, birth 4 and death 3. Settings are checked when it is made.
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            size: Size::new(width, height),
            seed: 0,
            fill: Self::FILL,
            steps: Self::STEPS,
            rule: Rule { birth: Self::BIRTH, death: Self::DEATH },
            border: false,
            connect: Connect::None,
            origin: None,
            ryuuri: false,
        }
    }

    /// Sets the seed.
    pub fn seed(self, seed: i64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the chance, from 0 to 100, that a cell starts as wall.
    pub fn fill(self, percent: f64) -> Self {
        Self { fill: percent, ..self }
    }

    /// Sets the number of smoothing steps.
    pub fn steps(self, steps: u32) -> Self {
        Self { steps, ..self }
    }

    /// A floor becomes wall when more of its 8 neighbours than this are walls.
    pub fn birth(self, birth: u8) -> Self {
        Self { rule: Rule { birth, ..self.rule }, ..self }
    }

    /// A wall becomes floor when fewer of its 8 neighbours than this are walls.
    pub fn death(self, death: u8) -> Self {
        Self { rule: Rule { death, ..self.rule }, ..self }
    }

    /// Whether the outer ring is walled after the steps.
    pub fn border(self, border: bool) -> Self {
        Self { border, ..self }
    }

    /// Sets how separate regions are dealt with.
    pub fn connect(self, connect: Connect) -> Self {
        Self { connect, ..self }
    }

    /// Makes this a window on an endless cave, with its first cell at `x`, `y`. Windows with the same seed, fill and
    /// rule agree wherever they overlap. A window has no border and is not connected.
    pub fn origin(self, x: i64, y: i64) -> Self {
        Self { origin: Some((x, y)), ..self }
    }

    /// Whether the first state is the one that the Ryuuri cave generator makes of the same seed and fill.
    pub fn ryuuri(self, ryuuri: bool) -> Self {
        Self { ryuuri, ..self }
    }

    /// Makes the whole cave. A set bit is a wall.
    pub fn generate(&self, control: &Control) -> Result<BitGrid> {
        self.check(false)?;
        self.begin(control);
        self.rows(&self.field(control)?, 0..self.size.height, control)
    }

    /// Makes the cave in bands of whole rows, from the top, so that memory does not grow with the height.
    ///
    /// A cave that is connected, starts as Ryuuri's or has over 1,000 steps has to be held whole, and is one band.
    pub fn bands(&self, control: &Control) -> Result<Bands> {
        self.check(self.streams())?;
        self.begin(control);
        Ok(Bands { cave: *self, next_row: 0, control: control.clone() })
    }

    fn streams(&self) -> bool {
        self.connect == Connect::None && !self.ryuuri && self.steps <= MAX_TILED_STEPS
    }

    fn check(&self, streamed: bool) -> Result<()> {
        check_percent("fill", self.fill)?;
        for (flag, limit) in [("birth", self.rule.birth), ("death", self.rule.death)] {
            if limit > 8 {
                return Err(Error::input(format!("option `{flag}` must be a whole number from 0 to 8, not `{limit}`")));
            }
        }
        if self.origin.is_some() {
            let clashes =
                [("border", self.border), ("connect", self.connect != Connect::None), ("compat", self.ryuuri)];
            if let Some((flag, _)) = clashes.iter().find(|(_, given)| *given) {
                let message = format!(
                    "option `{flag}` cannot go with option `origin`: windows that overlap would no longer agree"
                );
                return Err(Error::input(message));
            }
            if self.steps > MAX_TILED_STEPS {
                let message = format!(
                    "option `steps` must be at most {MAX_TILED_STEPS} with option `origin`, not {}",
                    self.steps
                );
                return Err(Error::input(message));
            }
        }
        if streamed {
            return check_size(self.size, MAX_STREAMED, MAX_STREAMED_CELLS, "a cave");
        }
        let what = match self {
            Self { connect: Connect::Keep | Connect::Tunnel, .. } => "a cave with option `connect`".to_owned(),
            Self { ryuuri: true, .. } => "a cave with option `compat`".to_owned(),
            _ if self.steps > MAX_TILED_STEPS => format!("a cave with option `steps` above {MAX_TILED_STEPS}"),
            _ => "a cave that is held in memory".to_owned(),
        };
        check_size(self.size, MAX_HELD, MAX_HELD_CELLS, &what)
    }

    fn begin(&self, control: &Control) {
        control.begin(u64::from(self.size.height) + self.joining_work());
    }

    /// For the progress count, in which a row's fill and steps are 1.
    fn joining_work(&self) -> u64 {
        if self.connect == Connect::None { 0 } else { 3 * u64::from(self.size.height) }
    }

    fn field(&self, control: &Control) -> Result<Field> {
        let Self { size, seed, fill, steps, rule, origin, .. } = *self;
        let start = if self.ryuuri {
            Start::Given(ryuuri_fill(size, seed, fill, control)?)
        } else {
            Start::Noise(Noise::new(seed, fill))
        };
        Ok(Field { start, size, origin, rule, steps })
    }

    /// `rows` is all of them if the cave is to be connected.
    fn rows(&self, field: &Field, rows: std::ops::Range<u32>, control: &Control) -> Result<BitGrid> {
        let mut walls = field.rows(rows.clone(), control)?;
        if self.border {
            let Size { width, height } = self.size;
            for (row, y) in rows.enumerate() {
                walls.set(Pos::new(width as i32 - 1, row as i32), true);
                walls.set_span(row as u32, 0..if y == 0 || y == height - 1 { width } else { 1 }, true);
            }
        }
        let walls = match self.connect {
            Connect::None => walls,
            Connect::Keep => Regions::new(walls, control)?.into_largest(control)?,
            Connect::Tunnel => join_regions(Regions::new(walls, control)?, self.border, self.seed, control)?,
        };
        control.advance(self.joining_work());
        Ok(walls)
    }
}

/// The rows of a cave, some at a time, from [`Cave::bands`]. How many rows a band has is not promised.
#[derive(Clone, Debug)]
pub struct Bands {
    cave: Cave,
    next_row: u32,
    control: Control,
}

impl Iterator for Bands {
    type Item = Result<BitGrid>;

    fn next(&mut self) -> Option<Result<BitGrid>> {
        let (top, height) = (self.next_row, self.cave.size.height);
        if top == height {
            return None;
        }
        let band = self.cave.field(&self.control).and_then(|field| {
            let end = if self.cave.streams() { height.min(top + field.rows_to_stream()) } else { height };
            self.cave.rows(&field, top..end, &self.control)
        });
        self.next_row = band.as_ref().map_or(height, |band| top + band.size().height);
        Some(band)
    }
}
