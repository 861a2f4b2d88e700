//! Solving and checking.

use super::{Adventure, Move, State};
use crate::game::Rules;
use crate::search::{Meter, Plain, Solve, Trap, shortest_trap};

impl Solve for Adventure {
    fn find_trap(&self, meter: &Meter) -> Trap<Move> {
        shortest_trap(&Plain(self), self.start(), meter)
    }

    fn state_heap_bytes(&self, state: &State) -> usize {
        state.world.heap_bytes()
    }
}
