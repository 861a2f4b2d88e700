//! Solving.

use super::{Dungeon, State};
use crate::game::Rules;
use crate::grid::Direction;
use crate::search::{Meter, Plain, Solve, Trap, shortest_trap};

impl Solve for Dungeon {
    fn find_trap(&self, meter: &Meter) -> Trap<Direction> {
        shortest_trap(&Plain(self), self.start(), meter)
    }

    fn state_heap_bytes(&self, state: &State) -> usize {
        state.used.heap_bytes()
    }
}
