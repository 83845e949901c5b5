//! A panel's hexagons with their grid and their marks: as pixels, and as the items of a drawing.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::blends::{Blends, blend};
use super::honeycomb::Honeycomb;
use super::outlines::{Hexagon, NEIGHBOURS, fills_hexagon, sharp_mark_thickness, whole};
use super::tiles::{TileCache, Tiler};
use crate::frame::{BACKGROUND, FilledPath, Item, Paint, Region, Rgba};
use crate::life::Rect;
use crate::math::strided;
use crate::render::faces::PAGE;
use crate::render::geometry::Geometry;
use crate::render::marks::{LEAST_SIDE_BESIDE_OUTLINE, Outline};
use crate::render::page::PixelBox;
use crate::render::paints::PaintNumbers;
use crate::render::palette::ShadeColor;
use crate::render::panel::Panel;
use crate::render::shades::DEAD;
use crate::render::{Color, Look, Shades};
use crate::vector::{self, PIXEL, Path, Point};

/// Gives the hexagon in a column and a row.
type Placer = fn(&Honeycomb, Geometry, i64, i64) -> Hexagon;

/// Draws the hexagons of one animation.
pub struct HexPainter {
    pub(super) geometry: Geometry,
    pub(super) shades: Shades,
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
        let numbers = PaintNumbers::new(look.shades);
        let grid_paint = numbers.grid();

        let mut lines = Vec::new();
        if geometry.grid {
            lines.push(colors[grid_paint.0]);
            lines.extend_from_slice(&colors[numbers.tinted_grid(0).0..numbers.mark(0).0]);
        }
        lines.extend_from_slice(&colors[numbers.mark(0).0..]);

        let faces = &colors[..look.shades.faces()];
        let plain_faces = look.shades.plain_faces();
        Self {
            geometry,
            shades: look.shades,
            colors: colors.to_vec(),
            grid_paint,
            blends: Blends::new(
                &look.palette,
                faces,
                plain_faces,
                &lines,
                fills_hexagon(geometry),
            ),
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

    /// The lines around these columns and rows.
    fn grid_path(&self, honeycomb: &Honeycomb, lined: Rect, place: Placer) -> Path {
        let mut path = Path::default();
        for row in lined.top..lined.bottom {
            for column in lined.left..lined.right {
                let hexagon = place(honeycomb, self.geometry, column, row);

                // A side that two cells share is among the first three of just one of them.
                for (side, (across, down)) in NEIGHBOURS.into_iter().enumerate() {
                    if side < 3 || !lined.holds(Rect::new(column + across, row + down, 1, 1)) {
                        hexagon.add_side(&mut path, side, PIXEL);
                    }
                }
            }
        }
        path
    }

    /// The grid's lines in each tint, from the bottom up.
    fn tinted_grids(
        &self,
        panel: &Panel<'_>,
        honeycomb: &Honeycomb,
        place: Placer,
    ) -> Vec<(Paint, Path)> {
        let mut grids = Vec::new();
        if !self.geometry.grid {
            return grids;
        }

        let lined = lined_places(panel, honeycomb);
        for &(cells, color) in &panel.look.options.grounds.tints {
            if let Some(tinted) = honeycomb.places_of(cells).intersection(lined) {
                let paint = PaintNumbers::new(self.shades).tinted_grid(color);
                grids.push((paint, self.grid_path(honeycomb, tinted, place)));
            }
        }
        grids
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
            faces: &panel.faces(),
            lined: lined_places(panel, honeycomb),
            pixels: &mut pixels,
            width,
        };
        tiler.draw();
        self.lock_caches().push(cache);

        for (paint, path) in self.tinted_grids(panel, honeycomb, Hexagon::snapped) {
            self.draw_line(path, paint, &mut pixels, width, |_, _, _| false);
        }
        if !self.marks.is_empty() {
            self.draw_marks(panel, honeycomb, &mut pixels);
        }
        pixels
    }

    fn draw_marks(&self, panel: &Panel<'_>, honeycomb: &Honeycomb, pixels: &mut [u8]) {
        let Region { columns, rows } = &panel.window;
        let passes_behind = self.marks_pass_behind(honeycomb);

        // Tiles and tints hide the page, so there it takes the cells to tell what is dead.
        let mut shades = None;
        if passes_behind && !panel.look.options.grounds.is_bare() {
            shades = Some(panel.scene.shaded.bytes());
        }
        let is_in_front = |x: usize, y: usize, pixel: u8| {
            let Some(shades) = &shades else {
                return passes_behind && pixel != BACKGROUND;
            };
            let cell = panel.cell_at(columns.start + x, rows.start + y);
            cell.is_some_and(|cell| shades[cell] != DEAD)
        };

        for mark in &self.marks {
            let path = self.mark_path(mark, honeycomb, Hexagon::snapped);
            self.draw_line(path, mark.paint, pixels, columns.len(), is_in_front);
        }
    }

