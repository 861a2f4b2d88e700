//! Dealing from a list of choices, and making ids of the names dealt.

use gridwright_core::grid::Random;
use hashbrown::HashMap;

/// Choices in a shuffled order that repeats, so that each is used before any is used again.
pub(super) struct Deck<T: 'static> {
    pub(super) cards: Vec<&'static T>,
    pub(super) dealt: usize,
}

impl<T> Deck<T> {
    pub(super) fn new(cards: &'static [T], random: &mut Random) -> Self {
        let mut cards = Vec::from_iter(cards);
        random.shuffle(&mut cards);
        Self { cards, dealt: 0 }
    }

    pub(super) fn deal(&mut self) -> &'static T {
        self.dealt += 1;
        self.cards[(self.dealt - 1) % self.cards.len()]
    }
}

/// Ids made from names, numbered when a name comes again.
#[derive(Default)]
pub(super) struct Ids(HashMap<String, usize>);

impl Ids {
    pub(super) fn fresh(&mut self, name: &str) -> String {
        let id = name.to_lowercase().replace('\'', "").replace(' ', "-");
        let uses = self.0.entry(id.clone()).or_default();
        *uses += 1;
        if *uses == 1 { id } else { format!("{id}-{uses}") }
    }
}
