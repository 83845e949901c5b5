//! The starting cells: a pattern, a board, a recording, text, an image or a soup, placed in their space.

use std::fmt::Display;
use std::sync::Arc;

use super::Purpose;
use super::marking::rule_to_run;
use super::placing::{self, PlacedCells};
use super::replay;
use super::space::{Space, choose_rule};
use super::view::check_size_early;
use crate::board::{Meaning, Replay};
use crate::error::{Error, Result};
use crate::life::{Cells, EngineChoice, Poll, Rect, RuleSpec, World};
use crate::limits::MAX_STORED_CELLS_BYTES;
use crate::options::{Opt, Seed, Settings, Size};
use crate::pattern::{BoardFile, Pattern, Soup, text_cells, write_rle};
use crate::render::Shades;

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
    pub board: Option<Arc<BoardFile>>,
    pub replay: Option<Arc<Replay>>,
    pub warnings: Vec<String>,
    /// The cells of the pattern, text or image.
    cells: Cells,
    placed: Vec<PlacedCells>,
    max_memory: u64,
    engine: EngineChoice,
}

impl Start {
    /// With a `purpose`, a live window stands in for the default size, and a picture that will be
    /// too large is refused before any text or image is drawn for it.
    pub fn new(settings: &Settings, purpose: Option<Purpose>, poll: &mut Poll) -> Result<Self> {
        // What was given.
        let replay = match &settings.replay {
            Some(source) => Some(Arc::clone(source.boards()?)),
            None => None,
        };
        let board = match &settings.board {
            Some(source) => Some(source.load(settings, states_of_given_rule(settings)?)?),
            None => None,
        };
        let pattern = match &board {
            Some(board) => Some(&board.pattern),
            None => pattern_of(settings)?,
        };
        let rule = rule_to_run(settings, pattern, choose_rule(settings, pattern)?)?;
        let placed = placing::place_all(settings, &rule, poll)?;
        let mut cells = match pattern {
            Some(pattern) => pattern.cells_under(&rule)?,
            None => Cells::default(),
        };

        // Its space. An image's cells that come back from a recipe keep their place on its canvas.
        let stored_canvas = settings.pattern.as_ref().and_then(|source| source.canvas);
        let content = match stored_canvas {
            Some(canvas) => Some(Rect::new(0, 0, canvas.width, canvas.height)),
            None => cells.bounds(),
        };
        let placed_bounds = Rect::around(placed.iter().map(|placed| placed.cells.bounds()));
        let window = purpose.and_then(Purpose::window);
        let space = match (&board, &replay) {
            (Some(board), _) => Space::for_board(settings, &rule, board.area())?,
            (_, Some(replay)) => {
                replay::check(replay, settings)?;
                Space::for_recording(settings, &rule, replay.size)?
            }
            _ => Space::new(settings, &rule, content, placed_bounds, window)?,
        };

        // Its place in that space.
        if board.is_some() {
            cells = cells.shifted((space.area.left, space.area.top));
        } else if placed_bounds.is_some()
            && space.is_framed
            && rule.topology.is_none()
            && stored_canvas.is_none()
            && let Some(bounds) = content
        {
            // Placements fix the universe's corner, so it is the pattern that moves to the middle.
            let around = bounds.resized(space.area.size());
            cells = cells.shifted((-around.left, -around.top));
        }

        let mut warnings = Vec::new();
        if let Some(pattern) = pattern {
            warnings.clone_from(&pattern.warnings);
            warnings.extend(pattern.unused_rule_warning());
        }
        match &replay {
            Some(replay) => warnings.clone_from(&replay.warnings),
            None => warnings.extend(space.golly_warning(&rule.rule)),
        }

        check_cells_fit(&cells, &rule, &space, &mut warnings)?;
        check_placements(&placed, &cells, &rule, &space, settings)?;
        if let Some(purpose) = purpose {
            check_size_early(settings, &space, purpose)?;
        }

        // Text and images are fitted to the space, so they come last.
        if let Some(drawn) = draw_text_or_image(settings, space.area, &mut warnings, poll)? {
            cells = drawn;
        }
        let canvas = match settings.image {
            Some(_) => Some(Size::of(space.area)),
            None => stored_canvas,
        };

        Ok(Self {
            rule: RuleSpec {
                marked: None,
                ..rule
            },
            space,
            soup: soup_of(settings)?,
            generation: pattern.map_or(0, |pattern| pattern.generation),
            canvas,
            warnings,
            board,
            replay,
            cells,
            placed,
            max_memory: settings.max_memory.0,
            engine: settings.engine,
        })
    }

