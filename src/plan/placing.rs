//! `--place`: patterns turned, flipped and run, each at its own place in the universe.

use rustc_hash::FxHashSet;

use crate::error::{Error, Result};
use crate::life::{Cells, CellsBuilder, Poll, Rect, Rule, RuleSpec, World};
use crate::limits::MAX_STORED_CELLS_BYTES;
use crate::math::saturating_usize;
use crate::options::{List, Opt, Placement, Settings, Transform};
use crate::pattern::{Pattern, write_rle};

/// One placement's cells, in the universe's coordinates.
pub struct PlacedCells {
    /// What messages call the placement.
    name: String,
    pub cells: Cells,
}

impl PlacedCells {
    /// Refuses cells that are not all inside `area`.
    pub fn check_inside(&self, area: Rect) -> Result<()> {
        let Some(bounds) = self.cells.bounds() else {
            return Ok(());
        };
        if area.holds(bounds) {
            return Ok(());
        }

        Err(Error::option(format!(
            "{} covers {}, and the universe is {}; move it, raise {} or use {}",
            self.name,
            corners(bounds),
            corners(area),
            Opt::Size,
            Opt::Edges.with("open")
        )))
    }
}

fn corners(area: Rect) -> String {
    format!(
        "({}, {}) to ({}, {})",
        area.left,
        area.top,
        area.right - 1,
        area.bottom - 1
    )
}

/// The rule of the first placed file that names one. Its grid is that file's own affair.
pub fn own_rule(settings: &Settings) -> Result<RuleSpec> {
    let mut patterns = settings
        .placements()
        .iter()
        .filter_map(|placement| placement.source.pattern.as_deref());

    match patterns.find(|pattern| pattern.rule.is_some()) {
        Some(pattern) => Ok(without_grid(&pattern.own_rule(settings.rule_places())?)),
        None => Ok(RuleSpec::default()),
    }
}

fn without_grid(rule: &RuleSpec) -> RuleSpec {
    RuleSpec {
        topology: None,
        ..rule.clone()
    }
}

/// The cells of every placement.
pub fn place_all(
    settings: &Settings,
    rule: &RuleSpec,
    poll: &mut Poll,
) -> Result<Vec<PlacedCells>> {
    let max_memory = settings.max_memory.0;
    let mut all = Vec::new();
    let mut squares = 0;

    for placement in settings.placements() {
        let Some(pattern) = &placement.source.pattern else {
            continue;
        };
        let name = format!(
            "{} {},{} ({})",
            Opt::Place,
            placement.x,
            placement.y,
            pattern.label
        );

        let cells =
            place(placement, pattern, rule, max_memory, poll).map_err(|error| error.at(&name))?;
        squares = cells.square_count().saturating_add(squares);
        CellsBuilder::new(max_memory).check_room(squares)?;
        all.push(PlacedCells { name, cells });
    }
    Ok(all)
}

fn place(
    placement: &Placement,
    pattern: &Pattern,
    rule: &RuleSpec,
    max_memory: u64,
    poll: &mut Poll,
) -> Result<Cells> {
    let mut cells = pattern.cells_under(&without_grid(rule))?;

    for &transform in &placement.transforms {
        let mut world = world_of(&cells, &rule.rule, max_memory)?;
        if let Transform::Advance(generations) = transform {
            world.advance_to(generations, poll)?;
        }

        let world = world.with_walls_shown().unwrap_or(world);

        let mut builder = CellsBuilder::new(max_memory);
        world.for_each_run(|run| {
            for x in run.x..run.end() {
                let (x, y) = moved(transform, x, run.y);
                builder.push(x, y, 1, run.state)?;
            }
            poll(saturating_usize(run.length))
        })?;
        cells = builder.finish();
    }

    let Some(bounds) = cells.bounds() else {
        return Err(Error::option("no cell is left to place"));
    };
    Ok(cells.shifted((placement.x - bounds.left, placement.y - bounds.top)))
}

/// Where a cell goes. y grows downwards, so a clockwise turn takes the top to the right.
fn moved(transform: Transform, x: i64, y: i64) -> (i64, i64) {
    match transform {
        Transform::Rotate90 => (-y, x),
        Transform::Rotate180 => (-x, -y),
        Transform::Rotate270 => (y, -x),
        Transform::FlipX => (-x, y),
        Transform::FlipY => (x, -y),
        Transform::Advance(_) => (x, y),
    }
}

/// These cells alone, on the open plane.
pub fn world_of(cells: &Cells, rule: &Rule, max_memory: u64) -> Result<World> {
    cells.check_expandable(max_memory)?;

    let mut world = World::open(rule.clone(), max_memory);
    for word in cells.words() {
        world.add(word)?;
    }
    Ok(world)
}

/// Refuses a cell that is given twice, since under a rule of many states it could be in two of them.
pub fn check_no_overlap(others: &Cells, placed: &[PlacedCells]) -> Result<()> {
    let mut taken: FxHashSet<(i64, i64)> = others.positions().collect();

    for placement in placed {
        for (x, y) in placement.cells.positions() {
            if !taken.insert((x, y)) {
                return Err(Error::option(format!(
                    "{} overlaps other cells at ({x}, {y}), which a rule with dying states or a table cannot have; move it",
                    placement.name
                )));
            }
        }
    }
    Ok(())
}

/// The placements with each file's cells written out as RLE, so that a recipe needs no file.
/// None if that takes more than a recipe may hold.
pub fn written_out(settings: &Settings, rule: &RuleSpec) -> Option<List<Placement>> {
    let mut placements = settings.placements().to_vec();
    let mut bytes = 0;

    for placement in &mut placements {
        if placement.source.name.is_none() {
            let rle = one_line_rle(
                placement.source.pattern.as_deref()?,
                rule,
                settings.max_memory.0,
            )?;
            bytes += rle.len();
            placement.source.name = Some(rle);
        }
        if bytes > MAX_STORED_CELLS_BYTES {
            return None;
        }
    }
    Some(placements.into_iter().collect())
}

fn one_line_rle(pattern: &Pattern, rule: &RuleSpec, max_memory: u64) -> Option<String> {
    let rule = without_grid(rule);
    let cells = pattern.cells_under(&rule).ok()?;
    if cells.words().nth(MAX_STORED_CELLS_BYTES).is_some() {
        return None;
    }

    let mut file = Vec::new();
    write_rle(
        &mut file,
        &world_of(&cells, &rule.rule, max_memory).ok()?,
        &rule,
        (0, 0),
    )
    .ok()?;
    let runs: String = String::from_utf8(file)
        .ok()?
        .lines()
        .skip_while(|line| line.starts_with(['#', 'x']))
        .collect();

    // Letters for many states are only taken for RLE after a header.
    if rule.rule.with_walls_shown().states() > 2 {
        Some(format!("x=0,y=0,{runs}"))
    } else {
        Some(runs)
    }
}
