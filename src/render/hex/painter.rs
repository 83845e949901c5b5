//! A panel's hexagons with their grid and their marks: as pixels, and as the items of a drawing.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::blends::{Blends, blend};
use super::honeycomb::Honeycomb;
use super::outlines::{Hexagon, NEIGHBOURS, fills_hexagon, sharp_mark_thickness};
use super::tiles::{TileCache, Tiler};
use crate::frame::{BACKGROUND, FilledPath, Item, Paint, Region, Rgba};
use crate::life::Rect;
use crate::math::strided;
use crate::render::geometry::Geometry;
use crate::render::marks::{LEAST_SIDE_BESIDE_OUTLINE, Outline};
use crate::render::page::PixelBox;
use crate::render::paints::PaintNumbers;
use crate::render::palette::ShadeColor;
use crate::render::panel::Panel;
use crate::render::shades::DEAD;
use crate::render::{Color, Look};
use crate::vector::{self, PIXEL, Path, Point};

/// Gives the hexagon in a column and a row.
type Placer = fn(&Honeycomb, Geometry, i64, i64) -> Hexagon;

/// Draws the hexagons of one animation.
pub struct HexPainter {
    pub(super) geometry: Geometry,
    /// The colour of each paint.
    pub(super) colors: Vec<ShadeColor>,
    pub(super) grid_paint: Paint,
    pub(super) blends: Blends,
    marks: Vec<Outline>,
    /// A thread takes one of these for as long as it draws a panel.
    caches: Mutex<Vec<TileCache>>,
}

impl HexPainter {
    /// `colors` has the colour of every paint.
    pub(in crate::render) fn new(look: &Look, colors: &[ShadeColor], marks: Vec<Outline>) -> Self {
        let geometry = look.geometry();
        let grid_paint = PaintNumbers::new(look.shades).grid();

        let mut lines = Vec::new();
        if geometry.grid {
            lines.push(colors[grid_paint.0]);
        }
        let first_mark = PaintNumbers::new(look.shades).mark(0);
        lines.extend_from_slice(&colors[first_mark.0..]);

        let shades = &colors[..look.shades.count()];
        Self {
            geometry,
            colors: colors.to_vec(),
            grid_paint,
            blends: Blends::new(&look.palette, shades, &lines, fills_hexagon(geometry)),
            marks,
            caches: Mutex::default(),
        }
    }

    /// What the picture's palette must start with.
    pub fn palette(&self) -> &[Rgba] {
        &self.blends.palette
    }

    /// Whether cells are too small to spare a mark any of their pixels.
    fn marks_pass_behind(&self, honeycomb: &Honeycomb) -> bool {
        let around_shape = usize::from(self.geometry.grid) + self.geometry.gap;
        (honeycomb.scale.pixels as usize) < around_shape + LEAST_SIDE_BESIDE_OUTLINE
    }

    /// The outline of marked cells, as far as it is near the scene.
    fn mark_path(&self, mark: &Outline, honeycomb: &Honeycomb, place: Placer) -> Path {
        let marked = honeycomb.places_of(mark.cells);
        let scene = honeycomb.places_of(honeycomb.cells);
        let thickness = sharp_mark_thickness(honeycomb.scale.pixels, self.geometry);

        let mut path = Path::default();
        let Some(near) = marked.intersection(scene.padded(1)) else {
            return path;
        };
        for row in near.top..near.bottom {
            // Only the first and the last row have an outer side between their ends.
            let is_outer_row = row == marked.top || row == marked.bottom - 1;
            let stride = if is_outer_row { 1 } else { near.width() - 1 };

            for offset in strided(0..near.width(), stride.max(1)) {
                let column = near.left + offset as i64;
                let hexagon = place(honeycomb, self.geometry, column, row);
                for (side, (across, down)) in NEIGHBOURS.into_iter().enumerate() {
                    if !marked.holds(Rect::new(column + across, row + down, 1, 1)) {
                        hexagon.add_side(&mut path, side, thickness);
                    }
                }
            }
        }
        path
    }
}

/// Frames.
impl HexPainter {
    /// The palette indexes of the panel's window, row by row, in the memory of `pixels`.
    pub(in crate::render) fn pixels(
        &self,
        panel: &Panel<'_>,
        honeycomb: &Honeycomb,
        mut pixels: Vec<u8>,
    ) -> Vec<u8> {
        let width = panel.window.columns.len();
        pixels.clear();
        pixels.resize(width * panel.window.rows.len(), BACKGROUND);

        let mut cache = self.lock_caches().pop().unwrap_or_default();
        let mut tiler = Tiler {
            painter: self,
            cache: &mut cache,
            honeycomb,
            shades: &panel.scene.shaded.bytes(),
            pixels: &mut pixels,
            width,
        };
        tiler.draw();
        self.lock_caches().push(cache);

        for mark in &self.marks {
            self.draw_mark(mark, honeycomb, &mut pixels, width);
        }
        pixels
    }

