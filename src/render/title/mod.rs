//! `--title`: large text over the cells, on a plate of the background so that it can be read.

mod setting;

pub use setting::TitleText;

use self::setting::{TitleBlock, TitleRow};
use super::Shades;
use super::canvas::{Canvas, Lettering};
use super::page::{Page, PixelBox};
use super::paints::PaintNumbers;
use crate::error::Result;
use crate::frame::{Paint, PixelOffset, Region};

/// The space between a title and the sides is the picture's width and height together, divided by this.
const SIDES_PER_MARGIN: usize = 36;
/// In a long strip it is no more than the shorter side, divided by this.
const SHORTER_SIDE_PER_MARGIN: usize = 6;
/// The share of a wide picture that a title at its left or right may take, in hundredths.
const SIDE_PERCENT: usize = 56;
/// The plate reaches this far beyond the letters, in hundredths of the heading's em.
const PLATE_PERCENT: usize = 50;
/// The plate takes whole cells, unless they are larger than this.
const LARGEST_CELL_IN_EMS: usize = 2;

/// Where a title stands in the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TitlePlace {
    /// In the middle.
    #[default]
    Center,
    /// In the middle of the top.
    Top,
    /// In the middle of the bottom.
    Bottom,
    /// Half way down the left side.
    Left,
    /// Half way down the right side.
    Right,
    /// In the top left corner.
    TopLeft,
    /// In the top right corner.
    TopRight,
    /// In the bottom left corner.
    BottomLeft,
    /// In the bottom right corner.
    BottomRight,
}

/// A place along one axis.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Alignment {
    Start,
    Middle,
    End,
}

impl TitlePlace {
    fn across(self) -> Alignment {
        match self {
            Self::Left | Self::TopLeft | Self::BottomLeft => Alignment::Start,
            Self::Center | Self::Top | Self::Bottom => Alignment::Middle,
            Self::Right | Self::TopRight | Self::BottomRight => Alignment::End,
        }
    }

    fn down(self) -> Alignment {
        match self {
            Self::Top | Self::TopLeft | Self::TopRight => Alignment::Start,
            Self::Center | Self::Left | Self::Right => Alignment::Middle,
            Self::Bottom | Self::BottomLeft | Self::BottomRight => Alignment::End,
        }
    }
}

impl Alignment {
    /// Where something of this length starts, between two bounds.
    fn place(self, length: usize, start: i64, end: i64) -> i64 {
        let spare = end - start - length as i64;
        match self {
            Self::Start => start,
            Self::Middle => start + spare / 2,
            Self::End => start + spare,
        }
    }
}

/// The squares of a view that keeps still.
#[derive(Clone, Copy)]
pub struct StillCells {
    pub scale: usize,
    /// How much of the first lies outside the window.
    pub offset: PixelOffset,
    pub has_grid: bool,
}

/// A title that is ready to draw.
pub struct Title {
    lines: Vec<PlacedLine>,
    pub(super) plate: Region,
    plate_paint: Paint,
    picture: Region,
    /// Whether it had to be smaller than `--font-scale` says.
    pub is_shrunk: bool,
}

struct PlacedLine {
    text: Lettering,
    place: PixelBox,
}

impl Title {
    /// Sets the text as large as suits `room`, which is the picture less its padding and caption.
    pub fn new(
        text: &TitleText<'_>,
        place: TitlePlace,
        page: &Page,
        room: &Region,
        cells: Option<StillCells>,
        shades: Shades,
    ) -> Result<Self> {
        let width = room.columns.len();
        let height = room.rows.len();
        let most_margin = width.min(height) / SHORTER_SIDE_PER_MARGIN;
        let margin = ((width + height) / SIDES_PER_MARGIN).min(most_margin);
        let inner = PixelBox::of(room).grown(-(margin as i64));

        // A title at the side leaves the other side to the cells.
        let mut usual_width = width - 2 * margin;
        if place.across() != Alignment::Middle && width > height {
            usual_width = width * SIDE_PERCENT / 100;
        }
        let block = text.fit(room, usual_width, margin)?;

        let left = place.across().place(block.width, inner.left, inner.right);
        let top = place.down().place(block.height, inner.top, inner.bottom);
        let letters = PixelBox::new(left, top, block.width, block.height);

        let numbers = PaintNumbers::new(shades);
        let mut lines = Vec::new();
        for TitleRow { line, baseline } in &block.rows {
            let x = place
                .across()
                .place(line.width(), letters.left, letters.right);
            let y = top + *baseline as i64 - line.baseline() as i64;

            let text = Lettering::new(line.clone(), numbers.label());
            let place = text.at(x, y);
            lines.push(PlacedLine { text, place });
        }

        let mut plate = plate_for(letters, &block, place, room);
        if let Some(cells) = cells.filter(|cells| cells.scale <= LARGEST_CELL_IN_EMS * block.em) {
            plate = cells.around(plate, &page.first_window);
        }
        Ok(Self {
            lines,
            plate: plate.within(room).unwrap_or(room.clone()),
            plate_paint: numbers.label_backing(),
            picture: Region::of_size(page.width, page.height),
            is_shrunk: block.is_shrunk,
        })
    }

    pub(super) fn draw(&self, canvas: &mut impl Canvas) {
        canvas.fill(self.plate.clone(), self.plate_paint);
        for line in &self.lines {
            canvas.text(&line.text, line.place, &self.picture);
        }
    }
}

/// The plate runs on to any side that the title stands at or nearly reaches, and so leaves no sliver.
fn plate_for(letters: PixelBox, block: &TitleBlock, place: TitlePlace, room: &Region) -> PixelBox {
    let reach = (block.em * PLATE_PERCENT / 100) as i64;
    let mut plate = letters.grown(reach);
    let room = PixelBox::of(room);
    let sliver = block.em as i64;

    if place.across() == Alignment::Start || plate.left - room.left < sliver {
        plate.left = room.left;
    }
    if place.across() == Alignment::End || room.right - plate.right < sliver {
        plate.right = room.right;
    }
    if place.down() == Alignment::Start || plate.top - room.top < sliver {
        plate.top = room.top;
    }
    if place.down() == Alignment::End || room.bottom - plate.bottom < sliver {
        plate.bottom = room.bottom;
    }
    plate
}

impl StillCells {
    /// The whole cells around these pixels, so that none is cut. It spares the grid line that closes them.
    fn around(self, pixels: PixelBox, window: &Region) -> PixelBox {
        let scale = self.scale as i64;
        let left = window.columns.start as i64 - self.offset.x as i64;
        let top = window.rows.start as i64 - self.offset.y as i64;

        let start = |pixel: i64, origin: i64| pixel - (pixel - origin).rem_euclid(scale);
        let end =
            |pixel: i64, origin: i64| start(pixel + scale - 1, origin) - i64::from(self.has_grid);
        PixelBox {
            left: start(pixels.left, left),
            top: start(pixels.top, top),
            right: end(pixels.right, left),
            bottom: end(pixels.bottom, top),
        }
    }
}
