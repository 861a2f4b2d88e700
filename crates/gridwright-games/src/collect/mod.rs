//! Walk a graph, pick up the most valuable load that can be carried, come home and say `done`.

mod art;
mod draft;
mod file;
mod level;
mod make;
mod observe;
mod rules;
mod solve;
#[cfg(test)]
mod tests;
mod view;

pub use level::{Collect, Item};
pub use rules::{Move, Owner, State};

use gridwright_core::error::plural;
use gridwright_core::game::{About, Controls, Extras, Game, Look, Scene, Trail};
use gridwright_core::grid::{Direction, Pos, flood_links};

impl Game for Collect {
    const ABOUT: About = {
        let mut about = About::new("collect", "Bring home the most valuable load that you can carry");
        about.rules = &[
            "Walk along the edges and pick up items. Each shows its weight and its value: w3 v8.",
            "You can carry only so much weight and so many items, and nothing can be dropped.",
            "Come home and say done. Your score is the value that you carry. \
             If steps are limited, the last must end at home.",
        ];
        about.moves = "n ne e se s sw w nw, pick:N for the N-th item, and done";
        about.controls = Controls::Steered { diagonals: true, pass: None };
        about.look = Look::Nodes;
        about.trail = Trail::Marked;
        about.pack = &[
            include_str!("pack/windfalls.toml"),
            include_str!("pack/fools-gold.toml"),
            include_str!("pack/low-tide.toml"),
            include_str!("pack/two-valleys.toml"),
            include_str!("pack/market-day.toml"),
        ];
        about.allows_softlocks = true;
        about
    };
    const EXTRAS: Extras<Self> = Extras::NONE.solve().edit().make().observe();

    fn all_moves(&self) -> Vec<Move> {
        Direction::ALL
            .into_iter()
            .map(Move::Step)
            .chain([Move::Done])
            .chain((0..self.items.len()).map(Move::Pick))
            .collect()
    }

    fn state_heap_bytes(&self, state: &State) -> usize {
        state.heap_bytes()
    }

    fn scene(&self, state: &State) -> Scene {
        view::scene(self, state)
    }

    fn focus(&self, state: &State) -> Option<Pos> {
        Some(state.at())
    }

    fn warnings(&self) -> Vec<String> {
        let from_home = flood_links(self.map(), self.home);
        let mut cut_off =
            (1..).zip(&self.items).filter(|(_, item)| !from_home.contains(self.map().size().index(item.at)));
        let Some((number, item)) = cut_off.next() else { return Vec::new() };
        let others = match cut_off.count() {
            0 => String::new(),
            count => format!(", or to {}", plural(count, "other item")),
        };
        vec![format!("No way leads from home to item {number} at {}{others}.", item.at)]
    }

    fn score(&self, state: &State) -> Option<u64> {
        Some(state.score())
    }

    fn move_label(&self, mv: Move) -> String {
        match mv {
            Move::Step(way) => way.name().to_owned(),
            Move::Pick(index) => {
                let Item { weight, value, .. } = self.items[index];
                format!("pick item {} (weight {weight}, value {value})", index + 1)
            }
            Move::Done => "done".to_owned(),
        }
    }
}
