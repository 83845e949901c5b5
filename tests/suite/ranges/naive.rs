//! Rules with a range, made at random and stepped in the plainest way.

use std::collections::BTreeMap;

use rand_mt::Mt;

/// Cells that differ from the background, by (y, x).
pub type Cells = BTreeMap<(i64, i64), u8>;

/// Every symbol that may follow `N`.
pub const SHAPES: &str = "MNC2BD+X*#HA3LG@W";

pub fn below(dice: &mut Mt, limit: i64) -> i64 {
    i64::from(dice.next_u32()) % limit
}

pub struct NaiveRule {
    pub text: String,
    /// Each place (x, y) with its weight.
    places: Vec<(i64, i64, i64)>,
    is_triangular: bool,
    state_weights: Vec<i64>,
    births: Vec<(i64, i64)>,
    survivals: Vec<(i64, i64)>,
}

/// A bounded grid around the origin.
#[derive(Clone, Copy)]
pub struct Grid {
    pub width: i64,
    pub height: i64,
    pub wraps: bool,
}

fn weight_in(shape: char, r: i64, x: i64, y: i64) -> i64 {
    let is_covered = match shape {
        'G' => return (r + 1 - x.abs()) * (r + 1 - y.abs()),
        _ if x == 0 && y == 0 => false,
        'N' => x.abs() + y.abs() <= r,
        'C' => x * x + y * y <= r * (r + 1),
        '2' => x * x + y * y <= r * r,
        'B' => (x ^ y) & 1 == 1,
        'D' => (x ^ y) & 1 == 0,
        '+' => x * y == 0,
        'X' => x * x == y * y,
        '*' => x * y == 0 || x * x == y * y,
        '#' => x * x == 1 || y * y == 1,
        'H' => (x - y).abs() <= r,
        'A' => x * y == 0 || x == y,
        '3' => (x * y == 0 && x + y < 0) || (x == y && x > 0),
        'L' if y >= 0 => x.abs() <= 2 * r - y,
        'L' => x.abs() <= 2 * r + 1 + y,
        _ => true,
    };
    is_covered.into()
}

impl NaiveRule {
    pub fn random(dice: &mut Mt, shape: char, range: i64) -> Self {
        let states = [2, 2, 3, 7][below(dice, 4) as usize];
        let reach = if shape == 'L' { 2 * range } else { range };

        let mut places = Vec::new();
        for y in -range..=range {
            for x in -reach..=reach {
                let weight = match shape {
                    '@' => below(dice, 2) * weight_in('M', range, x, y),
                    'W' => below(dice, 10) - 2,
                    _ => weight_in(shape, range, x, y),
                };
                places.push((x, y, weight));
            }
        }

        let mut suffix = format!("{shape}{}", digits_of(shape, &places));
        let is_flipped = "@W".contains(shape) && below(dice, 3) == 0;
        if is_flipped {
            suffix.push('L');
        }

        let mut state_weights = vec![0; states];
        state_weights[1] = 1;
        if shape == 'W' && below(dice, 3) > 0 {
            state_weights[1..].fill_with(|| 1 + below(dice, 2));
            suffix.push(',');
            suffix.extend(state_weights.iter().map(i64::to_string));
        }

        let mut rule = Self {
            text: String::new(),
            places,
            is_triangular: shape == 'L' || is_flipped,
            state_weights,
            births: Vec::new(),
            survivals: Vec::new(),
        };
        rule.choose_counts(dice);

        let survivals = list_of(&rule.survivals);
        let births = list_of(&rule.births);
        rule.text = format!("R{range},C{states},S{survivals},B{births},N{suffix}");
        rule
    }

    /// Chooses counts that a soup often has, and sometimes B0.
    fn choose_counts(&mut self, dice: &mut Mt) {
        let total: i64 = self.places.iter().map(|place| place.2).sum();
        let full = (total * self.state_weights[1]).max(1);
        let mut span = || {
            let low = 1 + full / 8 + below(dice, full / 3 + 1);
            (low.min(full), (low + below(dice, full / 4 + 1)).min(full))
        };
        self.births = vec![span(), span()];
        self.survivals = vec![span(), span()];

        if self.state_weights.len() == 2 && below(dice, 2) == 0 {
            self.births.push((0, 0));
            if below(dice, 2) == 0 {
                self.survivals.push((full, full));
            }
        }
    }

