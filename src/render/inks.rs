//! The palette indexes of all that is drawn beside the cells: lines, and text with its soft edges.

use std::collections::BTreeMap;

use super::Color;
use super::color::mix;
use super::palette::{PaletteBuilder, ShadeColor, edge_color};
use crate::error::{Error, Result};
use crate::frame::{BACKGROUND, Paint, Rgba};
use crate::spelling::Opt;

/// The steps of colour along the edge of smooth text. The first that the palette has room for is
/// used.
const TEXT_STEPS: [usize; 4] = [15, 7, 3, 1];

/// The paints that a picture uses. No others take room in its palette.
#[derive(Default)]
pub struct UsedPaints {
    pub solid: Vec<Paint>,
    pub text: Vec<TextPaint>,
}

/// Text in one paint, which is only ever drawn on one other.
pub struct TextPaint {
    pub paint: Paint,
    pub ground: Paint,
    /// Whether its glyphs have partly covered pixels.
    pub is_smooth: bool,
}

/// The palette index for each step from bare ground to solid text.
pub struct TextRamp(Vec<u8>);

impl TextRamp {
    /// The index of a pixel of which text covers `coverage / 255`. None if the ground shows.
    pub fn pixel(&self, coverage: u8) -> Option<u8> {
        let steps = self.0.len().saturating_sub(1);
        let step = (usize::from(coverage) * steps + 127) / 255;
        if step == 0 { None } else { Some(self.0[step]) }
    }
}

/// A picture's whole palette, and where its used paints are in it.
pub struct Inks {
    /// No colour appears twice. The background comes first.
    pub palette: Vec<Rgba>,
    solid: BTreeMap<Paint, u8>,
    text: BTreeMap<Paint, TextRamp>,
}

impl Inks {
    /// Adds to the palette of the cells. `colors` has the colour of every paint.
    pub fn new(cell_palette: &[Rgba], colors: &[ShadeColor], used: &UsedPaints) -> Result<Self> {
        for steps in TEXT_STEPS {
            if let Some(inks) = Self::build(cell_palette, colors, used, steps) {
                return Ok(inks);
            }
        }
        Err(Error::option(format!(
            "with its marks and text, the picture needs more than the 256 colours of a palette; \
             lower {} or give the marks fewer colours",
            Opt::Trail
        )))
    }

    fn build(
        cell_palette: &[Rgba],
        colors: &[ShadeColor],
        used: &UsedPaints,
        smooth_steps: usize,
    ) -> Option<Self> {
        // Hexagons bring the colours of their marks, and those may be too many already.
        u8::try_from(cell_palette.len() - 1).ok()?;
        let mut palette = PaletteBuilder::starting_with(cell_palette);

        let mut solid = BTreeMap::new();
        for &paint in &used.solid {
            solid.insert(paint, palette.add(colors[paint.0].shown)?);
        }

        let mut text = BTreeMap::new();
        for used in &used.text {
            let steps = if used.is_smooth { smooth_steps } else { 1 };
            let ground = colors[used.ground.0];
            let ink = colors[used.paint.0];

            let mut indexes = Vec::new();
            for step in 0..=steps {
                indexes.push(palette.add(fine_color(ground, ink, step, steps))?);
            }
            text.insert(used.paint, TextRamp(indexes));
        }

        Some(Self {
            palette: palette.finish(),
            solid,
            text,
        })
    }

    /// The palette index of a paint that was listed as solid.
    pub fn solid(&self, paint: Paint) -> u8 {
        self.solid.get(&paint).copied().unwrap_or(BACKGROUND)
    }

    /// The palette indexes of a paint that was listed for text.
    pub fn text(&self, paint: Paint) -> &TextRamp {
        static INVISIBLE: TextRamp = TextRamp(Vec::new());
        self.text.get(&paint).unwrap_or(&INVISIBLE)
    }
}

/// The colour of a pixel of which something as fine as text covers `step / steps`.
pub fn fine_color(ground: ShadeColor, ink: ShadeColor, step: usize, steps: usize) -> Color {
    // On a transparent ground, thin strokes would break up if a pixel had to be half covered.
    if ink.shown != Color::TRANSPARENT && 4 * step >= steps {
        return Color::opaque(mix(ground.blended, ink.blended, step, steps));
    }
    edge_color(ground, ink, step, steps)
}
