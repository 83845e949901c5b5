//! Reading single cells out of the tree.

use std::ops::ControlFlow;

use super::leaf::LeafRule;
use super::measure::Placed;
use super::store::Store;
use crate::life::bit_planes::planes_of;
use crate::life::engine::runs::{RunJoiner, RunVisitor};
use crate::life::{Bitmap, Rect};
use crate::math::set_bits;

impl Store {
    /// Adds the cells of a square to a bitmap of `area`.
    pub fn draw(&self, placed: Placed, area: Rect, bitmap: &mut Bitmap) {
        if placed.is_empty() || area.intersection(placed.area()).is_none() {
            return;
        }
        if !self.is_leaf(placed.square) {
            for quarter in self.placed_quarters(placed) {
                self.draw(quarter, area, bitmap);
            }
            return;
        }

        let leaf = self.leaf(placed.square.id);
        let left = placed.x - area.left;
        for (y, row) in self.rows_in(placed, area).into_iter().enumerate() {
            if row == 0 {
                continue;
            }

            let bitmap_row = (placed.y + y as i64 - area.top) as usize;
            if let LeafRule::TwoStates(_) = self.rule {
                bitmap.add(0, left, bitmap_row, row.into());
                continue;
            }
            for x in set_bits(row.into()) {
                for plane in set_bits(planes_of(self.rule.state(leaf, x, y))) {
                    bitmap.add(plane, left + x as i64, bitmap_row, 1);
                }
            }
        }
    }

    /// Hands over the runs in `area` of a row of equal-sized squares, in reading order.
    pub fn visit_band(
        &self,
        band: &[Placed],
        area: Rect,
        visit: &mut RunVisitor,
    ) -> ControlFlow<()> {
        let Some(first) = band.first() else {
            return ControlFlow::Continue(());
        };
        if self.is_leaf(first.square) {
            return self.visit_leaves(band, area, visit);
        }

        for half in [0..2, 2..4] {
            let mut narrower = Vec::new();
            for &placed in band {
                narrower.extend_from_slice(&self.placed_quarters(placed)[half.clone()]);
            }
            narrower.retain(|part| !part.is_empty() && area.intersection(part.area()).is_some());
            self.visit_band(&narrower, area, visit)?;
        }
        ControlFlow::Continue(())
    }

    fn visit_leaves(&self, band: &[Placed], area: Rect, visit: &mut RunVisitor) -> ControlFlow<()> {
        let rows: Vec<[u16; 16]> = band.iter().map(|&leaf| self.rows_in(leaf, area)).collect();
        let mut joiner = RunJoiner::new(visit);

        for y in 0..1 << self.rule.level() {
            for (placed, rows) in band.iter().zip(&rows) {
                for x in set_bits(rows[y].into()) {
                    let state = self.rule.state(self.leaf(placed.square.id), x, y);
                    joiner.add_cell(placed.x + x as i64, placed.y + y as i64, state)?;
                }
            }
        }
        joiner.end_run()
    }
}
