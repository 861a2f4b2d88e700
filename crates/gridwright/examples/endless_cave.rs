//! Streams chunks of an endless cave round a moving player.
//!
//! Each chunk is a window on the same cave, so chunks fit together in whatever order they are made, and one that was
//! dropped comes back the same. Run it with `cargo run --example endless_cave`.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use gridwright::grid::{BitGrid, Pos};
use gridwright::terrain::Cave;
use gridwright::{Control, Result};

/// The side of a chunk, in cells.
const CHUNK: i64 = 64;
/// How many chunks are kept on each side of the player's.
const REACH: i64 = 1;

struct World {
    cave: Cave,
    chunks: HashMap<(i64, i64), BitGrid>,
}

impl World {
    /// Drops the chunks that are out of reach and makes those that are missing. Gives the number made.
    fn centre_on(&mut self, x: i64, y: i64) -> Result<usize> {
        let (column, row) = (x.div_euclid(CHUNK), y.div_euclid(CHUNK));
        self.chunks.retain(|&(x, y), _| (x - column).abs() <= REACH && (y - row).abs() <= REACH);
        let kept = self.chunks.len();
        for y in row - REACH..=row + REACH {
            for x in column - REACH..=column + REACH {
                if let Entry::Vacant(gap) = self.chunks.entry((x, y)) {
                    gap.insert(self.cave.origin(x * CHUNK, y * CHUNK).generate(&Control::new())?);
                }
            }
        }
        Ok(self.chunks.len() - kept)
    }

    /// A cell that is not loaded counts as wall.
    fn is_wall(&self, x: i64, y: i64) -> bool {
        let chunk = self.chunks.get(&(x.div_euclid(CHUNK), y.div_euclid(CHUNK)));
        chunk.is_none_or(|walls| walls.is_wall(Pos::new(x.rem_euclid(CHUNK) as i32, y.rem_euclid(CHUNK) as i32)))
    }

    fn print_round(&self, x: i64, y: i64) {
        for down in -8..=8 {
            let symbol = |across| match (across, down) {
                (0, 0) => '@',
                _ if self.is_wall(x + across, y + down) => '#',
                _ => '.',
            };
            println!("{}", (-38..=38).map(symbol).collect::<String>());
        }
    }
}

fn main() -> Result<()> {
    let mut world = World { cave: Cave::new(CHUNK as u32, CHUNK as u32).seed(1), chunks: HashMap::new() };
    let mut made = 0;
    // The player flies west and a little south, through rock and all.
    for step in 0..=3000 {
        let (x, y) = (-step, step / 3);
        made += world.centre_on(x, y)?;
        if step % 1000 == 0 {
            println!("\nAt [{x}, {y}], with {} chunks loaded and {made} made so far:", world.chunks.len());
            world.print_round(x, y);
        }
    }
    Ok(())
}
