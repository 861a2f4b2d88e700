//! Each part of the solver against brute force.

use std::cmp::Reverse;
use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use super::super::{Item, State};
use super::trip::{Capacity, Good};
use super::*;
use crate::game::{Silent, Status};
use crate::grid::{Direction, LinkMap, Pos, Random, Size};
use crate::search::Budget;
use crate::terrain::Terrain;

fn unbounded() -> Meter {
    Meter::counting(u64::MAX, &Control::new())
}

/// Edges are random, so some nodes are cut off. Weights and values start at 0, and items share nodes.
fn random_level(random: &mut Random, side: i32, most_items: usize) -> Collect {
    let size = Size::new(random.between(1, side) as u32, random.between(2, side) as u32);
    let mut map = LinkMap::new(size);
    let nodes: Vec<Pos> = size.cells().collect();
    nodes.iter().for_each(|&at| map.add_node(at));
    for (&at, way) in nodes.iter().flat_map(|at| Direction::ALL[..4].iter().map(move |&way| (at, way))) {
        map.set_link(at, way, random.chance(if way.is_diagonal() { 1 } else { 3 }, 4));
    }
    let (count, dearest) = (random.below(most_items + 1), *random.pick(&[2, 4, 10, 1000]).unwrap());
    let item = |_| Item {
        at: *random.pick(&nodes).unwrap(),
        weight: random.below(9) as u64,
        value: random.below(dearest) as u64,
    };
    Collect {
        items: (0..count).map(item).collect(),
        ground: Arc::new(Terrain::Links(map)),
        home: *random.pick(&nodes).unwrap(),
        max_weight: random.below(4 * most_items) as u64,
        max_items: random.below(most_items + 1),
        max_steps: random.chance(1, 2).then(|| random.below(4 * side as usize) as u32),
    }
}

fn wander(level: &Collect, random: &mut Random) -> State {
    let mut state = level.start();
    for _ in 0..random.below(5) {
        let (mut moves, mut next) = (Vec::new(), state.clone());
        level.possible_moves(&state, &mut moves);
        level.step(&mut next, *random.pick(&moves).unwrap_or(&Move::Done), &mut Silent);
        state = if level.status(&next) == Status::Playing { next } else { state };
    }
    state
}

/// The best score and its fewest moves, by visiting every state.
fn brute_force(level: &Collect, from: &State) -> Option<(u64, Reverse<usize>)> {
    let (mut seen, mut queue, mut best) = (HashSet::new(), VecDeque::from([(from.clone(), 0)]), None);
    while let Some((state, length)) = queue.pop_front() {
        if level.status(&state) == Status::Won {
            best = best.max(Some((state.score(), Reverse(length))));
        }
        let mut moves = Vec::new();
        level.possible_moves(&state, &mut moves);
        for mv in moves {
            let mut next = state.clone();
            assert!(level.step(&mut next, mv, &mut Silent));
            if seen.insert(next.clone()) {
                queue.push_back((next, length + 1));
            }
        }
    }
    best
}

fn outcome(level: &Collect, from: &State, moves: &[Move]) -> (u64, Reverse<usize>) {
    let mut state = from.clone();
    assert!(moves.iter().all(|&mv| level.step(&mut state, mv, &mut Silent)), "{moves:?} in {level:?}");
    assert_eq!(level.status(&state), Status::Won);
    (state.score(), Reverse(moves.len()))
}

#[test]
fn the_solver_agrees_with_brute_force_from_any_state() {
    for seed in 0..1500 {
        let mut random = Random::new(seed, "level");
        let level = random_level(&mut random, 4, 7);
        let from = wander(&level, &mut random);
        let found = match level.solve(&from, Aim::Best, &unbounded()) {
            Found::Solution { moves, optimal: true } => Some(outcome(&level, &from, &moves)),
            Found::Unsolvable => None,
            unproved => panic!("seed {seed}: {unproved:?}"),
        };
        assert_eq!(found, brute_force(&level, &from), "seed {seed}");
    }
}

