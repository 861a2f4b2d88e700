//! Room positions, which are signed and have y upward, as the cells of a draft or a scene, which are neither.
//!
//! A long run of empty columns or rows is squeezed, so that a wing reached by teleport can lie any distance away.

use gridwright_core::error::Problems;
use gridwright_core::grid::{Pos, Size};
use gridwright_core::text::{Field, Fields, Table, Value};

/// The most cells in the box round all rooms, after squeezing.
const MAX_CELLS: u64 = 1 << 26;
/// A run of empty columns or rows that is longer than this becomes a single one.
const MAX_GAP: i64 = 8;

/// The draft's properties that hold a layout.
pub(super) const KEYS: [&str; 3] = ["origin", "column_jumps", "row_jumps"];

/// One axis: the cells at which counting starts afresh, each with its coordinate. The first is cell 0.
#[derive(Clone, Debug)]
struct Axis(Vec<(i32, i64)>);

impl Axis {
    /// With the number of cells.
    fn fit(coordinates: impl Iterator<Item = i64>) -> (Self, u32) {
        let mut sorted = Vec::from_iter(coordinates);
        sorted.sort_unstable();
        let (mut starts, mut cell) = (vec![(0, sorted.first().copied().unwrap_or(0))], 0);
        for pair in sorted.windows(2) {
            if pair[1] - pair[0] - 1 > MAX_GAP {
                cell += 2;
                starts.push((cell, pair[1]));
            } else {
                cell += (pair[1] - pair[0]) as i32;
            }
        }
        (Self(starts), cell as u32 + 1)
    }

    fn cell(&self, coordinate: i64) -> i32 {
        let (cell, start) = self.0[self.0.partition_point(|&(_, start)| start <= coordinate).saturating_sub(1)];
        cell + (coordinate - start) as i32
    }

    fn coordinate(&self, cell: i32) -> i64 {
        let (start, coordinate) = self.0[self.0.partition_point(|&(start, _)| start <= cell).saturating_sub(1)];
        coordinate + i64::from(cell) - i64::from(start)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Layout {
    columns: Axis,
    /// Its coordinates are -y.
    rows: Axis,
}

impl Layout {
    /// The layout that holds these positions and its size, or why they are too spread out.
    pub(super) fn fit(positions: &[[i32; 2]]) -> Result<(Self, Size), String> {
        let (columns, width) = Axis::fit(positions.iter().map(|at| at[0].into()));
        let (rows, height) = Axis::fit(positions.iter().map(|at| -i64::from(at[1])));
        let size = Size::new(width, height);
        if size.area() > MAX_CELLS {
            return Err(format!("the rooms are spread over {size} positions; the most is {MAX_CELLS} in all"));
        }
        Ok((Self { columns, rows }, size))
    }

    /// The cell of one of the positions that it was fitted to.
    pub(super) fn cell(&self, [x, y]: [i32; 2]) -> Pos {
        Pos::new(self.columns.cell(x.into()), self.rows.cell(-i64::from(y)))
    }

    pub(super) fn position(&self, cell: Pos) -> [i64; 2] {
        [self.columns.coordinate(cell.x), -self.rows.coordinate(cell.y)]
    }

    /// `origin` is the position of cell `[0, 0]`, and a jump is `[column, its x]` or `[row, its y]`.
    pub(super) fn write(&self, properties: &mut Table) {
        properties.push(KEYS[0], Value::from_iter(self.position(Pos::default())));
        for (key, axis, sign) in [(KEYS[1], &self.columns, 1), (KEYS[2], &self.rows, -1)] {
            let jumps = axis.0[1..].iter().map(|&(cell, start)| Value::from_iter([cell.into(), start * sign]));
            if jumps.len() > 0 {
                properties.push(key, Value::from_iter(jumps));
            }
        }
    }

    pub(super) fn read(properties: &Table, problems: &Problems) -> Self {
        let fields = Fields::new(properties, None, problems);
        let origin = fields.get(KEYS[0]).and_then(Field::pos).unwrap_or_default();
        let axis = |key, first: i32, sign: i64| {
            let jumps = fields.get(key).and_then(Field::list).into_iter().flatten().filter_map(Field::pos);
            let mut starts = vec![(0, i64::from(first) * sign)];
            starts.extend(jumps.filter(|jump| jump.x > 0).map(|jump| (jump.x, i64::from(jump.y) * sign)));
            starts.sort();
            Axis(starts)
        };
        Self { columns: axis(KEYS[1], origin.x, 1), rows: axis(KEYS[2], origin.y, -1) }
    }
}
