//! Life the slow and obvious way, to compare the engines with.

use rand_mt::Mt;

const WHITE: [u8; 4] = [255, 255, 255, 255];
const BLACK: [u8; 4] = [0, 0, 0, 255];

/// A rectangle of cells, each alive or dead.
#[derive(Clone, Debug)]
pub struct Board {
    pub width: usize,
    pub height: usize,
    /// Row by row, from the top left.
    pub cells: Vec<bool>,
}

impl Board {
    /// numpy's soup, in the floating point that numpy uses.
    pub fn soup(width: usize, height: usize, p: f64, seed: u32) -> Self {
        // numpy's `choice` divides the probabilities by their sum, which need not be exactly 1.
        let q = 1.0 - p;
        let threshold = q / (q + p);

        let mut random = Mt::new(seed);
        let mut cells = Vec::new();
        for _ in 0..width * height {
            cells.push(uniform(&mut random) >= threshold);
        }

        Self {
            width,
            height,
            cells,
        }
    }

    /// The next generation. `birth` and `survival` list numbers of live neighbours.
    pub fn step(&self, birth: &[usize], survival: &[usize], wrap: bool) -> Self {
        let mut cells = Vec::new();
        for y in 0..self.height as i64 {
            for x in 0..self.width as i64 {
                let neighbours = self.live_neighbours(x, y, wrap);
                if self.is_alive(x, y, wrap) {
                    cells.push(survival.contains(&neighbours));
                } else {
                    cells.push(birth.contains(&neighbours));
                }
            }
        }
        Self { cells, ..*self }
    }

    /// This generation and all after it, under Conway's rule on a torus.
    pub fn life(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |board| Some(board.step(&[3], &[2, 3], true)))
    }

    /// White on black, as RGBA.
    pub fn pixels(&self, scale: usize) -> Vec<u8> {
        let mut pixels = Vec::new();
        for y in 0..self.height * scale {
            for x in 0..self.width * scale {
                let is_alive = self.cells[y / scale * self.width + x / scale];
                pixels.extend(if is_alive { WHITE } else { BLACK });
            }
        }
        pixels
    }

    /// Cells past the edges are those of the other side with `wrap`, and dead without it.
    pub fn is_alive(&self, x: i64, y: i64, wrap: bool) -> bool {
        let width = self.width as i64;
        let height = self.height as i64;
        let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
        if !is_inside && !wrap {
            return false;
        }

        let index = y.rem_euclid(height) * width + x.rem_euclid(width);
        self.cells[index as usize]
    }

    fn live_neighbours(&self, x: i64, y: i64, wrap: bool) -> usize {
        let mut count = 0;
        for dy in -1..=1 {
            for dx in -1..=1 {
                let is_centre = dx == 0 && dy == 0;
                if !is_centre && self.is_alive(x + dx, y + dy, wrap) {
                    count += 1;
                }
            }
        }
        count
    }
}

/// A number from 0 up to 1 with 53 random bits: 27 from one draw and 26 from the next.
fn uniform(random: &mut Mt) -> f64 {
    let high = u64::from(random.next_u32() >> 5);
    let low = u64::from(random.next_u32() >> 6);
    ((high << 26) | low) as f64 / (1u64 << 53) as f64
}