/// Levels this small always go to the table, so the other searches are called directly.
fn searches_agree(seeds: std::ops::Range<i64>, most_items: usize) {
    for seed in seeds {
        let mut random = Random::new(seed, "level");
        let (level, meter) = (random_level(&mut random, 7, most_items), unbounded());
        let from = wander(&level, &mut random);
        let Some(trip) = Trip::new(&level, &from) else { continue };
        let relaxation = Relaxation::new(&trip.goods, trip.capacity);
        let everything = Stops::new(&trip, &relaxation, &trip.fetch_nearest_first(&[]), None, 0, &meter).unwrap();
        let [mut by_table, mut by_branching, mut polished] = [(); 3].map(|()| trip.fetch_nearest_first(&[]));
        assert!(everything.is_complete && subsets::improve(&everything, &mut by_table, &meter));
        assert!(branch::improve(&everything, &mut by_branching, &mut Effort::new(u64::MAX, &meter)));
        assert_eq!(by_branching.rank(), by_table.rank(), "seed {seed}");
        polish::improve(&everything, &mut polished, &mut Effort::new(5000, &meter));
        assert!(outcome(&level, &from, &trip.moves(&polished)) <= outcome(&level, &from, &trip.moves(&by_table)));
        assert_eq!(best_tour(&trip, Patience::WholeBudget, &meter).0.rank(), by_table.rank(), "seed {seed}");
    }
}

#[test]
fn branching_and_shortlisting_agree_with_the_table() {
    searches_agree(0..1500, 13);
}

#[test]
#[ignore = "long"]
fn branching_and_shortlisting_agree_with_the_table_on_more_items() {
    searches_agree(0..10_000, 19);
}

/// The textbook table, by count and weight.
fn best_value_by_table(goods: &[Good], capacity: Capacity) -> u64 {
    let mut best = vec![vec![0; capacity.weight as usize + 1]; capacity.count + 1];
    for good in goods {
        for count in (1..=capacity.count).rev() {
            for weight in good.weight as usize..=capacity.weight as usize {
                best[count][weight] =
                    best[count][weight].max(best[count - 1][weight - good.weight as usize] + good.value);
            }
        }
    }
    best[capacity.count][capacity.weight as usize]
}

#[test]
fn the_knapsack_agrees_with_a_table_at_any_scale_and_in_any_memory() {
    for seed in 0..3000 {
        let mut random = Random::new(seed, "goods");
        let capacity = Capacity { weight: 30 + random.below(120) as u64, count: 1 + random.below(12) };
        let bonus = random.chance(1, 2).then(|| 1 + random.below(4) as u64);
        let good = |item| {
            let weight = random.below(31) as u64;
            Good {
                item,
                at: Pos::default(),
                weight,
                value: bonus.map_or(1 + random.below(30) as u64, |bonus| weight + bonus),
            }
        };
        let mut goods: Vec<Good> = (0..seed as usize % 24).map(good).collect();
        let expected = best_value_by_table(&goods, capacity);
        // Small additions keep the weights from having a common factor, and change no answer.
        let scale = if seed % 2 == 0 { 1 } else { 1_000_000_000_000_000 };
        for good in &mut goods {
            (good.weight, good.value) =
                (good.weight * scale + random.below(scale as usize / 100) as u64, good.value * scale);
        }
        let capacity = Capacity { weight: (capacity.weight + 1) * scale - 1, ..capacity };
        let meter = Meter::counting(*random.pick(&[1, 8, 40, u64::MAX]).unwrap(), &Control::new());
        let relaxation = Relaxation::new(&goods, capacity);
        let (load, is_best) = knapsack::best_load(&goods, &relaxation, &mut Effort::new(u64::MAX, &meter));
        let total = |amount: fn(&Good) -> u64| load.iter().map(|&good| amount(&goods[good])).sum::<u64>();
        assert!(is_best && load.len() <= capacity.count && total(|good| good.weight) <= capacity.weight, "seed {seed}");
        assert_eq!(total(|good| good.value), expected * scale, "seed {seed}");
    }
}

#[test]
fn a_small_budget_still_gives_a_winning_tour_and_claims_no_more_than_is_true() {
    let mut unproved = 0;
    for seed in 0..200 {
        let level = random_level(&mut Random::new(seed, "level"), 7, 16);
        let solve = |aim, meter: &Meter| match level.solve(&level.start(), aim, meter) {
            Found::Solution { moves, optimal } => (outcome(&level, &level.start(), &moves), optimal),
            other => panic!("seed {seed}: {other:?}"),
        };
        let starved = Meter::new(&Budget::default().with_max_states(3).with_memory(1000), &Control::new());
        let (best, _) = solve(Aim::Best, &unbounded());
        for (found, optimal) in [solve(Aim::Best, &starved), solve(Aim::Any, &unbounded())] {
            assert!(if optimal { found == best } else { found <= best }, "seed {seed}");
            unproved += usize::from(!optimal);
        }
    }
    assert!(unproved > 20, "{unproved}");
}