    fn lock_caches(&self) -> MutexGuard<'_, Vec<TileCache>> {
        self.caches.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn draw_mark(&self, mark: &Outline, honeycomb: &Honeycomb, pixels: &mut [u8], width: usize) {
        let mut path = self.mark_path(mark, honeycomb, Hexagon::snapped);
        let window = Region::of_size(width, pixels.len() / width);
        let Some(Region { columns, rows }) = pixels_under(&path, &window) else {
            return;
        };

        let corner = Point::new(columns.start as i64, rows.start as i64);
        path.shift(Point::new(-corner.x * PIXEL, -corner.y * PIXEL));
        let coverage = vector::fill(&path, columns.len(), rows.len());
        let passes_behind = self.marks_pass_behind(honeycomb);

        for (y, row) in rows.zip(coverage.chunks(columns.len())) {
            for (pixel, &covered) in pixels[y * width..][columns.clone()].iter_mut().zip(row) {
                if covered == 0 || (passes_behind && *pixel != BACKGROUND) {
                    continue;
                }
                *pixel = self.blends.nearest(blend(&[
                    (self.color_of(*pixel), u32::from(u8::MAX - covered)),
                    (self.colors[mark.paint.0], u32::from(covered)),
                ]));
            }
        }
    }

    /// The colour that a palette index stands for. Transparency blends as the background does.
    fn color_of(&self, index: u8) -> ShadeColor {
        let [red, green, blue, alpha] = self.palette()[usize::from(index)];
        if alpha > 0 {
            return ShadeColor::opaque([red, green, blue]);
        }
        ShadeColor {
            shown: Color::TRANSPARENT,
            ..self.colors[usize::from(DEAD)]
        }
    }
}

/// Drawings.
impl HexPainter {
    /// The panel's cells, grid and marks, from the bottom up.
    pub(in crate::render) fn items(&self, panel: &Panel<'_>, honeycomb: &Honeycomb) -> Vec<Item> {
        let mut paths = self.bodies(panel, honeycomb);
        if self.geometry.grid {
            paths.push((self.grid_paint, self.grid_path(honeycomb)));
        }

        let marks = self.marks.iter().map(|mark| {
            let path = self.mark_path(mark, honeycomb, Hexagon::exact);
            (mark.paint, path)
        });
        if self.marks_pass_behind(honeycomb) {
            paths = marks.chain(paths).collect();
        } else {
            paths.extend(marks);
        }

        // Measured from the first hexagon, a grid that slides is the same path in many frames.
        let x = honeycomb.left.div_euclid(PIXEL);
        let y = honeycomb.middle.div_euclid(PIXEL);

        let mut items = Vec::new();
        for (paint, mut path) in paths {
            if path.points().is_empty() {
                continue;
            }
            path.shift(Point::new(-x * PIXEL, -y * PIXEL));
            items.push(Item::Path(FilledPath {
                data: path.to_svg().into(),
                x: panel.window.columns.start as i64 + x,
                y: panel.window.rows.start as i64 + y,
                paint,
                clip: panel.window.clone(),
            }));
        }
        items
    }

    /// One path for each shade that is in the window, but for the background's.
    fn bodies(&self, panel: &Panel<'_>, honeycomb: &Honeycomb) -> Vec<(Paint, Path)> {
        let shades = panel.scene.shaded.bytes();
        let last_pixel = panel.window.columns.len() as i64 - 1;
        let mut paths: BTreeMap<Paint, Path> = BTreeMap::new();

        for row in 0..honeycomb.rows() {
            for column in honeycomb.column_at(0, row)..=honeycomb.column_at(last_pixel, row) {
                if let Some(index) = honeycomb.index_of(column, row)
                    && shades[index] != DEAD
                {
                    let path = paths.entry(Paint(shades[index].into())).or_default();
                    let hexagon = Hexagon::exact(honeycomb, self.geometry, column, row);
                    hexagon.add_body(path, self.geometry);
                }
            }
        }
        paths.into_iter().collect()
    }

    fn grid_path(&self, honeycomb: &Honeycomb) -> Path {
        let mut path = Path::default();
        for row in 0..honeycomb.rows() {
            for column in 0..honeycomb.columns() {
                let hexagon = Hexagon::exact(honeycomb, self.geometry, column, row);

                // A side that two cells share is among the first three of just one of them.
                for (side, (across, down)) in NEIGHBOURS.into_iter().enumerate() {
                    if side < 3 || honeycomb.index_of(column + across, row + down).is_none() {
                        hexagon.add_side(&mut path, side, PIXEL);
                    }
                }
            }
        }
        path
    }
}

/// The pixels of the window that a path may touch.
fn pixels_under(path: &Path, window: &Region) -> Option<Region> {
    let pixel_at =
        |point: &Point| Rect::new(point.x.div_euclid(PIXEL), point.y.div_euclid(PIXEL), 1, 1);
    let bounds = path.points().iter().map(pixel_at).reduce(Rect::union)?;

    let width = bounds.width() as usize;
    let height = bounds.height() as usize;
    PixelBox::new(bounds.left, bounds.top, width, height).within(window)
}
