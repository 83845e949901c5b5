//! The canvas that makes a [`Drawing`](crate::frame::Drawing)'s items.

use super::canvas::{Canvas, Lettering, draw_caption_lines};
use super::caption::CaptionPainter;
use super::counts::Digits;
use super::hex::HexPainter;
use super::page::PixelBox;
use super::paints::PaintNumbers;
use super::panel::Panel;
use super::{Honeycomb, Look, Scene};
use crate::frame::{CellGrid, Fill, Item, Paint, PixelOffset, PlacedText, Region};

pub struct VectorCanvas<'a> {
    pub look: &'a Look,
    pub items: Vec<Item>,
}

impl VectorCanvas<'_> {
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
        self.items.push(Item::Cells(CellGrid {
            paints: panel.scene.shaded.bytes().into_owned(),
            columns: panel.columns,
            offset: panel.offset(),
            clip: panel.window.clone(),
            style: self.look.style(),
        }));
    }

    fn hexagons(&mut self, panel: &Panel<'_>, honeycomb: &Honeycomb, painter: &HexPainter) {
        self.items.extend(painter.items(panel, honeycomb));
    }

    fn counts(&mut self, panel: &Panel<'_>, digits: &Digits) {
        let numbers = PaintNumbers::new(self.look.shades);
        let shades = panel.scene.shaded.bytes();

        for (index, &count) in panel.scene.counts.iter().enumerate() {
            let Some(digit) = digits.get(count) else {
                continue;
            };

            let column = (index % panel.columns) as i64;
            let row = (index / panel.columns) as i64;
            let cell = panel.square_at(column, row);
            let place = digit.text.at(cell.left + digit.x, cell.top + digit.y);
            let paint = numbers.count_on(shades[index]);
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
