//! The strip of text below the picture, or below one panel of a sheet.

mod size;
mod tiles;

pub(super) use tiles::CaptionPainter;

use self::size::TextSize;
use crate::error::{Error, Result};
use crate::font::{TextLine, TextScale, Typeface};
use crate::spelling::Opt;

const MAX_LINES: usize = 100;

/// What one frame's caption depends on.
#[derive(Clone, Copy)]
pub struct CaptionValues {
    pub stop: usize,
    pub generation: u64,
    pub population: u64,
}

/// Lines of text in which each frame's generation and population are filled in.
#[derive(Clone)]
pub struct Caption {
    /// The lines for each stop of a tour, or else one list of them. The strip has room for any.
    templates: Vec<Vec<String>>,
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
        templates: &[Vec<&str>],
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

        let longest = filled(&templates.concat(), generation, population);
        let sizes = TextSize::all_that_fit(typeface, text_scale, &longest, width)?;
        Ok(Self {
            templates: owned(templates),
            text_width: sizes[0].padded_width(&longest)?,
            sizes,
            width,
            is_centered: false,
        })
    }

    /// Sets centred text with this em, in a strip as wide as the largest numbers need.
    pub fn for_sheet(
        templates: &[Vec<&str>],
        typeface: &Typeface,
        em: usize,
        generation: u64,
        population: u64,
    ) -> Result<Self> {
        Self::least_width(templates, typeface, generation, population)?;

        let longest = filled(&templates.concat(), generation, population);
        let size = TextSize::with_em(typeface, em, &longest)?;
        let width = size.padded_width(&longest)?;
        Ok(Self {
            templates: owned(templates),
            sizes: vec![size],
            width,
            text_width: width,
            is_centered: true,
        })
    }

    /// The narrowest strip that [`Self::new`] accepts. Fails on a character that the font lacks.
    pub fn least_width(
        templates: &[Vec<&str>],
        typeface: &Typeface,
        generation: u64,
        population: u64,
    ) -> Result<usize> {
        let lines = most_lines(templates);
        if lines > MAX_LINES {
            return Err(Error::limit(format!(
                "{} has {lines} lines, past the limit of {MAX_LINES}",
                Opt::Caption
            )));
        }

        let longest = filled(&templates.concat(), generation, population);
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
        most_lines(&self.templates) * size.line_height() + 2 * size.padding_above()
    }

    /// Whether its edges need shades between the ink and the background.
    pub fn is_smooth(&self) -> bool {
        self.sizes[0].is_smooth()
    }

    pub fn shows_population(&self) -> bool {
        let mut lines = self.templates.iter().flatten();
        lines.any(|line| line.contains("{population}"))
    }

    /// Fails if these numbers do not fit at any size. An open universe can outgrow any estimate.
    pub fn check_fits(&self, values: CaptionValues) -> Result<()> {
        let texts = self.texts(values);
        if self.size_for(&texts).is_some() {
            return Ok(());
        }

        let smallest = &self.sizes[self.sizes.len() - 1];
        let error = match smallest.padded_width(&texts) {
            Ok(needed) => too_wide(needed, self.width),
            Err(error) => error.at(Opt::Caption),
        };
        Err(error.at(format!("generation {}", values.generation)))
    }

    /// The lines of one frame. There are none if [`Self::check_fits`] fails.
    pub fn lines(&self, values: CaptionValues) -> Vec<CaptionLine> {
        let texts = self.texts(values);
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

    fn texts(&self, values: CaptionValues) -> Vec<String> {
        let templates = &self.templates[values.stop];
        filled(templates, values.generation, values.population)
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
        let block_height = most_lines(&self.templates) * size.line_height();
        self.height().saturating_sub(block_height) / 2 + line * size.line_height()
    }
}

fn owned(templates: &[Vec<&str>]) -> Vec<Vec<String>> {
    let owned_lines = |lines: &Vec<&str>| lines.iter().map(|&line| line.into()).collect();
    templates.iter().map(owned_lines).collect()
}

fn most_lines<T>(templates: &[Vec<T>]) -> usize {
    templates.iter().map(Vec::len).max().unwrap_or(0)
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
