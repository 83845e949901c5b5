//! The strip of text below the picture, or below one panel of a sheet.

mod size;
mod tiles;

pub(super) use tiles::CaptionPainter;

use self::size::TextSize;
use crate::error::{Error, Result};
use crate::font::{TextLine, TextScale, Typeface};
use crate::spelling::Opt;

const MAX_LINES: usize = 100;

/// Lines of text in which each frame's generation and population are filled in.
#[derive(Clone)]
pub struct Caption {
    templates: Vec<String>,
    /// The usual size, then the smaller ones for a number that outgrows its room.
    sizes: Vec<TextSize>,
    /// Of the strip, in pixels.
    width: usize,
    /// What the largest numbers expected take of that, with their padding.
    text_width: usize,
    is_centered: bool,
}

/// One line of a caption, and where its box starts, from the top left corner of the strip.
pub struct CaptionLine {
    pub text: TextLine,
    pub x: usize,
    pub y: usize,
}

impl Caption {
    /// Sets the text as large as suits a strip of this width and the largest numbers expected.
    pub fn new(
        templates: &[&str],
        typeface: &Typeface,
        text_scale: TextScale,
        width: usize,
        generation: u64,
        population: u64,
    ) -> Result<Self> {
        let least_width = Self::least_width(templates, typeface, generation, population)?;
        if least_width > width {
            return Err(too_wide(least_width, width));
        }

        let longest = filled(templates, generation, population);
        let sizes = TextSize::all_that_fit(typeface, text_scale, &longest, width)?;
        Ok(Self {
            templates: templates.iter().map(|&line| line.into()).collect(),
            text_width: sizes[0].padded_width(&longest)?,
            sizes,
            width,
            is_centered: false,
        })
    }

    /// Sets centred text with this em, in a strip as wide as the largest numbers need.
    pub fn for_sheet(
        templates: &[&str],
        typeface: &Typeface,
        em: usize,
        generation: u64,
        population: u64,
    ) -> Result<Self> {
        Self::least_width(templates, typeface, generation, population)?;

        let longest = filled(templates, generation, population);
        let size = TextSize::with_em(typeface, em, &longest)?;
        let width = size.padded_width(&longest)?;
        Ok(Self {
            templates: templates.iter().map(|&line| line.into()).collect(),
            sizes: vec![size],
            width,
            text_width: width,
            is_centered: true,
        })
    }

    /// The narrowest strip that [`Self::new`] accepts. Fails on a character that the font lacks.
    pub fn least_width(
        templates: &[&str],
        typeface: &Typeface,
        generation: u64,
        population: u64,
    ) -> Result<usize> {
        if templates.len() > MAX_LINES {
            return Err(Error::limit(format!(
                "{} has {} lines, past the limit of {MAX_LINES}",
                Opt::Caption,
                templates.len()
            )));
        }

        let longest = filled(templates, generation, population);
        TextSize::smallest(typeface, &longest)
            .and_then(|size| size.padded_width(&longest))
            .map_err(|error| error.at(Opt::Caption))
    }

    /// The same text in another strip, which is at least [`Self::text_width`] wide.
    pub fn with_width(self, width: usize) -> Self {
        Self { width, ..self }
    }

    /// The pixels across that the text is expected to need.
    pub fn text_width(&self) -> usize {
        self.text_width
    }

    /// Of the strip, in pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Of the strip, in pixels.
    pub fn height(&self) -> usize {
        let size = &self.sizes[0];
        self.templates.len() * size.line_height() + 2 * size.padding_above()
    }

    /// Whether its edges need shades between the ink and the background.
    pub fn is_smooth(&self) -> bool {
        self.sizes[0].is_smooth()
    }

    pub fn shows_population(&self) -> bool {
        self.templates
            .iter()
            .any(|line| line.contains("{population}"))
    }

    /// Fails if these numbers do not fit at any size. An open universe can outgrow any estimate.
    pub fn check_fits(&self, generation: u64, population: u64) -> Result<()> {
        let texts = filled(&self.templates, generation, population);
        if self.size_for(&texts).is_some() {
            return Ok(());
        }

        let smallest = &self.sizes[self.sizes.len() - 1];
        let error = match smallest.padded_width(&texts) {
            Ok(needed) => too_wide(needed, self.width),
            Err(error) => error.at(Opt::Caption),
        };
        Err(error.at(format!("generation {generation}")))
    }

    /// The lines of one frame. There are none if [`Self::check_fits`] fails.
    pub fn lines(&self, generation: u64, population: u64) -> Vec<CaptionLine> {
        let texts = filled(&self.templates, generation, population);
        let Some(index) = self.size_for(&texts) else {
            return Vec::new();
        };
        let size = &self.sizes[index];

        let mut lines = Vec::new();
        for (number, text) in texts.iter().enumerate() {
            let Ok(text) = size.set(text) else { continue };
            lines.push(CaptionLine {
                x: self.left_of(size, text.width()),
                y: self.top_of(size, number) + size.gap_above(&text),
                text,
            });
        }
        lines
    }

    /// The place in `sizes` of the largest that shows all of the text.
    fn size_for(&self, texts: &[String]) -> Option<usize> {
        self.sizes
            .iter()
            .position(|size| texts.iter().all(|text| size.shows_all(text, self.width)))
    }

    fn left_of(&self, size: &TextSize, line_width: usize) -> usize {
        if self.is_centered {
            self.width.saturating_sub(line_width) / 2
        } else {
            size.padding_beside()
        }
    }

    /// The top of a line. Together, the lines are in the middle of the strip's height.
    fn top_of(&self, size: &TextSize, line: usize) -> usize {
        let block_height = self.templates.len() * size.line_height();
        self.height().saturating_sub(block_height) / 2 + line * size.line_height()
    }
}

/// The templates with their numbers filled in.
fn filled(templates: &[impl AsRef<str>], generation: u64, population: u64) -> Vec<String> {
    let generation = generation.to_string();
    let population = population.to_string();

    let mut texts = Vec::new();
    for template in templates {
        let text = template.as_ref().replace("{generation}", &generation);
        texts.push(text.replace("{population}", &population));
    }
    texts
}

fn too_wide(needed: usize, width: usize) -> Error {
    Error::option(format!(
        "{} needs {needed} pixels and the picture is {width} wide; \
         shorten it or raise {}",
        Opt::Caption,
        Opt::Scale
    ))
}
