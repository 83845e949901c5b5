//! The canvas that makes a frame's layers.

use std::mem;

use super::canvas::{Canvas, Lettering, draw_caption_lines};
use super::caption::CaptionPainter;
use super::counts::Digits;
use super::hex::HexPainter;
use super::inks::Inks;
use super::page::PixelBox;
use super::paints::PaintNumbers;
use super::panel::Panel;
use super::smooth::SmoothPainter;
use super::{Honeycomb, Look, Scene, SmoothScene};
use crate::frame::{Layer, Paint, PixelOffset, Region, Tiles, Tiling};

pub struct RasterCanvas<'a> {
    pub look: &'a Look,
    pub inks: &'a Inks,
    /// Memory for the first panel's cells.
    pub buffer: Vec<u8>,
    pub layers: Vec<Layer>,
    pub tiling: Option<Tiling>,
}

impl RasterCanvas<'_> {
    /// Adds a layer with a tile for each of the panel's cells.
    fn add_grid(&mut self, panel: &Panel<'_>, cells: Vec<u8>, tiles: &Tiles) {
        self.layers.push(Layer {
            cells,
            columns: panel.columns,
            tiles: tiles.clone(),
            offset: panel.offset(),
            clip: panel.window.clone(),
        });
    }

    /// The same among hexagons, where each row is shifted and so is a layer of its own.
    fn add_rows(&mut self, panel: &Panel<'_>, cells: &[u8], tiles: &Tiles) {
        for (row, cells) in cells.chunks(panel.columns).enumerate() {
            let first = panel.square_at(0, row as i64);
            let place = PixelBox {
                right: first.left + (cells.len() * tiles.width()) as i64,
                ..first
            };
            if let Some(shown) = place.within(&panel.window) {
                self.add_placed(cells.to_vec(), tiles, place, shown);
            }
        }
    }

    /// Adds a layer of one row of tiles, which take up `place`.
    fn add_placed(&mut self, cells: Vec<u8>, tiles: &Tiles, place: PixelBox, shown: Region) {
        self.layers.push(Layer {
            columns: cells.len(),
            cells,
            tiles: tiles.clone(),
            offset: PixelOffset {
                x: (shown.columns.start as i64 - place.left) as usize,
                y: (shown.rows.start as i64 - place.top) as usize,
            },
            clip: shown,
        });
    }
}

impl Canvas for RasterCanvas<'_> {
    fn cells(&mut self, panel: &Panel<'_>) {
        let mut cells = panel.scene.shaded.bytes_in(mem::take(&mut self.buffer));
        panel.shades_to_faces(&mut cells);
        self.look.faces_to_tiles(&mut cells);
        self.add_grid(panel, cells, &self.look.tiles);

        let side = self.look.tiles.width();
        let offset = panel.offset();
        let left = panel.window.columns.start as i64 - offset.x as i64;
        let top = panel.window.rows.start as i64 - offset.y as i64;
        self.tiling = Tiling::new(side, side, left, top);
    }

    fn hexagons(&mut self, panel: &Panel<'_>, honeycomb: &Honeycomb, painter: &HexPainter) {
        self.tiling = honeycomb.tiling(&panel.window);
        self.layers.push(Layer {
            cells: painter.pixels(panel, honeycomb, mem::take(&mut self.buffer)),
            columns: panel.window.columns.len(),
            tiles: Tiles::solid(1),
            offset: PixelOffset::default(),
            clip: panel.window.clone(),
        });
    }

    fn smooth_cells(&mut self, panel: &Panel<'_>, scene: &SmoothScene, painter: &SmoothPainter) {
        let buffer = mem::take(&mut self.buffer);
        let pixels = painter.pixels(panel, scene, &self.inks.palette, buffer);
        self.add_grid(panel, pixels, &Tiles::solid(1));
    }

    fn counts(&mut self, panel: &Panel<'_>, digits: &Digits) {
        let faces = panel.faces();
        let counts = digits.counts_in(panel);
        let sets = digits.tile_sets(self.look, self.inks);

        for set in sets {
            let cells = set.cells(&faces, &counts);
            match panel.scene.honeycomb {
                Some(_) => self.add_rows(panel, &cells, &set.tiles),
                None => self.add_grid(panel, cells, &set.tiles),
            }
        }
    }

    fn fill(&mut self, region: Region, paint: Paint) {
        // One cell, large enough to cover the region.
        let side = region.columns.len().max(region.rows.len());
        self.layers.push(Layer {
            cells: vec![self.inks.solid(paint)],
            columns: 1,
            tiles: Tiles::solid(side),
            offset: PixelOffset::default(),
            clip: region,
        });
    }

    fn caption(&mut self, painter: &CaptionPainter, scene: &Scene, corner: PixelOffset) {
        if painter.caption.is_smooth() {
            let paint = PaintNumbers::new(self.look.shades).caption();
            draw_caption_lines(self, &painter.caption, paint, scene, corner);
            return;
        }

        for mut layer in painter.layers(scene.caption_values(), corner.y) {
            layer.clip.columns.start += corner.x;
            layer.clip.columns.end += corner.x;
            self.layers.push(layer);
        }
    }

    fn text(&mut self, text: &Lettering, place: PixelBox, clip: &Region) {
        let Some(shown) = place.within(clip) else {
            return;
        };

        let tile = text.tile.get_or_init(|| {
            let coverage = text.line.coverage();
            let ramp = self.inks.text(text.paint);
            let pixels = coverage.values.iter().map(|&value| ramp.pixel(value));
            Tiles::see_through(coverage.width, coverage.height, pixels.collect())
        });

        self.add_placed(vec![0], tile, place, shown);
    }
}
