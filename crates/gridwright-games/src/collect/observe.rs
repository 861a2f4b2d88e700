//! A game of collect as an agent sees it. The manual's page on agents lists the codes.
//!
//! Weights and values fit an `i64`, since a level limits even their sums to 10^18.

use super::{Collect, State};
use gridwright_core::game::{Board, Features, Observe};
use gridwright_core::grid::Size;
use gridwright_core::level::{Launch, Simulator};
use gridwright_core::text::{Table, Value};

impl Observe for Collect {
    fn board_size(&self) -> Size {
        self.map().size()
    }

    fn channels(&self) -> Vec<String> {
        ["node", "links", "items", "player"].map(str::to_owned).into()
    }

    fn observe_board(&self, state: &State, board: &mut Board) {
        self.observe_map(board);
        self.observe_pieces(state, board);
    }

    fn launch(&self, launch: Launch<Self>) -> Simulator {
        launch.over_background(|board| self.observe_map(board), Self::observe_pieces)
    }

    fn observe_features(&self, state: &State, features: &mut Features) {
        features.add_cell("player", Some(state.at()));
        features.add_cell("home", Some(self.home()));
        features.add("steps_left", state.steps_left().map_or(-1, i64::from));
        features.add("weight_left", (self.max_weight() - state.weight()) as i64);
        features.add("items_left", (self.max_items() - state.count()) as i64);
        for (index, item) in self.items().iter().enumerate() {
            let number = index + 1;
            features.add_cell(format_args!("item.{number}"), Some(item.at));
            features.add(format_args!("item.{number}.weight"), item.weight as i64);
            features.add(format_args!("item.{number}.value"), item.value as i64);
            features.add(format_args!("item.{number}.carried"), state.carries(index));
        }
    }

    fn facts(&self, state: &State) -> Table {
        let items = self.items().iter().enumerate().map(|(index, item)| {
            Table::new()
                .with("number", index as i64 + 1)
                .with("at", item.at)
                .with("weight", item.weight as i64)
                .with("value", item.value as i64)
                .with("carried", state.carries(index))
        });
        let mut facts = Table::new()
            .with("home", self.home())
            .with("max_weight", self.max_weight() as i64)
            .with("max_items", self.max_items() as i64)
            .with("weight", state.weight() as i64)
            .with("items", Value::from_iter(items));
        state.steps_left().into_iter().for_each(|steps| facts.push("steps_left", steps));
        facts
    }
}

impl Collect {
    fn observe_map(&self, board: &mut Board) {
        let map = self.map();
        board.fill(|at, cell| {
            cell[0] = u8::from(map.has_node(at)) + u8::from(at == self.home());
            cell[1] = map.neighbours(at).map(|(way, _)| 1 << way as u8).sum();
        });
    }

    fn observe_pieces(&self, state: &State, board: &mut Board) {
        for (_, item) in self.items().iter().enumerate().filter(|&(index, _)| !state.carries(index)) {
            board.cell(item.at).into_iter().for_each(|cell| cell[2] = cell[2].saturating_add(1));
        }
        board.cell(state.at()).into_iter().for_each(|cell| cell[3] = 1);
    }
}
