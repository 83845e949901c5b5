//! Step functions, right and wrong, for `Verifier::verify_step` to run.

use lifegif::{Answer, Verification, Verifier};

pub type Grid = Vec<Vec<u8>>;
pub type Step = fn(&[Vec<u8>]) -> Grid;

pub const AROUND: [(i64, i64); 8] = [
    (-1, -1),
    (0, -1),
    (1, -1),
    (-1, 0),
    (1, 0),
    (-1, 1),
    (0, 1),
    (1, 1),
];

pub fn size_of(board: &[Vec<u8>]) -> (i64, i64) {
    (board[0].len() as i64, board.len() as i64)
}

pub fn or_dead(board: &[Vec<u8>], x: i64, y: i64) -> u8 {
    let row = board.get(y as usize);
    row.and_then(|row| row.get(x as usize))
        .copied()
        .unwrap_or(0)
}

pub fn wrapped(board: &[Vec<u8>], x: i64, y: i64) -> u8 {
    let (width, height) = size_of(board);
    or_dead(board, x.rem_euclid(width), y.rem_euclid(height))
}

pub fn each_cell(board: &[Vec<u8>], next: impl Fn(i64, i64) -> u8) -> Grid {
    let (width, height) = size_of(board);
    (0..height)
        .map(|y| (0..width).map(|x| next(x, y)).collect())
        .collect()
}

/// Life, where `seen(x, y, dx, dy)` is what the cell (x, y) adds to its count for one offset.
pub fn life_by(board: &[Vec<u8>], seen: impl Fn(i64, i64, i64, i64) -> u8) -> Grid {
    each_cell(board, |x, y| {
        let count: u8 = AROUND.iter().map(|&(dx, dy)| seen(x, y, dx, dy)).sum();
        u8::from(count == 3 || (count == 2 && or_dead(board, x, y) == 1))
    })
}

pub fn dead_edges(board: &[Vec<u8>]) -> Grid {
    life_by(board, |x, y, dx, dy| or_dead(board, x + dx, y + dy))
}

pub fn wrapped_edges(board: &[Vec<u8>]) -> Grid {
    life_by(board, |x, y, dx, dy| wrapped(board, x + dx, y + dy))
}

pub fn in_place_backwards(board: &[Vec<u8>]) -> Grid {
    let (width, height) = size_of(board);
    let mut cells = board.to_vec();
    for turn in (0..width * height).rev() {
        let x = turn % width;
        let y = turn / width;
        let count: u8 = AROUND
            .iter()
            .map(|(dx, dy)| wrapped(&cells, x + dx, y + dy))
            .sum();
        let cell = &mut cells[y as usize][x as usize];
        *cell = u8::from(count == 3 || (count == 2 && *cell == 1));
    }
    cells
}

pub fn survives_with_eight(board: &[Vec<u8>]) -> Grid {
    let right = dead_edges(board);
    each_cell(board, |x, y| {
        let is_surrounded = AROUND
            .iter()
            .all(|(dx, dy)| or_dead(board, x + dx, y + dy) == 1);
        or_dead(&right, x, y) | (u8::from(is_surrounded) & or_dead(board, x, y))
    })
}

pub fn offset_twice(board: &[Vec<u8>]) -> Grid {
    life_by(board, |x, y, dx, dy| match (dx, dy) {
        (1, -1) => or_dead(board, x - 1, y + 1),
        _ => or_dead(board, x + dx, y + dy),
    })
}

pub fn flat_array(board: &[Vec<u8>]) -> Grid {
    let (width, _) = size_of(board);
    let flat = [board.concat()];
    life_by(board, |x, y, dx, dy| {
        or_dead(&flat, (y + dy) * width + x + dx, 0)
    })
}

pub fn stride_is_height(board: &[Vec<u8>]) -> Grid {
    let (width, height) = size_of(board);
    let flat = [board.concat()];
    life_by(board, |x, y, dx, dy| {
        or_dead(
            &flat,
            (y + dy).rem_euclid(height) * height + (x + dx).rem_euclid(width),
            0,
        )
    })
}

pub fn reads_past_the_edge(board: &[Vec<u8>]) -> Grid {
    assert!(!board[board.len() - 1].contains(&1), "index out of bounds");
    dead_edges(board)
}

pub fn verified<Next: Into<Answer>>(
    options: &[(&str, &str)],
    step: impl FnMut(&[Vec<u8>]) -> Next,
) -> Verification {
    let verifier = Verifier::default()
        .options(options.iter().copied())
        .unwrap();
    verifier.verify_step(step).unwrap()
}
