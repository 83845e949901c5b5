//! The cells that each stop looks at.

use crate::error::Result;
use crate::life::{Rect, World};
use crate::options::{Opt, Settings, StopView};
use crate::plan::Schedule;
use crate::plan::annotations::{Annotations, rect_text};
use crate::plan::framing::{Framing, ViewFinder};
use crate::plan::scaling::usual_scale;
use crate::render::Lattice;

pub struct StopViews {
    /// For each stop, before it is widened.
    pub cells: Vec<Rect>,
    /// Whether no stop has a view of its own, and the one for all is fitted to the cells.
    pub is_fitted: bool,
}

impl StopViews {
    /// `times` are those of the stops. A view for all of them holds every frame of the `schedule`.
    pub fn find(
        finder: &mut ViewFinder<'_, '_>,
        schedule: &Schedule,
        times: &[u64],
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let stops = finder.settings.stops();
        let mut is_fitted = false;

        let mut view = match stops[0].view {
            Some(view) => view,
            None => {
                let for_all = finder.frame_all(schedule)?;
                is_fitted = for_all.is_fitted && stops.iter().all(|stop| stop.view.is_none());
                StopView::Cells(with_annotations(finder, schedule, &for_all)?)
            }
        };

        let mut world = finder.snapshots.world_at(schedule.first, finder.poll)?;
        if let (Some(StopView::Cells(first)), Some(live)) = (stops[0].view, world.bounds())
            && first.intersection(live).is_none()
        {
            warnings.push(format!(
                "the first {}'s view has no live cells; they lie within {}",
                Opt::Stop,
                rect_text(live)
            ));
        }

        let mut cells: Vec<Rect> = Vec::new();
        for (stop, &time) in stops.iter().zip(times) {
            view = stop.view.unwrap_or(view);
            if let StopView::Cells(given) = view {
                cells.push(given);
                continue;
            }

            // With nothing left to fit, the camera stays where it is.
            world.advance_to(time, finder.poll)?;
            let fitted = live_cells(&world, finder.settings).or(cells.last().copied());
            cells.push(fitted.unwrap_or(finder.start.space.area));
        }
        Ok(Self { cells, is_fitted })
    }

    /// Gives every stop one view that is fitted to them all. False if they had the same already.
    pub fn merge(&mut self) -> bool {
        let all = self.cells.iter().copied().fold(self.cells[0], Rect::union);
        let has_others = self.cells.iter().any(|&cells| cells != all);
        self.cells.fill(all);
        self.is_fitted |= has_others;
        has_others
    }

    /// The first view, with room for any of the others once it has moved there.
    pub fn first_at_largest_size(&self) -> Rect {
        let width = self.cells.iter().map(Rect::width).max();
        let height = self.cells.iter().map(Rect::height).max();
        self.cells[0].resized((width.unwrap_or(1), height.unwrap_or(1)))
    }
}

/// A fitted view with room for marks and labels. Hexagons get theirs once their scale is chosen.
fn with_annotations(
    finder: &ViewFinder<'_, '_>,
    schedule: &Schedule,
    framing: &Framing,
) -> Result<Rect> {
    let settings = finder.settings;
    let area = framing.area;
    if !framing.is_fitted || settings.lattice == Lattice::Hex {
        return Ok(area);
    }
    let scale = usual_scale(settings, finder.purpose, area, true);
    Annotations::new(settings, None, schedule).widen(area, scale)
}

/// The live cells and their margin, as far as the universe reaches.
fn live_cells(world: &World, settings: &Settings) -> Option<Rect> {
    let cells = world.bounds()?.padded(settings.margin.into());
    cells.intersection(world.extent().unwrap_or(cells))
}