    fn outcome(&self, state: u8, count: i64) -> u8 {
        let is_in = |spans: &[(i64, i64)]| spans.iter().any(|s| s.0 <= count && count <= s.1);
        match state {
            0 => is_in(&self.births).into(),
            1 if is_in(&self.survivals) => 1,
            _ => (state + 1) % self.state_weights.len() as u8,
        }
    }

    /// The next state of the cell at (x, y), given the true state of any cell.
    fn next(&self, x: i64, y: i64, is_odd: bool, state_at: impl Fn(i64, i64) -> u8) -> u8 {
        let down = if self.is_triangular && is_odd { -1 } else { 1 };
        let mut count = 0;
        for &(dx, dy, weight) in &self.places {
            count += weight * self.state_weights[usize::from(state_at(x + dx, y + dy * down))];
        }
        self.outcome(state_at(x, y), count)
    }

    pub fn run(&self, mut cells: Cells, grid: Option<Grid>, generations: u64) -> Cells {
        let mut background = 0;
        // A background that fills and stays full has always been full.
        if self.next(0, 0, false, |_, _| 0) == 1 && self.next(0, 0, false, |_, _| 1) == 1 {
            background = 1;
        }

        for _ in 0..generations {
            let next_background = self.next(0, 0, false, |_, _| background);
            cells = self.step(&cells, grid, background, next_background);
            background = next_background;
        }
        cells
    }

    fn step(&self, cells: &Cells, grid: Option<Grid>, background: u8, next: u8) -> Cells {
        // The open plane is a grid with dead edges out of reach, and its corner on an even cell.
        let reach = self.places.last().unwrap().0;
        let furthest = cells.keys().map(|&(y, x)| x.abs().max(y.abs())).max();
        let side = 2 * (furthest.unwrap_or(0) + reach + 1);
        let Grid {
            width,
            height,
            wraps,
        } = grid.unwrap_or(Grid {
            width: side,
            height: side,
            wraps: false,
        });

        let mut rows = vec![vec![0; width as usize]; height as usize];
        for (&(y, x), &state) in cells {
            rows[(y + height / 2) as usize][(x + width / 2) as usize] = state;
        }
        let state_at = |x: i64, y: i64| {
            if (0..width).contains(&x) && (0..height).contains(&y) {
                rows[y as usize][x as usize] ^ background
            } else if wraps {
                rows[y.rem_euclid(height) as usize][x.rem_euclid(width) as usize] ^ background
            } else {
                background
            }
        };

        let mut stepped = Cells::new();
        for y in 0..height {
            for x in 0..width {
                let state = self.next(x, y, (x + y) % 2 == 1, state_at) ^ next;
                if state != 0 {
                    stepped.insert((y - height / 2, x - width / 2), state);
                }
            }
        }
        stepped
    }
}

/// The hexadecimal digits that spell out a custom or a weighted neighbourhood.
fn digits_of(shape: char, places: &[(i64, i64, i64)]) -> String {
    let mut digits = Vec::new();
    if shape == 'W' {
        let signed = |weight: i64| if weight < 0 { 8 - weight } else { weight };
        digits.extend(places.iter().map(|place| signed(place.2)));
    } else if shape == '@' {
        let mut around = places.to_vec();
        around.remove(places.len() / 2);
        for four in around.chunks(4) {
            digits.push(four.iter().fold(0, |bits, place| 2 * bits + place.2));
        }
    }
    digits.iter().map(|digit| format!("{digit:x}")).collect()
}

fn list_of(spans: &[(i64, i64)]) -> String {
    let items = spans.iter().map(|(low, high)| format!("{low}-{high}"));
    items.collect::<Vec<_>>().join(",")
}
