//! The chambers on the way from the start to the exit.

use gridwright_core::grid::{Dijkstra, Random};

use super::board::distance;
use super::chambers::Layout;
use super::links::Links;

/// The most rock through which a railing still shows the exit.
pub(super) const MAX_OVERLOOK_GAP: u32 = 4;

/// A path of about `wanted` chambers, or more if it goes far. With `comes_back` it ends beside its start.
pub(super) fn spine(
    layout: &Layout,
    links: &Links,
    wanted: usize,
    comes_back: bool,
    random: &mut Random,
) -> Option<Vec<usize>> {
    let Layout { board, chambers, .. } = layout;
    let farthest = |from: &[usize], draws: usize, random: &mut Random| {
        let reach = |&chamber: &usize| from.iter().map(|&end| distance(chambers[end].at, chambers[chamber].at)).min();
        (0..draws).map(|_| random.below(chambers.len())).max_by_key(reach).unwrap_or(0)
    };
    let own_exit = layout.exit.as_ref().map(|exit| board.owner(board.cell(exit.at)));
    let beside = |chamber: usize, random: &mut Random| {
        let near = links.around[chamber].iter().filter(|&&(_, link)| links.list[link].cost <= MAX_OVERLOOK_GAP);
        random.pick(&Vec::from_iter(near)).filter(|_| comes_back).map(|&&(other, _)| other)
    };
    let start = match layout.start {
        Some(cell) => board.owner(cell),
        None => {
            let anchor = own_exit.unwrap_or_else(|| random.below(chambers.len()));
            own_exit.and_then(|exit| beside(exit, random)).unwrap_or_else(|| farthest(&[anchor], 3, random))
        }
    };
    let exit = own_exit.or_else(|| beside(start, random)).unwrap_or_else(|| farthest(&[start], 3, random));
    if start == exit {
        return (wanted == 1).then(|| vec![start]);
    }

    let tolls = Vec::from_iter(links.list.iter().map(|link| (link.cost + 4) * random.between(2, 6) as u32));
    let (mut path, mut is_used) = (vec![start], vec![false; chambers.len()]);
    let turn = farthest(&[start, exit], 1 + random.below(4), random);
    (is_used[start], is_used[exit]) = (true, true);
    for goal in [turn, exit].into_iter().skip(usize::from(is_used[turn])) {
        let leg = cheapest(links, &tolls, &is_used, *path.last()?, goal)?;
        leg.iter().for_each(|&chamber| is_used[chamber] = true);
        path.extend(leg);
    }
    for _ in 0..8 * wanted {
        if path.len() < wanted {
            lengthen(links, &mut path, &mut is_used, random);
        }
    }
    Some(path)
}

/// The chambers after `from`. The way keeps clear of those that are used, which leaves rooms to the side of both.
fn cheapest(links: &Links, tolls: &[u32], is_used: &[bool], from: usize, goal: usize) -> Option<Vec<usize>> {
    let (mut search, mut before) = (Dijkstra::new(is_used.len()), vec![from; is_used.len()]);
    search.offer(from, 0);
    while let Some((chamber, cost)) = search.pop().filter(|&(chamber, _)| chamber != goal) {
        let is_close = links.around[chamber].iter().any(|&(other, _)| is_used[other]);
        for &(next, link) in links.around[chamber].iter().filter(|&&(next, _)| next == goal || !is_used[next]) {
            let cost = cost + tolls[link] * (1 + u32::from(is_close));
            if cost < search.costs[next] {
                before[next] = chamber;
                search.offer(next, cost);
            }
        }
    }
    let back = std::iter::successors(Some(goal), |&chamber| Some(before[chamber]).filter(|&before| before != from));
    let mut leg = Vec::from_iter(back);
    leg.reverse();
    (search.costs[goal] != u32::MAX).then_some(leg)
}

/// Leads one step of the path round through one or two unused chambers, if it can.
fn lengthen(links: &Links, path: &mut Vec<usize>, is_used: &mut [bool], random: &mut Random) {
    let step = 1 + random.below(path.len() - 1);
    let unused =
        |chamber: usize| links.around[chamber].iter().map(|&(other, _)| other).filter(|&other| !is_used[other]);
    let pairs = unused(path[step - 1]).flat_map(|first| unused(path[step]).map(move |second| [first, second]));
    let pairs =
        Vec::from_iter(pairs.filter(|&[first, second]| first == second || links.between(first, second).is_some()));
    if let Some(&[first, second]) = random.pick(&pairs) {
        path.splice(step..step, [first, second].into_iter().take(1 + usize::from(first != second)));
        (is_used[first], is_used[second]) = (true, true);
    }
}
