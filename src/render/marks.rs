//! `--mark`: outlines around cells.
//!
//! An outline straddles the boundary of its cells, so it takes a sliver from those on either side
//! and hides none. Where cells are too small to spare that, it passes behind them.

use super::canvas::Canvas;
use super::page::PixelBox;
use super::panel::Panel;
use super::shades::DEAD;
use crate::frame::{CellStyle, Paint, Region};
use crate::life::Rect;

/// A cell's shape must be this many pixels across to show beside an outline.
pub const LEAST_SIDE_BESIDE_OUTLINE: usize = 3;

/// A picture at any scale has the outlines of this one.
const SMOOTH_SCALE: usize = 8;

/// An outline around cells of the universe.
pub struct Outline {
    pub cells: Rect,
    pub paint: Paint,
}

/// Draws those outlines that are in a panel's view.
pub fn draw(
    outlines: &[Outline],
    panel: &Panel<'_>,
    mut style: CellStyle,
    canvas: &mut impl Canvas,
) {
    // At any scale an outline keeps one thickness, so that it never jumps.
    if panel.scene.smooth.is_some() {
        style.scale = SMOOTH_SCALE;
        style.side = SMOOTH_SCALE;
    }

    let mut shades_in_front = None;
    if style.side < LEAST_SIDE_BESIDE_OUTLINE && !outlines.is_empty() {
        shades_in_front = Some(panel.scene.shaded.bytes());
    }
    let thickness = thickness(style.scale);

    for outline in outlines {
        let cells = panel.pixels_of(outline.cells);
        if cells.within(&panel.window).is_none() {
            continue;
        }

        for side in outer_box(cells, panel, style).sides(thickness) {
            let Some(region) = side.within(&panel.with_edge) else {
                continue;
            };
            let Some(shades) = &shades_in_front else {
                canvas.fill(region, outline.paint);
                continue;
            };
            for part in parts_over_dead_cells(&region, panel, shades) {
                canvas.fill(part, outline.paint);
            }
        }
    }
}

/// Of an outline, in pixels.
pub fn thickness(scale: usize) -> i64 {
    match scale {
        ..8 => 1,
        8..24 => 2,
        24..64 => 3,
        _ => scale as i64 / 16,
    }
}

/// The outside of the outline around these pixels.
fn outer_box(cells: PixelBox, panel: &Panel<'_>, style: CellStyle) -> PixelBox {
    // A grid line is the last pixel of a cell, and the outline is centred on it.
    let outwards = (thickness(style.scale) + 1) / 2;
    let grid_line = i64::from(style.grid.is_some());
    let mut outer = PixelBox {
        left: cells.left - outwards,
        top: cells.top - outwards,
        right: cells.right - grid_line + outwards,
        bottom: cells.bottom - grid_line + outwards,
    };

    // At the end of the view a side moves inwards, to stay whole. It is left open only if the
    // marked cells go on beyond the view.
    let window = PixelBox::of(&panel.window);
    let room = PixelBox::of(&panel.with_edge);
    if cells.left >= window.left {
        outer.left = outer.left.max(room.left);
    }
    if cells.top >= window.top {
        outer.top = outer.top.max(room.top);
    }
    if cells.right <= window.right {
        outer.right = outer.right.min(room.right);
    }
    if cells.bottom <= window.bottom {
        outer.bottom = outer.bottom.min(room.bottom);
    }
    outer
}

/// A side of an outline, in pieces that leave out every cell but the dead ones.
fn parts_over_dead_cells(side: &Region, panel: &Panel<'_>, shades: &[u8]) -> Vec<Region> {
    let mut parts: Vec<Region> = Vec::new();

    for y in side.rows.clone() {
        for x in side.columns.clone() {
            if panel.cell_at(x, y).is_some_and(|cell| shades[cell] != DEAD) {
                continue;
            }

            let pixel = Region {
                columns: x..x + 1,
                rows: y..y + 1,
            };
            match parts.last_mut() {
                Some(last) if last.rows == pixel.rows && last.columns.end == x => {
                    last.columns.end += 1;
                }
                Some(last) if last.columns == pixel.columns && last.rows.end == y => {
                    last.rows.end += 1;
                }
                _ => parts.push(pixel),
            }
        }
    }
    parts
}
