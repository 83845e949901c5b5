//! How cells are drawn.

use std::fmt;

use crate::options::{Options, Scale, Text};
use crate::render::{Color, Shape, Theme};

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

    /// The background.
    pub fn dead(mut self, color: Color) -> Self {
        self.0.dead = Some(color);
        self
    }

    /// A line along the right and bottom of each cell. `None` turns a theme's own grid off.
    pub fn grid(mut self, color: impl Into<Option<Color>>) -> Self {
        self.0.grid = Some(color.into());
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

    /// A line of text below the picture. `{generation}` and `{population}` are filled in.
    pub fn caption(mut self, text: &str) -> Self {
        self.0.caption = Some(Text::new(text));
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
