//! A neighbourhood, as a weight for each place around a cell.

/// The weights of a square of places. A place that is no neighbour weighs 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    reach: i64,
    /// Row by row.
    values: Vec<i32>,
}

impl Weights {
    /// Asks for the weight of each place (x, y) up to `reach` away, in reading order.
    pub fn from_fn(reach: i64, mut weight_at: impl FnMut(i64, i64) -> i64) -> Self {
        let mut values = Vec::new();
        for y in -reach..=reach {
            for x in -reach..=reach {
                values.push(weight_at(x, y) as i32);
            }
        }
        Self { reach, values }
    }

    /// How far the square reaches from its middle.
    pub fn reach(&self) -> i64 {
        self.reach
    }

    /// Each place that has a weight, as a distance to the right and down, with that weight.
    pub fn places(&self) -> impl Iterator<Item = ((i64, i64), i64)> {
        let reach = self.reach;
        let rows = self.values.chunks(2 * reach as usize + 1).zip(-reach..);

        let all = rows.flat_map(move |(row, y)| {
            let columns = row.iter().zip(-reach..);
            columns.map(move |(&weight, x)| ((x, y), i64::from(weight)))
        });
        all.filter(|&(_, weight)| weight != 0)
    }

    pub fn upside_down(&self) -> Self {
        let rows = self.values.rchunks(2 * self.reach as usize + 1);
        Self {
            reach: self.reach,
            values: rows.flatten().copied().collect(),
        }
    }

    /// The weight of the cell itself.
    pub fn middle(&self) -> i64 {
        self.values[self.values.len() / 2].into()
    }

    /// Counts the cell itself once more.
    pub fn add_middle(&mut self) {
        let middle = self.values.len() / 2;
        self.values[middle] += 1;
    }
}
