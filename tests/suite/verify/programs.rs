//! Small Life programs, written as a learner would: a right one, and one for each usual mistake.

use image::codecs::gif::GifEncoder;
use image::{Delay, Frame, Rgba, RgbaImage};

/// Rows of cells.
pub type Grid = Vec<Vec<bool>>;

/// What a program takes an index just outside the board for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outside {
    Wraps,
    IsDead,
    /// Python's `try: grid[y][x]`, in which -1 works and one past the end raises.
    WrapsBelowZero,
}

#[derive(Clone, Copy, Debug)]
pub struct Program {
    pub outside: Outside,
    pub birth: &'static [usize],
    pub survival: &'static [usize],
    pub counts_itself: bool,
    pub updates_in_place: bool,
    pub goes_by_columns: bool,
    pub skips_border: bool,
}

pub const RIGHT: Program = Program {
    outside: Outside::Wraps,
    birth: &[3],
    survival: &[2, 3],
    counts_itself: false,
    updates_in_place: false,
    goes_by_columns: false,
    skips_border: false,
};

impl Program {
    /// The start, and the generations after it.
    pub fn run(self, start: Grid, frames: usize) -> Vec<Grid> {
        let mut grids = vec![start];
        while grids.len() < frames {
            grids.push(self.step(&grids[grids.len() - 1]));
        }
        grids
    }

    fn step(self, old: &Grid) -> Grid {
        let inset = usize::from(self.skips_border);
        let mut order = Vec::new();
        for y in inset..old.len() - inset {
            for x in inset..old[0].len() - inset {
                order.push((x, y));
            }
        }
        if self.goes_by_columns {
            order.sort();
        }

        let mut new = old.clone();
        for (x, y) in order {
            let neighbours = self.count(if self.updates_in_place { &new } else { old }, x, y);
            let counts = if old[y][x] { self.survival } else { self.birth };
            new[y][x] = counts.contains(&neighbours);
        }
        new
    }

    fn count(self, grid: &Grid, x: usize, y: usize) -> usize {
        let mut count = 0;
        for dy in -1..=1 {
            for dx in -1..=1 {
                let is_counted = dx != 0 || dy != 0 || self.counts_itself;
                if is_counted && self.is_alive(grid, x as i64 + dx, y as i64 + dy) {
                    count += 1;
                }
            }
        }
        count
    }

    fn is_alive(self, grid: &Grid, x: i64, y: i64) -> bool {
        let width = grid[0].len() as i64;
        let height = grid.len() as i64;

        let is_past_the_end = x >= width || y >= height;
        let is_dead = match self.outside {
            Outside::Wraps => false,
            Outside::IsDead => is_past_the_end || x < 0 || y < 0,
            Outside::WrapsBelowZero => is_past_the_end,
        };
        !is_dead && grid[y.rem_euclid(height) as usize][x.rem_euclid(width) as usize]
    }
}

/// numpy's soup for this seed, with a third of the cells alive.
pub fn soup(width: usize, height: usize, seed: u32) -> Grid {
    let board = crate::support::naive::Board::soup(width, height, 0.33, seed);
    board.cells.chunks(width).map(Vec::from).collect()
}

/// A board with a glider whose top left corner is at (x, y).
pub fn glider(width: usize, height: usize, x: usize, y: usize) -> Grid {
    let mut grid = vec![vec![false; width]; height];
    for (dx, dy) in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)] {
        grid[y + dy][x + dx] = true;
    }
    grid
}

/// The grids as a program would print them, each under a heading.
pub fn as_log(grids: &[Grid]) -> String {
    let mut log = String::new();
    for (generation, grid) in grids.iter().enumerate() {
        log += &format!("Generation {generation}\n{}", as_rows(grid));
    }
    log
}

pub fn as_rows(grid: &Grid) -> String {
    let mut text = String::new();
    for row in grid {
        text.extend(row.iter().map(|&is_alive| if is_alive { '#' } else { '.' }));
        text.push('\n');
    }
    text
}

/// The grids as a GIF, green on grey at five pixels a cell, with each frame's time in milliseconds.
pub fn as_gif(grids: &[Grid], milliseconds: impl Fn(usize) -> u32) -> Vec<u8> {
    const SCALE: u32 = 5;

    let mut file = Vec::new();
    let mut encoder = GifEncoder::new_with_speed(&mut file, 30);
    for (index, grid) in grids.iter().enumerate() {
        let pixel = |x: u32, y: u32| {
            let is_alive = grid[(y / SCALE) as usize][(x / SCALE) as usize];
            Rgba(if is_alive {
                [0, 160, 0, 255]
            } else {
                [230, 230, 230, 255]
            })
        };
        let image = RgbaImage::from_fn(
            grid[0].len() as u32 * SCALE,
            grid.len() as u32 * SCALE,
            pixel,
        );
        let delay = Delay::from_numer_denom_ms(milliseconds(index), 1);
        encoder
            .encode_frame(Frame::from_parts(image, 0, 0, delay))
            .unwrap();
    }

    drop(encoder);
    file
}
