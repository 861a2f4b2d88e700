//! Why there is no win, in the author's own names and places: a chain from the exit or the goal to what is missing.

use gridwright_core::grid::{BitGrid, Dijkstra, Direction, Pos};
use gridwright_core::search::{Impasse, Meter};

use super::analysis::Analysis;
use super::coverage::Coverage;
use super::effort::Effort;
use super::graph::{Edge, Graph};
use super::reduce::{Reduced, literals};
use super::relaxed::Reach;
use crate::dungeon::world::{Condition, Floor, Kind, World, WorldState, all_of, sentence_case};

/// The most obstacles that one explanation goes through.
const MAX_LINKS: usize = 5;

/// What the last of `moves` did, as a clause.
pub(crate) fn last_step(world: &World, before: &WorldState, way: Direction) -> String {
    let step = world.step_from(before.at, way);
    let mut after = before.clone();
    world.apply(&mut after, &step);
    let mut clauses = Vec::new();
    if world.block_at(&before.words, step.ahead).is_some() {
        clauses.push(format!("the block at {} is pushed {}", world.floors.place(step.ahead), way.name()));
    }
    for thing in world.acting(&before.words, &step) {
        let (kind, title) =
            (world.kind(thing), format!("{} at {}", world.title(thing), world.floors.place(step.ahead)));
        let name = |counter: usize| &world.counters[counter].name;
        let setting = |counter: usize| if after.words[counter] == 0 { "off" } else { "on" };
        clauses.extend((!kind.takes.is_empty()).then(|| format!("{title} uses up {}", world.amounts(&kind.takes))));
        clauses.extend(
            kind.clears.iter().filter(|&&it| before.words[it] > 0).map(|&it| format!("{title} clears {}", name(it))),
        );
        clauses.extend(kind.toggles.iter().map(|&it| format!("{title} turns {} {}", name(it), setting(it))));
        clauses.extend(
            (!kind.gives.is_empty() && kind.takes.is_empty())
                .then(|| format!("{title} gives {}", world.amounts(&kind.gives))),
        );
        clauses.extend((kind.to.is_some() || kind.way.is_some()).then(|| format!("the player takes {title}")));
    }
    if clauses.is_empty() {
        format!("the player steps to {}, and cannot go back", world.floors.place(after.at))
    } else {
        all_of(clauses)
    }
}

/// `from` cannot be won.
pub(crate) fn impasse(whole: &World, from: &WorldState, meter: &Meter) -> Option<Impasse> {
    let (level, effort) = (Reduced::new(whole, from, true), Effort::refinement(meter));
    effort.spend(level.world.things.len() * Graph::STEPS_PER_THING)?;
    let graph = Graph::new(&level, meter)?;
    let analysis = Analysis::new(&graph, &effort)?;
    let at_most = analysis.relaxed.reach(graph.start(), None);
    let found = Coverage::explore(&analysis, false, |_| false, &effort).map(|coverage| coverage.reach);
    // The upper bound serves too, if it already shows that there is no win.
    let (is_exact, reach) = (found.is_some(), found.or((!at_most.can_win).then_some(at_most))?);

    let floors = &whole.floors;
    let of_floor = |(number, floor): (usize, &Floor)| {
        BitGrid::from_fn(floor.ground.size(), |at| {
            graph.find(floors.cell(number, at)).is_some_and(|node| reach.stood[node])
        })
    };
    let reached = Vec::from_iter(floors.list.iter().enumerate().map(of_floor));
    let (count, all) =
        (reached.iter().map(BitGrid::count).sum::<u64>(), floors.walls.size().area() - floors.walls.count());

    let mut chain =
        Chain { graph: &graph, world: &level.world, reach: &reach, named: Vec::new(), sentences: Vec::new() };
    chain.explain(&whole.goal_text);
    chain.sentences.push(format!(
        "The player can get to {}{count} of the {all} cells of floor",
        if is_exact { "" } else { "at most " }
    ));
    let cause = Vec::from_iter(chain.sentences.iter().map(|sentence| sentence_case(sentence) + "."));
    let marks = chain.named.iter().flat_map(|&thing| &level.world.things[thing].cells).map(|&cell| floors.locate(cell));
    Some(Impasse::new(cause.join(" "), reached, marks.collect()))
}

struct Chain<'a> {
    graph: &'a Graph<'a>,
    world: &'a World,
    reach: &'a Reach,
    /// The things that the sentences name.
    named: Vec<usize>,
    sentences: Vec<String>,
}

