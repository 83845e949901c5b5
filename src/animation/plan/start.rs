//! The starting cells: which rule, which kind of universe, and what goes where in it.

use crate::animation::recipe::{DEFAULT_P, DEFAULT_SIDE, Edges, Recipe, Seed, Size};
use crate::error::{Error, Result};
use crate::life::{Cells, Poll, Rect, RuleSpec, Surface, Topology, World};
use crate::numbers::{MAX_CELLS, MAX_STORED_CELLS_BYTES};
use crate::seed::{Pattern, Soup, text_cells, write_rle};

/// Cells kept free of soup around a pattern, text or picture.
const CLEARING: i64 = 2;
/// Cells on each side of a pattern too large for a universe of the default size.
const ELBOW_ROOM: u64 = 16;

/// All that it takes to make the first generation. Making it may be costly, so that waits.
pub struct Start {
    /// The rule as a recipe states it, with a grid only if it was named by one.
    pub spec: RuleSpec,
    /// None for the open plane.
    pub topology: Option<Topology>,
    /// The bounded universe, or the part of the plane that the start is about.
    pub area: Rect,
    /// Whether `area` is what the picture shows unless told otherwise.
    pub is_framed: bool,
    pub cells: Cells,
    pub soup: Option<Soup>,
    pub generation: u64,
    /// The area that a picture's cells were fitted to.
    pub canvas: Option<Size>,
    pub warnings: Vec<String>,
    max_memory: u64,
}

impl Start {
    /// Also writes the defaults that it settles on into `recipe`.
    /// A `window` stands in for the default size.
    pub fn new(recipe: &mut Recipe, window: Option<(u64, u64)>) -> Result<Self> {
        let source = recipe.pattern.clone().unwrap_or_default();
        let pattern = source.pattern.as_deref();
        if recipe.pattern.is_some() && pattern.is_none() {
            return Err(Error::input(
                "the recipe had no room for its starting cells; give them with --pattern or --image",
            ));
        }
        let spec = settle_rule(recipe, pattern)?;
        let edges = recipe.edges.unwrap_or(if pattern.is_some() {
            Edges::Open
        } else {
            Edges::Wrap
        });
        let p = recipe.p.or(recipe.is_plain_soup().then_some(DEFAULT_P));
        let soup = p.map(|p| Soup {
            p,
            seed: recipe.seed.map_or(0, |seed| seed.0),
        });
        let max_memory = recipe.max_memory();

        let cells = pattern
            .map(|pattern| pattern.cells_under(&spec))
            .transpose()?;
        let frame = source
            .canvas
            .map(|Size(width, height)| Rect::new(0, 0, width, height));
        let frame = frame.or(cells.as_ref().and_then(Cells::bounds));
        let needs_size = pattern.is_none()
            || soup.is_some()
            || (spec.topology.is_none() && edges != Edges::Open);
        let usual = window.unwrap_or((DEFAULT_SIDE, DEFAULT_SIDE));
        let side = |usual: u64, needed: u64| {
            if needed + 2 * CLEARING as u64 <= usual {
                usual
            } else {
                needed + 2 * ELBOW_ROOM
            }
        };
        let roomy = frame.map_or(Size(usual.0, usual.1), |frame| {
            Size(side(usual.0, frame.width()), side(usual.1, frame.height()))
        });
        let size = recipe.size.or(needs_size.then_some(roomy));
        let area = match (frame, size) {
            (Some(frame), Some(Size(width, height))) => frame.resized((width, height)),
            (None, Some(Size(width, height))) => Rect::new(0, 0, width, height),
            (frame, None) => frame.unwrap_or(Rect::new(0, 0, 1, 1)),
        };
        let area = spec.topology.map_or(area, |grid| grid.area(area));
        let topology = spec.topology.or(surface_of(edges).map(|surface| Topology {
            surface,
            width: area.width(),
            height: area.height(),
        }));
        let is_finite = topology.is_some_and(|grid| grid.is_finite());
        if area.area() > MAX_CELLS && (is_finite || recipe.text.is_some() || recipe.image.is_some())
        {
            let (width, height) = area.size();
            return Err(Error::limit(format!(
                "a universe of {width}x{height} is past the limit of 2^32 cells; lower --size"
            )));
        }

        let mut start = Self {
            topology,
            area,
            is_framed: size.is_some() || is_finite,
            cells: cells.unwrap_or_default(),
            soup,
            generation: pattern.map_or(0, |pattern| pattern.generation),
            canvas: source.canvas.or(recipe
                .image
                .as_ref()
                .map(|_| Size(area.width(), area.height()))),
            warnings: pattern
                .map(|pattern| pattern.warnings.clone())
                .unwrap_or_default(),
            spec: RuleSpec {
                marked: false,
                ..spec
            },
            max_memory,
        };
        start.check_cells(recipe)?;
        let named_grid = start.spec.topology;
        recipe.size = size.filter(|_| !named_grid.is_some_and(|grid| grid.is_finite()));
        recipe.edges = Some(edges).filter(|_| named_grid.is_none());
        (recipe.rule, recipe.p, recipe.seed) = (
            Some(start.spec.clone()),
            p,
            soup.map(|soup| Seed(soup.seed)),
        );
        Ok(start)
    }

