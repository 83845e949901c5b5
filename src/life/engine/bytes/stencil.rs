//! How to add up a large neighbourhood with few additions.
//!
//! Replace each cell by the running sum of its column, and any span of that column is the
//! difference of two cells. A running sum along the rows as well makes any rectangle four cells,
//! and running sums along the diagonals do the same for a diamond.
//!
//! In general, each running sum over the cells is undone by taking differences of the weights in
//! the same direction. Where neighbouring weights are equal, those differences are 0 and cost
//! nothing. The ones that remain are the *taps*. A [`Stencil`] is the cheapest of a few such plans.

use crate::life::rule::Weights;

/// A step to the right and down, along which a running sum goes.
pub type SumDirection = (i64, i64);

const DOWN: SumDirection = (0, 1);
const RIGHT: SumDirection = (1, 0);
const DOWN_RIGHT: SumDirection = (1, 1);
const DOWN_LEFT: SumDirection = (-1, 1);

/// The running sums that are worth trying, each with the shapes that it suits.
const PLANS: [&[SumDirection]; 9] = [
    // Small shapes and odd weights.
    &[],
    // Circles, and whatever else is made of spans.
    &[DOWN],
    // Squares, crosses and hashes.
    &[DOWN, RIGHT],
    // Diamonds and saltires.
    &[DOWN_RIGHT, DOWN_LEFT],
    // Hexagons, asterisks and tripods.
    &[DOWN, RIGHT, DOWN_RIGHT],
    // Stars and triangles.
    &[DOWN, RIGHT, DOWN_RIGHT, DOWN_LEFT],
    // Small and large checkerboards.
    &[(0, 2)],
    &[(0, 2), (2, 0)],
    // Gaussian weights.
    &[DOWN, DOWN, RIGHT, RIGHT],
];

/// No plan's taps lie further than this outside the neighbourhood.
const SPREAD: i64 = 4;

/// A place, as a distance to the right and down, and what its running sum is multiplied by.
pub struct Tap {
    pub place: (i64, i64),
    pub factor: i64,
}

/// Running sums to take, and the taps that then give a cell's count.
pub struct Stencil {
    pub directions: &'static [SumDirection],
    pub taps: Vec<Tap>,
    /// If set, each running sum is first replaced by the one so many rows below, less itself.
    pub window_rows: Option<usize>,
    /// Roughly the vectors that are read for each vector of counts.
    pub cost: usize,
}

impl Stencil {
    /// The cheapest stencil, where a vector holds so many `lanes`.
    pub fn new(weights: &Weights, lanes: usize) -> Self {
        let plain = Factors::of(weights);

        let mut best = Self {
            directions: &[],
            taps: Vec::new(),
            window_rows: None,
            cost: usize::MAX,
        };
        let mut best_factors = plain.clone();

        for directions in PLANS {
            let mut factors = plain.clone();
            let mut cost = 0;
            for &direction in directions {
                factors.take_differences(direction);

                // A sum along a row goes a cell at a time.
                cost += if direction.1 == 0 { lanes } else { 3 };
            }
            cost += factors.cost();

            if cost < best.cost {
                best.directions = directions;
                best.cost = cost;
                best_factors = factors;
            }
        }

        best.taps = best_factors.taps();
        best.share_subtractions();
        best
    }

    /// Halves the taps of a rectangle, whose columns all subtract sums that are equally far apart.
    fn share_subtractions(&mut self) {
        let (upper, lower) = self.taps.split_at(self.taps.len() / 2);
        if upper.is_empty() || upper.len() != lower.len() {
            return;
        }

        let rows = lower[0].place.1 - upper[0].place.1;
        let is_pair = |(upper, lower): (&Tap, &Tap)| {
            let (x, y) = upper.place;
            lower.place == (x, y + rows) && lower.factor == -upper.factor
        };
        if !upper.iter().zip(lower).all(is_pair) {
            return;
        }

        self.taps.truncate(self.taps.len() / 2);
        for tap in &mut self.taps {
            tap.factor = -tap.factor;
        }
        self.window_rows = Some(rows as usize);
    }
}

/// A factor for each place in a square around the cell, row by row.
#[derive(Clone)]
struct Factors {
    reach: i64,
    values: Vec<i32>,
}

impl Factors {
    fn of(weights: &Weights) -> Self {
        let reach = weights.reach() + SPREAD;
        let side = 2 * reach + 1;

        let mut values = vec![0; (side * side) as usize];
        for ((x, y), weight) in weights.places() {
            values[((y + reach) * side + x + reach) as usize] = weight as i32;
        }
        Self { reach, values }
    }

    fn side(&self) -> i64 {
        2 * self.reach + 1
    }

    /// Makes up for a running sum in this direction.
    fn take_differences(&mut self, (dx, dy): SumDirection) {
        let lag = (dy * self.side() + dx) as usize;
        for index in lag..self.values.len() {
            self.values[index - lag] -= self.values[index];
        }
    }

    fn cost(&self) -> usize {
        let costs = self.values.iter().map(|factor| match factor.abs() {
            0 => 0,
            1 => 1,
            _ => 2,
        });
        costs.sum()
    }

    fn taps(&self) -> Vec<Tap> {
        let mut taps = Vec::new();
        for (&factor, index) in self.values.iter().zip(0..) {
            if factor != 0 {
                let x = index % self.side() - self.reach;
                let y = index / self.side() - self.reach;
                taps.push(Tap {
                    place: (x, y),
                    factor: factor.into(),
                });
            }
        }
        taps
    }
}
