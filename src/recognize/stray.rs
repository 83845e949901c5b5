//! Changes between two frames that the cells of a grid do not account for.

use std::ops::Range;

use super::colors::channels;
use super::grid::{Misfit, PixelGrid, Strip};
use super::picture::{Pixmap, difference};
use crate::frame::{Region, Rgba};

/// A pixel has changed if a channel moves by this much.
const CONTRAST: u8 = 48;
/// Pixels of one dithered colour differ by less than this.
const DITHER: u8 = 96;

/// Fails if a solid square outside the board changes colour. The strokes of a title are thinner.
pub fn check_outside(grid: &PixelGrid, before: &Pixmap, after: &Pixmap) -> Result<(), Misfit> {
    for area in &grid.guarded {
        check_area(grid, area, before, after)?;
    }
    Ok(())
}

fn check_area(
    grid: &PixelGrid,
    area: &Region,
    before: &Pixmap,
    after: &Pixmap,
) -> Result<(), Misfit> {
    let board = grid.area();
    let side = grid.stray_side;
    let Range { start, end } = area.columns;
    // For each column, how many rows up to this one end a wide enough change there.
    let mut heights = vec![0; end];

    for y in area.rows.clone() {
        let skipped = if board.rows.contains(&y) {
            board.columns.start.clamp(start, end)..board.columns.end.clamp(start, end)
        } else {
            start..start
        };
        heights[skipped.clone()].fill(0);

        for part in [start..skipped.start, skipped.end..end] {
            let old = &before.row(y)[part.clone()];
            let new = &after.row(y)[part.clone()];
            let heights = &mut heights[part.clone()];
            if old.as_flattened() == new.as_flattened() {
                heights.fill(0);
            } else if let Some(offset) = end_of_square(old, new, heights, side) {
                let x = part.start + offset;
                return Err(Misfit::ChangeOutside { x, y });
            }
        }
    }
    Ok(())
}

/// Whether pixels change, and hardly any of them lies in the middle of others that change alike.
pub fn changes_are_thin(pictures: &[Pixmap]) -> bool {
    const SIDE: usize = 3;
    const RAREST_SOLID: usize = 6;

    let mut changed = 0;
    let mut solid = 0;
    for pair in pictures.windows(2) {
        let has_changed =
            |x: usize, y: usize| difference(pair[0].row(y)[x], pair[1].row(y)[x]) >= CONTRAST;

        for top in 0..(pair[0].height + 1).saturating_sub(SIDE) {
            for left in 0..(pair[0].width + 1).saturating_sub(SIDE) {
                if !has_changed(left, top) {
                    continue;
                }
                let is_solid_in = |y: usize| (left..left + SIDE).all(|x| has_changed(x, y));
                changed += 1;
                solid += usize::from((top..top + SIDE).all(is_solid_in));
            }
        }
    }
    solid * RAREST_SOLID < changed
}

/// Takes one more row into `heights`, and returns where a changed square ends in it.
fn end_of_square(old: &[Rgba], new: &[Rgba], heights: &mut [usize], side: usize) -> Option<usize> {
    let mut width = 0;
    for x in 0..new.len() {
        let is_like_start = |row: &[Rgba]| difference(row[x], row[x - width]) < DITHER;
        if difference(old[x], new[x]) < CONTRAST {
            width = 0;
        } else if is_like_start(old) && is_like_start(new) {
            width += 1;
        } else {
            width = 1;
        }

        heights[x] = if width >= side { heights[x] + 1 } else { 0 };
        if heights[x] >= side {
            return Some(x);
        }
    }
    None
}

/// Fails if a pixel of the board goes to the other colour while no cell at or beside it changes.
/// The real cells are then smaller than those of the grid, or lie elsewhere.
pub fn check_inside(
    grid: &PixelGrid,
    (old_picture, old_cells): (&Pixmap, &[u8]),
    (picture, cells): (&Pixmap, &[u8]),
) -> Result<(), Misfit> {
    let least_flip = if grid.is_lossy { 0.8 } else { 0.6 };
    let level = |color: Rgba| grid.colors.level(channels(color));
    let near_columns = strips_near_pixels(&grid.columns, picture.width);
    let near_rows = strips_near_pixels(&grid.rows, picture.height);

    for y in grid.watched.rows.clone() {
        let old = old_picture.row(y);
        let new = picture.row(y);
        if old.as_flattened() == new.as_flattened() {
            continue;
        }

        for x in grid.watched.columns.clone() {
            if old[x] == new[x] {
                continue;
            }

            let changes_in_row = |row: usize| {
                let start = row * grid.columns.len();
                let mut columns = near_columns[x].clone();
                columns.any(|column| old_cells[start + column] != cells[start + column])
            };
            let is_explained = near_rows[y].clone().any(changes_in_row);
            if !is_explained && (level(old[x]) - level(new[x])).abs() > least_flip {
                return Err(Misfit::UnexplainedChange { x, y });
            }
        }
    }
    Ok(())
}

/// For each of `length` pixels, the strips whose colour may reach it through rounding or blur.
fn strips_near_pixels(strips: &[Strip], length: usize) -> Vec<Range<usize>> {
    let mut near = vec![0..0; length];

    for (index, strip) in strips.iter().enumerate() {
        let reach = (strip.pixels.len() / 4).max(1);
        let start = strip.pixels.start.saturating_sub(reach);
        let end = (strip.pixels.end + reach).min(length);

        for range in &mut near[start..end] {
            if Range::is_empty(range) {
                range.start = index;
            }
            range.end = index + 1;
        }
    }
    near
}
