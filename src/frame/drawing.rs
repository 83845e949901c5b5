//! What one frame shows, as shapes instead of pixels. Vector formats are written from this.

use std::sync::Arc;

use super::{PixelOffset, Region};

/// A place in the painter's list of paints. What each one is for depends on the options, but not
/// on the theme's colours, so one drawing can be given several sets of colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Paint(pub usize);

impl Paint {
    /// The colour of the page, and of dead cells.
    pub const BACKGROUND: Self = Self(0);
}

/// One frame. All lengths are in the pixels of the raster frame that shows the same.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawing {
    pub width: usize,
    pub height: usize,
    /// From the bottom up, over a page of [`Paint::BACKGROUND`].
    pub items: Vec<Item>,
    /// In a crossfade, what it fades into, and that one's [weight](super::FULL_WEIGHT).
    pub lead_in: Option<(Box<Drawing>, u8)>,
}

/// One thing in a [`Drawing`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    Cells(CellGrid),
    Fill(Fill),
    Path(FilledPath),
    Text(PlacedText),
}

/// A grid of cells, seen through a window. A frame has one, or one for each panel of a sheet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellGrid {
    /// The number of each cell's paint, row by row. A cell of 0 shows the page.
    pub paints: Vec<u8>,
    /// The cells in a row.
    pub columns: usize,
    /// How much of the grid lies to the left of the clip, and above it. A pan changes this.
    pub offset: PixelOffset,
    /// The window. The grid fills it, and sticks out only if the view pans.
    pub clip: Region,
    /// The same in every frame.
    pub style: CellStyle,
}

/// Where a cell's shape lies in its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellStyle {
    /// The side of the square.
    pub scale: usize,
    /// From the square's left and top to the shape's.
    pub inset: usize,
    /// The side of the shape.
    pub side: usize,
    /// The radius of its corners, in sixteenths of half its side: 0 is a square and 16 a circle.
    pub roundness: usize,
    /// A line, one pixel wide, inside the right and bottom edges of every square.
    pub grid: Option<Paint>,
}

/// A filled rectangle, already clipped. Borders and outlines are made of these.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fill {
    pub region: Region,
    pub paint: Paint,
}

/// Shapes of one colour, seen through a window. Hexagons and their lines are made of these.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FilledPath {
    /// As SVG path data.
    pub data: Arc<str>,
    /// Where the path's origin is. It may lie outside the picture.
    pub x: i64,
    pub y: i64,
    pub paint: Paint,
    pub clip: Region,
}

/// A line of text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlacedText {
    /// Its outline as SVG path data, from the top left corner of its box.
    pub path: Arc<str>,
    /// Where that corner is. It may lie outside the picture.
    pub x: i64,
    pub y: i64,
    pub paint: Paint,
    /// Set only if the text would otherwise stick out of this region.
    pub clip: Option<Region>,
}
