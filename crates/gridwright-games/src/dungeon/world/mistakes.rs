//! Likely mistakes that still leave a valid level.

use gridwright_core::error::{either, nearest};

use super::narrate::sentence_case;
use super::{Condition, World};
use crate::dungeon::art::LOOKS;

impl World {
    /// A sentence for each counter that is needed or taken and can never be above 0, for each unknown `look`, and
    /// for the first ledge that points into a wall.
    pub(crate) fn likely_mistakes(&self) -> Vec<String> {
        let mut can_rise = Vec::from_iter(self.counters.iter().map(|counter| counter.start > 0));
        for kind in self.kinds() {
            let given = kind.gives.iter().map(|&(counter, _)| counter).filter(|&it| self.counters[it].max != Some(0));
            let covered = kind.plate.filter(|_| self.has_blocks());
            given.chain(kind.toggles.iter().copied()).chain(covered).for_each(|counter| can_rise[counter] = true);
        }
        let read = |condition: Option<&Condition>| {
            condition.map(Condition::literals).into_iter().flatten().map(|it| it.counter)
        };
        let by_things = self.kinds().enumerate().flat_map(|(thing, kind)| {
            let taken = kind.takes.iter().map(|&(counter, _)| counter);
            read(kind.needs.as_ref()).chain(taken).map(move |counter| (counter, Some(thing)))
        });
        let (mut is_told, mut warnings) = (can_rise.clone(), Vec::new());
        for (counter, thing) in by_things.chain(read(self.goal.as_ref()).map(|counter| (counter, None))) {
            if !std::mem::replace(&mut is_told[counter], true) {
                let (name, reader) =
                    (&self.counters[counter].name, thing.map_or("the goal".to_owned(), |it| self.title_at(it)));
                let known =
                    self.counters.iter().zip(&can_rise).filter(|(_, rises)| **rises).map(|(known, _)| &*known.name);
                let advice = nearest(name, known).map(|known| format!(" Did you mean `{known}`?")).unwrap_or_default();
                warnings
                    .push(format!("{} asks for `{name}`, which can never be above 0.{advice}", sentence_case(&reader)));
            }
        }
        let mut unknown_looks = foldhash::HashSet::default();
        for (thing, look) in self.kinds().enumerate().filter_map(|(thing, kind)| Some((thing, kind.look.as_ref()?))) {
            if !LOOKS.iter().any(|known| known.eq_ignore_ascii_case(look)) && unknown_looks.insert(look) {
                let advice = nearest(look, LOOKS).map_or_else(
                    || format!("It can be {}.", either(LOOKS)),
                    |known| format!("Did you mean `{known}`?"),
                );
                warnings
                    .push(format!("{} has the unknown look `{look}`. {advice}", sentence_case(&self.title_at(thing))));
            }
        }
        let is_blind = |&thing: &usize| {
            let (kind, cells) = (self.kind(thing), &self.things[thing].cells);
            let is_left_on_foot = !(kind.is_once || kind.is_solid || kind.is_exit) && kind.to.is_none();
            kind.way.is_some_and(|way| {
                is_left_on_foot && cells.iter().all(|cell| self.floors.walls.is_wall(cell.step(way)))
            })
        };
        let blind = (0..self.things.len()).find(is_blind);
        warnings.extend(blind.map(|thing| format!("{} points into a wall.", sentence_case(&self.title_at(thing)))));
        warnings
    }
}
