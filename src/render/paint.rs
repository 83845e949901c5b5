//! Turning one moment of the universe into a frame.

use std::borrow::Cow;

use super::caption::CaptionPainter;
use super::{Caption, Look, Shades, Theme};
use crate::error::Result;
use crate::frame::{CellGrid, Drawing, Item, Layer, LayeredFrame, PixelOffset, Region, Rgba};
use crate::life::{Bitmap, Census};

/// The shades of the cells in view.
#[derive(Clone)]
pub enum Shaded {
    /// Shades are just the states, which stay packed until a worker paints them.
    ByState(Bitmap),
    Bytes(Vec<u8>),
}

impl Shaded {
    /// A byte for each cell, row by row.
    pub fn bytes(&self) -> Cow<'_, [u8]> {
        match self {
            Self::ByState(bitmap) => bitmap.states(Vec::new()).into(),
            Self::Bytes(bytes) => bytes.into(),
        }
    }

    /// The same bytes, in the memory of `buffer`.
    fn bytes_in(&self, mut buffer: Vec<u8>) -> Vec<u8> {
        match self {
            Self::ByState(bitmap) => bitmap.states(buffer),
            Self::Bytes(bytes) => {
                buffer.clone_from(bytes);
                buffer
            }
        }
    }
}

/// All that one frame shows, apart from the universe that it came from.
#[derive(Clone)]
pub struct Scene {
    pub shaded: Shaded,
    /// How many pixels of the first column, and of the first row, lie outside the picture.
    pub pan: (usize, usize),
    pub generation: u64,
    /// All zeros unless someone asked for it.
    pub census: Census,
}

/// Turns the scenes of one animation into frames: a layer of cells, and perhaps a caption below.
pub struct Painter {
    pub look: Look,
    /// The size of the view, in cells or, zoomed out, in squares of them.
    columns: usize,
    rows: usize,
    /// Whether the view slides by parts of a cell. Scenes then have one more column and row.
    pans: bool,
    caption_painter: Option<CaptionPainter>,
}

impl Painter {
    /// A painter for a view of `columns` × `rows`, which `pans` if it slides by parts of a cell.
    pub fn new(
        look: Look,
        columns: usize,
        rows: usize,
        pans: bool,
        caption: Option<Caption>,
    ) -> Self {
        let ink = look.ink();
        Self {
            look,
            columns,
            rows,
            pans,
            caption_painter: caption.map(|caption| CaptionPainter::new(caption, ink)),
        }
    }

    /// Of a frame, in pixels.
    pub fn width(&self) -> usize {
        self.columns * self.look.scale
    }

    /// Of a frame, in pixels.
    pub fn height(&self) -> usize {
        self.cells_height() + self.caption_height()
    }

    /// The height in pixels of the part that shows cells.
    pub fn cells_height(&self) -> usize {
        self.rows * self.look.scale
    }

    /// No colour appears twice. The background comes first.
    pub fn palette(&self) -> &[Rgba] {
        &self.look.palette
    }

    pub fn shades(&self) -> Shades {
        self.look.shades
    }

    /// Whether scenes need their census.
    pub fn shows_population(&self) -> bool {
        self.caption().is_some_and(Caption::shows_population)
    }

    /// Fails if the scene's numbers do not fit in the caption.
    pub fn check_fits(&self, scene: &Scene) -> Result<()> {
        match self.caption() {
            Some(caption) => caption.check_fits(scene.generation, scene.census.population),
            None => Ok(()),
        }
    }

    /// Whether a pixel belongs to a live cell. The scene's shades should be unpacked already.
    pub fn is_alive(&self, scene: &Scene, x: usize, y: usize) -> bool {
        if x >= self.width() || y >= self.cells_height() {
            return false;
        }

        let (pan_x, pan_y) = scene.pan;
        let column = (x + pan_x) / self.look.scale;
        let row = (y + pan_y) / self.look.scale;
        let shade = scene.shaded.bytes()[row * self.scene_columns() + column];
        self.shades().is_alive(shade)
    }

    /// Roughly the memory of one scene, which is packed into bits if cells are just dead or alive.
    pub fn scene_bytes(&self) -> usize {
        let cells = self.columns * self.rows;
        if self.shades().count() == 2 {
            cells / 8
        } else {
            cells
        }
    }

    /// Roughly the memory of one frame.
    pub fn frame_bytes(&self) -> usize {
        self.scene_columns() * self.scene_rows()
    }

    /// The most rows of pixels in a frame that can differ from the row above.
    pub fn distinct_rows(&self) -> usize {
        let bands = self.scene_rows() * self.look.tiles.band_count();
        bands.min(self.cells_height()) + self.caption_height()
    }

    pub fn paint(&self, scene: &Scene) -> LayeredFrame {
        self.paint_over(scene, None)
    }

    /// Paints in the memory of an old frame, which is much cheaper than fresh memory.
    pub fn paint_over(&self, scene: &Scene, old: Option<LayeredFrame>) -> LayeredFrame {
        let buffer = old.map(LayeredFrame::into_buffer).unwrap_or_default();
        let mut layers = vec![self.cell_layer(scene, buffer)];

        if let Some(painter) = &self.caption_painter {
            let population = scene.census.population;
            layers.extend(painter.layers(scene.generation, population, self.cells_height()));
        }
        LayeredFrame::new(self.width(), self.height(), layers)
    }

    /// What a scene shows, as shapes.
    #[allow(dead_code)]
    pub fn drawing(&self, scene: &Scene) -> Drawing {
        let (x, y) = scene.pan;
        let cells = CellGrid {
            paints: scene.shaded.bytes().into_owned(),
            columns: self.scene_columns(),
            offset: PixelOffset { x, y },
            clip: Region::of_size(self.width(), self.cells_height()),
            style: self.look.style(),
        };
        Drawing {
            width: self.width(),
            height: self.height(),
            items: vec![Item::Cells(cells)],
        }
    }

    /// The colour of each [paint](crate::frame::Paint) of the drawings.
    #[allow(dead_code)]
    pub fn paints(&self) -> Vec<Rgba> {
        self.paints_in(self.look.theme())
    }

    /// The same, had the theme been this one. The user's own colours stand.
    pub fn paints_in(&self, theme: Theme) -> Vec<Rgba> {
        self.look.paints_in(theme)
    }

    fn cell_layer(&self, scene: &Scene, buffer: Vec<u8>) -> Layer {
        let mut cells = scene.shaded.bytes_in(buffer);
        self.look.shades_to_tiles(&mut cells);

        let (x, y) = scene.pan;
        Layer {
            cells,
            columns: self.scene_columns(),
            tiles: self.look.tiles.clone(),
            offset: PixelOffset { x, y },
            clip: Region::of_size(self.width(), self.cells_height()),
        }
    }

    fn scene_columns(&self) -> usize {
        self.columns + usize::from(self.pans)
    }

    fn scene_rows(&self) -> usize {
        self.rows + usize::from(self.pans)
    }

    fn caption(&self) -> Option<&Caption> {
        let painter = self.caption_painter.as_ref()?;
        Some(&painter.caption)
    }

    fn caption_height(&self) -> usize {
        self.caption().map_or(0, Caption::height)
    }
}
