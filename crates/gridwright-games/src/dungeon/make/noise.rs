//! Smooth noise in whole numbers, which is what keeps new walls from running straight.

use gridwright_core::grid::Random;

/// A value from 0 to 255 for each cell: random at points `period` apart, and blended between them.
#[inline(always)] // A short, constant period then unrolls.
pub(super) fn field(stride: usize, cells: usize, period: usize, random: &mut Random) -> Vec<u8> {
    let columns = stride / period + 2;
    let mut knots = || (0..columns).map(|_| (random.next_u64() >> 56) as u32).collect::<Vec<u32>>();
    let (mut above, mut below) = (Vec::new(), knots());
    let weights: Vec<u32> = (0..period).map(|step| (step * 256 / period) as u32).collect();
    let blend = |from: u32, to: u32, weight: u32| (from * (256 - weight) + to * weight) >> 8;
    let mut values = vec![0; cells];
    for (y, row) in values.chunks_mut(stride).enumerate() {
        if y % period == 0 {
            above = std::mem::replace(&mut below, knots());
        }
        let knot = |column: usize| blend(above[column], below[column], weights[y % period]);
        for (column, span) in row.chunks_mut(period).enumerate() {
            let (left, right) = (knot(column), knot(column + 1));
            span.iter_mut().zip(&weights).for_each(|(value, &weight)| *value = blend(left, right, weight) as u8);
        }
    }
    values
}