/// What stands between the player and a thing.
#[derive(Clone, Copy)]
enum Barrier {
    /// No way would lead there, even if nothing were locked.
    NoWay,
    /// This thing, which may be the one wanted.
    Thing(usize),
    /// A block on this cell.
    Block(Pos),
}

impl Chain<'_> {
    fn title(&mut self, thing: usize) -> String {
        self.named.push(thing);
        self.world.title_at(thing)
    }

    fn explain(&mut self, goal_text: &str) {
        let world = self.world;
        let exits = Vec::from_iter((0..world.things.len()).filter(|&thing| world.kind(thing).is_exit));
        if let Some((exit, barrier)) = self.nearest(&exits) {
            let title = self.title(exit);
            match barrier {
                Barrier::Thing(thing) if thing == exit => {}
                Barrier::NoWay => self.sentences.push(format!("no way leads to {title}")),
                _ => {
                    let clause = self.barrier_clause(barrier, &[]);
                    self.sentences.push(format!("{title} {clause}"));
                }
            }
            self.follow(barrier);
        }
        if let Some(goal) = &world.goal {
            let (clause, barrier) = self.unmet(goal, goal_text, &[]);
            self.sentences.push(format!("the goal {clause}"));
            barrier.into_iter().for_each(|barrier| self.follow(barrier));
        }
    }

    /// Says why each barrier cannot be passed, down to one that has been explained already.
    fn follow(&mut self, mut barrier: Barrier) {
        let (world, mut chain) = (self.world, Vec::new());
        while let Barrier::Thing(thing) = barrier
            && !chain.contains(&thing)
            && chain.len() < MAX_LINKS
        {
            chain.push(thing);
            let (kind, title) = (world.kind(thing), self.title(thing));
            let openers = Vec::from_iter(
                (0..world.things.len())
                    .filter(|&it| kind.gate.is_some_and(|gate| world.kind(it).opens.contains(&gate))),
            );
            let is_opened =
                !world.is_shut(&self.graph.start().words, thing) || openers.iter().any(|&it| self.is_entered(it));
            let short = kind.takes.iter().find(|&&(counter, amount)| self.reach.highest[counter] < amount);
            let (clause, next) =
                match (self.nearest(&openers).filter(|_| !is_opened), &kind.needs, short.or(kind.takes.first())) {
                    (Some((opener, barrier)), ..) => (
                        format!(
                            "is opened by {}, which {}",
                            self.title(opener),
                            self.barrier_clause_for(opener, barrier, &chain)
                        ),
                        Some(barrier),
                    ),
                    (_, Some(needs), _)
                        if short.is_none() && (kind.takes.is_empty() || self.missing(needs).is_some()) =>
                    {
                        self.unmet(needs, &kind.needs_text, &chain)
                    }
                    (.., Some(&(counter, amount))) => {
                        let (source, barrier) = self.source(counter, &chain);
                        (format!("takes {}, {source}", world.amount(counter, amount.into())), barrier)
                    }
                    _ => ("cannot be entered from any side that the player can get to".to_owned(), None),
                };
            self.sentences.push(format!("{title} {clause}"));
            barrier = next.unwrap_or(Barrier::NoWay);
        }
    }

    /// A counter that never gets as high as a condition wants, and how high that is.
    fn missing(&self, condition: &Condition) -> Option<(usize, u32)> {
        let is_met = |counter: usize, bound| self.reach.highest[counter] >= bound;
        let could_hold = condition.holds_if(|it| !it.wants_high || is_met(it.counter, it.bound));
        literals(Some(condition))
            .find(|it| !could_hold && it.wants_high && !is_met(it.counter, it.bound))
            .map(|it| (it.counter, it.bound))
    }

    /// "needs gem, which is behind it".
    fn unmet(&mut self, condition: &Condition, text: &str, chain: &[usize]) -> (String, Option<Barrier>) {
        let Some((counter, bound)) = self.missing(condition) else {
            let when =
                if chain.is_empty() { "never holds all at once" } else { "never holds when the player is there" };
            return (format!("needs `{text}`, which {when}"), None);
        };
        let (source, barrier) = self.source(counter, chain);
        (format!("needs {}, {source}", self.world.amount(counter, bound.into())), barrier)
    }

    /// Why no more of a counter can be had, as the end of a sentence, and what is in the way.
    fn source(&mut self, counter: usize, chain: &[usize]) -> (String, Option<Barrier>) {
        let (world, start, highest) = (self.world, &self.graph.start().words, self.reach.highest[counter]);
        let raises =
            |kind: &Kind| kind.gives.iter().any(|&(given, _)| given == counter) || kind.toggles.contains(&counter);
        let givers = Vec::from_iter((0..world.things.len()).filter(|&thing| raises(world.kind(thing))));
        let left =
            Vec::from_iter(givers.iter().copied().filter(|&it| !world.is_spent(start, it) && !self.is_entered(it)));
        let Some((giver, barrier)) = self.nearest(&left) else {
            let clause = match highest {
                _ if world.plates.iter().any(|plate| plate.1 == counter) => match highest {
                    0 => "and no block can be pushed onto its plates".to_owned(),
                    _ => format!("and no more than {highest} of its plates can be covered at once"),
                },
                0 if givers.is_empty() && world.counters[counter].start == 0 => "which nothing gives".to_owned(),
                0 => "and none is left".to_owned(),
                _ => "and there is not enough for all that needs it".to_owned(),
            };
            return (clause, None);
        };
        self.named.push(giver);
        let which = if highest == 0 && left.len() == 1 { "which" } else { "and the nearest that is left" };
        let place = world.floors.place(world.things[giver].cells[0]);
        let clause = match barrier {
            Barrier::NoWay => format!("{which} is at {place}, where no way leads"),
            Barrier::Thing(thing) if thing == giver => format!("{which} comes from {}", world.title_at(giver)),
            Barrier::Thing(thing) if chain.last() == Some(&thing) => format!("{which} is behind it, at {place}"),
            _ => format!("{which} is at {place}, {}", self.barrier_clause(barrier, chain).trim_start_matches("is ")),
        };
        (clause, Some(barrier))
    }

    fn barrier_clause_for(&mut self, wanted: usize, barrier: Barrier, chain: &[usize]) -> String {
        match barrier {
            Barrier::Thing(thing) if thing == wanted => "cannot be worked".to_owned(),
            _ => self.barrier_clause(barrier, chain),
        }
    }

    /// `chain` ends with the subject of the sentence.
    fn barrier_clause(&mut self, barrier: Barrier, chain: &[usize]) -> String {
        match barrier {
            Barrier::NoWay => "is where no way leads".to_owned(),
            Barrier::Block(cell) => format!("is behind a block that is stuck at {}", self.world.floors.place(cell)),
            Barrier::Thing(thing) if chain.last() == Some(&thing) => "is behind it".to_owned(),
            Barrier::Thing(thing) => format!("is behind {}", self.title(thing)),
        }
    }

    fn is_entered(&self, thing: usize) -> bool {
        self.world.things[thing].cells.iter().any(|&cell| self.reach.entered[self.graph.node(cell)])
    }

    /// Of these things, the one with the fewest locks before it, and the first of those.
    fn nearest(&self, things: &[usize]) -> Option<(usize, Barrier)> {
        let (graph, world, start) = (self.graph, self.world, &self.graph.start().words);
        let lock = |edge: &Edge| world.acting(start, &edge.step).find(|&thing| world.kind(thing).is_locked());
        let barrier_of = |edge: &Edge| match (lock(edge), graph.level.block_cells.contains(&edge.step.ahead)) {
            (Some(thing), _) => Barrier::Thing(thing),
            (None, true) => Barrier::Block(edge.step.ahead),
            (None, false) => edge
                .step
                .there
                .iter()
                .chain(edge.step.here)
                .next()
                .map_or(Barrier::NoWay, |&thing| Barrier::Thing(thing)),
        };
        let (mut search, mut first) = (Dijkstra::new(graph.cells.len()), vec![None; graph.cells.len()]);
        (0..graph.cells.len()).filter(|&node| self.reach.stood[node]).for_each(|node| search.offer(node, 0));
        let mut best = None::<(u32, usize, Barrier)>;
        while let Some((node, cost)) = search.pop() {
            for edge in &graph.edges[graph.leaving(node)] {
                let barrier = first[node].unwrap_or_else(|| barrier_of(edge));
                let cost = cost + u32::from(lock(edge).is_some() || first[node].is_none());
                if let Some(thing) = edge.step.met().find(|thing| things.binary_search(thing).is_ok())
                    && best.is_none_or(|(known, ..)| cost < known)
                {
                    best = Some((cost, thing, barrier));
                }
                let end = graph.end(edge, start);
                if cost < search.costs[end] {
                    first[end] = Some(barrier);
                    search.offer(end, cost);
                }
            }
        }
        best.map(|(_, thing, barrier)| (thing, barrier)).or(things.first().map(|&thing| (thing, Barrier::NoWay)))
    }
}
