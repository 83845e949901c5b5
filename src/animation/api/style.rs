//! How cells are drawn.

use crate::animation::recipe::{Recipe, Scale, Words};
use crate::render::{Color, Shape, Theme};

/// How cells are drawn. What is not set is left to the theme, or fitted to the universe.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Style {
    scale: Option<Scale>,
    theme: Option<Theme>,
    alive: Option<Color>,
    dead: Option<Color>,
    grid: Option<Option<Color>>,
    shape: Option<Shape>,
    gap: Option<u32>,
    trail: Option<u32>,
    age: Option<bool>,
    caption: Option<String>,
}

impl Style {
    /// Pixels along each side of a cell.
    pub fn scale(self, pixels: u32) -> Self {
        Self {
            scale: Some(Scale {
                pixels: pixels.into(),
                cells: 1,
            }),
            ..self
        }
    }

    /// Cells along each side of a pixel, in place of a scale. A lone cell stays visible.
    pub fn zoom_out(self, cells: u64) -> Self {
        Self {
            scale: Some(Scale { pixels: 1, cells }),
            ..self
        }
    }

    /// The set of colours.
    pub fn theme(self, theme: Theme) -> Self {
        Self {
            theme: Some(theme),
            ..self
        }
    }

    /// The colour of live cells.
    pub fn alive(self, color: Color) -> Self {
        Self {
            alive: Some(color),
            ..self
        }
    }

    /// The background.
    pub fn dead(self, color: Color) -> Self {
        Self {
            dead: Some(color),
            ..self
        }
    }

    /// A line along the right and bottom of each cell. `None` turns a theme's own grid off.
    pub fn grid(self, color: impl Into<Option<Color>>) -> Self {
        Self {
            grid: Some(color.into()),
            ..self
        }
    }

    /// The shape of a cell.
    pub fn shape(self, shape: Shape) -> Self {
        Self {
            shape: Some(shape),
            ..self
        }
    }

    /// Pixels of background between neighbouring cells.
    pub fn gap(self, pixels: u32) -> Self {
        Self {
            gap: Some(pixels),
            ..self
        }
    }

    /// Generations over which a dead cell fades.
    pub fn trail(self, generations: u32) -> Self {
        Self {
            trail: Some(generations),
            ..self
        }
    }

    /// Whether live cells take their colour from their age.
    pub fn age(self, age: bool) -> Self {
        Self {
            age: Some(age),
            ..self
        }
    }

    /// A line of text below the picture. `{generation}` and `{population}` are filled in.
    pub fn caption(self, text: &str) -> Self {
        Self {
            caption: Some(text.into()),
            ..self
        }
    }

    pub(super) fn over(self, recipe: Recipe) -> Recipe {
        Recipe {
            scale: self.scale.or(recipe.scale),
            theme: self.theme.or(recipe.theme),
            alive: self.alive.or(recipe.alive),
            dead: self.dead.or(recipe.dead),
            grid: self.grid.or(recipe.grid),
            shape: self.shape.or(recipe.shape),
            gap: self.gap.or(recipe.gap),
            trail: self.trail.or(recipe.trail),
            age: self.age.or(recipe.age),
            caption: self.caption.as_deref().map(Words::new).or(recipe.caption),
            ..recipe
        }
    }
}