    /// What its cells are.
    pub fn meaning(&self) -> Meaning {
        match &self.replay {
            Some(replay) => replay.meaning,
            None => Meaning::RuleStates,
        }
    }

    pub fn has_two_states(&self) -> bool {
        self.meaning() == Meaning::RuleStates && self.rule.rule.states() == 2
    }

    /// Refuses `what`, which counts or saves cells, if these are only levels of a quantity.
    pub fn check_has_cells(&self, what: impl Display) -> Result<()> {
        if self.meaning() == Meaning::Levels {
            return Err(Error::option(format!(
                "{what} needs cells that are dead or in some state, and the recording has levels"
            )));
        }
        Ok(())
    }

    /// The shades that single cells take.
    pub fn shades(&self, settings: &Settings) -> Result<Shades> {
        let shades = Shades::of(
            self.meaning(),
            &self.rule.rule,
            settings.age,
            settings.trail,
        )?;
        if settings.changes {
            return shades.with_changes();
        }
        Ok(shades)
    }

    /// The rectangle around the starting cells, soup included.
    pub fn bounds(&self) -> Option<Rect> {
        let soup = self.soup.and(Some(self.space.area));
        match soup {
            Some(_) if self.placed.is_empty() => soup,
            _ => Rect::around([soup, self.bounds_without_soup()]),
        }
    }

    fn bounds_without_soup(&self) -> Option<Rect> {
        Rect::around(self.all_cells().map(Cells::bounds))
    }

    fn all_cells(&self) -> impl Iterator<Item = &Cells> {
        let placed = self.placed.iter().map(|placed| &placed.cells);
        std::iter::once(&self.cells).chain(placed)
    }

    /// Makes the first generation.
    pub fn world(&self, poll: &mut Poll) -> Result<World> {
        if let Some(replay) = &self.replay {
            let rule = self.rule.rule.clone();
            let space = &self.space;
            return World::recorded(
                replay.clone(),
                rule,
                space.topology,
                space.area,
                self.max_memory,
            );
        }

        let mut world = self.empty_world()?;

        // A tree that stays one goes in last.
        let is_planted = world.can_plant(&self.cells);
        for cells in self.all_cells().skip(usize::from(is_planted)) {
            cells.check_expandable(self.max_memory)?;
            for word in cells.words() {
                world.add(word)?;
                poll(1)?;
            }
        }
        if let Some(soup) = self.soup {
            let clearing = self.cells.bounds().map(|bounds| bounds.padded(CLEARING));
            soup.pour(&mut world, self.space.area, clearing, poll)?;
        }
        if is_planted {
            world.plant(&self.cells)?;
        }
        Ok(world.starting_at(self.generation))
    }

    fn empty_world(&self) -> Result<World> {
        let rule = self.rule.rule.clone();
        let Some(grid) = self.space.topology else {
            return Ok(World::open(rule, self.max_memory).with_engine(self.engine));
        };

        // Along an endless side, the grid must reach every starting cell.
        let mut area = self.space.area;
        if !grid.is_finite()
            && let Some(bounds) = self.bounds_without_soup()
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

        // A board's cells count from its own corner, wherever a rule's grid has put that.
        let mut cells = self.cells.clone();
        if self.board.is_some() {
            cells = cells.shifted((-self.space.area.left, -self.space.area.top));
        }

        let world = placing::world_of(&cells, &self.rule.rule, self.max_memory).ok()?;
        let world = world.starting_at(self.generation);

        let mut rle = Vec::new();
        write_rle(&mut rle, &world, &self.rule, (0, 0)).ok()?;
        if rle.len() > MAX_STORED_CELLS_BYTES {
            return None;
        }
        String::from_utf8(rle).ok()
    }
}