    fn check_cells(&mut self, recipe: &Recipe) -> Result<()> {
        if recipe.image.is_none() && (recipe.threshold.is_some() || recipe.invert.is_some()) {
            self.warnings
                .push("--threshold and --invert do nothing without --image".into());
        }
        match (self.cells.bounds(), self.topology) {
            (Some(bounds), Some(_)) if self.spec.topology.is_none() && !self.area.holds(bounds) => {
                let ((width, height), (columns, rows)) = (bounds.size(), self.area.size());
                return Err(Error::option(format!(
                    "the pattern is {width}x{height} cells and the universe {columns}x{rows}; raise --size or use --edges open"
                )));
            }
            (Some(bounds), Some(grid))
                if self.spec.topology.is_some() && !grid.area(bounds).holds(bounds) =>
            {
                self.warnings
                    .push(format!("cells outside the grid {grid} are dropped"));
            }
            _ => {}
        }
        Ok(())
    }

    /// Adds the cells of `--text` or `--image`, fitted to the area.
    pub fn draw_cells(&mut self, recipe: &Recipe, poll: &mut Poll) -> Result<()> {
        let cells = match (&recipe.text, &recipe.image) {
            (Some(words), _) => text_cells(&words.lines(), self.area.size(), self.max_memory)
                .map_err(|error| error.at("--text"))?,
            (_, Some(image)) => {
                let threshold = recipe.threshold.map_or(128, |level| level.0);
                image.picture.cells(
                    self.area.size(),
                    threshold,
                    recipe.invert == Some(true),
                    self.max_memory,
                    poll,
                )?
            }
            (None, None) => return Ok(()),
        };
        if cells.words().next().is_none() {
            self.warnings
                .push("no cell of the picture is alive; try --invert or --threshold".into());
        }
        self.cells = cells.shifted((self.area.left, self.area.top));
        Ok(())
    }

    pub fn world(&self, poll: &mut Poll) -> Result<World> {
        let (rule, bounds) = (self.spec.rule.clone(), self.cells.bounds());
        let mut world = match self.topology {
            Some(grid) if grid.is_finite() => {
                World::bounded(rule, grid, self.area, self.max_memory)?
            }
            Some(grid) => World::bounded(
                rule,
                grid,
                grid.area(self.area.union(bounds.unwrap_or(self.area))),
                self.max_memory,
            )?,
            None => World::open(rule, self.max_memory),
        };
        self.cells
            .words()
            .try_for_each(|word| world.add(word).and_then(|()| poll(1)))?;
        if let Some(soup) = self.soup {
            soup.pour(
                &mut world,
                self.area,
                bounds.map(|bounds| bounds.padded(CLEARING)),
                poll,
            )?;
        }
        Ok(world.starting_at(self.generation))
    }

    /// The cells without any soup as RLE, unless that is too long for a recipe.
    pub fn stored_cells(&self) -> Option<String> {
        if self.cells.words().nth(MAX_STORED_CELLS_BYTES).is_some() {
            return None;
        }
        let mut world =
            World::open(self.spec.rule.clone(), self.max_memory).starting_at(self.generation);
        self.cells
            .words()
            .try_for_each(|word| world.add(word))
            .ok()?;
        let mut text = Vec::new();
        write_rle(&mut text, &world, &self.spec, (0, 0)).ok()?;
        String::from_utf8(text)
            .ok()
            .filter(|text| text.len() <= MAX_STORED_CELLS_BYTES)
    }
}

fn surface_of(edges: Edges) -> Option<Surface> {
    match edges {
        Edges::Wrap => Some(Surface::TORUS),
        Edges::Dead => Some(Surface::Plane),
        Edges::Open => None,
    }
}

/// The rule, with any grid that it names changed as `--edges` and `--size` say.
fn settle_rule(recipe: &Recipe, pattern: Option<&Pattern>) -> Result<RuleSpec> {
    let mut spec = match (&recipe.rule, pattern) {
        (None, Some(pattern)) => pattern.own_rule()?,
        (given, _) => given.clone().unwrap_or_default(),
    };
    if let Some(edges) = recipe.edges {
        spec.topology = spec
            .topology
            .zip(surface_of(edges))
            .map(|(grid, surface)| Topology { surface, ..grid });
    }
    if let Some((grid, Size(width, height))) = spec.topology.zip(recipe.size) {
        // A file's grid gives way to `--size`. One that `--rule` names contradicts it.
        let resized = grid
            .resized(width, height)
            .filter(|resized| recipe.rule.is_none() || *resized == grid);
        let conflict = || {
            Error::option(format!(
                "--size {width}x{height} is not that of the rule's grid {grid}; drop it or change --rule"
            ))
        };
        spec.topology = Some(resized.ok_or_else(conflict)?);
    }
    Ok(spec)
}
