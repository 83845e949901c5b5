//! Life the slow and obvious way.

#[derive(Clone, Debug)]
pub struct Board {
    pub width: usize,
    pub height: usize,
    pub cells: Vec<bool>,
}

impl Board {
    /// numpy's soup, in the floating point that numpy uses.
    pub fn soup(width: usize, height: usize, p: f64, seed: u32) -> Self {
        let mut random = rand_mt::Mt::new(seed);
        let mut uniform = || {
            (f64::from(random.next_u32() >> 5) * 67108864.0 + f64::from(random.next_u32() >> 6))
                / 9007199254740992.0
        };
        let q = 1.0 - p;
        Self {
            width,
            height,
            cells: (0..width * height)
                .map(|_| uniform() >= q / (q + p))
                .collect(),
        }
    }

    pub fn step(&self, birth: &[usize], survival: &[usize], wrap: bool) -> Self {
        let (width, height) = (self.width as i64, self.height as i64);
        let alive = |x: i64, y: i64| {
            let inside = (0..width).contains(&x) && (0..height).contains(&y);
            (wrap || inside)
                && self.cells[(y.rem_euclid(height) * width + x.rem_euclid(width)) as usize]
        };
        let next = |(x, y): (i64, i64)| {
            let neighbours = (0..9)
                .filter(|side| *side != 4 && alive(x + side % 3 - 1, y + side / 3 - 1))
                .count();
            if alive(x, y) { survival } else { birth }.contains(&neighbours)
        };
        Self {
            cells: (0..width * height)
                .map(|index| next((index % width, index / width)))
                .collect(),
            ..*self
        }
    }

    /// This generation and all after it, under Conway's rule on a torus.
    pub fn life(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |board| Some(board.step(&[3], &[2, 3], true)))
    }

    /// White on black, as RGBA.
    pub fn pixels(&self, scale: usize) -> Vec<u8> {
        let cell = |index: usize| {
            self.cells[index / (self.width * scale) / scale * self.width
                + index % (self.width * scale) / scale]
        };
        (0..self.cells.len() * scale * scale)
            .flat_map(|index| {
                if cell(index) {
                    [255; 4]
                } else {
                    [0, 0, 0, 255]
                }
            })
            .collect()
    }
}
