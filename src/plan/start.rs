//! The starting cells: a pattern, text, an image or a soup, placed in their space.

use super::space::{Space, choose_rule};
use crate::error::{Error, Result};
use crate::life::{Cells, Poll, Rect, RuleSpec, World};
use crate::limits::MAX_STORED_CELLS_BYTES;
use crate::options::{DEFAULT_P, Settings, Size};
use crate::pattern::{Pattern, Soup, text_cells, write_rle};

/// Cells kept free of soup around a pattern, text or image.
const CLEARING: i64 = 2;

/// All that it takes to make the first generation. Making it may be costly, so that waits.
pub struct Start {
    /// The rule as a recipe states it: with a grid only if a suffix named one.
    pub rule: RuleSpec,
    pub space: Space,
    pub soup: Option<Soup>,
    /// The number of the first generation, which a pattern file may set.
    pub generation: u64,
    /// The area that an image's cells were fitted to.
    pub canvas: Option<Size>,
    pub warnings: Vec<String>,
    /// The cells apart from any soup.
    cells: Cells,
    max_memory: u64,
}

impl Start {
    /// Settles all but the cells of text or an image. A `window` stands in for the default size.
    pub fn new(settings: &Settings, window: Option<Size>) -> Result<Self> {
        let pattern = pattern_of(settings)?;
        let rule = choose_rule(settings, pattern)?;
        let cells = match pattern {
            Some(pattern) => pattern.cells_under(&rule)?,
            None => Cells::default(),
        };

        // An image's cells that come back from a recipe keep their place on its canvas.
        let stored_canvas = settings.pattern.as_ref().and_then(|source| source.canvas);
        let content = match stored_canvas {
            Some(canvas) => Some(Rect::new(0, 0, canvas.width, canvas.height)),
            None => cells.bounds(),
        };
        let space = Space::new(settings, &rule, content, window)?;
        let canvas = match settings.image {
            Some(_) => Some(Size::of(space.area)),
            None => stored_canvas,
        };

        let mut start = Self {
            rule: RuleSpec {
                marked: false,
                ..rule
            },
            space,
            soup: soup_of(settings),
            generation: pattern.map_or(0, |pattern| pattern.generation),
            canvas,
            warnings: pattern
                .map(|pattern| pattern.warnings.clone())
                .unwrap_or_default(),
            cells,
            max_memory: settings.max_memory.0,
        };
        start.check_cells_fit()?;
        Ok(start)
    }

    fn check_cells_fit(&mut self) -> Result<()> {
        let Some(bounds) = self.cells.bounds() else {
            return Ok(());
        };

        if let Some(grid) = self.rule.topology {
            // Golly drops such cells too, and files in the wild count on it.
            if !grid.area(bounds).holds(bounds) {
                self.warnings
                    .push(format!("cells outside the grid {grid} are dropped"));
            }
        } else if self.space.is_finite() && !self.space.area.holds(bounds) {
            let (width, height) = bounds.size();
            let (columns, rows) = self.space.area.size();
            return Err(Error::option(format!(
                "the pattern is {width}x{height} cells and the universe {columns}x{rows}; \
                 raise --size or use --edges open"
            )));
        }
        Ok(())
    }

    /// Adds the cells of `--text` or `--image`, fitted to the area.
    pub fn draw_text_or_image(&mut self, settings: &Settings, poll: &mut Poll) -> Result<()> {
        let area = self.space.area;

        let cells = if let Some(text) = &settings.text {
            text_cells(&text.lines(), area.size(), self.max_memory)
                .map_err(|error| error.at("--text"))?
        } else if let Some(source) = &settings.image {
            let threshold = settings.threshold.0;
            source.image.cells(
                area.size(),
                threshold,
                settings.invert,
                self.max_memory,
                poll,
            )?
        } else {
            return Ok(());
        };

        if cells.words().next().is_none() {
            self.warnings
                .push("no cell of the picture is alive; try --invert or --threshold".into());
        }
        self.cells = cells.shifted((area.left, area.top));
        Ok(())
    }

    /// The rectangle around the starting cells, soup included.
    pub fn bounds(&self) -> Option<Rect> {
        match self.soup {
            Some(_) => Some(self.space.area),
            None => self.cells.bounds(),
        }
    }

    /// Makes the first generation.
    pub fn world(&self, poll: &mut Poll) -> Result<World> {
        let bounds = self.cells.bounds();
        let mut world = self.empty_world(bounds)?;

        for word in self.cells.words() {
            world.add(word)?;
            poll(1)?;
        }
        if let Some(soup) = self.soup {
            let clearing = bounds.map(|bounds| bounds.padded(CLEARING));
            soup.pour(&mut world, self.space.area, clearing, poll)?;
        }
        Ok(world.starting_at(self.generation))
    }

    fn empty_world(&self, cell_bounds: Option<Rect>) -> Result<World> {
        let rule = self.rule.rule.clone();
        let Some(grid) = self.space.topology else {
            return Ok(World::open(rule, self.max_memory));
        };

        // Along an endless side, the grid must reach every starting cell.
        let mut area = self.space.area;
        if !grid.is_finite()
            && let Some(bounds) = cell_bounds
        {
            area = grid.area(area.union(bounds));
        }
        World::bounded(rule, grid, area, self.max_memory)
    }

    /// The cells without any soup as RLE, unless that is too long for a recipe.
    pub fn cells_as_rle(&self) -> Option<String> {
        // Each word of cells takes a byte at the least, so this many need not be written to know.
        if self.cells.words().nth(MAX_STORED_CELLS_BYTES).is_some() {
            return None;
        }

        let mut world =
            World::open(self.rule.rule.clone(), self.max_memory).starting_at(self.generation);
        for word in self.cells.words() {
            world.add(word).ok()?;
        }

        let mut rle = Vec::new();
        write_rle(&mut rle, &world, &self.rule, (0, 0)).ok()?;
        if rle.len() > MAX_STORED_CELLS_BYTES {
            return None;
        }
        String::from_utf8(rle).ok()
    }
}

fn pattern_of(settings: &Settings) -> Result<Option<&Pattern>> {
    let Some(source) = &settings.pattern else {
        return Ok(None);
    };

    match source.pattern.as_deref() {
        Some(pattern) => Ok(Some(pattern)),
        None => Err(Error::input(
            "the recipe had no room for its starting cells; give them with --pattern or --image",
        )),
    }
}

/// The soup that was asked for, or the default one if there are no other cells.
fn soup_of(settings: &Settings) -> Option<Soup> {
    let has_other_cells =
        settings.pattern.is_some() || settings.text.is_some() || settings.image.is_some();

    let p = match settings.p {
        Some(p) => p,
        None if has_other_cells => return None,
        None => DEFAULT_P,
    };
    Some(Soup {
        p: p.0,
        seed: settings.seed.0,
    })
}
