//! Any part of the universe as coloured dots, whatever the plan has in view.

use super::checkpoints::Checkpoints;
use crate::error::Result;
use crate::life::{Poll, Rect, World};
use crate::plan::Plan;
use crate::render::{Look, ShadeHistory, Shades};

/// Limits on a lens, in cells, which keep its coordinates far from overflowing.
const MAX_COORDINATE: i64 = 1 << 61;
const MAX_CELLS_PER_DOT: u64 = 1 << 32;

/// More dots along a side than any terminal has.
const MAX_DOTS: u32 = 4096;

/// A part of the universe to look at, as a grid of dots.
#[derive(Clone, Copy, Debug)]
pub struct Lens {
    /// In cells from the left of the planned view, so that the lens moves with any camera.
    pub left: i64,
    /// Likewise from its top.
    pub top: i64,
    /// The dots across.
    pub columns: u32,
    /// The dots down.
    pub rows: u32,
    /// The side of the square of cells that one dot stands for.
    pub cells_per_dot: u64,
}

impl Lens {
    fn within_limits(self) -> Self {
        Self {
            columns: self.columns.clamp(1, MAX_DOTS),
            rows: self.rows.clamp(1, MAX_DOTS),
            cells_per_dot: self.cells_per_dot.clamp(1, MAX_CELLS_PER_DOT),
            ..self
        }
    }

    /// The cells that it covers, while the plan has `planned` in view.
    fn area(self, planned: Rect) -> Rect {
        let left = planned.left.saturating_add(self.left);
        let top = planned.top.saturating_add(self.top);

        Rect::new(
            left.clamp(-MAX_COORDINATE, MAX_COORDINATE),
            top.clamp(-MAX_COORDINATE, MAX_COORDINATE),
            u64::from(self.columns) * self.cells_per_dot,
            u64::from(self.rows) * self.cells_per_dot,
        )
    }
}

/// One cell or, zoomed out, a square of them.
#[derive(Clone, Copy, Debug)]
pub struct Dot {
    /// Zoomed out, whether any of its cells is not dead.
    pub is_alive: bool,
    /// Red, green, blue and alpha.
    pub color: [u8; 4],
}

/// What a [`Lens`] shows.
#[derive(Debug)]
pub struct Sight {
    lens: Lens,
    area: Rect,
    /// The whole universe, if it is bounded.
    extent: Option<Rect>,
    /// The shade of each dot, row by row.
    shades: Vec<u8>,
    /// What each shade looks like.
    dots: Vec<Dot>,
}

impl Sight {
    /// None outside the lens, and beyond the edges of the universe.
    pub fn dot(&self, x: u32, y: u32) -> Option<Dot> {
        if x >= self.lens.columns || y >= self.lens.rows {
            return None;
        }

        let side = self.lens.cells_per_dot;
        let left = self.area.left + i64::from(x) * side as i64;
        let top = self.area.top + i64::from(y) * side as i64;
        if let Some(extent) = self.extent {
            extent.intersection(Rect::new(left, top, side, side))?;
        }

        let index = (y * self.lens.columns + x) as usize;
        let shade = *self.shades.get(index)?;
        self.dots.get(usize::from(shade)).copied()
    }
}

/// The trails and ages of one area, and the universe that they have got to.
struct Trails {
    area: Rect,
    world: World,
    history: ShadeHistory,
}

/// Makes sights in the colours of a plan.
pub struct Viewer {
    /// Those of single cells, even if the planned view is zoomed out.
    shades: Shades,
    cell_dots: Vec<Dot>,
    density_dots: Vec<Dot>,
    /// From the last sight. While the lens stays still, the next need only add to them.
    trails: Option<Trails>,
}

impl Viewer {
    pub fn new(plan: &Plan) -> Result<Self> {
        let shades = plan.start.shades(&plan.settings)?;

        Ok(Self {
            shades,
            cell_dots: dots_of(shades, plan)?,
            density_dots: dots_of(Shades::ZOOMED_OUT, plan)?,
            trails: None,
        })
    }

    /// What a lens shows at a time when the plan has `planned` in view.
    pub fn look(
        &mut self,
        lens: Lens,
        planned: Rect,
        time: u64,
        checkpoints: &mut Checkpoints,
        poll: &mut Poll,
    ) -> Result<Sight> {
        let lens = lens.within_limits();
        let area = lens.area(planned);
        let side = lens.cells_per_dot;

        if side > 1 {
            let world = checkpoints.seek(time, poll)?;
            return Ok(Sight {
                lens,
                area,
                extent: world.extent(),
                shades: world.density_grades(area, side, poll)?,
                dots: self.density_dots.clone(),
            });
        }

        let (world, mut shades) = if self.shades.lookback() > 0 {
            let trails = self.trails_at(area, time, checkpoints, poll)?;
            let trails = self.trails.insert(trails);
            (&trails.world, trails.history.cells().to_vec())
        } else {
            let world = checkpoints.seek(time, poll)?;
            (world, world.capture(area).states(Vec::new()))
        };

        if self.shades.changes {
            let mut next = world.clone();
            next.step(poll)?;
            let next_states = next.capture(area).states(Vec::new());
            self.shades.show_changes(&mut shades, &next_states);
        }

        Ok(Sight {
            lens,
            area,
            extent: world.extent(),
            shades,
            dots: self.cell_dots.clone(),
        })
    }

    fn trails_at(
        &mut self,
        area: Rect,
        time: u64,
        checkpoints: &mut Checkpoints,
        poll: &mut Poll,
    ) -> Result<Trails> {
        // Generations further back leave no trace in the shades.
        let earliest = time.saturating_sub(self.shades.lookback());
        let leads_to_now = |world: &World| (earliest..=time).contains(&world.elapsed());

        let mut trails = match self.trails.take() {
            Some(trails) if trails.area == area && leads_to_now(&trails.world) => trails,
            _ => {
                let world = checkpoints.seek(earliest, poll)?.clone();
                Trails {
                    area,
                    history: ShadeHistory::new(self.shades, &world, area),
                    world,
                }
            }
        };

        while trails.world.elapsed() < time {
            trails.world.step(poll)?;
            trails.history.record(&trails.world);
        }
        Ok(trails)
    }
}

/// What each of the shades looks like.
fn dots_of(shades: Shades, plan: &Plan) -> Result<Vec<Dot>> {
    let one_pixel = 1;
    let look = Look::new(&plan.look_options(), one_pixel, shades)?;

    let mut dots = Vec::new();
    for shade in (0..=u8::MAX).take(shades.count()) {
        let pixels = look.cell_pixels(shade);
        dots.push(Dot {
            is_alive: shades.is_alive(shade),
            color: pixels.first().copied().unwrap_or_default(),
        });
    }
    Ok(dots)
}
