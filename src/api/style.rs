//! How cells are drawn.

use std::fmt;

use crate::error::Result;
use crate::font::TextScale;
use crate::input::Input;
use crate::life::Rect;
use crate::options::{FontSource, Label, List, Mark, Options, Ramp, Scale, Size, Text, Tint};
use crate::render::{Color, CountedCells, Lattice, Shape, Theme, TitlePlace};

/// How cells are drawn. What is not set is left to the theme, or fitted to the universe.
#[derive(Clone, Default)]
#[must_use]
pub struct Style(pub(super) Options);

impl Style {
    /// Pixels along each side of a cell.
    pub fn scale(mut self, pixels: u32) -> Self {
        self.0.scale = Some(Scale::enlarged(pixels.into()));
        self
    }

    /// Cells along each side of a pixel, in place of a scale. A lone cell stays visible.
    pub fn zoom_out(mut self, cells: u64) -> Self {
        self.0.scale = Some(Scale::zoomed_out(cells));
        self
    }

    /// The set of colours.
    pub fn theme(mut self, theme: Theme) -> Self {
        self.0.theme = Some(theme);
        self
    }

    /// The colour of live cells.
    pub fn alive(mut self, color: Color) -> Self {
        self.0.alive = Some(color);
        self
    }

    /// The colour of dead cells and, unless it has its own, of the background.
    pub fn dead(mut self, color: Color) -> Self {
        self.0.dead = Some(color);
        self
    }

    /// The colour of gaps, padding and all beyond a board's edges. Dead cells then show as tiles.
    pub fn background(mut self, color: Color) -> Self {
        self.0.background = Some(Some(color));
        self
    }

    /// A line along the right and bottom of each cell. `None` turns a theme's own grid off.
    pub fn grid(mut self, color: impl Into<Option<Color>>) -> Self {
        self.0.grid = Some(color.into());
        self
    }

    /// Whether cells are squares or hexagons. They are squares unless this is set, in any rule.
    pub fn lattice(mut self, lattice: Lattice) -> Self {
        self.0.lattice = Some(lattice);
        self
    }

    /// The shape of a cell.
    pub fn shape(mut self, shape: Shape) -> Self {
        self.0.shape = Some(shape);
        self
    }

    /// Pixels of background between neighbouring cells.
    pub fn gap(mut self, pixels: u32) -> Self {
        self.0.gap = Some(pixels);
        self
    }

    /// Generations over which a dead cell fades.
    pub fn trail(mut self, generations: u32) -> Self {
        self.0.trail = Some(generations);
        self
    }

    /// Whether live cells take their colour from their age.
    pub fn age(mut self, age: bool) -> Self {
        self.0.age = Some(age);
        self
    }

    /// Lines of text below the picture. `{generation}` and `{population}` are filled in.
    pub fn caption(mut self, text: &str) -> Self {
        self.0.caption = Some(Text::new(text));
        self
    }

    /// Large text over the cells. Lines after the first are smaller.
    pub fn title(mut self, text: &str) -> Self {
        self.0.title = Some(Text::new(text));
        self
    }

    /// Where the title stands.
    pub fn title_at(mut self, place: TitlePlace) -> Self {
        self.0.title_at = Some(place);
        self
    }

    /// How many times their usual size titles, captions and labels are, from 0.1 to 20.
    pub fn font_scale(mut self, factor: f64) -> Self {
        self.0.font_scale = Some(TextScale(factor));
        self
    }

    /// The font of all text: `"pixel"`, `"sans"`, or a TrueType or OpenType file.
    pub fn font(mut self, font: impl Into<Input>) -> Result<Self> {
        self.0.font = Some(FontSource::new(&font.into())?);
        Ok(self)
    }

    /// The colour of titles, captions and labels.
    pub fn font_color(mut self, color: Color) -> Self {
        self.0.font_color = Some(color);
        self
    }

    /// Colours in place of the theme's ramp: for states 1, 2, … of a rule with more than two, and
    /// otherwise for ages.
    pub fn ramp(mut self, colors: impl IntoIterator<Item = Color>) -> Self {
        self.0.ramp = Some(Ramp(colors.into_iter().collect()));
        self
    }

    /// Adds an outline around these cells. With `None` it is orange.
    pub fn mark(
        mut self,
        x: i64,
        y: i64,
        width: u64,
        height: u64,
        color: impl Into<Option<Color>>,
    ) -> Self {
        let area = Rect::new(x, y, width, height);
        let color = color.into().unwrap_or(Mark::DEFAULT_COLOR);
        List::push_to(&mut self.0.mark, Mark { area, color });
        self
    }

    /// Tints these cells. With `None` the colour suits the theme.
    pub fn shade(
        mut self,
        x: i64,
        y: i64,
        width: u64,
        height: u64,
        color: impl Into<Option<Color>>,
    ) -> Self {
        let area = Rect::new(x, y, width, height);
        let color = color.into().unwrap_or(Tint::DEFAULT_COLOR);
        List::push_to(&mut self.0.shade, Tint { area, color });
        self
    }

    /// Adds text whose top-left corner is at this cell.
    pub fn label(mut self, x: i64, y: i64, text: &str) -> Self {
        let text = Text::new(text);
        List::push_to(&mut self.0.label, Label { x, y, text });
        self
    }

    /// Whether each cell shows its number of live neighbours, unless that is 0.
    pub fn counts(mut self, counts: bool) -> Self {
        self.0.counts = Some(if counts {
            CountedCells::All
        } else {
            CountedCells::None
        });
        self
    }

    /// In place of [`counts`](Self::counts): only cells that have a mark of their own show theirs.
    pub fn marked_counts(mut self) -> Self {
        self.0.counts = Some(CountedCells::Marked);
        self
    }

    /// Whether cells that are about to be born, and those about to die, get colours of their own.
    pub fn changes(mut self, changes: bool) -> Self {
        self.0.changes = Some(changes);
        self
    }

    /// Whether the grid is closed along the top and left.
    pub fn border(mut self, border: bool) -> Self {
        self.0.border = Some(border);
        self
    }

    /// Pixels of background around everything.
    pub fn padding(mut self, pixels: u32) -> Self {
        self.0.padding = Some(pixels);
        self
    }

    /// The exact size of the whole picture. Unless a scale is set, it is the largest that fits.
    pub fn pixels(mut self, width: u32, height: u32) -> Self {
        self.0.pixels = Some(Size {
            width: width.into(),
            height: height.into(),
        });
        self
    }

    /// Whether the view is widened until cells reach every side of those [`pixels`](Self::pixels).
    pub fn fill(mut self, fill: bool) -> Self {
        self.0.fill = Some(fill);
        self
    }
}

impl fmt::Debug for Style {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_tuple("Style")
            .field(&self.0.pairs())
            .finish()
    }
}
