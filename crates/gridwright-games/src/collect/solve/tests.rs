//! Each part of the solver against brute force.

use std::cmp::Reverse;
use std::sync::Arc;

use super::super::{Item, State};
use super::trip::{Capacity, Good};
use super::*;
use crate::testing::{explore, for_all, meter, play, quick_and_long, random_play};
use gridwright_core::game::Status;
use gridwright_core::grid::{Direction, LinkMap, Size};
use gridwright_core::search::Budget;
use gridwright_core::terrain::Terrain;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

/// A level and a state of it. Edges are random, so some nodes are cut off. Weights and values start at 0, and items
/// share nodes.
fn position(side: u32, max_items: usize) -> impl Strategy<Value = (Collect, State)> {
    let ground = (1..=side, 2..=side, vec(any::<[u8; 4]>(), (side * side) as usize), any::<Index>());
    let items = select(&[2, 4, 10, 1000][..])
        .prop_flat_map(move |values| vec((any::<Index>(), 0..9u64, 0..values as u64), 0..=max_items));
    let limits = (0..4 * max_items as u64, 0..=max_items, prop::option::of(0..4 * side));
    (ground, items, limits, vec(any::<Index>(), 0..5)).prop_map(|(ground, items, limits, choices)| {
        let ((width, height, rolls, home), (max_weight, max_items, max_steps)) = (ground, limits);
        let mut map = LinkMap::new(Size::new(width, height));
        let nodes: Vec<_> = map.size().cells().collect();
        for (&at, rolls) in nodes.iter().zip(rolls) {
            map.add_node(at);
            for (way, roll) in (-2..).map(|turn| Direction::North.turned(turn)).zip(rolls) {
                map.set_link(at, way, roll % 4 < if way.is_diagonal() { 1 } else { 3 });
            }
        }
        let items = items.into_iter().map(|(at, weight, value)| Item { at: *at.get(&nodes), weight, value }).collect();
        let (ground, home) = (Arc::new(Terrain::Links(map)), *home.get(&nodes));
        let level = Collect { items, ground, home, max_weight, max_items, max_steps };
        let state = random_play(&level, &choices);
        (level, state)
    })
}

fn outcome(level: &Collect, from: &State, moves: &[Move]) -> (u64, Reverse<usize>) {
    let state = play(level, from, moves);
    assert_eq!(level.status(&state), Status::Won);
    (state.score(), Reverse(moves.len()))
}

#[test]
fn the_solver_agrees_with_brute_force_from_any_state() {
    for_all(1500, position(4, 7), |(level, from)| {
        let found = match level.solve(&from, Aim::Best, &meter(u64::MAX)) {
            Found::Solution { moves, optimal: true } => Some(outcome(&level, &from, &moves)),
            Found::Unsolvable => None,
            unproved => panic!("{unproved:?}"),
        };
        let wins = explore(&level, &from, u64::MAX).into_iter().filter(|it| it.to_win == Some(0));
        assert_eq!(found, wins.map(|it| (it.state.score(), Reverse(it.moves))).max());
    });
}

/// Levels this small always go to the table, so the other searches are called directly.
fn branching_and_shortlisting_agree_with_the_table(cases: u32, max_items: usize) {
    for_all(cases, position(7, max_items), |(level, from)| {
        let (Some(trip), meter) = (Trip::new(&level, &from), meter(u64::MAX)) else { return };
        let relaxation = Relaxation::new(&trip.goods, trip.capacity);
        let empty = trip.fetch_nearest_first(&[], &meter);
        let everything = Stops::new(&trip, &relaxation, &empty, None, 0, &meter).unwrap();
        let [mut by_table, mut by_branching, mut polished] = [(); 3].map(|()| empty.clone());
        assert!(everything.is_complete && held_karp::improve(&everything, &mut by_table, &meter));
        assert!(branch::improve(&everything, &mut by_branching, &mut Effort::new(u64::MAX, &meter)));
        assert_eq!(by_branching.rank(), by_table.rank());
        local_search::improve(&everything, &mut polished, &mut Effort::new(5000, &meter));
        assert!(outcome(&level, &from, &trip.moves(&polished)) <= outcome(&level, &from, &trip.moves(&by_table)));
        assert_eq!(best_tour(&trip, WorkLimit::WholeBudget, &meter).0.rank(), by_table.rank());
    });
}

quick_and_long!(branching_and_shortlisting_agree_with_the_table, (1500, 13), (10_000, 19));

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
    let goods = (vec((0..=30u64, 1..=30u64, 0..1u64 << 40), 0..24), prop::option::of(1..=4u64));
    let limits = (30..150u64, 1..=12usize, select(&[1, 8, 40, u64::MAX][..]));
    let scale = select(vec![1, 10u64.pow(15)]);
    for_all(3000, (goods, limits, scale), |((drawn, bonus), (weight, count, states), scale)| {
        let value = |weight, value| bonus.map_or(value, |bonus| weight + bonus);
        let good = |&(weight, drawn, _): &_| Good { item: 0, at: 0, weight, value: value(weight, drawn) };
        let mut goods: Vec<Good> = drawn.iter().map(good).collect();
        let expected = best_value_by_table(&goods, Capacity { weight, count });
        // Small additions keep the weights from having a common factor, and change no answer.
        for (good, (.., addition)) in goods.iter_mut().zip(drawn) {
            (good.weight, good.value) = (good.weight * scale + addition % scale, good.value * scale);
        }
        let (capacity, meter) = (Capacity { weight: (weight + 1) * scale - 1, count }, meter(states));
        let relaxation = Relaxation::new(&goods, capacity);
        let (load, is_best) = knapsack::best_load(&goods, &relaxation, &mut Effort::new(u64::MAX, &meter));
        let total = |amount: fn(&Good) -> u64| load.iter().map(|&good| amount(&goods[good])).sum::<u64>();
        assert!(is_best && load.len() <= capacity.count && total(|good| good.weight) <= capacity.weight);
        assert_eq!(total(|good| good.value), expected * scale);
    });
}

#[test]
fn a_small_budget_still_gives_a_winning_tour_and_claims_no_more_than_is_true() {
    let unproved = for_all(200, position(7, 16), |(level, _)| {
        let solve = |aim, meter: &Meter| match level.solve(&level.start(), aim, meter) {
            Found::Solution { moves, optimal } => (outcome(&level, &level.start(), &moves), optimal),
            other => panic!("{other:?}"),
        };
        let starved = Meter::new(&Budget::default().with_max_states(3).with_memory(1000), &Control::new());
        let (best, _) = solve(Aim::Best, &meter(u64::MAX));
        let limited = [solve(Aim::Best, &starved), solve(Aim::Any, &meter(u64::MAX))];
        assert!(limited.iter().all(|&(found, optimal)| if optimal { found == best } else { found <= best }));
        limited.iter().filter(|(_, optimal)| !optimal).count()
    });
    assert!(unproved.iter().sum::<usize>() > 20);
}
