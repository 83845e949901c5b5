//! How to cut a macroblock into partitions, so that the tiles of each are found nearby.
//!
//! This goes by the bits of the vectors alone. Judging the pixels of every cut would take too long.

use super::motion::{MotionGrid, MotionVector, Partition, Split, Splits};
use super::tile_map::{TileMatcher, cheapest};

/// A partition that matches with fewer bits than this gains nothing by a split.
const LEAST_BITS_TO_SPLIT: u32 = 12;

/// About the fewest bits of a vector that is a tile away from the predicted one.
const LEAST_BITS_TO_MOVE: u32 = 12;

/// What each block of a partition is taken to cost, if its tiles are found nowhere.
const BITS_OF_MISSING_BLOCK: u32 = 24;

/// One way to cut a square, with a vector for each part.
#[derive(Clone, Copy)]
struct SquareCut {
    split: Split,
    vectors: [MotionVector; 4],
    bits: u32,
    /// Whether no part would gain by being cut further.
    is_final: bool,
}

/// The splits that need the fewest bits, with up to `most_vectors` partitions.
pub fn choose_splits(
    tiles: &TileMatcher<'_>,
    neighbours: &MotionGrid,
    most_vectors: usize,
) -> Splits {
    let halves = best_cut(
        tiles,
        &mut neighbours.clone(),
        Partition::WHOLE,
        most_vectors.min(Split::Rows.count()),
    );
    let unquartered = Splits {
        whole: halves.split,
        ..Splits::default()
    };
    if halves.is_final || most_vectors < Split::Quarters.count() {
        return unquartered;
    }

    let mut grid = *neighbours;
    let mut quarters = [Split::Uncut; 4];
    let mut bits = Split::Quarters.bits();
    let mut spare_vectors = most_vectors - quarters.len();

    for (number, quarter) in Split::Quarters.parts(Partition::WHOLE).enumerate() {
        let cut = best_cut(tiles, &mut grid, quarter, 1 + spare_vectors);
        bits += cut.bits;
        if bits >= halves.bits {
            return unquartered;
        }

        quarters[number] = cut.split;
        spare_vectors -= cut.split.count() - 1;
        for (partition, vector) in cut.split.parts(quarter).zip(cut.vectors) {
            grid.set(partition, vector);
        }
    }

    Splits {
        whole: Split::Quarters,
        quarters,
    }
}

/// The best cut of a square into up to `most_parts`.
fn best_cut(
    tiles: &TileMatcher<'_>,
    grid: &mut MotionGrid,
    square: Partition,
    most_parts: usize,
) -> SquareCut {
    let mut best = cut(tiles, grid, square, Split::Uncut, u32::MAX);

    // A cut helps only if it parts some tiles.
    let [parts_columns, parts_rows] = tiles.tiles_under(square).map(|tiles| tiles.len() > 1);
    let splits = [
        (Split::Rows, parts_rows),
        (Split::Columns, parts_columns),
        (Split::Quarters, parts_rows && parts_columns),
    ];

    for (split, helps) in splits {
        if best.is_final || !helps || split.count() > most_parts {
            continue;
        }
        let other = cut(tiles, grid, square, split, best.bits);
        if other.bits < best.bits {
            best = other;
        }
    }
    best
}

/// Gives each part of a square a vector, until that has taken `most_bits`.
///
/// It overwrites the square in the `grid`. No part is predicted from a later one of its square, so what
/// an earlier cut left there does no harm.
#[inline(always)]
fn cut(
    tiles: &TileMatcher<'_>,
    grid: &mut MotionGrid,
    square: Partition,
    split: Split,
    most_bits: u32,
) -> SquareCut {
    let mut cut = SquareCut {
        split,
        vectors: [MotionVector::ZERO; 4],
        bits: split.bits(),
        is_final: true,
    };

    for (number, partition) in split.parts(square).enumerate() {
        let predicted = grid.predict(partition);
        let (vector, bits) = cheapest_match(
            tiles,
            partition,
            predicted,
            most_bits.saturating_sub(cut.bits),
        );

        cut.vectors[number] = vector;
        cut.bits += bits;
        cut.is_final &= bits < LEAST_BITS_TO_SPLIT;
        if cut.bits >= most_bits || number + 1 == split.count() {
            break;
        }
        grid.set(partition, vector);
    }
    cut
}

/// A partition's vector and its bits. If those would be `most_bits` or more, any such answer will do.
#[inline(always)]
fn cheapest_match(
    tiles: &TileMatcher<'_>,
    partition: Partition,
    predicted: MotionVector,
    most_bits: u32,
) -> (MotionVector, u32) {
    if let Some(vector) = tiles.match_at(partition, predicted) {
        return (vector, (vector - predicted).bits());
    }

    if most_bits > LEAST_BITS_TO_MOVE
        && let Some(matches) = tiles.matches(partition, predicted)
    {
        let found = cheapest(matches);
        return (found.vector, found.bits);
    }
    (predicted, BITS_OF_MISSING_BLOCK * partition.block_count())
}
