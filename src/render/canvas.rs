//! What a frame is composed on. The painter places each part once, and one canvas makes layers of
//! pixels from them while the other makes a drawing, so that both show the same.

use std::sync::{Arc, OnceLock};

use super::caption::CaptionPainter;
use super::counts::Digits;
use super::hex::HexPainter;
use super::page::PixelBox;
use super::panel::Panel;
use super::smooth::SmoothPainter;
use super::{Caption, Honeycomb, Scene, SmoothScene};
use crate::font::TextLine;
use crate::frame::{Paint, PixelOffset, Region, Tiles};

/// Takes the parts of a frame, from the bottom up.
pub trait Canvas {
    fn cells(&mut self, panel: &Panel<'_>);

    /// In place of [`Self::cells`]: a panel's hexagons, with their marks.
    fn hexagons(&mut self, panel: &Panel<'_>, honeycomb: &Honeycomb, painter: &HexPainter);

    /// In place of [`Self::cells`]: a panel's cells at any scale.
    fn smooth_cells(&mut self, panel: &Panel<'_>, scene: &SmoothScene, painter: &SmoothPainter);

    /// The neighbour counts on a panel's cells.
    fn counts(&mut self, panel: &Panel<'_>, digits: &Digits);

    fn fill(&mut self, region: Region, paint: Paint);

    /// Text whose box is `place`, of which only the part in `clip` shows.
    fn text(&mut self, text: &Lettering, place: PixelBox, clip: &Region);

    /// A scene's caption, in a strip whose top left corner is at `corner`.
    fn caption(&mut self, painter: &CaptionPainter, scene: &Scene, corner: PixelOffset);
}

/// Draws a caption as lines of text.
pub fn draw_caption_lines(
    canvas: &mut impl Canvas,
    caption: &Caption,
    paint: Paint,
    scene: &Scene,
    corner: PixelOffset,
) {
    let strip = Region {
        columns: corner.x..corner.x + caption.width(),
        rows: corner.y..corner.y + caption.height(),
    };

    for line in caption.lines(scene.caption_values()) {
        let text = Lettering::new(line.text, paint);
        let place = text.at((corner.x + line.x) as i64, (corner.y + line.y) as i64);
        canvas.text(&text, place, &strip);
    }
}

/// A line of text with its colours. Its pixels and its outline are made once, when first needed.
pub struct Lettering {
    pub line: TextLine,
    pub paint: Paint,
    pub(super) tile: OnceLock<Tiles>,
    path: OnceLock<Arc<str>>,
}

impl Lettering {
    pub fn new(line: TextLine, paint: Paint) -> Self {
        Self {
            line,
            paint,
            tile: OnceLock::new(),
            path: OnceLock::new(),
        }
    }

    /// Its box, with the top left corner here.
    pub fn at(&self, left: i64, top: i64) -> PixelBox {
        PixelBox::new(left, top, self.line.width(), self.line.height())
    }

    /// Its outline, as SVG path data.
    pub fn path(&self) -> Arc<str> {
        let path = self.path.get_or_init(|| self.line.svg_path().into());
        Arc::clone(path)
    }
}
