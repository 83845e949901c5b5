//! The canvas that makes a [`Drawing`](crate::frame::Drawing)'s items.

use super::canvas::{Canvas, Lettering, draw_caption_lines};
use super::caption::CaptionPainter;
use super::counts::Digits;
use super::faces::PAGE;
use super::hex::HexPainter;
use super::page::PixelBox;
use super::paints::PaintNumbers;
use super::panel::Panel;
use super::smooth::SmoothPainter;
use super::{Honeycomb, Look, Scene, SmoothScene};
use crate::frame::{CellGrid, CellStyle, Fill, Item, Paint, PixelOffset, PlacedText, Region};

pub struct VectorCanvas<'a> {
    pub look: &'a Look,
    pub items: Vec<Item>,
}

impl VectorCanvas<'_> {
    /// Tiles have the cells' shape. Without them, a tint fills its cells' squares.
    fn floor_style(&self) -> CellStyle {
        let mut style = self.look.style();
        style.grid = None;
        if !self.look.shades.has_dead_tile {
            style.inset = 0;
            style.side = style.scale;
            style.roundness = 0;
        }
        style
    }

    fn add_text(&mut self, text: &Lettering, paint: Paint, place: PixelBox, clip: &Region) {
        let Some(shown) = place.within(clip) else {
            return;
        };
        let sticks_out = PixelBox::of(&shown) != place;

        self.items.push(Item::Text(PlacedText {
            path: text.path(),
            x: place.left,
            y: place.top,
            paint,
            clip: if sticks_out { Some(clip.clone()) } else { None },
        }));
    }
}

impl Canvas for VectorCanvas<'_> {
    fn cells(&mut self, panel: &Panel<'_>) {
        let mut cells = CellGrid {
            paints: panel.faces().into_owned(),
            columns: panel.columns,
            offset: panel.offset(),
            clip: panel.window.clone(),
            style: self.look.style(),
        };
        if self.look.options.grounds.is_bare() {
            self.items.push(Item::Cells(cells));
            return;
        }

        // Floors go under all the cells. They are then the same in each frame, and are written once.
        let floors = panel.floors();
        for (paint, &floor) in cells.paints.iter_mut().zip(&floors) {
            if *paint == floor {
                *paint = PAGE;
            }
        }
        self.items.push(Item::Cells(CellGrid {
            paints: floors,
            clip: panel.window.clone(),
            style: self.floor_style(),
            ..cells
        }));

        // The grid ends where the board does.
        if let Some(board) = panel.board_pixels().within(&panel.window) {
            cells.offset.x += board.columns.start - panel.window.columns.start;
            cells.offset.y += board.rows.start - panel.window.rows.start;
            cells.clip = board;
            self.items.push(Item::Cells(cells));
        }
    }

    fn hexagons(&mut self, panel: &Panel<'_>, honeycomb: &Honeycomb, painter: &HexPainter) {
        self.items.extend(painter.items(panel, honeycomb));
    }

    /// A plan refuses SVG at such scales, so there is never any to draw.
    fn smooth_cells(&mut self, _: &Panel<'_>, _: &SmoothScene, _: &SmoothPainter) {}

    fn counts(&mut self, panel: &Panel<'_>, digits: &Digits) {
        let numbers = PaintNumbers::new(self.look.shades);
        let faces = panel.faces();

        for (index, &count) in digits.counts_in(panel).iter().enumerate() {
            let Some(digit) = digits.get(count) else {
                continue;
            };

            let column = (index % panel.columns) as i64;
            let row = (index / panel.columns) as i64;
            let cell = panel.square_at(column, row);
            let place = digit.text.at(cell.left + digit.x, cell.top + digit.y);
            let paint = numbers.count_on(faces[index]);
            self.add_text(&digit.text, paint, place, &panel.window);
        }
    }

    fn fill(&mut self, region: Region, paint: Paint) {
        self.items.push(Item::Fill(Fill { region, paint }));
    }

    fn caption(&mut self, painter: &CaptionPainter, scene: &Scene, corner: PixelOffset) {
        let paint = PaintNumbers::new(self.look.shades).caption();
        draw_caption_lines(self, &painter.caption, paint, scene, corner);
    }

    fn text(&mut self, text: &Lettering, place: PixelBox, clip: &Region) {
        self.add_text(text, text.paint, place, clip);
    }
}