/// How many states the cells of a board or a recording may have. None if no rule was given.
pub fn states_of_given_rule(settings: &Settings) -> Result<Option<u16>> {
    match &settings.rule {
        Some(given) => Ok(Some(
            rule_to_run(settings, None, given.clone())?.rule.states(),
        )),
        None => Ok(None),
    }
}

fn check_cells_fit(
    cells: &Cells,
    rule: &RuleSpec,
    space: &Space,
    warnings: &mut Vec<String>,
) -> Result<()> {
    let Some(bounds) = cells.bounds() else {
        return Ok(());
    };

    if let Some(grid) = rule.topology {
        // Golly drops such cells too, and files in the wild count on it.
        if !grid.area(bounds).holds(bounds) {
            warnings.push(format!("cells outside the grid {grid} are dropped"));
        }
    } else if space.is_finite() && !space.area.holds(bounds) {
        let (width, height) = bounds.size();
        let (columns, rows) = space.area.size();
        return Err(Error::option(format!(
            "the pattern is {width}x{height} cells and the universe {columns}x{rows}; \
             raise {} or use {}",
            Opt::Size,
            Opt::Edges.with("open")
        )));
    }
    Ok(())
}

fn check_placements(
    placed: &[PlacedCells],
    cells: &Cells,
    rule: &RuleSpec,
    space: &Space,
    settings: &Settings,
) -> Result<()> {
    if let Some(grid) = space.topology {
        for placed in placed {
            // Along an endless side, the grid reaches as far as the cells do.
            let area = match placed.cells.bounds() {
                Some(bounds) if !grid.is_finite() => grid.area(bounds),
                _ => space.area,
            };
            placed.check_inside(area)?;
        }
    }

    if rule.rule.with_walls_shown().states() > 2 && !placed.is_empty() {
        cells.check_expandable(settings.max_memory.0)?;
        placing::check_no_overlap(cells, placed)?;
    }
    Ok(())
}

/// The cells of any `--text` or `--image`, fitted to the area.
fn draw_text_or_image(
    settings: &Settings,
    area: Rect,
    warnings: &mut Vec<String>,
    poll: &mut Poll,
) -> Result<Option<Cells>> {
    let max_memory = settings.max_memory.0;

    let cells = if let Some(text) = &settings.text {
        let lines = text.lines();
        let typeface = settings.typeface_for(&lines);
        let drawn = text_cells(&lines, &typeface, area.size(), max_memory)
            .map_err(|error| error.at(Opt::Text))?;
        warnings.extend(drawn.warning);
        drawn.cells
    } else if let Some(source) = &settings.image {
        let threshold = settings.threshold.0;
        source
            .image
            .cells(area.size(), threshold, settings.invert, max_memory, poll)?
    } else {
        return Ok(None);
    };

    if cells.words().next().is_none() {
        warnings.push(format!(
            "no cell of the picture is alive; try {} or {}",
            Opt::Invert,
            Opt::Threshold
        ));
    }
    Ok(Some(cells.shifted((area.left, area.top))))
}

fn pattern_of(settings: &Settings) -> Result<Option<&Pattern>> {
    let Some(source) = &settings.pattern else {
        return Ok(None);
    };

    match source.pattern.as_deref() {
        Some(pattern) => Ok(Some(pattern)),
        None => Err(Error::input(format!(
            "the recipe had no room for its starting cells; give them with {} or {}",
            Opt::Pattern,
            Opt::Image
        ))),
    }
}

fn soup_of(settings: &Settings) -> Result<Option<Soup>> {
    let Some(density) = settings.soup_density() else {
        return Ok(None);
    };

    match settings.seed.unwrap_or_default() {
        Seed::Number(seed) => Ok(Some(Soup { p: density.0, seed })),
        Seed::Lively => Err(Error::option(format!(
            "{} picks a seed for the frames that lifegif draws, and it draws none here; \
             give the seed's number",
            Opt::Seed.with("lively")
        ))),
    }
}
