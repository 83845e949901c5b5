//! Golden tests, of a lifegif animation and of a Life program of your own.
//!
//! In your project each function below would be a `#[test]`. Run with `LIFEGIF_UPDATE=1` to write
//! the goldens again.
//!
//! `cargo run --release --example golden`

use std::time::Duration;

use lifegif::{Animation, Clip, Color, Edges, Style, Universe};

const GOLDEN: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/glider.gif");
const SIDE: usize = 8;
const FRAMES: u64 = 32;
const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

const WHITE: [u8; 4] = [255, 255, 255, 255];
const BLACK: [u8; 4] = [0, 0, 0, 255];

/// Rows of cells, on a torus.
type Board = [[bool; SIDE]; SIDE];

fn the_animation_is_unchanged() -> lifegif::Result<()> {
    let universe = Universe::from_cells(GLIDER)?
        .size(SIDE as u64, SIDE as u64)
        .edges(Edges::Wrap);
    let style = Style::default()
        .scale(1)
        .alive(Color::rgb(255, 255, 255))
        .dead(Color::rgb(0, 0, 0));

    Animation::new(universe)
        .frames(FRAMES)
        .style(style)
        .assert_golden(GOLDEN);
    Ok(())
}

fn my_own_life_agrees() -> lifegif::Result<()> {
    // lifegif puts a pattern in the middle of the universe.
    const OFFSET: usize = 2;

    let mut board = Board::default();
    for (x, y) in GLIDER {
        board[y as usize + OFFSET][x as usize + OFFSET] = true;
    }

    let mut clip = Clip::new(SIDE as u32, SIDE as u32);
    for _ in 0..FRAMES {
        clip.push(&draw(&board), Duration::from_millis(200))?;
        board = step(&board);
    }

    clip.assert_golden(GOLDEN);
    Ok(())
}

/// The board as RGBA, with one pixel for each cell.
fn draw(board: &Board) -> Vec<u8> {
    let mut pixels = Vec::new();
    for &alive in board.as_flattened() {
        pixels.extend(if alive { WHITE } else { BLACK });
    }
    pixels
}

/// The next generation.
fn step(board: &Board) -> Board {
    let mut next = Board::default();
    for y in 0..SIDE {
        for x in 0..SIDE {
            let neighbours = count_neighbours(board, x, y);
            next[y][x] = neighbours == 3 || (neighbours == 2 && board[y][x]);
        }
    }
    next
}

fn count_neighbours(board: &Board, x: usize, y: usize) -> usize {
    let mut count = 0;
    for row in around(y) {
        for column in around(x) {
            let is_centre = row == y && column == x;
            if board[row][column] && !is_centre {
                count += 1;
            }
        }
    }
    count
}

/// A coordinate and those on either side of it, wrapping at the edges.
fn around(coordinate: usize) -> [usize; 3] {
    let before = (coordinate + SIDE - 1) % SIDE;
    let after = (coordinate + 1) % SIDE;
    [before, coordinate, after]
}

fn main() -> lifegif::Result<()> {
    the_animation_is_unchanged()?;
    my_own_life_agrees()?;
    println!("both match {GOLDEN}");
    Ok(())
}