    fn lock_caches(&self) -> MutexGuard<'_, Vec<TileCache>> {
        self.caches.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `is_in_front` takes a pixel's column, row and index, and says whether the line passes behind it.
    fn draw_line(
        &self,
        mut path: Path,
        paint: Paint,
        pixels: &mut [u8],
        width: usize,
        is_in_front: impl Fn(usize, usize, u8) -> bool,
    ) {
        let window = Region::of_size(width, pixels.len() / width);
        let Some(Region { columns, rows }) = pixels_under(&path, &window) else {
            return;
        };

        let corner = Point::new(columns.start as i64, rows.start as i64);
        path.shift(Point::new(-corner.x * PIXEL, -corner.y * PIXEL));
        let coverage = vector::fill(&path, columns.len(), rows.len());

        for (y, row) in rows.zip(coverage.chunks(columns.len())) {
            for (x, &covered) in columns.clone().zip(row) {
                let pixel = &mut pixels[y * width + x];
                if covered == 0 || is_in_front(x, y, *pixel) {
                    continue;
                }
                *pixel = self.blends.nearest(blend(&[
                    (self.color_of(*pixel), u32::from(u8::MAX - covered)),
                    (self.colors[paint.0], u32::from(covered)),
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
            ..self.colors[usize::from(PAGE)]
        }
    }
}

/// Drawings.
impl HexPainter {
    /// The panel's cells, grid and marks, from the bottom up.
    pub(in crate::render) fn items(&self, panel: &Panel<'_>, honeycomb: &Honeycomb) -> Vec<Item> {
        // Floors go under all the cells. They are then the same in each frame, and are written once.
        let floors = panel.floors();
        let mut faces = panel.faces().into_owned();
        for (face, &floor) in faces.iter_mut().zip(&floors) {
            if *face == floor {
                *face = PAGE;
            }
        }

        let mut paths = self.bodies(&faces, self.geometry, panel, honeycomb);
        if self.geometry.grid {
            let lined = lined_places(panel, honeycomb);
            paths.push((
                self.grid_paint,
                self.grid_path(honeycomb, lined, Hexagon::exact),
            ));
        }
        paths.extend(self.tinted_grids(panel, honeycomb, Hexagon::exact));

        let marks = self.marks.iter().map(|mark| {
            let path = self.mark_path(mark, honeycomb, Hexagon::exact);
            (mark.paint, path)
        });
        if self.marks_pass_behind(honeycomb) {
            paths = marks.chain(paths).collect();
        } else {
            paths.extend(marks);
        }

        if self.shades.has_dead_tile {
            paths.splice(..0, self.bodies(&floors, self.geometry, panel, honeycomb));
        } else if self.shades.tints > 0 {
            paths.splice(
                ..0,
                self.bodies(&floors, whole(self.geometry), panel, honeycomb),
            );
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

    /// One path for each of the `faces` that is in the window, but for the page's.
    fn bodies(
        &self,
        faces: &[u8],
        body: Geometry,
        panel: &Panel<'_>,
        honeycomb: &Honeycomb,
    ) -> Vec<(Paint, Path)> {
        let last_pixel = panel.window.columns.len() as i64 - 1;
        let mut paths: BTreeMap<Paint, Path> = BTreeMap::new();

        for row in 0..honeycomb.rows() {
            for column in honeycomb.column_at(0, row)..=honeycomb.column_at(last_pixel, row) {
                if let Some(index) = honeycomb.index_of(column, row)
                    && faces[index] != PAGE
                {
                    let path = paths.entry(Paint(faces[index].into())).or_default();
                    let hexagon = Hexagon::exact(honeycomb, self.geometry, column, row);
                    hexagon.add_body(path, body);
                }
            }
        }
        paths.into_iter().collect()
    }
}

/// The columns and rows that have any grid. It ends where the scene does, or a board of tiles.
fn lined_places(panel: &Panel<'_>, honeycomb: &Honeycomb) -> Rect {
    let scene = Rect::new(0, 0, honeycomb.columns() as u64, honeycomb.rows() as u64);
    let Some(board) = panel.look.options.grounds.board else {
        return scene;
    };
    let on_board = honeycomb.places_of(board).intersection(scene);
    on_board.unwrap_or(Rect::new(0, 0, 0, 0))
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
