//! The starting cells, with their rule and edges.

use std::fmt;
use std::path::Path;

use super::Simulation;
use crate::animation::Edges;
use crate::animation::recipe::{ImageSource, Level, PatternSource, Recipe, Seed, Size, Words};
use crate::error::Result;
use crate::life::CellsBuilder;
use crate::numbers::DEFAULT_MAX_MEMORY;
use crate::seed::{Pattern, read_pattern};

/// Starting cells, a rule, and what lies beyond the edges.
///
/// Patterns start on the open plane. All else starts on a torus of 64×64 cells.
#[derive(Clone, Default)]
#[must_use]
pub struct Universe(pub(super) Recipe);

impl Universe {
    /// A soup in which each cell is alive with chance `p`: the very cells that numpy gives for
    /// `np.random.seed(seed); np.random.choice([0, 1], size=(height, width), p=[1 - p, p])`.
    pub fn random(width: u64, height: u64, p: f64, seed: u32) -> Result<Self> {
        Self::default().size(width, height).soup(p, seed).checked()
    }

    /// A built-in pattern such as `"gosper-gun"`, or an apgcode such as `"xq4_153"`.
    pub fn named(name: &str) -> Result<Self> {
        PatternSource::from_name(name, DEFAULT_MAX_MEMORY).map(Self::of_pattern)
    }

    /// A pattern file: RLE, plaintext, Life 1.05 or 1.06, macrocell or MCell, gzipped or not.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        PatternSource::from_file(path.as_ref(), DEFAULT_MAX_MEMORY).map(Self::of_pattern)
    }

    /// The contents of a pattern file.
    pub fn parse(contents: impl AsRef<[u8]>) -> Result<Self> {
        read_pattern(contents.as_ref(), "the pattern", DEFAULT_MAX_MEMORY)
            .map(PatternSource::new)
            .map(Self::of_pattern)
    }

    /// Live cells, as (x, y).
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Result<Self> {
        let mut builder = CellsBuilder::new(DEFAULT_MAX_MEMORY);
        cells
            .into_iter()
            .try_for_each(|(x, y)| builder.push(x, y, 1, 1))?;
        Ok(Self::of_pattern(PatternSource::new(Pattern {
            cells: builder.finish(),
            ..Pattern::default()
        })))
    }

    /// One or more lines of ASCII or Latin-1 text, centred and as large as fits.
    pub fn text(text: &str) -> Result<Self> {
        Self(Recipe {
            text: Some(Words::new(text)),
            ..Recipe::default()
        })
        .checked()
    }

    /// A PNG, JPEG, GIF or WebP picture, fitted to the universe. Its dark, opaque parts are alive.
    pub fn image(path: impl AsRef<Path>) -> Result<Self> {
        Ok(Self(Recipe {
            image: Some(ImageSource::from_file(path.as_ref())?),
            ..Recipe::default()
        }))
    }

    fn of_pattern(source: PatternSource) -> Self {
        Self(Recipe {
            pattern: Some(source),
            ..Recipe::default()
        })
    }

    fn checked(self) -> Result<Self> {
        self.0.check_ranges().map(|()| self)
    }

    /// The size in cells. With open edges, that of the window onto the plane.
    pub fn size(self, width: u64, height: u64) -> Self {
        Self(Recipe {
            size: Some(Size(width, height)),
            ..self.0
        })
    }

    /// A rule string such as `"B36/S23"` or `"345/2/4:T80,60"`, or a name such as `"highlife"`.
    pub fn rule(self, rule: &str) -> Result<Self> {
        Ok(Self(Recipe {
            rule: Some(rule.parse()?),
            ..self.0
        }))
    }

    /// What lies beyond the edges.
    pub fn edges(self, edges: Edges) -> Self {
        Self(Recipe {
            edges: Some(edges),
            ..self.0
        })
    }

    /// Surrounds a pattern, text or picture with soup.
    pub fn soup(self, p: f64, seed: u32) -> Self {
        Self(Recipe {
            p: Some(p),
            seed: Some(Seed(seed)),
            ..self.0
        })
    }

    /// The brightness below which a picture's pixels are alive. 128 unless set.
    pub fn threshold(self, brightness: u8) -> Self {
        Self(Recipe {
            threshold: Some(Level(brightness)),
            ..self.0
        })
    }

    /// Whether it is a picture's bright parts that are alive.
    pub fn invert(self, invert: bool) -> Self {
        Self(Recipe {
            invert: Some(invert),
            ..self.0
        })
    }

    /// Makes the cells, to step and read without drawing anything.
    pub fn simulate(&self) -> Result<Simulation> {
        Simulation::new(&self.0)
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_tuple("Universe")
            .field(&self.0.pairs())
            .finish()
    }
}
