//! Counting cells in the tree. Each square is counted once, however often it occurs.

use rustc_hash::FxHashMap;

use super::store::{EMPTY, Id, Square, Store};
use crate::life::Rect;
use crate::life::engine::{Census, Occupancy};

/// The level of the tiles by which the cost of a direct engine is reckoned.
const TILE_LEVEL: u32 = 6;

/// What a square has in all.
#[derive(Clone, Copy, Default)]
pub struct Measure {
    /// `u64::MAX` stands for that many or more.
    pub population: u64,
    /// The squares of 64×64 that have cells.
    pub tiles: u64,
    /// Counted from the square's corner.
    pub bounds: Option<Rect>,
}

/// A square at its place in the universe.
#[derive(Clone, Copy)]
pub struct Placed {
    pub square: Square,
    pub x: i64,
    pub y: i64,
}

impl Placed {
    pub fn area(self) -> Rect {
        let side = 1 << self.square.level;
        Rect::new(self.x, self.y, side, side)
    }

    pub fn is_empty(self) -> bool {
        self.square.id == EMPTY
    }
}

impl Store {
    pub fn is_leaf(&self, square: Square) -> bool {
        square.level == self.rule.level()
    }

    pub fn placed_quarters(&self, placed: Placed) -> [Placed; 4] {
        let level = placed.square.level - 1;
        let quarters = self.quarters(placed.square.id);

        std::array::from_fn(|index| Placed {
            square: Square {
                id: quarters[index],
                level,
            },
            x: placed.x + ((index as i64 % 2) << level),
            y: placed.y + ((index as i64 / 2) << level),
        })
    }

    /// A leaf's rows, with a bit for each cell that is in `area` and not dead.
    pub fn rows_in(&self, leaf: Placed, area: Rect) -> [u16; 16] {
        let mut rows = [0; 16];
        let Some(part) = leaf.area().intersection(area) else {
            return rows;
        };

        let columns = (((1u32 << part.width()) - 1) << (part.left - leaf.x)) as u16;
        let occupied = self.rule.occupied_rows(self.leaf(leaf.square.id));
        for y in (part.top - leaf.y) as usize..(part.bottom - leaf.y) as usize {
            rows[y] = occupied[y] & columns;
        }
        rows
    }

    pub fn measure(&mut self, square: Square) -> Measure {
        if square.id == EMPTY {
            return Measure::default();
        }
        if self.is_leaf(square) {
            return measure_rows(self.rule.occupied_rows(self.leaf(square.id)));
        }
        if let Some(&known) = self.measures.get(&square.id) {
            return known;
        }

        let mut total = Measure::default();
        for quarter in self.placed_quarters(Placed { square, x: 0, y: 0 }) {
            let part = self.measure(quarter.square);
            let bounds = part
                .bounds
                .map(|bounds| bounds.shifted((quarter.x, quarter.y)));

            total.population = total.population.saturating_add(part.population);
            total.tiles = total.tiles.saturating_add(part.tiles);
            total.bounds = Rect::around([total.bounds, bounds]);
        }
        if square.level <= TILE_LEVEL {
            total.tiles = 1;
        }

        self.measures.insert(square.id, total);
        total
    }

    /// The cells of a square, in the universe's coordinates.
    pub fn occupancy(&mut self, placed: Placed) -> Occupancy {
        at_place(self.measure(placed.square), placed)
    }

    pub fn occupancy_in(&mut self, placed: Placed, area: Rect) -> Occupancy {
        let whole = self.occupancy(placed);
        match whole.bounds {
            Some(bounds) if area.holds(bounds) => return whole,
            Some(bounds) if area.intersection(bounds).is_some() => {}
            _ => return Occupancy::default(),
        }
        if self.is_leaf(placed.square) {
            return at_place(measure_rows(self.rows_in(placed, area)), placed);
        }

        let mut total = Occupancy::default();
        for quarter in self.placed_quarters(placed) {
            let part = self.occupancy_in(quarter, area);
            total.population += part.population;
            total.bounds = Rect::around([total.bounds, part.bounds]);
        }
        total
    }

    /// Compares `area` of two squares that lie in the same place.
    pub fn census(&mut self, now: Placed, before: Id, area: Rect) -> Census {
        let population = self.occupancy_in(now, area).population;
        let earlier = Placed {
            square: Square {
                id: before,
                ..now.square
            },
            ..now
        };

        let births = self.births(now, before, area, &mut FxHashMap::default());
        let survivors = population - births;
        Census {
            population,
            births,
            deaths: self.occupancy_in(earlier, area).population - survivors,
        }
    }

    fn births(
        &self,
        now: Placed,
        before: Id,
        area: Rect,
        known: &mut FxHashMap<(Id, Id), u64>,
    ) -> u64 {
        if now.square.id == before || now.is_empty() || area.intersection(now.area()).is_none() {
            return 0;
        }
        if self.is_leaf(now.square) {
            let earlier = self.rule.occupied_rows(self.leaf(before));
            let rows = self.rows_in(now, area).into_iter().zip(earlier);
            return rows
                .map(|(now, before)| u64::from((now & !before).count_ones()))
                .sum();
        }

        let pair = (now.square.id, before);
        let is_whole = area.holds(now.area());
        if is_whole && let Some(&count) = known.get(&pair) {
            return count;
        }

        let mut count = 0;
        for (now, before) in self
            .placed_quarters(now)
            .into_iter()
            .zip(self.quarters(before))
        {
            count += self.births(now, before, area, known);
        }
        if is_whole {
            known.insert(pair, count);
        }
        count
    }
}

fn at_place(measure: Measure, placed: Placed) -> Occupancy {
    Occupancy {
        population: measure.population,
        bounds: measure
            .bounds
            .map(|bounds| bounds.shifted((placed.x, placed.y))),
    }
}

fn measure_rows(rows: [u16; 16]) -> Measure {
    let mut population = 0;
    // A bit for each column that has a cell, and one for each row.
    let mut columns = 0;
    let mut filled_rows = 0u16;
    for (y, row) in rows.into_iter().enumerate() {
        population += u64::from(row.count_ones());
        columns |= row;
        filled_rows |= u16::from(row != 0) << y;
    }

    let bounds = Rect {
        left: columns.trailing_zeros().into(),
        top: filled_rows.trailing_zeros().into(),
        right: 16 - i64::from(columns.leading_zeros()),
        bottom: 16 - i64::from(filled_rows.leading_zeros()),
    };
    Measure {
        population,
        tiles: u64::from(population > 0),
        bounds: (population > 0).then_some(bounds),
    }
}
